# The helpers' moves. They leave the lead where it is, so they always lead to the next layer.
#
# This is the hottest code. It is written once, and the compiler makes a copy for each constant
# that is passed for `n`, the number of helpers, and for `kind`, the filter's.


cdef int move_helpers(Search *search, Shard *shard) noexcept nogil:
    """A phase: move the helpers of the frontier's next chunk, which for one shard is all."""
    cdef size_t first = shard.expanded
    shard.expanded = shard.frontier.count
    if search.shard_count > 1:
        shard.expanded = min(shard.expanded, first + search.tuning.chunk)
        if collect_mail(search, shard) < 0:
            return -1
    if search.general:
        return expand_general(search, shard, first)
    if search.helpers == 3:
        return expand_by_filter(search, shard, first, 3)
    if search.helpers == 4:
        return expand_by_filter(search, shard, first, 4)
    return expand(search, shard, first, search.helpers, search.filter.kind)


cdef inline int expand_by_filter(Search *search, Shard *shard, size_t first, int n) noexcept nogil:
    if search.filter.kind == BY_PAIRS:
        return expand(search, shard, first, n, BY_PAIRS)
    if search.filter.kind == BY_SINGLES:
        return expand(search, shard, first, n, BY_SINGLES)
    return expand(search, shard, first, n, UNFILTERED)


cdef inline int expand(Search *search, Shard *shard, size_t first, int n, int kind) noexcept nogil:
    cdef const Item *frontier = items_of(&shard.frontier)
    cdef Item *child = shard.batch
    cdef size_t last = shard.expanded, i
    cdef int mover
    for i in range(first, last):
        for mover in range(n):
            child = move_helper(search, frontier + i, mover, child, n, kind)
        if child >= shard.batch + <int>BATCH or i + 1 == last or i & 0xFFF == 0xFFF:
            if flush_batch(search, shard, child - shard.batch) < 0:
                return -1
            child = shard.batch
    return 0


cdef inline Item *move_helper(
    const Search *search, const Item *item, int mover, Item *child, int n, int kind
) noexcept nogil:
    """Write out the children in which one helper moves. Returns the end of them.

    A helper's move is the same for every lead cell, except those in its way:

        h . . a . |      with the lead on a, h stops short;
        . b . . .        with the lead on b or anywhere else, h reaches the wall
    """
    cdef const Board *board = &search.board
    cdef int bits = search.cell_bits, page = page_of(search, item.key), bit, direction, end
    cdef int start = helper_at(search, item.key, mover)
    cdef uint64_t rest = remove_helper(bits, item.key, mover), cut
    cdef int others[MAX_ROBOTS]
    unpack(search, rest, others, n - 1)
    cdef Lanes steps = free_steps(board, start, others, n - 1)
    cdef uint64_t ends = ends_of(board, start, steps)
    cdef Cells anyway = alive(search, others, n - 1, kind), leads
    cdef Cells clear[4]
    cdef uint64_t keys[4]
    cdef Walk walk

    # Children are always written, and kept by stepping past them, which saves a random branch.
    for direction in range(4):
        clear[direction] = item.leads
    start_walk(&walk, both(item.leads, in_line_with(search, page, start)))
    while walk.used:
        bit = next_cell(&walk)
        cut = ends_of(board, start, cut_by(board, steps, start, cell_of(search, page, bit)))
        if cut != ends:
            direction = lowest_bit(cut ^ ends) >> 4
            clear[direction] = without(clear[direction], only(bit))
            end = end_at(cut, direction)
            leads = either(anyway, alive_with(search, end, others, n - 1, kind))
            child.leads, child.key = only(bit), insert_helper(bits, rest, others, n - 1, end)
            child += has(leads, bit) & (end != start)
    insert_four(keys, ends, others, n - 1, bits, item.key >> n * bits << n * bits)
    for direction in range(4):
        end = end_at(ends, direction)
        leads = either(anyway, alive_with(search, end, others, n - 1, kind))
        child.leads, child.key = both(leads, clear[direction]), keys[direction]
        child += meet(leads, clear[direction]) & (end != start)
    return child
