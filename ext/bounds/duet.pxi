# Exact endings, found backwards from the target for all cells at once.
#
#     alone[s]      the lead finishes within slack s, stopping against walls only
#     duet[s][h]    the lead and one helper, now on h and with no other robot on the board, reach a
#                   last stop of the lead against the helper, and `alone` does the rest
#
# "Within slack s" means in at most s moves more than the potential of the lead's cell. So a
# helper's move costs 1 here, and a lead's costs 0, 1 or 2, as in the search. These tables are the
# base of the bounds in blockers.pxi, and guide endings.pxi to real solutions.


cdef inline Cells *row_in(const Search *search, const Buffer *table, int slack) noexcept nogil:
    return <Cells *>table.data + slack * search.board.count


cdef inline Cells *duet_row(const Search *search, int slack) noexcept nogil:
    return row_in(search, &search.bounds.duet, slack)


cdef int extend_duet(Search *search, int slacks) noexcept nogil:
    """Build the table up to this many slacks, going on from where it stands."""
    cdef const Board *board = &search.board
    cdef Bounds *bounds = &search.bounds
    cdef const Cells *alone = bounds.sections[0].alone
    cdef int count = board.count, slack, helper
    cdef Cells *row
    cdef Cells ending
    # A row collects the predecessors of the two rows below before its own turn, hence 2 more.
    if reserve(&search.budget, &bounds.duet, (slacks + 2) * count * sizeof(Cells)) < 0:
        return -1
    if bounds.duet_slacks == 0:
        memset(duet_row(search, 0), 0, 2 * count * sizeof(Cells))
        build_alone(search)
    for slack in range(bounds.duet_slacks, slacks):
        memset(duet_row(search, slack + 2), 0, count * sizeof(Cells))
        row, ending = duet_row(search, slack), alone[slack]
        if slack:
            ending = without(ending, alone[slack - 1])
            undo_helper_moves(board, NONE, row - count, row)
        for helper in range(count):
            undo_lead_moves(search, row + helper, helper, ending,
                            row[helper - count] if slack else no_cells())
    bounds.duet_slacks = slacks
    return 0


cdef inline Cells comes_from(const Board *board, int cell) noexcept nogil:
    cdef Cells starts = no_cells()
    cdef int direction
    for direction in range(4):
        if not board.room[cell][direction]:
            add(&starts, board.ray[cell][direction ^ 2])
    return starts


cdef inline void sort_by_cost(const Goal *goal, Cells starts, int end, Cells *costs) noexcept nogil:
    """Add the cells from which the lead moves to `end` to `costs[0]`, `[1]` or `[2]`."""
    cdef const Cells *level = goal.level + goal.potential[end]
    add(&costs[0], both(starts, level[2]))
    add(&costs[1], both(starts, level[1]))
    add(&costs[2], starts)  # the cheaper ones too, which will be old news by then


cdef void build_alone(Search *search) noexcept nogil:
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
    """Give each helper cell the leads that are good after a move from it. Another may stand by.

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
