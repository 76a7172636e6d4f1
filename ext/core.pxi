# The compiled core is one translation unit, so that the C compiler can inline across its files.
# base/structs.pxd maps the data; search/search.pxi is the place to start reading the code.

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from cpython.exc cimport PyErr_Occurred
from libc.math cimport INFINITY
from libc.stdint cimport *
from libc.stdlib cimport abs, calloc, free, malloc
from libc.string cimport memcmp, memcpy, memmove, memset

from native cimport *
from structs cimport *
from survey.sweep cimport *

cdef object PYTHON_OUTCOME, new_tuple = tuple.__new__
from ricochet_solver.engines.task import Outcome as PYTHON_OUTCOME

# Shared by both engines: budgets, slides and keys.
include "base/budget.pxi"
include "base/slides.pxi"
include "base/goal.pxi"
include "base/pages.pxi"

# Where the engines differ: how they store the states reached.
include "store/packed.pxi"
include "store/layered.pxi"
include "store/entries.pxi"

# Bounds: the tables, when to build them, and their two uses.
include "bounds/duet.pxi"
include "bounds/blockers.pxi"
include "bounds/pairs.pxi"
include "bounds/trio.pxi"
include "bounds/sections.pxi"
include "bounds/plan.pxi"
include "bounds/filter.pxi"
include "bounds/endings.pxi"

# Diagonals, further targets and the rule against rebounds.
include "rules/bends.pxi"
include "rules/keys.pxi"
include "rules/roles.pxi"
include "rules/moves.pxi"
include "rules/bent_endings.pxi"
include "rules/undo.pxi"

# The search, its threads and its scouts.
include "search/helpers.pxi"
include "search/lead.pxi"
include "search/shards.pxi"
include "search/crew.pxi"
include "search/split.pxi"
include "search/trace.pxi"
include "search/scouts.pxi"
include "search/search.pxi"

# The survey: every position of a board, backwards from the target.
include "survey/layout.pxi"
include "survey/undo.pxi"
include "survey/sweep.pxi"
include "survey/lookup.pxi"

# The Python interface.
include "api/searcher.pxi"
include "api/queue.pxi"
include "api/surveyor.pxi"
include "api/steps.pxi"


def has_avx2():
    return cpu_has_avx2()
