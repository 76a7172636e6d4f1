# What trace.pxi does, for a general search; and the check of a solution for rebounds.


cdef int find_general_parents(Search *search, const State *state, int most) noexcept nogil:
    """Follow each robot's way backwards from wherever something would have stopped it.

    That never goes round for ever, as it would have to come back through what stopped the robot.
    """
    cdef const Board *board = &search.board
    cdef uint64_t key = item_for(search, state).key, ends
    cdef int n = search.helpers, found = 0, mover, role, heading, end, cell, back, axes
    cdef int robots[MAX_ROBOTS]  # the helpers, then the lead
    cdef Scene scene
    set_scene(search, &scene, key, n)
    memcpy(robots, scene.cells, n * sizeof(int))
    robots[n] = state.lead
    for mover in reversed(range(n + 1)):
        end, role = robots[mover], scene.lead_role if mover == n else scene.ranks[mover] & 7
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
                        search, state, &scene, mover, found, Step(cell, back ^ 2, end), axes)
                    if not 0 <= found < most:
                        return found
                back = onward(&search.rules, role, cell, back)
    return found


cdef inline bint is_among(int cell, const int *cells, int n) noexcept nogil:
    cdef int i
    for i in range(n):
        if cells[i] == cell:
            return True
    return False


cdef int undo_general(
    Search *search, const State *state, const Scene *scene, int mover, int found, Step step,
    int axes
) noexcept nogil:
    """Try whatever the rules may have remembered before this step."""
    cdef const uint16_t *potential
    cdef State before = state[0]
    cdef int n = search.helpers, role_shift = search.rules.role_shift, bar, owed
    before.layer -= 1
    if mover >= search.rules.free_helpers:
        potential = potentials_of(search, scene.lead_role if mover == n else scene.ranks[mover])
        before.layer += potential[step.start] - potential[step.end]
    for bar in range(5 if search.no_rebound else 1):
        if bar == 1 + step.direction:
            continue
        if mover < n:
            before.placement = on_page(
                search, key_after(search, scene, mover, step.start, bar, n, False), 0)
            found = add_parent(search, &before, step, found)
            continue
        before.lead = step.start
        for owed in range(4 if search.paged else 1):  # or else a key has no room for it
            if owed & ~axes == state.mode & 3:
                before.mode = state.mode >> role_shift << role_shift | bar << 2 | owed
                found = add_parent(search, &before, step, found)
    return found


cdef bint has_rebound(const Search *search) noexcept nogil:
    """Whether the solution in `search.path` has one."""
    cdef const Task *task = &search.task
    cdef const Step *step = <Step *>search.path.data
    cdef int cells[MAX_ROBOTS]
    cdef int headings[MAX_ROBOTS]
    cdef int robot, i
    cdef uint64_t lanes
    memcpy(cells, task.robots, sizeof(cells))
    memcpy(headings, task.headings, sizeof(headings))
    for i in range(search.shortest):
        robot = 0
        while cells[robot] != step[i].start:
            robot += 1
        if headings[robot] == step[i].direction ^ 2:
            return True
        lanes = slide_among(search, search.rules.role[robot], cells, task.robot_count, robot)
        cells[robot], headings[robot] = step[i].end, end_at(lanes, step[i].direction) >> 14
    return False
