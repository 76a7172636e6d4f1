# The filter: which bound tables to build and when, and the test that applies them.
#
# Tables cost time, so each kind waits until the search is large enough to repay it. The choice
# rests on counts at the end of a layer, which no thread count or timing can change.


cdef int affordable_slacks(const Search *search, size_t frontier) noexcept nogil:
    """How far the duet table may be built, now that a layer has this many entries."""
    cdef double cost = search.tuning.duet_cost * search.board.count
    if search.board.large or search.helpers == 0 or frontier < FEWEST_SLACKS * cost:
        return 0
    # The tables know one lead's potential and no other, and are looked up by cells.
    if search.general and (
            search.task.has_also or search.numbered or search.mode_bits > search.rules.role_shift):
        return 0
    if search.task.diagonals != NULL:
        return FEWEST_SLACKS * (frontier >= BENT_TABLE_COST * cost)
    return MAX_SLACK if frontier >= MAX_SLACK * cost else <int>(frontier / cost)


cdef int choose_filter(Search *search, size_t frontier) noexcept nogil:
    """Set the filter for `search.layer`. Slack only ever shrinks, so each table is built once."""
    cdef Bounds *bounds = &search.bounds
    cdef int slack = search.bound - search.layer
    cdef double size = search.board.count * search.board.count
    if slack >= bounds.duet_slacks or search.task.diagonals != NULL:
        return 0  # the bounds are proved for straight slides only
    if search.helpers > 1:
        if not bounds.blocker_slacks and build_last_blocker(search, slack + 1) < 0:
            return -1
        if not bounds.pair_slacks and slack:
            if frontier * slack >= search.tuning.pairs_cost * size:
                if build_two_blockers(search, slack + 1) < 0:
                    return -1
    search.dropped = True
    search.filter.base = bounds.alone[slack]
    search.filter.kind = BY_PAIRS if bounds.pair_slacks else BY_SINGLES
    if bounds.pair_slacks:
        search.filter.table = with_duets(search, slack)
    elif search.helpers == 1:  # there is no third robot to allow for
        search.filter.table = duet_row(search, slack)
    else:
        search.filter.table = last_blocker_row(search, slack)
    return 0


cdef const Cells *with_duets(Search *search, int slack) noexcept nogil:
    """Add either helper's duets to a table of pairs, so that a look-up needs only the one."""
    cdef Cells *table = two_blockers_table(search, slack)
    cdef const Cells *duets = duet_row(search, slack)
    cdef int count = search.board.count, a, b
    for a in range(count):
        for b in range(count):
            add(&table[a * count + b], either(duets[a], duets[b]))
    return table


cdef inline Cells alive_with(
    const Search *search, size_t cell, const int *others, int n, int kind
) noexcept nogil:
    """The lead cells that a helper on `cell` keeps alive, by itself or with one of the others."""
    cdef Cells leads = search.filter.table[cell] if kind == BY_SINGLES else no_cells()
    cdef int i
    for i in range(n if kind == BY_PAIRS else 0):
        add(&leads, (search.filter.table + others[i] * search.board.count)[cell])
    return leads


cdef inline Cells alive(const Search *search, const int *helpers, int n, int kind) noexcept nogil:
    """The lead cells that might finish within the bound.

    The turn rule and the rule against rebounds only forbid solutions, so the tables, which ignore
    them, hold on every page.
    """
    cdef Cells leads = all_cells() if kind == UNFILTERED else search.filter.base
    cdef int i
    for i in range(n):
        add(&leads, alive_with(search, helpers[i], helpers, i, kind))
    return leads


cdef inline void drop_hopeless(const Search *search, Items *items, int n) noexcept nogil:
    cdef const Item *item = items_of(items)
    cdef size_t count = items.count, i
    cdef int helpers[MAX_ROBOTS]
    items.count = 0
    for i in range(count):
        unpack(search, item[i].key, helpers, n)
        push(items, item[i].key, both(item[i].leads, alive(search, helpers, n, search.filter.kind)))
