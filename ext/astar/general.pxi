# The moves of a general search: what moves.pxi does, with diagonals and bars.
#
# A helper with a further target counts in the heuristic, so its moves are made as the lead's
# are: when a layer is closed, to wait for 0, 1 or 2 layers.


cdef int expand_general(
    Search *search, Shard *shard, const Item *item, const Item *end
) noexcept nogil:
    if search.helpers == 3:
        return move_free_helpers(search, shard, item, end, 3)
    if search.helpers == 4:
        return move_free_helpers(search, shard, item, end, 4)
    return move_free_helpers(search, shard, item, end, search.helpers)


cdef inline int move_free_helpers(
    Search *search, Shard *shard, const Item *item, const Item *end, int n
) noexcept nogil:
    cdef Item *child = shard.batch
    cdef KeyParts parts
    cdef int mover
    while item < end:
        split_key(search, &parts, item.key, n)
        for mover in range(search.rules.free_helpers):
            child = move_general_helper(search, item, &parts, mover, child, n)
            if child >= shard.batch + <int>BATCH:
                if flush_batch(search, shard, child - shard.batch) < 0:
                    return -1
                child = shard.batch
        item += 1
    return flush_batch(search, shard, child - shard.batch)


cdef inline Item *move_general_helper(
    Search *search, const Item *item, const KeyParts *parts, int mover, Item *child, int n
) noexcept nogil:
    """Write out up to 4 x 256 children. A lead near the helper's way gets a slide of its own."""
    cdef int start = parts.cells[mover], role = parts.ranks[mover] & 7, bit, direction
    cdef int barred = barred_way(search, item.key, mover)
    cdef int others[ASTAR_ROBOTS]  # and room for the lead
    cdef uint64_t lanes, cut, differing
    cdef Cells clear[4]
    cdef Paths paths
    cdef Walk walk
    others_than(parts.cells, mover, others, n)
    paths.page, paths.near, paths.turned = parts.page, in_line_with(search, parts.page, start), 0
    lanes = bent_slide(search, role, start, others, n - 1, &paths)
    for direction in range(4):
        clear[direction] = item.leads
    start_walk(&walk, both(item.leads, paths.near))
    while walk.used:
        bit = next_cell(&walk)
        others[n - 1] = cell_of(search, parts.page, bit)
        cut = bent_slide(search, role, start, others, n, &paths)
        differing = cut ^ lanes
        while differing:
            direction = lowest_bit(differing) >> 4
            differing &= ~(<uint64_t>0xFFFF << 16 * direction)
            clear[direction] = without(clear[direction], only(bit))
            child += write_child(search, parts, mover, end_at(cut, direction), only(bit), others,
                                 child, n) & (direction != barred)
    for direction in range(4):
        child += write_child(search, parts, mover, end_at(lanes, direction), clear[direction],
                             others, child, n) & (direction != barred)
    return child


cdef inline bint write_child(
    Search *search, const KeyParts *parts, int mover, int lane, Cells leads, const int *others,
    Item *child, int n
) noexcept nogil:
    """Write the child in which a helper ends as `lane` says. Returns whether to keep it."""
    cdef int end = lane & LANE_CELL, kind = search.filter_kind
    cdef const Filter *filter = search.filters + (parts.page >> search.mode_bits)
    if kind != UNFILTERED:
        leads = both(leads, either(alive(search, filter, others, n - 1, kind),
                                   alive_with(search, filter, end, others, n - 1, kind)))
    cdef bint is_kept = meet(leads, leads) & (end != parts.cells[mover])
    child.leads = leads
    child.key = key_after(search, parts, mover, end, bar_after(search, lane >> 14), n, is_kept)
    return is_kept


cdef int close_general_entries(
    Search *search, Shard *shard, size_t first, size_t last
) noexcept nogil:
    """As `close_entries`: move the robots that have a target, and add to the frontier."""
    if poll(&search.budget, shard.index == 0) < 0:
        return -1
    if make_room(&search.budget, &shard.frontier, last - first) < 0:
        return -1
    if search.helpers == 3:
        return close_each(search, shard, first, last, 3)
    return close_each(search, shard, first, last, search.helpers)


cdef inline int close_each(
    Search *search, Shard *shard, size_t first, size_t last, int n
) noexcept nogil:
    cdef const Entry *entries = entries_of(shard)
    cdef Cells *sets = sets_of(shard)
    cdef KeyParts parts
    cdef Item item
    cdef size_t entry
    cdef int mover
    for entry in range(first, last):
        prefetch(sets + entries[entry].previous)
    for entry in range(first, last):
        item.key = entries[entry].key
        item.leads = without(sets[entry], sets[entries[entry].previous])
        split_key(search, &parts, item.key, n)
        if move_general_lead(search, shard, &item, &parts, sets + entry, n) < 0:
            return -1
        for mover in range(search.rules.free_helpers, n):
            if move_to_further_target(search, shard, &item, &parts, mover, n) < 0:
                return -1
        push(&shard.frontier, item.key, item.leads)
        shard.at_goal |= holds_goal(search, &item)
    return 0


cdef inline int put_off(
    Search *search, Shard *shard, int cost, uint64_t key, Cells leads
) noexcept nogil:
    """Queue the states to be stored `cost` layers from now."""
    cdef Items *waiting = &shard.waiting[<unsigned>(search.layer + cost) % 3]
    if make_room(&search.budget, waiting, 1) < 0:
        return -1
    push(waiting, key, leads)
    return 0


cdef inline int move_general_lead(
    Search *search, Shard *shard, Item *item, const KeyParts *parts, Cells *seen, int n
) noexcept nogil:
    """As `move_lead`, but queue the moves that cost 1 or 2 here. Returns 0 or -1."""
    cdef const Goal *goal = &search.rules.goals[parts.lead_role]
    cdef bint keeps_page = not (search.board.large or search.no_rebound or parts.page & 3)
    cdef Cells fresh = item.leads, in_line = search.rules.bending if keeps_page else all_cells()
    cdef Cells costs[3]
    cdef uint64_t lanes
    cdef Paths paths
    cdef Walk walk
    cdef int start, i
    for i in range(n if keeps_page else 0):
        add(&in_line, search.board.cross[parts.cells[i]])
    costs[0], costs[1], costs[2] = no_cells(), no_cells(), no_cells()
    paths.page, paths.near = parts.page, no_cells()
    while meet(fresh, fresh):
        start_walk(&walk, without(fresh, in_line))
        while walk.used:
            start = next_cell(&walk)
            sort_moves(goal, start, search.board.moves[start], costs)
            shard.states += 1
        start_walk(&walk, both(fresh, in_line))
        while walk.used:
            start, paths.turned = cell_of(search, parts.page, next_cell(&walk)), 0
            lanes = bent_slide(search, parts.lead_role, start, parts.cells, n, &paths)
            shard.states += 1
            if keeps_page:
                sort_moves(goal, start, cells_at(lanes & ~ALL_HEADINGS), costs)
            elif sort_onto_pages(
                    search, shard, item.key, goal, start, lanes, paths.turned, costs) < 0:
                return -1
        fresh = without(costs[0], seen[0])
        add(seen, fresh)
        add(&item.leads, fresh)
    if put_off(search, shard, 1, item.key, without(costs[1], seen[0])) < 0:
        return -1
    return put_off(search, shard, 2, item.key, without(costs[2], either(costs[1], seen[0])))


cdef int sort_onto_pages(
    Search *search, Shard *shard, uint64_t key, const Goal *goal, int start, uint64_t lanes,
    int turned, Cells *costs
) noexcept nogil:
    """Add the lead's moves from one cell to `costs`, or put off those that leave the page."""
    cdef int page = page_of(search, key), barred = barred_way(search, key, search.helpers)
    cdef int role = mode_of(search, page) >> search.rules.role_shift << search.rules.role_shift
    cdef int direction, end, cost, mode, number, new_page
    for direction in range(4):
        end = end_at(lanes, direction) & LANE_CELL
        if end == start or direction == barred:
            continue
        mode = 0 if turned >> direction & 1 else page & 3 & ~axis_of(direction)
        mode |= role | bar_after(search, end_at(lanes, direction) >> 14) << 2
        number, cost = number_of(search, end), 1 + goal.distance[end] - goal.distance[start]
        new_page = page_for(search, number, mode)
        if new_page == page:
            add(&costs[cost], only(number & 255))
        elif put_off(search, shard, cost, on_page(search, key, new_page), only(number & 255)) < 0:
            return -1
    return 0


cdef inline int move_to_further_target(
    Search *search, Shard *shard, const Item *item, const KeyParts *parts, int mover, int n
) noexcept nogil:
    """Queue the moves of a helper that has a target, each by its cost."""
    cdef const uint16_t *distance = distances_of(search, parts.ranks[mover])
    cdef const Item *end = move_general_helper(search, item, parts, mover, shard.batch, n)
    cdef const Item *child = shard.batch
    cdef KeyParts after
    cdef int cost
    while child < end:
        split_key(search, &after, child.key, n)  # it has a role of its own, so it keeps its field
        cost = 1 + distance[after.cells[mover]] - distance[parts.cells[mover]]
        if search.numbered and poll(&search.budget, True) < 0:
            return -1
        if put_off(search, shard, cost, child.key, child.leads) < 0:
            return -1
        child += 1
    return 0
