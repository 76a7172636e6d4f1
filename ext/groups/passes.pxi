# One pass of the search by groups: every group within a bound, in layers of equal cost.
#
# Threads take *pieces* of a layer, and only read what is stored. One thread then stores what they
# found, in the order of the pieces. So no record and no count depends on the number of threads.


cdef int fill(Groups *groups, int purpose, int bound, size_t expected) noexcept nogil:
    """Find every group that the heuristic allows within a bound, expecting about this many.

    Returns -1 if it stopped early, for a budget or for the limit on its work.
    """
    groups.purpose, groups.bound, groups.has_pruned = purpose, bound, False
    if empty_store(groups, expected) < 0 or store_starts(groups) < 0:
        return -1
    return expand_layers(groups, 0, UNLIMITED)


cdef int store_starts(Groups *groups) noexcept nogil:
    """Store the team's group, and one for each loose robot."""
    cdef Group group
    cdef int robot
    memset(&group, 0, sizeof(group))
    group.cells[0] = groups.search.task.unused_axes[groups.task_robots[0]] << AXES_SHIFT
    for robot in range(groups.robot_count):
        group.cells[group.size] |= groups.starts[robot]
        group.robots, group.size = group.robots | 1u << robot, group.size + 1
        if robot >= groups.team - 1:
            seal(groups, &group)
            if store_group(groups, &group) < 0:
                return -1
            memset(&group, 0, sizeof(group))
    return 0


cdef int expand_layers(Groups *groups, int first, int last) noexcept nogil:
    """Expand the layers from the cost `first` on, up to `last` or the bound."""
    cdef int64_t count
    cdef size_t indexed
    groups.cost = first
    while groups.cost <= min(last, groups.bound):
        count, indexed = gather_layer(groups), groups.visit_count
        if count < 0:
            return -1
        # Two groups join when the costlier one is expanded and finds the other in the index. Beyond
        # half the bound, a group can only be the costlier one.
        if groups.team < groups.robot_count:
            if 2 * groups.cost >= groups.bound:
                groups.has_pruned |= count > 0
            elif run_layer(groups, count, True) < 0:
                return -1
            if (groups.visit_count > indexed or groups.cost == 0) and sort_index(groups) < 0:
                return -1
        if run_layer(groups, count, False) < 0:
            return -1
        groups.states, groups.cost = groups.states + count, groups.cost + 1
    return 0


cdef int run_layer(Groups *groups, size_t count, bint is_indexing) noexcept nogil:
    """Index or expand the groups of `layer`, a batch at a time."""
    cdef size_t size, piece
    cdef int i
    groups.batch_end, groups.is_indexing = 0, is_indexing
    while groups.batch_end < count:
        if groups.work > groups.work_limit:
            return -1
        if groups.states + <int64_t>groups.batch_end > groups.search.task.max_states:
            return halt(groups.budget, OUT_OF_STATES)
        report(groups.budget, least_proven(groups), groups.states + groups.batch_end)
        size = min(count - groups.batch_end, <size_t>BATCH_PIECES * LARGEST_PIECE)
        groups.batch_start, groups.batch_end = groups.batch_end, groups.batch_end + size
        groups.piece_size, groups.pieces_taken = (size - 1) // BATCH_PIECES + 1, 0
        if run_on_threads(groups, take_pieces, size * ITEMS_A_GROUP) < 0:
            return -1
        for piece in range((size - 1) // groups.piece_size + 1):
            if (index_piece if is_indexing else store_piece)(groups, groups.pieces[piece]) < 0:
                return -1
        for i in range(groups.search.shard_count):
            groups.has_pruned |= groups.expanders[i].has_pruned
            groups.work += groups.expanders[i].work
            groups.expanders[i].has_pruned = groups.expanders[i].work = 0
    return 0


cdef int run_on_threads(Groups *groups, Phase phase, size_t items) noexcept nogil:
    """Run a function on the A* search's thread pool, once for each thread that may be used."""
    cdef Search *search = groups.search
    cdef int i
    # A pass that guesses writes to `cheapest` as it goes, so it has one thread.
    cdef int64_t threads = 1 if groups.purpose == GUESSING else shared_read(search.threads)
    search.shard_count = <int>min(max(threads, 1), <int64_t>MAX_SHARDS)
    if 1 < search.shard_count != groups.pool_size:
        stop_pool(search)
        groups.pool_size = search.shard_count
    for i in range(search.shard_count):
        if groups.expanders[i] == NULL:
            groups.expanders[i] = <Expander *>calloc(1, sizeof(Expander))
            if groups.expanders[i] == NULL:
                return halt(groups.budget, OUT_OF_MEMORY)
            memset(groups.expanders[i].arrivals, CAP, 2 * MAX_CELLS)
    return run_phase(search, phase, items)


cdef int take_pieces(Search *search, Shard *shard) noexcept nogil:
    """One thread's part of a batch: index or expand pieces until none is left."""
    cdef Groups *groups = <Groups *>search.groups
    cdef int thread = <int>(shard - search.shards)
    cdef Expander *expander = groups.expanders[thread]
    cdef const uint32_t *layer = numbers_in(&groups.layer)
    cdef int64_t next_poll = 0
    cdef size_t piece, first, start, i
    expander.used = 0
    while True:
        piece = shared_add(&groups.pieces_taken, 1)
        first, start = groups.batch_start + piece * groups.piece_size, expander.used
        if first >= groups.batch_end:
            return 0
        for i in range(first, min(first + groups.piece_size, groups.batch_end)):
            if expander.work >= next_poll:
                next_poll = expander.work + POLLED_WORK
                if poll(groups.budget, thread == 0) < 0:
                    return -1
            if (offer_visits if groups.is_indexing else expand_group)(
                    groups, expander, layer[i]) < 0:
                return -1
        if search.shard_count > 1 and not groups.is_indexing and groups.purpose != KEEPING_TWINS:
            drop_known(groups, expander, start)
        groups.pieces[piece] = Piece(expander, start, expander.used)


cdef inline size_t prefetch_slots(
    const Groups *groups, const char *records, size_t start, size_t end
) noexcept nogil:
    """Ask for the slots of the records from `start` until past `end`, and return where that is."""
    while start < end:
        prefetch(home_slot(groups, (<Group *>(records + start)).hash))
        start += record_size(<Group *>(records + start))
    return start


cdef void drop_known(const Groups *groups, Expander *expander, size_t start) noexcept nogil:
    """Take out the children that `store_group` would not keep, which spares its one thread."""
    cdef char *records = expander.output.data
    cdef size_t end = expander.used, ahead = start, size
    cdef const Group *child
    cdef uint32_t known
    expander.used = start
    while start < end:
        ahead = prefetch_slots(groups, records, ahead, min(start + PREFETCHED_BYTES, end))
        child = <Group *>(records + start)
        known, size = slot_for(groups, child).group, record_size(child)
        if not known or group_at(groups, known).cost > child.cost:
            memmove(records + expander.used, child, size)
            expander.used += size
        start += size


cdef int store_piece(Groups *groups, Piece piece) noexcept nogil:
    cdef const char *records = piece.expander.output.data
    cdef size_t start = piece.start, ahead = piece.start
    while start < piece.end:
        ahead = prefetch_slots(groups, records, ahead, min(start + PREFETCHED_BYTES, piece.end))
        if store_group(groups, <Group *>(records + start)) < 0:
            return -1
        start += record_size(<Group *>(records + start))
    return 0


cdef void recycle_groups(Groups *groups, size_t room) noexcept nogil:
    """Give back the memory of the passes. Each buffer in turn keeps its own, up to `room` bytes."""
    cdef Buffer *buffers[11 + 3 * MAX_SHARDS]
    cdef int count = 11, i
    buffers[:11] = [&groups.last_of_cost, &groups.goals, &groups.directory, &groups.scratch,
                    &groups.layer, &groups.outlooks, &groups.visits, &groups.index, &groups.slots,
                    &groups.cheapest, &groups.records]
    for i in range(MAX_SHARDS):
        if groups.expanders[i] != NULL:
            buffers[count], buffers[count + 1], buffers[count + 2], count = (
                &groups.expanders[i].visits, &groups.expanders[i].earlier,
                &groups.expanders[i].output, count + 3)
            groups.expanders[i].has_pruned = groups.expanders[i].work = 0
    for i in range(count):
        release(groups.budget, buffers[i], room)
        room -= buffers[i].held
