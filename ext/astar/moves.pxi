# The moves of the A* search, from a set of states at a time. general.pxi has those of a general
# search.


# ---- The helpers' moves
#
# They leave the lead where it is, so they always lead to the next layer. This is the hottest code.
# It is written once, and the compiler makes a copy for each constant that is passed for `n`, the
# number of helpers, for `kind`, the filter's, and for `large`.


cdef int move_all_helpers(Search *search, size_t work) noexcept nogil:
    """Store the children of the frontier, which has `work` items, in which a helper moves.

    Each shard's frontier is cut into *pieces*. A phase takes a few of each, so that the outboxes
    stay small.
    """
    cdef size_t longest = 0
    cdef int i
    for i in range(search.shard_count):
        longest = max(longest, search.shards[i].frontier.count)
    search.taken_until = 0
    while search.taken_until < longest:
        for i in range(search.shard_count):
            search.shards[i].taken = search.taken_until
        search.taken_until += search.tuning.chunk * search.tuning.piece
        if run_phase(search, move_helpers, work) < 0:
            return -1
    return 0


cdef int move_helpers(Search *search, Shard *shard) noexcept nogil:
    """A phase: expand the shard's own pieces, and then steal those that other shards have left."""
    cdef size_t piece = search.tuning.piece, first, end
    cdef const Item *items
    cdef Shard *source
    cdef int i
    if search.shard_count > 1 and collect_outboxes(search, shard) < 0:
        return -1
    for i in range(search.shard_count):
        source = &search.shards[(shard.index + i) % search.shard_count]
        items, end = items_of(&source.frontier), min(source.frontier.count, search.taken_until)
        while True:
            first = shared_add(&source.taken, piece)
            if first >= end:
                break
            if expand_piece(search, shard, items + first, items + min(first + piece, end)) < 0:
                return -1
    return 0


cdef int expand_piece(
    Search *search, Shard *shard, const Item *item, const Item *end
) noexcept nogil:
    if search.general:
        return expand_general(search, shard, item, end)
    if search.helpers == 3:
        return expand_three(search, shard, item, end)
    if search.helpers == 4:
        return expand_four(search, shard, item, end)
    return expand(search, shard, item, end, search.helpers, search.filter_kind, search.board.large)


# The copies for three and four helpers are functions of their own, here and for `close_layer`. A
# browser optimises a function once it is hot, and the search is slow until that is done.
cdef int expand_three(
    Search *search, Shard *shard, const Item *item, const Item *end
) noexcept nogil:
    return expand_by_filter(search, shard, item, end, 3)


cdef int expand_four(
    Search *search, Shard *shard, const Item *item, const Item *end
) noexcept nogil:
    return expand_by_filter(search, shard, item, end, 4)


cdef inline int expand_by_filter(
    Search *search, Shard *shard, const Item *item, const Item *end, int n
) noexcept nogil:
    if search.board.large:
        return expand(search, shard, item, end, n, search.filter_kind != UNFILTERED, True)
    if search.filter_kind == BY_PAIRS:
        return expand(search, shard, item, end, n, BY_PAIRS, False)
    if search.filter_kind == BY_SINGLES:
        return expand(search, shard, item, end, n, BY_SINGLES, False)
    return expand(search, shard, item, end, n, UNFILTERED, False)


cdef inline int expand(
    Search *search, Shard *shard, const Item *next_item, const Item *end, int n, int kind,
    bint large
) noexcept nogil:
    cdef Item *child = shard.batch
    cdef int helpers[ASTAR_ROBOTS]
    cdef int bits = search.cell_bits, mover
    cdef Filter filter = search.filters[0]
    cdef Item item
    while next_item < end:
        item, next_item = next_item[0], next_item + 1
        if large and kind != UNFILTERED:
            filter = filter_for(search, item.key)[0]
        unpack(search, item.key, helpers, n)
        for mover in range(0 if n == 3 else n):
            child = move_helper(search, &filter, &item, helpers, mover, child, bits, n, kind, large)
        if n == 3:  # the commonest number, and too long a loop for compilers to unroll
            child = move_helper(search, &filter, &item, helpers, 0, child, bits, n, kind, large)
            child = move_helper(search, &filter, &item, helpers, 1, child, bits, n, kind, large)
            child = move_helper(search, &filter, &item, helpers, 2, child, bits, n, kind, large)
        if child >= shard.batch + <int>BATCH or next_item == end:
            if flush_batch(search, shard, child - shard.batch) < 0:
                return -1
            child = shard.batch
    return 0


cdef inline Item *move_helper(
    const Search *search, const Filter *filter, const Item *item, const int *helpers, int mover,
    Item *child, int bits, int n, int kind, bint large
) noexcept nogil:
    """Write out the children in which one helper moves. Returns where the next child goes.

    A helper's move is the same for every lead cell, except those in its way:

        h . . a . |      with the lead on a, h stops short;
        . b . . .        with the lead on b or anywhere else, h reaches the wall
    """
    cdef const Board *board = &search.board
    cdef int start = helpers[mover], page = page_of(search, item.key), bit, direction, end
    cdef uint64_t rest = remove_helper(bits, item.key, mover), cut
    cdef int others[ASTAR_ROBOTS]
    others_than(helpers, mover, others, n)
    cdef Lanes steps = free_steps(board, start, others, n - 1)
    cdef uint64_t ends = ends_of(board, start, steps)
    cdef Cells anyway = alive(search, filter, others, n - 1, kind), leads
    cdef Cells clear[4]
    cdef uint64_t keys[4]
    cdef Walk walk

    # Children are always written, and kept by stepping past them, which saves a branch.
    for direction in range(4):
        clear[direction] = item.leads if large else both(item.leads, board.aside[start][direction])
    leads = both(item.leads, in_line_with(search, page, start) if large else board.cross[start])
    if meet(leads, leads):
        start_walk(&walk, leads)
        while walk.used:
            bit = next_cell(&walk)
            cut = ends_of(board, start, cut_by(
                board, steps, start, cell_of(search, page, bit) if large else bit))
            if not large:
                direction = direction_to(board, start, bit)
            elif cut == ends:
                continue
            else:
                direction = lowest_bit(cut ^ ends) >> 4
                clear[direction] = without(clear[direction], only(bit))
            end = end_at(cut, direction)
            child.leads, child.key = only(bit), insert_helper(bits, rest, others, n - 1, end)
            child += (end != start) & (kind == UNFILTERED or has(
                either(anyway, alive_with(search, filter, end, others, n - 1, kind)), bit))
    insert_four(keys, ends, others, n - 1, bits, item.key >> n * bits << n * bits)
    for direction in range(4):
        end, leads = end_at(ends, direction), clear[direction]
        if kind != UNFILTERED:
            leads = both(leads, either(
                anyway, alive_with(search, filter, end, others, n - 1, kind)))
        child.leads, child.key = leads, keys[direction]
        child += meet(leads, leads) & (end != start or not large)
    return child


# ---- The lead's moves
#
# A move's *cost* is what it adds to f. One that gets a step nearer to the target costs 0, and is
# followed at once. The others cost 1 or 2, and wait for as many layers.


cdef int finish_layer(Search *search, Shard *shard) noexcept nogil:
    """A phase: add the lead's moves to the layer, and make it the frontier."""
    cdef Items *due = &shard.waiting[search.layer % 3]
    if search.shard_count > 1 and collect_outboxes(search, shard) < 0:
        return -1
    shard.frontier.count = 0
    if search.helpers == 3:
        return close_three(search, shard, due)
    if search.helpers == 4:
        return close_four(search, shard, due)
    return close_layer(search, shard, due, search.helpers)


cdef int close_three(Search *search, Shard *shard, Items *due) noexcept nogil:
    return close_layer(search, shard, due, 3)


cdef int close_four(Search *search, Shard *shard, Items *due) noexcept nogil:
    return close_layer(search, shard, due, 4)


cdef inline int close_layer(Search *search, Shard *shard, Items *due, int n) noexcept nogil:
    """Store the items that are due, and make the lead's moves from each new entry of the layer."""
    cdef size_t first, last
    # This repeats only when a move that stays in the layer leads to another key.
    while due.count or shard.open_from < shard.count:
        if search.filter_kind != UNFILTERED:
            prune_items(search, due, n)
        if store_all(search, shard, due) < 0:
            return -1
        while shard.open_from < shard.count:
            first, last = shard.open_from, min(shard.count, shard.open_from + 256)
            if search.general:
                if close_general_entries(search, shard, first, last) < 0:
                    return -1
            elif close_entries(search, shard, first, last, n) < 0:
                return -1
            shard.open_from = last
    return 0


cdef inline int close_entries(
    Search *search, Shard *shard, size_t first, size_t last, int n
) noexcept nogil:
    """Move the lead from the new states of these entries, and add them to the frontier."""
    cdef const Entry *entries = entries_of(shard)
    cdef Cells *sets = sets_of(shard)
    cdef Items *later = &shard.waiting[(search.layer + 1) % 3]
    cdef Items *latest = &shard.waiting[(search.layer + 2) % 3]
    cdef int number = number_of(search, search.task.target), goal_page = page_for(search, number, 0)
    cdef int helpers[ASTAR_ROBOTS]
    cdef Cells costs[3]
    cdef Cells solved = no_cells()
    cdef bint paged = search.paged
    cdef int64_t states = 0
    cdef Item item
    cdef size_t entry
    if (poll(&search.budget, shard.index == 0) < 0
            or make_room(&search.budget, &shard.frontier, last - first) < 0
            or make_room(&search.budget, later, last - first) < 0
            or make_room(&search.budget, latest, last - first) < 0):
        return -1
    cdef Item *closed = items_of(&shard.frontier) + shard.frontier.count - first
    for entry in range(first, last):
        prefetch(sets + entries[entry].previous)
    for entry in range(first, last):
        item.key = entries[entry].key
        item.leads = without(sets[entry], sets[entries[entry].previous])
        unpack(search, item.key, helpers, n)
        if not paged or not (search.board.large or page_of(search, item.key)):
            states += move_lead(search, &item, sets + entry, helpers, n, costs)
        elif move_lead_between_pages(
                search, shard, &item, sets + entry, helpers, n, costs, last - entry) < 0:
            return -1
        push(later, item.key, without(costs[1], sets[entry]))
        push(latest, item.key, without(costs[2], either(costs[1], sets[entry])))
        if not paged or page_of(search, item.key) == goal_page:
            add(&solved, item.leads)
        closed[entry] = item
    shard.frontier.count += last - first
    shard.states += states
    shard.at_goal |= has(solved, number & 255)
    return 0


cdef inline int move_lead(
    const Search *search, Item *item, Cells *seen, const int *helpers, int n, Cells *costs
) noexcept nogil:
    """Sort the lead's moves into `costs`, following those that cost 0. Counts the states moved."""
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
            sort_moves(&search.goal, cell, board.moves[cell], costs)
            states += 1
        start_walk(&walk, both(fresh, in_line))
        while walk.used:
            cell = next_cell(&walk)
            sort_moves(&search.goal, cell, cells_at(slide(board, cell, helpers, n)), costs)
            states += 1
        fresh = without(costs[0], seen[0])
        if not meet(fresh, fresh):
            return states
        add(seen, fresh)
        add(&item.leads, fresh)


cdef inline void sort_moves(const Goal *goal, int start, Cells ends, Cells *costs) noexcept nogil:
    """Add the ends of the lead's moves from `start` to `costs[0]`, `[1]` or `[2]`."""
    cdef const Cells *level = goal.level + goal.distance[start]
    add(&costs[0], both(ends, level[0]))
    add(&costs[1], both(ends, level[1]))
    add(&costs[2], ends)  # the cheaper ones too: the caller takes them out


cdef inline int move_lead_between_pages(
    Search *search, Shard *shard, Item *item, Cells *seen, const int *helpers, int n, Cells *costs,
    size_t spare
) noexcept nogil:
    """As `move_lead`, where a move may change the page. Leaves `spare` room in waiting lists."""
    cdef const Pages *pages = &search.pages
    cdef const uint16_t *distance = search.goal.distance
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
                slot += 1 + distance[end] - distance[start]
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
