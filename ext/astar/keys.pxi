# Keys: how the helpers' cells and the lead's page are packed. structs.pxi draws a key.


cdef void set_layout(Search *search) noexcept nogil:
    """Choose the widths of a key's fields."""
    cdef int robot
    search.helpers = search.task.robot_count - 1
    search.cell_bits = bit_length(search.board.count - 1)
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
    """The bits that a key needs in a search that is not general."""
    cdef int last = search.board.count - 1, bits = bit_length(last)
    return (search.task.robot_count - 1) * bits + 2 + search.board.large * bit_length(last >> 8)


cdef int bit_length(int number) noexcept nogil:
    cdef int bits = 1
    while number >> bits:
        bits += 1
    return bits


# ---- Pages: the lead's cells in sections of 256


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
    """Tabulate the lead's slides against walls within the first section, which is the busiest."""
    cdef int number, start, direction, end
    pages.staying = all_cells()
    memset(pages.moves, 0, sizeof(pages.moves))
    for number in range(SET_SIZE):
        start = pages.cell_of[number]
        for direction in range(4):
            end = wall_stop(board, start, direction)
            if pages.number_of[end] < SET_SIZE:
                add(&pages.moves[number][1 + goal.distance[end] - goal.distance[start]],
                    only(pages.number_of[end]))
            else:
                pages.staying = without(pages.staying, only(number))


cdef inline int number_cell(Pages *pages, int cell, int count) noexcept nogil:
    """Give the cell the next number, unless it has one. Returns how many are numbered."""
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
    """The key with its page replaced."""
    return key & (<uint64_t>1 << search.page_shift) - 1 | page << search.page_shift


cdef inline Item item_for(const Search *search, const State *state) noexcept nogil:
    cdef int number = number_of(search, state.lead)
    cdef Item item
    item.key = on_page(search, state.placement, page_for(search, number, state.mode))
    item.leads = only(number & 255)
    return item


# ---- Placements


cdef inline int helper_at(const Search *search, uint64_t key, int index) noexcept nogil:
    return key >> index * search.cell_bits & (1 << search.cell_bits) - 1


cdef inline void unpack(const Search *search, uint64_t key, int *cells, int n) noexcept nogil:
    cdef int i
    for i in range(n):
        cells[i] = helper_at(search, key, i)


cdef inline void others_than(const int *helpers, int mover, int *others, int n) noexcept nogil:
    """Copy the `n` helpers, less the mover, to `others`."""
    cdef int i
    for i in range(n - 1):
        others[i] = helpers[i + (i >= mover)]


cdef inline uint64_t remove_helper(int bits, uint64_t key, int index) noexcept nogil:
    return key & (<uint64_t>1 << index * bits) - 1 | key >> (index + 1) * bits << index * bits


cdef inline int one_if_less(int a, int b) noexcept nogil:
    """1 if a < b and otherwise 0, for counting in an unrolled loop. Both are from 0 to 2^30.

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


# ---- The keys of a general search
#
# Helpers are interchangeable only within a role, so their cells are sorted by *rank* first: the
# role, plus 8 if the helper has a further target.
#
#     key  = | section | lead's role | lead's bar | owed | helpers' bars | helpers' cells |
#                      |              mode               |           placement            |
#
# A *bar* is 1 plus the direction in which a robot may not set off, or 0. Bars are there only where
# rebounds are forbidden, and the role only where robots of different roles may take the target.
#
# Where all that needs more than 64 bits, the cells are replaced by their entry's number in a spare
# shard, the *directory*, which has them in place of a set. Such a search is general whatever its
# rules. It has one thread, so the numbers are always the same.

cdef enum:
    BAR_BITS = 3
    NUMBER_BITS = 32


cdef void widen_layout(Search *search) noexcept nogil:
    """Add the fields of a general key to those that `set_layout` has chosen."""
    cdef Rules *rules = &search.rules
    cdef int bars = BAR_BITS * search.no_rebound, lead, page_bits, bits
    cdef bint roles_differ = False
    rules.first_role = NONE
    for lead in range(search.task.robot_count):
        if general_start_layer(search, lead) != UNLIMITED:
            roles_differ |= rules.first_role not in (NONE, rules.role[lead])
            rules.first_role = rules.role[lead]
            rank_helpers(search, lead)
    rules.first_role *= not roles_differ
    rules.role_shift = 2 + bars
    search.mode_bits = rules.role_shift + 3 * roles_differ
    page_bits = search.mode_bits + search.board.large * bit_length(search.pages.sections - 1)
    bits = search.helpers * (search.cell_bits + bars) + page_bits
    search.numbered = bits > search.tuning.key_bits
    rules.is_simple = not (search.numbered or search.no_rebound or search.board.large)
    rules.bar_shift = NUMBER_BITS if search.numbered else search.helpers * search.cell_bits
    search.page_shift = rules.bar_shift + search.helpers * bars
    page_bits *= search.paged or search.mode_bits > 2  # or else the page is always 0
    search.wide = search.numbered or search.page_shift + page_bits > 32


cdef inline Shard *directory_of(const Search *search) noexcept nogil:
    return <Shard *>&search.shards[1]


cdef uint64_t number_for(Search *search, const int *cells, bint adds) noexcept nogil:
    """The number of these cells, which `adds` gives them if need be; or 0, which no key has.

    A failure to add them halts the search.
    """
    cdef Shard *directory = directory_of(search)
    cdef size_t size = search.helpers * sizeof(int)
    cdef uint64_t number
    cdef Item item
    cdef int i
    if adds and shared_read(&search.budget.halt) != RUNNING:
        return 0  # the table may have been left half grown
    item.key, item.leads = 0, all_cells()
    memcpy(&item.leads, cells, size)
    for i in range(search.helpers):
        item.key = (item.key ^ item.key >> 32 ^ cells[i]) * GOLDEN
    while True:  # other cells may have the same hash, and then the next one is tried
        number = find_slot(directory.table, entries_of(directory), item.key, True)[8]
        if not number or not memcmp(sets_of(directory) + number, cells, size):
            break
        item.key += 1
    if number or not adds:
        return number
    return 0 if store(search, directory, &item, 1) < 0 else directory.count - 1


cdef inline void find_helpers(const Search *search, uint64_t key, int *cells, int n) noexcept nogil:
    """Write out the helpers' cells, as `unpack` does, but for numbered keys too."""
    if search.numbered:
        memcpy(cells, sets_of(directory_of(search)) + <uint32_t>key, n * sizeof(int))
    else:
        unpack(search, key, cells, n)


cdef inline bint has_one_lead_role(const Search *search) noexcept nogil:
    return search.mode_bits == search.rules.role_shift


cdef inline int lead_role_of(const Search *search, uint64_t key) noexcept nogil:
    cdef const Rules *rules = &search.rules
    return rules.first_role + (mode_of(search, page_of(search, key)) >> rules.role_shift)


cdef inline void split_key(
    const Search *search, KeyParts *parts, uint64_t key, int n
) noexcept nogil:
    cdef const Rules *rules = &search.rules
    parts.page = page_of(search, key)
    parts.lead_role = lead_role_of(search, key)
    parts.ranks = rules.ranks[parts.lead_role]
    parts.packed_bars = on_page(search, key, 0) >> rules.bar_shift
    parts.packed_cells = key & (<uint64_t>1 << rules.bar_shift) - 1
    find_helpers(search, key, parts.cells, n)


cdef inline uint64_t key_after(
    Search *search, const KeyParts *parts, int mover, int cell, int bar, int n, bint adds
) noexcept nogil:
    """The key with one helper on another cell, and with this bar."""
    cdef int bits = search.cell_bits, order = parts.ranks[mover] << 14 | cell, index = 0, i
    cdef int cells[ASTAR_ROBOTS]
    cdef uint64_t key, bars
    for i in range(n):
        index += one_if_less(parts.ranks[i] << 14 | parts.cells[i], order)
    index -= one_if_less(parts.cells[mover], cell)  # the mover itself, at its old cell
    if search.numbered:
        others_than(parts.cells, mover, cells, n)
        memmove(cells + index + 1, cells + index, (n - 1 - index) * sizeof(int))
        cells[index] = cell
        key = number_for(search, cells, adds)
    else:
        key = insert_field(bits, remove_helper(bits, parts.packed_cells, mover), index, cell)
    if search.no_rebound:
        bars = insert_field(BAR_BITS, remove_helper(BAR_BITS, parts.packed_bars, mover), index, bar)
        key |= bars << search.rules.bar_shift
    return key | <uint64_t>parts.page << search.page_shift


cdef inline int bar_after(const Search *search, int heading) noexcept nogil:
    """The bar of a robot whose last move ended in this direction."""
    return 1 + (heading ^ 2) if search.no_rebound and heading != NONE else 0


cdef inline int barred_way(const Search *search, uint64_t key, int robot) noexcept nogil:
    """The direction in which a robot may not set off, or NONE. The lead is after the helpers."""
    if not search.no_rebound:
        return NONE
    if robot == search.helpers:
        return (page_of(search, key) >> 2 & 7) - 1
    return (<int>(key >> search.rules.bar_shift + BAR_BITS * robot) & 7) - 1
