# The helpers' moves. They leave the lead where it is, so they always lead to the next layer.


cdef int move_helpers(Search *search, Shard *shard) noexcept nogil:
    """A phase: move the helpers of the frontier's next chunk, or all of it if there is one shard."""
    cdef size_t first = shard.expanded, last = shard.frontier.count
    if search.shard_count > 1:
        last = min(last, first + search.tuning.chunk)
        if collect_mail(search, shard) < 0:
            return -1
    shard.expanded = last
    if search.helpers == 3:
        return expand_range(search, shard, first, last, 3)
    if search.helpers == 4:
        return expand_range(search, shard, first, last, 4)
    return expand_range(search, shard, first, last, search.helpers)


cdef inline int expand_range(
    Search *search, Shard *shard, size_t first, size_t last, int n
) noexcept nogil:
    cdef const Item *frontier = items_of(&shard.frontier)
    cdef Filter keep = search.filter
    cdef Item *child = shard.batch
    cdef int helpers[MAX_ROBOTS]
    cdef size_t i
    cdef int mover
    for i in range(first, last):
        unpack(search, frontier[i].key, helpers, n)
        for mover in range(n):
            child = move_helper(search, &keep, frontier + i, helpers, n, mover, child)
        if child - shard.batch >= BATCH or i + 1 == last or i & 0xFFF == 0xFFF:
            shard.batched, child = child - shard.batch, shard.batch
            if flush_batch(search, shard) < 0 or poll(&search.budget, shard.index == 0) < 0:
                return -1
    return 0


cdef inline Item *move_helper(
    const Search *search, const Filter *keep, const Item *item, const int *helpers, int n,
    int mover, Item *child,
) noexcept nogil:
    """Write out the children in which one helper moves. Returns the end of them.

    A helper's move is the same for every lead cell, except those in its way:

        h . . a . |      with the lead on a, h stops short;
        . b . . .        with the lead on b or anywhere else, h reaches the wall
    """
    cdef const Board *board = &search.board
    cdef int start = helpers[mover], page = page_of(search, item.key)
    cdef int bits = search.cell_bits, count = board.count, i, bit, direction, end
    cdef int others[MAX_ROBOTS]
    for i in range(n - 1):
        others[i] = helpers[i + (i >= mover)]
    cdef uint64_t rest = remove_helper(bits, item.key, mover), cut
    cdef Cells alive_anyway = alive(keep, count, others, n - 1), leads
    cdef Lanes steps = free_steps(board, start, others, n - 1)
    cdef uint64_t ends = ends_of(board, start, steps)
    cdef Cells clear[4]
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
            leads = either(alive_anyway, alive_with(keep, count, end, others, n - 1))
            child.leads, child.key = only(bit), insert_helper(bits, rest, others, n - 1, end)
            child += has(leads, bit) & (end != start)
    for direction in range(4):
        end = end_at(ends, direction)
        leads = either(alive_anyway, alive_with(keep, count, end, others, n - 1))
        child.leads = both(leads, clear[direction])
        child.key = insert_helper(bits, rest, others, n - 1, end)
        child += meet(leads, clear[direction]) & (end != start)
    return child
