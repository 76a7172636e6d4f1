# The 28-bit state, and the record of the states that the search has visited.
#
# A board has at most 127 cells, so a cell takes 7 bits, and the four robots take 28:
#
#     bit   27 ...... 21 20 ...... 14 13 ....... 7 6 ........ 0
#          |  helper c  |  helper b  |  helper a  |    lead    |       a < b < c
#          |               placement              |
#
# Helpers are interchangeable, so their cells are sorted, and are then called a *placement*. With
# fewer than four robots, the missing helpers stand on `nowhere`, the cell after the board's last.
#
# `visited` is a flat bytearray with one bit for each state. The lead is in the low bits, so the
# 128 states of one placement are a *row* of 16 adjacent bytes:
#
#     visited   | row 0 | row 1 | ... | 0 0 1 0 0 0 1 0 ... 0 | ... |
#                                           ^       ^    seen with the lead on cell 2, and on cell 6
#
# A row is a set of lead cells, and fits one register. A state's bit is number
# `128 * row_of_placement(placement) + lead`. The search tests and marks a placement together with a
# whole set of lead cells, and most helpers' moves take the whole set too. The lead's own moves go
# cell by cell.

cdef enum:
    # Only sorted placements have a row, which leaves out five in six. There are 341,376 ways to
    # choose 3 cells of 128, and 128 further placements with several helpers on `nowhere`.
    VISITED_ROWS = 341376 + 128
    VISITED_BYTES = 16 * VISITED_ROWS
    # A batch may be all but full before one more node adds up to 3 x (4 + 126) children.
    CHILDREN_ROOM = BFS_BATCH + 390

# An element of the queue: the states of one placement that were first reached at one depth.
cdef struct Node:
    Set128 leads
    uint32_t placement, row
    uint32_t previous  # the index of the placement's node at an earlier depth, or 0
    int depth

# A batch of children on their way to `visit`. Each is a placement and a set of lead cells.
cdef struct Children:
    Set128 leads[CHILDREN_ROOM]
    uint32_t placements[CHILDREN_ROOM]  # the first helper may be out of order
    uint32_t rows[CHILDREN_ROOM]

cdef struct Bfs:
    Budget *budget
    Set128 *visited  # the bytearray, as rows
    # For each row, the index of its newest node. A row with 0 here counts as empty whatever its
    # bytes are, so the bytearray needs no clearing, and untouched parts of it take no memory.
    uint32_t *newest
    Buffer queue  # the Nodes in order of depth, from index 1. They stay there once expanded.
    size_t first, last, count  # nodes [first, last) are being expanded; [last, count) are new
    int depth  # of the nodes that are being expanded
    int target
    int proven  # a length that no solution is below
    int64_t states  # expanded so far
    Buffer path  # the Steps of the solution
    Children children
    SmallBoard board
    SmallHeuristic heuristic


cdef inline uint32_t pack_helpers(uint32_t a, uint32_t b, uint32_t c) noexcept nogil:
    return a | b << 7 | c << 14


cdef inline void unpack_helpers(uint32_t placement, int *cells) noexcept nogil:
    cells[0], cells[1], cells[2] = placement & 127, placement >> 7 & 127, placement >> 14


cdef inline uint32_t sort_helpers(uint32_t placement) noexcept nogil:
    """Sort a placement in which only the first helper may be out of order."""
    cdef int moved = placement & 127, low = placement >> 7 & 127, high = placement >> 14
    return pack_helpers(min(moved, low), min(max(moved, low), high), max(moved, high))


cdef inline uint32_t row_of_placement(uint32_t placement) noexcept nogil:
    """How many sorted placements come before this one (the combinatorial number system)."""
    cdef uint32_t a = placement & 127, b = placement >> 7 & 127, c = placement >> 14
    return a + b * (b - 1) // 2 + c * (c - 1) * (c - 2) // 6


cdef inline Node *queue_of(const Bfs *bfs) noexcept nogil:
    return <Node *>bfs.queue.data


cdef int visit(Bfs *bfs, size_t batch) noexcept nogil:
    """Mark the states of the first `batch` children as visited, and queue those that were not.

    Whether a child is new is as good as random, so these loops select by arithmetic and never
    branch on it. Returns 0, or -1 if a budget ran out.
    """
    if (poll(bfs.budget, True) < 0
            or reserve(bfs.budget, &bfs.queue, (bfs.count + batch) * sizeof(Node)) < 0):
        return -1
    cdef Children *children = &bfs.children
    cdef Node *queue = queue_of(bfs)
    cdef Set128 *visited = bfs.visited
    cdef uint32_t *newest = bfs.newest
    cdef uint32_t unseen[CHILDREN_ROOM]
    cdef size_t count = bfs.count, last = bfs.last, unseen_count = 0, i, child, old, merges, appends
    cdef int depth = bfs.depth + 1
    cdef uint32_t row
    cdef Set128 seen, fresh

    # Find all the rows first, and ask for them, so that the cache misses overlap.
    for i in range(batch):
        children.placements[i] = sort_helpers(children.placements[i])
        children.rows[i] = row_of_placement(children.placements[i])
    for i in range(batch):
        prefetch(visited + children.rows[i])
        prefetch(newest + children.rows[i])

    # Most children hold no new state. List the others.
    for i in range(batch):
        row, unseen[unseen_count] = children.rows[i], <uint32_t>i
        unseen_count += any128(minus128(children.leads[i], keep128(visited[row], newest[row] != 0)))

    # Mark those. The new leads join their placement's node of this depth, if it has one already.
    # Otherwise they go in a blank node past the end of the queue, which is kept by counting it.
    for i in range(unseen_count):
        child = unseen[i]
        row = children.rows[child]
        old = newest[row]
        seen = keep128(visited[row], old != 0)
        fresh = minus128(children.leads[child], seen)
        visited[row] = or128(seen, fresh)
        queue[count] = Node(empty128(), children.placements[child], row, <uint32_t>old, depth)
        merges = old >= last
        appends = any128(fresh) & ~merges
        add128(&queue[choose(merges, old, count)].leads, fresh)
        newest[row] = <uint32_t>choose(appends, count, old)
        count += appends
    bfs.count = count
    return 0


cdef inline size_t choose(size_t condition, size_t a, size_t b) noexcept nogil:
    """`a` if the condition is 1, and `b` if it is 0, without a branch."""
    return b ^ (a ^ b) & -condition


cdef void rewind_to(Bfs *bfs, int depth) noexcept nogil:
    """Unvisit every state that is deeper than this, and make that depth the next to expand."""
    cdef const Node *queue = queue_of(bfs)
    cdef size_t count = max(bfs.count, 1u)
    while count > 1 and queue[count - 1].depth > depth:
        count -= 1
        bfs.visited[queue[count].row] = minus128(bfs.visited[queue[count].row], queue[count].leads)
        bfs.newest[queue[count].row] = queue[count].previous
    bfs.depth, bfs.last, bfs.count = depth, count, count
    while count > 1 and queue[count - 1].depth == depth:
        count -= 1
    bfs.first = count


cdef int depth_of(const Bfs *bfs, uint32_t state) noexcept nogil:
    """The depth at which a state was visited, or NONE."""
    cdef size_t index = bfs.newest[row_of_placement(state >> 7)]
    while index and not has128(queue_of(bfs)[index].leads, state & 127):
        index = queue_of(bfs)[index].previous
    return queue_of(bfs)[index].depth if index else NONE


cdef void clear_bfs(Bfs *bfs, size_t allowance) noexcept nogil:
    """Forget the search, however it ended. Keep up to this many bytes for the next."""
    rewind_to(bfs, -1)
    allowance -= recycle(&bfs.path, allowance)
    allowance -= recycle(&bfs.heuristic.pairs, allowance)
    recycle(&bfs.queue, allowance)
