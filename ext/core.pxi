# The compiled core is one translation unit, so that the C compiler can inline across its files.
# structs.pxd maps the data; search.pxi is the place to start reading the code.

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from cpython.exc cimport PyErr_Occurred
from libc.math cimport INFINITY
from libc.stdint cimport *
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memcpy, memset

from native cimport *
from structs cimport *

# Shared by both engines: budgets, slides and keys.
include "budget.pxi"
include "slides.pxi"
include "goal.pxi"
include "pages.pxi"

# Where the engines differ: how they store the states reached.
include "packed.pxi"
include "layered.pxi"
include "entries.pxi"

# Bounds.
include "duet.pxi"
include "blockers.pxi"
include "filter.pxi"
include "endings.pxi"

# The search.
include "helpers.pxi"
include "lead.pxi"
include "shards.pxi"
include "crew.pxi"
include "trace.pxi"
include "search.pxi"

# The Python interface.
include "searcher.pxi"
include "ring.pxi"


def has_avx2():
    return cpu_has_avx2()
