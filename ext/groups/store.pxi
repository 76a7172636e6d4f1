# The groups of one pass: their records, a hash table of them, a list for each cost, and the index
# in which a group looks for partners.


cdef inline Group *group_at(const Groups *groups, uint32_t number) noexcept nogil:
    return <Group *>(groups.records.data + 4 * <size_t>number)


cdef inline uint32_t *numbers_in(const Buffer *buffer) noexcept nogil:
    return <uint32_t *>buffer.data


cdef inline size_t record_size(const Group *group) noexcept nogil:
    return sizeof(Group) - 2 * MAX_ROBOTS + (2 * group.size + 3 & ~3)


cdef inline uint32_t record_after(const Groups *groups, uint32_t number) noexcept nogil:
    """The next record's number, or 0 after the last. The first record has the number 1."""
    number += record_size(group_at(groups, number)) // 4
    return number if 4 * <size_t>number < groups.used else 0


cdef inline void seal(const Groups *groups, Group *group) noexcept nogil:
    """Sort the team's helpers, which are interchangeable, and set the hash."""
    cdef uint64_t hash = (group.robots | <uint64_t>group.owing << 32) * GOLDEN + group.unmarked
    cdef uint16_t cell
    cdef int i, j
    for i in range(2, groups.team if group.robots & 1 else 0):
        cell, j = group.cells[i], i
        while j > 1 and group.cells[j - 1] > cell:
            group.cells[j], j = group.cells[j - 1], j - 1
        group.cells[j] = cell
    for i in range(group.size):
        hash = (hash ^ hash >> 32 ^ <uint64_t>group.cells[i] << 32) * GOLDEN
    group.hash = (hash ^ hash >> 32) * GOLDEN >> 32


cdef inline bint is_same_state(const Group *a, const Group *b) noexcept nogil:
    """A start is a state of its own: robots that have left it and come back have paid any debt."""
    cdef int i
    if (a.robots != b.robots or a.owing != b.owing or a.unmarked != b.unmarked
            or (a.cost == 0) != (b.cost == 0)):
        return False
    for i in range(a.size):
        if a.cells[i] != b.cells[i]:
            return False
    return True


cdef inline bint is_goal(const Groups *groups, const Group *group) noexcept nogil:
    """Whether the lead is on the target, with no axis left to use."""
    return group.robots & 1 and group.cells[0] == groups.target


cdef inline int goal_length(const Group *goal) noexcept nogil:
    """The fewest moves of a real solution that has this goal: its own, and those still owed."""
    return goal.cost + count_robots(goal.owing)


cdef inline int count_robots(uint32_t bits) noexcept nogil:
    cdef int count = 0
    while bits:
        bits, count = bits & bits - 1, count + 1
    return count


# ---- The hash table, with linear probing


cdef inline Slot *home_slot(const Groups *groups, uint32_t hash) noexcept nogil:
    return <Slot *>groups.slots.data + (<uint64_t>hash * (groups.slots.size // sizeof(Slot)) >> 32)


cdef inline Slot *next_slot(const Groups *groups, Slot *slot) noexcept nogil:
    cdef bint is_last = <char *>(slot + 1) == groups.slots.data + groups.slots.size
    return <Slot *>groups.slots.data if is_last else slot + 1


cdef inline Slot *slot_for(const Groups *groups, const Group *group) noexcept nogil:
    """The slot of the group's state, or the empty one where it would go."""
    cdef Slot *slot = home_slot(groups, group.hash)
    while slot.group and not (
            slot.hash == group.hash and is_same_state(group_at(groups, slot.group), group)):
        slot = next_slot(groups, slot)
    return slot


cdef int size_slots(Groups *groups, size_t count) noexcept nogil:
    """Make the table anew, with this many slots."""
    cdef uint32_t number = groups.stored > 0
    cdef const Group *group
    cdef Slot *slot
    release(groups.budget, &groups.slots, SIZE_MAX)
    if resize(groups.budget, &groups.slots, count * sizeof(Slot)) < 0:
        return -1
    memset(groups.slots.data, 0, groups.slots.size)
    while number:
        group, count = group_at(groups, number), count + 1
        if count % POLLED_RECORDS == 0 and poll(groups.budget, True) < 0:
            return -1
        if not group.is_twin:
            slot = home_slot(groups, group.hash)
            while slot.group:
                slot = next_slot(groups, slot)
            slot[0] = Slot(group.hash, number)
        number = record_after(groups, number)
    return 0


cdef void *zeroed(Groups *groups, Buffer *buffer, size_t size) noexcept nogil:
    """Begin a buffer with this many zero bytes, and return them; or NULL if memory ran out."""
    return NULL if reserve(groups.budget, buffer, size) < 0 else memset(buffer.data, 0, size)


# ---- Storing


cdef int empty_store(Groups *groups, size_t expected) noexcept nogil:
    """Forget the last pass, and make room for about this many states."""
    groups.used, groups.stored, groups.goal_count, groups.first_bound = 4, 0, 0, groups.bound
    groups.visit_count = groups.outlook_count = 0
    if zeroed(groups, &groups.last_of_cost, 4 * (groups.bound + 1)) == NULL:
        return -1
    return size_slots(groups, 2 * expected + 256)


cdef inline int store_group(Groups *groups, const Group *group) noexcept nogil:
    """Keep a copy of a group, unless its state is known at no higher cost and twins are not kept.

    Whatever can follow a state is the same however it was reached, so the cheapest way will do.
    """
    cdef Slot *slot = slot_for(groups, group)
    cdef bint is_twin = slot.group and group_at(groups, slot.group).cost <= group.cost
    if is_twin and groups.purpose != KEEPING_TWINS:
        return 0
    if groups.used // 4 >= INT32_MAX:
        return halt(groups.budget, OUT_OF_MEMORY)
    if reserve(groups.budget, &groups.records, groups.used + sizeof(Group)) < 0:
        return -1
    cdef uint32_t number = <uint32_t>(groups.used // 4)
    cdef Group *record = <Group *>memcpy(group_at(groups, number), group, sizeof(Group))
    cdef uint32_t *last = numbers_in(&groups.last_of_cost) + group.cost
    groups.used, record.is_twin, record.leeway = groups.used + record_size(group), is_twin, 0
    if is_twin:
        return 0
    if slot.group:
        group_at(groups, slot.group).is_twin = True
    slot[0], record.next, last[0] = Slot(group.hash, number), last[0], number
    groups.stored += 1
    if is_goal(groups, group) and groups.purpose != FINDING_ARRIVALS:
        if add_goal(groups, number) < 0:
            return -1
    if 2 * groups.stored * sizeof(Slot) > groups.slots.size:
        return size_slots(groups, 6 * groups.stored)
    return 0


cdef int add_goal(Groups *groups, uint32_t number) noexcept nogil:
    """List a goal. One that is shorter than the bound lowers it, and replaces those so far."""
    cdef int length = max(goal_length(group_at(groups, number)), groups.least_goal)
    if length > groups.bound:
        return 0
    if length < groups.bound:
        groups.bound, groups.goal_count, groups.has_pruned = length, 0, True
    return push_goal(groups, number)


cdef int push_goal(Groups *groups, uint32_t number) noexcept nogil:
    if reserve(groups.budget, &groups.goals, 4 * (groups.goal_count + 1)) < 0:
        return -1
    numbers_in(&groups.goals)[groups.goal_count] = number
    groups.goal_count += 1
    return 0


cdef int64_t gather_layer(Groups *groups) noexcept nogil:
    """List the states of `groups.cost` in `layer`, and return how many they are."""
    cdef uint32_t number = numbers_in(&groups.last_of_cost)[groups.cost]
    cdef int64_t count = 0
    cdef const Group *group
    while number:
        if reserve(groups.budget, &groups.layer, 4 * (count + 1)) < 0:
            return -1
        group, numbers_in(&groups.layer)[count] = group_at(groups, number), number
        count, number = count + (not group.is_twin), group.next
    return count


# ---- The index
#
# It has two lists of visits for each line, those of groups without the lead and with it, each in
# order of `total`. List n runs from `directory[n]` to `directory[n + 1]`.


cdef inline bint may_be_joined(const Groups *groups, const Visit *visit) noexcept nogil:
    """Whether a visit is cheap enough for a partner of this layer's cost, or so of any later one.

    If the lead is the whole team, every move influences its last one. So the chain from a meeting
    to the target is still to come, and with the meeting it has at least the rook distance.
    """
    cdef int to_come = max(1, rook_moves(groups, visit.cell) if groups.team == 1 else 0)
    return max(<int>visit.total, visit.cost + to_come) + groups.cost <= groups.bound


cdef int offer_visits(const Groups *groups, Expander *expander, uint32_t number) noexcept nogil:
    """Add a group's entries for the index to the expander's output."""
    cdef const Visit *visit
    cdef int i
    if list_visits(groups, expander, number) < 0 or reserve(
            groups.budget, &expander.output,
            expander.used + expander.visit_count * sizeof(Offer)) < 0:
        return -1
    for i in range(expander.visit_count):
        visit = visits_of(expander) + i
        if may_be_joined(groups, visit):
            (<Offer *>(expander.output.data + expander.used))[0] = Offer(
                visit[0], expander.others[visit.robot])
            expander.used += sizeof(Offer)
        else:  # No bound would let a robot in that is cut off from the target.
            expander.has_pruned |= groups.rook[visit.cell] != FAR
    return 0


cdef int index_piece(Groups *groups, Piece piece) noexcept nogil:
    """Add a piece's entries to `visits`. Those of one robot of one group share an outlook."""
    cdef const Offer *offers = <Offer *>(piece.expander.output.data + piece.start)
    cdef size_t count = (piece.end - piece.start) // sizeof(Offer), i
    if (reserve(groups.budget, &groups.visits, (groups.visit_count + count) * sizeof(Visit)) < 0
            or reserve(groups.budget, &groups.outlooks,
                       (groups.outlook_count + count) * sizeof(Outlook)) < 0):
        return -1
    cdef Visit *visits = <Visit *>groups.visits.data + groups.visit_count
    for i in range(count):
        visits[i] = offers[i].visit
        if (i == 0 or visits[i].group != visits[i - 1].group
                or visits[i].robot != visits[i - 1].robot):
            (<Outlook *>groups.outlooks.data)[groups.outlook_count] = offers[i].others
            groups.outlook_count += 1
        visits[i].others = <uint32_t>groups.outlook_count - 1
    groups.visit_count += count
    return 0


cdef inline int list_for(const Groups *groups, const Visit *visit, int axis) noexcept nogil:
    return 2 * groups.tables.line_of[visit.cell][axis] + (visit.robots & 1)


cdef int sort_index(Groups *groups) noexcept nogil:
    """Build the index from `visits` by two counting sorts: by total, and then by list."""
    cdef Visit *visits = <Visit *>groups.visits.data
    cdef size_t count = 0, i
    for i in range(groups.visit_count):
        visits[count] = visits[i]
        count += may_be_joined(groups, visits + i)
    groups.has_pruned |= count < groups.visit_count
    groups.visit_count = count
    cdef int lists = 2 * groups.tables.line_count, top = groups.bound + 1, axis, k
    cdef uint32_t *totals = <uint32_t *>zeroed(groups, &groups.scratch, 4 * (top + 2 + count))
    cdef uint32_t *directory = <uint32_t *>zeroed(groups, &groups.directory, 4 * (lists + 2))
    if (totals == NULL or directory == NULL
            or reserve(groups.budget, &groups.index, 2 * count * sizeof(Visit)) < 0):
        return -1
    cdef const Visit *visit
    cdef Visit *index = <Visit *>groups.index.data
    cdef uint32_t *by_total = totals + top + 2
    for i in range(count):
        totals[min(<int>visits[i].total, top) + 1] += 1
        for axis in range(2):
            directory[list_for(groups, visits + i, axis) + 2] += 1
    for k in range(top):
        totals[k + 1] += totals[k]
    for k in range(lists + 1):
        directory[k + 1] += directory[k]
    for i in range(count):
        by_total[take_next(totals + min(<int>visits[i].total, top))] = <uint32_t>i
    for i in range(count):
        visit = visits + by_total[i]
        for axis in range(2):
            index[take_next(directory + list_for(groups, visit, axis) + 1)] = visit[0]
    return 0


cdef inline uint32_t take_next(uint32_t *counter) noexcept nogil:
    counter[0] += 1
    return counter[0] - 1
