# The moves of a general search: what moves.pxi does, with diagonals and bars.
#
# A helper with a further target counts in the heuristic, so its moves are made as the lead's
# are: when a layer is closed, to wait for 0, 1 or 2 layers.


cdef int expand_general(
    Search *search, Shard *shard, const Item *item, const Item *end
) noexcept nogil:
    if not search.rules.is_simple:
        if search.helpers == 3:
            return move_free_helpers(search, shard, item, end, 3, False)
        return move_free_helpers(search, shard, item, end, search.helpers, False)
    if search.helpers == 3:
        return move_free_helpers(search, shard, item, end, 3, True)
    if search.helpers == 4:
        return move_free_helpers(search, shard, item, end, 4, True)
    return move_free_helpers(search, shard, item, end, search.helpers, True)


cdef inline int move_free_helpers(
    Search *search, Shard *shard, const Item *item, const Item *end, int n, bint simple
) noexcept nogil:
    cdef Item *child = shard.batch
    cdef KeyParts parts
    cdef int mover
    while item < end:
        split_key(search, &parts, item.key, n)
        for mover in range(search.rules.free_helpers):
            if simple:
                child = move_simple_helper(search, item, &parts, mover, child, n)
            else:
                child = move_general_helper(search, item, &parts, mover, child, n)
            if child >= shard.batch + <int>BATCH:
                if flush_children(search, shard, child, n, simple) < 0:
                    return -1
                child = shard.batch
        item += 1
    return flush_children(search, shard, child, n, simple)


cdef inline int flush_children(
    Search *search, Shard *shard, const Item *end, int n, bint simple
) noexcept nogil:
    """Flush the batch, after those tests of roles.pxi that were not made as it was written."""
    cdef size_t count = end - shard.batch
    if search.filter_kind == BY_ROLES and (search.task.has_also or not simple):
        count = prune_by_roles(search, shard.batch, count, n)
    return flush_batch(search, shard, count)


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
    if kind != UNFILTERED and kind != BY_ROLES:
        leads = both(leads, either(alive(search, filter, others, n - 1, kind),
                                   alive_with(search, filter, end, others, n - 1, kind)))
    cdef bint is_kept = meet(leads, leads) & (end != parts.cells[mover])
    child.leads = leads
    child.key = key_after(search, parts, mover, end, bar_after(search, lane >> 14), n, is_kept)
    return is_kept


# What the children share in which one helper moves, in a search that `Rules.is_simple`.
cdef struct Mover:
    int start, bits
    int shift  # where the fields of the helper's rank begin in a key
    uint64_t rest  # the key without those fields
    const int *peers  # the other cells of that rank
    int peer_count
    uint64_t peers_key  # the same cells, packed
    Cells anyway  # the lead cells that pass the filter wherever the helper ends
    const Cells *helped  # those that pass because of it, by its cell


cdef inline Item *move_simple_helper(
    const Search *search, const Item *item, const KeyParts *parts, int index, Item *child, int n
) noexcept nogil:
    """Do as `move_general_helper`, but faster, on a small board whose keys have only cells."""
    cdef const Board *board = &search.board
    cdef int start = parts.cells[index], role = parts.ranks[index] & 7, bit, direction, end
    cdef int others[ASTAR_ROBOTS]  # and room for the lead
    cdef uint64_t ends, cut, differing
    cdef uint64_t keys[4]
    cdef Cells clear[4]
    cdef Cells leads
    cdef Lanes steps
    cdef Paths paths
    cdef Walk walk
    others_than(parts.cells, index, others, n)
    cdef Mover mover = describe_mover(search, item.key, parts, index, others, n)

    # Step 1. Slide the helper, and write a child for each lead that is in its way.
    if not search.rules.bends[start]:
        steps = free_steps(board, start, others, n - 1)
        ends = ends_of(board, start, steps)
        for direction in range(4):
            clear[direction] = both(item.leads, board.aside[start][direction])
        if meet(item.leads, board.cross[start]):
            start_walk(&walk, both(item.leads, board.cross[start]))
            while walk.used:
                bit = next_cell(&walk)
                cut = ends_of(board, start, cut_by(board, steps, start, bit))
                child = write_stop(&mover, end_at(cut, direction_to(board, start, bit)), bit, child)
    else:
        paths.page, paths.near, paths.turned = parts.page, board.cross[start], 0
        ends = bent_slide(search, role, start, others, n - 1, &paths) & ~ALL_HEADINGS
        for direction in range(4):
            clear[direction] = item.leads
        start_walk(&walk, both(item.leads, paths.near))
        while walk.used:
            bit = others[n - 1] = next_cell(&walk)
            cut = bent_slide(search, role, start, others, n, &paths) & ~ALL_HEADINGS
            differing = cut ^ ends
            while differing:
                direction = lowest_bit(differing) >> 4
                differing &= ~(<uint64_t>0xFFFF << 16 * direction)
                clear[direction] = without(clear[direction], only(bit))
                child = write_stop(&mover, end_at(cut, direction), bit, child)

    # Step 2. Write the four children with the leads that are clear of its way.
    insert_four(keys, ends, mover.peers, mover.peer_count, mover.bits, 0)
    for direction in range(4):
        end = end_at(ends, direction)
        leads = both(clear[direction], either(mover.anyway, mover.helped[end]))
        child.leads, child.key = leads, mover.rest | keys[direction] << mover.shift
        child += meet(leads, leads) & (end != start)
    return child


cdef inline Mover describe_mover(
    const Search *search, uint64_t key, const KeyParts *parts, int index, const int *others, int n
) noexcept nogil:
    cdef Peers peers = search.rules.peers[parts.lead_role][index]
    cdef Mover mover
    mover.start, mover.bits = parts.cells[index], search.cell_bits
    mover.peers, mover.peer_count = others + peers.first, peers.others
    mover.shift = peers.first * mover.bits
    cdef uint64_t fields = key >> mover.shift & (<uint64_t>1 << (peers.others + 1) * mover.bits) - 1
    mover.rest = key ^ fields << mover.shift
    mover.peers_key = remove_helper(mover.bits, fields, index - peers.first)
    mover.anyway, mover.helped = all_cells(), <Cells *>search.board.cross  # any table will do
    if search.filter_kind == BY_ROLES:
        mover.anyway = lead_alive_without(search, parts, index, n)
        mover.helped = search.bounds.roles.rows[parts.lead_role][index]
    return mover


cdef inline Item *write_stop(const Mover *mover, int end, int lead, Item *child) noexcept nogil:
    """Write the child in which the helper ends against the lead. Returns where the next goes."""
    child.leads = only(lead)
    child.key = mover.rest | insert_helper(
        mover.bits, mover.peers_key, mover.peers, mover.peer_count, end) << mover.shift
    return child + ((end != mover.start) & has(either(mover.anyway, mover.helped[end]), lead))


cdef int close_general_entries(
    Search *search, Shard *shard, size_t first, size_t last
) noexcept nogil:
    """As `close_entries`: move the robots that have a target, and add to the frontier."""
    if poll(&search.budget, shard.index == 0) < 0:
        return -1
    if make_room(&search.budget, &shard.frontier, last - first) < 0:
        return -1
    if not search.rules.is_simple:
        return close_each(search, shard, first, last, search.helpers, False)
    if search.helpers == 3:
        return close_each(search, shard, first, last, 3, True)
    return close_each(search, shard, first, last, search.helpers, True)


cdef inline int close_each(
    Search *search, Shard *shard, size_t first, size_t last, int n, bint simple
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
        if move_general_lead(search, shard, &item, &parts, sets + entry, n, simple) < 0:
            return -1
        for mover in range(search.rules.free_helpers, n):
            if move_to_further_target(search, shard, &item, &parts, mover, n, simple) < 0:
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
    Search *search, Shard *shard, Item *item, const KeyParts *parts, Cells *seen, int n,
    bint simple
) noexcept nogil:
    """As `move_lead`, but queue the moves that cost 1 or 2 here. Returns 0 or -1."""
    cdef const Goal *goal = &search.rules.goals[parts.lead_role]
    cdef bint keeps_page = simple and not parts.page & 3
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
    Search *search, Shard *shard, const Item *item, const KeyParts *parts, int mover, int n,
    bint simple
) noexcept nogil:
    """Queue the moves of a helper that has a target, each by its cost."""
    cdef const uint16_t *distance = distances_of(search, parts.ranks[mover])
    cdef const Item *child = shard.batch
    cdef const Item *end
    cdef int cells[ASTAR_ROBOTS]
    cdef int cell
    if simple:
        end = move_simple_helper(search, item, parts, mover, shard.batch, n)
    else:
        end = move_general_helper(search, item, parts, mover, shard.batch, n)
    while child < end:  # The helper has a role of its own, so it keeps its field.
        if simple:
            cell = helper_at(search, child.key, mover)
        else:
            find_helpers(search, child.key, cells, n)
            cell = cells[mover]
            if search.numbered and poll(&search.budget, True) < 0:
                return -1
        if put_off(search, shard, 1 + distance[cell] - distance[parts.cells[mover]], child.key,
                   child.leads) < 0:
            return -1
        child += 1
    return 0
