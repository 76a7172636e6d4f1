# A survey finds the positions of each length in turn: those that have no length yet, and have a
# move to a position that has one. A *sweep* does that for one length. It goes through the slabs in
# rising order, as many at once as there are threads.
#
# Slab q needs the moves of its own a and b, and those of its c, which were undone with the slabs
# before it. No later slab reads it. So it is finished in the very next phase, while it is still in
# the cache, and no sweep sees a position that it has solved itself.


cdef int begin_survey(Search *search, Sweep *sweep) noexcept nogil:
    """Start the clock, and allocate all but the planes. -1 is a failure."""
    cdef size_t size = table_size(sweep, sweep.placements)
    cdef Budget *budget = &search.budget
    cdef int i
    search.sweep, sweep.length = sweep, -1
    start_budget(budget, clock_seconds())
    if expected_size(sweep, search.shard_count) > budget.max_memory:
        return halt(budget, OUT_OF_MEMORY)
    for i in range(search.shard_count):
        search.shards[i].index = i
        memcpy(sweep.threads[i].ahead, sweep.ahead, sizeof(sweep.ahead))
        if empty_table(budget, &sweep.threads[i].reached, table_size(sweep, largest_slab(sweep))):
            return -1
    if has_starts(sweep) and (empty_table(budget, &sweep.starts.solved, starts_size(sweep))
                              or empty_table(budget, &sweep.starts.reached, starts_size(sweep))):
        return -1
    return -1 if resize(budget, &sweep.solved, size) < 0 else resize(budget, &sweep.reached, size)


cdef int empty_table(Budget *budget, Buffer *table, size_t size) noexcept nogil:
    if resize(budget, table, size) < 0:
        return -1
    memset(table.data, 0, size)
    return 0


cdef int run_sweep(Search *search, Sweep *sweep) noexcept nogil:
    """Find the positions of the next length, and count them in `sweep.found`.

    Return 1 if there may be longer ones, 0 if the survey is over, and -1 for a failure.
    """
    cdef size_t size = table_size(sweep, sweep.placements)
    cdef bint goes_on
    sweep.length += 1
    if opens_a_plane(sweep):
        if lowest_bit(sweep.length) == MAX_PLANES:
            return halt(&search.budget, OUT_OF_MEMORY)
        if resize(&search.budget, plane_of(sweep), size) < 0:
            return -1
    sweep.next_c = sweep.first_c
    while sweep.next_c <= sweep.last_c + search.shard_count:
        if run_phase(search, sweep_slabs, sweep.placements // PLACEMENTS_AN_ITEM) < 0:
            return -1
        sweep.next_c += search.shard_count
    goes_on = collect_from_threads(sweep, search.shard_count)
    sweep.unsolvable = sweep.length
    if has_starts(sweep) and sweep.length:
        sweep.found = merge_leads(search, sweep)
        if sweep.found < 0:
            return -1
        # Once every fresh start has a length, the longer ones of single leads do not matter: turns
        # that are already made never add moves, so no position's best lead needs more than this.
        if sweep.starts.solved_count == sweep.starts.total:
            sweep.unsolvable = NONE
            return 0
    elif sweep.vortex:  # Each position was counted with each of its robots as the lead.
        sweep.found //= sweep.helpers + 1
    return goes_on


cdef bint collect_from_threads(Sweep *sweep, int threads) noexcept nogil:
    """Add up the threads' counts and notes. Return whether the sweep has solved anything."""
    cdef PairSets *notes = &sweep.notes
    cdef SweepThread *thread
    cdef bint any_found = sweep.length == 0
    cdef int i, c
    # A sweep that took no notes may have changed any pair. Changes on the cross are always noted.
    memset(notes, 0 if sweep.takes_notes else 0xFF, sizeof(PairSets))
    memset(notes.cross_changed, 0, sizeof(notes.cross_changed))
    if sweep.turn and sweep.length == 0:  # The tables are empty, so no helper's move solves.
        memset(notes.changed, 0, sizeof(notes.changed))
    sweep.found = 0
    for i in range(threads):
        thread = &sweep.threads[i]
        sweep.found += thread.found
        any_found |= thread.any_found or thread.found > 0
        for c in range(SET_SIZE):
            add(&notes.changed[c], thread.notes.changed[c])
            add(&notes.cross_changed[c], thread.notes.cross_changed[c])
            add(&notes.unfinished[c], thread.notes.unfinished[c])
        memset(&thread.notes, 0, sizeof(PairSets))
        thread.found, thread.any_found = 0, False
    sweep.takes_notes = sweep.helpers == 3 and <size_t>sweep.found < SPARSE_SWEEP * sweep.placements
    return any_found


cdef inline Buffer *plane_of(Sweep *sweep) noexcept nogil:
    """Return the one plane that this sweep changes, as a Gray code counts by flipping one bit."""
    return &sweep.planes[lowest_bit(sweep.length)]


cdef inline bint opens_a_plane(const Sweep *sweep) noexcept nogil:
    """Whether this sweep is the first to use its plane, which is so at each power of two."""
    return sweep.length and not sweep.length & sweep.length - 1


cdef int sweep_slabs(Search *search, Shard *shard) noexcept nogil:
    """Run one phase: finish the thread's last slab, and undo the helpers' moves of its next."""
    cdef Sweep *sweep = <Sweep *>search.sweep
    cdef SweepThread *thread = &sweep.threads[shard.index]
    cdef const PairSets *notes = &sweep.notes
    cdef int q = sweep.next_c + shard.index, c = q - search.shard_count, b, p
    if sweep.first_c <= c <= sweep.last_c:
        for b in range(sweep.first_b, c):
            if not sweep.length:
                start_row(sweep, thread, b, c)
            elif sweep.turn:
                finish_row_with_turns(sweep, thread, b, c)
            else:
                finish_row(sweep, thread, b, c)
    if sweep.length and sweep.helpers and q <= sweep.last_c:
        for p in range(sweep.first_b, q):
            # A move can solve a new position only if it leads to one that the last sweep solved.
            if sweep.helpers < 3 or has(both(notes.changed[q], notes.unfinished[q]), p):
                undo_helper(sweep, thread, p, q)
        if sweep.turn:
            undo_helpers_on_cross(sweep, thread, q)
    return poll(&search.budget, shard.index == 0)


cdef void start_row(Sweep *sweep, SweepThread *thread, int b, int c) noexcept nogil:
    """Set the positions of length 0. Under the vortex any robot may be the one on the target.

    Under the turn rule the tables have none, as a lead that owes nothing has no bit on the target.
    """
    cdef size_t row = row_of(sweep, b, c)
    cdef Cells free, solved
    cdef int a
    for a in range(sweep.first_a, b):
        free = no_cells() if sweep.turn else free_cells(sweep, a, b, c)
        solved = both(free, sweep.cell_set[sweep.target])
        solved = free if sweep.vortex and sweep.target in (a, b, c) else solved
        sets_in(&sweep.solved)[row + a], sets_in(&sweep.reached)[row + a] = solved, no_cells()
        thread.found += count_cells(solved)
        if sweep.turn:
            crosses_in(&sweep.solved, sweep.placements)[row + a] = 0
            crosses_in(&sweep.reached, sweep.placements)[row + a] = 0


cdef void finish_row(Sweep *sweep, SweepThread *thread, int b, int c) noexcept nogil:
    """Finish the placements with these b and c.

    Add the lead's moves to the helpers', and count a move more for all that had no length.
    """
    cdef size_t row = row_of(sweep, b, c) + sweep.first_a
    cdef int count = b - sweep.first_a, i
    cdef Cells *solved = sets_in(&sweep.solved) + row
    cdef Cells *plane = sets_in(plane_of(sweep)) + row
    cdef const Cells *later = sets_in(&sweep.reached) + row
    cdef Cells *own = sets_in(&thread.reached) + sweep.pairs[b]
    cdef const Cells *cell_set = sweep.cell_set + sweep.first_a
    cdef Cells around = without(sweep.open_cells, either(sweep.cell_set[b], sweep.cell_set[c]))
    cdef Cells changed = no_cells(), unfinished = no_cells(), free, ends, unsolved, new
    cdef int found = 0
    cdef bint takes_notes = sweep.takes_notes
    if opens_a_plane(sweep):
        memset(plane, 0, count * sizeof(Cells))
    for i in range(count if sweep.helpers < 3 or has(sweep.notes.unfinished[c], b) else 0):
        free, ends = without(around, cell_set[i]), solved[i]
        unsolved = without(free, ends)
        if not meet(unsolved, unsolved):
            continue
        new = either(undo_lead(sweep, ends, free, UP), undo_lead(sweep, ends, free, RIGHT))
        add(&new, either(undo_lead(sweep, ends, free, DOWN), undo_lead(sweep, ends, free, LEFT)))
        new = both(unsolved, either(new, either(later[i], own[i])))
        solved[i], plane[i] = either(ends, new), differing(plane[i], unsolved)
        found += count_cells(new)
        if takes_notes:
            add(&changed, only(i if meet(new, new) else SET_SIZE))
            add(&unfinished, only(SET_SIZE if within(unsolved, new) else i))
    memset(own, 0, count * sizeof(Cells))
    thread.found += found
    if takes_notes:
        note_pairs(thread.notes.changed, changed, b, c)
        note_pairs(thread.notes.unfinished, unfinished, b, c)


cdef inline void note_pairs(Cells *pairs, Cells values_of_a, int b, int c) noexcept nogil:
    """Add the three pairs of helpers of each of these placements to a set of pairs."""
    if meet(values_of_a, values_of_a):
        add(pairs + b, values_of_a)
        add(pairs + c, either(values_of_a, only(b)))


cdef void end_survey(Search *search, Sweep *sweep) noexcept nogil:
    """Stop the threads, and free all but the planes."""
    cdef int i
    stop_pool(search)
    recycle(&sweep.solved, 0)
    recycle(&sweep.reached, 0)
    recycle(&sweep.starts.solved, 0)
    recycle(&sweep.starts.reached, 0)
    for i in range(MAX_SHARDS):
        recycle(&sweep.threads[i].reached, 0)
