# One search, layer by layer. A layer is the helpers' moves from the layer before, the lead's moves
# that were waiting for it, and then the lead's moves that stay within it. No move leads to an
# earlier layer, so the first layer with the lead on the target is the least number of moves.


cdef Outcome run_search(Search *search) noexcept nogil:
    """Solve `search.task`. If that succeeds the steps are in `search.path`, until `tidy`.

    Forbidding rebounds multiplies the states, but only takes solutions away. So a search that
    allows them comes first: whatever it proves still holds, and mostly its solution has none.
    """
    cdef double began = clock_seconds()
    cdef int64_t states
    search.budget.deadline, search.budget.halt = began + search.budget.timeout, RUNNING
    if set_board(&search.board, &search.task):
        search.goal.target = -1
    set_goal(&search.goal, &search.board, search.task.target, search.task.packed)
    cdef Outcome outcome = search_once(search, search.task.no_rebound and search.exhaustive, 0)
    if outcome.status == FOUND and search.task.no_rebound and has_rebound(search):
        tidy(search)
        states, outcome = outcome.states, search_once(search, True, outcome.bound)
        outcome.states += states
    outcome.seconds = clock_seconds() - began
    return outcome


cdef Outcome search_once(Search *search, bint no_rebound, int at_least) noexcept nogil:
    cdef Outcome outcome
    cdef int least = least_moves(search)
    search.budget.memory, search.shard_count, search.no_rebound = 0, 1, no_rebound
    search.general = (no_rebound or search.task.has_also or search.task.diagonals != NULL
                      or plain_key_bits(search) > 64)
    if search.general and least != UNLIMITED:
        least = set_rules(search)
    if least == UNLIMITED:
        return Outcome(NOT_FOUND, -1, 0, 0)
    if least > search.task.limit:
        return Outcome(NOT_FOUND, least, 0, 0)
    search.layer, search.at_least = 0 if search.task.packed else least, max(least, at_least)
    outcome.status = search_layers(search)
    stop_crew(search)
    if outcome.status == FOUND and trace_path(search) == 0:
        outcome.bound = search.shortest
    elif outcome.status == NOT_FOUND:
        # Running dry proves that there is no solution at all, unless states were dropped.
        outcome.bound = search.task.limit + 1 if search.dropped else -1
    else:
        outcome.status, outcome.bound = <int>search.budget.halt, max(search.layer, search.at_least)
    outcome.states = count_states(search)
    return outcome


cdef int search_layers(Search *search) noexcept nogil:
    """Returns FOUND, NOT_FOUND or -1."""
    cdef size_t frontier = 0
    cdef bint more_seeds
    if begin_search(search) < 0:
        return -1
    while True:
        report(&search.budget, max(search.layer, search.at_least), count_states(search))
        if poll(&search.budget, True) < 0 or plant_seeds(search, &more_seeds) < 0:
            return -1
        if move_all_helpers(search, frontier) < 0 or run_phase(search, finish_layer, frontier) < 0:
            return -1
        if is_at_goal(search):
            end_at_goal(search)
            return FOUND
        frontier = count_frontier(search)
        if look_for_endings(search, frontier) < 0:
            return -1
        if not (frontier or more_seeds or is_anything_waiting(search)):
            break
        if is_settled(search):
            search.dropped = True
            break
        if search.ending_length > 0 and search.ending_from.layer == search.layer:
            if thin_frontier(search, frontier) < 0:
                return -1
        search.layer += 1
        if count_states(search) > search.task.max_states:
            return halt(&search.budget, OUT_OF_STATES)
        if take_threads(search, frontier) < 0 or choose_filter(search, frontier) < 0:
            return -1
    return FOUND if search.ending_length >= 0 else NOT_FOUND


cdef int begin_search(Search *search) noexcept nogil:
    set_layout(search)
    if search.board.large:
        number_cells(&search.pages, &search.board, &search.task)
        list_first_moves(&search.pages, &search.board, &search.goal)
    search.bound, search.shortest = search.task.limit, search.task.limit + 1
    search.ending_length, search.dropped = -1, False
    forget_tables(search)
    if open_shard(search, search.shards) < 0:
        return -1
    return open_shard(search, directory_of(search)) if search.numbered else 0


cdef int plant_seeds(Search *search, bint *more) noexcept nogil:
    """Start each robot that may be the lead in the layer of its potential: one, or the vortex's."""
    cdef int lead, layer
    cdef Items *due
    cdef State state
    cdef Item item
    more[0] = False
    for lead in range(search.task.robot_count):
        if not may_lead(search, lead):
            continue
        layer = search.goal.potential[search.task.robots[lead]]
        layer = general_start_layer(search, lead) if search.general else layer
        more[0] |= search.layer < layer != UNLIMITED
        if layer != search.layer:
            continue
        state = general_start(search, lead) if search.general else plain_start(search, lead)
        item = item_for(search, &state)
        due = &search.shards[owner_of(search, item.key)].waiting[search.layer % 3]
        if make_room(&search.budget, due, 1) < 0:
            return -1
        push(due, item.key, item.leads)
    return 0


cdef State plain_start(const Search *search, int lead) noexcept nogil:
    cdef const Task *task = &search.task
    cdef int others[MAX_ROBOTS]
    cdef int count = 0, robot
    cdef uint64_t key = 0
    for robot in range(task.robot_count):
        if robot != lead:
            key = insert_helper(search.cell_bits, key, others, count, task.robots[robot])
            others[count], count = task.robots[robot], count + 1
    return State(key, task.robots[lead], owed_at_start(search, lead), search.layer)
