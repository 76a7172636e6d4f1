# The map of the data of the search by groups. search.pxi says how that search works.
#
# It numbers the robots afresh. Robot 0 is the lead, the *team* is robots 0 to `team - 1`, and the
# others are *loose*. A *line* is the part of a row or a column from one wall to the next.

cdef enum:
    CELL_MASK = MAX_CELLS - 1
    AXES_SHIFT = 14  # above the lead's cell are the axes that it has yet to use
    IN_LAST_MOVE = MAX_CELLS  # marks a loose robot that made or stopped its group's last move
    NO_BLOCKER = 255
    MAX_LINES = 2 * MAX_CELLS
    MAX_COST = 60000  # the most moves of a group, which has 16 bits for them
    CAP = 120  # the heuristic's tables stop at this many moves, so that two entries add in a byte
    ENDING_KINDS = 32  # as many as `Bytes` holds

# A state: some of the robots, and their cells. Records lie end to end, each cut off after its last
# cell. The number of a record is its offset in 4-byte words, and there is no record 0.
cdef struct Group:
    uint32_t parent, partner  # the group of the robot that moved, and the one it joined; or 0
    uint32_t next  # the next record of the same cost, or after `link_twins` of the same state
    uint32_t hash
    Step step  # the last move
    uint8_t mover, blocker  # the robot that made it, and the loose or team robot that stopped it
    uint16_t solo_moves  # the solo moves that the mover made just before
    uint16_t cost  # the moves of all its robots so far
    uint8_t size
    uint8_t is_twin  # whether another record stands for this state, at no higher cost
    uint8_t leeway  # for `mark_moves`
    # The fields from here on are the state.
    uint8_t unmarked  # its moves that are not marked (marks.pxi)
    uint32_t robots  # a bit for each
    uint32_t owing  # a bit for each robot, in the group or not, that owes a move (expand.pxi)
    uint16_t cells[MAX_ROBOTS]  # in order of number; the team's helpers are sorted by cell instead

# A cell on which one robot of a group can stand, after some solo moves or none.
cdef struct Visit:
    uint32_t group, robots, owing
    uint32_t others  # in the index: the number of the `Outlook` of the group's other robots
    uint16_t cell
    uint16_t cost  # the group's, plus the solo moves
    uint16_t total  # that, plus the lead's rook distance if the lead is in the group
    uint8_t robot, has_moved

# What the heuristic needs to know of some robots (bounds.pxi).
cdef struct Outlook:
    Bytes helpers  # the least `helper_part` of the helpers
    int influence  # and their least `influence`
    int lead  # the lead's cell, which is its start if it is not among them

# An entry for the index, on its way from a thread.
cdef struct Offer:
    Visit visit
    Outlook others

cdef struct Slot:
    uint32_t hash, group

cdef struct Line:
    uint16_t first, length, stride

# The tables of the board and of the heuristic. bounds.pxi explains the latter.
cdef struct GroupTables:
    int line_count
    Line lines[MAX_LINES]
    uint16_t line_of[MAX_CELLS][2]  # by `direction & 1`
    uint16_t stops[MAX_CELLS][4]  # where each slide ends against a wall
    uint32_t starters[MAX_LINES]  # the robots that start on each line, but for the team's helpers
    uint8_t walls_only[MAX_CELLS]
    uint8_t kinds[MAX_CELLS]  # of the ending that follows a shortcut to each cell
    Bytes lead_part[MAX_CELLS]
    Bytes helper_part[MAX_CELLS]
    uint8_t arrivals[2][MAX_CELLS]  # of a helper, and of the lead
    uint8_t outsiders[MAX_CELLS]
    uint8_t influence[MAX_CELLS]

# One thread's scratch space and output.
cdef struct Expander:
    Buffer output  # the children's records, or offers for the index
    size_t used
    bint has_pruned
    int64_t work
    # The rest but `arrivals` is about the group that is being expanded.
    Buffer visits
    int visit_count
    Buffer earlier  # for each visit and axis, the visit before it on the same line
    int cells[MAX_ROBOTS]  # by robot
    Outlook others[MAX_ROBOTS]  # for each robot, the outlook of the others
    uint32_t members[MAX_LINES]  # its robots on each line
    uint32_t stamp  # an entry of the four tables below counts only with the current stamp
    uint32_t cell_stamps[MAX_CELLS]
    uint32_t cell_owing[MAX_CELLS]
    uint32_t line_stamps[MAX_LINES]
    int latest[MAX_LINES]  # the last visit on each line
    uint8_t arrivals[2][MAX_CELLS]  # as in `GroupTables`, from the groups of this thread

# Where in a thread's output the children or offers of some neighbours in a layer are.
cdef struct Piece:
    const Expander *expander
    size_t start, end

# How far the search has come with one robot as the lead. For the vortex, each robot is one.
cdef struct Lead:
    int robot
    int proven  # no solution is shorter
    # Teams, with a bit for each robot as the task numbers them: the one with which each bound is
    # searched first, and all the robots that have clashed.
    uint32_t first_team, clashed
    int64_t last_work  # of the last bound
    bint has_tried_whole_team
    int flat_bounds  # how many bounds in a row took little more work than the one before

# What one pass, a call of `fill`, is for.
cdef enum:
    SOLVING, KEEPING_TWINS, FINDING_ARRIVALS, GUESSING

cdef struct Groups:
    # The puzzle
    Search *search  # for its task, budget, tuning, board, rook distances and threads
    Budget *budget
    const Board *board
    const uint16_t *rook
    int robot_count, target
    Lead leads[MAX_ROBOTS]
    int lead_count
    bint has_any_lead
    int horizon  # `arrivals` is exact up to this cost
    int64_t horizon_work
    Buffer best  # the steps of the shortest real solution so far
    int best_length  # or UNLIMITED
    int guess_width, guess_margin
    int64_t next_guess  # the work after which `improve_best` runs again
    int64_t states, work, work_limit

    # This pass
    int purpose, bound
    int least_goal  # the bound falls to the length of a goal, but not below this
    int first_bound  # what it was before it fell
    int team
    int solid  # how many of the team no robot may cross
    int task_robots[MAX_ROBOTS]  # the task's number for each robot
    int starts[MAX_ROBOTS]
    int most_unmarked  # or NONE if moves need no marks
    int width  # of a pass that guesses
    bint has_pruned

    # Its groups (store.pxi)
    Buffer records, slots
    size_t used, stored
    Buffer last_of_cost
    int cost
    Buffer layer  # the numbers of the records of that cost
    Buffer goals
    int goal_count
    Buffer visits, outlooks, index, directory
    size_t visit_count, outlook_count
    Buffer scratch, cheapest

    # The part of the layer that the threads are working on (passes.pxi)
    bint is_indexing
    size_t batch_start, batch_end, piece_size
    int64_t pieces_taken
    int pool_size  # the threads for which the pool was last started
    Piece pieces[BATCH_PIECES]
    Expander *expanders[MAX_SHARDS]

    uint16_t marks[3][MAX_CELLS]  # those in force, those being made, and those of all leads
    uint64_t dead_ends[DEAD_ENDS]  # (replay.pxi)
    GroupTables tables
