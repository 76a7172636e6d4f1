# What the A* search calls in this folder, beside the rook distances of rook.pxi:
#
#     forget_tables        at the start of a search
#     look_for_endings     after a layer: try to find a solution ahead, and so lower the bound
#     choose_filter        before a layer: pick the tables that will prune it
#     filter_for           the filter of a key's section
#     alive, alive_with    the filter's test: the lead cells that might finish within the bound
#     lead_alive_without, prune_by_roles    the same test, for diagonals and further targets
#     prune_items          that test, applied to a list
#     prune_frontier       that test, applied to the frontier once the bound has fallen
#
# (The 28-bit search has tables of its own size, and its own four functions, in small.pxi.)
#
# Tables cost time, so each kind waits until the search is large enough to repay it. The choice
# rests on counts at the end of a layer, which no thread count or timing can change.


cdef void forget_tables(Search *search) noexcept nogil:
    search.bounds.endgame2_slacks = search.bounds.endgame3_slacks = search.bounds.pair_slacks = 0
    search.bounds.most_sections = max(search.bounds.most_sections, search.pages.sections)
    search.has_relaxed, search.bounds.roles.sets = False, 0
    search.bounds.has_distances, search.filter_kind = False, UNFILTERED


cdef int look_for_endings(Search *search, size_t frontier) noexcept nogil:
    """Try to lower the bound, extending the endgame tables as far as they repay their cost."""
    cdef int extended = True
    if not has_tables(search):
        return 0
    if search.board.large:
        return run_relaxed_searches(search) if is_worth_relaxing(search, frontier) else 0
    search.bounds.shortlist_room = <int>min(
        SHORTEST_LIST + frontier // ITEMS_A_CANDIDATE, <size_t>SHORTLIST)
    while extended > 0 and not is_settled(search):
        if search.bounds.endgame2_slacks:
            if run_phase(search, shortlist_endings, frontier) < 0:
                return -1
            try_endings(search)
        extended = not is_settled(search) and extend_endgames(search, frontier)
    return min(extended, 0)


cdef int choose_filter(Search *search, size_t frontier) noexcept nogil:
    """Set the filters for `search.layer`. Slack only ever shrinks, so each table is built once."""
    cdef Bounds *bounds = &search.bounds
    cdef Section *tables = bounds.sections
    cdef int slack = search.bound - search.layer
    cdef double cost = search.tuning.pairs_cost * search.board.count * search.board.count
    if needs_role_tables(search):
        return filter_by_roles(search, frontier, slack)
    if slack >= useful_slacks(search):
        return 0
    if search.board.large:
        return filter_sections(search, frontier, slack)
    if slack >= bounds.endgame2_slacks:
        return 0
    if slack >= BLOCKER_SLACKS and search.helpers > 1:
        return 0
    search.pruned, search.filter_kind = True, BY_SINGLES
    search.filters[0].base = tables.alone[slack]
    if search.helpers == 1:  # there is no third robot to allow for
        search.filters[0].table = endgame2_row(search, slack)
        return 0
    if not tables.last_blocker.size and build_last_blocker(search, slack + 1) < 0:
        return -1
    search.filters[0].table = row_in(search, &tables.last_blocker, slack)
    # With less slack, the last blocker prunes nearly everything.
    if slack > 0 and frontier * slack >= cost / (PAIRS_REUSE if bounds.pair_slacks else 1):
        if not bounds.pair_slacks and build_two_blockers(search, slack + 1) < 0:
            return -1
        search.filter_kind = BY_PAIRS
        search.filters[0].table = pairs_at(search, slack)
        return run_phase(search, add_endgame2, pairs_work(search))
    return 0


cdef inline const Filter *filter_for(const Search *search, uint64_t key) noexcept nogil:
    return search.filters + section_of(search, key)


cdef inline Cells alive_with(
    const Search *search, const Filter *filter, size_t cell, const int *others, int n, int kind
) noexcept nogil:
    """The lead cells that pass because of a helper on `cell`, alone or with one of the others."""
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


cdef inline void prune_items(const Search *search, Items *items, int n) noexcept nogil:
    """Take the states that cannot finish within the bound out of a list."""
    cdef const Item *item = items_of(items)
    cdef size_t count = items.count, i
    cdef int helpers[ASTAR_ROBOTS]
    if search.filter_kind == BY_ROLES:
        items.count = prune_by_roles(search, items_of(items), count, n)
        return
    items.count = 0
    for i in range(count):
        find_helpers(search, item[i].key, helpers, n)
        push(items, item[i].key, both(item[i].leads, alive(
            search, filter_for(search, item[i].key), helpers, n, search.filter_kind)))


cdef int prune_frontier(Search *search, size_t frontier) noexcept nogil:
    """The bound has just fallen. If it leaves little slack, prune the frontier before it moves.

    This is the test that the layer would have had, had the bound been known, and so is sound.
    """
    if search.bound - search.layer > 1:
        return 0
    if choose_filter(search, frontier if needs_role_tables(search) else 0) < 0:
        return -1
    if search.filter_kind == UNFILTERED:
        return 0
    return run_phase(search, prune_shard, frontier)


cdef int prune_shard(Search *search, Shard *shard) noexcept nogil:
    """A phase of `prune_frontier`."""
    prune_items(search, &shard.frontier, search.helpers)
    return 0


# ---- Which tables to build, and when


cdef bint has_tables(const Search *search) noexcept nogil:
    """Whether any tables apply."""
    return search.helpers > 0 and not (search.board.large and needs_role_tables(search))


cdef inline bint needs_role_tables(const Search *search) noexcept nogil:
    """Whether only roles.pxi applies. The other tables are for straight slides to one target."""
    return search.task.diagonals != NULL or search.task.has_also


cdef int filter_by_roles(Search *search, size_t frontier, int slack) noexcept nogil:
    """As `choose_filter`, with the tables of roles.pxi."""
    cdef double cost = ROLE_FILTER_COST * search.tuning.endgame2_cost * search.board.count
    if not has_tables(search) or slack >= ROLE_FILTER_SLACKS:
        return 0
    if search.filter_kind == UNFILTERED:
        if frontier < cost:
            return 0
        if build_role_tables(search, LAST_BLOCKER, slack + 1) < 0:
            return -1
    set_role_filter(search, slack)
    search.pruned, search.filter_kind = True, BY_ROLES
    return 0


cdef int extend_endgames(Search *search, size_t frontier) noexcept nogil:
    """Add to the endgame tables, if that will repay its cost. Returns whether it did, or -1."""
    cdef Bounds *bounds = &search.bounds
    cdef int count = search.board.count, wanted = search.bound - search.layer + 1, most
    cdef int slacks = max(bounds.endgame2_slacks + 1, <int>FEWEST_SLACKS)
    cdef double cost = search.tuning.endgame2_cost * count
    if needs_role_tables(search):
        if bounds.endgame2_slacks or frontier < ROLE_ENDGAME_COST * cost or (
                search.rules.free_helpers < search.helpers and not has_one_lead_role(search)):
            return False
        bounds.endgame2_slacks = ROLE_SLACKS
        return -1 if build_role_tables(search, ENDGAME, ROLE_SLACKS) < 0 else 1
    if bounds.endgame2_slacks < min(wanted, <int>MAX_SLACK) and frontier >= slacks * cost:
        return -1 if extend_endgame2(search, slacks) < 0 else 1
    cost = search.tuning.endgame3_cost * count * count
    cost *= ENDGAME3_WAIT_IF_SOLVED if search.ending_length >= 0 else 1
    cost *= ENDGAME3_WAIT_AT_WALL if is_at_a_wall(&search.board, search.task.target) else 1
    slacks = max(bounds.endgame3_slacks + 1, <int>FEWEST_SLACKS)
    if search.helpers > 1 and frontier >= slacks * cost and not bounds.pair_slacks:
        most = min(wanted, bounds.endgame2_slacks, useful_slacks(search) + 1)
        if bounds.endgame3_slacks < most and wanted > FEWEST_SLACKS:
            return -1 if extend_endgame3(search) < 0 else 1
    return False


cdef inline bint is_at_a_wall(const Board *board, int cell) noexcept nogil:
    return not (board.room[cell][0] and board.room[cell][1]
                and board.room[cell][2] and board.room[cell][3])


cdef bint is_worth_relaxing(const Search *search, size_t frontier) noexcept nogil:
    cdef double cost = RELAXED_COST * search.tuning.endgame2_cost * (
        search.board.count + RELAXED_OVERHEAD)
    return (frontier >= cost and search.helpers > 1 and search.bound - search.layer > 1
            and not search.no_rebound)


cdef void count_sections(Search *search) noexcept nogil:
    """Count the frontier's items in each section."""
    cdef Section *sections = search.bounds.sections
    cdef Items *frontier
    cdef size_t item
    cdef int i
    for i in range(search.pages.sections):
        sections[i].entries = 0
    for i in range(search.shard_count):
        frontier = &search.shards[i].frontier
        for item in range(frontier.count):
            sections[section_of(search, items_of(frontier)[item].key)].entries += 1


cdef inline int useful_slacks(const Search *search) noexcept nogil:
    """The slack from which rook moves take the helpers nearly anywhere, and pruning is futile."""
    return min(search.goal.farthest // (2 if search.board.large else 1) + 1, <int>MAX_SLACK)


cdef int filter_sections(Search *search, size_t frontier, int slack) noexcept nogil:
    """As `choose_filter`, on a large board, where only the busy sections get a table.

    A section without one lets everything through, and points to another's so that reads are valid.
    """
    cdef const Cells *table = NULL
    cdef Section *tables
    cdef double cost = SECTION_COST * search.tuning.endgame2_cost * search.board.count
    cdef int section
    if not has_tables(search) or (
            frontier <= FEWEST_SECTIONS * cost and search.filter_kind == UNFILTERED):
        return 0
    count_sections(search)
    for section in range(search.pages.sections):
        tables = &search.bounds.sections[section]
        if not tables.last_blocker.size and tables.entries > cost:
            if build_section(search, section, slack + 1) < 0:
                return -1
        if tables.last_blocker.size:
            table = row_in(search, &tables.last_blocker, slack)
            search.filters[section] = Filter(tables.alone[slack], table)
    if table != NULL:
        search.pruned, search.filter_kind = True, BY_SINGLES
        for section in range(search.pages.sections):
            if not search.bounds.sections[section].last_blocker.size:
                search.filters[section] = Filter(all_cells(), table)
    return 0
