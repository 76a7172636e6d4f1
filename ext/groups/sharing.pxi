# Running the search by groups, alone or in turns with the A* search.
#
# Neither is the faster everywhere: the A* search is where a few robots work closely together. So
# between two of its layers it lets the search by groups catch up with its share of the work. That
# is counted in states and moves, never by the clock, so the same puzzle gives the same moves.


cdef Outcome run_groups(Search *search) noexcept nogil:
    """Solve `search.task` by groups alone. The steps are in `groups.best`."""
    if set_board(&search.board, &search.task):
        search.goal.target = NONE
    set_goal(&search.goal, &search.board, search.task.target)
    cdef int least = least_moves(search)
    if least > search.task.limit or least == UNLIMITED:
        return Outcome(NOT_FOUND, -1 if least == UNLIMITED else least, 0, 0, 0)
    if open_groups(search) < 0:
        stop_pool(search)
        search.shard_count = 1
        return Outcome(<int>search.budget.halt, least, 0, 0, 0)
    return finish_groups(search)


cdef Outcome finish_groups(Search *search) noexcept nogil:
    """Let the search by groups go on alone to its end."""
    cdef Groups *groups = <Groups *>search.groups
    advance_groups(groups, search.task.limit, INT64_MAX)
    if search.exhaustive and search.budget.halt == RUNNING and groups.best_length != UNLIMITED:
        keep_shortest_solutions(groups)
        stop_pool(search)
    search.shard_count, search.is_by_groups = 1, True
    cdef Outcome outcome = Outcome(NOT_FOUND, least_proven(groups), groups.states, 0, 0)
    cdef bint is_proven = outcome.bound == groups.best_length != UNLIMITED
    if is_proven and (search.budget.halt == RUNNING or not search.exhaustive):
        outcome.status = FOUND
    elif search.budget.halt != RUNNING:
        outcome.status = <int>search.budget.halt
        outcome.upper_bound = 0 if groups.best_length == UNLIMITED else groups.best_length
    if outcome.bound == UNLIMITED:
        outcome.status, outcome.bound = NOT_FOUND, -1
    return outcome


cdef int open_groups(Search *search) noexcept nogil:
    """Start the search by groups for this task, unless that is done."""
    if search.has_groups:
        return 0
    if search.groups == NULL:
        search.groups = calloc(1, sizeof(Groups))
    if search.groups == NULL:
        return halt(&search.budget, OUT_OF_MEMORY)
    search.has_groups = start_groups(<Groups *>search.groups, search) == 0
    return 0 if search.has_groups else -1


cdef void clear_groups(Search *search, size_t room) noexcept nogil:
    """Forget the search by groups, and leave it up to `room` bytes for the next."""
    if search.groups != NULL and (search.has_groups or not room):
        recycle_groups(<Groups *>search.groups, room)
        recycle(&(<Groups *>search.groups).best, room)
    search.has_groups = search.is_by_groups = False


cdef void free_groups(Search *search) noexcept nogil:
    cdef int i
    clear_groups(search, 0)
    for i in range(MAX_SHARDS if search.groups != NULL else 0):
        free((<Groups *>search.groups).expanders[i])
    free(search.groups)


# ---- In turns


cdef Outcome run_shared(Search *search) noexcept nogil:
    """Solve `search.task` by whichever search finishes first. `is_by_groups` says whose it is."""
    search.is_shared, search.own_work = may_share(search), 0
    cdef Outcome outcome = run_astar(search), by_groups
    search.is_shared = False
    if not search.has_groups or outcome.status in (FOUND, NOT_FOUND):
        return outcome
    # The search by groups has settled the puzzle, or may yet in the memory that is freed here.
    if search.is_by_groups or outcome.status == OUT_OF_MEMORY:
        search.budget.halt = RUNNING
    by_groups = finish_groups(search) if search.budget.halt != RUNNING else take_over(search)
    by_groups.states += outcome.states
    if by_groups.status in (FOUND, NOT_FOUND):
        return by_groups
    by_groups.bound = max(by_groups.bound, outcome.bound)
    if 0 < outcome.upper_bound < (by_groups.upper_bound or UNLIMITED):
        by_groups.upper_bound, search.is_by_groups = outcome.upper_bound, False
    if (by_groups.upper_bound == by_groups.bound > 0 and not search.exhaustive
            and by_groups.status != INTERRUPTED):
        by_groups.status, by_groups.upper_bound = FOUND, 0
    return by_groups


cdef Outcome take_over(Search *search) noexcept nogil:
    """Free the A* search's memory, but for its best solution, and go on by groups alone."""
    cdef Buffer path = search.path
    memset(&search.path, 0, sizeof(Buffer))
    clear_astar(search)
    if not search.is_by_groups:  # Memory has run out, so none is kept for the next search.
        recycle_all(search, 0)
    search.path = path
    search.budget.memory = memory_size(path.size) + memory_size((<Groups *>search.groups).best.size)
    return finish_groups(search)


cdef bint may_share(const Search *search) noexcept nogil:
    """Whether the search by groups takes the task's rules, and could be the faster on it."""
    cdef const Task *task = &search.task
    return (task.diagonals == NULL and not task.has_also and not task.no_rebound
            and (task.width * task.height > SET_SIZE
                 or task.robot_count >= search.tuning.many_robots))


cdef double share_of_groups(const Search *search) noexcept nogil:
    """The work that the search by groups gets for each unit of the A* search's.

    It doubles with each move by which its lower bound is ahead, with each robot, and with each
    doubling of a large board's cells.
    """
    cdef int ahead = USUAL_LEAD, robots = search.task.robot_count
    if search.has_groups:
        ahead = min(least_proven(<Groups *>search.groups) - search.layer, 100)
    cdef double size = max(search.board.count / <double>EVEN_CELLS, 1)
    cdef double share = ldexp(size, ahead + robots - EVEN)
    if robots >= search.tuning.many_robots:
        share = MOST_SHARE if search.board.large else max(share, 1)
    return min(max(share, LEAST_SHARE), MOST_SHARE) * search.tuning.group_share


cdef int give_groups_a_turn(Search *search, size_t frontier) noexcept nogil:
    """Called between two layers of the A* search. Returns -1 if that is to stop.

    The next layer counts already, as it cannot be interrupted and may take longer than all before.
    """
    search.own_work += <double>frontier * search.helpers * WORK_A_HELPER
    cdef double work = share_of_groups(search) * search.own_work
    cdef double first = GROUP_SETUP * search.board.count
    if work < (first if search.board.large else search.tuning.small_board_work):
        return 0
    # The search by groups borrows the thread pool.
    cdef int shard_count = search.shard_count, parity = search.parity, i
    stop_pool(search)
    cdef int status = open_groups(search)
    cdef Groups *groups = <Groups *>search.groups
    if status == 0:
        for i in range(groups.lead_count):
            groups.leads[i].proven = max(groups.leads[i].proven, search.layer + 1)
        status = advance_groups(groups, search.bound, <int64_t>min(work, 1e18))
        recycle_groups(groups, GROUPS_KEPT_BYTES)
    search.shard_count, search.parity = shard_count, parity
    if search.budget.halt == OUT_OF_MEMORY:  # The A* search goes on alone.
        search.budget.halt, search.is_shared = RUNNING, False
        return 0
    if status > 0 and least_proven(groups) == groups.best_length:
        search.is_by_groups = True
        return halt(&search.budget, CANCELLED)
    if status < 0:
        return -1
    search.at_least = max(search.at_least, min(least_proven(groups), search.bound + 1))
    return 0
