# What every search takes and gives, and the tables of a board.
#
# A cell is `row * width + column`. The *lead* is the robot that must reach the target, and the
# others are *helpers*.

from libc.stdint cimport int64_t, uint8_t, uint16_t

from platform.native cimport Cells, Set128


# `direction ^ 2` is the opposite direction.
cdef enum:
    UP, RIGHT, DOWN, LEFT

# The axes, as bits.
cdef enum:
    HORIZONTAL = 1
    VERTICAL = 2

cdef enum:
    MAX_SIDE = 128
    MAX_CELLS = 16384
    MAX_ROBOTS = 32
    ASTAR_ROBOTS = 8  # the most that the A* search takes
    SET_SIZE = 256  # the cells that fit in `Cells`
    UNLIMITED = 1 << 30  # more moves than any solution has
    NONE = -1  # for a robot, a cell or a direction

# The engines. AUTO is the A* search and the search by groups, in turns.
cdef enum:
    PACKED, LAYERED, GROUPS, AUTO


# A puzzle, as `Task` in engines/task.py describes it.
cdef struct Task:
    const uint8_t *cells  # a bit for each closed side of each cell
    const uint8_t *diagonals  # a byte for each cell, as `deflect` reads it; or NULL
    int width, height
    int robot_count
    int robots[MAX_ROBOTS]
    int unused_axes[MAX_ROBOTS]  # the axes that each has yet to use; all 0 under the plain rule
    int headings[MAX_ROBOTS]  # the directions of their last moves, or NONE
    int also[MAX_ROBOTS]  # their further targets, or NONE
    bint no_rebound, has_also
    int lead  # an index into `robots`, or NONE for any robot
    int target
    int limit
    int64_t max_states
    int engine

cdef struct Step:
    uint16_t start, direction, end

cdef struct Outcome:
    int status
    int bound  # the length if solved, else a lower bound; -1 if there is no solution at all
    int64_t states
    int upper_bound  # if it gave up, the number of steps in its best solution, or 0 for none
    double seconds


# The slide tables (slides.pxi).
cdef struct Board:
    int width, height, count
    bint large  # over 256 cells: the tables of `Cells` are then not filled in
    int stride[4]  # what a step in each direction adds to a cell
    uint16_t stride_lanes[4]
    uint8_t cells[MAX_CELLS]
    uint16_t room[MAX_CELLS][4]  # the steps to the wall
    uint16_t rank[MAX_CELLS][4]
    Cells ray[SET_SIZE][4]  # the cells passed on the way to the wall
    Cells aside[SET_SIZE][4]  # all cells but those; but none if the wall is right there
    Cells cross[SET_SIZE]  # all four rays
    Cells moves[SET_SIZE]  # where the four rays end

# The same for a board of up to 127 cells, with sets of half the size (slides.pxi). It has one more
# cell, `nowhere`, which is in line with no other.
cdef struct SmallBoard:
    Board slides  # without its tables of `Cells`
    int nowhere
    uint8_t ahead[128][4]  # the next cell in each direction, or `nowhere` at a wall
    Set128 ray[128][4]
    Set128 aside[128][4]
    Set128 cross[128]
