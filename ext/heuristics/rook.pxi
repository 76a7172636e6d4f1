# The heuristic by which the A* search orders its states: a cell's *rook distance*, the moves that
# a robot on it would need to reach the target if it could stop anywhere.
#
# It is admissible, because a real move is one of those moves. It is also consistent: rook moves can
# be taken back, so a move changes the distance by at most 1, and adds 0, 1 or 2 to a state's layer.


cdef void set_goal(Goal *goal, const Board *board, int target) noexcept nogil:
    """Find each cell's rook distance to the target, unless that is done already."""
    if goal.target == target:
        return
    goal.target = target
    # The queue holds 2 * cell + the axis still to be looked along. It borrows `distance`.
    cdef uint16_t *queue = goal.distance
    cdef int count = 0, head = 0, axis
    memset(goal.rook, 0xFF, board.count * sizeof(uint16_t))
    memset(goal.looked, 0, 2 * board.count)
    goal.rook[target] = 0
    for axis in range(2):
        count = look_along(goal, board, target, axis, count)
    while head < count:
        count = look_along(goal, board, queue[head] >> 1, queue[head] & 1, count)
        head += 1
    goal.farthest = 0 if count == 0 else goal.rook[queue[count - 1] >> 1]
    set_levels(goal, board)


cdef void set_levels(Goal *goal, const Board *board) noexcept nogil:
    """Fill in `distance` and `level` from `rook`."""
    cdef int cell, distance
    if not board.large:
        memset(goal.level, 0, (goal.farthest + 3) * sizeof(Cells))
    for cell in range(board.count):
        distance = goal.rook[cell]
        goal.distance[cell] = 0 if distance == FAR else distance
        if distance != FAR and not board.large:
            add(&goal.level[goal.distance[cell] + 1], only(cell))


cdef inline int look_along(
    Goal *goal, const Board *board, int start, int axis, int count
) noexcept nogil:
    """Queue the new cells of one line through `start`. Returns the queue's length."""
    cdef int stride = board.stride[axis], cell = wall_stop(board, start, axis + 2), _step
    cdef uint16_t distance = goal.rook[start] + 1
    if goal.looked[cell][axis]:
        return count
    goal.looked[cell][axis] = True
    for _step in range(board.room[cell][axis] + 1):
        # No branch: the slot past the end is written, and kept only if the cell is new.
        goal.distance[count] = 2 * cell + 1 - axis
        count += goal.rook[cell] == FAR
        goal.rook[cell] = min(goal.rook[cell], distance)
        cell += stride
    return count


cdef void set_bent_goal(Goal *goal, const Search *search, int role, int target) noexcept nogil:
    """As `set_goal`, for a rook that bounces as this role does, and may stop on a diagonal too.

    Its moves can still be taken back, so they are counted from the target. A step that was taken
    before, in as few moves or fewer, has nothing new beyond it.
    """
    cdef const Board *board = &search.board
    cdef uint16_t *queue = goal.distance
    cdef uint8_t *taken = <uint8_t *>goal.looked  # a bit for each direction
    cdef int count = 1, head = 0, first, direction, cell
    cdef uint16_t moves = 0
    memset(goal.rook, 0xFF, board.count * sizeof(uint16_t))
    memcpy(taken, board.cells, board.count)
    goal.rook[target], queue[0] = 0, target
    while head < count:
        moves = goal.rook[queue[head]] + 1
        for first in range(4):
            cell, direction = queue[head], first
            while not is_closed(taken[cell], direction):
                taken[cell] |= 1 << direction
                cell += board.stride[direction]
                direction = deflect(search.rules.diagonals[cell], role, direction)
                if goal.rook[cell] == FAR:
                    goal.rook[cell], queue[count], count = moves, cell, count + 1
        head += 1
    goal.target, goal.farthest = target, moves - 1
    set_levels(goal, board)
