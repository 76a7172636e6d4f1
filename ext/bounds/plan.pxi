# Which tables to build, and when.
#
# Tables cost time, so each kind waits until the search is large enough to repay it. The choice
# rests on counts at the end of a layer, which no thread count or timing can change.

# Measured costs, as multiples of `Tuning.duet_cost`.
cdef double SECTION_COST = 0.5  # of one section's table
cdef double SCOUT_COST = 2  # of sending the scouts once
cdef double DOUBT = 5  # how much longer the trios wait if a solution is known already
cdef double RARITY = 16  # and where they seldom help: at a wall, or within a contest's small limit


cdef void forget_tables(Search *search) noexcept nogil:
    search.bounds.duet_slacks = search.bounds.trio_slacks = search.bounds.pair_slacks = 0
    search.bounds.most_sections = max(search.bounds.most_sections, search.pages.sections)
    search.has_scouted = False
    search.bounds.has_distances, search.filter_kind = False, UNFILTERED


cdef bint has_tables(const Search *search) noexcept nogil:
    """They know one lead's potential and no other."""
    if search.general and (search.task.has_also or search.mode_bits > search.rules.role_shift):
        return False
    return search.helpers > 0 and not (search.board.large and search.task.diagonals != NULL)


cdef int extend_endings(Search *search, size_t frontier) noexcept nogil:
    """Add to the tables of endings, if that is worth while. Returns whether it was, or -1."""
    cdef Bounds *bounds = &search.bounds
    cdef int count = search.board.count, wanted = search.bound - search.layer + 1, most
    cdef int slacks = max(bounds.duet_slacks + 1, <int>FEWEST_SLACKS)
    cdef double cost = search.tuning.duet_cost * count / (2 if search.goal.flat else 1)
    if search.task.diagonals != NULL:
        if bounds.duet_slacks or frontier < BENT_TABLE_COST * cost:
            return False
        return -1 if build_bent_endings(search) < 0 else 1
    if bounds.duet_slacks < min(wanted, <int>MAX_SLACK) and frontier >= slacks * cost:
        return -1 if extend_duet(search, slacks) < 0 else 1
    cost = search.tuning.trio_cost * count * count * (DOUBT if search.ending_length >= 0 else 1)
    cost *= RARITY if search.goal.flat or is_at_a_wall(&search.board, search.task.target) else 1
    slacks = max(bounds.trio_slacks + 1, <int>FEWEST_SLACKS)
    if search.helpers > 1 and frontier >= slacks * cost and not bounds.pair_slacks:
        most = min(wanted, bounds.duet_slacks, useful_slacks(search) + 1)
        if bounds.trio_slacks < most and wanted > FEWEST_SLACKS:
            return -1 if extend_trio(search) < 0 else 1
    return False


cdef inline bint is_at_a_wall(const Board *board, int cell) noexcept nogil:
    return not (board.room[cell][0] and board.room[cell][1]
                and board.room[cell][2] and board.room[cell][3])


cdef bint is_worth_scouting(const Search *search, size_t frontier) noexcept nogil:
    cdef double cost = SCOUT_COST * search.tuning.duet_cost * (search.board.count + 2048)
    return (frontier >= cost and search.helpers > 1 and search.bound - search.layer > 1
            and not search.no_rebound)


cdef void count_sections(Search *search) noexcept nogil:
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
    """With more slack, rook moves take the helpers nearly anywhere, and next to nothing drops."""
    if search.goal.flat:
        return MAX_SLACK
    return min(search.goal.farthest // (2 if search.board.large else 1) + 1, <int>MAX_SLACK)


cdef int choose_filter(Search *search, size_t frontier) noexcept nogil:
    """Set the filters for `search.layer`. Slack only ever shrinks, so each table is built once."""
    cdef Bounds *bounds = &search.bounds
    cdef Section *tables = bounds.sections
    cdef int slack = search.bound - search.layer
    cdef double cost = search.tuning.pairs_cost * search.board.count * search.board.count
    if slack >= useful_slacks(search) or search.task.diagonals != NULL:
        return 0  # the bounds are proved for straight slides only
    if search.board.large:
        return filter_sections(search, frontier, slack)
    if slack >= bounds.duet_slacks:
        return 0
    search.dropped, search.filter_kind = True, BY_SINGLES
    search.filters[0].base = tables.alone[slack]
    if search.helpers == 1:  # there is no third robot to allow for
        search.filters[0].table = duet_row(search, slack)
        return 0
    if not tables.last_blocker.size and build_last_blocker(search, slack + 1) < 0:
        return -1
    search.filters[0].table = row_in(search, &tables.last_blocker, slack)
    # With less slack, the last blocker drops nearly everything.
    if slack > search.goal.flat and frontier * slack >= cost / (30 if bounds.pair_slacks else 1):
        if not bounds.pair_slacks and build_two_blockers(search, slack + 1) < 0:
            return -1
        search.filter_kind = BY_PAIRS
        search.filters[0].table = pairs_at(search, slack)
        return run_phase(search, add_duets, pairs_work(search))
    return 0


cdef int filter_sections(Search *search, size_t frontier, int slack) noexcept nogil:
    """A section with no table lets everything through, and is given another's to look at."""
    cdef const Cells *table = NULL
    cdef Section *tables
    cdef double cost = SECTION_COST * search.tuning.duet_cost * search.board.count
    cdef int section
    if not has_tables(search) or (frontier <= 8 * cost and search.filter_kind == UNFILTERED):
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
        search.dropped, search.filter_kind = True, BY_SINGLES
        for section in range(search.pages.sections):
            if not search.bounds.sections[section].last_blocker.size:
                search.filters[section] = Filter(all_cells(), table)
    return 0
