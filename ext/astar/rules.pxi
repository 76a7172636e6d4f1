# The tables of a *general* search: one with diagonals, further targets or the rule against
# rebounds. general.pxi has its moves.
#
# Its heuristic is the sum of the rook distances of all robots that have a target. A move is one
# robot's, and changes that robot's distance by at most 1, so it still adds 0, 1 or 2 to the layer.


cdef int set_rules(Search *search) noexcept nogil:
    """Give the robots their roles and goals. Returns a lower bound, or UNLIMITED if unsolvable."""
    cdef const Task *task = &search.task
    cdef Rules *rules = &search.rules
    cdef int named = 0, unnamed = NONE, least = UNLIMITED, robot, cell
    set_bends(rules, &search.board, task.diagonals)
    for cell in range(search.board.count):
        named |= 1 << (rules.diagonals[cell] >> 2) >> 1
    for robot in range(task.robot_count):
        if named >> robot & 1 or task.also[robot] != NONE:
            rules.role[robot] = robot
        else:
            rules.role[robot] = unnamed = robot if unnamed == NONE else unnamed
        rules.goals[robot].target = NONE
    for robot in range(task.robot_count):
        cell = task.target if task.also[robot] == NONE else task.also[robot]
        if task.also[robot] != NONE or may_lead(search, robot):
            if rules.goals[rules.role[robot]].target == NONE:
                set_bent_goal(&rules.goals[rules.role[robot]], search, rules.role[robot], cell)
    for robot in range(task.robot_count):
        least = min(least, general_start_layer(search, robot))
    return least


cdef int start_distance(const Search *search, int robot) noexcept nogil:
    """A robot's rook distance to its target, or UNLIMITED. No move ends on a diagonal."""
    cdef const Goal *goal = &search.rules.goals[search.rules.role[robot]]
    cdef int distance = goal.rook[search.task.robots[robot]]
    if distance == FAR or (distance and search.rules.diagonals[goal.target]):
        return UNLIMITED
    return distance


cdef int general_start_layer(const Search *search, int lead) noexcept nogil:
    """The heuristic at the start with this robot as the lead, or UNLIMITED if it cannot be."""
    cdef const Task *task = &search.task
    cdef int64_t total
    cdef int robot
    if not may_lead(search, lead) or task.also[lead] not in (NONE, task.target):
        return UNLIMITED
    if search.rules.diagonals[task.target] and task.unused_axes[lead]:
        return UNLIMITED  # it would have to leave the diagonal to turn
    total = start_distance(search, lead)
    for robot in range(task.robot_count):
        if robot != lead and task.also[robot] != NONE:
            total += UNLIMITED if task.also[robot] == task.target else start_distance(search, robot)
    return <int>min(total, <int64_t>UNLIMITED)


cdef inline int rank_of(const Search *search, int robot) noexcept nogil:
    return search.rules.role[robot] + 8 * (search.task.also[robot] != NONE)


cdef int field_of(const Search *search, int lead, int helper) noexcept nogil:
    """The index of a helper's cell in the starting key."""
    cdef int order = rank_of(search, helper) << 14 | search.task.robots[helper], index = 0, other
    for other in range(search.task.robot_count):
        if other != lead:
            index += one_if_less(rank_of(search, other) << 14 | search.task.robots[other], order)
    return index


cdef void rank_helpers(Search *search, int lead) noexcept nogil:
    """Fill in `ranks` and `peers` for the keys in which this robot is the lead."""
    cdef Rules *rules = &search.rules
    cdef int *ranks = rules.ranks[rules.role[lead]]
    cdef Peers *peers = rules.peers[rules.role[lead]]
    cdef int robot, i, j
    rules.free_helpers = 0  # the same for every lead: one with a further target is the only lead
    for robot in range(search.task.robot_count):
        if robot != lead:
            ranks[field_of(search, lead, robot)] = rank_of(search, robot)
            rules.free_helpers += search.task.also[robot] == NONE
    for i in range(search.helpers):
        peers[i] = Peers(0, 0)
        for j in range(search.helpers):
            peers[i].first += one_if_less(ranks[j], ranks[i])
            peers[i].others += one_if_less(0, ranks[j] == ranks[i] and j != i)


cdef State general_start(Search *search, int lead) noexcept nogil:
    """The start with this robot as the lead."""
    cdef const Task *task = &search.task
    cdef const Rules *rules = &search.rules
    cdef int cells[ASTAR_ROBOTS]
    cdef uint64_t key = 0, bars = 0
    cdef int mode = owed_at_start(search, lead), robot, index
    mode |= bar_after(search, task.headings[lead]) << 2
    mode |= rules.role[lead] - rules.first_role << rules.role_shift
    for robot in range(task.robot_count):
        if robot != lead:
            index = field_of(search, lead, robot)
            cells[index] = task.robots[robot]
            key |= 0 if search.numbered else <uint64_t>cells[index] << index * search.cell_bits
            bars |= <uint64_t>bar_after(search, task.headings[robot]) << index * BAR_BITS
    if search.numbered:
        key = number_for(search, cells, True)
    return State(key | bars << rules.bar_shift, task.robots[lead], mode, search.layer)


cdef inline const uint16_t *distances_of(const Search *search, int rank) noexcept nogil:
    return search.rules.goals[rank & 7].distance


cdef inline int helpers_distance(
    const Search *search, int lead_role, const int *helpers
) noexcept nogil:
    """The sum of the helpers' rook distances to their further targets."""
    cdef int total = 0, i
    for i in range(search.rules.free_helpers, search.helpers):
        total += distances_of(search, search.rules.ranks[lead_role][i])[helpers[i]]
    return total


cdef int heuristic_of(const Search *search, const State *state) noexcept nogil:
    """The heuristic of a state, in a search that is general or not."""
    cdef KeyParts parts
    if not search.general:
        return search.goal.distance[state.lead]
    split_key(search, &parts, item_for(search, state).key, search.helpers)
    return (distances_of(search, parts.lead_role)[state.lead]
            + helpers_distance(search, parts.lead_role, parts.cells))


# ---- Slides among diagonals
#
# This is `walk_slide` from tables. A slide is a chain of straight stretches, joined by `deflect`.
# Each is found as in board/slides.pxi, from a table in which a diagonal ends a robot's room:
#
#     . . . ^ .
#     r > > / .      two stretches; had the second been blocked, r would not have a move
#
# A *lane* is one of a word's four results: the cell where the slide ends, and above it the heading
# that it ends with. A slide that is not a move has the cell where it began.

cdef enum:
    LANE_CELL = 0x3FFF

cdef extern from *:  # Cython would drop the suffix that such large constants need.
    const uint64_t STRAIGHT_ON "0xC000800040000000u"  # each lane with its direction as its heading
    const uint64_t ALL_HEADINGS "0xC000C000C000C000u"


cdef void set_bends(Rules *rules, const Board *board, const uint8_t *diagonals) noexcept nogil:
    """Fill in `diagonals`, `room`, `bends` and `bending`."""
    cdef int cell, direction, steps, behind
    memcpy(rules.room, board.room, board.count * sizeof(rules.room[0]))
    memset(rules.bends, 0, board.count)
    memset(rules.diagonals, 0, board.count)
    rules.bending = no_cells()
    for cell in range(board.count if diagonals != NULL else 0):
        rules.diagonals[cell] = diagonals[cell]
        for direction in range(4 if diagonals[cell] else 0):
            for steps in range(1, board.room[cell][direction ^ 2] + 1):
                behind = cell - steps * board.stride[direction]
                rules.room[behind][direction] = steps
                rules.bends[behind] |= 1 << direction
                if not board.large:
                    add(&rules.bending, only(behind))
                if diagonals[behind]:
                    break


cdef inline uint64_t stretches(
    const Search *search, int cell, const int *others, int n
) noexcept nogil:
    """As `slide`, but each of the four ends on the first diagonal that it meets."""
    cdef Lanes steps = load_lanes(search.rules.room[cell])
    cdef int i
    for i in range(n):
        steps = cut_by(&search.board, steps, cell, others[i])
    return ends_of(&search.board, cell, steps)


# What else a caller may want to know of four slides.
cdef struct Paths:
    int page
    Cells near  # the lead cells of that page that they could meet, and perhaps more
    int turned  # a bit for each that used both axes


cdef inline uint64_t bent_slide(
    const Search *search, int role, int start, const int *others, int n, Paths *paths
) noexcept nogil:
    """A robot's four slides, as lanes. The robot itself is not among the others."""
    cdef const Rules *rules = &search.rules
    cdef uint64_t lanes = stretches(search, start, others, n) | STRAIGHT_ON
    cdef unsigned bends = rules.bends[start]
    cdef int first, corner, cell, ahead, heading
    while bends:
        first, bends = lowest_bit(bends), bends & bends - 1
        corner = cell = end_at(lanes, first) & LANE_CELL
        heading = first
        while rules.diagonals[cell] and corner != start:
            heading = deflect(rules.diagonals[cell], role, heading)
            ahead = end_at(stretches(search, cell, others, n), heading)
            paths.turned |= (heading != first) << first
            add(&paths.near, in_line_with(search, paths.page, cell))
            # A path can be followed backwards, so an endless one comes round to its first corner.
            if ahead == cell or (ahead == corner and heading == first):
                cell, heading = start, first
                break
            cell = ahead
        lanes ^= <uint64_t>(end_at(lanes, first) ^ (cell | heading << 14)) << 16 * first
    return lanes


cdef inline uint64_t slide_among(
    const Search *search, int role, const int *robots, int count, int mover
) noexcept nogil:
    """The four slides of one of the robots, as lanes, whether or not there are diagonals."""
    if search.task.diagonals == NULL:
        return slide(&search.board, robots[mover], robots, count) | STRAIGHT_ON
    return bend_among(search, role, robots, count, mover)


cdef uint64_t bend_among(
    const Search *search, int role, const int *robots, int count, int mover
) noexcept nogil:
    cdef int others[ASTAR_ROBOTS]
    cdef Paths paths
    memcpy(others, robots, count * sizeof(int))
    others[mover] = others[count - 1]
    paths.page, paths.near, paths.turned = 0, no_cells(), 0
    return bent_slide(search, role, robots[mover], others, count - 1, &paths)
