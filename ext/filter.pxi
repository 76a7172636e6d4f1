# The filter: which bound tables to build and when, and the test that applies them.
#
# Tables cost time, so each kind waits until the search is large enough to repay it. The choice
# rests on counts at the end of a layer, which no thread count or timing can change.

cdef enum:
    BLOCKER_SLACKS = 11  # with more slack than this, the bounds drop next to nothing
    PAIR_SLACKS = 11


cdef bint duet_is_due(const Search *search, size_t frontier) noexcept nogil:
    if search.bounds.duet_slacks or search.board.large or search.helpers == 0:
        return False
    return frontier >= search.tuning.duet_after * search.board.count * search.board.count


cdef int choose_filter(Search *search, size_t frontier) noexcept nogil:
    """Set the filter for `search.layer`. Slack only ever shrinks, so each table is built once."""
    cdef Bounds *bounds = &search.bounds
    cdef int slack = search.bound - search.layer
    cdef double size = search.board.count * search.board.count
    if slack >= bounds.duet_slacks or (search.helpers > 1 and slack >= BLOCKER_SLACKS):
        return 0
    if search.helpers > 1:
        if not bounds.blocker_slacks and build_last_blocker(search, slack + 1) < 0:
            return -1
        if not bounds.pair_slacks and 0 < slack < PAIR_SLACKS:
            if frontier * slack >= search.tuning.pairs_after * size:
                if build_two_blockers(search, slack + 1) < 0:
                    return -1
    search.filter.base = bounds.alone[slack]
    search.filter.pairs = two_blockers_table(search, slack) if bounds.pair_slacks else NULL
    if search.helpers == 1 or bounds.pair_slacks:
        search.filter.singles = duet_row(search, slack)
    else:
        search.filter.singles = last_blocker_row(search, slack)
    search.dropped = True
    return 0


cdef inline Cells alive_with(
    const Filter *keep, int count, int cell, const int *others, int n
) noexcept nogil:
    """The lead cells that a helper on `cell` keeps alive, alone or with one of the others."""
    if keep.singles == NULL:
        return no_cells()
    cdef Cells leads = keep.singles[cell]
    cdef int i
    if keep.pairs != NULL:
        for i in range(n):
            add(&leads, keep.pairs[others[i] * count + cell])
    return leads


cdef inline Cells alive(const Filter *keep, int count, const int *helpers, int n) noexcept nogil:
    """The lead cells that might finish within the bound.

    The tables ignore the turn rule, which only forbids solutions, so they hold on every page.
    """
    cdef Cells leads = keep.base
    cdef int i
    for i in range(n):
        add(&leads, alive_with(keep, count, helpers[i], helpers, i))
    return leads
