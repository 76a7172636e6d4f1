# Early solutions. The last moves of a solution mostly need just the lead and one helper, and
# duet.pxi knows all such endings. So a solution can be seen many layers before the search gets
# there. From then on only a shorter one is of interest, and the filter has a bound to work with.
#
# The tables do not know of the other robots, so an ending counts only once it has been played on
# the real board. Missing one costs time, never the answer: the search goes on until it is sure.


# The tables at one slack.
cdef struct Endings:
    Cells alone
    const Cells *duet
    const Cells *trio  # or NULL
    size_t count


cdef int look_for_endings(Search *search, size_t frontier) noexcept nogil:
    """Try to lower the bound, and extend the tables until they reach it or cost too much."""
    cdef int extended = True
    if not has_tables(search):
        return 0
    if search.board.large:
        return send_scouts(search) if is_worth_scouting(search, frontier) else 0
    while extended > 0 and not is_settled(search):
        if search.bounds.duet_slacks:
            if run_phase(search, shortlist_endings, frontier) < 0:
                return -1
            try_endings(search)
        extended = not is_settled(search) and extend_endings(search, frontier)
    return min(extended, 0)


cdef inline bint is_settled(const Search *search) noexcept nogil:
    """Whether no further layer can hold a solution that is of interest."""
    return search.layer >= search.bound or search.at_least > search.bound


cdef inline const uint16_t *lead_potentials(const Search *search) noexcept nogil:
    if search.general:
        return potentials_of(search, search.rules.first_role)
    return search.goal.potential


cdef inline Endings endings_within(const Search *search, int slack) noexcept nogil:
    cdef int trios = min(slack + 1, search.bounds.trio_slacks)
    cdef const Cells *trio = pairs_at(search, trios - 1) if trios else NULL
    return Endings(
        search.bounds.sections[0].alone[slack], duet_row(search, slack), trio, search.board.count)


cdef inline Cells ending_leads(const Endings *endings, const int *helpers, int n) noexcept nogil:
    cdef Cells leads = endings.alone
    cdef int i, j
    for i in range(n):
        add(&leads, endings.duet[helpers[i]])
    for i in range(0 if endings.trio == NULL else n):
        for j in range(i):
            add(&leads, endings.trio[helpers[i] * endings.count + helpers[j]])
    return leads


cdef Cells can_end(const Search *search, int slack, const int *helpers, int n) noexcept nogil:
    """The lead cells that have an ending within this slack."""
    cdef Endings endings = endings_within(search, slack)
    return ending_leads(&endings, helpers, n)


cdef int shortlist_endings(Search *search, Shard *shard) noexcept nogil:
    """A phase: find the frontier's items that promise the shortest solutions."""
    if search.helpers == 3:
        return shortlist(search, shard, 3)
    if search.helpers == 4:
        return shortlist(search, shard, 4)
    return shortlist(search, shard, search.helpers)


cdef inline int shortlist(Search *search, Shard *shard, int n) noexcept nogil:
    cdef int most = min(search.shortest - search.layer, search.bounds.duet_slacks) - 1
    cdef const Item *frontier = items_of(&shard.frontier)
    cdef Endings endings = endings_within(search, max(most, 0))
    cdef int helpers[MAX_ROBOTS]
    cdef size_t i
    shard.shortlisted = 0
    for i in range(shard.frontier.count if most >= 0 else 0):
        if i & 0xFFFF == 0xFFFF and poll(&search.budget, shard.index == 0) < 0:
            return -1
        find_helpers(search, frontier[i].key, helpers, n)
        if meet(frontier[i].leads, ending_leads(&endings, helpers, n)):
            most = consider(search, shard, frontier + i, most)
            endings = endings_within(search, most)
    return 0


cdef int consider(const Search *search, Shard *shard, const Item *item, int most) noexcept nogil:
    """Offer an item that has an ending within `most`. Returns the most that the next may need."""
    cdef int helpers[MAX_ROBOTS]
    cdef Candidate candidate
    if page_of(search, item.key) & 3:  # a turn is owed
        return most
    find_helpers(search, item.key, helpers, search.helpers)
    # Scrambling the key gives a varied list that does not depend on the items' order.
    candidate.slack, candidate.order, candidate.item = most, item.key * GOLDEN, item[0]
    while candidate.slack and meet(
            item.leads, can_end(search, candidate.slack - 1, helpers, search.helpers)):
        candidate.slack -= 1
    offer(shard, &candidate)
    return shard.shortlist[SHORTLIST - 1].slack if shard.shortlisted == SHORTLIST else most


cdef void offer(Shard *shard, const Candidate *candidate) noexcept nogil:
    """Keep the best few candidates, sorted."""
    cdef int place = shard.shortlisted
    cdef const Candidate *above
    while place:
        above = &shard.shortlist[place - 1]
        if above.slack < candidate.slack or (
                above.slack == candidate.slack and above.order < candidate.order):
            break
        if place < SHORTLIST:
            shard.shortlist[place] = above[0]
        place -= 1
    if place < SHORTLIST:
        shard.shortlist[place] = candidate[0]
        shard.shortlisted = min(shard.shortlisted + 1, <int>SHORTLIST)


cdef void try_endings(Search *search) noexcept nogil:
    """Play the best candidates of all shards until one works, and tighten the bound."""
    cdef Shard *first = &search.shards[0]
    cdef int i, j
    for i in range(1, search.shard_count):
        for j in range(search.shards[i].shortlisted):
            offer(first, &search.shards[i].shortlist[j])
    for i in range(first.shortlisted):
        if try_candidate(search, &first.shortlist[i]):
            return


cdef bint try_candidate(Search *search, const Candidate *candidate) noexcept nogil:
    cdef int robots[MAX_ROBOTS]  # the helpers, then the lead
    cdef int barred[MAX_ROBOTS]  # the way that each may not set off
    cdef Step steps[ENDING_EFFORT]
    cdef uint64_t key = candidate.item.key
    cdef int n = search.helpers, effort = ENDING_EFFORT, robot, lead, length
    cdef Walk walk
    find_helpers(search, key, robots, n)
    for robot in range(n + 1):
        barred[robot] = barred_way(search, key, robot)
    start_walk(&walk, both(candidate.item.leads, can_end(search, candidate.slack, robots, n)))
    while walk.used:
        lead = robots[n] = next_cell(&walk)
        length = play_ending(search, robots, barred, candidate.slack, steps, &effort)
        if length >= 0:
            take_ending(search, key, lead, steps, length)
            return True
    return False


cdef void take_ending(
    Search *search, uint64_t key, int lead, const Step *steps, int length
) noexcept nogil:
    """Make these steps from a state of the frontier the best solution so far."""
    search.ending_from = State(
        on_page(search, key, 0), lead, mode_of(search, page_of(search, key)), search.layer)
    search.ending_length = length
    memcpy(search.ending, steps, length * sizeof(Step))
    search.shortest = search.layer - lead_potentials(search)[lead] + length
    search.bound = search.shortest - (not search.exhaustive)


cdef int play_ending(
    const Search *search, int *robots, int *barred, int slack, Step *steps, int *effort
) noexcept nogil:
    """Follow the tables with real moves. Returns the number of steps written, or -1."""
    cdef int lead = search.helpers, mover, start, end, direction, left, length, was_barred
    cdef int lead_role = search.rules.first_role, role
    cdef const uint16_t *potential = lead_potentials(search)
    cdef uint64_t lanes
    if robots[lead] == search.task.target:
        return 0
    effort[0] -= 1
    for mover in reversed(range(lead + 1 if effort[0] > 0 else 0)):
        start, was_barred = robots[mover], barred[mover]
        role = lead_role if mover == lead else search.rules.ranks[lead_role][mover]
        lanes = slide_among(search, role, robots, lead + 1, mover)
        for direction in range(4):
            end = end_at(lanes, direction) & LANE_CELL
            left = slack - 1 - (potential[end] - potential[start] if mover == lead else 0)
            if end == start or direction == was_barred or left < 0:
                continue
            robots[mover], length = end, -1
            if has(can_end(search, left, robots, lead), robots[lead]):
                barred[mover] = bar_after(search, end_at(lanes, direction) >> 14) - 1
                length = play_ending(search, robots, barred, left, steps + 1, effort)
            robots[mover], barred[mover] = start, was_barred
            if length >= 0:
                steps[0] = Step(start, direction, end)
                return length + 1
    return -1
