# From the states reached back to moves. Nothing records where a state came from: a move is undone,
# and the result looked up. Moves are tried in an order that depends only on the cells.


cdef inline bint is_start(const Search *search, const State *state) noexcept nogil:
    if search.general:
        return state.layer == potential_of(search, state)
    return state.layer == search.goal.potential[state.lead]


cdef int find_parents(Search *search, const State *state, int most) noexcept nogil:
    """Fill `search.parents` with the states one move nearer to the start, until it has `most`."""
    if search.general:
        return find_general_parents(search, state, most)
    cdef const Board *board = &search.board
    cdef int n = search.helpers, found = 0, mover, direction, end, start, distance
    cdef int robots[MAX_ROBOTS]  # the helpers, then the lead
    cdef uint64_t ends
    unpack(search, state.placement, robots, n)
    robots[n] = state.lead
    for mover in reversed(range(n + 1)):
        end = robots[mover]
        ends = slide(board, end, robots, n + 1)
        for direction in range(4):
            if end_at(ends, direction) != end:
                continue  # nothing here would have stopped it
            distance = (end - end_at(ends, direction ^ 2)) // board.stride[direction]
            for start in range(1, distance + 1):
                found = undo(search, state, mover, found, Step(
                    end - start * board.stride[direction], direction, end))
                if not 0 <= found < most:
                    return found
    return found


cdef int undo(Search *search, const State *state, int mover, int found, Step step) noexcept nogil:
    """Add the states before this step to the parents, if they were reached in the right layer."""
    cdef State before = state[0]
    cdef int others[MAX_ROBOTS]
    cdef int axis = axis_of(step.direction), n = search.helpers - 1
    before.layer -= 1
    if mover < search.helpers:
        before.placement = remove_helper(search.cell_bits, state.placement, mover)
        unpack(search, before.placement, others, n)
        before.placement = insert_helper(search.cell_bits, before.placement, others, n, step.start)
        return add_parent(search, &before, step, found)
    if state.mode & axis:
        return found
    before.lead = step.start
    before.layer += search.goal.potential[step.start] - search.goal.potential[step.end]
    found = add_parent(search, &before, step, found)
    before.mode |= axis
    return add_parent(search, &before, step, found) if search.paged else found


cdef inline const Parent *parents_of(const Search *search) noexcept nogil:
    return <Parent *>search.parents.data


cdef inline bint is_in_its_layer(Search *search, const State *state) noexcept nogil:
    cdef const Entry *entry = first_entry(search, state)
    return entry != NULL and entry.layer == state.layer


cdef int add_parent(Search *search, const State *state, Step step, int found) noexcept nogil:
    """Returns the new count. A count of -1 stands for failure, and stays so."""
    if found < 0 or not is_in_its_layer(search, state):
        return found
    if reserve(&search.budget, &search.parents, (found + 1) * sizeof(Parent)) < 0:
        return -1
    (<Parent *>search.parents.data)[found] = Parent(state[0], step)
    return found + 1


cdef inline bint holds_goal(const Search *search, const Item *item) noexcept nogil:
    """Whether the item has the lead on the target, with no turn owed and no further target left."""
    cdef int number = number_of(search, search.task.target), page = page_of(search, item.key)
    cdef Scene scene
    if not has(item.leads, number & 255) or page & 3 or page >> search.mode_bits != number >> 8:
        return False
    if not search.task.has_also:
        return True
    set_scene(search, &scene, item.key, search.helpers)
    return helpers_potential(search, &scene) == 0


cdef bint next_goal(const Search *search, int *shard, size_t *item, State *goal) noexcept nogil:
    """Step through the frontier's solved states. Both counters start at 0."""
    cdef const Item *here
    while shard[0] < search.shard_count:
        while item[0] < search.shards[shard[0]].frontier.count:
            here = <Item *>search.shards[shard[0]].frontier.buffer.data + item[0]
            item[0] += 1
            if holds_goal(search, here):
                goal[0] = State(on_page(search, here.key, 0), search.task.target,
                                mode_of(search, page_of(search, here.key)), search.layer)
                return True
        shard[0], item[0] = shard[0] + 1, 0
    return False


cdef void end_at_goal(Search *search) noexcept nogil:
    """Take the frontier's solved state with the least key as the solution."""
    cdef int shard = 0
    cdef size_t item = 0
    cdef State goal
    next_goal(search, &shard, &item, &search.ending_from)
    while next_goal(search, &shard, &item, &goal):
        if item_for(search, &goal).key < item_for(search, &search.ending_from).key:
            search.ending_from = goal
    search.shortest, search.ending_length = search.layer, 0


cdef int trace_path(Search *search) noexcept nogil:
    """Write the solution's steps to `search.path`."""
    cdef State state = search.ending_from
    cdef int known = search.shortest - search.ending_length, i
    if reserve(&search.budget, &search.path, (search.shortest + 1) * sizeof(Step)) < 0:
        return -1
    cdef Step *path = <Step *>search.path.data
    memcpy(path + known, search.ending, search.ending_length * sizeof(Step))
    for i in reversed(range(known)):
        if find_parents(search, &state, 1) < 0:
            return -1
        state, path[i] = parents_of(search).state, parents_of(search).step
    return 0


cdef int mark_first_moves(Search *search, uint8_t *first_moves) noexcept nogil:
    """After an exhaustive search, set `[robot][direction]` for the first step of each solution.

    This walks back through all shortest solutions. A state is visited once, as it is struck from
    the entries when it goes on the stack; the search cannot be traced again afterwards.
    """
    cdef int shard = 0, robot, found, i
    cdef size_t item = 0, height = 0
    cdef const Parent *parent
    cdef State state
    while search.shortest and (height or next_goal(search, &shard, &item, &state)):
        if height:
            height -= 1
            state = (<State *>search.path.data)[height]
        found = find_parents(search, &state, UNLIMITED)
        if found < 0 or poll(&search.budget, True) < 0:
            return -1
        for i in range(found):
            parent = parents_of(search) + i
            if is_start(search, &parent.state):
                for robot in range(search.task.robot_count):
                    if search.task.robots[robot] == parent.step.start:
                        first_moves[4 * robot + parent.step.direction] = True
                continue
            if not is_in_its_layer(search, &parent.state):
                continue  # two bent slides from it have the same end
            if reserve(&search.budget, &search.path, (height + 1) * sizeof(State)) < 0:
                return -1
            (<State *>search.path.data)[height] = parent.state
            height += 1
            strike(search, &parent.state)
    return 0


cdef void strike(Search *search, const State *state) noexcept nogil:
    """Take the state out of its first entry, so that it no longer counts for that layer.

    It may seem to be from a later layer then, but no shortest solution asks for it in one.
    """
    cdef Item item = item_for(search, state)
    cdef Shard *shard = &search.shards[owner_of(search, item.key)]
    cdef Cells *leads = sets_of(shard) + (first_entry(search, state) - entries_of(shard))
    leads[0] = without(leads[0], item.leads)
