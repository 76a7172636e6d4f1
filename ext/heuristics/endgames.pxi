# Endgame tables: exact results for the lead with one or two helpers and no other robot. They are
# found by retrograde analysis, backwards from the target, for all cells at once.
#
#     alone[s]           the lead finishes within slack s, stopping against walls only
#     endgame2[s][h]     the lead and one helper, now on h, reach a last stop of the lead against
#                        the helper, and `alone` does the rest
#     endgame3[s][a][b]  with two helpers on a and b, the lead finishes within slack s
#
# "Within slack s" means in at most s moves more than the rook distance of the lead's cell. So a
# helper's move costs 1 here, and a lead's costs 0, 1 or 2, as in the search. The tables guide
# endings.pxi to real solutions, and the first two are the base of the bounds in blockers.pxi.


# ---- Two robots


cdef inline Cells *row_in(const Search *search, const Buffer *table, int slack) noexcept nogil:
    return <Cells *>table.data + slack * search.board.count


cdef inline Cells *endgame2_row(const Search *search, int slack) noexcept nogil:
    return row_in(search, &search.bounds.endgame2, slack)


cdef int extend_endgame2(Search *search, int slacks) noexcept nogil:
    """Build the table up to this many slacks, going on from where it stands."""
    cdef const Board *board = &search.board
    cdef Bounds *bounds = &search.bounds
    cdef const Cells *alone = bounds.sections[0].alone
    cdef int count = board.count, slack, helper
    cdef Cells *row
    cdef Cells ending
    # A row collects the predecessors of the two rows below before its own turn, hence 2 more.
    if reserve(&search.budget, &bounds.endgame2, (slacks + 2) * count * sizeof(Cells)) < 0:
        return -1
    if bounds.endgame2_slacks == 0:
        memset(endgame2_row(search, 0), 0, 2 * count * sizeof(Cells))
        build_alone(search)
    for slack in range(bounds.endgame2_slacks, slacks):
        memset(endgame2_row(search, slack + 2), 0, count * sizeof(Cells))
        row, ending = endgame2_row(search, slack), alone[slack]
        if slack:
            ending = without(ending, alone[slack - 1])
            undo_helper_moves(board, NONE, row - count, row)
        for helper in range(count):
            undo_lead_moves(search, row + helper, helper, ending,
                            row[helper - count] if slack else no_cells())
    bounds.endgame2_slacks = slacks
    return 0


cdef inline Cells comes_from(const Board *board, int cell) noexcept nogil:
    """The cells whose slide ends on this one against a wall."""
    cdef Cells starts = no_cells()
    cdef int direction
    for direction in range(4):
        if not board.room[cell][direction]:
            add(&starts, board.ray[cell][direction ^ 2])
    return starts


cdef inline void sort_by_cost(const Goal *goal, Cells starts, int end, Cells *costs) noexcept nogil:
    """Add the cells from which the lead moves to `end` to `costs[0]`, `[1]` or `[2]`."""
    cdef const Cells *level = goal.level + goal.distance[end]
    add(&costs[0], both(starts, level[2]))
    add(&costs[1], both(starts, level[1]))
    add(&costs[2], starts)  # the cheaper ones too, which will be known already by then


cdef void build_alone(Search *search) noexcept nogil:
    """Fill in `stops`, `comes_from` and every slack of `alone`."""
    cdef Cells costs[3]
    cdef Cells done = no_cells()
    cdef Walk walk
    cdef int slack, end
    search.bounds.stops = union_of(search.board.moves, search.board.count)
    for end in range(search.board.count):
        search.bounds.comes_from[end] = comes_from(&search.board, end)
    costs[0], costs[1], costs[2] = only(search.task.target), no_cells(), no_cells()
    for slack in range(MAX_SLACK):
        while not within(costs[0], done):
            start_walk(&walk, without(costs[0], done))
            add(&done, costs[0])
            while walk.used:
                end = next_cell(&walk)
                sort_by_cost(&search.goal, search.bounds.comes_from[end], end, costs)
        search.bounds.sections[0].alone[slack] = done
        costs[0], costs[1], costs[2] = costs[1], costs[2], no_cells()


cdef inline void undo_lead_moves(
    const Search *search, Cells *leads, int helper, Cells ending, Cells done
) noexcept nogil:
    """Finish one set of the table, and pass its predecessors on to the next two slacks.

    `done` is the set at the slack below, and `ending` the cells that are new in `alone`.
    """
    cdef const Board *board = &search.board
    cdef Cells costs[3]
    cdef Cells fresh, ends, behind
    cdef Walk walk
    cdef int direction, end
    costs[0], costs[1], costs[2] = leads[0], no_cells(), no_cells()
    while True:
        fresh = without(costs[0], either(done, only(helper)))
        add(&done, fresh)
        ends = both(fresh, search.bounds.stops)
        if meet(either(fresh, ending), board.cross[helper]):
            #     l l l e H . . w|    the helper H stops a lead from l on e, so it cannot reach w
            for direction in range(4):
                end = helper - board.stride[direction]
                if board.room[helper][direction ^ 2] and has(either(fresh, ending), end):
                    sort_by_cost(&search.goal, board.ray[end][direction ^ 2], end, costs)
                end = wall_stop(board, helper, direction)
                if has(ends, end):
                    ends = without(ends, only(end))
                    behind = board.ray[helper][direction ^ 2]
                    sort_by_cost(
                        &search.goal, without(search.bounds.comes_from[end], behind), end, costs)
        ending = no_cells()
        start_walk(&walk, ends)
        while walk.used:
            end = next_cell(&walk)
            sort_by_cost(&search.goal, search.bounds.comes_from[end], end, costs)
        if within(costs[0], either(done, only(helper))):
            break
    leads[0] = done
    add(leads + board.count, costs[1])
    add(leads + 2 * board.count, costs[2])


cdef void undo_helper_moves(
    const Board *board, int blocker, const Cells *after, Cells *before
) noexcept nogil:
    """Add to each helper cell the leads that are in `after` once the helper has moved from it.

    A second helper stands on `blocker`, unless that is NONE.

        h n . . |      h ends as it would from n, unless the lead is on n: then it stays on h
    """
    undo_slides(board, blocker, after, before, UP)
    undo_slides(board, blocker, after, before, RIGHT)
    undo_slides(board, blocker, after, before, DOWN)
    undo_slides(board, blocker, after, before, LEFT)


cdef inline void undo_slides(
    const Board *board, int blocker, const Cells *after, Cells *before, int direction
) noexcept nogil:
    cdef int count = board.count, stride = board.stride[direction], i, cell
    cdef Cells sliding[RECENT]  # the answers for the latest cells, each at its number modulo this
    cdef Cells leads, ahead
    for i in range(count):
        cell = i if direction in (UP, LEFT) else count - 1 - i
        leads = after[cell]
        if board.room[cell][direction] and cell + stride != blocker:
            ahead = only(cell + stride)
            leads = either(without(sliding[cell + stride & RECENT - 1], ahead), both(leads, ahead))
        sliding[cell & RECENT - 1] = leads
        add(before + cell, leads)


# ---- Three robots
#
# A target in the open has to be walled in by a chain of robots, so its solutions become two-robot
# endgames only in their very last moves. This table only guides endings.pxi, and prunes nothing.


cdef int extend_endgame3(Search *search) noexcept nogil:
    """Build one more slack, which the two-robot table must have already."""
    cdef Bounds *bounds = &search.bounds
    cdef int cell, direction
    for cell in range(0 if bounds.endgame3_slacks else search.board.count):
        bounds.beside[cell] = no_cells()
        for direction in range(4):
            if search.board.room[cell][direction]:
                add(bounds.beside + cell, only(cell + search.board.stride[direction]))
    if (make_room_for_pairs(search, bounds.endgame3_slacks + 1, search.board.count) < 0
            or run_phase(search, undo_endgame3_helpers, pairs_work(search)) < 0
            or run_phase(search, undo_endgame3_leads, pairs_work(search)) < 0):
        return -1
    bounds.endgame3_slacks += 1
    return 0


cdef int undo_endgame3_helpers(Search *search, Shard *shard) noexcept nogil:
    """A phase: in each of the shard's rows, one helper stands by and the other moves."""
    cdef int count = search.board.count, slack = search.bounds.endgame3_slacks, a = shard.index
    cdef Cells *row
    while a < count:
        row = pairs_at(search, slack) + a * count
        memset(row, 0, count * sizeof(Cells))
        if slack:
            undo_helper_moves(&search.board, a, row - count * count, row)
        a += search.shard_count
    return poll(&search.budget, shard.index == 0)


cdef int undo_endgame3_leads(Search *search, Shard *shard) noexcept nogil:
    """A phase: undo the lead's moves for each of the shard's pairs of helper cells."""
    cdef int count = search.board.count, strip = STRIP * shard.index, a, b
    while strip < count:
        for b in range(strip, count):
            for a in range(strip, min(strip + STRIP, b)):
                finish_endgame3(search, a, b)
        strip += STRIP * search.shard_count
    return 0


cdef inline void finish_endgame3(const Search *search, int a, int b) noexcept nogil:
    """Undo the lead's moves. Those that cost 1 wait in `scratch[a][b]`, and 2 in `[b][a]`."""
    cdef const Board *board = &search.board
    cdef const Bounds *bounds = &search.bounds
    cdef int slack = bounds.endgame3_slacks, end
    cdef int here = a * board.count + b, there = b * board.count + a
    cdef Cells *table = pairs_at(search, slack)
    cdef Cells *later = <Cells *>bounds.scratch.data
    cdef const Cells *twos = endgame2_row(search, slack)
    cdef Cells taken = either(only(a), only(b)), beside = either(bounds.beside[a], bounds.beside[b])
    cdef Cells near = either(board.cross[a], board.cross[b])
    cdef Cells fresh = either(bounds.sections[0].alone[slack], either(twos[a], twos[b]))
    # What comes before a two-robot endgame is one too, unless the other helper stops the lead.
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
