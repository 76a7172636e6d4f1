# The search by groups, for many robots on large boards. structs.pxi is the map of its data, and
# docs/search.md has the argument for why it is exact.
#
# Most moves of most helpers never matter, yet a search over whole positions pays for every mix of
# them. Here a state is a *group*: some of the robots, and their cells. Each robot starts as a group
# of its own, and two groups join when a robot of one stops a robot of the other; their costs add.
# A group with the lead on the target is a *goal*.
#
# Moves ignore the robots that do not stop them, so this is a relaxation. Every real solution holds
# the moves of some goal, which makes the shortest goal a lower bound. If that goal can be played on
# the real board, it is a shortest solution. If not, the robots that clashed join the *team*: those
# that start in the lead's group, and never go through each other. The team grows until a goal can
# be played or none is left. With every robot in it, this is a plain search over whole positions.


cdef int start_groups(Groups *groups, Search *search) noexcept nogil:
    """Build the tables for `search.task`, whose board and rook distances are set already."""
    cdef const Task *task = &search.task
    cdef int robot
    groups.search, groups.budget = search, &search.budget
    groups.board, groups.rook = &search.board, search.goal.rook
    groups.robot_count, groups.target = task.robot_count, task.target
    groups.has_any_lead, groups.lead_count = task.lead == NONE, 0
    # On a crowded board nearly all robots clash, and groups only repeat each other's work.
    cdef uint32_t team = UINT32_MAX * (
        search.board.count < search.tuning.cells_a_loose_robot * task.robot_count)
    for robot in range(task.robot_count):
        if may_lead(search, robot):
            groups.leads[groups.lead_count] = Lead(
                robot, search.goal.rook[task.robots[robot]], team, team, 0, False, 0)
            groups.lead_count += 1
    groups.states = groups.work = groups.horizon_work = groups.stored = 0
    groups.horizon, groups.purpose = NONE, SOLVING
    groups.best_length, groups.guess_width, groups.guess_margin = UNLIMITED, 1, FIRST_GUESS_MARGIN
    groups.next_guess = search.tuning.guess_after
    memset(groups.marks[1], 0, 2 * search.board.count)
    set_lines(&groups.tables, &search.board)
    set_endings(&groups.tables, &search.board, task.target)
    # If the team is all robots, no outsider ever arrives.
    memset(groups.tables.arrivals, CAP, sizeof(groups.tables.arrivals))
    return run_on_threads(groups, set_both_parts, search.board.count // CELLS_AN_ITEM)


cdef int least_proven(const Groups *groups) noexcept nogil:
    """The lower bound so far, or UNLIMITED if there is no solution."""
    cdef int least = groups.best_length, i
    for i in range(groups.lead_count):
        least = min(least, groups.leads[i].proven)
    return least


cdef int advance_groups(Groups *groups, int limit, int64_t work) noexcept nogil:
    """Search until the puzzle is settled up to this limit, or about this much work is done in all.

    Returns whether it is settled, or -1 if a budget ran out. It can be called again, and goes on.
    """
    cdef int proven = least_proven(groups), status = 0
    cdef Lead *lead
    groups.work_limit = work if work > INT64_MAX // WORK_OVERRUN else WORK_OVERRUN * work
    while status == 0 and proven <= min(limit, groups.best_length - 1) and groups.work < work:
        lead = groups.leads
        while lead.proven > proven:
            lead += 1
        # Step 1. Sharpen the heuristic, once the passes cost enough to repay that.
        if groups.horizon == NONE or is_horizon_due(groups, lead):
            status = extend_horizon(groups, lead)
        # Step 2. Now and then, guess at a solution of any length, to have one on giving up.
        elif groups.work >= groups.next_guess:
            status = improve_best(groups, lead, limit)
        # Step 3. Find a solution as short as the lower bound, or raise that.
        else:
            status = search_next_bound(groups, lead, min(limit, groups.best_length - 1))
        proven = least_proven(groups)
    stop_pool(groups.search)
    if shared_read(&groups.budget.halt) != RUNNING:
        return -1
    return proven > min(limit, groups.best_length - 1)


cdef int search_next_bound(Groups *groups, Lead *lead, int limit) noexcept nogil:
    """Raise the lead's lower bound, or find a solution that meets it."""
    cdef int bound = min(lead.proven + bound_step(lead) - 1, limit), status = 0
    cdef int64_t before = groups.work
    if bound > MAX_COST:
        return halt(groups.budget, OUT_OF_STATES)

    # Step 1. A guess often finds a solution for a fraction of the work of a whole pass.
    if lead.last_work >= groups.search.tuning.guess_after // GUESSES_SOONER:
        status = guess(groups, lead, lead.proven, 1)
        if status:
            return min(status, 0)

    # Step 2. If there is no goal within the bound, there is no solution.
    set_team(groups, lead, lead.first_team)
    groups.most_unmarked, groups.least_goal = NONE, lead.proven
    cdef int purpose = SOLVING if lead.clashed == lead.first_team else KEEPING_TWINS
    if fill(groups, purpose, bound, 2 * groups.stored) < 0:
        return -1
    before = groups.work - before
    lead.flat_bounds = lead.flat_bounds + 1 if before < FLAT_GROWTH * lead.last_work else 0
    lead.last_work = before
    if not groups.goal_count:
        lead.proven = bound + 1 if groups.has_pruned else UNLIMITED
        return try_whole_team(groups, lead)
    lead.proven = bound = groups.bound

    # Step 3. Until a goal can be played, search again with a larger team and the marked moves.
    while groups.goal_count:
        status = try_goals(groups, &lead.clashed)
        if status:
            return min(status, 0)
        groups.least_goal = bound
        if groups.purpose != KEEPING_TWINS:
            if fill(groups, KEEPING_TWINS, bound, groups.stored) < 0:
                return -1
        status = mark_moves(groups)
        if status < 0:
            return -1
        use_marks(groups, status)
        if groups.most_unmarked == NONE:  # The smaller team is too far from the truth to help.
            lead.first_team = lead.clashed
        set_team(groups, lead, lead.clashed)
        if fill(groups, KEEPING_TWINS, bound, 0) < 0:
            return -1
    lead.proven = bound + 1
    return 0


cdef int try_whole_team(Groups *groups, Lead *lead) noexcept nogil:
    """Once, repeat a long pass with every robot in the team, and keep to that if it is far shorter.

    That is so where most robots share their lines, as in a corridor, however many cells there are.
    """
    cdef int64_t work_limit = groups.work_limit, before = groups.work
    if (lead.has_tried_whole_team or lead.last_work < WHOLE_TEAM_AFTER
            or groups.team == groups.robot_count):
        return 0
    lead.has_tried_whole_team = True
    groups.work_limit = before + lead.last_work // WHOLE_TEAM_GAIN
    set_team(groups, lead, UINT32_MAX)
    if fill(groups, SOLVING, groups.bound, 0) == 0:
        lead.first_team = lead.clashed = UINT32_MAX
        lead.last_work = groups.work - before
    groups.work_limit = work_limit
    return 0 if shared_read(&groups.budget.halt) == RUNNING else -1


cdef inline int bound_step(const Lead *lead) noexcept nogil:
    """By how much the bound rises: by 1, but ever faster while the work hardly grows with it."""
    return 1 << min(max(lead.flat_bounds - FLAT_BOUNDS, 0), 12)


cdef void set_team(Groups *groups, const Lead *lead, uint32_t team) noexcept nogil:
    """Number the robots: the lead, then the rest of this team, and then the loose ones."""
    cdef const Task *task = &groups.search.task
    cdef int count = 1, robot, is_loose, axis
    groups.task_robots[0] = lead.robot
    for is_loose in range(2):
        groups.team = groups.solid = count
        for robot in range(task.robot_count):
            if robot != lead.robot and <int>(team >> robot & 1) != is_loose:
                groups.task_robots[count], count = robot, count + 1
    memset(groups.tables.starters, 0, 4 * groups.tables.line_count)
    for robot in range(task.robot_count):
        groups.starts[robot] = task.robots[groups.task_robots[robot]]
        for axis in range(0 if 0 < robot < groups.team else 2):
            groups.tables.starters[groups.tables.line_of[groups.starts[robot]][axis]] |= 1u << robot


# ---- The passes that serve the others


cdef bint is_horizon_due(const Groups *groups, const Lead *lead) noexcept nogil:
    cdef int64_t cost = max(groups.horizon_work, <int64_t>groups.board.count)
    return (count_robots(lead.first_team) < groups.robot_count
            and groups.horizon + HORIZON_STEP < min(lead.proven, <int>MAX_HORIZON)
            and lead.last_work > groups.search.tuning.horizon_cost * cost)


cdef int extend_horizon(Groups *groups, const Lead *lead) noexcept nogil:
    """Find the arrivals up to a further horizon, and derive the heuristic's tables from them."""
    cdef GroupTables *tables = &groups.tables
    cdef int horizon = FIRST_HORIZON if groups.horizon == NONE else groups.horizon + HORIZON_STEP
    cdef int64_t before = groups.work
    cdef int i, kind, cell
    if lead.first_team != UINT32_MAX:
        set_team(groups, lead, 0)
        # A helper's way may cross this lead after a move of the lead that is no part of that way.
        groups.solid, groups.most_unmarked = not groups.has_any_lead, NONE
        for i in range(MAX_SHARDS):
            for kind in range(2 * (groups.expanders[i] != NULL)):
                memset(groups.expanders[i].arrivals[kind], CAP, groups.board.count)
        if fill(groups, FINDING_ARRIVALS, horizon, 0) < 0:
            return -1
        for kind in range(2):
            memset(tables.arrivals[kind], horizon + 1, groups.board.count)
            for i in range(MAX_SHARDS):
                for cell in range(groups.board.count * (groups.expanders[i] != NULL)):
                    lower(&tables.arrivals[kind][cell], groups.expanders[i].arrivals[kind][cell])
    if reserve(groups.budget, &groups.scratch, 3 * tables.line_count) < 0:
        return -1
    set_from_arrivals(groups, <uint8_t *>groups.scratch.data)
    groups.horizon, groups.horizon_work = horizon, groups.work - before
    return 0


cdef int guess(Groups *groups, const Lead *lead, int bound, int width) noexcept nogil:
    """Look for a solution within a bound among the novel groups only. Returns whether it did."""
    cdef uint32_t clashed = 0
    cdef int cost, status = 0
    set_team(groups, lead, lead.first_team)
    groups.purpose, groups.width, groups.most_unmarked = GUESSING, width, NONE
    groups.bound = groups.least_goal = bound
    cdef size_t stored = groups.stored
    if (zeroed(groups, &groups.cheapest, 2 * novelty_entries(groups)) == NULL
            or empty_store(groups, 0) < 0 or store_starts(groups) < 0):
        return -1
    for cost in range(bound + 1):
        status = try_goals(groups, &clashed)
        groups.goal_count = 0
        status = status or expand_layers(groups, cost, cost)
        if status:
            break
    groups.stored = stored
    return status


cdef int improve_best(Groups *groups, const Lead *lead, int limit) noexcept nogil:
    """Guess at a better solution than the best. Each time is wider, or allows longer ones."""
    cdef int64_t before = groups.work
    cdef int bound = min(lead.proven + groups.guess_margin, limit, groups.best_length - 1, MAX_COST)
    if guess(groups, lead, bound, groups.guess_width) < 0:
        return -1
    cdef bint has_none = groups.best_length == UNLIMITED
    if has_none and bound == lead.proven + groups.guess_margin < lead.proven + MAX_GUESS_MARGIN:
        groups.guess_margin *= 2
    else:
        groups.guess_width = min(2 * groups.guess_width, <int>MAX_GUESS_WIDTH)
    before = max(groups.work - before, <int64_t>novelty_entries(groups) // 16)
    groups.next_guess = groups.work + before * (GUESS_WAIT if has_none else GUESS_WAIT_WITH_BEST)
    return 0
