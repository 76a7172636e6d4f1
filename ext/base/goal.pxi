# What follows from the target alone: rook distances, the quick proofs, and the turn rule's debt.


cdef void set_goal(Goal *goal, const Board *board, int target, bint flat) noexcept nogil:
    """Find each cell's rook distance: the moves it would need if a robot could stop anywhere.

    A real move is one of those moves, so no solution is shorter. Rook moves can be taken back, so
    a move changes the distance by at most 1, and adds 0, 1 or 2 to a state's layer.
    """
    if goal.target == target and goal.flat == flat:
        return
    goal.target, goal.flat = target, flat
    # The queue holds 2 * cell + the axis still to be looked along. It lives in `potential`.
    cdef uint16_t *queue = goal.potential
    cdef int count = 0, head = 0, axis
    memset(goal.rook, 0xFF, board.count * sizeof(uint16_t))
    memset(goal.looked, 0, 2 * board.count)
    goal.rook[target] = 0
    for axis in range(2):
        count = look_along(goal, board, target, axis, count)
    while head < count:
        count = look_along(goal, board, queue[head] >> 1, queue[head] & 1, count)
        head += 1
    goal.farthest = 0 if flat or count == 0 else goal.rook[queue[count - 1] >> 1]
    set_levels(goal, board)


cdef void set_levels(Goal *goal, const Board *board) noexcept nogil:
    """Turn the rook distances into potentials."""
    cdef int cell, distance
    cdef bint flat = goal.flat
    if not board.large:
        memset(goal.level, 0, (goal.farthest + 3) * sizeof(Cells))
    for cell in range(board.count):
        distance = goal.rook[cell]
        goal.potential[cell] = 0 if flat or distance == FAR else distance
        if distance != FAR and not board.large:
            add(&goal.level[goal.potential[cell] + 1], only(cell))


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
        goal.potential[count] = 2 * cell + 1 - axis
        count += goal.rook[cell] == FAR
        goal.rook[cell] = min(goal.rook[cell], distance)
        cell += stride
    return count


cdef bint may_lead(const Search *search, int robot) noexcept nogil:
    """Whether the robot is allowed to take the target, and is in the target's region."""
    return search.task.lead in (robot, -1) and search.goal.rook[search.task.robots[robot]] != FAR


cdef int least_moves(const Search *search) noexcept nogil:
    """A lower bound that needs no search: UNLIMITED if a quick proof shows there is no solution.

    One proof is that no lead can reach the target even by stopping anywhere. The other: a lead
    that is not on the target has to be stopped there, by a wall or by a robot, and robots never
    leave their region. Walls alone prove nothing, as two robots can leapfrog to an open cell.
    Both proofs hold among diagonals, which take no robot through a wall. The bound does not.
    """
    cdef int least = UNLIMITED, in_region = 0, robot, distance
    cdef int sides = search.board.cells[search.task.target]
    cdef bint wall_stops = (sides ^ sides >> 2) & 3  # a side is closed and its opposite is open
    for robot in range(search.task.robot_count):
        distance = search.goal.rook[search.task.robots[robot]]
        in_region += distance != FAR
        if may_lead(search, robot):
            least = min(least, distance)
    return UNLIMITED if least > 0 and not wall_stops and in_region < 2 else least


cdef int owed_at_start(const Search *search, int robot) noexcept nogil:
    """The axes that the search has to track for this lead under the turn rule.

    A lead that is not in line with the target cannot get there without using both axes, so it
    owes nothing. One in the target's row cannot avoid a horizontal move, and owes a vertical one.
    """
    cdef int cell = search.task.robots[robot], target = search.task.target
    cdef int width = search.board.width, unused = search.task.unused_axes[robot]
    if search.goal.rook[cell] > 1:
        return 0
    return unused & (VERTICAL * (cell // width == target // width)
                     | HORIZONTAL * (cell % width == target % width))
