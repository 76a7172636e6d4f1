# The map of the A* search's data. docs/search.md explains the search with pictures.
#
# A *placement* is the helpers' cells, sorted (helpers are interchangeable) and packed into one
# integer. The search works on a placement together with a whole *set* of cells for the lead.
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
# more in its keys: see keys.pxi.
#
# A state's *layer* is its f-value: the moves that reach it, plus the heuristic, which is the lead's
# rook distance to the target. The *bound* is the longest solution still of interest, and a state's
# *slack* is the bound minus its layer.

cdef enum:
    MAX_SECTIONS = MAX_CELLS // SET_SIZE
    FAR = 65535  # the distance of a cell that is cut off from the target
    BATCH_ROOM = BATCH + 2112  # one item can overshoot a batch by 7 helpers x (4 + 254) moves
    RECENT = 256  # a pass over the board remembers this many cells, which is more than a row
    THE_LEAD = 8  # in the place of a role: a table's blocker is the lead


# ---- Tables of the board and the rules

# The rook distances to one target (heuristics/rook.pxi).
cdef struct Goal:
    int target  # NONE while the rest is out of date
    int farthest  # the largest distance
    uint16_t rook[MAX_CELLS]  # FAR for a cell that is cut off
    uint16_t distance[MAX_CELLS]  # the same with 0 for FAR, which is safe as an index
    uint8_t looked[MAX_CELLS][2]  # while `rook` is found: the lines done, by first cell and axis
    Cells level[SET_SIZE + 2]  # up to 256 cells: `level[d + 1]` is the cells at distance d

# The numbering of the lead's cells on a board of more than 256 (keys.pxi).
cdef struct Pages:
    int sections
    uint16_t number_of[MAX_CELLS]  # number = 256 * section + the bit in a set
    uint16_t cell_of[MAX_CELLS]
    uint16_t line_of[MAX_CELLS][2]  # the cell's row and column, as indices into `lines`
    Cells lines[MAX_SECTIONS][2 * MAX_SIDE]
    Cells staying  # the cells of the first section whose slides against walls all end in it
    Cells moves[SET_SIZE][3]  # where they end, by how many layers later that is

# The cells of a general key that have the same rank as one of them, and so are sorted with it.
cdef struct Peers:
    int first  # the index of the first
    int others  # how many they are, apart from that one

# Robots that the rules treat alike share a *role*: the index of the first of them.
cdef struct Rules:
    int role[ASTAR_ROBOTS]
    int ranks[ASTAR_ROBOTS][ASTAR_ROBOTS]  # by the lead's role: the rank of each cell of a key
    Peers peers[ASTAR_ROBOTS][ASTAR_ROBOTS]  # indexed likewise
    bint is_simple  # the board is small, and keys hold the helpers' cells and no bars
    int free_helpers  # how many helpers have no further target
    int first_role, role_shift, bar_shift
    uint8_t diagonals[MAX_CELLS]
    uint16_t room[MAX_CELLS][4]  # steps to the wall, or onto the first diagonal
    uint8_t bends[MAX_CELLS]  # a bit for each direction in which that is a diagonal
    Cells bending  # up to 256 cells: the cells that have any such bit
    Goal goals[ASTAR_ROBOTS]  # by role

# A general key, taken apart.
cdef struct KeyParts:
    uint64_t packed_cells, packed_bars
    int page, lead_role
    const int *ranks
    int cells[ASTAR_ROBOTS]


# ---- The tables of heuristics/

# Each table is indexed by slack first, and holds the lead cells that might finish within it.
cdef struct Section:
    Cells alone[MAX_SLACK]
    Buffer last_blocker  # [slack][helper]
    size_t entries  # how many of the frontier's items are in this section

# The tables for diagonals and further targets (roles.pxi), of which there are two kinds.
cdef enum:
    LAST_BLOCKER, ENDGAME

cdef struct RoleTables:
    Cells alone[ASTAR_ROBOTS][ROLE_SLACKS]  # by role
    Buffer kinds[2]  # [pair of roles][slack][cell]
    int sets  # the length of each, or 0 before any is built
    int start[ASTAR_ROBOTS][THE_LEAD + 1]  # of a pair: by the runner's role, then the blocker's
    const Cells *rows[ASTAR_ROBOTS][ASTAR_ROBOTS]  # the filter, indexed as `Rules.ranks` is
    int first_runner  # the first of a key's helpers whose own way to a target is tested

cdef struct Bounds:
    RoleTables roles
    int endgame2_slacks, endgame3_slacks, pair_slacks  # how many slacks of each are built
    Section sections[MAX_SECTIONS]  # one up to 256 cells; above, these are the only tables
    int shortlist_room  # how many endings are tried after this layer
    int most_sections  # of any search so far
    Buffer endgame2  # [slack][helper]
    Buffer pairs  # [slack][helper][helper]: the three-robot endgames, and later two blockers
    Buffer approaches, scratch
    bint has_distances  # whether `alone_distance` is filled in
    uint16_t alone_distance[MAX_CELLS]  # on a large board: the lead's moves with walls only, or FAR
    int lines  # the runs of open cells along the rows and down the columns
    uint16_t line_of[SET_SIZE][2]
    uint16_t line_start[2 * SET_SIZE]  # 4 * its first cell + the direction in which it runs
    Cells late[SET_SIZE]  # for each cell of A, the leads that can spare a move for B to stop it
    Cells comes_from[SET_SIZE]  # the cells whose slide ends here against a wall
    Cells beside[SET_SIZE]  # the cells one step away
    Cells stops  # the cells where any slide ends against a wall

cdef enum:
    UNFILTERED, BY_SINGLES, BY_PAIRS, BY_ROLES

# The part of a section's tables for the layer that is being filled.
cdef struct Filter:
    Cells base  # the lead cells that pass wherever the helpers are
    const Cells *table  # by one helper or by two


# ---- The states reached (store.pxi)

# A set of states.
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

# A frontier item that has an ending within some slack (heuristics/endings.pxi).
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
    Items outbox[2][MAX_SHARDS]  # children for other shards, by the phase's parity
    int64_t states
    bint at_goal
    int shortlisted
    Candidate shortlist[SHORTLIST]
    Item batch[BATCH_ROOM]
    int64_t taken  # frontier items. All threads add to it, so it is apart from what they read.
    Cells by_page[4 * MAX_SECTIONS * 3]  # scratch for the lead's moves, by page and cost

cdef struct State:
    uint64_t placement
    int lead, mode, layer

cdef struct Parent:
    State state
    Step step


# ---- The search (search.pxi, threads.pxi)

ctypedef int (*Phase)(Search *, Shard *) noexcept nogil

# A binary semaphore. One thread opens it, and one other passes and shuts it.
# The lock is held while it is shut.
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
    bint paged  # some key has a page other than 0
    bint wide  # keys have more than 32 bits
    int layer, bound
    int shortest  # the length of the best solution so far, or the limit plus 1
    State ending_from  # where that solution leaves the states reached ...
    int ending_length  # ... or -1 if there is none yet
    Step ending[ENDING_EFFORT]
    Buffer path  # the Steps of that solution
    int traced  # how many they are, or NONE if `path` does not hold a solution
    bint pruned  # whether a filter has been in use
    int filter_kind
    Filter filters[MAX_SECTIONS]
    Budget budget
    Tuning tuning
    Phase phase
    size_t taken_until  # the place in the frontiers where this phase stops
    int parity  # which outboxes are being filled
    int64_t *threads  # how many it may use, which can change while it runs
    int shard_count, worker_count
    int most_shards  # of any search so far
    bint pool_started
    Worker workers[MAX_SHARDS]
    Board board
    Goal goal
    Bounds bounds
    Pages pages
    Buffer parents
    Shard shards[MAX_SHARDS]
    Rules rules
    Search *relaxed  # for relaxed searches (heuristics/endings.pxi), or NULL
    bint has_relaxed  # whether that has the tables of this search
    void *sweep  # the survey that is using this search's budget and threads
    void *groups  # the search by groups, which uses them too; or NULL
    bint has_groups  # whether that has started on this task
    bint is_by_groups  # whether the answer is from there
    bint is_shared  # whether it takes turns with this search
    double own_work  # that of this search, in the units of that one
