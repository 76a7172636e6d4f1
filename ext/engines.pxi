# The searches, which need no Python. core.pxi gives them Python's interface, and _embedded.pyx one
# in C. bfs28/state.pxi and bfs28/search.pxi are the place to start reading.

from libc.math cimport INFINITY, ldexp
from libc.stdint cimport *
from libc.stdlib cimport abs, calloc, free, malloc
from libc.string cimport memchr, memcmp, memcpy, memmove, memset

from board.board cimport *
from platform.budget cimport *
from platform.native cimport *

# What every search stands on.
include "tuning.pxi"
include "platform/budget.pxi"
include "board/slides.pxi"

# The contest engine, `packed`: a breadth-first search over 28-bit states, and its heuristic.
include "heuristics/small.pxi"
include "bfs28/state.pxi"
include "bfs28/search.pxi"
include "bfs28/trace.pxi"

# The engine for any board and rules, `layered`: an A* search.
include "astar/structs.pxi"
include "astar/search.pxi"
include "astar/keys.pxi"
include "astar/store.pxi"
include "astar/moves.pxi"
include "astar/rules.pxi"
include "astar/general.pxi"
include "astar/threads.pxi"
include "astar/trace.pxi"

# Its lower bounds and endgame tables.
include "heuristics/interface.pxi"
include "heuristics/rook.pxi"
include "heuristics/endgames.pxi"
include "heuristics/blockers.pxi"
include "heuristics/roles.pxi"
include "heuristics/endings.pxi"

# The engine for many robots, `groups`.
include "groups/structs.pxi"
include "groups/search.pxi"
include "groups/passes.pxi"
include "groups/bounds.pxi"
include "groups/store.pxi"
include "groups/expand.pxi"
include "groups/replay.pxi"
include "groups/marks.pxi"
include "groups/sharing.pxi"

# Choosing one of them, and running it.
include "api/solver.pxi"
