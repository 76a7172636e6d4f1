# The A* search, for any board and any rules. structs.pxi is the map of its data.
#
# It expands states in order of f, which is the moves so far plus an admissible heuristic, the rook
# distance. All the states with one f are an *f-layer*, or a layer for short. A layer is made of the
# helpers' moves from the layer before, the lead's moves that were waiting for it, and then the
# lead's moves that stay within it. The heuristic is consistent, so no move leads to an earlier
# layer, and the first layer with the lead on the target is the least number of moves.


cdef Outcome run_astar(Search *search) noexcept nogil:
    """Solve `search.task`. The steps of a solution are in `search.path`, until `clear_astar`.

    If the search gives up, they are those of the best solution that it has seen, if there is one.

    Forbidding rebounds multiplies the states, but only takes solutions away. So a search that
    allows them comes first: whatever it proves still holds, and mostly its solution has none.
    """
    cdef int64_t states
    if set_board(&search.board, &search.task):
        search.goal.target = NONE
    set_goal(&search.goal, &search.board, search.task.target)
    cdef Outcome outcome = search_once(search, search.task.no_rebound and search.exhaustive, 0)
    if outcome.status == FOUND and search.task.no_rebound and has_rebound(search):
        clear_astar(search)
        states, outcome = outcome.states, search_once(search, True, outcome.bound)
        outcome.states += states
    return outcome


cdef Outcome search_once(Search *search, bint no_rebound, int at_least) noexcept nogil:
    """Search with or without rebounds, knowing that no solution is shorter than `at_least`."""
    cdef Outcome outcome = Outcome(RUNNING, 0, 0, 0, 0)
    cdef int least = least_moves(search)
    search.budget.memory, search.shard_count, search.no_rebound = 0, 1, no_rebound
    search.general = (no_rebound or search.task.has_also or search.task.diagonals != NULL
                      or plain_key_bits(search) > 64)
    if search.general and least != UNLIMITED:
        least = set_rules(search)
    if least == UNLIMITED:
        return Outcome(NOT_FOUND, -1, 0, 0, 0)
    if least > search.task.limit:
        return Outcome(NOT_FOUND, least, 0, 0, 0)
    search.layer, search.at_least = least, max(least, at_least)
    outcome.status = search_layers(search)
    stop_pool(search)
    if outcome.status == FOUND and (search.traced == search.shortest or trace_path(search) == 0):
        outcome.bound = search.shortest
    elif outcome.status == NOT_FOUND:
        # Running out of states proves that there is no solution at all, unless some were pruned.
        outcome.bound = search.task.limit + 1 if search.pruned else -1
    else:
        outcome.status, outcome.bound = <int>search.budget.halt, max(search.layer, search.at_least)
        if search.traced > 0 and not (search.task.no_rebound and has_rebound(search)):
            outcome.upper_bound = search.traced
    outcome.states = count_states(search)
    return outcome


cdef int search_layers(Search *search) noexcept nogil:
    """Returns FOUND, NOT_FOUND, or -1 if a budget ran out."""
    cdef size_t frontier = 0
    cdef bint more_starts = False
    if begin_search(search) < 0:
        return -1
    while True:
        # Step 1. Fill the layer: with starts, the helpers' moves, and then the lead's.
        report(&search.budget, max(search.layer, search.at_least), count_states(search))
        if poll(&search.budget, True) < 0 or add_starts(search, &more_starts) < 0:
            return -1
        if move_all_helpers(search, frontier) < 0 or run_phase(search, finish_layer, frontier) < 0:
            return -1

        # Step 2. Test for the goal.
        if is_at_goal(search):
            end_at_goal(search)
            return FOUND

        # Step 3. Look ahead for a solution, which lowers the bound. Stop if none can be shorter.
        frontier = count_frontier(search)
        if look_for_endings(search, frontier) < 0:
            return -1
        if not (frontier or more_starts or is_anything_waiting(search)):
            break
        if search.is_shared and not is_settled(search):
            if give_groups_a_turn(search, frontier) < 0:
                return -1
        if is_settled(search):
            search.pruned = True
            break
        if search.ending_length > 0 and search.ending_from.layer == search.layer:
            if prune_frontier(search, frontier) < 0:
                return -1

        # Step 4. Choose the threads and the pruning for the next layer.
        search.layer += 1
        if count_states(search) > search.task.max_states:
            return halt(&search.budget, OUT_OF_STATES)
        if take_threads(search, frontier) < 0 or choose_filter(search, frontier) < 0:
            return -1
    return FOUND if search.ending_length >= 0 else NOT_FOUND


cdef inline bint is_settled(const Search *search) noexcept nogil:
    """Whether no further layer can hold a solution that is of interest."""
    return search.layer >= search.bound or search.at_least > search.bound


# ---- The start


cdef bint may_lead(const Search *search, int robot) noexcept nogil:
    """Whether the robot is allowed to take the target, and is in the target's region."""
    return search.task.lead in (robot, NONE) and search.goal.rook[search.task.robots[robot]] != FAR


cdef int least_moves(const Search *search) noexcept nogil:
    """A lower bound that needs no search: UNLIMITED if a quick proof shows there is no solution.

    One proof is that no lead can reach the target even by stopping anywhere, and the other is
    `is_unreachable`. Both hold among diagonals. The bound does not, and `set_rules` replaces it.
    """
    cdef int least = UNLIMITED, in_region = 0, robot, distance
    for robot in range(search.task.robot_count):
        distance = search.goal.rook[search.task.robots[robot]]
        in_region += distance != FAR
        if may_lead(search, robot):
            least = min(least, distance)
    if least > 0 and is_unreachable(search.board.cells[search.task.target], in_region):
        return UNLIMITED
    return least


cdef int owed_at_start(const Search *search, int robot) noexcept nogil:
    """The axes that the search has to track for this lead under the turn rule.

    A lead that is not in line with the target cannot get there without using both axes, so it
    owes nothing. One in the target's row cannot avoid a horizontal move, and owes a vertical one.
    """
    cdef int cell = search.task.robots[robot], target = search.task.target
    cdef int width = search.board.width, unused = search.task.unused_axes[robot]
    if search.goal.rook[cell] > 1:
        return 0
    return unused & (VERTICAL * (cell // width == target // width)
                     | HORIZONTAL * (cell % width == target % width))


cdef int begin_search(Search *search) noexcept nogil:
    set_layout(search)
    if search.board.large:
        number_cells(&search.pages, &search.board, &search.task)
        list_first_moves(&search.pages, &search.board, &search.goal)
    search.bound, search.shortest = search.task.limit, search.task.limit + 1
    search.ending_length, search.traced, search.pruned = -1, NONE, False
    forget_tables(search)
    if open_shard(search, search.shards) < 0:
        return -1
    return open_shard(search, directory_of(search)) if search.numbered else 0


cdef int add_starts(Search *search, bint *more) noexcept nogil:
    """Add the starts that belong in this layer, and set `more` if a later layer has any.

    There is a start for each robot that may be the lead: one, or all of them for the vortex.
    """
    cdef int lead, layer
    cdef Items *due
    cdef State state
    cdef Item item
    more[0] = False
    for lead in range(search.task.robot_count):
        if not may_lead(search, lead):
            continue
        layer = search.goal.distance[search.task.robots[lead]]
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
    """The start with this robot as the lead, in a search that is not general."""
    cdef const Task *task = &search.task
    cdef int others[ASTAR_ROBOTS]
    cdef int count = 0, robot
    cdef uint64_t key = 0
    for robot in range(task.robot_count):
        if robot != lead:
            key = insert_helper(search.cell_bits, key, others, count, task.robots[robot])
            others[count], count = task.robots[robot], count + 1
    return State(key, task.robots[lead], owed_at_start(search, lead), search.layer)


# ---- Totals over all shards


cdef int64_t count_states(const Search *search) noexcept nogil:
    cdef int64_t total = 0
    cdef int i
    for i in range(search.shard_count):
        total += search.shards[i].states
    return total


cdef size_t count_frontier(const Search *search) noexcept nogil:
    cdef size_t total = 0
    cdef int i
    for i in range(search.shard_count):
        total += search.shards[i].frontier.count
    return total


cdef bint is_at_goal(const Search *search) noexcept nogil:
    cdef int i
    for i in range(search.shard_count):
        if search.shards[i].at_goal:
            return True
    return False


cdef bint is_anything_waiting(const Search *search) noexcept nogil:
    cdef int i
    for i in range(3 * search.shard_count):
        if search.shards[i // 3].waiting[i % 3].count:
            return True
    return False


# ---- Clearing up


cdef void clear_astar(Search *search) noexcept nogil:
    """Forget the search, however it ended, and leave some of its memory for the next."""
    search.most_shards = max(search.most_shards, search.shard_count + search.numbered)
    search.numbered = False
    recycle_all(search, KEPT_BYTES)


cdef void recycle_all(Search *search, size_t room) noexcept nogil:
    """Empty every buffer. Each in turn keeps its memory, up to `room` bytes in all."""
    cdef Bounds *bounds = &search.bounds
    cdef int i
    room -= recycle(&search.path, room)
    room -= recycle(&search.parents, room)
    room -= recycle(&bounds.endgame2, room)
    room -= recycle(&bounds.approaches, room)
    for i in range(search.most_shards):
        room = recycle_shard(&search.shards[i], search.most_shards, room)
    room -= recycle(&bounds.scratch, room)
    for i in range(2):
        room -= recycle(&bounds.roles.kinds[i], room)
    room -= recycle(&bounds.pairs, room)
    for i in range(bounds.most_sections):
        room -= recycle(&bounds.sections[i].last_blocker, room)
    if search.relaxed != NULL:
        recycle_shard(search.relaxed.shards, 1, room - recycle(&search.relaxed.parents, room))


cdef size_t recycle_shard(Shard *shard, int shards, size_t room) noexcept nogil:
    """Do the same for the buffers of one of this many shards. Returns the room that is left."""
    cdef int i
    shard.count = shard.keys = 0
    shard.states = shard.table.bits = shard.at_goal = 0
    room -= recycle(&shard.entries, room)
    room -= recycle(&shard.sets, room)
    room -= recycle(&shard.buckets, room)
    room -= recycle(&shard.spare_buckets, room)
    for i in range(4):
        room -= recycle_items(list_of(shard, i), room)
    for i in range(2 * shards):
        room -= recycle_items(&shard.outbox[i % 2][i // 2], room)
    return room


cdef inline Items *list_of(Shard *shard, int index) noexcept nogil:
    """One of a shard's four lists: the three that wait, and then the frontier."""
    return &shard.waiting[index] if index < 3 else &shard.frontier


cdef inline size_t recycle_items(Items *items, size_t room) noexcept nogil:
    items.count = 0
    return recycle(&items.buffer, room)
