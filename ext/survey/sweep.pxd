# The data of a survey, which finds the length of every position by retrograde analysis: a
# breadth-first search backwards from the target. docs/batches.md outlines the method.
#
# The open cells are numbered by an *index*. A *placement* is a set of helpers' cells, and three
# helpers on a < b < c are numbered by the combinatorial number system:
#
#     triples[c] + pairs[b] + a - origin
#
# So the placements with the same c lie together, and are called a *slab*. With fewer than three
# helpers the upper ones are dummies: indices past the last cell, which never move or block.
#
# A *table* has a bitboard of lead cells for each placement. A cell's bit is 16 * row + column, so
# one shift moves every lead a step. Under the turn rule the bitboards are followed by a 32-bit
# word for each placement, which turn.pxi describes.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from board.board cimport SET_SIZE, Board
from platform.budget cimport MAX_SHARDS, Buffer
from platform.native cimport Cells


cdef enum:
    INDICES = 260  # There are up to 256 cells, three dummies and STOPPED.
    STOPPED = 259  # This index stands for whatever stops a slide.
    MAX_PLANES = 15
    EXPECTED_PLANES = 5  # These hold lengths up to 30.
    LANES = 8  # This many 32-bit words fit in the place of a bitboard.

# Sets of pairs of helpers. Entry q has a bit for each p < q that is in the set together with q.
cdef struct PairSets:
    Cells changed[SET_SIZE]  # A placement with this pair had a position solved in the last sweep.
    Cells cross_changed[SET_SIZE]  # The same holds for the states of its cross word.
    Cells unfinished[SET_SIZE]  # A placement with this pair has a position without a length.

# What one thread writes to.
cdef struct SweepThread:
    Buffer reached  # A table for its slab, of the positions from which a or b has a solving move.
    int64_t found  # The positions that it has solved in this sweep.
    bint any_found  # Whether it has solved any state, be that a fresh start or not.
    uint16_t ahead[SET_SIZE][4]  # As in `Sweep`, but two fixed helpers stop slides too.
    PairSets notes

# The cells from which a robot could slide straight to the target, for the turn rule.
cdef struct Cross:
    Cells arms  # All of them, apart from the target itself.
    Cells cells_of[4][256]  # The cells of `arms` for each value of each byte of a cross word.
    uint32_t bits[INDICES]  # A cell's bits in a cross word. STOPPED has all.
    uint32_t all_bits
    int row, column

# The fresh starts under both the vortex and the turn rule. vortex.pxi describes these tables.
cdef struct Starts:
    size_t part[5]  # Where each of a table's four parts begins, and where the last ends.
    int64_t total, solved_count
    Buffer solved  # The starts that have a length so far.
    Buffer reached  # Those of them that were found from an earlier slab.
    Buffer planes[MAX_PLANES]

cdef struct Sweep:
    # Each index as a bitboard. A dummy's is empty, and that of STOPPED is full. This array comes
    # first, so that no bitboard spans two cache lines.
    Cells cell_set[INDICES]
    Cells above[INDICES]  # The cells with a greater index.
    Board board
    int helpers, count, target
    bint vortex, turn
    uint16_t index_of[SET_SIZE]  # A block has STOPPED.
    uint8_t cell_of[INDICES]
    uint8_t bit_of[INDICES]
    uint16_t ahead[SET_SIZE][4]  # The next index in each direction, or STOPPED.
    Cells open_cells
    Cells open_side[4]  # The cells that have no wall on that side.
    size_t pairs[INDICES]  # n choose 2
    size_t triples[INDICES]  # n choose 3
    size_t origin, placements
    int first_a, first_b, first_c, last_c

    int length  # The length that the current sweep finds.
    int unsolvable  # When the survey is over, the length that stands for no solution.
    int64_t found  # The positions of that length, counted as users count them.
    bint takes_notes  # This sweep may solve so few positions that the next can skip many pairs.
    int next_c  # The first slab of this phase.
    Buffer solved  # The table of the positions that have a length so far.
    Buffer reached  # The table of those from which c has a solving move.
    Buffer planes[MAX_PLANES]  # A table for each bit of the lengths, which are in Gray code.
    PairSets notes
    Cross cross
    Starts starts
    SweepThread threads[MAX_SHARDS]
