# The map of a survey's data. docs/surveys.md explains the method.
#
# The open cells are numbered by an *index*, and three helpers on a < b < c are the placement
#
#     solids[c] + triangles[b] + a - origin
#
# so the placements of one c lie together, as a *slab*. With fewer helpers the upper ones are
# *phantoms*: indices past the last cell, which never move and are in nobody's way.
#
# A placement has a set of lead cells in each table. There a cell is its *spot*, 16 * row + column,
# so that one shift moves every lead a step.

from libc.stdint cimport int64_t, uint8_t, uint16_t

from native cimport Cells
from structs cimport MAX_SHARDS, SET_SIZE, Board, Buffer


cdef extern from "survey/shifts.h" nogil:
    # The spots this many steps (1, 2, 4 or 8) behind these, going that way. Near the border it may
    # have others too.
    Cells behind(Cells a, int direction, int steps)
    Cells differing(Cells a, Cells b)
    Cells plus(Cells a, Cells b)  # as four 64-bit numbers
    int count_cells(Cells a)


cdef enum:
    INDICES = 260  # 256 cells, three phantoms and STOPPED
    STOPPED = 259
    MAX_PLANES = 15
    USUAL_PLANES = 5  # lengths up to 30

# What one thread writes to.
cdef struct Hand:
    Buffer gains  # for each placement of its slab, what undoing a's or b's moves has found
    int64_t found
    uint16_t ahead[SET_SIZE][4]
    Cells changed[SET_SIZE]  # as in `Sweep`
    Cells unfinished[SET_SIZE]

cdef struct Sweep:
    # By index: none for a phantom, all for STOPPED. It is first, so that no set spans cache lines.
    Cells spot[INDICES]
    Board board
    int helpers, count, target
    bint vortex
    uint16_t index_of[SET_SIZE]  # by cell; STOPPED for a block
    uint8_t cell_of[INDICES]
    uint8_t spot_of[INDICES]
    uint16_t ahead[SET_SIZE][4]  # the next index that way, or STOPPED
    Cells open_spots
    Cells open_side[4]
    size_t triangles[INDICES]
    size_t solids[INDICES]
    size_t origin, placements
    int first_a, first_b, first_c, last_c

    int length  # what this sweep finds, or after the last one what stands for no solution
    bint notes_pairs  # it may find so few positions that the next sweep can skip many pairs
    int next_c  # the first slab of this phase
    Buffer done  # the positions with a length so far
    Buffer gains  # what undoing c's moves has found
    Buffer planes[MAX_PLANES]  # the lengths in Gray code, a bit each
    # By the greater of two helpers, the lesser ones with which some placement has ...
    Cells changed[SET_SIZE]  # ... gained a position in the last sweep
    Cells unfinished[SET_SIZE]  # ... a position with no length yet
    Hand hands[MAX_SHARDS]
