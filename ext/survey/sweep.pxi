# A survey finds the positions of each length in turn: those without one that have a move to one
# with. A *sweep* goes through the slabs in rising order, as many at once as there are threads.
#
# Slab q needs the moves of its own a and b, and those of its c, which were undone with the slabs
# before it. No later slab reads it. So it is finished in the very next phase, while it is still in
# the cache, and no sweep sees a position that it has found itself.


cdef int begin_survey(Search *search, Sweep *sweep) noexcept nogil:
    cdef size_t size = sweep.placements * sizeof(Cells)
    cdef Budget *budget = &search.budget
    cdef Hand *hand
    cdef int i
    search.sweep, sweep.length = sweep, -1
    budget.deadline, budget.halt, budget.memory = clock_seconds() + budget.timeout, RUNNING, 0
    if usual_size(sweep, search.shard_count) > budget.max_memory:
        return halt(budget, OUT_OF_MEMORY)
    for i in range(search.shard_count):
        search.shards[i].index, hand = i, &sweep.hands[i]
        if resize(budget, &hand.gains, gains_size(sweep)) < 0:
            return -1
        memset(hand.gains.data, 0, gains_size(sweep))
        memcpy(hand.ahead, sweep.ahead, sizeof(sweep.ahead))
    return -1 if resize(budget, &sweep.done, size) < 0 else resize(budget, &sweep.gains, size)


cdef int64_t run_sweep(Search *search, Sweep *sweep) noexcept nogil:
    """Returns how many positions have the next length, or -1."""
    cdef int64_t found = 0
    cdef int i, c
    cdef Hand *hand
    sweep.length += 1
    if opens_a_plane(sweep):
        if lowest_bit(sweep.length) == MAX_PLANES:
            return halt(&search.budget, OUT_OF_MEMORY)
        if resize(&search.budget, plane_of(sweep), sweep.placements * sizeof(Cells)) < 0:
            return -1
    sweep.next_c = sweep.first_c
    while sweep.next_c <= sweep.last_c + search.shard_count:
        if run_phase(search, sweep_slabs, sweep.placements // 16) < 0:
            return -1
        sweep.next_c += search.shard_count
    memset(sweep.changed, 0 if sweep.notes_pairs else 0xFF, sizeof(sweep.changed))
    memset(sweep.unfinished, 0 if sweep.notes_pairs else 0xFF, sizeof(sweep.unfinished))
    for i in range(search.shard_count):
        hand = &sweep.hands[i]
        found, hand.found = found + hand.found, 0
        for c in range(SET_SIZE):
            add(&sweep.changed[c], hand.changed[c])
            add(&sweep.unfinished[c], hand.unfinished[c])
            hand.changed[c] = hand.unfinished[c] = no_cells()
    sweep.notes_pairs = sweep.helpers == 3 and <size_t>found < 4 * sweep.placements
    return found


cdef inline Buffer *plane_of(Sweep *sweep) noexcept nogil:
    """A Gray code counts by flipping one bit, so a sweep touches one plane."""
    return &sweep.planes[lowest_bit(sweep.length)]


cdef inline bint opens_a_plane(const Sweep *sweep) noexcept nogil:
    return sweep.length and not sweep.length & sweep.length - 1


cdef int sweep_slabs(Search *search, Shard *shard) noexcept nogil:
    """A phase: finish the hand's last slab, and undo the helpers' moves of its next."""
    cdef Sweep *sweep = <Sweep *>search.sweep
    cdef Hand *hand = &sweep.hands[shard.index]
    cdef int q = sweep.next_c + shard.index, c = q - search.shard_count, b, p
    if sweep.first_c <= c <= sweep.last_c:
        for b in range(sweep.first_b, c):
            if sweep.length:
                finish_row(sweep, hand, b, c)
            else:
                start_row(sweep, hand, b, c)
    for p in range(sweep.first_b, q if sweep.length and sweep.helpers and q <= sweep.last_c else 0):
        # Only a position that was found last time leads to new ones, and they need room.
        if sweep.helpers < 3 or has(both(sweep.changed[q], sweep.unfinished[q]), p):
            undo_helper(sweep, hand, p, q)
    return poll(&search.budget, shard.index == 0)


cdef void start_row(Sweep *sweep, Hand *hand, int b, int c) noexcept nogil:
    """Length 0. Under the vortex any robot may be the one on the target, so all count alike."""
    cdef size_t row = row_of(sweep, b, c)
    cdef Cells free, solved
    cdef int a
    for a in range(sweep.first_a, b):
        free = free_spots(sweep, a, b, c)
        solved = both(free, sweep.spot[sweep.target])
        solved = free if sweep.vortex and sweep.target in (a, b, c) else solved
        sets_in(&sweep.done)[row + a], sets_in(&sweep.gains)[row + a] = solved, no_cells()
        hand.found += count_cells(solved)


cdef void finish_row(Sweep *sweep, Hand *hand, int b, int c) noexcept nogil:
    """Add the lead's moves to the helpers', and count a move more for all that had no length."""
    cdef size_t row = row_of(sweep, b, c) + sweep.first_a
    cdef int count = b - sweep.first_a, i
    cdef Cells *done = sets_in(&sweep.done) + row
    cdef Cells *plane = sets_in(plane_of(sweep)) + row
    cdef const Cells *gains = sets_in(&sweep.gains) + row
    cdef Cells *own = sets_in(&hand.gains) + sweep.triangles[b]
    cdef const Cells *spot = sweep.spot + sweep.first_a
    cdef Cells around = without(sweep.open_spots, either(sweep.spot[b], sweep.spot[c]))
    cdef Cells changed = no_cells(), unfinished = no_cells(), free, good, wanting, fresh
    cdef int found = 0
    cdef bint notes_pairs = sweep.notes_pairs
    if opens_a_plane(sweep):
        memset(plane, 0, count * sizeof(Cells))
    for i in range(count if sweep.helpers < 3 or has(sweep.unfinished[c], b) else 0):
        free, good = without(around, spot[i]), done[i]
        wanting = without(free, good)
        if not meet(wanting, wanting):
            continue
        fresh = either(undo_lead(sweep, good, free, UP), undo_lead(sweep, good, free, RIGHT))
        add(&fresh, either(undo_lead(sweep, good, free, DOWN), undo_lead(sweep, good, free, LEFT)))
        fresh = both(wanting, either(fresh, either(gains[i], own[i])))
        done[i], plane[i] = either(good, fresh), differing(plane[i], wanting)
        found += count_cells(fresh)
        if notes_pairs:
            add(&changed, only(i if meet(fresh, fresh) else SET_SIZE))
            add(&unfinished, only(SET_SIZE if within(wanting, fresh) else i))
    memset(own, 0, count * sizeof(Cells))
    hand.found += found
    if notes_pairs:
        note_pairs(hand.changed, changed, b, c)
        note_pairs(hand.unfinished, unfinished, b, c)


cdef inline void note_pairs(Cells *pairs, Cells firsts, int b, int c) noexcept nogil:
    """Mark the three pairs of helpers in each of these placements."""
    if meet(firsts, firsts):
        add(pairs + b, firsts)
        add(pairs + c, either(firsts, only(b)))


cdef void end_survey(Search *search, Sweep *sweep) noexcept nogil:
    """Keep only the planes."""
    cdef int i
    stop_crew(search)
    recycle(&sweep.done, 0)
    recycle(&sweep.gains, 0)
    for i in range(MAX_SHARDS):
        recycle(&sweep.hands[i].gains, 0)
