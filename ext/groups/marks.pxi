# What one pass teaches the next at the same bound, which has a larger team and would cost far more.
#
# A pass that keeps twins has every way to every state. Going back from its goals *marks* each move
# that is on some way to a goal within the bound. A real solution of that length consists of the
# moves of one such way, and at most as many others as the bound exceeds the cheapest goal. So the
# next pass loses no real solution if it allows only that many unmarked moves.
#
# With every robot in the team, the ways to the goals are exactly the shortest solutions.


cdef inline int mark_of(int robot, int direction, bint at_end) noexcept nogil:
    """The bit for a move that starts or ends on a cell. The two together may mark a few more."""
    return 1 << direction + 4 * (robot == 0) + 8 * at_end


cdef inline bint is_marked(const Groups *groups, int robot, Step step) noexcept nogil:
    return (groups.marks[0][step.start] & mark_of(robot, step.direction, False)
            and groups.marks[0][step.end] & mark_of(robot, step.direction, True))


cdef inline void mark(Groups *groups, int robot, Step step) noexcept nogil:
    groups.marks[1][step.start] |= mark_of(robot, step.direction, False)
    groups.marks[1][step.end] |= mark_of(robot, step.direction, True)


cdef void use_marks(Groups *groups, int most_unmarked) noexcept nogil:
    """Put the marks that were made in force, unless too many moves may be unmarked for a gain."""
    memcpy(groups.marks[0], groups.marks[1], 2 * groups.board.count)
    memset(groups.marks[1], 0, 2 * groups.board.count)
    groups.most_unmarked = most_unmarked if most_unmarked <= MOST_UNMARKED else NONE


cdef int link_twins(Groups *groups) noexcept nogil:
    """After a pass, chain each state's twins to the record that stands for it, through `next`."""
    cdef uint32_t number = 1, count = 0
    cdef Group *group
    cdef Group *first
    while number:
        group_at(groups, number).next, number = 0, record_after(groups, number)
    number = 1
    while number:
        group, count = group_at(groups, number), count + 1
        if count % POLLED_RECORDS == 0 and poll(groups.budget, True) < 0:
            return -1
        if group.is_twin:
            first = group_at(groups, slot_for(groups, group).group)
            group.next, first.next = first.next, number
        number = record_after(groups, number)
    return 0


cdef int mark_moves(Groups *groups) noexcept nogil:
    """Mark the moves of the last pass, and return how many others a solution can have.

    A record's `leeway` becomes 1 plus the most moves that a way to it may waste, or stays 0 if it
    is on no way to a goal. `goals` serves as the stack of the records whose leeway has risen.
    """
    cdef int others = 0, wasted, of_blocker, i, goals = groups.goal_count
    cdef uint32_t number
    cdef const Group *first
    cdef const Group *twin
    for i in range(goals):
        others = max(others, groups.bound - group_at(groups, numbers_in(&groups.goals)[i]).cost)
    if others > MOST_UNMARKED:
        return others
    if link_twins(groups) < 0:
        return -1
    for i in range(goals):
        number = numbers_in(&groups.goals)[i]
        first = group_at(groups, number)
        wasted = groups.bound - goal_length(first)
        if not first.is_twin and raise_leeway(groups, number, wasted) < 0:
            return -1
    while groups.goal_count > goals:
        groups.goal_count -= 1
        number = numbers_in(&groups.goals)[groups.goal_count]
        first = group_at(groups, number)
        while number:
            twin = group_at(groups, number)
            number, wasted = twin.next, first.leeway - 1 - (twin.cost - first.cost)
            if wasted < 0 or not twin.parent:
                continue
            mark(groups, twin.mover, twin.step)
            for of_blocker in range(1 + (twin.blocker != NO_BLOCKER)):
                if mark_solo(groups, solo_before(groups, twin, of_blocker), wasted) < 0:
                    return -1
    return others


cdef int raise_leeway(Groups *groups, uint32_t number, int wasted) noexcept nogil:
    if group_at(groups, number).leeway > wasted:
        return 0
    group_at(groups, number).leeway = wasted + 1
    return push_goal(groups, number)


cdef int mark_solo(Groups *groups, Solo solo, int wasted) noexcept nogil:
    """Pass the leeway on to a group, and mark the solo moves from it that waste no more."""
    cdef Expander *expander = groups.expanders[0]
    if poll(groups.budget, True) < 0 or raise_leeway(groups, solo.group, wasted) < 0:
        return -1
    if solo.robot < groups.team or not solo.moves + wasted:
        return 0
    if list_visits_again(groups, solo.group) < 0:
        return -1
    cdef int most = group_at(groups, solo.group).cost + solo.moves + wasted, left, i, direction, end
    cdef uint32_t stamp = new_stamp(expander)
    cdef const Visit *visit
    # The stamped cells include all that are `left` moves from the end, and are reached in time.
    expander.cell_stamps[solo.end] = stamp
    for left in range(solo.moves + wasted):
        for i in range(expander.visit_count):
            visit = visits_of(expander) + i
            for direction in range(4 * (visit.robot == solo.robot and visit.cost + left < most)):
                end = groups.tables.stops[visit.cell][direction]
                if end != visit.cell and expander.cell_stamps[end] == stamp:
                    mark(groups, solo.robot, Step(visit.cell, direction, end))
                    expander.cell_stamps[visit.cell] = stamp
    return 0


# ---- All shortest solutions


cdef int keep_shortest_solutions(Groups *groups) noexcept nogil:
    """Once the best solution is proven, find all of its length, with every robot in the team."""
    cdef int status = 0, i, cell
    cdef bint has_marks = groups.leads[0].first_team != UINT32_MAX
    groups.work_limit, groups.least_goal = INT64_MAX, groups.best_length
    memset(groups.marks[2], 0, 2 * groups.board.count)
    for i in range(groups.lead_count * has_marks):
        if groups.leads[i].proven <= groups.best_length:
            if mark_shortest_solutions(groups, groups.leads + i) < 0:
                return -1
            for cell in range(groups.board.count):
                groups.marks[2][cell] |= groups.marks[0][cell]
    memcpy(groups.marks[0], groups.marks[2], 2 * groups.board.count)
    groups.purpose, groups.bound = KEEPING_TWINS, groups.best_length
    groups.most_unmarked, status = 0 if has_marks else NONE, empty_store(groups, 0)
    for i in range(groups.lead_count):
        set_team(groups, groups.leads + i, UINT32_MAX)
        status = status or store_starts(groups)
    return status or expand_layers(groups, 0, groups.best_length - 1) or mark_moves(groups)


cdef int mark_shortest_solutions(Groups *groups, const Lead *lead) noexcept nogil:
    """Put marks in force that cover every move of this lead's shortest solutions.

    That takes a team with which no goal is cheaper than they are. A cheaper one cannot be played.
    """
    cdef uint32_t team = lead.first_team, goal
    cdef int others = 1, i
    cdef Plan plan
    groups.most_unmarked = NONE
    while others:
        set_team(groups, lead, team)
        others = fill(groups, KEEPING_TWINS, groups.best_length, 0) or mark_moves(groups)
        if others < 0:
            return -1
        use_marks(groups, others)
        for i in range(groups.goal_count if others else 0):
            goal = numbers_in(&groups.goals)[i]
            if group_at(groups, goal).cost == groups.bound - others:
                if unfold(groups, &plan, goal) < 0:
                    return -1
                team |= first_clash(groups, &plan)
                break
    return 0


cdef int mark_group_first_moves(Groups *groups, uint8_t *first_moves) noexcept nogil:
    """After `keep_shortest_solutions`, set the entries of the moves that begin one."""
    cdef uint32_t number = 1
    cdef const Group *group
    while number:
        group, number = group_at(groups, number), record_after(groups, number)
        if group.leeway and group.cost == 1:
            first_moves[move_index(&groups.search.task, group.step)] = True
    return 0
