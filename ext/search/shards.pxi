# Questions about all the shards of a search, and the clearing up after it.

cdef size_t KEPT_BYTES = 40 << 20  # a search that held more gives it all back


cdef int64_t count_states(const Search *search) noexcept nogil:
    cdef int64_t total = 0
    cdef int i
    for i in range(search.shard_count):
        total += search.shards[i].states
    return total


cdef size_t count_frontier(const Search *search) noexcept nogil:
    cdef size_t total = 0
    cdef int i
    for i in range(search.shard_count):
        total += search.shards[i].frontier.count
    return total


cdef bint all_expanded(const Search *search) noexcept nogil:
    cdef int i
    for i in range(search.shard_count):
        if search.shards[i].expanded < search.shards[i].frontier.count:
            return False
    return True


cdef bint is_at_goal(const Search *search) noexcept nogil:
    cdef int i
    for i in range(search.shard_count):
        if search.shards[i].at_goal:
            return True
    return False


cdef bint is_anything_waiting(const Search *search) noexcept nogil:
    cdef int i
    for i in range(3 * search.shard_count):
        if search.shards[i // 3].waiting[i % 3].count:
            return True
    return False


cdef void tidy(Search *search) noexcept nogil:
    """Forget the search, however it ended. A small one leaves its memory for the next."""
    if search.task.packed:
        forget_visited(&search.visited, search.shards[0].count)
    if recycle_all(search, search.shard_count + search.numbered, SIZE_MAX) > KEPT_BYTES:
        recycle_all(search, MAX_SHARDS, 0)
    search.numbered = False


cdef size_t recycle_all(Search *search, int shards, size_t allowance) noexcept nogil:
    cdef size_t kept = (
        recycle(&search.path, allowance)
        + recycle(&search.parents, allowance)
        + recycle(&search.bounds.duet, allowance)
        + recycle(&search.bounds.approaches, allowance)
        + recycle(&search.bounds.last_blocker, allowance)
        + recycle(&search.bounds.two_blockers, allowance))
    cdef Shard *shard
    cdef int i, j
    for i in range(shards):
        shard = &search.shards[i]
        shard.count = shard.keys = shard.expanded = 0
        shard.states = shard.table.bits = shard.at_goal = 0
        kept += recycle(&shard.entries, allowance) + recycle(&shard.sets, allowance)
        kept += recycle(&shard.buckets, allowance) + recycle(&shard.spare_buckets, allowance)
        kept += recycle_items(&shard.frontier, allowance)
        for j in range(3):
            kept += recycle_items(&shard.waiting[j], allowance)
        for j in range(2 * shards):
            kept += recycle_items(&shard.outbox[j % 2][j // 2], allowance)
    return kept


cdef size_t recycle_items(Items *items, size_t allowance) noexcept nogil:
    items.count = 0
    return recycle(&items.buffer, allowance)
