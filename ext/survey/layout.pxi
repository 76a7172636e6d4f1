# A survey's numbering of cells and placements. sweep.pxd has the picture.


cdef void lay_out(Sweep *sweep, const Task *task) noexcept nogil:
    cdef Board *board = &sweep.board
    cdef int count = 0, cell, index, direction
    set_board(board, task)
    for cell in range(board.count):
        sweep.index_of[cell] = STOPPED
        if not board.cells[cell] >> 4:
            sweep.index_of[cell], sweep.cell_of[count] = count, cell
            sweep.spot_of[count] = 16 * (cell // board.width) + cell % board.width
            sweep.spot[count] = only(sweep.spot_of[count])
            add(&sweep.open_spots, sweep.spot[count])
            count += 1
    sweep.spot[<int>STOPPED] = all_cells()
    for index in range(count):
        cell = sweep.cell_of[index]
        for direction in range(4):
            sweep.ahead[index][direction] = STOPPED
            if board.room[cell][direction]:
                sweep.ahead[index][direction] = sweep.index_of[cell + board.stride[direction]]
                add(&sweep.open_side[direction], sweep.spot[index])
    for index in range(1, INDICES):
        sweep.triangles[index] = sweep.triangles[index - 1] + index - 1
        sweep.solids[index] = sweep.solids[index - 1] + sweep.triangles[index - 1]

    cdef int n = task.robot_count - 1
    sweep.helpers, sweep.count, sweep.vortex = n, count, task.lead == NONE
    sweep.target = sweep.index_of[task.target]
    sweep.first_a = count if n < 1 else 0
    sweep.first_b = count + 1 - n if n < 2 else 0
    sweep.first_c = count + 2 - n if n < 3 else 0
    sweep.last_c = sweep.first_c if n < 3 else count - 1
    sweep.origin = sweep.solids[sweep.first_c] + sweep.triangles[sweep.first_b] + sweep.first_a
    sweep.placements = sweep.solids[sweep.last_c + 1] - sweep.origin


cdef inline size_t row_of(const Sweep *sweep, int b, int c) noexcept nogil:
    """The placement with a = 0."""
    return sweep.solids[c] + sweep.triangles[b] - sweep.origin


cdef inline Cells free_spots(const Sweep *sweep, int a, int b, int c) noexcept nogil:
    return without(sweep.open_spots, either(sweep.spot[a], either(sweep.spot[b], sweep.spot[c])))


cdef inline Cells *sets_in(const Buffer *table) noexcept nogil:
    return <Cells *>table.data


cdef inline size_t gains_size(const Sweep *sweep) noexcept nogil:
    """The bytes of a hand's `gains`."""
    return sweep.triangles[sweep.last_c + 1] * sizeof(Cells)


cdef int64_t usual_size(const Sweep *sweep, int hands) noexcept nogil:
    """The bytes that the survey takes, unless its lengths need more planes than usual."""
    cdef int64_t table = memory_size(sweep.placements * sizeof(Cells))
    return (2 + USUAL_PLANES) * table + hands * memory_size(gains_size(sweep))
