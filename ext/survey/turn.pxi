# The survey under the turn rule, for one lead.
#
# The *cross* is the cells from which a robot could slide straight to the target. From any other
# cell the lead has to move along both axes anyway, so its length is that of the plain rule. On the
# cross, it matters whether the lead has yet to move at right angles to its arm:
#
#     . c . | .      r owes a vertical move, and c a horizontal one.
#     r X r | .      X may owe either, or both.
#     . c . . .
#
# Those are at most 33 more states for each placement. 32 are in its *cross word*: bit k is the lead
# in the target's row and column k, owing a vertical move, and bit 16 + k is the lead in the
# target's column and row k, owing a horizontal one. The last is the lead on the target, owing both.
# It takes the target's bit in the bitboard, as a lead there that owes nothing is always solved.

cdef enum:
    LAST_OF_ROW = 1 << 15
    FIRST_OF_COLUMN = 1 << 16


cdef void lay_out_cross(Sweep *sweep) noexcept nogil:
    cdef Cross *cross = &sweep.cross
    cdef int direction, index, bit, byte
    cross.row, cross.column = sweep.bit_of[sweep.target] >> 4, sweep.bit_of[sweep.target] & 15
    for direction in range(4):
        index = sweep.target
        while index != STOPPED:
            bit = sweep.bit_of[index] & 15 if direction & 1 else 16 + (sweep.bit_of[index] >> 4)
            cross.bits[index] |= <uint32_t>1 << bit
            cross.all_bits |= cross.bits[index]
            if index != sweep.target:
                add(&cross.arms, sweep.cell_set[index])
                for byte in range(256):
                    if byte >> (bit & 7) & 1:
                        add(&cross.cells_of[bit >> 3][byte], sweep.cell_set[index])
            index = sweep.ahead[index][direction]
    cross.bits[<int>STOPPED] = UINT32_MAX


cdef inline Cells fresh_starts(
    const Sweep *sweep, const Buffer *table, size_t placement
) noexcept nogil:
    """Return a table's bitboard for a lead that has made no move yet."""
    cdef Cells leads = without(sets_in(table)[placement], sweep.cross.arms)
    cdef uint32_t word = crosses_in(table, sweep.placements)[placement]
    cdef int i
    for i in range(4):
        add(&leads, sweep.cross.cells_of[i][word >> 8 * i & 255])
    return leads


cdef inline uint32_t undo_lead_along_arms(uint32_t solved, uint32_t free) noexcept nogil:
    """Return the bits of a cross word from which a real move along the arm ends on a solved bit.

    Such a move pays nothing of what the lead owes. These are the two fills of `undo_lead`.
    """
    cdef uint32_t falls = free & free << 1 & ~<uint32_t>FIRST_OF_COLUMN
    cdef uint32_t rises = free & free >> 1 & ~<uint32_t>LAST_OF_ROW
    cdef uint32_t goes_on = rises, found = solved & ~rises
    cdef int i
    for i in range(4):
        found |= goes_on & found >> (1 << i)
        goes_on &= goes_on >> (1 << i)
    return found & rises | falls & ~(falls + (falls & (solved & ~falls) << 1))


cdef void undo_helper_on_cross(
    Sweep *sweep, SweepThread *thread, int first_p, int q
) noexcept nogil:
    """Do what `undo_helper` does, for the cross words, and for up to eight p from `first_p` on.

    Each p has a lane of the vectors. Where x is greater than all of them, their words lie side by
    side in the tables. Where x is less, those of one p do, and squares of eight by eight words are
    transposed. The words for the few x in between are copied to their lanes one at a time.
    """
    cdef const uint32_t *solved = crosses_in(&sweep.solved, sweep.placements)
    cdef uint32_t *own = crosses_in(&thread.reached, largest_slab(sweep))
    cdef uint32_t *later = crosses_in(&sweep.reached, sweep.placements)
    cdef int count = sweep.count, lanes = min(q - first_p, <int>LANES), lane, p, x
    cdef int scattered = min(first_p + <int>LANES, count) if lanes == LANES else count
    cdef int whole = first_p & -<int>LANES if lanes == LANES else 0
    cdef size_t placement
    cdef Vector square[LANES]
    cdef Cells row = no_cells(), found
    cdef Vector stopping[INDICES]
    cdef Obstacles obstacles
    cdef Passes passes
    obstacles.ahead = sweep.ahead
    obstacles.stopping = &stopping[0].cells

    # Step 1. The helper on q stops the moving one in every lane, and that on p in its own lane.
    for x in range(count):
        stopping[x].cells = repeated(sweep.cross.bits[x] * <uint64_t>0x100000001)
    stopping[q].cells = stopping[<int>STOPPED].cells = all_cells()
    for lane in range(lanes):
        stopping[first_p + lane].lanes[lane] = UINT32_MAX

    # Step 2. Gather the solved states.
    memset(passes.columns, 0, sizeof(passes.columns))
    memset(passes.solved + whole, 0, (scattered - whole) * sizeof(Vector))
    for x in range(0, whole, 8):
        for lane in range(LANES):
            memcpy(square + lane, solved + row_of(sweep, first_p + lane, q) + x, sizeof(Vector))
        transpose(&square[0].cells, &passes.solved[x].cells)
    for lane in range(lanes):
        p = first_p + lane
        placement = row_of(sweep, p, q)
        for x in range(whole, p):
            passes.solved[x].lanes[lane] = solved[placement + x]
        for x in range(p + 1, scattered):
            if x != q:
                passes.solved[x].lanes[lane] = solved[placement_of(sweep, x, p, q)]
    for x in range(scattered, min(q, count)):
        memcpy(&passes.solved[x], solved + row_of(sweep, x, q) + first_p, sizeof(Vector))
    for x in range(max(q + 1, scattered), count):
        placement = row_of(sweep, q, x) + first_p
        prefetch(solved + placement + <int>PREFETCH_AHEAD * LANES)
        memcpy(&passes.solved[x], solved + placement, sizeof(Vector))
    if q < count:
        passes.solved[q].cells = no_cells()

    # Step 3. Undo the moves. What is found where x is p or q never passes that obstacle.
    for x in range(count):
        first_pass(sweep, obstacles, &passes, &row, x, passes.solved[x].cells)
    for x in reversed(range(count)):
        passes.found[x].cells = found = second_pass(sweep, obstacles, &passes, &row, x)
        if scattered <= x < q:
            add_to_words(own + sweep.pairs[x] + first_p, found)
        elif scattered <= x and q < x:
            placement = row_of(sweep, q, x) + first_p
            prefetch(later + placement + <int>PREFETCH_AHEAD * LANES)
            memcpy(later + placement, &found, sizeof(Vector))

    # Step 4. Scatter the words that did not lie side by side.
    for x in range(0, whole, 8):
        transpose(&passes.found[x].cells, &square[0].cells)
        for lane in range(LANES):
            add_to_words(own + sweep.pairs[first_p + lane] + x, square[lane].cells)
    for lane in range(lanes):
        p = first_p + lane
        placement = sweep.pairs[p]
        for x in range(whole, p):
            own[placement + x] |= passes.found[x].lanes[lane]
        for x in range(p + 1, min(q, scattered)):
            own[sweep.pairs[x] + p] |= passes.found[x].lanes[lane]
        for x in range(q + 1, scattered):
            later[row_of(sweep, q, x) + p] = passes.found[x].lanes[lane]


cdef inline void add_to_words(uint32_t *eight, Cells more) noexcept nogil:
    cdef Cells earlier
    memcpy(&earlier, eight, sizeof(Cells))
    add(&earlier, more)
    memcpy(eight, &earlier, sizeof(Cells))


cdef void undo_helpers_on_cross(Sweep *sweep, SweepThread *thread, int q) noexcept nogil:
    """Undo the moves for every p < q that may lead to new states."""
    cdef Vector wanted
    cdef int p, first_p
    if sweep.helpers == 3:
        wanted.cells = both(sweep.notes.cross_changed[q], sweep.notes.unfinished[q])
    for p in range(sweep.first_b, q, 8):
        # The last eight may overlap the eight before them, as undoing a move twice does no harm.
        first_p = max(min(p, q - <int>LANES), sweep.first_b)
        if sweep.helpers < 3 or wanted.words[p >> 6] >> (p & 63) & 255:
            undo_helper_on_cross(sweep, thread, first_p, q)


cdef inline Cells undo_lead_on_axis(
    const Sweep *sweep, Cells solved, Cells free, int direction
) noexcept nogil:
    """Undo the lead's moves in this direction and the opposite one, if they go anywhere."""
    return either(
        both(undo_lead(sweep, solved, free, direction), can_step(sweep, free, direction)),
        both(undo_lead(sweep, solved, free, direction ^ 2), can_step(sweep, free, direction ^ 2)))


cdef void finish_row_with_turns(Sweep *sweep, SweepThread *thread, int b, int c) noexcept nogil:
    """Do what `finish_row` does, for both the bitboards and the cross words."""
    cdef size_t row = row_of(sweep, b, c) + sweep.first_a
    cdef int count = b - sweep.first_a, i
    cdef const Cross *cross = &sweep.cross
    cdef Cells *solved = sets_in(&sweep.solved) + row
    cdef Cells *plane = sets_in(plane_of(sweep)) + row
    cdef const Cells *later = sets_in(&sweep.reached) + row
    cdef Cells *own = sets_in(&thread.reached) + sweep.pairs[b]
    cdef uint32_t *cross_solved = crosses_in(&sweep.solved, sweep.placements) + row
    cdef uint32_t *cross_plane = crosses_in(plane_of(sweep), sweep.placements) + row
    cdef const uint32_t *cross_later = crosses_in(&sweep.reached, sweep.placements) + row
    cdef uint32_t *cross_own = crosses_in(&thread.reached, largest_slab(sweep)) + sweep.pairs[b]
    cdef const Cells *cell_set = sweep.cell_set + sweep.first_a
    cdef const uint32_t *cross_bits = cross.bits + sweep.first_a
    cdef Cells around = without(sweep.open_cells, either(sweep.cell_set[b], sweep.cell_set[c]))
    cdef uint32_t cross_around = cross.all_bits & ~cross.bits[b] & ~cross.bits[c]
    cdef Cells target = sweep.cell_set[sweep.target], changed = no_cells(), unfinished = no_cells()
    cdef Cells free, unsolved, ends, horizontal, new, all_new = no_cells()
    cdef Vector vertical
    cdef uint32_t target_bits = cross.bits[sweep.target], cross_free, along, word, all_cross_new = 0
    cdef uint32_t cross_unsolved[SET_SIZE]
    cdef uint32_t cross_new[SET_SIZE + LANES]
    cdef int32_t target_solved[SET_SIZE]
    cdef int target_row = cross.row, target_column = cross.column, found = 0
    cdef bint takes_notes = sweep.takes_notes
    if opens_a_plane(sweep):
        memset(plane, 0, count * sizeof(Cells))
        memset(cross_plane, 0, count * sizeof(uint32_t))
    cdef int todo = count if sweep.helpers < 3 or has(sweep.notes.unfinished[c], b) else 0

    # Step 1. Undo the moves along the arms. A lead that owes both moves pays one of them that way.
    # This loop has no branches, so that the compiler vectorises it.
    for i in range(todo):
        cross_free = cross_around & ~cross_bits[i]
        along = undo_lead_along_arms(cross_solved[i], cross_free)
        cross_unsolved[i] = cross_free & ~cross_solved[i]
        cross_new[i] = (along | cross_later[i] | cross_own[i]) & cross_unsolved[i]
        target_solved[i] = -1 if along & target_bits else 0

    for i in range(todo):
        free = without(around, cell_set[i])
        unsolved = without(free, solved[i])
        if not (cross_unsolved[i] or meet(unsolved, unsolved)):
            continue

        # Step 2. Finish the bitboard. A lead that owes nothing is solved on the target, whatever
        # the target's bit says.
        ends = either(solved[i], both(target, free))
        vertical.cells = undo_lead_on_axis(sweep, ends, free, UP)
        horizontal = undo_lead_on_axis(sweep, ends, free, RIGHT)
        new = either(without(either(vertical.cells, horizontal), target),
                     both(target, repeated(target_solved[i])))
        new = both(unsolved, either(new, either(later[i], own[i])))
        solved[i], plane[i] = either(solved[i], new), differing(plane[i], unsolved)
        add(&all_new, new)

        # Step 3. Finish the cross word. A lead that leaves its arm at right angles owes nothing
        # more. On the arms, it is these states that are the fresh starts.
        word = row_bits(&vertical.cells, target_row) | column_bits(horizontal, target_column) << 16
        cross_new[i] = word = cross_new[i] | word & cross_unsolved[i]
        cross_solved[i] |= word
        cross_plane[i] ^= cross_unsolved[i]
        all_cross_new |= word
        found += count_cells(without(new, cross.arms)) + count_bits(word & ~target_bits)
        if takes_notes:
            add(&changed, only(i if meet(new, new) else SET_SIZE))
            add(&unfinished,
                only(i if cross_unsolved[i] or not within(unsolved, new) else SET_SIZE))

    # Step 4. Note which pairs the next sweep has to look at.
    if takes_notes:
        note_pairs(thread.notes.changed, changed, b, c)
        note_pairs(thread.notes.unfinished, unfinished, b, c)
    if sweep.helpers == 3 and all_cross_new:
        note_pairs(thread.notes.cross_changed, nonzero_words(cross_new, count), b, c)
    memset(own, 0, count * sizeof(Cells))
    memset(cross_own, 0, count * sizeof(uint32_t))
    thread.found += found
    thread.any_found |= all_cross_new != 0 or meet(all_new, all_new)


cdef inline Cells nonzero_words(uint32_t *words, int count) noexcept nogil:
    """Return the indices of the words that are not 0. There must be room for LANES more words."""
    cdef Vector indices
    cdef int i
    indices.cells = no_cells()
    memset(words + count, 0, sizeof(Vector))
    for i in range(0, count, 8):
        indices.words[i >> 6] |= <uint64_t>(matches(words + i, 0) ^ 255) << (i & 63)
    return indices.cells
