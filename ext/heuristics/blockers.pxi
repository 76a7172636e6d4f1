# The last-blocker and two-blocker bounds, by which the A* search prunes states that cannot finish.
#
# small.pxi defines both, with a picture, and shows that they are admissible. In short, they follow
# a solution back from its end, and allow rook moves for whatever comes before:
#
#     last blocker    rook moves of L and A      | A stops the lead L | `alone`
#     two blockers    rook moves of L, A and B   | B stops L or A     | `endgame2` of L and A
#
# The tables here are indexed by slack rather than by moves, and hold sets of 256 cells.


# ---- The last blocker

# The lead cells from which rook moves get to one cell, within some number of moves more than the
# rook distance that they start from. That number starts below zero.
cdef struct Approach:
    Cells anyhow
    Cells moving[4]  # with a last move in this direction


cdef inline Approach *approach(const Search *search, int cell, int slack) noexcept nogil:
    """The approaches to `cell` that use up at most this much slack, which may be -1."""
    cdef int row = slack + 1 + search.goal.farthest - search.goal.distance[cell]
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
            if row + search.goal.distance[cell] > search.goal.farthest:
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
    cdef const Approach *leads = approach(search, end, slack)
    cdef int direction
    for direction in range(4):
        if search.board.room[end][direction]:
            add(&row[end + search.board.stride[direction]], leads.moving[direction])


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


# ---- Two blockers
#
# This table is large enough to share between threads. Each slack takes three phases, in which the
# shards take lines or rows in turn:
#
#     gather_lines    one helper's rook move: it may start anywhere on the line where it ends
#     begin_pairs     that, or B's stop
#     finish_pairs    either helper may play either part


cdef inline Cells *pairs_at(const Search *search, int slack) noexcept nogil:
    return row_in(search, &search.bounds.pairs, slack * search.board.count)


cdef int make_room_for_pairs(Search *search, int slacks, int rows) noexcept nogil:
    """Make room for this many slacks in `pairs`, and this many rows in `scratch`."""
    cdef Bounds *bounds = &search.bounds
    cdef size_t row = search.board.count * sizeof(Cells), size = slacks * search.board.count * row
    if resize(&search.budget, &bounds.pairs, max(size, bounds.pairs.size)) < 0:
        return -1
    return resize(&search.budget, &bounds.scratch, max(rows * row, bounds.scratch.size))


cdef inline size_t pairs_work(const Search *search) noexcept nogil:
    """The work of one phase on a table of pairs, counted in frontier items."""
    return search.board.count * search.board.count // PAIRS_AN_ITEM


cdef int build_two_blockers(Search *search, int slacks) noexcept nogil:
    """Build the table. `build_last_blocker` must have been run for at least as many slacks."""
    cdef Bounds *bounds = &search.bounds
    cdef int a
    if make_room_for_pairs(search, slacks, bounds.lines) < 0:
        return -1
    bounds.endgame3_slacks = bounds.pair_slacks = 0
    memset(bounds.scratch.data, 0, bounds.lines * search.board.count * sizeof(Cells))
    while True:
        if run_phase(search, begin_pairs, pairs_work(search)) < 0:
            return -1
        for a in range(search.board.count):
            stop_the_blocker(search, a)
        if run_phase(search, finish_pairs, pairs_work(search)) < 0:
            return -1
        bounds.pair_slacks += 1
        if bounds.pair_slacks >= slacks:
            return 0
        run_phase(search, gather_lines, pairs_work(search))


cdef int begin_pairs(Search *search, Shard *shard) noexcept nogil:
    """A phase: the helper on `a` begins with a rook move, or is A while B stops the lead."""
    cdef Bounds *bounds = &search.bounds
    cdef int count = search.board.count, slack = bounds.pair_slacks, a = shard.index
    cdef Cells *row
    while a < count:
        row = pairs_at(search, slack) + a * count
        unite(row, row_in(search, &bounds.scratch, bounds.line_of[a][0]),
              row_in(search, &bounds.scratch, bounds.line_of[a][1]), count)
        bounds.late[a] = stop_the_lead(search, row, a, slack)
        a += search.shard_count
    return poll(&search.budget, shard.index == 0)


cdef int gather_lines(Search *search, Shard *shard) noexcept nogil:
    """A phase: for each line, unite in `scratch` the last slack's rows of all its cells."""
    cdef const Bounds *bounds = &search.bounds
    cdef int count = search.board.count, line = shard.index, cell, direction, stride, steps, step
    cdef const Cells *first
    cdef Cells *row
    while line < bounds.lines:
        cell, direction = bounds.line_start[line] >> 2, bounds.line_start[line] & 3
        steps, stride = search.board.room[cell][direction], search.board.stride[direction] * count
        first = pairs_at(search, bounds.pair_slacks - 1) + cell * count
        row = row_in(search, &bounds.scratch, line)
        unite(row, first, first + steps * stride, count)
        for step in range(1, steps):
            unite(row, row, first + step * stride, count)
        line += search.shard_count
    return 0


cdef inline Cells stop_the_lead(const Search *search, Cells *row, int a, int slack) noexcept nogil:
    """Fill in B stopping the lead where, with A on `a`, a two-robot endgame begins.

    Returns the lead cells that get to such a place with a move to spare, for A to make.
    """
    cdef Cells done = no_cells(), late = no_cells()
    cdef Walk walk
    cdef int rest, end
    for rest in range(slack + 1):
        start_walk(&walk, without(endgame2_row(search, rest)[a], done))
        done = endgame2_row(search, rest)[a]
        while walk.used:
            end = next_cell(&walk)
            add_stops(search, row, end, slack - rest)
            add(&late, approach(search, end, slack - rest - 1).anyhow)
    return late


cdef inline void stop_the_blocker(const Search *search, int a) noexcept nogil:
    """Fill in B stopping A on `a`, from wherever A slides."""
    cdef const Board *board = &search.board
    cdef Cells *table = pairs_at(search, search.bounds.pair_slacks)
    cdef Cells leads = search.bounds.late[a]
    cdef int direction, steps, stride
    for direction in range(4 if meet(leads, leads) else 0):
        stride = board.stride[direction]
        if board.room[a][direction]:
            for steps in range(1, board.room[a][direction ^ 2] + 1):
                add(&table[(a + stride) * board.count + a - steps * stride], leads)


cdef int finish_pairs(Search *search, Shard *shard) noexcept nogil:
    """A phase: let the two helpers swap parts."""
    cdef size_t count = search.board.count, strip = STRIP * shard.index, a, b
    cdef Cells *table = pairs_at(search, search.bounds.pair_slacks)
    while strip < count:
        for b in range(strip, count):
            for a in range(strip, min(strip + STRIP, b)):
                table[a * count + b] = table[b * count + a] = either(
                    table[a * count + b], table[b * count + a])
        strip += STRIP * search.shard_count
    return 0


cdef int add_endgame2(Search *search, Shard *shard) noexcept nogil:
    """A phase: add either helper's `endgame2` to this layer's pairs, so that one look-up does."""
    cdef int slack = search.bound - search.layer
    cdef Cells *table = pairs_at(search, slack)
    cdef const Cells *twos = endgame2_row(search, slack)
    cdef size_t count = search.board.count, a = shard.index, b
    cdef Cells own
    while a < count:
        own = twos[a]
        for b in range(count):
            add(&table[a * count + b], either(own, twos[b]))
        a += search.shard_count
    return 0


# ---- The last blocker on a large board
#
# There is no room for a set of all the lead's cells. But nothing in the table for one lead cell
# depends on another's, so each section has a table of its own, and only a busy section gets one.


cdef void find_alone_distances(Search *search) noexcept nogil:
    """Fill in `alone_distance`, by a breadth-first search backwards from the target."""
    cdef const Board *board = &search.board
    cdef uint16_t *distance = search.bounds.alone_distance
    cdef uint16_t queue[MAX_CELLS]
    cdef int count = 1, head = 0, end, direction, steps, start
    memset(distance, 0xFF, board.count * sizeof(uint16_t))
    queue[0], distance[search.task.target] = search.task.target, 0
    while head < count:
        end, head = queue[head], head + 1
        for direction in range(4):
            for steps in range(0 if board.room[end][direction] else board.room[end][direction ^ 2]):
                start = end - (steps + 1) * board.stride[direction]
                if distance[start] == FAR:
                    distance[start], queue[count], count = distance[end] + 1, start, count + 1
    search.bounds.has_distances = True


cdef int build_section(Search *search, int section, int slacks) noexcept nogil:
    cdef Buffer *table = &search.bounds.sections[section].last_blocker
    cdef size_t size = search.board.count * sizeof(Cells)
    cdef Cells *row
    cdef int slack
    if (resize(&search.budget, table, slacks * size) < 0
            or reserve(&search.budget, &search.bounds.approaches, 2 * size) < 0):
        return -1
    if not search.bounds.has_distances:
        find_alone_distances(search)
    memset(table.data, 0, slacks * size)
    if add_last_stops(search, section, <Cells *>table.data, slacks) < 0:
        return -1
    for slack in range(1, slacks):  # the helper's rook moves
        row = row_in(search, table, slack)
        flood(search, row - search.board.count, row, NULL, 0, 0)
    return 0


cdef int add_last_stops(Search *search, int section, Cells *table, int slacks) noexcept nogil:
    """Fill in `alone`, and the leads that finish with the helper staying where it is.

    The section's leads spread over the board together, by a rook move in each turn. Each sets off
    at minus its rook distance, so one that reaches the target in turn t has used slack t.
    """
    cdef const uint16_t *distance = search.goal.distance
    cdef const uint16_t *moves = search.bounds.alone_distance
    cdef const uint16_t *cells = search.pages.cell_of + SET_SIZE * section
    cdef int count = search.board.count, leads = min(count - SET_SIZE * section, <int>SET_SIZE)
    cdef Cells *alone = search.bounds.sections[section].alone
    cdef Cells *before = <Cells *>search.bounds.approaches.data
    cdef Cells *after = before + count
    cdef int farthest = 0, bit, slack, turn
    memset(alone, 0, MAX_SLACK * sizeof(Cells))
    for bit in range(leads):
        farthest = max(farthest, distance[cells[bit]])
        for slack in range(moves[cells[bit]] - distance[cells[bit]], MAX_SLACK):
            add(alone + slack, only(bit))
    memset(before, 0, 2 * count * sizeof(Cells))
    for turn in range(1 - farthest, slacks):
        if poll(&search.budget, True) < 0:
            return -1
        for bit in range(leads):
            if distance[cells[bit]] == 1 - turn:
                add(before + cells[bit], only(bit))
        flood(search, before, after, table, slacks, turn)
        before, after = after, before
    return 0


cdef void flood(
    const Search *search, const Cells *before, Cells *after, Cells *table, int slacks, int turn
) noexcept nogil:
    """Give each cell its own set, and those of all the cells in line with it.

    With a table, note the leads that would finish in time if a helper stopped them on the way.
    """
    flood_towards(search, before, after, table, slacks, turn, UP)
    flood_towards(search, before, after, table, slacks, turn, RIGHT)
    flood_towards(search, before, after, table, slacks, turn, DOWN)
    flood_towards(search, before, after, table, slacks, turn, LEFT)


cdef inline void flood_towards(
    const Search *search, const Cells *before, Cells *after, Cells *table, int slacks, int turn,
    int direction
) noexcept nogil:
    cdef const Board *board = &search.board
    cdef int count = board.count, stride = board.stride[direction], i, cell
    cdef unsigned slack
    cdef Cells passing[RECENT]  # the leads that pass each of the latest cells, modulo RECENT
    cdef Cells leads
    for i in range(count):
        cell = count - 1 - i if direction in (UP, LEFT) else i
        leads = no_cells()
        if board.room[cell][direction ^ 2]:
            leads = passing[cell - stride & RECENT - 1]
        slack = turn + search.bounds.alone_distance[cell]
        if slack < <unsigned>slacks and board.room[cell][direction]:
            add(table + slack * count + cell + stride, leads)
        leads = passing[cell & RECENT - 1] = either(leads, before[cell])
        add(after + cell, leads)
