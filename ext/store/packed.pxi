# The packed engine's store: a flat bytearray with one bit for each 28-bit state.
#
#     state = | helper 3 | helper 2 | helper 1 | lead |      7 bits each
#
# The lead is in the low bits, so the states of one placement are a row of 16 adjacent bytes, and
# a whole set of lead cells is tested and marked at once. The potential is 0, which makes the
# layers the levels of a breadth-first search, and the entries its queue.
#
# The bytearray is never cleared, and starts uninitialised. Entries are numbered on from one search
# to the next, and a row counts as empty unless its newest entry is from this search. So a search
# that is cut short at any point leaves nothing behind.

cdef enum:
    PLACEMENTS = 1 << 21
    ROW_BYTES = 16


cdef void forget_visited(Visited *visited, size_t entries) noexcept nogil:
    """Empty every row, after a search that made this many entries."""
    visited.base += <uint32_t>entries
    if visited.base >> 31:  # one search has under 2^26 entries: there are no more states
        memset(visited.newest, 0, PLACEMENTS * sizeof(uint32_t))
        visited.base = 0


cdef inline size_t newest_packed(const Visited *visited, uint64_t placement) noexcept nogil:
    return max(visited.newest[placement], visited.base) - visited.base


cdef void store_packed(Search *search, Shard *shard, const Item *items, size_t n) noexcept nogil:
    """Mark the items as visited, and queue those that were not. An entry holds only new cells."""
    cdef Visited visited = search.visited
    cdef Cells *sets = sets_of(shard)
    cdef Entry *entries = entries_of(shard)
    cdef size_t count = shard.count, open_from = shard.open_from, i, old, merged
    cdef uint64_t key
    cdef char *row
    cdef Cells seen, fresh
    cdef bint appends
    for i in range(n):
        prefetch(visited.rows + items[i].key * ROW_BYTES)
        prefetch(visited.newest + items[i].key)
    # Whether a set is new is as good as random, so this loop selects and never branches.
    for i in range(n):
        key = items[i].key
        row, old = visited.rows + key * ROW_BYTES, newest_packed(&visited, key)
        seen = load_row(row if old else <char *>sets)  # entry 0 is empty
        fresh = without(items[i].leads, seen)
        store_row(row, either(seen, fresh))
        merged = old * (old >= open_from)
        appends = meet(fresh, fresh) & (merged == 0)
        sets[merged if merged else count] = either(sets[merged], fresh)
        entries[count] = Entry(key, <uint32_t>old, search.layer)
        visited.newest[key] = visited.base + <uint32_t>(count if appends else old)
        count += appends
    shard.count = count
