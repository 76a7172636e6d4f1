# The lead's moves. One that gets a step nearer to the target stays in the layer, and is followed
# at once; the others wait for one or two layers.


cdef int finish_layer(Search *search, Shard *shard) noexcept nogil:
    """A phase: add the lead's moves to the layer, and make it the frontier."""
    cdef Items *due = &shard.waiting[search.layer % 3]
    if search.shard_count > 1 and collect_mail(search, shard) < 0:
        return -1
    shard.frontier.count = 0
    if search.helpers == 3 and search.task.packed:
        return close_layer(search, shard, due, 3, True)
    if search.helpers == 3:
        return close_layer(search, shard, due, 3, False)
    if search.helpers == 4:
        return close_layer(search, shard, due, 4, False)
    return close_layer(search, shard, due, search.helpers, False)


cdef inline int close_layer(
    Search *search, Shard *shard, Items *due, int n, bint flat
) noexcept nogil:
    """With `flat`, there are known to be no potentials and no pages."""
    cdef size_t first, last
    # This repeats only when a move that stays in the layer leads to another key.
    while due.count or shard.open_from < shard.count:
        if search.filter_kind != UNFILTERED:
            drop_hopeless(search, due, n)
        if store_all(search, shard, due) < 0:
            return -1
        while shard.open_from < shard.count:
            first, last = shard.open_from, min(shard.count, shard.open_from + 256)
            if search.general and not flat:
                if close_general_entries(search, shard, first, last) < 0:
                    return -1
            elif close_entries(search, shard, first, last, n, flat) < 0:
                return -1
            shard.open_from = last
    return 0


cdef inline int close_entries(
    Search *search, Shard *shard, size_t first, size_t last, int n, bint flat
) noexcept nogil:
    cdef const Entry *entries = entries_of(shard)
    cdef Cells *sets = sets_of(shard)
    cdef Items *later = &shard.waiting[(search.layer + 1) % 3]
    cdef Items *latest = &shard.waiting[(search.layer + 2) % 3]
    cdef int number = number_of(search, search.task.target), goal_page = page_for(search, number, 0)
    cdef int helpers[MAX_ROBOTS]
    cdef Cells costs[3]
    cdef Cells solved = no_cells()
    cdef bint paged = search.paged and not flat
    cdef int64_t states = 0
    cdef Item item
    cdef size_t entry
    if (poll(&search.budget, shard.index == 0) < 0
            or make_room(&search.budget, &shard.frontier, last - first) < 0
            or make_room(&search.budget, later, last - first) < 0
            or make_room(&search.budget, latest, last - first) < 0):
        return -1
    cdef Item *closed = items_of(&shard.frontier) + shard.frontier.count - first
    for entry in range(first, first if flat else last):
        prefetch(sets + entries[entry].previous)
    for entry in range(first, last):
        item.key, item.leads = entries[entry].key, sets[entry]
        if not flat:
            item.leads = without(item.leads, sets[entries[entry].previous])
        unpack(search, item.key, helpers, n)
        if not paged or not (search.board.large or page_of(search, item.key)):
            states += move_lead(search, &item, sets + entry, helpers, n, costs, flat)
        elif move_lead_between_pages(
                search, shard, &item, sets + entry, helpers, n, costs, last - entry) < 0:
            return -1
        push(later, item.key, without(costs[1], sets[entry]))
        if not flat:
            push(latest, item.key, without(costs[2], either(costs[1], sets[entry])))
        if not paged or page_of(search, item.key) == goal_page:
            add(&solved, item.leads)
        closed[entry] = item
    shard.frontier.count += last - first
    shard.states += states
    shard.at_goal |= has(solved, number & 255)
    return 0


cdef inline int move_lead(
    const Search *search, Item *item, Cells *seen, const int *helpers, int n, Cells *costs,
    bint flat
) noexcept nogil:
    """Sort the lead's moves into `costs`, following those that cost 0. Returns the states moved."""
    cdef const Board *board = &search.board
    cdef Cells fresh = item.leads, in_line = no_cells()
    cdef Walk walk
    cdef int states = 0, cell, i
    for i in range(n):
        add(&in_line, board.cross[helpers[i]])
    costs[0], costs[1], costs[2] = no_cells(), no_cells(), no_cells()
    while True:
        # Most cells have no helper in line with them, and a table knows their moves.
        start_walk(&walk, without(fresh, in_line))
        while walk.used:
            cell = next_cell(&walk)
            sort_moves(&search.goal, cell, board.moves[cell], costs, flat)
            states += 1
        start_walk(&walk, both(fresh, in_line))
        while walk.used:
            cell = next_cell(&walk)
            sort_moves(&search.goal, cell, cells_at(slide(board, cell, helpers, n)), costs, flat)
            states += 1
        fresh = without(costs[0], seen[0])
        if flat or not meet(fresh, fresh):
            return states
        add(seen, fresh)
        add(&item.leads, fresh)


cdef inline void sort_moves(
    const Goal *goal, int start, Cells ends, Cells *costs, bint flat
) noexcept nogil:
    cdef const Cells *level = goal.level + goal.potential[start]
    add(&costs[0], both(ends, level[0]))
    add(&costs[1], ends if flat else both(ends, level[1]))
    add(&costs[2], ends)  # the cheaper ones too: the caller takes them out


cdef inline int move_lead_between_pages(
    Search *search, Shard *shard, Item *item, Cells *seen, const int *helpers, int n, Cells *costs,
    size_t spare
) noexcept nogil:
    """The same where a move may change the page. Leaves `spare` room in the waiting lists."""
    cdef const Pages *pages = &search.pages
    cdef const uint16_t *potential = search.goal.potential
    cdef int page = page_of(search, item.key), used = 0, start, end, direction, number, slot, i
    cdef int slots[4 * MAX_SECTIONS * 3]  # those of `by_page` in use: 3 * page + cost
    cdef Cells *own = shard.by_page + 3 * page
    cdef Cells fresh = item.leads, plain = no_cells() if page else pages.staying
    cdef Items *waiting
    cdef uint64_t ends
    cdef Walk walk
    for i in range(0 if page else n):
        plain = without(plain, in_line_with(search, 0, helpers[i]))
    costs[0], costs[1], costs[2] = no_cells(), no_cells(), no_cells()
    while meet(fresh, fresh):
        start_walk(&walk, both(fresh, plain))
        while walk.used:
            number = next_cell(&walk)
            for i in range(3):
                add(costs + i, pages.moves[number][i])
            shard.states += 1
        start_walk(&walk, without(fresh, plain))
        while walk.used:
            start = cell_of(search, page, next_cell(&walk))
            ends = slide(&search.board, start, helpers, n)
            shard.states += 1
            for direction in range(4):
                end = end_at(ends, direction)
                number = number_of(search, end)
                slot = 3 * page_for(search, number, page & 3 & ~axis_of(direction))
                slot = 3 * page if end == start else slot  # where it is seen already
                slot += 1 + potential[end] - potential[start]
                if <unsigned>(slot - 3 * page) > 2 and not meet(shard.by_page[slot], all_cells()):
                    slots[used], used = slot, used + 1
                add(&shard.by_page[slot], only(number & 255))
        fresh = without(either(costs[0], own[0]), seen[0])
        add(seen, fresh)
        add(&item.leads, fresh)
    for i in range(3):
        costs[i], own[i] = either(costs[i], own[i]), no_cells()
    for i in range(used):
        slot = slots[i]
        waiting = &shard.waiting[(search.layer + slot) % 3]
        if make_room(&search.budget, waiting, 1 + spare) < 0:
            return -1
        push(waiting, on_page(search, item.key, slot // 3), shard.by_page[slot])
        shard.by_page[slot] = no_cells()
    return 0
