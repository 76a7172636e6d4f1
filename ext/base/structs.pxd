# The map of the compiled core's data. docs/search.md explains the search with pictures.
#
# A cell is `row * width + column`. A *placement* is the helpers' cells, sorted (helpers are
# interchangeable) and packed into one integer. The search works on a placement together with a
# whole *set* of cells for the lead.
#
# A set holds 256 cells. Where the lead has more states than that (a large board, or the turn
# rule) they are split into *pages*, and a *key* is a placement with a page above it:
#
#     key  = | section | mode | helper 3 | helper 2 | helper 1 |
#            |      page      |           placement            |
#
# `mode` is what the rules remember of the lead: the axes that it has yet to use. `section` says
# which 256 of its cells are meant. On a board of up to 256 cells under the plain rule the page is
# always 0. Diagonals, further targets and the rule against rebounds make a search *general*, with
# more in its keys: see rules/keys.pxi.
#
# A state's *layer* is the moves that reach it plus the *potential* of the lead's cell: the rook
# distance to the target in the layered engine, and 0 in the packed one. The *bound* is the longest
# solution still of interest, and a state's *slack* is the bound minus its layer.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from native cimport Cells, Lock


cdef enum:
    UP, RIGHT, DOWN, LEFT

cdef enum:
    HORIZONTAL = 1
    VERTICAL = 2

cdef enum:
    MAX_SIDE = 128
    MAX_CELLS = 16384
    MAX_SECTIONS = 64
    MAX_ROBOTS = 8
    MAX_SHARDS = 16
    SET_SIZE = 256
    FAR = 65535  # the rook distance of a cell that is cut off from the target
    UNLIMITED = 1 << 30
    BATCH = 192  # children are stored once there are this many ...
    BATCH_ROOM = 2304  # ... which one entry can overshoot by 7 helpers x (4 + 254) moves
    SHORTLIST = 8
    STRIP = 8  # this many rows of a table of pairs stay in the cache while its columns are read
    RECENT = 256  # a pass over the board remembers this many cells, which is over a row
    FEWEST_SLACKS = 3  # a smaller table is not worth starting
    MAX_SLACK = 11  # the bound tables stop here: with more slack they drop next to nothing
    ENDING_EFFORT = 200  # positions to try for one ending, which so has no more moves than this
    NONE = -1  # for a robot, a cell or a direction

# How a search ended; engines/task.py has the same numbers.
cdef enum:
    RUNNING, FOUND, NOT_FOUND, OUT_OF_TIME, OUT_OF_MEMORY, OUT_OF_STATES, CANCELLED, INTERRUPTED

# The numbers that a search shares with whoever watches it; engines/watch.py has the same.
cdef enum:
    WATCH_STOP, WATCH_BOUND, WATCH_STATES


# ---- What goes in and comes out

cdef struct Task:
    const uint8_t *cells  # a bit for each closed side of each cell
    const uint8_t *diagonals  # a byte for each cell, as engines/task.py says; or NULL
    int width, height
    int robot_count
    int robots[MAX_ROBOTS]
    int unused_axes[MAX_ROBOTS]  # all 0 under the plain rule
    int headings[MAX_ROBOTS]  # of their last moves, or NONE
    int also[MAX_ROBOTS]  # their further targets, or NONE
    bint no_rebound, has_also
    int lead  # an index into `robots`, or -1 for any
    int target
    int limit
    int64_t max_states
    bint packed

cdef struct Step:
    uint16_t start, direction, end

cdef struct Outcome:
    int status
    int bound  # the length if solved, else the lower bound; -1 if there is no solution at all
    int64_t states
    double seconds


# ---- Memory and time (budget.pxi)

cdef struct Buffer:
    char *data
    size_t size  # what this search has asked for, and is charged
    size_t held  # what is allocated, perhaps by an earlier search

cdef struct Budget:
    double timeout, deadline
    double next_signal_check
    int64_t max_memory, memory
    int64_t halt  # RUNNING, or why the search must stop
    int64_t *watch  # or NULL
    int64_t failing_allocation  # tests count this down to a failure


# ---- Tables (slides.pxi, goal.pxi, pages.pxi, duet.pxi, blockers.pxi)

cdef struct Board:
    int width, height, count
    bint large  # over 256 cells: there are no `ray`, `cross` and `moves`
    int stride[4]
    uint16_t stride_lanes[4]
    uint8_t cells[MAX_CELLS]
    uint16_t room[MAX_CELLS][4]  # steps to the wall
    uint16_t rank[MAX_CELLS][4]
    Cells ray[SET_SIZE][4]  # the cells passed on the way to the wall
    Cells aside[SET_SIZE][4]  # all others; but none if the wall is right there
    Cells cross[SET_SIZE]  # all four rays
    Cells moves[SET_SIZE]  # where the four rays end

cdef struct Goal:
    int target  # -1 while the rest is out of date
    bint flat
    int farthest  # the largest potential
    uint16_t rook[MAX_CELLS]
    uint16_t potential[MAX_CELLS]
    uint8_t looked[MAX_CELLS][2]  # while `rook` is found: the lines done, by first cell and axis
    Cells level[SET_SIZE + 2]  # on a small board, `level[p + 1]` is the cells of potential p

cdef struct Pages:
    int sections
    uint16_t number_of[MAX_CELLS]  # number = 256 * section + the bit in a set
    uint16_t cell_of[MAX_CELLS]
    uint16_t line_of[MAX_CELLS][2]  # the cell's row and column, as indices into `lines`
    Cells lines[MAX_SECTIONS][2 * MAX_SIDE]
    Cells staying  # the cells of the first section whose slides against walls all end in it
    Cells moves[SET_SIZE][3]  # where, by how many layers later

# Robots that the rules treat alike share a *role*: the index of the first of them.
cdef struct Rules:
    int role[MAX_ROBOTS]
    int ranks[MAX_ROBOTS][MAX_ROBOTS]  # by the lead's role: whose each of a key's cells is
    int free_helpers  # those with no further target
    int first_role, role_shift, bar_shift
    uint8_t diagonals[MAX_CELLS]
    uint16_t room[MAX_CELLS][4]  # steps to the wall, or onto the first diagonal
    uint8_t bends[MAX_CELLS]  # a bit for each direction in which that is a diagonal
    Cells bending  # on a small board, the cells that have any
    Goal goals[MAX_ROBOTS]  # by role

# A general key, taken apart.
cdef struct Scene:
    uint64_t packed_cells, packed_bars
    int page, lead_role
    const int *ranks
    int cells[MAX_ROBOTS]

# Each table is indexed by slack first, and holds the lead cells that might finish within it.
cdef struct Section:
    Cells alone[MAX_SLACK]
    Buffer last_blocker  # [slack][helper]
    size_t entries  # in the frontier

cdef struct Bounds:
    int duet_slacks, trio_slacks, pair_slacks  # how many slacks of each are built
    Section sections[MAX_SECTIONS]  # a small board has one, and a large one no other tables
    int most_sections  # of any search so far
    Buffer duet  # [slack][helper]
    Buffer pairs  # [slack][helper][helper]: the trios, until the two blockers take their place
    Buffer approaches, scratch
    bint has_distances  # whether the next is filled in
    uint16_t alone_distance[MAX_CELLS]  # on a large board: the lead's moves with walls only, or FAR
    int lines
    uint16_t line_of[SET_SIZE][2]
    uint16_t line_start[2 * SET_SIZE]  # 4 * its first cell + the way that it runs
    Cells late[SET_SIZE]  # for each cell of A, the leads that can spare a move for B to stop it
    Cells comes_from[SET_SIZE]  # the cells whose slide ends here against a wall
    Cells beside[SET_SIZE]  # the cells one step away
    Cells stops  # the cells where any does

cdef enum:
    UNFILTERED, BY_SINGLES, BY_PAIRS

# The part of a section's tables for the layer that is being filled.
cdef struct Filter:
    Cells base  # the lead cells that pass wherever the helpers are
    const Cells *table  # by one helper or by two


# ---- The states reached (entries.pxi, packed.pxi, layered.pxi)

cdef struct Item:
    Cells leads
    uint64_t key

cdef struct Items:
    Buffer buffer
    size_t count

# A key gets a new entry for each layer in which it gains cells. Entry 0 is empty, and ends chains.
cdef struct Entry:
    uint64_t key
    uint32_t previous  # the same key's entry before this one
    int layer

cdef struct Bucket:
    uint32_t tags[8]  # 0 for a free slot
    uint32_t newest[8]

cdef struct Table:
    Bucket *buckets
    int bits  # there are 2 ** bits buckets

cdef struct Visited:
    char *rows  # the bytearray: 16 bytes for each placement, so a bit for each state
    uint32_t *newest  # for each placement, `base` plus its newest entry
    uint32_t base

cdef struct Candidate:
    int slack
    uint64_t order
    Item item

# One thread's share of the placements. Only that thread writes to it.
cdef struct Shard:
    int index
    Buffer entries, sets  # an Entry and a Cells for each entry
    size_t count
    size_t open_from  # entries from here on may still gain cells
    Buffer buckets, spare_buckets
    Table table
    size_t keys
    Items frontier  # the states of the last finished layer
    Items waiting[3]  # the lead's moves, by their layer modulo 3
    Items outbox[2][MAX_SHARDS]  # children that belong to other shards
    int64_t states
    bint at_goal
    int shortlisted
    Candidate shortlist[SHORTLIST]
    Item batch[BATCH_ROOM]
    int64_t taken  # of the frontier. Any thread adds to it, so it is far from what they read.
    Cells by_page[4 * MAX_SECTIONS * 3]

cdef struct State:
    uint64_t placement
    int lead, mode, layer

cdef struct Parent:
    State state
    Step step


# ---- The search (search.pxi, crew.pxi)

# When each kind of extra effort starts to pay. Tests lower these to reach it on small boards.
cdef struct Tuning:
    double duet_cost  # of one slack's table, in entries for each cell of the board
    double pairs_cost, trio_cost  # likewise, for each pair of cells
    size_t threads_after, piece  # entries
    int chunk  # pieces for each shard in one phase
    int key_bits  # a general key that needs more is numbered

ctypedef int (*Phase)(Search *, Shard *) noexcept nogil

# One thread opens it, and one other passes and shuts it. The lock is held while it is shut.
cdef struct Gate:
    Lock lock
    int64_t is_open

cdef struct Worker:
    Search *search
    Shard *shard
    Gate go, done

cdef struct Search:
    Task task
    bint exhaustive  # keep every shortest solution, not just one
    bint general, no_rebound
    bint numbered  # keys hold a number that stands for the helpers' cells
    int at_least  # a length that no solution is below
    int helpers, cell_bits, page_shift, mode_bits
    uint64_t owner_mask  # the part of a key that chooses its shard
    bint paged
    bint wide  # keys have more than 32 bits
    int layer, bound
    int shortest  # the length of the best solution so far, or the limit plus 1
    State ending_from  # where that solution leaves the states reached ...
    int ending_length  # ... or -1 if there is none yet
    Step ending[ENDING_EFFORT]
    Buffer path  # the Steps of the answer
    bint dropped  # whether a filter has been in use
    int filter_kind
    Filter filters[MAX_SECTIONS]
    Budget budget
    Tuning tuning
    Visited visited
    Phase phase
    size_t taken_until  # the place in the frontiers where this phase stops
    int parity  # which outboxes are being filled
    int64_t *threads  # how many it may use, which can change while it runs
    int shard_count, worker_count
    int most_shards  # of any search so far
    bint crew_started
    Worker workers[MAX_SHARDS]
    Board board
    Goal goal
    Bounds bounds
    Pages pages
    Buffer parents
    Shard shards[MAX_SHARDS]
    Rules rules
    Search *scout  # or NULL
    bint has_scouted
    void *sweep  # the survey that is using this search's budget and threads
