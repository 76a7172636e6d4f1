# The layered engine's store: a hash table from a key to its newest entry.
#
# That entry holds every lead cell seen with the key so far, so the table itself needs only 8 bytes
# a key, and the sets that are looked up most, the recent ones, lie together. A bucket is one cache
# line with eight slots, compared in one step. A tag is the key itself where that fits in 32 bits.


cdef inline uint32_t tag_of(uint64_t key, bint wide) noexcept nogil:
    # Never 0: a narrow key is not all ones, as no two helpers share a cell.
    return <uint32_t>((key * GOLDEN >> 32) | 1 if wide else key + 1)


cdef inline Bucket *home_of(Table table, uint32_t tag) noexcept nogil:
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


cdef inline void store_layered(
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
