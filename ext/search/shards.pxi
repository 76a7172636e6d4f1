# Questions about all the shards of a search, and the clearing up after it.

cdef size_t KEPT_BYTES = 40 << 20  # for the next search, as fresh memory is slow to get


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
    """Forget the search, however it ended, and leave some of its memory for the next."""
    if search.task.packed:
        forget_visited(&search.visited, search.shards[0].count)
    search.most_shards = max(search.most_shards, search.shard_count + search.numbered)
    search.numbered = False
    recycle_all(search, KEPT_BYTES)


cdef void recycle_all(Search *search, size_t room) noexcept nogil:
    """Empty every buffer. Each in turn keeps its memory if there is room for that."""
    cdef Bounds *bounds = &search.bounds
    cdef int i
    room -= recycle(&search.path, room)
    room -= recycle(&search.parents, room)
    room -= recycle(&bounds.duet, room)
    room -= recycle(&bounds.approaches, room)
    for i in range(search.most_shards):
        room = recycle_shard(&search.shards[i], search.most_shards, room)
    room -= recycle(&bounds.scratch, room)
    room -= recycle(&bounds.pairs, room)
    for i in range(bounds.most_sections):
        room -= recycle(&bounds.sections[i].last_blocker, room)
    if search.scout != NULL:
        recycle_shard(search.scout.shards, 1, room - recycle(&search.scout.parents, room))


cdef size_t recycle_shard(Shard *shard, int shards, size_t room) noexcept nogil:
    """Returns the room that is left."""
    cdef int i
    shard.count = shard.keys = 0
    shard.states = shard.table.bits = shard.at_goal = 0
    room -= recycle(&shard.entries, room)
    room -= recycle(&shard.sets, room)
    room -= recycle(&shard.buckets, room)
    room -= recycle(&shard.spare_buckets, room)
    for i in range(4):
        room -= recycle_items(list_of(shard, i), room)
    for i in range(2 * shards):
        room -= recycle_items(&shard.outbox[i % 2][i // 2], room)
    return room


cdef inline Items *list_of(Shard *shard, int index) noexcept nogil:
    """The three that wait, and the frontier."""
    return &shard.waiting[index] if index < 3 else &shard.frontier


cdef inline size_t recycle_items(Items *items, size_t room) noexcept nogil:
    items.count = 0
    return recycle(&items.buffer, room)
