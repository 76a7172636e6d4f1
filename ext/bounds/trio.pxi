# Exact endings for the lead and two helpers, found as the duets are.
#
#     trio[s][a][b]    with the helpers on a and b, the lead finishes within slack s
#
# A target in the open has to be walled in by a chain of robots, so its solutions end in no duet
# until their very last moves. The table only guides endings.pxi, and drops nothing.


cdef int extend_trio(Search *search) noexcept nogil:
    """Build one more slack. The duets must have it already."""
    cdef Bounds *bounds = &search.bounds
    cdef int cell, direction
    for cell in range(0 if bounds.trio_slacks else search.board.count):
        bounds.beside[cell] = no_cells()
        for direction in range(4):
            if search.board.room[cell][direction]:
                add(bounds.beside + cell, only(cell + search.board.stride[direction]))
    if (make_room_for_pairs(search, bounds.trio_slacks + 1, search.board.count) < 0
            or run_phase(search, undo_trio_helpers, pairs_work(search)) < 0
            or run_phase(search, undo_trio_leads, pairs_work(search)) < 0):
        return -1
    bounds.trio_slacks += 1
    return 0


cdef int undo_trio_helpers(Search *search, Shard *shard) noexcept nogil:
    """A phase: in each of the shard's rows, one helper stands by and the other moves."""
    cdef int count = search.board.count, slack = search.bounds.trio_slacks, a = shard.index
    cdef Cells *row
    while a < count:
        row = pairs_at(search, slack) + a * count
        memset(row, 0, count * sizeof(Cells))
        if slack:
            undo_helper_moves(&search.board, a, row - count * count, row)
        a += search.shard_count
    return poll(&search.budget, shard.index == 0)


cdef int undo_trio_leads(Search *search, Shard *shard) noexcept nogil:
    """A phase: finish each pair, in both its places."""
    cdef int count = search.board.count, strip = STRIP * shard.index, a, b
    while strip < count:
        for b in range(strip, count):
            for a in range(strip, min(strip + STRIP, b)):
                close_trio(search, a, b)
        strip += STRIP * search.shard_count
    return 0


cdef inline void close_trio(const Search *search, int a, int b) noexcept nogil:
    """Undo the lead's moves. Those that cost 1 or 2 wait in the pair's places in `scratch`."""
    cdef const Board *board = &search.board
    cdef const Bounds *bounds = &search.bounds
    cdef int slack = bounds.trio_slacks, end
    cdef int here = a * board.count + b, there = b * board.count + a
    cdef Cells *table = pairs_at(search, slack)
    cdef Cells *later = <Cells *>bounds.scratch.data
    cdef const Cells *duets = duet_row(search, slack)
    cdef Cells taken = either(only(a), only(b)), beside = either(bounds.beside[a], bounds.beside[b])
    cdef Cells near = either(board.cross[a], board.cross[b])
    cdef Cells fresh = either(bounds.sections[0].alone[slack], either(duets[a], duets[b]))
    # What comes before a duet is a duet, unless the other helper is the one to stop the lead.
    cdef Cells done = either(taken, without(fresh, beside))
    cdef Cells costs[3]
    cdef Walk walk
    costs[0] = either(fresh, either(table[here], table[there]))
    costs[1], costs[2] = no_cells(), no_cells()
    if slack:
        add(&done, pairs_at(search, slack - 1)[here])
        costs[0], costs[1] = either(costs[0], later[here]), later[there]
    while not within(costs[0], done):
        fresh = without(costs[0], done)
        add(&done, fresh)
        start_walk(&walk, without(both(fresh, bounds.stops), near))
        while walk.used:
            end = next_cell(&walk)
            sort_by_cost(&search.goal, bounds.comes_from[end], end, costs)
        start_walk(&walk, both(fresh, either(both(near, bounds.stops), beside)))
        while walk.used:
            end = next_cell(&walk)
            sort_by_cost(&search.goal, comes_from_among(board, end, a, b), end, costs)
    table[here] = table[there] = without(done, taken)
    later[here], later[there] = costs[1], costs[2]


cdef inline Cells comes_from_among(const Board *board, int end, int a, int b) noexcept nogil:
    """The cells whose slide ends on `end`, with helpers on `a` and `b`."""
    cdef Cells starts = no_cells(), ray
    cdef int direction, back
    for direction in range(4):
        if not board.room[end][direction] or end + board.stride[direction] in (a, b):
            back = direction ^ 2
            ray = board.ray[end][back]
            ray = without(ray, board.ray[a][back]) if has(ray, a) else ray
            add(&starts, without(ray, board.ray[b][back]) if has(ray, b) else ray)
    return starts
