# The helpers' moves. They leave the lead where it is, so they always lead to the next layer.
#
# This is the hottest code. It is written once, and the compiler makes a copy for each constant
# that is passed for `n`, the number of helpers, for `kind`, the filter's, and for `large`.


cdef int move_all_helpers(Search *search, size_t work) noexcept nogil:
    """Each frontier is cut into *pieces*. A phase takes a few of each, so that mail stays small."""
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
    """A phase. Children go to their owners, so whoever is done with its own helps the others."""
    cdef size_t piece = search.tuning.piece, first, end
    cdef const Item *items
    cdef Shard *source
    cdef int i
    if search.shard_count > 1 and collect_mail(search, shard) < 0:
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
        return expand_by_filter(search, shard, item, end, 3)
    if search.helpers == 4:
        return expand_by_filter(search, shard, item, end, 4)
    return expand(search, shard, item, end, search.helpers, search.filter_kind, search.board.large)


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
    cdef int helpers[MAX_ROBOTS]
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
        if n == 3:  # the usual number, and too long a loop for compilers to unroll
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
    """Write out the children in which one helper moves. Returns the end of them.

    A helper's move is the same for every lead cell, except those in its way:

        h . . a . |      with the lead on a, h stops short;
        . b . . .        with the lead on b or anywhere else, h reaches the wall
    """
    cdef const Board *board = &search.board
    cdef int start = helpers[mover], page = page_of(search, item.key), bit, direction, end
    cdef uint64_t rest = remove_helper(bits, item.key, mover), cut
    cdef int others[MAX_ROBOTS]
    others_than(helpers, mover, others, n)
    cdef Lanes steps = free_steps(board, start, others, n - 1)
    cdef uint64_t ends = ends_of(board, start, steps)
    cdef Cells anyway = alive(search, filter, others, n - 1, kind), leads
    cdef Cells clear[4]
    cdef uint64_t keys[4]
    cdef Walk walk

    # Children are always written, and kept by stepping past them, which saves a random branch.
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
