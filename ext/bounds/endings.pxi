# Early solutions. The last moves of a solution mostly need just the lead and one helper, and
# duet.pxi knows all such endings. So a solution can be seen many layers before the search gets
# there. From then on only a shorter one is of interest, and the filter has a bound to work with.
#
# The tables do not know of the other robots, so an ending counts only once it has been played on
# the real board. Missing one costs time, never the answer: the search goes on until it is sure.

cdef enum:
    ENDING_EFFORT = 200  # positions to try for one candidate


cdef int look_for_endings(Search *search, size_t frontier) noexcept nogil:
    """Try to lower the bound, and extend the table until it reaches the bound or costs too much."""
    cdef int most = affordable_slacks(search, frontier), slacks = search.bounds.duet_slacks
    while not is_settled(search):
        if slacks:
            if run_phase(search, shortlist_endings, frontier) < 0:
                return -1
            try_endings(search)
        if slacks >= min(search.bound - search.layer + 1, most):
            break
        slacks = max(slacks + 1, <int>FEWEST_SLACKS)
        if (build_bent_endings(search) if search.task.diagonals != NULL
                else extend_duet(search, slacks)) < 0:
            return -1
    return 0


cdef inline bint is_settled(const Search *search) noexcept nogil:
    """Whether no further layer can hold a solution that is of interest."""
    return search.layer >= search.bound or search.at_least > search.bound


cdef inline const uint16_t *lead_potentials(const Search *search) noexcept nogil:
    if search.general:
        return potentials_of(search, search.rules.first_role)
    return search.goal.potential


cdef inline Cells can_end(
    const Search *search, int slack, const int *helpers, int n
) noexcept nogil:
    cdef Cells leads = search.bounds.alone[slack]
    cdef int i
    for i in range(n):
        add(&leads, duet_row(search, slack)[helpers[i]])
    return leads


cdef int shortlist_endings(Search *search, Shard *shard) noexcept nogil:
    """A phase: find the frontier's items that promise the shortest solutions."""
    if search.helpers == 3:
        return shortlist(search, shard, 3)
    return shortlist(search, shard, search.helpers)


cdef inline int shortlist(Search *search, Shard *shard, int n) noexcept nogil:
    cdef int most = min(search.shortest - search.layer, search.bounds.duet_slacks) - 1, slack
    cdef const Item *frontier = items_of(&shard.frontier)
    cdef int helpers[MAX_ROBOTS]
    cdef Candidate candidate
    cdef size_t i
    shard.shortlisted = 0
    for i in range(shard.frontier.count if most >= 0 else 0):
        if i & 0xFFFF == 0xFFFF and poll(&search.budget, shard.index == 0) < 0:
            return -1
        unpack(search, frontier[i].key, helpers, n)
        slack = most + 1
        while slack and meet(frontier[i].leads, can_end(search, slack - 1, helpers, n)):
            slack -= 1
        if slack <= most and page_of(search, frontier[i].key) & 3 == 0:  # no turn is owed
            # Scrambling the key gives a varied list that does not depend on the items' order.
            candidate.slack, candidate.order = slack, frontier[i].key * GOLDEN
            candidate.item = frontier[i]
            offer(shard, &candidate)
            if shard.shortlisted == SHORTLIST:
                most = shard.shortlist[SHORTLIST - 1].slack
    return 0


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
            search.bound = search.shortest - (not search.exhaustive)
            return


cdef bint try_candidate(Search *search, const Candidate *candidate) noexcept nogil:
    cdef int robots[MAX_ROBOTS]  # the helpers, then the lead
    cdef Step steps[MAX_ENDING]
    cdef int effort = ENDING_EFFORT, partner, lead, length
    cdef int barred[MAX_ROBOTS]  # the way that each may not set off
    cdef int page = page_of(search, candidate.item.key)
    cdef Walk walk
    unpack(search, candidate.item.key, robots, search.helpers)
    for partner in range(search.helpers + 1):
        barred[partner] = barred_way(search, candidate.item.key, partner)
    for partner in range(search.helpers):
        start_walk(&walk, both(
            candidate.item.leads, can_end(search, candidate.slack, robots + partner, 1)))
        while walk.used:
            lead = robots[search.helpers] = next_cell(&walk)
            length = play_ending(search, robots, barred, partner, candidate.slack, steps, &effort)
            if length >= 0:
                search.ending_from = State(
                    on_page(search, candidate.item.key, 0), lead, page, search.layer)
                search.ending_length = length
                memcpy(search.ending, steps, length * sizeof(Step))
                search.shortest = search.layer - lead_potentials(search)[lead] + length
                return True
    return False


cdef int play_ending(
    const Search *search, int *robots, int *barred, int partner, int slack, Step *steps,
    int *effort
) noexcept nogil:
    """Follow the tables with real moves. Returns the number of steps written, or -1."""
    cdef int lead = search.helpers, turn, mover, start, end, direction, left, length, was_barred
    cdef int lead_role = search.rules.first_role, role
    cdef const uint16_t *potential = lead_potentials(search)
    cdef uint64_t lanes
    if robots[lead] == search.task.target:
        return 0
    effort[0] -= 1
    for turn in range(2 if effort[0] > 0 else 0):
        mover = partner if turn else lead
        start, was_barred = robots[mover], barred[mover]
        role = search.rules.ranks[lead_role][mover] if turn else lead_role
        lanes = slide_among(search, role, robots, lead + 1, mover)
        for direction in range(4):
            end = end_at(lanes, direction) & LANE_CELL
            if end == start or direction == was_barred:
                continue
            left = slack - 1 - (0 if turn else potential[end] - potential[start])
            robots[mover], length = end, -1
            if left >= 0 and has(can_end(search, left, robots + partner, 1), robots[lead]):
                barred[mover] = bar_after(search, end_at(lanes, direction) >> 14) - 1
                length = play_ending(search, robots, barred, partner, left, steps + 1, effort)
            robots[mover], barred[mover] = start, was_barred
            if length >= 0:
                steps[0] = Step(start, direction, end)
                return length + 1
    return -1
