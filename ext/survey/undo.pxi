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
    if direction == LEFT:  # that fill goes up the bits, as the carry of an addition does
        return either(found, without(goes_on, plus(goes_on, both(goes_on, behind(found, LEFT, 1)))))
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


# A helper's lines, while they are passed along from both ends.
cdef struct Lines:
    Cells columns[16]
    Cells good[SET_SIZE]  # by the helper's index: the lead cells with a length
    Cells found[SET_SIZE]  # those from which it gets to one of them by going up or left


cdef inline Cells pass_along(
    const Sweep *sweep, const Hand *hand, Lines *lines, Cells *row, int x, Cells good, int across
) noexcept nogil:
    """Undo the moves from x that go `across` and the next way clockwise."""
    cdef Cells *column = lines.columns + (sweep.spot_of[x] & 15)
    cdef Cells down = step_back(sweep, column[0], good, hand.ahead[x][across + 1 & 3])
    row[0] = step_back(sweep, row[0], good, hand.ahead[x][across])
    column[0] = down
    return either(row[0], down)


cdef inline void first_pass(
    const Sweep *sweep, const Hand *hand, Lines *lines, Cells *row, int x, Cells good
) noexcept nogil:
    lines.good[x], lines.found[x] = good, pass_along(sweep, hand, lines, row, x, good, LEFT)


cdef inline Cells second_pass(
    const Sweep *sweep, const Hand *hand, Lines *lines, Cells *row, int x
) noexcept nogil:
    return either(lines.found[x], pass_along(sweep, hand, lines, row, x, lines.good[x], RIGHT))


cdef void undo_helper(const Sweep *sweep, Hand *hand, int p, int q) noexcept nogil:
    """With two helpers fixed on p < q, undo every move of the third, which is on x.

    Slab q is this hand's. Of the later slabs, only it writes to the placements with b = q. The
    next p goes on from each of these places, which are too many for the processor to foresee.
    """
    cdef const Cells *done = sets_in(&sweep.done)
    cdef Cells *own = sets_in(&hand.gains)
    cdef Cells *later = sets_in(&sweep.gains)
    cdef size_t first = row_of(sweep, p, q), placement
    cdef int count = sweep.count, x
    cdef Cells row = no_cells()
    cdef Lines lines
    stand(sweep, hand, p, True)
    stand(sweep, hand, q, True)
    for x in range(16):
        lines.columns[x] = no_cells()
    for x in range(p):
        first_pass(sweep, hand, &lines, &row, x, done[first + x])
    for x in range(p + 1, min(q, count)):
        placement = row_of(sweep, x, q) + p
        prefetch(done + placement + 2)
        first_pass(sweep, hand, &lines, &row, x, done[placement])
    for x in range(q + 1, count):
        placement = row_of(sweep, q, x) + p
        prefetch(done + placement + 2)
        first_pass(sweep, hand, &lines, &row, x, done[placement])

    for x in reversed(range(q + 1, count)):
        placement = row_of(sweep, q, x) + p
        prefetch(later + placement + 2)
        later[placement] = second_pass(sweep, hand, &lines, &row, x)
    for x in reversed(range(p + 1, min(q, count))):
        prefetch(own + sweep.triangles[x] + p + 2)
        add(own + sweep.triangles[x] + p, second_pass(sweep, hand, &lines, &row, x))
    for x in reversed(range(p)):
        add(own + sweep.triangles[p] + x, second_pass(sweep, hand, &lines, &row, x))
    stand(sweep, hand, p, False)
    stand(sweep, hand, q, False)


cdef inline void stand(const Sweep *sweep, Hand *hand, int index, bint is_there) noexcept nogil:
    """Put a helper in the way of its neighbours, or take it out again."""
    cdef int direction, neighbour
    for direction in range(4 if index < sweep.count else 0):
        neighbour = sweep.ahead[index][direction]
        if neighbour != STOPPED:
            hand.ahead[neighbour][direction ^ 2] = STOPPED if is_there else index
