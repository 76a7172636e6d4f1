# The packed engine's store: a flat bytearray with one bit for each 28-bit state.
#
#     state = | helper 3 | helper 2 | helper 1 | lead |      7 bits each
#
# The lead is in the low bits, so the states of one placement are a row of 16 adjacent bytes, and
# a whole set of lead cells is tested and marked at once. The potential is 0, which makes the
# layers the levels of a breadth-first search, and the entries its queue. Helpers are sorted, so
# only one placement in six occurs, and the bytearray leaves the others out.
#
# The bytearray is never cleared, and starts uninitialised. Entries are numbered on from one search
# to the next, and a row counts as empty unless its newest entry is from this search. So a search
# that is cut short at any point leaves nothing behind.

cdef enum:
    ROW_BYTES = 16
    PLACEMENTS = 341376  # the ways to choose 3 of 128


cdef void forget_visited(Visited *visited, size_t entries) noexcept nogil:
    """Empty every row, after a search that made this many entries."""
    visited.base += <uint32_t>entries
    if visited.base >> 31:  # one search has under 2^26 entries: there are no more states
        memset(visited.newest, 0, PLACEMENTS * sizeof(uint32_t))
        visited.base = 0


cdef inline size_t row_for(uint64_t placement) noexcept nogil:
    """How many sorted placements come before this one. Missing helpers are 0, and add nothing."""
    cdef uint32_t a = placement & 127, b = placement >> 7 & 127, c = <uint32_t>placement >> 14
    return a + b * (b - 1) // 2 + c * (c - 1) * (c - 2) // 6


cdef inline size_t newest_packed(const Visited *visited, size_t row) noexcept nogil:
    return max(visited.newest[row], visited.base) - visited.base


cdef void store_packed(Search *search, Shard *shard, const Item *items, size_t n) noexcept nogil:
    """Mark the items as visited, and queue those that were not. An entry holds only new cells."""
    cdef Visited visited = search.visited
    cdef Cells *sets = sets_of(shard)
    cdef Entry *entries = entries_of(shard)
    cdef size_t count = shard.count, open_from = shard.open_from, i, old, merged, appends
    cdef int layer = search.layer
    cdef uint32_t rows[BATCH_ROOM]
    cdef char *row
    cdef Cells kept[2]
    cdef Cells seen, fresh
    kept[0], kept[1] = no_cells(), all_cells()
    for i in range(n):
        rows[i] = <uint32_t>row_for(items[i].key)
        prefetch(visited.newest + rows[i])
        prefetch(visited.rows + rows[i] * ROW_BYTES)
    # Whether a set is new is as good as random, so this loop selects and never branches.
    for i in range(n):
        row, old = visited.rows + rows[i] * ROW_BYTES, newest_packed(&visited, rows[i])
        seen = both(load_row(row), kept[old != 0])
        fresh = without(items[i].leads, seen)
        store_row(row, either(seen, fresh))
        merged = -<size_t>(old >= open_from)
        appends = meet(fresh, fresh) & ~merged
        sets[count ^ (count ^ old) & merged] = either(sets[old & merged], fresh)
        entries[count] = Entry(items[i].key, <uint32_t>old, layer)
        visited.newest[rows[i]] = visited.base + <uint32_t>(old ^ (old ^ count) & -appends)
        count += appends
    shard.count = count
