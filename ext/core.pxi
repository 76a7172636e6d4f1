# The compiled core is one translation unit, so that the C compiler can inline across its files.
# This is the one that Python imports: the searches, the survey, and their Python interface.

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from cpython.exc cimport PyErr_Occurred

from survey.sweep cimport *

cdef object PYTHON_OUTCOME, new_tuple = tuple.__new__
from ricochet_solver.engines.task import Outcome as PYTHON_OUTCOME

include "engines.pxi"

# The survey: every position of a board, backwards from the target.
include "survey/layout.pxi"
include "survey/undo.pxi"
include "survey/turn.pxi"
include "survey/vortex.pxi"
include "survey/sweep.pxi"
include "survey/lookup.pxi"

# The Python interface.
include "api/searcher.pxi"
include "api/queue.pxi"
include "api/surveyor.pxi"
include "api/steps.pxi"


def has_avx2():
    return cpu_has_avx2()
