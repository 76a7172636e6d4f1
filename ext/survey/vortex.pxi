# The survey under both the vortex and the turn rule.
#
# Under the plain rule the vortex costs nothing: the sweeps start with any robot on the target.
# Here that would accept a robot that never turned. So the sweeps are those for one lead, and a
# position's length is the least over each of its robots as the lead.
#
# Counting and sampling need that least length for each fresh start. The tables of `Starts` have a
# bit for each set of robots, under the placement of all but the last robot, and at the last one's
# cell. Of a bitboard's four words, a placement needs only those that may have a cell above its
# helpers. So a table has four parts, and part w has word w of the first so many placements.


cdef inline bint has_starts(const Sweep *sweep) noexcept nogil:
    return sweep.vortex and sweep.turn


cdef void lay_out_starts(Sweep *sweep) noexcept nogil:
    cdef Starts *starts = &sweep.starts
    cdef int cells = 0, w
    for w in range(4):
        while cells < sweep.count and sweep.bit_of[cells] >> 6 <= w:
            cells += 1
        starts.part[w + 1] = starts.part[w] + last_helper_below(sweep, cells)
    starts.total = sweep.placements * (sweep.count - sweep.helpers) // (sweep.helpers + 1)


cdef inline size_t last_helper_below(const Sweep *sweep, int index) noexcept nogil:
    """Count the placements whose helpers are all below this index. They are the first ones."""
    return (sweep.triples[index] if sweep.helpers == 3
            else sweep.pairs[index] if sweep.helpers == 2 else index)


cdef inline size_t starts_size(const Sweep *sweep) noexcept nogil:
    return sweep.starts.part[4] * sizeof(uint64_t)


cdef inline uint64_t *part_of(const Sweep *sweep, const Buffer *table, int w) noexcept nogil:
    return <uint64_t *>table.data + sweep.starts.part[w]


cdef inline Cells starts_in(
    const Sweep *sweep, const Buffer *table, size_t placement, int last
) noexcept nogil:
    """Return a placement's words as a bitboard. Only the cells above its `last` helper count."""
    cdef Vector leads
    cdef int w
    for w in range(4):
        leads.words[w] = part_of(sweep, table, w)[placement] if w >= sweep.bit_of[last] >> 6 else 0
    return leads.cells


cdef int64_t merge_leads(Search *search, Sweep *sweep) noexcept nogil:
    """After a sweep, count the fresh starts that some lead has newly solved. -1 is a failure."""
    cdef Starts *starts = &sweep.starts
    cdef int64_t before = starts.solved_count
    cdef int i
    if opens_a_plane(sweep):
        if resize(&search.budget, &starts.planes[lowest_bit(sweep.length)], starts_size(sweep)) < 0:
            return -1
    if (run_phase(search, merge_other_leads, sweep.placements) < 0
            or run_phase(search, merge_last_lead, sweep.placements) < 0):
        return -1
    starts.solved_count = 0
    for i in range(search.shard_count):
        starts.solved_count += sweep.threads[i].found
        sweep.threads[i].found = 0
    return starts.solved_count - before


cdef int merge_other_leads(Search *search, Shard *shard) noexcept nogil:
    """For a thread's slabs, add the starts that are solved by a lead other than the last robot."""
    cdef Sweep *sweep = <Sweep *>search.sweep
    cdef int q = sweep.first_c + shard.index, p
    while q <= sweep.last_c:
        lengthen_starts(sweep, q)
        for p in range(sweep.first_b, q):
            # Any position that the sweep has solved has marked all the pairs of its helpers.
            if sweep.helpers < 3 or has(
                    either(sweep.notes.changed[q], sweep.notes.cross_changed[q]), p):
                swap_lead_and_last(sweep, p, q)
        if poll(&search.budget, shard.index == 0) < 0:
            return -1
        q += search.shard_count
    return 0


cdef void lengthen_starts(Sweep *sweep, int c) noexcept nogil:
    """Count a move more for the starts of slab c that had no length before this sweep."""
    cdef Starts *starts = &sweep.starts
    cdef size_t first = row_of(sweep, sweep.first_b, c) + sweep.first_a, end, i
    cdef uint64_t *plane
    cdef const uint64_t *solved
    cdef int w
    for w in range(4):
        end = min(sweep.triples[c + 1] - sweep.origin, starts.part[w + 1] - starts.part[w])
        plane = part_of(sweep, &starts.planes[lowest_bit(sweep.length)], w)
        solved = part_of(sweep, &starts.solved, w)
        if opens_a_plane(sweep) and first < end:
            memset(plane + first, 0, (end - first) * sizeof(uint64_t))
        for i in range(first, end):
            plane[i] ^= ~solved[i]


cdef void swap_lead_and_last(Sweep *sweep, int p, int q) noexcept nogil:
    """With two helpers fixed on p < q, file each solved position whose last robot is the third.

    For the third helper on x, the sweep's table has a bitboard of lead cells y. The starts need a
    bitboard of x for each y < x, so this transposes a matrix of bits. As in `undo_helper`, slab q
    is this thread's own, and in the later slabs no other thread writes where b = q.
    """
    cdef Starts *starts = &sweep.starts
    cdef int x = q + 1 if sweep.helpers == 3 else p + 1 if sweep.helpers == 2 else 0, y, w
    cdef Vector rows[64]
    cdef uint64_t *own
    cdef uint64_t *later
    cdef size_t placement
    while x < sweep.count:
        w = sweep.bit_of[x] >> 6
        memset(rows, 0, sizeof(rows))
        while x < sweep.count and sweep.bit_of[x] >> 6 == w:
            placement = placement_of(sweep, x, p, q)
            prefetch(sets_in(&sweep.solved) + placement + <int>PREFETCH_AHEAD)
            rows[sweep.bit_of[x] & 63].cells = without(
                fresh_starts(sweep, &sweep.solved, placement), sweep.above[x])
            x += 1
        transpose_words(rows)
        own, later = part_of(sweep, &starts.solved, w), part_of(sweep, &starts.reached, w)
        for y in range(min(p, x)):
            own[row_of(sweep, p, q) + y] |= transposed(sweep, rows, y)
        for y in range(p + 1, min(q, x)):
            own[row_of(sweep, y, q) + p] |= transposed(sweep, rows, y)
        for y in range(q + 1, x):
            later[row_of(sweep, q, y) + p] = transposed(sweep, rows, y)


cdef inline uint64_t transposed(const Sweep *sweep, const Vector *rows, int y) noexcept nogil:
    """Return the rows that had the cell y before `transpose_words`, as a bit for each."""
    return rows[sweep.bit_of[y] & 63].words[sweep.bit_of[y] >> 6]


cdef void transpose_words(Vector *rows) noexcept nogil:
    """Transpose four 64 x 64 bit matrices, one in each word, by swapping ever smaller blocks."""
    cdef uint64_t low_halves = UINT64_MAX
    cdef int level, size, pair, i
    cdef Cells swapped
    for level in range(6):
        size = 32 >> level
        low_halves ^= low_halves << size
        for pair in range(32):
            i = pair + (pair & -size)  # These are the rows whose number lacks the bit `size`.
            swapped = differing(shifted_down(rows[i].cells, size), rows[i + size].cells)
            swapped = both(swapped, repeated(low_halves))
            rows[i].cells = differing(rows[i].cells, shifted_up(swapped, size))
            rows[i + size].cells = differing(rows[i + size].cells, swapped)


cdef int merge_last_lead(Search *search, Shard *shard) noexcept nogil:
    """For a thread's slabs, add the starts that the last robot solves, and count all solved."""
    cdef Sweep *sweep = <Sweep *>search.sweep
    cdef Starts *starts = &sweep.starts
    cdef int c = sweep.first_c + shard.index, a, b, last, w
    cdef int64_t found = 0
    cdef size_t placement
    cdef uint64_t *solved
    cdef Vector leads
    while c <= sweep.last_c:
        for b in range(sweep.first_b, c):
            for a in range(b):
                placement, last = row_of(sweep, b, c) + a, last_helper(sweep, a, b, c)
                leads.cells = both(fresh_starts(sweep, &sweep.solved, placement), sweep.above[last])
                for w in range(sweep.bit_of[last] >> 6, 4):
                    solved = part_of(sweep, &starts.solved, w) + placement
                    solved[0] |= leads.words[w] | part_of(sweep, &starts.reached, w)[placement]
                    found += count_bits(solved[0])
        if poll(&search.budget, shard.index == 0) < 0:
            return -1
        c += search.shard_count
    sweep.threads[shard.index].found = found
    return 0
