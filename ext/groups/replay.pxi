# From a goal to a real solution. The goal's moves may go through robots, so they count only if they
# can be played on the real board, in some order that keeps each robot's own. A robot that still
# owes a move may make any one at the end.

cdef struct Planned:
    Step step  # of an owed move, only the start is known
    int robot
    bint is_played

cdef struct Plan:
    Planned *moves
    int count
    int required  # the moves after these are the owed ones
    int cells[MAX_ROBOTS]
    Step *played
    uint32_t *stack


cdef int try_goals(Groups *groups, uint32_t *clashed) noexcept nogil:
    """Return whether one of the last goals can be played, and make it the best solution if so.

    Otherwise add two robots that clashed to `clashed`. At least one of them is loose, as the moves
    of the team never go through the team.
    """
    cdef Plan plan
    cdef int i, length
    if reserve(groups.budget, &groups.best, (groups.bound + 1) * sizeof(Step)) < 0:
        return -1
    for i in reversed(range(max(groups.goal_count - GOALS_TRIED, 0), groups.goal_count)):
        if poll(groups.budget, True) < 0 or unfold(groups, &plan, numbers_in(&groups.goals)[i]) < 0:
            return -1
        length = play_in_some_order(groups, &plan)
        if length != NONE:
            length = moves_until_solved(groups, &plan, length)
            if length < groups.best_length:
                memcpy(groups.best.data, plan.played, length * sizeof(Step))
                groups.best_length = length
            return True
    if groups.goal_count:
        clashed[0] |= first_clash(groups, &plan)
    return False


# ---- The moves of a goal


cdef int unfold(Groups *groups, Plan *plan, uint32_t goal) noexcept nogil:
    """List the moves that made a goal, each group's after those of the groups that it came from."""
    cdef uint32_t owing = group_at(groups, goal).owing
    cdef int count = 1, head = 0, robot
    cdef const Group *group
    cdef size_t room = groups.bound + 1
    if reserve(groups.budget, &groups.scratch, room * (sizeof(Planned) + 8 + sizeof(Step))) < 0:
        return -1
    plan.moves = <Planned *>groups.scratch.data
    plan.stack = <uint32_t *>(plan.moves + room)
    plan.played = <Step *>(plan.stack + 2 * room)
    plan.stack[0], plan.count = goal, 0
    while head < count:
        group, head = group_at(groups, plan.stack[head]), head + 1
        if group.parent:
            plan.stack[count], count = group.parent, count + 1
        if group.partner:
            plan.stack[count], count = group.partner, count + 1
    memcpy(plan.cells, groups.starts, sizeof(plan.cells))
    for head in reversed(range(count)):
        group = group_at(groups, plan.stack[head])
        if group.parent and plan_moves(groups, plan, group) < 0:
            return -1
    plan.required = plan.count
    while owing:
        robot, owing = lowest_bit(owing), owing & owing - 1
        add_planned(plan, robot, Step(plan.cells[robot], 0, 0))
    return 0


cdef inline void add_planned(Plan *plan, int robot, Step step) noexcept nogil:
    plan.moves[plan.count], plan.count = Planned(step, robot, False), plan.count + 1
    plan.cells[robot] = step.end


# One robot's solo moves before a meeting: from its cell in a group, to `end`.
cdef struct Solo:
    uint32_t group
    int robot, end, moves


cdef Solo solo_before(const Groups *groups, const Group *group, bint of_blocker) noexcept nogil:
    """The solo moves of a record's mover or blocker. Those of no blocker are none."""
    if not of_blocker:
        return Solo(group.parent, group.mover, group.step.start, group.solo_moves)
    cdef int moves = group.cost - group_at(groups, group.parent).cost - group.solo_moves - 1
    if group.partner:
        moves -= group_at(groups, group.partner).cost
    return Solo(group.partner or group.parent, group.blocker,
                group.step.end + groups.board.stride[group.step.direction], moves)


cdef int plan_moves(Groups *groups, Plan *plan, const Group *group) noexcept nogil:
    """Add the moves by which a record came from its parent and partner."""
    cdef int robot = group.mover, of_blocker
    for of_blocker in range(2):
        if plan_solo(groups, plan, solo_before(groups, group, of_blocker)) < 0:
            return -1
    if 0 < robot < groups.team:  # A record knows the team's helpers only by their cells.
        robot = 1
        while plan.cells[robot] != group.step.start:
            robot += 1
    add_planned(plan, robot, group.step)
    return 0


cdef int plan_solo(Groups *groups, Plan *plan, Solo solo) noexcept nogil:
    """Add solo moves, which no record holds, by going back through the visits from their end."""
    cdef Expander *expander = groups.expanders[0]
    if not solo.moves:
        return 0
    if list_visits_again(groups, solo.group) < 0:
        return -1
    cdef const Visit *visits = visits_of(expander)
    cdef int first = group_at(groups, solo.group).cost, moves = 0, i
    # A pass that guesses may have gone the long way round.
    for i in range(expander.visit_count):
        if (visits[i].robot == solo.robot and visits[i].cell == solo.end
                and visits[i].cost <= first + solo.moves):
            moves = visits[i].cost - first
    plan.cells[solo.robot] = solo.end
    for i in reversed(range(moves)):
        plan.moves[plan.count + i] = Planned(
            clearest_step(groups, expander, solo.robot, first + i, solo.end), solo.robot, False)
        solo.end = plan.moves[plan.count + i].step.start
    plan.count += moves
    return 0


cdef int list_visits_again(Groups *groups, uint32_t number) noexcept nogil:
    """List at least the visits that the pass did, though its bound and `cheapest` have changed."""
    cdef int purpose = groups.purpose, bound = groups.bound
    groups.purpose, groups.bound = SOLVING, groups.first_bound
    cdef int status = list_visits(groups, groups.expanders[0], number)
    groups.purpose, groups.bound = purpose, bound
    return status


cdef Step clearest_step(
    const Groups *groups, const Expander *expander, int robot, int cost, int end
) noexcept nogil:
    """Of a robot's solo moves to `end` from a visit of this cost, the one with the fewest debts."""
    cdef Step step, best = Step(0, 0, 0)
    cdef int fewest = UNLIMITED, debts, i
    cdef const Visit *visit
    for i in range(expander.visit_count):
        visit = visits_of(expander) + i
        step = Step(visit.cell, direction_to(groups.board, visit.cell, end), end)
        if (visit.robot == robot and visit.cost == cost and visit.cell != end
                and groups.tables.stops[step.start][step.direction] == end):
            debts = count_robots(
                visit.owing | starts_crossed(groups, visit.robots, step)
                | crossed_among(groups.board, visit.robots & ~(1u << robot), expander.cells, step))
            if debts < fewest:
                best, fewest = step, debts
    return best


# ---- Playing them


cdef inline int real_end(
    const Groups *groups, const Plan *plan, int start, int direction
) noexcept nogil:
    return end_at(slide(groups.board, start, plan.cells, groups.robot_count), direction)


cdef int play_in_some_order(Groups *groups, Plan *plan) noexcept nogil:
    """Search depth-first for an order, and return the length of `played`, or NONE.

    Missing an order does no harm, as the team then grows. The first order tried is the plan's own.
    """
    cdef int played = 0, required = plan.required, choice = NONE, effort = ORDERS_TRIED
    cdef uint64_t key = 0  # a hash of the set of choices made
    cdef Planned *move
    memset(groups.dead_ends, 0xFF, sizeof(groups.dead_ends))
    memcpy(plan.cells, groups.starts, sizeof(plan.cells))
    while required:
        if groups.dead_ends[key % DEAD_ENDS] != key:
            choice = next_choice(groups, plan, choice + 1)
        if choice != NONE:
            move = plan.moves + choice // 4
            plan.cells[move.robot] = real_end(groups, plan, move.step.start, choice % 4)
            plan.played[played] = Step(move.step.start, choice % 4, plan.cells[move.robot])
            plan.stack[played], played = choice, played + 1
            move.is_played, required = True, required - (choice // 4 < plan.required)
            key, choice = key ^ scramble(choice), NONE
        elif played and effort:
            groups.dead_ends[key % DEAD_ENDS], played, effort = key, played - 1, effort - 1
            choice = plan.stack[played]
            move = plan.moves + choice // 4
            plan.cells[move.robot] = move.step.start
            move.is_played, required = False, required + (choice // 4 < plan.required)
            key ^= scramble(choice)
        else:
            return NONE
    return played


cdef int next_choice(const Groups *groups, const Plan *plan, int first) noexcept nogil:
    """The first move from `first` on that works now, as 4 times its index plus its direction."""
    cdef uint32_t waiting = 0
    cdef const Planned *move
    cdef int i, direction, end
    for i in range(plan.count):
        move = plan.moves + i
        if move.is_played or waiting >> move.robot & 1:
            continue
        waiting |= 1u << move.robot
        for direction in range(max(first - 4 * i, 0), 4):
            end = real_end(groups, plan, move.step.start, direction)
            if end == move.step.end if i < plan.required else end != move.step.start:
                return 4 * i + direction
    return NONE


cdef int moves_until_solved(const Groups *groups, const Plan *plan, int length) noexcept nogil:
    """The number of played moves that solve the puzzle. A guess may go on after that."""
    cdef int axes[MAX_ROBOTS]
    cdef int robot, i
    for robot in range(groups.robot_count):
        axes[robot] = groups.search.task.unused_axes[groups.task_robots[robot]]
    for i in range(length):
        robot = plan.moves[plan.stack[i] // 4].robot
        axes[robot] &= ~axis_of(plan.played[i].direction)
        if (plan.played[i].end == groups.target and not axes[robot]
                and (robot == 0 or groups.has_any_lead)):
            return i + 1
    return length


cdef uint32_t first_clash(const Groups *groups, Plan *plan) noexcept nogil:
    """Play the moves in the plan's order, and return the first mover and the robot in its way."""
    cdef const Planned *move
    cdef int i, end, robot = 0
    memcpy(plan.cells, groups.starts, sizeof(plan.cells))
    for i in range(plan.required):
        move = plan.moves + i
        end = real_end(groups, plan, move.step.start, move.step.direction)
        if end != move.step.end:
            while plan.cells[robot] != end + groups.board.stride[move.step.direction]:
                robot += 1
            return 1u << groups.task_robots[robot] | 1u << groups.task_robots[move.robot]
        plan.cells[move.robot] = end
    return 0
