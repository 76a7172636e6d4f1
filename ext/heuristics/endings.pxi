# Upper bounds. An *ending* is a sequence of moves from a state of the frontier to the target. The
# last moves of a solution mostly need just the lead and one helper, and endgames.pxi knows all such
# endings. So a solution can be seen many layers before the search gets there. From then on only a
# shorter one is of interest, and the filter has a bound to work with.
#
# The tables do not know of the other robots, so an ending counts only once it has been played on
# the real board. Missing one costs time, never the answer: the search goes on until it is sure.


# ---- From the endgame tables

# The tables at one slack.
cdef struct Endings:
    Cells alone
    const Cells *endgame2
    const Cells *endgame3  # or NULL
    size_t count


cdef inline Endings endings_within(const Search *search, int slack) noexcept nogil:
    cdef int slacks = min(slack + 1, search.bounds.endgame3_slacks)
    cdef const Cells *endgame3 = pairs_at(search, slacks - 1) if slacks else NULL
    return Endings(search.bounds.sections[0].alone[slack], endgame2_row(search, slack), endgame3,
                   search.board.count)


cdef inline Cells ending_leads(const Endings *endings, const int *helpers, int n) noexcept nogil:
    cdef Cells leads = endings.alone
    cdef int i, j
    for i in range(n):
        add(&leads, endings.endgame2[helpers[i]])
    for i in range(0 if endings.endgame3 == NULL else n):
        for j in range(i):
            add(&leads, endings.endgame3[helpers[i] * endings.count + helpers[j]])
    return leads


cdef Cells can_end(
    const Search *search, int slack, uint64_t key, const int *helpers, int n
) noexcept nogil:
    """The lead cells that have an ending within this slack. The key gives only the lead's role."""
    if needs_role_tables(search):
        return endings_by_roles(search, slack, lead_role_of(search, key), helpers, n)
    cdef Endings endings = endings_within(search, slack)
    return ending_leads(&endings, helpers, n)


cdef int shortlist_endings(Search *search, Shard *shard) noexcept nogil:
    """A phase: find the frontier's items that promise the shortest solutions."""
    if needs_role_tables(search):
        return shortlist_by_roles(search, shard)
    if search.helpers == 3:
        return shortlist(search, shard, 3)
    if search.helpers == 4:
        return shortlist(search, shard, 4)
    return shortlist(search, shard, search.helpers)


cdef inline int shortlist(Search *search, Shard *shard, int n) noexcept nogil:
    cdef int most = min(search.shortest - search.layer, search.bounds.endgame2_slacks) - 1
    cdef const Item *frontier = items_of(&shard.frontier)
    cdef Endings endings = endings_within(search, max(most, 0))
    cdef int helpers[ASTAR_ROBOTS]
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


cdef int shortlist_by_roles(Search *search, Shard *shard) noexcept nogil:
    cdef int most = min(search.shortest - search.layer, search.bounds.endgame2_slacks) - 1
    cdef const Item *frontier = items_of(&shard.frontier)
    cdef int helpers[ASTAR_ROBOTS]
    cdef size_t i
    shard.shortlisted = 0
    for i in range(shard.frontier.count if most >= 0 else 0):
        if i & 0xFFFF == 0xFFFF and poll(&search.budget, shard.index == 0) < 0:
            return -1
        find_helpers(search, frontier[i].key, helpers, search.helpers)
        if meet(frontier[i].leads, can_end(search, most, frontier[i].key, helpers, search.helpers)):
            most = consider(search, shard, frontier + i, most)
    return 0


cdef int consider(const Search *search, Shard *shard, const Item *item, int most) noexcept nogil:
    """Offer an item with an ending within slack `most`. Returns the most for the next item."""
    cdef int helpers[ASTAR_ROBOTS]
    cdef int room = search.bounds.shortlist_room
    cdef Candidate candidate
    if page_of(search, item.key) & 3:  # a turn is owed
        return most
    find_helpers(search, item.key, helpers, search.helpers)
    # Scrambling the key gives a varied list that does not depend on the items' order.
    candidate.slack, candidate.order, candidate.item = most, item.key * GOLDEN, item[0]
    while candidate.slack and meet(
            item.leads, can_end(search, candidate.slack - 1, item.key, helpers, search.helpers)):
        candidate.slack -= 1
    offer(shard, &candidate, room)
    return shard.shortlist[room - 1].slack if shard.shortlisted == room else most


cdef void offer(Shard *shard, const Candidate *candidate, int room) noexcept nogil:
    """Add a candidate to the shortlist, which keeps the best `room` in order."""
    cdef int place = shard.shortlisted
    cdef const Candidate *above
    while place:
        above = &shard.shortlist[place - 1]
        if above.slack < candidate.slack or (
                above.slack == candidate.slack and above.order < candidate.order):
            break
        if place < room:
            shard.shortlist[place] = above[0]
        place -= 1
    if place < room:
        shard.shortlist[place] = candidate[0]
        shard.shortlisted = min(shard.shortlisted + 1, room)


cdef void try_endings(Search *search) noexcept nogil:
    """Play the best candidates of all shards until one works, and tighten the bound."""
    cdef Shard *first = &search.shards[0]
    cdef int i, j
    for i in range(1, search.shard_count):
        for j in range(search.shards[i].shortlisted):
            offer(first, &search.shards[i].shortlist[j], search.bounds.shortlist_room)
    for i in range(first.shortlisted):
        if try_candidate(search, &first.shortlist[i]):
            return


cdef bint try_candidate(Search *search, const Candidate *candidate) noexcept nogil:
    """Play an ending from each of its lead cells, and take the first that works, if any does."""
    cdef int robots[ASTAR_ROBOTS]  # the helpers, then the lead
    cdef int barred[ASTAR_ROBOTS]  # the direction in which each may not set off
    cdef Step steps[ENDING_EFFORT]
    cdef uint64_t key = candidate.item.key
    cdef int n = search.helpers, effort = ENDING_EFFORT, robot, lead, length
    cdef Walk walk
    find_helpers(search, key, robots, n)
    for robot in range(n + 1):
        barred[robot] = barred_way(search, key, robot)
    start_walk(&walk, both(candidate.item.leads, can_end(search, candidate.slack, key, robots, n)))
    while walk.used:
        lead = robots[n] = next_cell(&walk)
        length = play_ending(search, key, robots, barred, candidate.slack, steps, &effort)
        if length >= 0:
            take_ending(search, key, lead, steps, length)
            return True
    return False


cdef void take_ending(
    Search *search, uint64_t key, int lead, const Step *steps, int length
) noexcept nogil:
    """Make these steps from a state of the frontier the best solution so far.

    It is traced at once, as a search that gives up may leave its store in no state to be read.
    """
    search.ending_from = State(
        on_page(search, key, 0), lead, mode_of(search, page_of(search, key)), search.layer)
    search.ending_length = length
    memcpy(search.ending, steps, length * sizeof(Step))
    search.shortest = search.layer - heuristic_of(search, &search.ending_from) + length
    search.bound = search.shortest - (not search.exhaustive)
    trace_path(search)  # a failure halts the search at its next poll


cdef int play_ending(
    const Search *search, uint64_t key, int *robots, int *barred, int slack, Step *steps,
    int *effort
) noexcept nogil:
    """Follow the tables with real moves, depth first. Returns the steps written, or -1.

    The robots stay in the order that they have in the key, which gives their roles.
    """
    cdef int lead = search.helpers, mover, start, end, direction, left, length, was_barred
    cdef int lead_role = lead_role_of(search, key) if search.general else 0, role
    cdef const uint16_t *distance
    cdef uint64_t lanes
    if robots[lead] == search.task.target and not (
            search.task.has_also and helpers_distance(search, lead_role, robots)):
        return 0
    effort[0] -= 1
    for mover in reversed(range(lead + 1 if effort[0] > 0 else 0)):
        start, was_barred, distance = robots[mover], barred[mover], NULL
        role = lead_role if mover == lead else search.rules.ranks[lead_role][mover] & 7
        if search.general and mover >= search.rules.free_helpers:
            distance = distances_of(search, role)
        elif mover == lead:
            distance = &search.goal.distance[0]
        lanes = slide_among(search, role, robots, lead + 1, mover)
        for direction in range(4):
            end = end_at(lanes, direction) & LANE_CELL
            left = slack - 1 - (0 if distance == NULL else distance[end] - distance[start])
            if end == start or direction == was_barred or left < 0:
                continue
            robots[mover], length = end, -1
            if has(can_end(search, left, key, robots, lead), robots[lead]):
                barred[mover] = bar_after(search, end_at(lanes, direction) >> 14) - 1
                length = play_ending(search, key, robots, barred, left, steps + 1, effort)
            robots[mover], barred[mover] = start, was_barred
            if length >= 0:
                steps[0] = Step(start, direction, end)
                return length + 1
    return -1


# ---- From relaxed searches, where the endgame tables would be too large
#
# A *relaxed search* runs ahead from the frontier with most helpers left out. Many placements then
# fall together, so it goes several layers for less than the cost of one. It keeps any one helper;
# or any two, if one is near the target and so may be walling it in:
#
#     . . n . .
#     . n n n .
#     n n X n n
#     . n n n .
#     . . n . .
#
# As with the tables, its solution counts only once it has been played on the real board.


cdef int run_relaxed_searches(Search *search) noexcept nogil:
    """Try to lower the bound by a relaxed search with one helper, and then one with two."""
    cdef int last = search.layer + useful_slacks(search), n, reason  # the filter needs no more
    if search.relaxed == NULL:
        search.relaxed = <Search *>calloc(1, sizeof(Search))
        if search.relaxed == NULL:
            return 0
    cdef Search *relaxed = search.relaxed
    if not search.has_relaxed:
        # An assignment would copy these by way of the stack, and take over a megabyte of it.
        memcpy(&relaxed.board, &search.board, sizeof(Board))
        memcpy(&relaxed.goal, &search.goal, sizeof(Goal))
        memcpy(&relaxed.pages, &search.pages, sizeof(Pages))
        relaxed.tuning, search.has_relaxed = search.tuning, True
    for n in range(1, min(search.helpers, 3)):
        if is_settled(search):
            break
        relaxed.task, relaxed.budget, relaxed.layer = search.task, search.budget, search.layer
        relaxed.task.robot_count, relaxed.shard_count = n + 1, 1
        set_layout(relaxed)
        if (open_shard(relaxed, relaxed.shards) == 0 and project_frontier(search, relaxed) == 0
                and run_relaxed(relaxed, min(search.shortest - 1, last)) > 0):
            follow_relaxed(search, relaxed)
        recycle_shard(relaxed.shards, 1, KEPT_BYTES - recycle(&relaxed.parents, KEPT_BYTES))
        reason = <int>relaxed.budget.halt
        if reason not in (RUNNING, OUT_OF_MEMORY):  # the search may still fit without this one
            return halt(&search.budget, reason)
    return 0


cdef int project_frontier(const Search *search, Search *relaxed) noexcept nogil:
    """Store the frontier's states in the relaxed search, with each choice of helpers to keep."""
    cdef Shard *shard = relaxed.shards
    cdef Item *seed = shard.batch
    cdef const Item *item
    cdef int helpers[ASTAR_ROBOTS]
    cdef int other, a, b, page
    cdef size_t i
    for other in range(search.shard_count):
        for i in range(search.shards[other].frontier.count):
            item = <Item *>search.shards[other].frontier.buffer.data + i
            page = page_of(search, item.key)
            find_helpers(search, item.key, helpers, search.helpers)
            for a in range(0 if page & 3 else search.helpers):  # no turn may be owed
                if relaxed.helpers == 1:
                    seed[0] = Item(item.leads, on_page(relaxed, helpers[a], page))
                    seed += 1
                elif is_near(search, helpers[a]):
                    for b in range(search.helpers):
                        seed[0] = Item(item.leads, on_page(relaxed, insert_helper(
                            relaxed.cell_bits, helpers[a], helpers + a, 1, helpers[b]), page))
                        seed += b != a
            if seed >= shard.batch + <int>BATCH:
                if flush_batch(relaxed, shard, seed - shard.batch) < 0:
                    return -1
                seed = shard.batch
    return flush_batch(relaxed, shard, seed - shard.batch)


cdef inline bint is_near(const Search *search, int cell) noexcept nogil:
    cdef const uint16_t *here = search.pages.line_of[cell]
    cdef const uint16_t *there = search.pages.line_of[search.task.target]
    return abs(here[0] - there[0]) + abs(here[1] - there[1]) <= NEAR_TARGET


cdef int run_relaxed(Search *relaxed, int last) noexcept nogil:
    """Search up to the layer `last`. Returns whether that finds a solution, or -1."""
    cdef Shard *shard = relaxed.shards
    while finish_layer(relaxed, shard) == 0:
        if shard.at_goal or relaxed.layer >= last:
            return shard.at_goal
        relaxed.layer += 1
        if move_all_helpers(relaxed, 0) < 0:
            break
    return -1


cdef void follow_relaxed(Search *search, Search *relaxed) noexcept nogil:
    """Trace the relaxed solution, and play it from the frontier's states where it may begin."""
    cdef Step room[ENDING_EFFORT]
    cdef Step *steps = room + <int>ENDING_EFFORT
    cdef int length = 0, other
    cdef uint64_t best = UINT64_MAX
    cdef const Item *item
    cdef size_t i
    end_at_goal(relaxed)
    cdef State state = relaxed.ending_from
    while length < ENDING_EFFORT and find_parents(relaxed, &state, 1) > 0:
        steps, length = steps - 1, length + 1
        state, steps[0] = parents_of(relaxed).state, parents_of(relaxed).step
    cdef int number = number_of(search, state.lead), page = page_for(search, number, 0)
    for other in range(search.shard_count):
        for i in range(search.shards[other].frontier.count):
            item = <Item *>search.shards[other].frontier.buffer.data + i
            if page_of(search, item.key) == page and has(item.leads, number & 255):
                if can_play(search, item.key, state.lead, steps, length):
                    best = min(best, item.key)
    if best != UINT64_MAX:
        take_ending(search, best, state.lead, steps, length)


cdef bint can_play(
    const Search *search, uint64_t key, int lead, const Step *steps, int length
) noexcept nogil:
    """Whether the steps are real moves from this state, and end with the lead on the target."""
    cdef int robots[ASTAR_ROBOTS]
    cdef int n = search.helpers, i, robot
    find_helpers(search, key, robots, n)
    robots[n] = lead
    for i in range(length):
        robot = 0
        while robot < n and robots[robot] != steps[i].start:
            robot += 1
        if robots[robot] != steps[i].start or steps[i].end != end_at(
                slide(&search.board, robots[robot], robots, n + 1), steps[i].direction):
            return False
        robots[robot] = steps[i].end
    return robots[n] == search.task.target
