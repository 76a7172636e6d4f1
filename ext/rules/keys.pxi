# The keys of a general search. Helpers are interchangeable only within a role, so their cells are
# sorted by *rank* first: the role, plus 8 if it has a further target.
#
#     key  = | section | lead's role | lead's bar | owed | helpers' bars | helpers' cells |
#                      |              mode               |           placement            |
#
# A *bar* is 1 plus the way that a robot may not set off, or 0. Bars are there only where rebounds
# are forbidden, and the role only where robots of different roles may take the target.
#
# Where all that needs more than 64 bits, the cells are replaced by their entry's number in a spare
# shard, the *directory*, which has them in place of a set. Such a search is general whatever its
# rules. It has one thread, so the numbers are always the same.

cdef enum:
    BAR_BITS = 3
    NUMBER_BITS = 32


cdef void widen_layout(Search *search) noexcept nogil:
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
    rules.bar_shift = NUMBER_BITS if search.numbered else search.helpers * search.cell_bits
    search.page_shift = rules.bar_shift + search.helpers * bars
    page_bits *= search.paged or search.mode_bits > 2  # or else the page is always 0
    search.wide = search.numbered or search.page_shift + page_bits > 32


cdef inline Shard *directory_of(const Search *search) noexcept nogil:
    return <Shard *>&search.shards[1]


cdef uint64_t number_for(Search *search, const int *cells, bint adds) noexcept nogil:
    """The number of these cells, or 0, which no key has. A failure to add them halts the search."""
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
    """As `unpack`, for any key."""
    if search.numbered:
        memcpy(cells, sets_of(directory_of(search)) + <uint32_t>key, n * sizeof(int))
    else:
        unpack(search, key, cells, n)


cdef inline void set_scene(const Search *search, Scene *scene, uint64_t key, int n) noexcept nogil:
    cdef const Rules *rules = &search.rules
    scene.page = page_of(search, key)
    scene.lead_role = rules.first_role + (mode_of(search, scene.page) >> rules.role_shift)
    scene.ranks = rules.ranks[scene.lead_role]
    scene.packed_bars = on_page(search, key, 0) >> rules.bar_shift
    scene.packed_cells = key & (<uint64_t>1 << rules.bar_shift) - 1
    find_helpers(search, key, scene.cells, n)


cdef inline uint64_t key_after(
    Search *search, const Scene *scene, int mover, int cell, int bar, int n, bint adds
) noexcept nogil:
    """The scene's key with one helper elsewhere."""
    cdef int bits = search.cell_bits, order = scene.ranks[mover] << 14 | cell, index = 0, i
    cdef int cells[MAX_ROBOTS]
    cdef uint64_t key, bars
    for i in range(n):
        index += one_if_less(scene.ranks[i] << 14 | scene.cells[i], order)
    index -= one_if_less(scene.cells[mover], cell)  # the mover itself, at its old cell
    if search.numbered:
        others_than(scene.cells, mover, cells, n)
        memmove(cells + index + 1, cells + index, (n - 1 - index) * sizeof(int))
        cells[index] = cell
        key = number_for(search, cells, adds)
    else:
        key = insert_field(bits, remove_helper(bits, scene.packed_cells, mover), index, cell)
    if search.no_rebound:
        bars = insert_field(BAR_BITS, remove_helper(BAR_BITS, scene.packed_bars, mover), index, bar)
        key |= bars << search.rules.bar_shift
    return key | <uint64_t>scene.page << search.page_shift


cdef inline int bar_after(const Search *search, int heading) noexcept nogil:
    return 1 + (heading ^ 2) if search.no_rebound and heading != NONE else 0


cdef inline int barred_way(const Search *search, uint64_t key, int robot) noexcept nogil:
    """The way that a helper, or after them the lead, may not set off; or NONE."""
    if not search.no_rebound:
        return NONE
    if robot == search.helpers:
        return (page_of(search, key) >> 2 & 7) - 1
    return (<int>(key >> search.rules.bar_shift + BAR_BITS * robot) & 7) - 1
