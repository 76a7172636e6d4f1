# One move backwards, for whole sets of positions. A move that goes nowhere is "undone" too, which
# is harmless: it finds only the position that it started from, and that is solved already.


cdef inline Cells can_step(const Sweep *sweep, Cells free, int direction) noexcept nogil:
    """Return the free cells from which the lead can go a step in that direction."""
    return both(both(sweep.open_side[direction], free), behind(free, direction, 1))


cdef inline Cells undo_lead(
    const Sweep *sweep, Cells solved, Cells free, int direction
) noexcept nogil:
    """Return the cells from which the lead's slide in that direction ends on a solved cell.

    This is a Kogge-Stone fill: it spreads back from the solved cells where a slide stops, and
    doubles its stride each time.
    """
    cdef Cells goes_on = can_step(sweep, free, direction)
    cdef Cells found = without(solved, goes_on)
    if direction == LEFT:  # This fill goes up the bits, so the carry of an addition does it.
        return either(found, without(goes_on, plus(goes_on, both(goes_on, behind(found, LEFT, 1)))))
    add(&found, both(goes_on, behind(found, direction, 1)))
    goes_on = both(goes_on, behind(goes_on, direction, 1))
    add(&found, both(goes_on, behind(found, direction, 2)))
    goes_on = both(goes_on, behind(goes_on, direction, 2))
    add(&found, both(goes_on, behind(found, direction, 4)))
    goes_on = both(goes_on, behind(goes_on, direction, 4))
    return either(found, both(goes_on, behind(found, direction, 8)))


cdef inline Cells step_back(Cells onward, Cells here, Cells stopping) noexcept nogil:
    """Return the lead cells with which a helper's slide from h ends in a solved position.

        h n . . |      h ends as it would from n, unless the lead is on n: then it stays on h

    `onward` is the result for n, and `here` has the solved lead cells with the helper on h.
    `stopping` is the cell n, or every cell if a wall or another helper is in the way.
    """
    return either(without(onward, stopping), both(here, stopping))


# The moves of one helper are undone in two passes over its cells: forwards for the moves up and
# left, and then backwards for those down and right.
cdef struct Passes:
    Cells columns[16]  # The last result of `step_back` in each column.
    Vector solved[SET_SIZE]  # For each cell of the helper, the solved lead cells.
    Vector found[SET_SIZE]  # The lead cells with which a move of the helper leads to those.

# What stops the helper: the next index from each of its cells, and `stopping` for each index.
cdef struct Obstacles:
    const uint16_t (*ahead)[4]
    const Cells *stopping


cdef inline Cells pass_over(
    const Sweep *sweep, Obstacles obstacles, Passes *passes, Cells *row, int x, Cells solved,
    int across
) noexcept nogil:
    """Undo the moves from x in the direction `across`, and in the next one clockwise."""
    cdef Cells *column = passes.columns + (sweep.bit_of[x] & 15)
    cdef Cells upright = step_back(
        column[0], solved, obstacles.stopping[obstacles.ahead[x][across + 1 & 3]])
    row[0] = step_back(row[0], solved, obstacles.stopping[obstacles.ahead[x][across]])
    column[0] = upright
    return either(row[0], upright)


cdef inline void first_pass(
    const Sweep *sweep, Obstacles obstacles, Passes *passes, Cells *row, int x, Cells solved
) noexcept nogil:
    passes.solved[x].cells = solved
    passes.found[x].cells = pass_over(sweep, obstacles, passes, row, x, solved, LEFT)


cdef inline Cells second_pass(
    const Sweep *sweep, Obstacles obstacles, Passes *passes, Cells *row, int x
) noexcept nogil:
    """Return the result for all four directions."""
    return either(passes.found[x].cells,
                  pass_over(sweep, obstacles, passes, row, x, passes.solved[x].cells, RIGHT))


cdef void undo_helper(Sweep *sweep, SweepThread *thread, int p, int q) noexcept nogil:
    """With two helpers fixed on p < q, undo every move of the third, which is on x.

    Slab q is this thread's own. In the later slabs, no other thread writes to the placements with
    b = q. The places are too scattered for the processor to foresee, so those for the next values
    of p are prefetched.
    """
    cdef const Cells *solved = sets_in(&sweep.solved)
    cdef Cells *own = sets_in(&thread.reached)
    cdef Cells *later = sets_in(&sweep.reached)
    cdef size_t first = row_of(sweep, p, q), placement
    cdef int count = sweep.count, x
    cdef Cells row = no_cells()
    cdef Obstacles obstacles
    cdef Passes passes
    obstacles.ahead = thread.ahead
    obstacles.stopping = sweep.cell_set
    set_blocker(sweep, thread, p, True)
    set_blocker(sweep, thread, q, True)
    for x in range(16):
        passes.columns[x] = no_cells()
    for x in range(p):
        first_pass(sweep, obstacles, &passes, &row, x, solved[first + x])
    for x in range(p + 1, min(q, count)):
        placement = row_of(sweep, x, q) + p
        prefetch(solved + placement + <int>PREFETCH_AHEAD)
        first_pass(sweep, obstacles, &passes, &row, x, solved[placement])
    for x in range(q + 1, count):
        placement = row_of(sweep, q, x) + p
        prefetch(solved + placement + <int>PREFETCH_AHEAD)
        first_pass(sweep, obstacles, &passes, &row, x, solved[placement])

    for x in reversed(range(q + 1, count)):
        placement = row_of(sweep, q, x) + p
        prefetch(later + placement + <int>PREFETCH_AHEAD)
        later[placement] = second_pass(sweep, obstacles, &passes, &row, x)
    for x in reversed(range(p + 1, min(q, count))):
        prefetch(own + sweep.pairs[x] + p + <int>PREFETCH_AHEAD)
        add(own + sweep.pairs[x] + p, second_pass(sweep, obstacles, &passes, &row, x))
    for x in reversed(range(p)):
        add(own + sweep.pairs[p] + x, second_pass(sweep, obstacles, &passes, &row, x))
    set_blocker(sweep, thread, p, False)
    set_blocker(sweep, thread, q, False)


cdef inline void set_blocker(
    const Sweep *sweep, SweepThread *thread, int index, bint is_there
) noexcept nogil:
    """Make a fixed helper stop the slides from its neighbours, or take it away again."""
    cdef int direction, neighbour
    for direction in range(4 if index < sweep.count else 0):
        neighbour = sweep.ahead[index][direction]
        if neighbour != STOPPED:
            thread.ahead[neighbour][direction ^ 2] = STOPPED if is_there else index
