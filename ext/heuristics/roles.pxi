# Bounds and endgame tables for a search with diagonals or further targets.
#
# A *runner* is a robot that has a target: the lead, or a helper with a further one. Its *lone*
# moves are those that a wall stops, and a robot that stops it is a *blocker*. Each table holds the
# runner's cells from which it finishes in one of these ways, by the cell of the blocker:
#
#                     the runner                            the blocker, before that stop
#     last blocker    rook moves | a stop | lone moves      rook moves
#     endgame         lone moves | a stop | lone moves      lone moves, or none if it is a runner
#
# All moves bounce as the robot's role does. The slack that a robot uses is its moves less its rook
# distance, which is 0 if it has no target. A last blocker with a target ends with rook moves to it.
#
# The last-blocker bound is admissible. Take any solution, and any runner. If no robot ever stops
# the runner, its cell is in `alone`. Otherwise it makes only lone moves after its last such stop,
# and every real move of any robot is a rook move. No robot uses less than no slack, so the runner
# and its blocker together use at most the state's. Runners may share a blocker, so their needs are
# never added: each is tested by itself.
#
# The endgame table ignores robots that are in the way. It only guides endings.pxi.
#
# Where the lead is the blocker, the table is transposed, so that it too gives sets of lead cells.


# ---- Reading the tables


cdef void set_role_filter(Search *search, int slack) noexcept nogil:
    """Point `rows` at the last-blocker tables for this slack."""
    cdef RoleTables *tables = &search.bounds.roles
    cdef const Cells *row = <Cells *>tables.kinds[<int>LAST_BLOCKER].data + slack * SET_SIZE
    cdef int lead, role, i
    for lead in range(search.task.robot_count):
        role = search.rules.role[lead]
        for i in range(0 if general_start_layer(search, lead) == UNLIMITED else search.helpers):
            tables.rows[role][i] = row + tables.start[role][search.rules.ranks[role][i] & 7]


cdef inline Cells lead_alive_without(
    const Search *search, const KeyParts *parts, int mover, int n
) noexcept nogil:
    """The lead cells that might finish in time if their last blocker is not this helper."""
    cdef const RoleTables *tables = &search.bounds.roles
    cdef Cells leads = tables.alone[parts.lead_role][search.bound - search.layer]
    cdef int i, other
    for i in range(n - 1):
        other = i + (i >= mover)
        add(&leads, tables.rows[parts.lead_role][other][parts.cells[other]])
    return leads


cdef inline size_t prune_by_roles(
    const Search *search, Item *items, size_t count, int n
) noexcept nogil:
    """Keep the states in which every runner might finish in time. Returns the items left."""
    cdef const RoleTables *tables = &search.bounds.roles
    cdef int slack = search.bound - search.layer, role, runner, helper
    cdef int helpers[ASTAR_ROBOTS]
    cdef size_t kept = 0, i
    cdef Cells leads
    for i in range(count):
        find_helpers(search, items[i].key, helpers, n)
        role = lead_role_of(search, items[i].key)
        leads = tables.alone[role][slack]
        for helper in range(n):
            add(&leads, tables.rows[role][helper][helpers[helper]])
        leads = both(leads, items[i].leads)
        for runner in range(tables.first_runner, n):
            leads = both(
                leads, helper_finishes(search, LAST_BLOCKER, slack, role, helpers, runner, n))
        items[kept].leads, items[kept].key = leads, items[i].key
        kept += meet(leads, leads)
    return kept


cdef inline Cells endings_by_roles(
    const Search *search, int slack, int lead_role, const int *helpers, int n
) noexcept nogil:
    """The lead cells with which all the runners' endgames add up to at most this slack."""
    cdef Cells leads[ROLE_SLACKS]  # by the slack of the runners so far
    cdef Cells own[ROLE_SLACKS]
    cdef Cells found = lead_finishes(search, ENDGAME, slack, lead_role, helpers, n)
    cdef int runner, total, part
    if search.rules.free_helpers == n:
        return found
    for runner in range(search.rules.free_helpers, n):
        found = both(found, helper_finishes(search, ENDGAME, slack, lead_role, helpers, runner, n))
    if not meet(found, found):
        return found
    for total in range(slack + 1):
        leads[total] = lead_finishes(search, ENDGAME, total, lead_role, helpers, n)
    for runner in range(search.rules.free_helpers, n):
        for part in range(slack + 1):
            own[part] = helper_finishes(search, ENDGAME, part, lead_role, helpers, runner, n)
        for total in reversed(range(slack + 1)):
            found = no_cells()
            for part in range(total + 1):
                add(&found, both(leads[total - part], own[part]))
            leads[total] = found
    return leads[slack]


cdef inline Cells lead_finishes(
    const Search *search, int kind, int slack, int lead_role, const int *helpers, int n
) noexcept nogil:
    """The lead cells that are in one kind of table, alone or with any of the helpers."""
    cdef const RoleTables *tables = &search.bounds.roles
    cdef const Cells *row = <Cells *>tables.kinds[kind].data + slack * SET_SIZE
    cdef Cells leads = tables.alone[lead_role][slack]
    cdef int i
    for i in range(n):
        add(&leads, row[tables.start[lead_role][search.rules.ranks[lead_role][i] & 7] + helpers[i]])
    return leads


cdef inline Cells helper_finishes(
    const Search *search, int kind, int slack, int lead_role, const int *helpers, int runner, int n
) noexcept nogil:
    """The lead cells with which a helper that has a target is in one kind of table."""
    cdef const RoleTables *tables = &search.bounds.roles
    cdef const Cells *row = <Cells *>tables.kinds[kind].data + slack * SET_SIZE
    cdef int role = search.rules.ranks[lead_role][runner] & 7, i, other
    cdef Cells starts = tables.alone[role][slack]
    for i in range(n - 1):
        other = i + (i >= runner)
        add(&starts,
            row[tables.start[role][search.rules.ranks[lead_role][other] & 7] + helpers[other]])
    return either(repeated(-<uint64_t>has(starts, helpers[runner])),
                  row[tables.start[role][<int>THE_LEAD] + helpers[runner]])


# ---- Building them

# A *step* is the cell that a slide has got to, times 4, plus the direction in which it would go on.
# It has these flags too.
cdef enum:
    AT_WALL = 1 << 13  # a lone move ends here
    IN_THE_OPEN = 1 << 14  # a blocker could end a move here
    PATH_START = 1 << 15  # no step comes before it

# Every step of one role, path by path. A ring of diagonals is gone round twice.
cdef struct RolePaths:
    int count
    uint16_t steps[3 * 4 * SET_SIZE]
    uint16_t lone_distance[SET_SIZE]  # for a runner: its lone moves to the target, or FAR

cdef struct RoleScratch:
    RolePaths paths[ASTAR_ROBOTS]
    Cells stops[ROLE_SLACKS][SET_SIZE]  # one runner's table, for a blocker that does not move
    Cells turns[2][SET_SIZE]  # the sets before and after a move


cdef int lay_out_role_tables(Search *search) noexcept nogil:
    """Choose where each pair of roles has its table, and find what all kinds of table share."""
    cdef RoleTables *tables = &search.bounds.roles
    cdef int robots = search.task.robot_count, runner, blocker
    if reserve(&search.budget, &search.bounds.scratch, sizeof(RoleScratch)) < 0:
        return -1
    cdef RolePaths *paths = (<RoleScratch *>search.bounds.scratch.data).paths
    # Where the lead's role varies, only the lead is tested. That prunes less, and so is sound.
    tables.first_runner = search.rules.free_helpers if has_one_lead_role(search) else search.helpers
    tables.sets = 0
    for runner in range(robots):
        if search.rules.role[runner] == runner:
            list_steps(search, runner, paths + runner)
        if search.rules.goals[runner].target != NONE:
            find_lone_distances(search, runner, paths + runner)
        for blocker in range(THE_LEAD + 1):
            tables.start[runner][blocker] = NONE
            if may_block(search, runner, blocker):
                tables.start[runner][blocker] = tables.sets
                tables.sets += ROLE_SLACKS * SET_SIZE
    return 0


cdef bint may_block(const Search *search, int runner, int blocker) noexcept nogil:
    """Whether a runner can have the first role while a helper has the second, or is THE_LEAD."""
    cdef const Task *task = &search.task
    cdef int one, other
    if search.rules.goals[runner].target == NONE:
        return False
    if blocker == THE_LEAD:
        return task.also[runner] not in (NONE, task.target) and has_one_lead_role(search)
    for one in range(task.robot_count):
        for other in range(task.robot_count):
            if search.rules.role[one] == runner and search.rules.role[other] == blocker:
                if other not in (one, task.lead):
                    return True
    return False


cdef int build_role_tables(Search *search, int kind, int slacks) noexcept nogil:
    """Build one kind of table up to this many slacks, for each pair of roles."""
    cdef RoleTables *tables = &search.bounds.roles
    cdef int runner, blocker, slack
    cdef Cells *table
    if not tables.sets and lay_out_role_tables(search) < 0:
        return -1
    if resize(&search.budget, &tables.kinds[kind], tables.sets * sizeof(Cells)) < 0:
        return -1
    for runner in range(search.task.robot_count):
        if search.rules.goals[runner].target == NONE:
            continue
        find_stops(search, kind, runner, slacks)
        for blocker in range(THE_LEAD + 1):
            if tables.start[runner][blocker] == NONE:
                continue
            table = <Cells *>tables.kinds[kind].data + tables.start[runner][blocker]
            memset(table, 0, slacks * SET_SIZE * sizeof(Cells))
            undo_blockers_moves(search, kind, blocker, slacks, table)
            for slack in range(slacks if blocker == THE_LEAD else 0):
                transpose_bits(table + slack * SET_SIZE)
    return 0


cdef void list_steps(const Search *search, int role, RolePaths *paths) noexcept nogil:
    """List the paths that begin at a wall, and then the rings, which are all that is left."""
    cdef const Board *board = &search.board
    cdef uint8_t listed[SET_SIZE]  # a bit for each direction in which a cell is left
    cdef int cell, direction, first, lap
    memset(listed, 0, board.count)
    paths.count = 0
    for cell in range(board.count):
        for direction in range(4 if board.cells[cell] & 15 else 0):
            if is_closed(board.cells[cell], direction ^ 2):
                first = deflect(search.rules.diagonals[cell], role, direction)
                list_path(search, role, cell, first, listed, paths)
    for cell in range(board.count):
        for direction in range(4 if listed[cell] != 15 else 0):
            if not listed[cell] >> direction & 1:
                first = paths.count + 1
                list_path(search, role, cell, direction, listed, paths)
                lap = paths.count - first
                memcpy(paths.steps + paths.count, paths.steps + first, lap * sizeof(uint16_t))
                paths.count += lap


cdef inline void list_path(
    const Search *search, int role, int cell, int direction, uint8_t *listed, RolePaths *paths
) noexcept nogil:
    """Append the path that leaves a cell in this direction, up to a wall or once round a ring."""
    cdef int count = paths.count, flags = PATH_START
    cdef bint at_wall
    while True:
        at_wall = is_closed(search.board.cells[cell], direction)
        if not search.rules.diagonals[cell]:  # or else no move ends here
            flags |= AT_WALL if at_wall else IN_THE_OPEN
        paths.steps[count], count, flags = flags | 4 * cell | direction, count + 1, 0
        if listed[cell] >> direction & 1:
            break
        listed[cell] |= 1 << direction
        if at_wall:
            break
        cell += search.board.stride[direction]
        direction = deflect(search.rules.diagonals[cell], role, direction)
    paths.count = count


cdef inline int step_cell(int step) noexcept nogil:
    return step >> 2 & SET_SIZE - 1


cdef inline Cells unless_path_starts(Cells cells, int step) noexcept nogil:
    return both(cells, repeated(step // PATH_START - 1))


cdef void find_lone_distances(Search *search, int role, RolePaths *paths) noexcept nogil:
    """Fill in a runner's `lone_distance` and `alone`, by passes back along the paths."""
    cdef const Goal *goal = &search.rules.goals[role]
    cdef uint16_t *moves = paths.lone_distance
    cdef Cells *alone = search.bounds.roles.alone[role]
    cdef int step, cell, onward, i
    cdef bint changed = True
    memset(moves, 0xFF, SET_SIZE * sizeof(uint16_t))
    moves[goal.target] = 0
    while changed:
        changed, onward = False, FAR
        for i in reversed(range(paths.count)):
            step = paths.steps[i]
            cell = step_cell(step)
            onward = moves[cell] + 1 if step & AT_WALL else onward
            if onward < moves[cell]:
                moves[cell], changed = onward, True
            onward = FAR if step & PATH_START else onward
    memset(alone, 0, ROLE_SLACKS * sizeof(Cells))
    for cell in range(search.board.count):
        for i in range(moves[cell] - goal.distance[cell], ROLE_SLACKS):
            add(alone + i, only(cell))


cdef void find_stops(const Search *search, int kind, int role, int slacks) noexcept nogil:
    """Fill in `stops` for a runner.

    All its cells spread over the board together, by a move in each turn. Each sets off at minus its
    rook distance, so one that reaches the target in turn t has used slack t.
    """
    cdef RoleScratch *scratch = <RoleScratch *>search.bounds.scratch.data
    cdef const Goal *goal = &search.rules.goals[role]
    cdef const RolePaths *paths = &scratch.paths[role]
    cdef int may_end = AT_WALL | IN_THE_OPEN * (kind == LAST_BLOCKER), turn, step, cell, i
    cdef Cells *before = scratch.turns[0]
    cdef Cells *after = scratch.turns[1]
    cdef Cells passing = no_cells()
    cdef Walk walk
    cdef unsigned slack
    memset(scratch.stops, 0, slacks * sizeof(scratch.stops[0]))
    memset(scratch.turns, 0, sizeof(scratch.turns))
    for turn in range(1 - goal.farthest, slacks):
        start_walk(&walk, goal.level[2 - turn] if turn <= 1 else no_cells())
        while walk.used:
            cell = next_cell(&walk)
            add(before + cell, only(cell))
            add(after + cell, only(cell))
        for i in range(paths.count):
            step = paths.steps[i]
            cell, passing = step_cell(step), unless_path_starts(passing, step)
            slack = turn + paths.lone_distance[cell]
            if slack < <unsigned>slacks and step & IN_THE_OPEN:
                add(&scratch.stops[slack][cell + search.board.stride[step & 3]], passing)
            if step & may_end:
                add(after + cell, passing)
            add(&passing, before[cell])
        memcpy(before, after, search.board.count * sizeof(Cells))


cdef void undo_blockers_moves(
    const Search *search, int kind, int blocker, int slacks, Cells *table
) noexcept nogil:
    """Fill in the table for a blocker of this role from `stops`.

    Turn t has the runner's cells for which its slack and all the blocker's moves add up to t.
    """
    cdef RoleScratch *scratch = <RoleScratch *>search.bounds.scratch.data
    cdef int role = search.rules.first_role if blocker == THE_LEAD else blocker
    cdef bint has_target = blocker == THE_LEAD or search.task.also[role] != NONE
    cdef const Goal *goal = &search.rules.goals[role]
    cdef const RolePaths *paths = &scratch.paths[role]
    cdef Cells *later = scratch.turns[0]
    cdef Cells *now = scratch.turns[1]
    cdef int turn, cell
    cdef unsigned slack
    memset(scratch.turns, 0, sizeof(scratch.turns))
    for turn in range(slacks + (goal.farthest if has_target and kind != ENDGAME else 0)):
        if turn and kind != ENDGAME:
            undo_along(paths, AT_WALL | IN_THE_OPEN, later, now)
        elif turn and not has_target:
            undo_along(paths, AT_WALL, later, now)
        for cell in range(search.board.count):
            slack = turn - (goal.distance[cell] if has_target and kind != ENDGAME else 0)
            add(now + cell, later[cell])
            if slack < <unsigned>slacks:
                add(now + cell, scratch.stops[slack][cell])
                table[slack * SET_SIZE + cell] = now[cell]
        later, now = now, later


cdef inline void undo_along(
    const RolePaths *paths, int may_end, const Cells *later, Cells *now
) noexcept nogil:
    """Add to each cell the sets of the cells where a move from it may end."""
    cdef Cells ahead = no_cells()
    cdef int step, i
    for i in reversed(range(paths.count)):
        step = paths.steps[i]
        add(now + step_cell(step), ahead)
        if step & may_end:
            add(&ahead, later[step_cell(step)])
        ahead = unless_path_starts(ahead, step)


cdef void transpose_bits(Cells *rows) noexcept nogil:
    """Transpose a square of 256 x 256 bits, by swapping the off-diagonal quarters at each scale."""
    cdef Vector *vectors = <Vector *>rows
    cdef uint64_t mask = 0xFFFFFFFFu
    cdef Cells swapped
    cdef int half = 32, row, i, j
    for row in range(64):
        for i in range(4):
            for j in range(i):
                vectors[64 * i + row].words[j], vectors[64 * j + row].words[i] = (
                    vectors[64 * j + row].words[i], vectors[64 * i + row].words[j])
    while half:
        for i in range(SET_SIZE // 2):
            row = i + (i & -half)
            swapped = differing(shifted_down(rows[row], half), rows[row + half])
            swapped = both(swapped, repeated(mask))
            rows[row] = differing(rows[row], shifted_up(swapped, half))
            rows[row + half] = differing(rows[row + half], swapped)
        half >>= 1
        mask ^= mask << half
