# Early solutions where the tables of endings would be too large.
#
# A *scout* is a second search that runs ahead from the frontier with most helpers left out. Many
# placements then fall together, so it goes several layers for less than the cost of one. It keeps
# any one helper; or any two, if one is near the target and so may be walling it in:
#
#     . . n . .
#     . n n n .
#     n n X n n
#     . n n n .
#     . . n . .
#
# As with the tables, its solution counts only once it has been played on the real board.

cdef int NEAR = 2  # steps from the target


cdef int send_scouts(Search *search) noexcept nogil:
    cdef int last = search.layer + useful_slacks(search), n, reason  # the filter needs no more
    if search.scout == NULL:
        search.scout = <Search *>calloc(1, sizeof(Search))
        if search.scout == NULL:
            return 0
    cdef Search *scout = search.scout
    if not search.has_scouted:
        scout.board, scout.goal, scout.pages = search.board, search.goal, search.pages
        scout.tuning, search.has_scouted = search.tuning, True
    for n in range(1, min(search.helpers, 3)):
        if is_settled(search):
            break
        scout.task, scout.budget, scout.layer = search.task, search.budget, search.layer
        scout.task.robot_count, scout.shard_count = n + 1, 1
        set_layout(scout)
        if (open_shard(scout, scout.shards) == 0 and project_frontier(search, scout) == 0
                and run_scout(scout, min(search.shortest - 1, last)) > 0):
            follow_scout(search, scout)
        recycle_shard(scout.shards, 1, KEPT_BYTES - recycle(&scout.parents, KEPT_BYTES))
        reason = <int>scout.budget.halt
        if reason not in (RUNNING, OUT_OF_MEMORY):  # the search may still fit without a scout
            return halt(&search.budget, reason)
    return 0


cdef int project_frontier(const Search *search, Search *scout) noexcept nogil:
    """Store the frontier's states in the scout, with each choice of helpers that it keeps."""
    cdef Shard *shard = scout.shards
    cdef Item *seed = shard.batch
    cdef const Item *item
    cdef int helpers[MAX_ROBOTS]
    cdef int other, a, b, page
    cdef size_t i
    for other in range(search.shard_count):
        for i in range(search.shards[other].frontier.count):
            item = <Item *>search.shards[other].frontier.buffer.data + i
            page = page_of(search, item.key)
            find_helpers(search, item.key, helpers, search.helpers)
            for a in range(0 if page & 3 else search.helpers):  # no turn may be owed
                if scout.helpers == 1:
                    seed[0] = Item(item.leads, on_page(scout, helpers[a], page))
                    seed += 1
                elif is_near(search, helpers[a]):
                    for b in range(search.helpers):
                        seed[0] = Item(item.leads, on_page(scout, insert_helper(
                            scout.cell_bits, helpers[a], helpers + a, 1, helpers[b]), page))
                        seed += b != a
            if seed >= shard.batch + <int>BATCH:
                if flush_batch(scout, shard, seed - shard.batch) < 0:
                    return -1
                seed = shard.batch
    return flush_batch(scout, shard, seed - shard.batch)


cdef inline bint is_near(const Search *search, int cell) noexcept nogil:
    cdef const uint16_t *here = search.pages.line_of[cell]
    cdef const uint16_t *there = search.pages.line_of[search.task.target]
    return abs(here[0] - there[0]) + abs(here[1] - there[1]) <= NEAR


cdef int run_scout(Search *scout, int last) noexcept nogil:
    """Returns whether it finds a solution by that layer, or -1."""
    cdef Shard *shard = scout.shards
    while finish_layer(scout, shard) == 0:
        if shard.at_goal or scout.layer >= last:
            return shard.at_goal
        scout.layer += 1
        if move_all_helpers(scout, 0) < 0:
            break
    return -1


cdef void follow_scout(Search *search, Search *scout) noexcept nogil:
    """Trace its solution back, and play it from the frontier's states where it may have begun."""
    cdef Step room[ENDING_EFFORT]
    cdef Step *steps = room + <int>ENDING_EFFORT
    cdef int length = 0, other
    cdef uint64_t best = UINT64_MAX
    cdef const Item *item
    cdef size_t i
    end_at_goal(scout)
    cdef State state = scout.ending_from
    while length < ENDING_EFFORT and find_parents(scout, &state, 1) > 0:
        steps, length = steps - 1, length + 1
        state, steps[0] = parents_of(scout).state, parents_of(scout).step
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
    cdef int robots[MAX_ROBOTS]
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
