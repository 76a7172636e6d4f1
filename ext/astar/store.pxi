# The states that the A* search has reached: in each shard, a list of entries and a hash table from
# a key to its newest entry.
#
# That entry holds every lead cell seen with the key so far, so the table itself needs only 8 bytes
# a key, and the sets that are looked up most, the recent ones, lie together. A bucket is one cache
# line with eight slots, compared in one step. A tag is the key itself where that fits in 32 bits.


# ---- Lists of items


cdef inline Item *items_of(Items *items) noexcept nogil:
    return <Item *>items.buffer.data


cdef inline int make_room(Budget *budget, Items *items, size_t more) noexcept nogil:
    return reserve(budget, &items.buffer, (items.count + more) * sizeof(Item))


cdef inline void push(Items *items, uint64_t key, Cells leads) noexcept nogil:
    """Append the item unless its set is empty, without a branch. There must be room."""
    cdef Item *item = items_of(items) + items.count
    item.leads, item.key = leads, key
    items.count += meet(leads, leads)


# ---- Entries and shards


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
    """Give an empty shard its entry 0 and its first table."""
    if reserve_entries(search, shard, 1) < 0:
        return -1
    sets_of(shard)[0], entries_of(shard)[0] = no_cells(), Entry(0, 0, 0)
    shard.count = shard.open_from = 1
    if search.paged:
        memset(shard.by_page, 0, 4 * search.pages.sections * 3 * sizeof(Cells))
    return grow_table(search, shard, 100)


cdef int store(Search *search, Shard *shard, const Item *items, size_t n) noexcept nogil:
    """Add the unseen states of a batch of the shard's own items, none of them empty."""
    if n == 0:
        return 0
    if reserve_entries(search, shard, shard.count + n) < 0:
        return -1
    if shard.keys + n > <size_t>5 << shard.table.bits:
        if grow_table(search, shard, shard.keys + n) < 0:
            return -1
    if search.wide:
        insert_items(shard, search.layer, items, n, True)
    else:
        insert_items(shard, search.layer, items, n, False)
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


cdef int collect_outboxes(Search *search, Shard *shard) noexcept nogil:
    """Store what the other shards posted for this one in the phase before."""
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
    cdef size_t entry = find_slot(shard.table, entries_of(shard), item.key, search.wide)[8]
    while entry:
        if meet(sets_of(shard)[entry], item.leads):
            found = entries_of(shard) + entry
        entry = entries_of(shard)[entry].previous
    return found


# ---- The hash table


cdef inline uint32_t tag_of(uint64_t key, bint wide) noexcept nogil:
    """Never 0, which marks a free slot: a narrow key is not all ones, as helpers' cells differ."""
    return <uint32_t>((key * GOLDEN >> 32) | 1 if wide else key + 1)


cdef inline Bucket *home_of(Table table, uint32_t tag) noexcept nogil:
    """The bucket where linear probing for this tag begins."""
    return table.buckets + (tag * GOLDEN >> 64 - table.bits)


cdef inline Bucket *bucket_after(Table table, Bucket *bucket) noexcept nogil:
    return table.buckets + (bucket + 1 - table.buckets & (<size_t>1 << table.bits) - 1)


cdef inline uint32_t *find_slot(
    Table table, const Entry *entries, uint64_t key, bint wide
) noexcept nogil:
    """The key's tag, or the free slot where it belongs. Its `newest` is 8 numbers further on."""
    cdef uint32_t tag = tag_of(key, wide)
    cdef Bucket *bucket = home_of(table, tag)
    cdef unsigned found
    cdef int slot
    while True:
        # Slots fill from the left, so the key's own comes before any free one.
        found = matches(bucket.tags, tag) | matches(bucket.tags, 0)
        while found:
            slot = lowest_bit(found)
            if not wide or not bucket.tags[slot] or entries[bucket.newest[slot]].key == key:
                return bucket.tags + slot
            found &= found - 1
        bucket = bucket_after(table, bucket)


cdef int grow_table(Search *search, Shard *shard, size_t keys) noexcept nogil:
    """Make room for this many keys at five to a bucket. Both tables count while they coexist."""
    cdef size_t old_count = shard.buckets.size // sizeof(Bucket), i
    cdef int bits = shard.table.bits + (2 if shard.table.bits < 14 else 1), slot, free_slot
    cdef Bucket *old
    cdef Bucket *new
    while keys > <size_t>5 << bits:
        bits += 1
    if resize(&search.budget, &shard.spare_buckets, sizeof(Bucket) << bits) < 0:
        return -1
    for i in range(0, shard.spare_buckets.size, 1 << 22):
        if poll(&search.budget, shard.index == 0) < 0:
            return -1
        memset(shard.spare_buckets.data + i, 0, min(shard.spare_buckets.size - i, 1u << 22))
    shard.buckets, shard.spare_buckets = shard.spare_buckets, shard.buckets
    shard.table = Table(<Bucket *>shard.buckets.data, bits)
    for i in range(old_count):
        if i & 0x3FFF == 0x3FFF and poll(&search.budget, shard.index == 0) < 0:
            return -1
        old = <Bucket *>shard.spare_buckets.data + i
        for slot in range(lowest_bit(matches(old.tags, 0) | 256)):
            new = home_of(shard.table, old.tags[slot])
            while new.tags[7]:
                new = bucket_after(shard.table, new)
            free_slot = lowest_bit(matches(new.tags, 0))
            new.tags[free_slot], new.newest[free_slot] = old.tags[slot], old.newest[slot]
    release(&search.budget, &shard.spare_buckets, 1 << 21)
    return 0


cdef inline void insert_items(
    Shard *shard, int layer, const Item *items, size_t n, bint wide
) noexcept nogil:
    """Add the items' unseen states to the layer. There must be room for all of them."""
    cdef const Item *unseen[BATCH_ROOM]
    cdef Cells *sets = sets_of(shard)
    cdef Entry *entries = entries_of(shard)
    cdef size_t count = shard.count, open_from = shard.open_from, keys = 0, i, old, new, appends
    cdef Table table = shard.table
    cdef uint32_t *slot
    cdef uint64_t key
    cdef Cells seen, leads
    # Whether a set is new is as good as random, so this loop selects and never branches.
    for i in range(sift(shard, items, n, unseen, wide)):
        key, leads = unseen[i].key, unseen[i].leads
        slot = find_slot(table, entries, key, wide)
        old = slot[8]
        seen = sets[old]
        appends = (not within(leads, seen)) & (old < open_from)
        new = old ^ (old ^ count) & -appends
        sets[new] = either(seen, leads)
        entries[count] = Entry(key, <uint32_t>old, layer)
        slot[0], slot[8] = tag_of(key, wide), <uint32_t>new
        count += appends
        keys += old == 0
    shard.count = count
    shard.keys += keys


cdef inline size_t sift(
    const Shard *shard, const Item *items, size_t n, const Item **unseen, bint wide
) noexcept nogil:
    """List the items that may hold a new state, and return their number.

    Most hold none. Each pass fetches what the next one reads, so that the cache misses overlap.
    An item is left out only if its own key's newest set covers it; a doubtful one is listed.
    """
    cdef const Cells *sets = sets_of(shard)
    cdef const Entry *entries = entries_of(shard)
    cdef Table table = shard.table
    cdef uint32_t newest[BATCH_ROOM]
    cdef const Bucket *homes[BATCH_ROOM]
    cdef unsigned found
    cdef size_t count = 0, i
    for i in range(n):
        homes[i] = home_of(table, tag_of(items[i].key, wide))
        prefetch(homes[i])
    for i in range(n):
        found = matches(homes[i].tags, tag_of(items[i].key, wide))
        newest[i] = homes[i].newest[lowest_bit(found | 128)] & -<uint32_t>(found != 0)
        prefetch(sets + newest[i])
        if wide:
            prefetch(entries + newest[i])
    for i in range(n):
        unseen[count] = items + i
        count += (not within(items[i].leads, sets[newest[i]])) | (
            wide and entries[newest[i]].key != items[i].key)
    return count
