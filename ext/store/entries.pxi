# The states reached, whichever engine stores them and whichever shard they belong to.


cdef inline Entry *entries_of(const Shard *shard) noexcept nogil:
    return <Entry *>shard.entries.data


cdef inline Cells *sets_of(const Shard *shard) noexcept nogil:
    return <Cells *>shard.sets.data


cdef inline int owner_of(const Search *search, uint64_t key) noexcept nogil:
    """The shard of a key. The page has no say, so the lead's moves never leave a shard."""
    return <int>shard_for(key & search.owner_mask, search.shard_count)


cdef inline uint64_t shard_for(uint64_t placement, uint64_t shards) noexcept nogil:
    return (placement * <uint64_t>0xD6E8FEB86659FD93 >> 32) * shards >> 32


cdef int reserve_entries(Search *search, Shard *shard, size_t count) noexcept nogil:
    if count >= 0xFFFFFFFFu:
        return halt(&search.budget, OUT_OF_MEMORY)
    if reserve(&search.budget, &shard.entries, count * sizeof(Entry)) < 0:
        return -1
    return reserve(&search.budget, &shard.sets, count * sizeof(Cells))


cdef int open_shard(Search *search, Shard *shard) noexcept nogil:
    if reserve_entries(search, shard, 1) < 0:
        return -1
    sets_of(shard)[0], entries_of(shard)[0] = no_cells(), Entry(0, 0, 0)
    shard.count = shard.open_from = 1
    if search.paged:
        memset(shard.by_page, 0, 4 * search.pages.sections * 3 * sizeof(Cells))
    return 0 if search.task.packed else grow_table(search, shard, 100)


cdef int store(Search *search, Shard *shard, const Item *items, size_t n) noexcept nogil:
    """Add the unseen states of a batch of the shard's own items, none of them empty."""
    if n == 0:
        return 0
    if reserve_entries(search, shard, shard.count + n) < 0:
        return -1
    if search.task.packed:
        store_packed(search, shard, items, n)
        return 0
    if shard.keys + n > <size_t>5 << shard.table.bits:
        if grow_table(search, shard, shard.keys + n) < 0:
            return -1
    if search.wide:
        store_layered(shard, search.layer, items, n, True)
    else:
        store_layered(shard, search.layer, items, n, False)
    return 0


cdef int store_all(Search *search, Shard *shard, Items *items) noexcept nogil:
    """Store a list of any length, and empty it."""
    cdef size_t first = 0, n
    while first < items.count:
        n = min(items.count - first, <size_t>BATCH)
        if store(search, shard, items_of(items) + first, n) < 0:
            return -1
        first += n
        if first < items.count and poll(&search.budget, shard.index == 0) < 0:
            return -1
    items.count = 0
    return 0


cdef int flush_batch(Search *search, Shard *shard, size_t n) noexcept nogil:
    """Store the batch's children, or post them to the shards that own them."""
    if poll(&search.budget, shard.index == 0) < 0:
        return -1
    if search.shard_count == 1:
        return store(search, shard, shard.batch, n)
    if post(search, shard, shard.batch, n) < 0:
        return -1
    return store_all(search, shard, &shard.outbox[search.parity][shard.index])


cdef int post(Search *search, Shard *shard, const Item *items, size_t n) noexcept nogil:
    """Put each item in the outbox for its owner."""
    cdef Items *outbox = shard.outbox[search.parity]
    cdef Item *ends[MAX_SHARDS]
    cdef uint64_t mask = search.owner_mask, shards = search.shard_count, other
    cdef size_t i
    for other in range(shards):
        if make_room(&search.budget, outbox + other, n) < 0:
            return -1
        ends[other] = items_of(outbox + other) + outbox[other].count
    for i in range(n):
        other = shard_for(items[i].key & mask, shards)
        ends[other][0] = items[i]
        ends[other] += 1
    for other in range(shards):
        outbox[other].count = ends[other] - items_of(outbox + other)
    return 0


cdef int collect_mail(Search *search, Shard *shard) noexcept nogil:
    """Store what the other shards posted in the phase before this one."""
    cdef int parity = 1 - search.parity, other
    for other in range(search.shard_count):
        if store_all(search, shard, &search.shards[other].outbox[parity][shard.index]) < 0:
            return -1
    return 0


cdef Entry *first_entry(Search *search, const State *state) noexcept nogil:
    """The entry in which the state was first reached, or NULL."""
    cdef Item item = item_for(search, state)
    cdef Shard *shard = &search.shards[owner_of(search, item.key)]
    cdef Entry *found = NULL
    cdef size_t entry
    if search.task.packed:
        entry = newest_packed(&search.visited, row_for(item.key))
    else:
        entry = find_slot(shard.table, entries_of(shard), item.key, search.wide)[8]
    while entry:
        if meet(sets_of(shard)[entry], item.leads):
            found = entries_of(shard) + entry
        entry = entries_of(shard)[entry].previous
    return found
