# How a survey numbers cells and placements, and how large its tables are. See sweep.pxd first.


cdef void lay_out(Sweep *sweep, const Task *task) noexcept nogil:
    """Fill in all that depends only on the board, the target and the number of robots."""
    cdef Board *board = &sweep.board
    cdef int count = 0, cell, index, direction
    set_board(board, task)
    for cell in range(board.count):
        sweep.index_of[cell] = STOPPED
        if not board.cells[cell] >> 4:
            sweep.index_of[cell], sweep.cell_of[count] = count, cell
            sweep.bit_of[count] = 16 * (cell // board.width) + cell % board.width
            sweep.cell_set[count] = only(sweep.bit_of[count])
            count += 1
    sweep.cell_set[<int>STOPPED] = all_cells()
    for index in reversed(range(count)):
        sweep.above[index] = sweep.open_cells
        add(&sweep.open_cells, sweep.cell_set[index])
        cell = sweep.cell_of[index]
        for direction in range(4):
            sweep.ahead[index][direction] = STOPPED
            if board.room[cell][direction]:
                sweep.ahead[index][direction] = sweep.index_of[cell + board.stride[direction]]
                add(&sweep.open_side[direction], sweep.cell_set[index])
    for index in range(1, INDICES):
        sweep.pairs[index] = sweep.pairs[index - 1] + index - 1
        sweep.triples[index] = sweep.triples[index - 1] + sweep.pairs[index - 1]

    cdef int n = task.robot_count - 1
    sweep.helpers, sweep.count, sweep.target = n, count, sweep.index_of[task.target]
    sweep.vortex, sweep.turn = task.lead == NONE and n > 0, task.unused_axes[0] != 0
    sweep.first_a = count if n < 1 else 0
    sweep.first_b = count + 1 - n if n < 2 else 0
    sweep.first_c = count + 2 - n if n < 3 else 0
    sweep.last_c = sweep.first_c if n < 3 else count - 1
    sweep.origin = sweep.triples[sweep.first_c] + sweep.pairs[sweep.first_b] + sweep.first_a
    sweep.placements = sweep.triples[sweep.last_c + 1] - sweep.origin
    if sweep.turn:
        lay_out_cross(sweep)
    if has_starts(sweep):
        lay_out_starts(sweep)


cdef inline size_t row_of(const Sweep *sweep, int b, int c) noexcept nogil:
    """Return the placement with these b and c, and with a = 0. Those with other a follow it."""
    return sweep.triples[c] + sweep.pairs[b] - sweep.origin


cdef inline size_t placement_of(const Sweep *sweep, int x, int y, int z) noexcept nogil:
    """Return the placement of three indices in any order."""
    cdef int a = min(x, y, z), c = max(x, y, z)
    return row_of(sweep, x + y + z - a - c, c) + a


cdef inline int last_helper(const Sweep *sweep, int a, int b, int c) noexcept nogil:
    """Return the greatest index that is not a dummy's. There must be a helper."""
    return c if sweep.helpers == 3 else b if sweep.helpers == 2 else a


cdef inline Cells free_cells(const Sweep *sweep, int a, int b, int c) noexcept nogil:
    cdef Cells taken = either(sweep.cell_set[a], either(sweep.cell_set[b], sweep.cell_set[c]))
    return without(sweep.open_cells, taken)


cdef inline Cells *sets_in(const Buffer *table) noexcept nogil:
    return <Cells *>table.data


cdef inline uint32_t *crosses_in(const Buffer *table, size_t placements) noexcept nogil:
    """Return the cross words of a table for this many placements."""
    return <uint32_t *>(sets_in(table) + placements)


cdef inline size_t table_size(const Sweep *sweep, size_t placements) noexcept nogil:
    """Return the bytes of a table for this many placements."""
    return placements * (sizeof(Cells) + sweep.turn * sizeof(uint32_t))


cdef inline size_t largest_slab(const Sweep *sweep) noexcept nogil:
    """Return the placements that a thread's own table has room for."""
    return sweep.pairs[sweep.last_c + 1]


cdef int64_t expected_size(const Sweep *sweep, int threads) noexcept nogil:
    """Return the bytes that the survey takes, unless it needs more than EXPECTED_PLANES."""
    cdef int64_t tables = memory_size(table_size(sweep, sweep.placements))
    if has_starts(sweep):
        tables += memory_size(starts_size(sweep))
    return (2 + EXPECTED_PLANES) * tables + threads * memory_size(
        table_size(sweep, largest_slab(sweep)))
