# Who is who in a general search, where it starts, and its potential.
#
# The potential is the sum of the rook distances of all robots that have a target. A move is one
# robot's, and changes that robot's distance by at most 1, so it still adds 0, 1 or 2 to the layer.


cdef int set_rules(Search *search) noexcept nogil:
    """Build the tables. Returns a lower bound, which is UNLIMITED if there is no solution."""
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


cdef int distance_of(const Search *search, int robot) noexcept nogil:
    """From its start to its target. No move ends on a diagonal, so that is now or never."""
    cdef const Goal *goal = &search.rules.goals[search.rules.role[robot]]
    cdef int distance = goal.rook[search.task.robots[robot]]
    if distance == FAR or (distance and search.rules.diagonals[goal.target]):
        return UNLIMITED
    return distance


cdef int general_start_layer(const Search *search, int lead) noexcept nogil:
    """The potential at the start with this robot as the lead, or UNLIMITED if it cannot be."""
    cdef const Task *task = &search.task
    cdef int64_t total
    cdef int robot
    if not may_lead(search, lead) or task.also[lead] not in (NONE, task.target):
        return UNLIMITED
    if search.rules.diagonals[task.target] and task.unused_axes[lead]:
        return UNLIMITED  # it would have to leave the diagonal to turn
    total = distance_of(search, lead)
    for robot in range(task.robot_count):
        if robot != lead and task.also[robot] != NONE:
            total += UNLIMITED if task.also[robot] == task.target else distance_of(search, robot)
    return <int>min(total, <int64_t>UNLIMITED)


cdef inline int rank_of(const Search *search, int robot) noexcept nogil:
    return search.rules.role[robot] + 8 * (search.task.also[robot] != NONE)


cdef int field_of(const Search *search, int lead, int helper) noexcept nogil:
    """Where a helper's cell is in the starting key."""
    cdef int order = rank_of(search, helper) << 14 | search.task.robots[helper], index = 0, other
    for other in range(search.task.robot_count):
        if other != lead:
            index += one_if_less(rank_of(search, other) << 14 | search.task.robots[other], order)
    return index


cdef void rank_helpers(Search *search, int lead) noexcept nogil:
    cdef Rules *rules = &search.rules
    cdef int robot
    rules.free_helpers = 0  # the same for every lead: one with a further target has no rival
    for robot in range(search.task.robot_count):
        if robot != lead:
            rules.ranks[rules.role[lead]][field_of(search, lead, robot)] = rank_of(search, robot)
            rules.free_helpers += search.task.also[robot] == NONE


cdef State general_start(Search *search, int lead) noexcept nogil:
    cdef const Task *task = &search.task
    cdef const Rules *rules = &search.rules
    cdef int cells[MAX_ROBOTS]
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


cdef inline const uint16_t *potentials_of(const Search *search, int rank) noexcept nogil:
    return search.rules.goals[rank & 7].potential


cdef inline int helpers_potential(const Search *search, const Scene *scene) noexcept nogil:
    cdef int total = 0, i
    for i in range(search.rules.free_helpers, search.helpers):
        total += potentials_of(search, scene.ranks[i])[scene.cells[i]]
    return total


cdef int potential_of(const Search *search, const State *state) noexcept nogil:
    cdef Scene scene
    set_scene(search, &scene, item_for(search, state).key, search.helpers)
    return potentials_of(search, scene.lead_role)[state.lead] + helpers_potential(search, &scene)
