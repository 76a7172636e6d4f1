# The last-blocker and two-blocker bounds, which let the search drop states that cannot finish.
#
# Take any solution. If no helper ever stops the lead, the lead's cell is in `alone`. Otherwise
# call the helper that stops it last A.
#
# Last blocker: the moves after that stop are in `alone`. Before it, both robots have to get there,
# which takes at least their rook distances, whatever stopped them on the way:
#
#     . . A . . . .
#     . . v . . . .       rook moves for L and A, then L stops against A,
#     L > a . . . .       then walls only
#
# Two blockers: if no third robot stops the lead or A before that, then their moves are those of a
# game for two, and are in `duet`. Otherwise call the last one that does B. What follows B's stop
# is in `duet`, and before it all three need at least their rook distances.
#
# Each bound counts some of the solution's moves and none twice, so it never exceeds the length.


# The lead cells from which rook moves get to one cell, within some number of moves more than the
# potential that they start from. That number starts below zero.
cdef struct Approach:
    Cells anyhow
    Cells moving[4]  # with a last move in this direction


cdef inline Approach *approach(const Search *search, int cell, int slack) noexcept nogil:
    """The ways to get to `cell` that use up at most this much slack, which may be -1."""
    cdef int row = slack + 1 + search.goal.farthest - search.goal.potential[cell]
    return <Approach *>search.bounds.approaches.data + row * search.board.count + cell


cdef int build_approaches(Search *search, int slacks) noexcept nogil:
    cdef const Board *board = &search.board
    cdef int count = board.count, rows = slacks + 1 + search.goal.farthest, row, cell
    if resize(&search.budget, &search.bounds.approaches, rows * count * sizeof(Approach)) < 0:
        return -1
    cdef Approach *now = <Approach *>search.bounds.approaches.data
    memset(now, 0, count * sizeof(Approach))
    for row in range(1, rows):
        now += count
        for cell in range(count):
            extend_approach(board, now, cell, RIGHT)
            extend_approach(board, now, cell, DOWN)
        for cell in reversed(range(count)):
            extend_approach(board, now, cell, UP)
            extend_approach(board, now, cell, LEFT)
            now[cell].anyhow = union_of(now[cell].moving, 4)
            if row + search.goal.potential[cell] > search.goal.farthest:
                add(&now[cell].anyhow, only(cell))
    return 0


cdef inline void extend_approach(
    const Board *board, Approach *now, int cell, int direction
) noexcept nogil:
    cdef int behind = cell - board.stride[direction]
    now[cell].moving[direction] = no_cells() if not board.room[cell][direction ^ 2] else either(
        now[behind].moving[direction], now[behind - board.count].anyhow)


cdef void number_lines(Bounds *bounds, const Board *board) noexcept nogil:
    """Number the runs of open cells along the rows and down the columns."""
    cdef int cell, axis, back
    bounds.lines = 0
    for cell in range(board.count):
        for axis in range(2):
            back = LEFT if axis else UP
            if board.room[cell][back]:
                bounds.line_of[cell][axis] = bounds.line_of[cell + board.stride[back]][axis]
            else:
                bounds.line_of[cell][axis] = bounds.lines
                bounds.line_start[bounds.lines] = 4 * cell + (back ^ 2)
                bounds.lines += 1


cdef void undo_rook_move(const Search *search, const Cells *after, Cells *before) noexcept nogil:
    """Give each helper cell the sets of all the cells in line with it. NULL stands for empty."""
    cdef const Bounds *bounds = &search.bounds
    cdef Cells lines[2 * SET_SIZE]
    cdef size_t count = search.board.count, cell
    memset(lines, 0, bounds.lines * sizeof(Cells))
    for cell in range(count if after != NULL else 0):
        add(&lines[bounds.line_of[cell][0]], after[cell])
        add(&lines[bounds.line_of[cell][1]], after[cell])
    for cell in range(count):
        before[cell] = either(lines[bounds.line_of[cell][0]], lines[bounds.line_of[cell][1]])


cdef inline void add_stops(const Search *search, Cells *row, int end, int slack) noexcept nogil:
    """Let the lead stop on `end`, within this slack, against a blocker on any side of it."""
    cdef const Approach *ways = approach(search, end, slack)
    cdef int direction
    for direction in range(4):
        if search.board.room[end][direction]:
            add(&row[end + search.board.stride[direction]], ways.moving[direction])


cdef int build_last_blocker(Search *search, int slacks) noexcept nogil:
    cdef Section *tables = search.bounds.sections
    cdef int count = search.board.count, slack, rest
    cdef Cells *row
    cdef Walk walk
    number_lines(&search.bounds, &search.board)
    if build_approaches(search, slacks) < 0:
        return -1
    if resize(&search.budget, &tables.last_blocker, slacks * count * sizeof(Cells)) < 0:
        return -1
    for slack in range(slacks):
        row = row_in(search, &tables.last_blocker, slack)
        undo_rook_move(search, row - count if slack else NULL, row)
        for rest in range(slack + 1):
            start_walk(&walk, without(
                tables.alone[rest], tables.alone[rest - 1] if rest else no_cells()))
            while walk.used:
                add_stops(search, row, next_cell(&walk), slack - rest)
    return 0
