# A search begins on one shard. Between layers, once it is large and more threads are free, it
# deals its states out anew. Each state keeps its layer, so the search goes on as it would have.


cdef int take_threads(Search *search, size_t frontier) noexcept nogil:
    cdef int shards = <int>min(shared_read(search.threads), <int64_t>MAX_SHARDS), i
    cdef int old_count = search.shard_count, status = 0
    cdef Holdings old[MAX_SHARDS]
    if (shards <= old_count or frontier < search.tuning.threads_after or search.task.packed
            or search.numbered or 3 * search.budget.memory > search.budget.max_memory):
        return 0
    stop_crew(search)
    for i in range(old_count):
        old[i] = hand_over(search, &search.shards[i])
    search.shard_count, search.owner_mask = shards, owner_bits(search, shards)
    for i in range(shards):
        search.shards[i].index = i
        status = status or open_shard(search, &search.shards[i])
    for i in range(old_count):
        status = status or deal_entries(search, old + i) or deal_lists(search, old + i)
        release_holdings(&search.budget, old + i)
    return status


cdef uint64_t owner_bits(const Search *search, int shards) noexcept nogil:
    """The part of a key that chooses its shard: the cells of the helpers that have no target.

    The moves of the others can stay within a layer, so they have to stay within a shard.
    A cell's upper half is roughly its row. If that alone counts, sideways moves stay on their
    core, which halves the mail. But it is too coarse to share evenly among many shards.
    """
    cdef int helpers = search.rules.free_helpers if search.general else search.helpers, i
    cdef int bits = search.cell_bits, ignored = bits // 2 if shards <= 4 and helpers > 2 else 0
    cdef uint64_t mask = 0
    for i in range(helpers):
        mask = mask << bits | (1 << bits) - (1 << ignored)
    return mask


# What a shard had.
cdef struct Holdings:
    Buffer entries, sets
    size_t count
    Items lists[4]


cdef Holdings hand_over(Search *search, Shard *shard) noexcept nogil:
    cdef Holdings old
    cdef int i
    memset(&old, 0, sizeof(old))
    old.entries, shard.entries = shard.entries, old.entries
    old.sets, shard.sets = shard.sets, old.sets
    old.count, shard.keys, shard.table.bits = shard.count, 0, 0
    for i in range(4):
        old.lists[i], list_of(shard, i)[0] = list_of(shard, i)[0], old.lists[i]
    release(&search.budget, &shard.buckets, KEPT_BYTES)
    return old


cdef int deal_entries(Search *search, const Holdings *old) noexcept nogil:
    """Store them again in their order, with those of one layer at a time."""
    cdef const Entry *entries = <Entry *>old.entries.data
    cdef Shard *dealer = search.shards
    cdef int layer = search.layer, i
    cdef size_t entry = 1, n
    while entry < old.count:
        search.layer, n = entries[entry].layer, 0
        while n < BATCH and entry < old.count and entries[entry].layer == search.layer:
            dealer.batch[n] = Item((<Cells *>old.sets.data)[entry], entries[entry].key)
            n, entry = n + 1, entry + 1
        if poll(&search.budget, True) == 0 and post(search, dealer, dealer.batch, n) == 0:
            for i in range(search.shard_count):
                store_all(search, &search.shards[i], &dealer.outbox[search.parity][i])
                search.shards[i].open_from = search.shards[i].count
        search.layer = layer
        if search.budget.halt != RUNNING:
            return -1
    return 0


cdef int deal_lists(Search *search, Holdings *old) noexcept nogil:
    cdef const Item *item
    cdef Items *into
    cdef size_t i
    cdef int index
    for index in range(4):
        for i in range(old.lists[index].count):
            item = items_of(old.lists + index) + i
            into = list_of(&search.shards[owner_of(search, item.key)], index)
            if make_room(&search.budget, into, 1) < 0:
                return -1
            push(into, item.key, item.leads)
    return 0


cdef void release_holdings(Budget *budget, Holdings *old) noexcept nogil:
    cdef int i
    release(budget, &old.entries, 0)
    release(budget, &old.sets, 0)
    for i in range(4):
        release(budget, &old.lists[i].buffer, 0)
