# Reading a finished survey: a position's length, its first moves, and the positions of a length.

cdef enum:
    LOOKUPS = 32  # asked for together, so that their cache misses overlap

# Where a position's bit is in each plane.
cdef struct Place:
    size_t word
    int bit


cdef inline Place place_of(const Sweep *sweep, const int *cells, int lead) noexcept nogil:
    cdef int indices[3]
    cdef int n = sweep.helpers, spot = sweep.spot_of[sweep.index_of[cells[lead]]], i
    for i in range(3):
        indices[i] = sweep.index_of[cells[i + (i >= lead)]] if i < n else sweep.count + i - n
    cdef int a = min(indices[0], indices[1], indices[2])
    cdef int c = max(indices[0], indices[1], indices[2])
    cdef Place place = Place(
        4 * (row_of(sweep, indices[0] + indices[1] + indices[2] - a - c, c) + a) + (spot >> 6),
        spot & 63)
    for i in range(bit_length(sweep.length)):
        prefetch(<uint64_t *>sweep.planes[i].data + place.word)
    return place


cdef inline int length_at(const Sweep *sweep, Place place) noexcept nogil:
    """The length, or -1. Each bit of a Gray code says whether it differs from the one above."""
    cdef int length = 0, i
    cdef uint64_t word
    for i in reversed(range(bit_length(sweep.length))):
        word = (<uint64_t *>sweep.planes[i].data)[place.word]
        length = 2 * length | (length ^ word >> place.bit) & 1
    return -1 if length == sweep.length else length


cdef inline bint read_row(const Sweep *sweep, const int64_t *pairs, int *cells) noexcept nogil:
    """Whether these rows and columns are different open cells."""
    cdef bint is_bad = False
    cdef int i, j
    for i in range(sweep.helpers + 1):
        if (<uint64_t>pairs[2 * i] >= <uint64_t>sweep.board.height
                or <uint64_t>pairs[2 * i + 1] >= <uint64_t>sweep.board.width):
            return False
        cells[i] = <int>(pairs[2 * i] * sweep.board.width + pairs[2 * i + 1])
        is_bad |= sweep.index_of[cells[i]] == STOPPED
        for j in range(i):
            is_bad |= cells[i] == cells[j]
    return not is_bad


cdef bint look_up(
    const Sweep *sweep, const int64_t *pairs, int rows, int lead, int16_t *lengths, uint8_t *marks
) noexcept nogil:
    """Label up to LOOKUPS rows, with first moves unless `marks` is NULL. Fails on a bad row."""
    cdef int cells[LOOKUPS][4]
    cdef Place places[LOOKUPS]
    cdef int count = sweep.helpers + 1, row
    for row in range(rows):
        if not read_row(sweep, pairs + 2 * count * row, cells[row]):
            return False
        places[row] = place_of(sweep, cells[row], lead)
    for row in range(rows):
        lengths[row] = length_at(sweep, places[row])
        if marks != NULL and lengths[row] > 0:
            mark_moves_to(sweep, cells[row], lead, lengths[row] - 1, marks + 4 * count * row)
    return True


cdef void mark_moves_to(
    const Sweep *sweep, int *cells, int lead, int length, uint8_t *marks
) noexcept nogil:
    cdef Place places[16]
    cdef int count = sweep.helpers + 1, robot, start, move
    cdef uint64_t ends
    for robot in range(count):
        start, ends = cells[robot], slide(&sweep.board, cells[robot], cells, count)
        for move in range(4):
            cells[robot] = end_at(ends, move)
            places[4 * robot + move] = place_of(sweep, cells, lead)
        cells[robot] = start
    for move in range(4 * count):
        marks[move] = length_at(sweep, places[move]) == length


cdef void select_positions(
    const Sweep *sweep, int length, const int64_t *ranks, size_t wanted, uint8_t *found
) noexcept nogil:
    """Write the lead's cell and three helpers' for each of these rising ranks within a length.

    Under the vortex a position is there once for each robot, and counts with the last as its lead.
    """
    cdef Cells later[INDICES]  # the spots after an index
    cdef int code = length ^ length >> 1, a, b, c, i, lead = 0
    cdef int64_t passed = 0
    cdef const int64_t *end = ranks + wanted
    cdef Cells leads, plane
    cdef Walk walk
    for a in reversed(range(sweep.count)):
        later[a] = either(later[a + 1], sweep.spot[a + 1]) if a + 1 < sweep.count else no_cells()
    for c in range(sweep.first_c, sweep.last_c + 1):
        for b in range(sweep.first_b, c if ranks < end else 0):
            for a in range(sweep.first_a, b):
                leads = free_spots(sweep, a, b, c)
                if sweep.vortex and sweep.helpers:
                    leads = later[c if sweep.helpers == 3 else b if sweep.helpers == 2 else a]
                for i in range(bit_length(sweep.length)):
                    plane = sets_in(&sweep.planes[i])[row_of(sweep, b, c) + a]
                    leads = both(leads, plane) if code >> i & 1 else without(leads, plane)
                if ranks == end or ranks[0] >= passed + count_cells(leads):
                    passed += count_cells(leads)
                    continue
                start_walk(&walk, leads)
                while walk.used:
                    lead = next_cell(&walk)
                    if ranks < end and ranks[0] == passed:
                        found[0] = (lead >> 4) * sweep.board.width + (lead & 15)
                        found[1], found[2] = sweep.cell_of[a], sweep.cell_of[b]
                        found[3] = sweep.cell_of[c]
                        found, ranks = found + 4, ranks + 1
                    passed += 1
