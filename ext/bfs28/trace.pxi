# From the visited states back to moves. No state records its parent: a move is undone, and the
# result is looked up in the layer before. Pruning never drops a state of a shortest solution, so
# all of those can be traced, and which one comes first depends on nothing but the puzzle.

cdef enum:
    MOST_PREDECESSORS = 4 * 126  # each robot came from a cell in line with it

# A state, and the step that leads on from it.
cdef struct Predecessor:
    uint32_t state
    Step step


cdef int find_predecessors(
    const Bfs *bfs, uint32_t state, Predecessor *found, int most
) noexcept nogil:
    """List up to `most` states of the layer before that have a move to this one. Counts them."""
    cdef const Board *board = &bfs.board.slides
    cdef int robots[4]  # the helpers, then the lead
    cdef int depth = depth_of(bfs, state), count = 0, mover, direction, end, start
    cdef uint32_t before
    cdef uint64_t ends
    unpack_helpers(state >> 7, robots)
    robots[3] = state & 127
    for mover in reversed(range(4 if depth > 0 else 0)):
        end = robots[mover]
        ends = slide(board, end, robots, 4)
        for direction in range(4):
            # If something stops a slide here, it may have begun anywhere in the free cells behind.
            start = end
            while end_at(ends, direction) == end and start != end_at(ends, direction ^ 2):
                start -= board.stride[direction]
                before = with_robot_on(robots, mover, start)
                if depth_of(bfs, before) == depth - 1:
                    found[count] = Predecessor(before, Step(start, direction, end))
                    count += 1
                    if count == most:
                        return count
    return count


cdef inline uint32_t with_robot_on(const int *robots, int mover, int cell) noexcept nogil:
    """The state with one robot elsewhere."""
    if mover == 3:
        return pack_helpers(robots[0], robots[1], robots[2]) << 7 | cell
    cdef uint32_t placement = pack_helpers(cell, robots[mover == 0], robots[2 - (mover == 2)])
    return sort_helpers(placement) << 7 | robots[3]


cdef inline uint32_t solved_state(const Bfs *bfs, size_t index) noexcept nogil:
    """The state of a node that has the lead on the target, or UINT32_MAX if it has none."""
    cdef const Node *node = queue_of(bfs) + index
    return node.placement << 7 | bfs.target if has128(node.leads, bfs.target) else UINT32_MAX


cdef int trace_solution(Bfs *bfs) noexcept nogil:
    """Write to `bfs.path` the steps that lead to the last layer's least solved state."""
    cdef Predecessor parent
    cdef size_t index
    cdef int depth
    if reserve(bfs.budget, &bfs.path, (bfs.depth + 1) * sizeof(Step)) < 0:
        return -1
    parent.state = UINT32_MAX
    for index in range(bfs.first, bfs.last):
        parent.state = min(parent.state, solved_state(bfs, index))
    for depth in range(bfs.depth, 0, -1):
        find_predecessors(bfs, parent.state, &parent, 1)
        (<Step *>bfs.path.data)[depth - 1] = parent.step
    return 0


cdef int mark_bfs_first_moves(Bfs *bfs, const Task *task, uint8_t *first_moves) noexcept nogil:
    """Set `first_moves[robot][direction]` for the first step of every shortest solution.

    This goes backwards through the queue. The search is over, so the bytearray is free to mark the
    states that lie on a shortest solution: the solved ones, and the predecessors of marked ones.
    """
    cdef Predecessor parents[MOST_PREDECESSORS]
    cdef const Node *queue = queue_of(bfs)
    cdef Walk128 walk
    cdef size_t index
    cdef int lead = 0, i
    for index in range(1, bfs.count):
        bfs.visited[queue[index].row] = bit128(bfs.target)
    for index in reversed(range(1, bfs.count)):
        walk = walk128(and128(queue[index].leads, bfs.visited[queue[index].row]))
        while next128(&walk, &lead):
            if poll(bfs.budget, True) < 0:
                return -1
            for i in range(find_predecessors(
                    bfs, queue[index].placement << 7 | lead, parents, MOST_PREDECESSORS)):
                add128(&bfs.visited[row_of_placement(parents[i].state >> 7)],
                       bit128(parents[i].state & 127))
                if queue[index].depth == 1:
                    first_moves[move_index(task, parents[i].step)] = True
    return 0
