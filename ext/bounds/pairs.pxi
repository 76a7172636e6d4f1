# The two-blocker table. blockers.pxi says what it counts, and why that is sound.
#
# It is large enough to share between threads. Each slack takes three phases, in which a shard has
# every so many lines or rows:
#
#     gather_lines    one helper's rook move: it may start anywhere on the line where it ends
#     begin_pairs     that, or B's stop
#     finish_pairs    either helper may play either part


cdef inline Cells *pairs_at(const Search *search, int slack) noexcept nogil:
    return row_in(search, &search.bounds.pairs, slack * search.board.count)


cdef int make_room_for_pairs(Search *search, int slacks, int rows) noexcept nogil:
    """And for this many rows in `scratch`."""
    cdef Bounds *bounds = &search.bounds
    cdef size_t row = search.board.count * sizeof(Cells), size = slacks * search.board.count * row
    if resize(&search.budget, &bounds.pairs, max(size, bounds.pairs.size)) < 0:
        return -1
    return resize(&search.budget, &bounds.scratch, max(rows * row, bounds.scratch.size))


cdef inline size_t pairs_work(const Search *search) noexcept nogil:
    """One phase on a table of pairs, counted in entries of a layer."""
    return search.board.count * search.board.count // 16


cdef int build_two_blockers(Search *search, int slacks) noexcept nogil:
    """Needs the lines and approaches from `build_last_blocker`, for at least as many slacks."""
    cdef Bounds *bounds = &search.bounds
    cdef int a
    if make_room_for_pairs(search, slacks, bounds.lines) < 0:
        return -1
    bounds.trio_slacks = 0
    bounds.pair_slacks = search.goal.flat  # where slack is moves, no stop fits into 0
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
    """A phase: give each line a row in `scratch`: the last pairs with a helper anywhere on it."""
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


cdef inline void unite(Cells *row, const Cells *a, const Cells *b, size_t count) noexcept nogil:
    cdef size_t i
    for i in range(count):
        row[i] = either(a[i], b[i])


cdef inline Cells stop_the_lead(const Search *search, Cells *row, int a, int slack) noexcept nogil:
    """Fill in B stopping the lead where, with A on `a`, a duet begins.

    Returns the lead cells that get to such a place with a move to spare, for A to make.
    """
    cdef Cells done = no_cells(), late = no_cells()
    cdef Walk walk
    cdef int rest, end
    for rest in range(slack + 1):
        start_walk(&walk, without(duet_row(search, rest)[a], done))
        done = duet_row(search, rest)[a]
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


cdef int add_duets(Search *search, Shard *shard) noexcept nogil:
    """A phase: add either helper's duets to this layer's pairs, so that one look-up does."""
    cdef int slack = search.bound - search.layer
    cdef Cells *table = pairs_at(search, slack)
    cdef const Cells *duets = duet_row(search, slack)
    cdef size_t count = search.board.count, a = shard.index, b
    cdef Cells own
    while a < count:
        own = duets[a]
        for b in range(count):
            add(&table[a * count + b], either(own, duets[b]))
        a += search.shard_count
    return 0
