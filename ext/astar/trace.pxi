# From the states reached back to moves. Nothing records where a state came from: a move is undone,
# and the result looked up. Moves are tried in an order that depends only on the cells.


cdef inline bint is_start(const Search *search, const State *state) noexcept nogil:
    return state.layer == heuristic_of(search, state)


cdef int find_parents(Search *search, const State *state, int most) noexcept nogil:
    """Fill `search.parents` with up to `most` states that are one move nearer to the start.

    Returns their number, or -1.
    """
    if search.general:
        return find_general_parents(search, state, most)
    cdef const Board *board = &search.board
    cdef int n = search.helpers, found = 0, mover, direction, end, start, distance
    cdef int robots[ASTAR_ROBOTS]  # the helpers, then the lead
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
    cdef int others[ASTAR_ROBOTS]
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
    before.layer += search.goal.distance[step.start] - search.goal.distance[step.end]
    found = add_parent(search, &before, step, found)
    before.mode |= axis
    return add_parent(search, &before, step, found) if search.paged else found


cdef inline const Parent *parents_of(const Search *search) noexcept nogil:
    return <Parent *>search.parents.data


cdef inline bint is_in_its_layer(Search *search, const State *state) noexcept nogil:
    cdef const Entry *entry = first_entry(search, state)
    return entry != NULL and entry.layer == state.layer


cdef int add_parent(Search *search, const State *state, Step step, int found) noexcept nogil:
    """Add the state if it was reached in its layer. Returns the new count, where -1 stays -1."""
    if found < 0 or not is_in_its_layer(search, state):
        return found
    if reserve(&search.budget, &search.parents, (found + 1) * sizeof(Parent)) < 0:
        return -1
    (<Parent *>search.parents.data)[found] = Parent(state[0], step)
    return found + 1


cdef inline bint holds_goal(const Search *search, const Item *item) noexcept nogil:
    """Whether the item has the lead on the target, with no turn owed and no further target left."""
    cdef int number = number_of(search, search.task.target), page = page_of(search, item.key)
    cdef KeyParts parts
    if not has(item.leads, number & 255) or page & 3 or page >> search.mode_bits != number >> 8:
        return False
    if not search.task.has_also:
        return True
    split_key(search, &parts, item.key, search.helpers)
    return helpers_distance(search, parts.lead_role, parts.cells) == 0


cdef bint next_goal(const Search *search, int *shard, size_t *item, State *goal) noexcept nogil:
    """Find the frontier's next solved state, if there is one. Both counters start at 0."""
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
    search.shortest, search.ending_length, search.traced = search.layer, 0, NONE


cdef int trace_path(Search *search) noexcept nogil:
    """Write the solution's steps to `search.path`."""
    cdef State state = search.ending_from
    cdef int known = search.shortest - search.ending_length, i
    search.traced = NONE
    if reserve(&search.budget, &search.path, (search.shortest + 1) * sizeof(Step)) < 0:
        return -1
    cdef Step *path = <Step *>search.path.data
    memcpy(path + known, search.ending, search.ending_length * sizeof(Step))
    for i in reversed(range(known)):
        if find_parents(search, &state, 1) < 0:
            return -1
        state, path[i] = parents_of(search).state, parents_of(search).step
    search.traced = search.shortest
    return 0


cdef int mark_first_moves(Search *search, uint8_t *first_moves) noexcept nogil:
    """After an exhaustive search, set `[robot][direction]` for the first step of each solution.

    This walks back through all shortest solutions. A state is visited once, as it is struck from
    the entries when it goes on the stack; the search cannot be traced again afterwards.
    """
    cdef int shard = 0, found, i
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
                first_moves[move_index(&search.task, parent.step)] = True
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


# ---- In a general search


cdef int find_general_parents(Search *search, const State *state, int most) noexcept nogil:
    """As `find_parents`: follow each robot's path back from where something would have stopped it.

    A path never goes round for ever, as it would have to come back through what stopped the robot.
    """
    cdef const Board *board = &search.board
    cdef uint64_t key = item_for(search, state).key, ends
    cdef int n = search.helpers, found = 0, mover, role, heading, end, cell, back, axes
    cdef int robots[ASTAR_ROBOTS]  # the helpers, then the lead
    cdef KeyParts parts
    split_key(search, &parts, key, n)
    memcpy(robots, parts.cells, n * sizeof(int))
    robots[n] = state.lead
    for mover in reversed(range(n + 1)):
        end, role = robots[mover], parts.lead_role if mover == n else parts.ranks[mover] & 7
        ends = slide(board, end, robots, n + 1)
        for heading in range(0 if search.rules.diagonals[end] else 4):
            if end_at(ends, heading) != end:
                continue
            if search.no_rebound and barred_way(search, key, mover) != heading ^ 2:
                continue
            cell, back, axes = end, heading ^ 2, 0
            while board.room[cell][back]:
                cell, axes = cell + board.stride[back], axes | axis_of(back)
                if cell != end:
                    if is_among(cell, robots, n + 1):
                        break
                    found = undo_general(
                        search, state, &parts, mover, found, Step(cell, back ^ 2, end), axes)
                    if not 0 <= found < most:
                        return found
                back = deflect(search.rules.diagonals[cell], role, back)
    return found


cdef inline bint is_among(int cell, const int *cells, int n) noexcept nogil:
    cdef int i
    for i in range(n):
        if cells[i] == cell:
            return True
    return False


cdef int undo_general(
    Search *search, const State *state, const KeyParts *parts, int mover, int found, Step step,
    int axes
) noexcept nogil:
    """As `undo`, trying each bar and each owed turn that the state before may have had."""
    cdef const uint16_t *distance
    cdef State before = state[0]
    cdef int n = search.helpers, role_shift = search.rules.role_shift, bar, owed
    before.layer -= 1
    if mover >= search.rules.free_helpers:
        distance = distances_of(search, parts.lead_role if mover == n else parts.ranks[mover])
        before.layer += distance[step.start] - distance[step.end]
    for bar in range(5 if search.no_rebound else 1):
        if bar == 1 + step.direction:
            continue
        if mover < n:
            before.placement = on_page(
                search, key_after(search, parts, mover, step.start, bar, n, False), 0)
            found = add_parent(search, &before, step, found)
            continue
        before.lead = step.start
        for owed in range(4 if search.paged else 1):  # or else a key has no room for it
            if owed & ~axes == state.mode & 3:
                before.mode = state.mode >> role_shift << role_shift | bar << 2 | owed
                found = add_parent(search, &before, step, found)
    return found


cdef bint has_rebound(const Search *search) noexcept nogil:
    """Whether a robot of the solution in `search.path` slides straight back."""
    cdef const Task *task = &search.task
    cdef const Step *step = <Step *>search.path.data
    cdef int cells[ASTAR_ROBOTS]
    cdef int headings[ASTAR_ROBOTS]
    cdef int robot, i
    cdef uint64_t lanes
    memcpy(cells, task.robots, sizeof(cells))
    memcpy(headings, task.headings, sizeof(headings))
    for i in range(search.traced):
        robot = 0
        while cells[robot] != step[i].start:
            robot += 1
        if headings[robot] == step[i].direction ^ 2:
            return True
        lanes = slide_among(search, search.rules.role[robot], cells, task.robot_count, robot)
        cells[robot], headings[robot] = step[i].end, end_at(lanes, step[i].direction) >> 14
    return False
