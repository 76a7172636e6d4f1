# Reading a finished survey: a position's length, its first moves, and the positions of a length.

cdef enum:
    AT_GOAL = -1  # This stands for the bit of a lead that has turned and is on the target.

# The robots of one row, and the axes that each has moved along.
cdef struct Position:
    int cells[4]
    uint8_t turned[4]

# Where a state's bit is in each plane: in a word of a bitboard, or in a cross word.
cdef struct Address:
    size_t word
    int bit
    bint on_cross

# The addresses of a position, with each robot that may be its lead.
cdef struct Addresses:
    Address of_lead[4]


cdef inline Address address_of(
    const Sweep *sweep, const Position *position, int lead, int n, bint turn
) noexcept nogil:
    """Find a position's bit for one lead, and prefetch it from every plane."""
    cdef int indices[3]
    cdef int index = sweep.index_of[position.cells[lead]], i
    for i in range(3):
        indices[i] = (
            sweep.index_of[position.cells[i + (i >= lead)]] if i < n else sweep.count + i - n)
    cdef size_t placement = placement_of(sweep, indices[0], indices[1], indices[2])
    cdef Address address = Address(
        4 * placement + (sweep.bit_of[index] >> 6), sweep.bit_of[index] & 63, False)
    cdef uint32_t owed = sweep.cross.bits[index] if turn else 0
    if owed:
        owed &= ((0 if position.turned[lead] & VERTICAL else 0x0000FFFFU)
                 | (0 if position.turned[lead] & HORIZONTAL else 0xFFFF0000U))
        if not owed and index == sweep.target:
            return Address(0, AT_GOAL, False)
        if owed and not owed & owed - 1:  # It owes just one move.
            return Address(placement, lowest_bit(owed), True)
    for i in range(bit_length(sweep.length)):
        prefetch(<uint64_t *>sweep.planes[i].data + address.word)
    return address


cdef inline int length_at(const Sweep *sweep, Address address, bint turn) noexcept nogil:
    """Read a length. Each bit of a Gray code says whether that bit differs from the one above."""
    cdef int length = 0, i
    cdef uint64_t word
    if turn and address.bit == AT_GOAL:
        return 0
    for i in reversed(range(bit_length(sweep.length))):
        if turn and address.on_cross:
            word = crosses_in(&sweep.planes[i], sweep.placements)[address.word]
        else:
            word = (<uint64_t *>sweep.planes[i].data)[address.word]
        length = 2 * length | (length ^ word >> address.bit) & 1
    return length


cdef inline int count_leads(const Sweep *sweep, bint turn) noexcept nogil:
    """Return how many robots have to be tried as the lead. Under the plain rule any one will do."""
    return sweep.helpers + 1 if turn and sweep.vortex else 1


cdef inline void find_addresses(
    const Sweep *sweep, const Position *position, int lead, int n, bint turn, Addresses *addresses
) noexcept nogil:
    cdef int i
    for i in range(count_leads(sweep, turn)):
        addresses.of_lead[i] = address_of(sweep, position, i if sweep.vortex else lead, n, turn)


cdef inline int least_length(
    const Sweep *sweep, const Addresses *addresses, bint turn
) noexcept nogil:
    """Return a position's length, or -1 if it has no solution."""
    cdef int length = length_at(sweep, addresses.of_lead[0], turn), i
    for i in range(1, count_leads(sweep, turn)):
        length = min(length, length_at(sweep, addresses.of_lead[i], turn))
    return -1 if length == sweep.unsolvable else length


cdef inline bint read_row(
    const Sweep *sweep, const int64_t *pairs, int count, int *cells
) noexcept nogil:
    """Turn rows and columns into cells. Return whether they are all open, and all different."""
    cdef bint is_bad = False
    cdef int i, j
    for i in range(count):
        if (<uint64_t>pairs[2 * i] >= <uint64_t>sweep.board.height
                or <uint64_t>pairs[2 * i + 1] >= <uint64_t>sweep.board.width):
            return False
        cells[i] = <int>(pairs[2 * i] * sweep.board.width + pairs[2 * i + 1])
        is_bad |= sweep.index_of[cells[i]] == STOPPED
        for j in range(i):
            is_bad |= cells[i] == cells[j]
    return not is_bad


cdef inline bint look_up(
    const Sweep *sweep, const int64_t *pairs, const uint8_t *turned, int rows, int lead, bint turn,
    int16_t *lengths, uint8_t *marks
) noexcept nogil:
    """Label up to LOOKUPS rows, and return whether all of them are positions.

    `turned` is NULL for fresh starts, and `marks` is NULL if no first moves are wanted. `turn` is
    the survey's own, passed as a constant so that the plain rule gets a copy without its cases.
    """
    if sweep.helpers == 3:  # The commonest number is a constant too, which unrolls the loops.
        return look_up_rows(sweep, pairs, turned, rows, lead, 4, turn, lengths, marks)
    return look_up_rows(sweep, pairs, turned, rows, lead, sweep.helpers + 1, turn, lengths, marks)


cdef inline bint look_up_rows(
    const Sweep *sweep, const int64_t *pairs, const uint8_t *turned, int rows, int lead, int count,
    bint turn, int16_t *lengths, uint8_t *marks
) noexcept nogil:
    cdef Position positions[LOOKUPS]
    cdef Addresses addresses[LOOKUPS]
    cdef int row, robot
    for row in range(rows):
        if not read_row(sweep, pairs + 2 * count * row, count, positions[row].cells):
            return False
        for robot in range(count if turn else 0):
            positions[row].turned[robot] = 0 if turned == NULL else turned[count * row + robot]
        find_addresses(sweep, &positions[row], lead, count - 1, turn, &addresses[row])
    for row in range(rows):
        lengths[row] = least_length(sweep, &addresses[row], turn)
        if marks != NULL and lengths[row] > 0:
            mark_moves_to(
                sweep, &positions[row], lead, turn, lengths[row] - 1, marks + 4 * count * row)
    return True


cdef inline void mark_moves_to(
    const Sweep *sweep, Position *position, int lead, bint turn, int length, uint8_t *marks
) noexcept nogil:
    """Mark each move that leads to a position of this length."""
    cdef Addresses addresses[16]
    cdef int count = sweep.helpers + 1, robot, start, turned, move
    cdef uint64_t ends
    for robot in range(count):
        start, turned = position.cells[robot], position.turned[robot] if turn else 0
        ends = slide(&sweep.board, start, position.cells, count)
        for move in range(4):
            position.cells[robot] = end_at(ends, move)
            if turn:
                position.turned[robot] = turned | axis_of(move) * (end_at(ends, move) != start)
            find_addresses(sweep, position, lead, count - 1, turn, &addresses[4 * robot + move])
        position.cells[robot], position.turned[robot] = start, turned
    for move in range(4 * count):
        marks[move] = least_length(sweep, &addresses[move], turn) == length


cdef inline Cells leads_of_length(
    const Sweep *sweep, int length, int a, int b, int c, bint turn
) noexcept nogil:
    """Return the lead cells with which this placement is a fresh start of that length.

    Under the vortex a position counts once, with its last robot as the lead.
    """
    cdef size_t placement = row_of(sweep, b, c) + a
    cdef int code = length ^ length >> 1, last = last_helper(sweep, a, b, c), i
    cdef Cells leads = sweep.above[last] if sweep.vortex else free_cells(sweep, a, b, c), plane
    for i in range(bit_length(sweep.length)):
        if not turn:
            plane = sets_in(&sweep.planes[i])[placement]
        elif sweep.vortex:
            plane = starts_in(sweep, &sweep.starts.planes[i], placement, last)
        else:
            plane = fresh_starts(sweep, &sweep.planes[i], placement)
        leads = both(leads, plane) if code >> i & 1 else without(leads, plane)
    return leads


cdef inline void select_positions(
    const Sweep *sweep, int length, bint turn, const int64_t *ranks, size_t wanted, uint8_t *found
) noexcept nogil:
    """Find the positions that have these rising ranks among those of a length.

    Each is written as four cells: the lead's, and then three helpers'.
    """
    cdef int a, b, c, lead = 0
    cdef int64_t passed = 0
    cdef const int64_t *end = ranks + wanted
    cdef Cells leads
    cdef Walk walk
    for c in range(sweep.first_c, sweep.last_c + 1):
        for b in range(sweep.first_b, c if ranks < end else 0):
            for a in range(sweep.first_a, b):
                leads = leads_of_length(sweep, length, a, b, c, turn)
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
