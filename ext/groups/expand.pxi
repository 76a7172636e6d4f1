# The children of a group. A child is one move of the team, or one *meeting*: a move that a robot
# stops, where one of the two is loose. Before a meeting, each loose robot in it makes any number of
# *solo moves*, which walls stop. Solo moves get no states of their own, so a helper's ways of
# wandering about are added to those of the others rather than multiplied by them.
#
# A move goes through the robots that it is not known to hit. But where a robot is known to have
# stood on a cell before a move crossed it, it must have left in between. It then *owes* a move.
# It takes part in no meeting until it has made a solo move, and a goal counts 1 for each debt.
# This is known in three cases, as a group's moves are put together in their real order:
#
# - Every robot stood on its start before any move at all.
# - The robots of a group stood on their cells before its next team move or meeting.
# - They also did before the solo moves of the two robots of its last move.
#
# All moves of the team are in its group, so in the last two cases it cannot be crossed at all.


cdef inline Visit *visits_of(const Expander *expander) noexcept nogil:
    return <Visit *>expander.visits.data


cdef inline uint32_t new_stamp(Expander *expander) noexcept nogil:
    if expander.stamp == UINT32_MAX:
        memset(expander.cell_stamps, 0, sizeof(expander.cell_stamps))
        memset(expander.line_stamps, 0, sizeof(expander.line_stamps))
        expander.stamp = 0
    expander.stamp += 1
    return expander.stamp


cdef inline bint lies_on(const Board *board, int cell, Step step) noexcept nogil:
    """Whether a cell is on a step's way, ends included. slides.pxi explains the ranks."""
    cdef uint16_t first = board.rank[step.start][step.direction]
    return (<uint16_t>(board.rank[cell][step.direction] - first)
            <= <uint16_t>(board.rank[step.end][step.direction] - first))


cdef inline uint32_t crossed_among(
    const Board *board, uint32_t robots, const int *cells, Step step
) noexcept nogil:
    """Those of these robots whose `cells` are on the step's way."""
    cdef uint32_t crossed = 0
    cdef int robot
    while robots:
        robot, robots = lowest_bit(robots), robots & robots - 1
        crossed |= <uint32_t>lies_on(board, cells[robot], step) << robot
    return crossed


cdef inline uint32_t starts_crossed(
    const Groups *groups, uint32_t members, Step step
) noexcept nogil:
    """The robots outside a group whose starts are on the step's way."""
    cdef int line = groups.tables.line_of[step.start][step.direction & 1]
    return crossed_among(groups.board, groups.tables.starters[line] & ~members, groups.starts, step)


# ---- Where a group's robots can stand


cdef int list_visits(const Groups *groups, Expander *expander, uint32_t number) noexcept nogil:
    """Fill in the expander's `visits`, `cells` and `others` for a group, robot by robot."""
    cdef const Group *group = group_at(groups, number)
    cdef Visit visit = Visit(number, group.robots, group.owing, 0, 0, group.cost, group.cost, 0, 0)
    cdef uint32_t robots = group.robots
    cdef int status = 0, i, axis, robot
    if group.robots & 1:
        visit.total += rook_moves(groups, group.cells[0] & CELL_MASK)
    for i in range(group.size):
        robot, robots = lowest_bit(robots), robots & robots - 1
        expander.cells[robot] = group.cells[i] & CELL_MASK
        for axis in range(2):
            expander.members[groups.tables.line_of[expander.cells[robot]][axis]] |= 1u << robot
    expander.visit_count, robots = 0, group.robots
    for i in range(group.size):
        robot, robots = lowest_bit(robots), robots & robots - 1
        visit.robot, visit.cell = robot, expander.cells[robot]
        set_outlook(groups, group, i, &expander.others[robot])
        status = status or add_visit(groups, expander, visit)
        if robot >= groups.team and not status:
            status = add_solo_visits(groups, expander, group, robot, group.cells[i] & IN_LAST_MOVE)
    for i in range(group.size):
        for axis in range(2):
            expander.members[groups.tables.line_of[group.cells[i] & CELL_MASK][axis]] = 0
    expander.work += expander.visit_count
    return status


cdef inline int add_visit(const Groups *groups, Expander *expander, Visit visit) noexcept nogil:
    if reserve(groups.budget, &expander.visits, (expander.visit_count + 1) * sizeof(Visit)) < 0:
        return -1
    visits_of(expander)[expander.visit_count] = visit
    expander.visit_count += 1
    return 0


cdef inline int add_solo_visits(
    const Groups *groups, Expander *expander, const Group *group, int robot, bint was_in_last_move
) noexcept nogil:
    """Search breadth-first from the last visit, which is where this loose robot stands.

    It may come back there, which pays a debt. A cell is visited again if that way lacks a debt of
    the earlier ways. It then keeps only the debts that all share, which errs on the cheap side.
    """
    cdef const GroupTables *tables = &groups.tables
    cdef uint32_t own = 1u << robot, stamp = new_stamp(expander), owing, crossed
    cdef uint32_t known = group.robots & ~own if was_in_last_move else 0
    cdef int head = expander.visit_count - 1, direction, start, end, line
    cdef int most = groups.bound - rook_moves(groups, expander.others[robot].lead)
    cdef Outlook outlook
    cdef Visit visit
    while head < expander.visit_count:
        visit, head = visits_of(expander)[head], head + 1
        start, owing = visit.cell, visit.owing & ~own
        visit.cost, visit.total, visit.has_moved = visit.cost + 1, visit.total + 1, True
        if visit.cost > most:
            expander.has_pruned = True
            break
        for direction in range(4):
            end, line = tables.stops[start][direction], tables.line_of[start][direction & 1]
            if end == start:
                continue
            visit.cell, visit.owing = end, owing
            if expander.members[line] & known | tables.starters[line]:
                crossed = crossed_among(groups.board, expander.members[line] & known,
                                        expander.cells, Step(start, direction, end))
                if crossed and lowest_bit(crossed) < groups.solid:
                    continue
                visit.owing |= crossed | starts_crossed(
                    groups, group.robots, Step(start, direction, end))
            if expander.cell_stamps[end] == stamp:
                if not expander.cell_owing[end] & ~visit.owing:
                    continue
                visit.owing &= expander.cell_owing[end]
            expander.cell_stamps[end], expander.cell_owing[end] = stamp, visit.owing
            outlook = expander.others[robot]
            see_helper(tables, &outlook, end)
            if not may_end_within(groups, &outlook, groups.bound - visit.cost):
                expander.has_pruned = True
            elif groups.purpose != GUESSING or is_novel(groups, &visit, visit.robots, end, 0):
                if add_visit(groups, expander, visit) < 0:
                    return -1
    return 0


cdef inline bint is_novel(
    const Groups *groups, const Visit *visit, uint32_t robots, int cell, int more_moves
) noexcept nogil:
    """For a pass that guesses: whether no cheaper robot of this sort has come to the cell.

    This is novelty pruning, and loses solutions. A sort is the lead, a helper with the lead or one
    without, and one of `width` arbitrary classes; near the target there are more. A move that makes
    a state has to be strictly cheaper, and a solo move may tie, as it is listed more than once.
    """
    cdef int cost = visit.cost + more_moves
    cdef uint64_t classes = groups.width << 2 * max(NOVELTY_RADIUS - groups.rook[cell], 0)
    cdef uint64_t drawn = (scramble(<uint64_t>robots << 32 | visit.group) >> 32) * classes >> 32
    cdef uint64_t key = 4 * (drawn * MAX_CELLS + cell) + (robots & 1) + (visit.robot == 0)
    cdef uint16_t *spare = <uint16_t *>groups.cheapest.data + (
        (key * GOLDEN >> 32) * novelty_entries(groups) >> 32)
    if spare[0] + (more_moves > 0) > UINT16_MAX - cost:
        return False
    spare[0] = UINT16_MAX - cost
    return True


cdef inline size_t novelty_entries(const Groups *groups) noexcept nogil:
    """The size of `cheapest`. It holds 65,535 less each cost, so that it can begin as zeros."""
    return <size_t>16 * groups.width * (groups.board.count + SET_SIZE)


cdef inline uint64_t scramble(uint64_t number) noexcept nogil:
    number = (number + 1) * GOLDEN
    number = (number ^ number >> 32) * GOLDEN
    return number ^ number >> 32


# ---- Children


cdef int expand_group(const Groups *groups, Expander *expander, uint32_t number) noexcept nogil:
    """Add a group's children to the expander's."""
    cdef const Group *group = group_at(groups, number)
    if list_visits(groups, expander, number) < 0:
        return -1
    if groups.purpose == FINDING_ARRIVALS:
        note_arrivals(groups, expander)
    if group.robots & 1 and move_team(groups, expander) < 0:
        return -1
    if group.size > (groups.team if group.robots & 1 else 1) and meet_inside(groups, expander) < 0:
        return -1
    return meet_outside(groups, expander) if group.size < groups.robot_count else 0


cdef void note_arrivals(const Groups *groups, Expander *expander) noexcept nogil:
    """Lower the arrivals by the visits. If any robot may lead, each counts as both."""
    cdef const Visit *visit
    cdef int i
    for i in range(expander.visit_count):
        visit = visits_of(expander) + i
        if groups.has_any_lead or not visit.robots & 1:
            lower(&expander.arrivals[0][visit.cell], visit.cost)
        if groups.has_any_lead or visit.robot == 0:
            lower(&expander.arrivals[1][visit.cell], visit.cost)


cdef int move_team(const Groups *groups, Expander *expander) noexcept nogil:
    """Add the team's moves that a wall or the team itself stops."""
    cdef const Visit *mover
    cdef int robot, direction, end
    cdef uint64_t ends
    for robot in range(groups.team):
        mover = visits_of(expander) + robot
        ends = slide(groups.board, mover.cell, expander.cells, groups.team)
        for direction in range(4):
            end = end_at(ends, direction)
            if end != mover.cell and try_move(groups, expander, &expander.others[robot], mover,
                                              NULL, direction, end, mover.cost + 1) < 0:
                return -1
    return 0


cdef int meet_inside(const Groups *groups, Expander *expander) noexcept nogil:
    """Add the meetings of two robots of the group, which are two visits on one line."""
    if reserve(groups.budget, &expander.earlier, 8 * expander.visit_count) < 0:
        return -1
    cdef int *earlier = <int *>expander.earlier.data
    cdef const Visit *visits = visits_of(expander)
    cdef const Visit *a
    cdef const Visit *b
    cdef const Outlook *beside_b
    cdef Outlook others
    cdef uint32_t stamp = new_stamp(expander)
    cdef int i, j, axis, line, cost
    for i in range(expander.visit_count):
        a = visits + i
        for axis in range(2):
            line = groups.tables.line_of[a.cell][axis]
            j = expander.latest[line] if expander.line_stamps[line] == stamp else NONE
            earlier[2 * i + axis], expander.latest[line], expander.line_stamps[line] = j, i, stamp
            while j != NONE and a.robot >= groups.team:
                b, j = visits + j, earlier[2 * j + axis]
                if b.robot == a.robot:
                    continue
                # An outlook that leaves out both robots is no better than either of these two.
                others, beside_b = expander.others[a.robot], &expander.others[b.robot]
                others.helpers = most_bytes(others.helpers, beside_b.helpers)
                others.influence = max(others.influence, beside_b.influence)
                cost = a.cost + b.cost - visits[0].cost + 1
                if try_meeting(groups, expander, &others, a, b, axis, cost) < 0:
                    return -1
    return 0


cdef int meet_outside(const Groups *groups, Expander *expander) noexcept nogil:
    """Add the meetings with the groups in the index, which join the two groups."""
    cdef const Visit *index = <Visit *>groups.index.data
    cdef const uint32_t *directory = numbers_in(&groups.directory)
    cdef const Visit *a
    cdef const Visit *b
    cdef const Outlook *beside_b
    cdef Outlook others
    cdef bint has_lead = visits_of(expander).robots & 1
    cdef int to_go = 0 if has_lead else rook_moves(groups, groups.starts[0])
    cdef int i, axis, with_lead, most, first
    cdef uint32_t j
    for i in range(expander.visit_count):
        a = visits_of(expander) + i
        for with_lead in range(2 - has_lead):
            # The meeting is a move too, but one by the lead is counted in the rook distance.
            most = groups.bound - a.total - (0 if with_lead else to_go + (a.robot != 0))
            for axis in range(2):
                first = 2 * groups.tables.line_of[a.cell][axis] + with_lead
                for j in range(directory[first], directory[first + 1]):
                    b = index + j
                    if b.total > most:
                        expander.has_pruned = True
                        break
                    if b.robots & a.robots:
                        continue
                    others = expander.others[a.robot]
                    beside_b = <Outlook *>groups.outlooks.data + b.others
                    others.helpers = least_bytes(others.helpers, beside_b.helpers)
                    others.influence = min(others.influence, beside_b.influence)
                    others.lead = beside_b.lead if with_lead else others.lead
                    if try_meeting(groups, expander, &others, a, b, axis, a.cost + b.cost + 1) < 0:
                        return -1
    return 0


cdef inline int try_meeting(
    const Groups *groups, Expander *expander, const Outlook *others, const Visit *a,
    const Visit *b, int axis, int cost
) noexcept nogil:
    """Try both moves of two visits on one line: a against b, and b against a."""
    cdef int direction = (RIGHT if axis else DOWN) ^ 2 * (b.cell < a.cell)
    cdef int stride = groups.board.stride[direction]
    cdef Outlook with_a = others[0], with_b = others[0]
    if a.cell == b.cell or a.cell + stride == b.cell:
        return 0
    if a.robot:
        see_helper(&groups.tables, &with_a, a.cell)
    if b.robot:
        see_helper(&groups.tables, &with_b, b.cell)
    if try_move(groups, expander, &with_b, a, b, direction, b.cell - stride, cost) < 0:
        return -1
    return try_move(groups, expander, &with_a, b, a, direction ^ 2, a.cell + stride, cost)


cdef inline int try_move(
    const Groups *groups, Expander *expander, const Outlook *others, const Visit *mover,
    const Visit *blocker, int direction, int end, int cost
) noexcept nogil:
    """Add the child of a move, unless the heuristic rules it out, as it does for most."""
    cdef Outlook outlook = others[0]
    if mover.robot:
        see_helper(&groups.tables, &outlook, end)
    else:
        outlook.lead = end
    expander.work += 1
    if may_end_within(groups, &outlook, groups.bound - cost):
        return record_move(groups, expander, mover, blocker, Step(mover.cell, direction, end), cost)
    expander.has_pruned = True
    return 0


cdef inline uint32_t still_owed(uint32_t owing, const Group *partner) noexcept nogil:
    """The debts left on joining a group. Unless that is a start, its robots may have paid."""
    return owing & ~partner.robots if partner.cost else owing


cdef int record_move(
    const Groups *groups, Expander *expander, const Visit *mover, const Visit *blocker, Step step,
    int cost
) noexcept nogil:
    """Write the record of a move, if the debts and the marks allow it. `blocker` may be NULL."""
    cdef const Visit *second = mover if blocker == NULL else blocker
    cdef const Group *one = group_at(groups, mover.group)
    cdef const Group *other = group_at(groups, second.group)
    cdef uint32_t robots = mover.robots | second.robots, owing = mover.owing | second.owing
    cdef int unmarked = 0
    if one != other:
        owing = still_owed(mover.owing, other) | still_owed(second.owing, one)
    if (owing >> mover.robot & (not mover.has_moved)
            or owing >> second.robot & (not second.has_moved)):
        return 0
    if groups.most_unmarked != NONE:
        unmarked = one.unmarked + (one != other) * other.unmarked + (
            not is_marked(groups, mover.robot, step))
        if unmarked > groups.most_unmarked:
            return 0
    if groups.purpose == GUESSING and not is_novel(
            groups, mover, robots, step.end, cost - mover.cost):
        return 0
    if reserve(groups.budget, &expander.output, expander.used + sizeof(Group)) < 0:
        return -1

    cdef Group *child = <Group *>(expander.output.data + expander.used)
    child.robots, child.step, child.cost, child.unmarked = robots, step, cost, unmarked
    child.owing = owing & ~(1u << mover.robot | 1u << second.robot)
    child.owing |= starts_crossed(groups, robots, step)
    if not place_robots(groups, child, mover, second):
        return 0
    # Each debt of a helper is a move that is not the lead's.
    if child.owing and groups.purpose != FINDING_ARRIVALS and groups.bound < (
            cost + count_robots(child.owing & ~1u)
            + groups.rook[child.cells[0] & CELL_MASK if robots & 1 else groups.starts[0]]):
        expander.has_pruned = True
        return 0
    child.parent, child.partner = mover.group, 0 if one == other else second.group
    child.mover, child.blocker = mover.robot, <int>NO_BLOCKER if blocker == NULL else blocker.robot
    child.solo_moves = mover.cost - one.cost
    seal(groups, child)
    expander.used += record_size(child)
    return 0


cdef inline bint place_robots(
    const Groups *groups, Group *child, const Visit *mover, const Visit *second
) noexcept nogil:
    """Set a child's cells, and add the debts of those that its move crosses; or return False."""
    cdef const uint16_t *own = group_at(groups, mover.group).cells
    cdef const uint16_t *others = group_at(groups, second.group).cells
    cdef Step way = child.step
    cdef uint32_t robots = child.robots
    cdef int size = 0, robot, cell
    if second != mover:
        way.end = second.cell
    while robots:
        robot, robots = lowest_bit(robots), robots & robots - 1
        if mover.robots >> robot & 1:
            cell, own = own[0], own + 1
        else:
            cell, others = others[0], others + 1
        if robot == mover.robot == 0:
            cell = child.step.end | cell & ~CELL_MASK & ~(axis_of(way.direction) << AXES_SHIFT)
        elif robot == mover.robot:
            cell = child.step.end | IN_LAST_MOVE * (robot >= groups.team)
        elif robot == second.robot:
            cell = second.cell | IN_LAST_MOVE if robot >= groups.team else cell
        else:
            cell = cell & CELL_MASK if robot else cell
            if lies_on(groups.board, cell & CELL_MASK, way):
                if robot < groups.solid:
                    return False
                child.owing |= 1u << robot
        child.cells[size], size = cell, size + 1
    # The lead's debt matters only to the meeting that brings it into the group.
    child.size, child.owing = size, child.owing & ~(child.robots & 1)
    return True
