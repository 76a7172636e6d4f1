# The heuristic of the 28-bit search: tables of the lead cells that might finish within k moves.
# The search calls the four functions under "The interface", and nothing else.
#
# A *rook move* is a slide that may stop anywhere, and passes through robots. Take any solution.
# If no helper ever stops the lead, the lead's cell is in `alone`. Otherwise call the helper that
# stops it last A.
#
# Last blocker: the moves after that stop are in `alone`. Before it, both robots have to get there,
# which takes at least as many moves as rook moves would, whatever stopped them on the way:
#
#     . . A . . . .
#     . . v . . . .       rook moves for the lead L and for A, then L stops against A,
#     L > a . . . .       then walls only
#
# Two blockers: if no third robot stops the lead or A before that, then their moves are those of a
# game for two, and are in the two-robot `endgame` table. Otherwise call the last robot that does B.
# What follows B's stop is in `endgame`, and before it all three need at least their rook moves.
#
# Each bound counts some of the solution's moves and none twice, so it is admissible: it never
# prunes a state that can finish in time. blockers.pxi has the same two bounds for the A* search.

# Every table is indexed by k first, and holds sets of lead cells.
cdef struct SmallHeuristic:
    const Tuning *tuning
    const SmallBoard *board
    int target, helpers
    int reach, pair_reach  # the last-blocker and the two-blocker tables hold each k below these
    Set128 alone[BFS_REACH]  # the lead finishes by stopping against walls only
    Set128 last_blocker[BFS_REACH][128]  # [k][A]
    Set128 endgame[BFS_REACH][128]  # [k][A]: the lead and A alone, and A stops the lead
    Buffer pairs  # two blockers: [k - 2][one helper][another], then a row for each line
    Set128 near[BFS_REACH][128]  # [k][cell]: the lead gets to the cell in k rook moves
    Set128 passing[BFS_REACH][128][4]  # the same, with a last move in this direction
    Set128 comes_from[128]  # the cells whose slide ends here against a wall
    Set128 stops  # the cells where any slide does
    Set128 nothing[128]  # always empty
    int lines  # the runs of open cells along the rows and down the columns
    uint8_t line_of[128][2]

# The part of the tables that applies to states with one number of moves left. A state *passes* the
# filter if it might finish within those moves.
cdef struct SmallFilter:
    bint prunes
    Set128 base  # the lead cells that pass wherever the helpers are
    const Set128 *singles  # those that pass because of one helper
    const Set128 *pairs  # or because of two
    size_t row_bytes  # of `pairs`; 0 if all its rows are `nothing`

# The same with two of the helpers' cells given.
cdef struct Survivors:
    Set128 anyway  # the lead cells that pass wherever the third helper is
    const Set128 *singles  # those that pass because of it alone, by its cell
    const Set128 *with_b  # or because of it and one of the two
    const Set128 *with_c


# ---- The interface


cdef int start_small_heuristic(
    SmallHeuristic *tables, const SmallBoard *board, const Task *task
) noexcept nogil:
    """Forget the tables. Returns the lead's rook distance, or UNLIMITED if it can never finish."""
    cdef Set128 region = bit128(task.target), fresh = region
    cdef int distance = UNLIMITED, moves = 0, in_region = 0, cell = 0, robot
    cdef Walk128 walk
    tables.board, tables.target, tables.helpers = board, task.target, task.robot_count - 1
    tables.reach = tables.pair_reach = 0
    while any128(fresh):
        if has128(fresh, task.robots[task.lead]):
            distance = moves
        walk, fresh, moves = walk128(fresh), empty128(), moves + 1
        while next128(&walk, &cell):
            add128(&fresh, board.cross[cell])
        fresh = minus128(fresh, region)
        add128(&region, fresh)
    for robot in range(task.robot_count):
        in_region += has128(region, task.robots[robot])
    if distance and is_unreachable(task.cells[task.target], in_region):
        return UNLIMITED
    return distance


cdef int choose_small_filter(
    SmallHeuristic *tables, Budget *budget, int moves, size_t nodes, SmallFilter *filter
) noexcept nogil:
    """Set the filter for children with this many moves left. Returns 0 or -1.

    Tables are built here, once the number of nodes about to be expanded will repay their cost.
    """
    cdef const SmallBoard *board = tables.board
    cdef double cost = tables.tuning.small_pairs_cost * board.nowhere * board.nowhere
    cost *= moves + 1 - max(tables.pair_reach, 2)  # the tables that are missing
    cost *= BFS_TOP_COST if moves == BFS_REACH - 1 else 1
    filter.prunes = moves < BFS_REACH and (tables.reach or nodes >= tables.tuning.small_nodes)
    filter.base, filter.row_bytes = full128(), 0
    filter.singles = &tables.nothing[0]
    filter.pairs = &tables.nothing[0]
    if not filter.prunes:
        return 0
    while tables.reach <= moves:
        extend_last_blocker(tables, board)
    filter.base, filter.singles = tables.alone[moves], &tables.last_blocker[moves][0]
    if moves < 2 or tables.helpers < 2 or nodes < cost or budget.max_memory < SMALL_PAIRS_BUDGET:
        return 0
    while tables.pair_reach <= moves:
        if extend_two_blockers(tables, board, budget) < 0:
            return -1
    filter.singles, filter.pairs = &tables.endgame[moves][0], small_pairs(tables, board, moves)
    filter.row_bytes = row_length(board) * sizeof(Set128)
    return 0


cdef inline Survivors survivors_with(const SmallFilter *filter, size_t b, size_t c) noexcept nogil:
    """Narrow the filter to the states that have two of their helpers on b and c."""
    cdef Survivors found
    found.singles = filter.singles
    found.with_b = <Set128 *>(<char *>filter.pairs + b * filter.row_bytes)
    found.with_c = <Set128 *>(<char *>filter.pairs + c * filter.row_bytes)
    found.anyway = or128(or128(filter.base, found.with_b[c]),
                         or128(found.singles[b], found.singles[c]))
    return found


cdef inline Set128 may_finish(const Survivors *survivors, size_t a) noexcept nogil:
    """The lead cells that might finish in time if the third helper is on a."""
    return or128(or128(survivors.anyway, survivors.singles[a]),
                 or128(survivors.with_b[a], survivors.with_c[a]))


# ---- The last blocker


cdef void extend_last_blocker(SmallHeuristic *tables, const SmallBoard *board) noexcept nogil:
    """Build `alone`, `near`, `passing` and `last_blocker` for one more move."""
    cdef int k = tables.reach, cell = 0
    cdef Set128 lines[256]
    cdef Set128 *row = tables.last_blocker[k]
    cdef Walk128 walk
    tables.reach += 1
    if k == 0:
        begin_small_tables(tables, board)
        return
    tables.alone[k], walk = tables.alone[k - 1], walk128(tables.alone[k - 1])
    while next128(&walk, &cell):
        add128(&tables.alone[k], tables.comes_from[cell])
    extend_rook_moves(tables, board, k)
    # A begins with a rook move, so it may start anywhere on a line through the move's end.
    memset(lines, 0, tables.lines * sizeof(Set128))
    for cell in range(board.nowhere):
        add128(&lines[tables.line_of[cell][0]], tables.last_blocker[k - 1][cell])
        add128(&lines[tables.line_of[cell][1]], tables.last_blocker[k - 1][cell])
    for cell in range(board.nowhere):
        row[cell] = or128(lines[tables.line_of[cell][0]], lines[tables.line_of[cell][1]])
    # Or A is in place already.
    stop_lead(tables, board, row, k, tables.alone, 1)


cdef void begin_small_tables(SmallHeuristic *tables, const SmallBoard *board) noexcept nogil:
    """Fill in the tables for no moves, and those that depend on the board alone."""
    cdef int cell, direction, axis, behind
    tables.alone[0], tables.stops, tables.lines = bit128(tables.target), empty128(), 0
    for cell in range(board.nowhere):
        tables.near[0][cell] = bit128(cell)
        tables.last_blocker[0][cell] = tables.endgame[0][cell] = empty128()
        tables.comes_from[cell] = empty128()
        for direction in range(4):
            add128(&tables.comes_from[cell], keep128(
                board.ray[cell][direction ^ 2], board.ahead[cell][direction] == board.nowhere))
        add128(&tables.stops, keep128(bit128(cell), any128(tables.comes_from[cell])))
        for axis in range(2):
            if starts_line(board, cell, axis):
                tables.line_of[cell][axis], tables.lines = tables.lines, tables.lines + 1
            else:
                behind = board.ahead[cell][LEFT if axis else UP]
                tables.line_of[cell][axis] = tables.line_of[behind][axis]
    cell = board.nowhere
    tables.near[0][cell] = tables.last_blocker[0][cell] = tables.endgame[0][cell] = empty128()


cdef inline bint starts_line(const SmallBoard *board, int cell, int axis) noexcept nogil:
    """Whether the cell is the first of its column's run (axis 0) or of its row's (axis 1)."""
    return board.ahead[cell][LEFT if axis else UP] == board.nowhere


cdef void extend_rook_moves(SmallHeuristic *tables, const SmallBoard *board, int k) noexcept nogil:
    """Build `near[k]` and `passing[k]`, by sweeping along the lines in each direction."""
    cdef int nowhere = board.nowhere, cell
    memset(tables.passing[k][nowhere], 0, 4 * sizeof(Set128))
    tables.near[k][nowhere] = empty128()
    for cell in range(nowhere):
        tables.near[k][cell] = or128(tables.near[k - 1][cell], or128(
            pass_cell(tables, board, k, cell, RIGHT), pass_cell(tables, board, k, cell, DOWN)))
    for cell in reversed(range(nowhere)):
        add128(&tables.near[k][cell], or128(
            pass_cell(tables, board, k, cell, LEFT), pass_cell(tables, board, k, cell, UP)))


cdef inline Set128 pass_cell(
    SmallHeuristic *tables, const SmallBoard *board, int k, int cell, int direction
) noexcept nogil:
    """A rook move that passes a cell has passed the cell behind it, or has begun there."""
    cdef int behind = board.ahead[cell][direction ^ 2]
    cdef Set128 leads = or128(tables.passing[k][behind][direction], tables.near[k - 1][behind])
    tables.passing[k][cell][direction] = leads
    return leads


cdef inline Set128 stop_lead(
    const SmallHeuristic *tables, const SmallBoard *board, Set128 *row, int k, const Set128 *ending,
    size_t stride
) noexcept nogil:
    """Add to `row[blocker]` the leads that finish in k moves by rook moves, a stop and an ending.

    `ending[moves * stride]` holds the cells from which the ending takes at most that many moves.
    Returns the leads that get to the start of such an ending with one move to spare.
    """
    cdef Set128 done = empty128(), early = empty128()
    cdef Walk128 walk
    cdef int moves, end = 0, direction
    for moves in range(k):
        walk, done = walk128(minus128(ending[moves * stride], done)), ending[moves * stride]
        while next128(&walk, &end):
            for direction in range(4):
                add128(&row[board.ahead[end][direction]], tables.passing[k - moves][end][direction])
            add128(&early, tables.near[k - moves - 1][end])
    row[board.nowhere] = empty128()  # it has collected the stops against walls
    return early


# ---- The two-robot endgame table, and two blockers


cdef void extend_endgame(SmallHeuristic *tables, const SmallBoard *board, int k) noexcept nogil:
    """Build `endgame[k]` by retrograde analysis: undo a move of either robot from `[k - 1]`."""
    cdef const Set128 *after = tables.endgame[k - 1]
    cdef Set128 *row = tables.endgame[k]
    cdef Set128 sliding[128][4]
    cdef Set128 leads, good, fresh
    cdef Walk128 walk
    cdef int helper, direction, end = 0
    memset(sliding[board.nowhere], 0, 4 * sizeof(Set128))
    for helper in range(board.nowhere):
        leads, good = after[helper], or128(after[helper], tables.alone[k - 1])
        # The lead stops against a wall. That the helper may be in its way is ignored, which can
        # only add lead cells, and so keeps the bound admissible.
        fresh = minus128(leads, tables.endgame[max(k - 2, 0)][helper])
        walk = walk128(and128(fresh, tables.stops))
        while next128(&walk, &end):
            add128(&leads, tables.comes_from[end])
        # The lead stops against the helper.
        for direction in range(4):
            end = board.ahead[helper][direction]
            add128(&leads, keep128(board.ray[end][direction], has128(good, end)))
        row[helper] = or128(leads, or128(
            undo_slide(board, after, sliding, helper, UP),
            undo_slide(board, after, sliding, helper, LEFT)))
    for helper in reversed(range(board.nowhere)):
        row[helper] = minus128(or128(row[helper], or128(
            undo_slide(board, after, sliding, helper, DOWN),
            undo_slide(board, after, sliding, helper, RIGHT))), bit128(helper))
    row[board.nowhere] = empty128()


cdef inline Set128 undo_slide(
    const SmallBoard *board, const Set128 *after, Set128 (*sliding)[4], int helper, int direction
) noexcept nogil:
    """The leads that are in `after` once the helper has slid. The next cell must be done already.

        h n . . |      h ends as it would from n, unless the lead is on n: then it stays on h
    """
    cdef int ahead = board.ahead[helper][direction]
    cdef Set128 stays = or128(bit128(ahead), keep128(full128(), ahead == board.nowhere))
    sliding[helper][direction] = or128(
        minus128(sliding[ahead][direction], stays), and128(after[helper], stays))
    return sliding[helper][direction]


cdef inline size_t row_length(const SmallBoard *board) noexcept nogil:
    """The sets in a row of `pairs`: one for each cell and `nowhere`, made a multiple of eight."""
    return board.nowhere + 8 & ~7


cdef inline Set128 *small_pairs(
    const SmallHeuristic *tables, const SmallBoard *board, int k
) noexcept nogil:
    return <Set128 *>tables.pairs.data + (k - 2) * row_length(board) * row_length(board)


cdef int extend_two_blockers(
    SmallHeuristic *tables, const SmallBoard *board, Budget *budget
) noexcept nogil:
    """Build `endgame` and `pairs` for one more move. Two stops take two moves at least."""
    cdef int k = tables.pair_reach, cells = board.nowhere, a, b, start, direction
    cdef size_t length = row_length(board), rows = (k - 1) * length + tables.lines
    cdef Set128 early[128]
    tables.pair_reach += 1
    if k >= 1:
        extend_endgame(tables, board, k)
    if k < 2:
        return 0
    if resize(budget, &tables.pairs, rows * length * sizeof(Set128)) < 0:
        return -1
    cdef Set128 *pairs = small_pairs(tables, board, k)
    cdef Set128 *lines = pairs + length * length
    # The helper on `a` begins with a rook move, so it may start anywhere on a line through the
    # move's end. Each line first collects the rows of its cells from the table for k - 1.
    if k > 2:
        gather_small_lines(tables, board, small_pairs(tables, board, k - 1), lines)
    for a in range(cells):
        if k > 2:
            unite_rows(pairs + a * length, lines + tables.line_of[a][0] * length,
                       lines + tables.line_of[a][1] * length, length)
        else:
            memset(pairs + a * length, 0, length * sizeof(Set128))
        # Or it is A, and B stops the lead where an endgame begins.
        early[a] = stop_lead(tables, board, pairs + a * length, k, &tables.endgame[0][a], 128)
    # Or B stops A on `a`, from wherever A slides.
    for a in range(cells):
        for direction in range(4 if any128(early[a]) else 0):
            b, start = board.ahead[a][direction], board.ahead[a][direction ^ 2]
            while b != cells and start != cells:
                add128(&pairs[b * length + start], early[a])
                start = board.ahead[start][direction ^ 2]
    memset(pairs + cells * length, 0, length * sizeof(Set128))
    # Either helper may play either part.
    make_symmetric(pairs, length, cells)
    return 0


cdef void gather_small_lines(
    const SmallHeuristic *tables, const SmallBoard *board, const Set128 *pairs, Set128 *lines
) noexcept nogil:
    """Give each line the union of its cells' rows. Eight columns at a time stay in registers."""
    cdef size_t length = row_length(board) // 2, stride, column, i
    cdef const Cells *first
    cdef const Cells *last
    cdef const Cells *row
    cdef Cells *line
    cdef Cells found[4]
    cdef int cell, axis, direction
    for cell in range(board.nowhere):
        for axis in range(2):
            if not starts_line(board, cell, axis):
                continue
            direction = RIGHT if axis else DOWN
            stride = board.slides.stride[direction] * length
            first = <const Cells *>pairs + cell * length
            last = first + board.slides.room[cell][direction] * stride
            line = <Cells *>lines + tables.line_of[cell][axis] * length
            for column in range(0, length, 4):
                for i in range(4):
                    found[i] = last[column + i]
                row = first
                while row < last:
                    for i in range(4):
                        add(found + i, row[column + i])
                    row += stride
                for i in range(4):
                    line[column + i] = found[i]


cdef inline void unite_rows(Set128 *row, const Set128 *a, const Set128 *b, size_t n) noexcept nogil:
    """Set `row` to the unions of two rows, eight sets at a time."""
    cdef size_t i
    for i in range(0, n, 8):
        unite(<Cells *>(row + i), <const Cells *>(a + i), <const Cells *>(b + i), 4)


cdef inline void make_symmetric(Set128 *table, size_t length, size_t cells) noexcept nogil:
    """Unite a table with its transpose, by squares of 2 x 2 sets. It needs a row after the last."""
    cdef Set128 *across
    cdef Set128 *down
    cdef size_t a, b, i, j
    for a in range(0, cells, 2):
        for b in range(0, a + 1, 2):
            across, down = table + a * length + b, table + b * length + a
            for i in range(2):
                for j in range(2):
                    across[i * length + j] = down[j * length + i] = or128(
                        across[i * length + j], down[j * length + i])
