# One move backwards, for whole sets of positions. Both also "undo" a move that goes nowhere, which
# finds only what is known already.


cdef inline Cells undo_lead(
    const Sweep *sweep, Cells good, Cells free, int direction
) noexcept nogil:
    """The spots from which the lead's slide that way ends on a good one.

    It is a fill from the good spots where a slide stops, and doubles its stride each time.
    """
    cdef Cells goes_on = both(both(sweep.open_side[direction], free), behind(free, direction, 1))
    cdef Cells found = without(good, goes_on)
    add(&found, both(goes_on, behind(found, direction, 1)))
    goes_on = both(goes_on, behind(goes_on, direction, 1))
    add(&found, both(goes_on, behind(found, direction, 2)))
    goes_on = both(goes_on, behind(goes_on, direction, 2))
    add(&found, both(goes_on, behind(found, direction, 4)))
    goes_on = both(goes_on, behind(goes_on, direction, 4))
    return either(found, both(goes_on, behind(found, direction, 8)))


cdef inline Cells step_back(const Sweep *sweep, Cells onward, Cells here, int ahead) noexcept nogil:
    """The good leads for a helper's slide from one cell, given those for its slide from the next.

        h n . . |      h ends as it would from n, unless the lead is on n: then it stays on h
    """
    return either(without(onward, sweep.spot[ahead]), both(here, sweep.spot[ahead]))


cdef void undo_helper(const Sweep *sweep, Hand *hand, int p, int q) noexcept nogil:
    """With two helpers fixed on p < q, undo every move of the third."""
    cdef Cells good[INDICES]
    cdef Cells found[SET_SIZE]
    cdef Cells columns[16]
    cdef Cells row = no_cells()
    cdef Cells *column
    cdef int x
    gather(sweep, good, p, q)
    stand(sweep, hand, p, True)
    stand(sweep, hand, q, True)
    memset(columns, 0, sizeof(columns))
    for x in range(sweep.count):
        column = columns + (sweep.spot_of[x] & 15)
        row = step_back(sweep, row, good[x], hand.ahead[x][<int>LEFT])
        column[0] = step_back(sweep, column[0], good[x], hand.ahead[x][<int>UP])
        found[x] = either(row, column[0])
    for x in reversed(range(sweep.count)):
        column = columns + (sweep.spot_of[x] & 15)
        row = step_back(sweep, row, good[x], hand.ahead[x][<int>RIGHT])
        column[0] = step_back(sweep, column[0], good[x], hand.ahead[x][<int>DOWN])
        add(found + x, either(row, column[0]))
    stand(sweep, hand, p, False)
    stand(sweep, hand, q, False)
    scatter(sweep, hand, found, p, q)


cdef inline void stand(const Sweep *sweep, Hand *hand, int index, bint is_there) noexcept nogil:
    """Put a helper in the way of its neighbours, or take it out again."""
    cdef int direction, neighbour
    for direction in range(4 if index < sweep.count else 0):
        neighbour = sweep.ahead[index][direction]
        if neighbour != STOPPED:
            hand.ahead[neighbour][direction ^ 2] = STOPPED if is_there else index


cdef inline void gather(const Sweep *sweep, Cells *good, int p, int q) noexcept nogil:
    """The next p reads on from each of these places, too many for the processor to foresee."""
    cdef const Cells *done = sets_in(&sweep.done)
    cdef size_t placement
    cdef int x
    memcpy(good, done + row_of(sweep, p, q), p * sizeof(Cells))
    for x in range(p + 1, min(q, sweep.count)):
        placement = row_of(sweep, x, q) + p
        good[x] = done[placement]
        prefetch(done + placement + 4)
    for x in range(q + 1, sweep.count):
        placement = row_of(sweep, q, x) + p
        good[x] = done[placement]
        prefetch(done + placement + 4)
        prefetch(sets_in(&sweep.gains) + placement + 4)
    good[p] = good[q] = no_cells()


cdef inline void scatter(
    const Sweep *sweep, Hand *hand, const Cells *found, int p, int q
) noexcept nogil:
    """Slab q is this hand's. Of the later slabs, only it writes to the placements with b = q."""
    cdef Cells *own = sets_in(&hand.gains)
    cdef Cells *later = sets_in(&sweep.gains)
    cdef Cells *row = own + sweep.triangles[p]
    cdef int x
    for x in range(p):
        add(row + x, found[x])
    for x in range(p + 1, min(q, sweep.count)):
        add(own + sweep.triangles[x] + p, found[x])
    for x in range(q + 1, sweep.count):
        later[row_of(sweep, q, x) + p] = found[x]
