# Keys, and the numbering of the lead's cells on large boards. structs.pxd draws a key.


cdef void set_layout(Search *search) noexcept nogil:
    """Choose the widths of a key's fields."""
    cdef int robot
    search.helpers = search.task.robot_count - 1
    search.cell_bits = 7 if search.task.packed else bit_length(search.board.count - 1)
    search.page_shift = search.helpers * search.cell_bits
    search.mode_bits, search.paged = 2, search.board.large
    for robot in range(search.task.robot_count):
        search.paged |= may_lead(search, robot) and owed_at_start(search, robot) != 0
    search.pages.sections = (search.board.count + SET_SIZE - 1) // SET_SIZE
    if search.general:
        widen_layout(search)
    else:
        search.wide = plain_key_bits(search) - 2 * (not search.paged) > 32


cdef int plain_key_bits(const Search *search) noexcept nogil:
    cdef int last = search.board.count - 1, bits = bit_length(last)
    return (search.task.robot_count - 1) * bits + 2 + search.board.large * bit_length(last >> 8)


cdef int bit_length(int number) noexcept nogil:
    cdef int bits = 1
    while number >> bits:
        bits += 1
    return bits


cdef void number_cells(Pages *pages, const Board *board, const Task *task) noexcept nogil:
    """Number the cells roughly in the order that the lead may get to them.

    Any numbering is correct. This one puts most of a search into the first few sections, so that a
    placement needs few keys. It follows slides against walls, and at a slower pace adds the
    neighbours of those cells, where one robot can stop against another.
    """
    cdef int count = 0, slid = 0, beside = 0, unseen = 0, cell, direction, number
    memset(pages.number_of, 0xFF, board.count * sizeof(uint16_t))
    for number in range(task.robot_count):
        count = number_cell(pages, task.robots[number], count)
    while count < board.count:
        if slid < count and slid < 16 * (beside + 8):
            for direction in range(4):
                count = number_cell(pages, wall_stop(board, pages.cell_of[slid], direction), count)
            slid += 1
        elif beside < count:
            cell = pages.cell_of[beside]
            for direction in range(4):
                if board.room[cell][direction]:
                    count = number_cell(pages, cell + board.stride[direction], count)
            beside += 1
        else:
            count = number_cell(pages, unseen, count)
            unseen += 1
    for number in range(pages.sections):
        memset(pages.lines[number], 0, (board.width + board.height) * sizeof(Cells))
    for cell in range(board.count):
        number = pages.number_of[cell]
        pages.line_of[cell][:] = [cell // board.width, board.height + cell % board.width]
        for direction in range(2):
            add(&pages.lines[number >> 8][pages.line_of[cell][direction]], only(number & 255))


cdef void list_first_moves(Pages *pages, const Board *board, const Goal *goal) noexcept nogil:
    cdef int number, start, direction, end
    pages.staying = all_cells()
    memset(pages.moves, 0, sizeof(pages.moves))
    for number in range(SET_SIZE):
        start = pages.cell_of[number]
        for direction in range(4):
            end = wall_stop(board, start, direction)
            if pages.number_of[end] < SET_SIZE:
                add(&pages.moves[number][1 + goal.potential[end] - goal.potential[start]],
                    only(pages.number_of[end]))
            else:
                pages.staying = without(pages.staying, only(number))


cdef inline int number_cell(Pages *pages, int cell, int count) noexcept nogil:
    if pages.number_of[cell] != FAR:
        return count
    pages.number_of[cell], pages.cell_of[count] = count, cell
    return count + 1


cdef inline int number_of(const Search *search, int cell) noexcept nogil:
    return search.pages.number_of[cell] if search.board.large else cell


cdef inline int cell_of(const Search *search, int page, int bit) noexcept nogil:
    if not search.board.large:
        return bit
    return search.pages.cell_of[page >> search.mode_bits << 8 | bit]


cdef inline Cells in_line_with(const Search *search, int page, int cell) noexcept nogil:
    """The lead cells of this page that a slide from `cell` could meet, and perhaps more."""
    if not search.board.large:
        return search.board.cross[cell]
    cdef const Cells *lines = search.pages.lines[page >> search.mode_bits]
    return either(lines[search.pages.line_of[cell][0]], lines[search.pages.line_of[cell][1]])


cdef inline int page_for(const Search *search, int number, int mode) noexcept nogil:
    return number >> 8 << search.mode_bits | mode


cdef inline int mode_of(const Search *search, int page) noexcept nogil:
    return page & (1 << search.mode_bits) - 1


cdef inline int page_of(const Search *search, uint64_t key) noexcept nogil:
    return <int>(key >> search.page_shift)


cdef inline int section_of(const Search *search, uint64_t key) noexcept nogil:
    return page_of(search, key) >> search.mode_bits


cdef inline uint64_t on_page(const Search *search, uint64_t key, uint64_t page) noexcept nogil:
    return key & (<uint64_t>1 << search.page_shift) - 1 | page << search.page_shift


cdef inline Item item_for(const Search *search, const State *state) noexcept nogil:
    cdef int number = number_of(search, state.lead)
    cdef Item item
    item.key = on_page(search, state.placement, page_for(search, number, state.mode))
    item.leads = only(number & 255)
    return item


cdef inline int helper_at(const Search *search, uint64_t key, int index) noexcept nogil:
    return key >> index * search.cell_bits & (1 << search.cell_bits) - 1


cdef inline void unpack(const Search *search, uint64_t key, int *cells, int n) noexcept nogil:
    cdef int i
    for i in range(n):
        cells[i] = helper_at(search, key, i)


cdef inline void others_than(const int *helpers, int mover, int *others, int n) noexcept nogil:
    cdef int i
    for i in range(n - 1):
        others[i] = helpers[i + (i >= mover)]


cdef inline uint64_t remove_helper(int bits, uint64_t key, int index) noexcept nogil:
    return key & (<uint64_t>1 << index * bits) - 1 | key >> (index + 1) * bits << index * bits


cdef inline int one_if_less(int a, int b) noexcept nogil:
    """For counting in a loop that gets unrolled. Both are from 0 to 2^30.

    GCC 12 can vectorise a sum of comparisons there wrongly, as it did for Arm64: each adds -1.
    """
    return <uint32_t>(a - b) >> 31


cdef inline uint64_t insert_helper(
    int bits, uint64_t key, const int *others, int n, int cell
) noexcept nogil:
    """Put a helper into the key of the `n` others, where it keeps the cells sorted."""
    cdef int below = 0, i
    for i in range(n):
        below += one_if_less(others[i], cell)
    return insert_field(bits, key, below, cell)


cdef inline uint64_t insert_field(int bits, uint64_t key, int index, int value) noexcept nogil:
    cdef uint64_t low = key & (<uint64_t>1 << index * bits) - 1
    return low | <uint64_t>value << index * bits | (key - low) << bits
