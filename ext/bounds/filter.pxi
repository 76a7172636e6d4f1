# The filter: the test that applies the bound tables to the states of a layer.


cdef inline const Filter *filter_for(const Search *search, uint64_t key) noexcept nogil:
    return search.filters + section_of(search, key)


cdef inline Cells alive_with(
    const Search *search, const Filter *filter, size_t cell, const int *others, int n, int kind
) noexcept nogil:
    """The lead cells that a helper on `cell` keeps alive, by itself or with one of the others."""
    cdef Cells leads = filter.table[cell] if kind == BY_SINGLES else no_cells()
    cdef int i
    for i in range(n if kind == BY_PAIRS else 0):
        add(&leads, (filter.table + others[i] * search.board.count)[cell])
    return leads


cdef inline Cells alive(
    const Search *search, const Filter *filter, const int *helpers, int n, int kind
) noexcept nogil:
    """The lead cells that might finish within the bound.

    The turn rule and the rule against rebounds only forbid solutions, so the tables, which ignore
    them, hold on every page.
    """
    cdef Cells leads = all_cells() if kind == UNFILTERED else filter.base
    cdef int i
    for i in range(n):
        add(&leads, alive_with(search, filter, helpers[i], helpers, i, kind))
    return leads


cdef inline void drop_hopeless(const Search *search, Items *items, int n) noexcept nogil:
    cdef const Item *item = items_of(items)
    cdef size_t count = items.count, i
    cdef int helpers[MAX_ROBOTS]
    items.count = 0
    for i in range(count):
        find_helpers(search, item[i].key, helpers, n)
        push(items, item[i].key, both(item[i].leads, alive(
            search, filter_for(search, item[i].key), helpers, n, search.filter_kind)))


cdef int thin_frontier(Search *search, size_t frontier) noexcept nogil:
    """The bound has just fallen. If it leaves little slack, drop states before they are moved.

    This is the test that the layer would have had, had the bound been known, and so is sound.
    """
    if search.bound - search.layer > 1 + search.goal.flat:
        return 0
    if choose_filter(search, 0) < 0:
        return -1
    if search.filter_kind == UNFILTERED:
        return 0
    return run_phase(search, drop_from_frontier, frontier)


cdef int drop_from_frontier(Search *search, Shard *shard) noexcept nogil:
    drop_hopeless(search, &shard.frontier, search.helpers)
    return 0
