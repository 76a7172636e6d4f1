# The last-blocker bound on a large board, which has no room for a set of all the lead's cells.
#
# It is the table of blockers.pxi, which says why it is sound. Nothing in it for one lead cell
# depends on another's, so each section has a table of its own, and only a busy section gets one.


cdef void find_alone_distances(Search *search) noexcept nogil:
    cdef const Board *board = &search.board
    cdef uint16_t *distance = search.bounds.alone_distance
    cdef uint16_t queue[MAX_CELLS]
    cdef int count = 1, head = 0, end, direction, steps, start
    memset(distance, 0xFF, board.count * sizeof(uint16_t))
    queue[0], distance[search.task.target] = search.task.target, 0
    while head < count:
        end, head = queue[head], head + 1
        for direction in range(4):
            for steps in range(0 if board.room[end][direction] else board.room[end][direction ^ 2]):
                start = end - (steps + 1) * board.stride[direction]
                if distance[start] == FAR:
                    distance[start], queue[count], count = distance[end] + 1, start, count + 1
    search.bounds.has_distances = True


cdef int build_section(Search *search, int section, int slacks) noexcept nogil:
    cdef Buffer *table = &search.bounds.sections[section].last_blocker
    cdef size_t size = search.board.count * sizeof(Cells)
    cdef Cells *row
    cdef int slack
    if (resize(&search.budget, table, slacks * size) < 0
            or reserve(&search.budget, &search.bounds.approaches, 2 * size) < 0):
        return -1
    if not search.bounds.has_distances:
        find_alone_distances(search)
    memset(table.data, 0, slacks * size)
    if add_last_stops(search, section, <Cells *>table.data, slacks) < 0:
        return -1
    for slack in range(1, slacks):  # the helper's rook moves
        row = row_in(search, table, slack)
        flood(search, row - search.board.count, row, NULL, 0, 0)
    return 0


cdef int add_last_stops(Search *search, int section, Cells *table, int slacks) noexcept nogil:
    """Fill in `alone`, and the leads that finish with the helper staying where it is.

    The section's leads spread over the board together, by a rook move in each turn. Each sets off
    at minus its potential, so one that gets to the target at the end of turn t has used slack t.
    """
    cdef const uint16_t *potential = search.goal.potential
    cdef const uint16_t *distance = search.bounds.alone_distance
    cdef const uint16_t *cells = search.pages.cell_of + SET_SIZE * section
    cdef int count = search.board.count, leads = min(count - SET_SIZE * section, <int>SET_SIZE)
    cdef Cells *alone = search.bounds.sections[section].alone
    cdef Cells *before = <Cells *>search.bounds.approaches.data
    cdef Cells *after = before + count
    cdef int farthest = 0, bit, slack, turn
    memset(alone, 0, MAX_SLACK * sizeof(Cells))
    for bit in range(leads):
        farthest = max(farthest, potential[cells[bit]])
        for slack in range(distance[cells[bit]] - potential[cells[bit]], MAX_SLACK):
            add(alone + slack, only(bit))
    memset(before, 0, 2 * count * sizeof(Cells))
    for turn in range(1 - farthest, slacks):
        if poll(&search.budget, True) < 0:
            return -1
        for bit in range(leads):
            if potential[cells[bit]] == 1 - turn:
                add(before + cells[bit], only(bit))
        flood(search, before, after, table, slacks, turn)
        before, after = after, before
    return 0


cdef void flood(
    const Search *search, const Cells *before, Cells *after, Cells *table, int slacks, int turn
) noexcept nogil:
    """Give each cell its own set, and those of all the cells in line with it.

    With a table, note the leads that would finish in time if a helper stopped them on the way.
    """
    flood_towards(search, before, after, table, slacks, turn, UP)
    flood_towards(search, before, after, table, slacks, turn, RIGHT)
    flood_towards(search, before, after, table, slacks, turn, DOWN)
    flood_towards(search, before, after, table, slacks, turn, LEFT)


cdef inline void flood_towards(
    const Search *search, const Cells *before, Cells *after, Cells *table, int slacks, int turn,
    int direction
) noexcept nogil:
    cdef const Board *board = &search.board
    cdef int count = board.count, stride = board.stride[direction], i, cell
    cdef unsigned slack
    cdef Cells passing[RECENT]  # who passes the latest cells, each at its number modulo this
    cdef Cells leads
    for i in range(count):
        cell = count - 1 - i if direction in (UP, LEFT) else i
        leads = no_cells()
        if board.room[cell][direction ^ 2]:
            leads = passing[cell - stride & RECENT - 1]
        slack = turn + search.bounds.alone_distance[cell]
        if slack < <unsigned>slacks and board.room[cell][direction]:
            add(table + slack * count + cell + stride, leads)
        leads = passing[cell & RECENT - 1] = either(leads, before[cell])
        add(after + cell, leads)
