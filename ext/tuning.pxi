# Every constant that trades time for time or memory. None of them can change a length.
#
# "Contest sets" are tests/cases/contest/full.txt and mixed.txt, and 1,000 fresh cases of the
# largest size. "Long searches" are random boards of up to 11 x 11 with 4 robots and no limit, one
# set of them with only solutions of 14 moves or more. Both were timed on an AMD EPYC (Zen 3) with
# GCC 12 and AVX2. "Not recorded" means that no record says on which puzzles the value was
# measured; benchmarks/ has the sets on which to check it.


# ---- The 28-bit search

cdef enum:
    # Children are visited in batches of this many. Not measured against other values.
    BFS_BATCH = 256
    # The heuristic sees fewer moves ahead than this. Contest sets: 5 to 7 are within 6% of each
    # other. Long searches: 6 is best, and 4 takes nearly twice as long.
    BFS_REACH = 6
    # The two-blocker table for the most moves prunes least, so it waits for this many times the
    # nodes that the others do. Contest sets: 4 and 10 are within 2%.
    BFS_TOP_COST = 4
    # The bound rises by 1 + (the last complete depth) ** 2 // this. Long searches: 16, 45 and 66
    # take 10% to 50% longer on one set or the other.
    BFS_STEP_DIVISOR = 33

# The nodes in a layer from which the last-blocker tables are built. A search that stays below
# prunes nothing, so running out of states proves that it has no solution at any length. Contest
# sets: 0 to 12 are within about 6%.
cdef const size_t SMALL_NODES = 6
# The cost of one move's two-blocker table, in nodes for each pair of cells. Contest sets: half and
# double are within 4%.
cdef const double SMALL_PAIRS_COST = 0.003
# With a smaller budget than this those tables, which take up to 2 MiB, are left out, so that the
# memory goes to the states. Not measured.
cdef const int64_t SMALL_PAIRS_BUDGET = 8 << 20


# ---- The A* search: when a table repays its cost

# The cost of one slack of the two-robot endgame table, in frontier items for each cell. Not
# recorded, except that it is by the cell so that tiny boards do without the table.
cdef const double ENDGAME2_COST = 0.18
# The same for the two-blocker and the three-robot table, for each pair of cells. Not recorded.
cdef const double PAIRS_COST = 0.3
cdef const double ENDGAME3_COST = 0.04
# How many times longer the three-robot table waits if a solution is known already, and if the
# target is at a wall, where the table seldom helps. Not recorded.
cdef const double ENDGAME3_WAIT_IF_SOLVED = 5
cdef const double ENDGAME3_WAIT_AT_WALL = 16
# Further costs, as multiples of ENDGAME2_COST. Not recorded.
cdef const double SECTION_COST = 0.5  # of one section's last-blocker table
cdef const double RELAXED_COST = 2  # of one round of relaxed searches ...
cdef const int RELAXED_OVERHEAD = 2048  # ... on a board with this many more cells
# The same for the two kinds of table for diagonals and further targets. These and the ROLE_ values
# below were measured on diagonals.jsonl, several.jsonl and 400 fresh deals of those kinds, where
# costs from 3 to 8 are within 4%.
cdef const double ROLE_ENDGAME_COST = 5
cdef const double ROLE_FILTER_COST = 5
# A large board has no filter until the frontier could pay for this many sections. Not recorded.
cdef const int FEWEST_SECTIONS = 8
# Using a two-blocker table that is built already costs this many times less. Not recorded.
cdef const int PAIRS_REUSE = 30
# A phase on a table of pairs counts as one frontier item for this many pairs. Not recorded.
cdef const int PAIRS_AN_ITEM = 16

cdef enum:
    # An endgame table starts with this many slacks. Most mid-sized searches on the board game's
    # boards need three or four, and building all took a quarter of their time.
    FEWEST_SLACKS = 3
    # The slacks of the endgame tables for diagonals and further targets. 4 to 6 are within 6% of
    # each other, and with further targets 3 takes up to a third longer.
    ROLE_SLACKS = 5
    ROLE_FILTER_SLACKS = 3  # those of their last-blocker tables: 2 to 4 are within 5%
    # The most frontier items from which an ending is tried. With 8, game5.jsonl takes half as long
    # again, as all of them may have a robot in the way. 32 to 256 are within 3%.
    SHORTLIST = 64
    # A small frontier gets this many, and one more for so many items. With the most for every
    # frontier, the tiny crowded boards of rules.jsonl take a fifth longer.
    SHORTEST_LIST = 6
    ITEMS_A_CANDIDATE = 64
    # The slacks of the blocker tables on a board of up to 256 cells. On hard.jsonl and long.jsonl,
    # slack 4 lets through 44% to 95% of the frontier, and slack 5 85% to 99%. With 4 or 6 slacks
    # they take 3% to 10% longer, and so do random mazes.
    BLOCKER_SLACKS = 5
    # The rest are not recorded.
    MAX_SLACK = 11  # the tables stop here: with more slack they prune next to nothing
    ENDING_EFFORT = 200  # the positions to try for one ending, which so has at most as many moves
    NEAR_TARGET = 2  # a relaxed search keeps two helpers if one is within this many steps of it
    STRIP = 8  # the rows of a table of pairs that stay in the cache while its columns are read
    BATCH = 192  # children are stored once there are this many


# ---- The A* search: threads. Not recorded, unless it says so.

cdef const size_t THREADS_AFTER = 2048  # the frontier items from which threads repay their cost
cdef const size_t PIECE = 128  # the frontier items that a thread takes at a time
cdef const int PIECES_A_PHASE = 16  # from each shard, which bounds the size of the outboxes
cdef const int SPINS = 300000  # about 0.1 ms before a thread sleeps: waking can outlast a phase


# ---- The search by groups
#
# "The deals" are tests/cases/boards/many.jsonl, and a few hundred of those that benchmarks/many.py
# makes, at 64 x 64 and 128 x 128. Its *work* counts visits and moves tried, at about 35 ns each.
# What names no measurement was not measured against other values.

# The horizon is extended once a pass takes this many times the work that it took last. The deals:
# 24 to 80 are within 8%, 8 takes a tenth longer, and never extending it a fifth.
cdef const double HORIZON_COST = 32
# The work before the first guess at a best solution, which takes about as much at 128 x 128.
cdef const int64_t GUESS_AFTER = 1000000
# A board with fewer cells than this for each robot is crowded: all of them start in the team.
# On 25 deals each of 9 to 32 robots with sides of 5 to 16, that is up to 1.5 times as fast below 3
# cells a robot, and 2 to 24 times as slow above.
cdef const int CELLS_A_LOOSE_ROBOT = 3
# A bound is flat if its pass took less than this many times the work of the one before. On the
# deals the work grows 2 to 3 times with each move.
cdef const double FLAT_GROWTH = 1.25

cdef enum:
    SINGLE_ENDINGS = 20  # the lines that are a kind of ending by themselves
    FIRST_HORIZON = 2
    HORIZON_STEP = 2
    MAX_HORIZON = 40
    FLAT_BOUNDS = 4  # after this many flat bounds in a row, the step from one to the next doubles
    WHOLE_TEAM_AFTER = 400000  # the work of a pass after which the whole team is tried ...
    WHOLE_TEAM_GAIN = 8  # ... and how many times less it has to take
    MOST_UNMARKED = 3  # with more, counting unmarked moves only multiplies the states
    GOALS_TRIED = 200  # the goals of a pass that are tried on the real board
    ORDERS_TRIED = 2000  # the steps back in the search for an order of one goal's moves
    DEAD_ENDS = 1024  # the sets of moves that this search remembers
    # Cells within this rook distance of the target have more classes in a guess. Of 19 hard deals,
    # 13 get a solution with 0, and 18 with 3 or 4, which takes half as long again.
    NOVELTY_RADIUS = 3
    GUESSES_SOONER = 16  # a guess at the lower bound itself is cheap, and starts this much sooner
    FIRST_GUESS_MARGIN = 16  # the moves above the lower bound that a guess allows, at first ...
    MAX_GUESS_MARGIN = 32  # ... and at most
    MAX_GUESS_WIDTH = 64
    GUESS_WAIT = 1  # the work between two guesses, as a multiple of the last one's ...
    GUESS_WAIT_WITH_BEST = 12  # ... and the same once there is a solution
    BATCH_PIECES = 64  # the pieces of a batch, for the threads to share
    LARGEST_PIECE = 16  # in groups
    ITEMS_A_GROUP = 512  # against THREADS_AFTER: so a layer of four groups is shared
    CELLS_AN_ITEM = 2  # the same for building the tables
    PREFETCHED_BYTES = 512  # the slots of this many bytes of records are asked for ahead
    POLLED_WORK = 16384  # the budgets are checked after this much work ...
    POLLED_RECORDS = 65536  # ... and after going through this many records


# ---- Turns between the A* search and the search by groups
#
# These come from timing each alone on 20 to 40 deals for each of 3 to 8 robots and sides of 16 to
# 128, and on wide.jsonl. Where the two take equally long, the lower bound of the search by groups
# is three or four moves ahead, as the A* search finishes that many layers early.

cdef const double LEAST_SHARE = 0.05
cdef const double MOST_SHARE = 32
# On up to 256 cells, the A* search does this much work alone. With a fiftieth of it, rules.jsonl
# takes a third longer.
cdef const double SMALL_BOARD_WORK = 100000

cdef enum:
    # From this many robots, the search by groups was faster on nearly every board of over 256
    # cells. On smaller ones it was slower with fewer, and about as fast with more.
    MANY_ROBOTS = 6
    # With fewer, the shares are even when the robots and the moves by which it is ahead add up to
    # EVEN, on a board of up to EVEN_CELLS. Before its first turn it counts as USUAL_LEAD ahead.
    EVEN = 10
    EVEN_CELLS = 1024
    USUAL_LEAD = 3
    WORK_A_HELPER = 2  # what the A* search spends on each helper of a frontier item
    GROUP_SETUP = 6  # what the tables of the search by groups take for each cell
    WORK_OVERRUN = 4  # a pass is abandoned once the work is this many times the share


# ---- The survey. Not recorded.

cdef enum:
    LOOKUPS = 32  # positions are looked up this many at a time, so that their cache misses overlap
    PREFETCH_AHEAD = 2  # a sweep asks for the placement that is this many further on
    PLACEMENTS_AN_ITEM = 16  # against THREADS_AFTER, this many placements count as one item
    SPARSE_SWEEP = 4  # below this many positions for each placement, a sweep notes what to skip


# ---- Memory and signals

# The bytes that a thread keeps for its next A* search, as fresh memory is slow to get. With less,
# page faults took a fifth of the time of a batch of the board game's five-robot deals.
cdef const size_t KEPT_BYTES = 40 << 20
# The same for the 28-bit search. Not measured: with the visited states it makes 20 MiB.
cdef const size_t BFS_KEPT_BYTES = 12 << 20
# The same for the search by groups. Not measured.
cdef const size_t GROUPS_KEPT_BYTES = 8 << 20
# The seconds between two runs of Python's signal handlers. Not measured: it feels immediate.
cdef const double SIGNAL_INTERVAL = 0.02


# The constants that tests change, to reach on small boards what otherwise starts on large ones.
cdef struct Tuning:
    size_t small_nodes
    double small_pairs_cost, endgame2_cost, pairs_cost, endgame3_cost
    size_t threads_after, piece
    int chunk  # PIECES_A_PHASE
    double horizon_cost, group_share, small_board_work
    int64_t guess_after
    int cells_a_loose_robot, many_robots
    int key_bits  # an A* key that needs more is replaced by a number


cdef Tuning usual_tuning() noexcept nogil:
    return Tuning(SMALL_NODES, SMALL_PAIRS_COST, ENDGAME2_COST, PAIRS_COST, ENDGAME3_COST,
                  THREADS_AFTER, PIECE, PIECES_A_PHASE, HORIZON_COST, 1, SMALL_BOARD_WORK,
                  GUESS_AFTER, CELLS_A_LOOSE_ROBOT, MANY_ROBOTS, 64)
