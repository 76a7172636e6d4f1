# Slide tables: where a robot stops in all four directions at once, without walking there.
#
# For each direction the cells are ranked so that a step that way adds 1:
#
#     right   0 1 2     down   0 2 4     left and up count the other way round
#             3 4 5            1 3 5
#
# Another robot then leaves `its rank - our rank - 1` free steps. If it is behind us the number
# wraps round to a huge one, and if it is in another line or past a wall the number is at least
# our room to the wall. So the least of the room and these numbers is the length of the slide.


cdef bint set_board(Board *board, const Task *task) noexcept nogil:
    """Build the tables, unless they are for this board already. Returns whether they changed."""
    cdef int width = task.width, count = task.width * task.height
    cdef int cell, row, column, down
    if board.width == width and board.count == count and not memcmp(board.cells, task.cells, count):
        return False
    memcpy(board.cells, task.cells, count)
    board.width, board.height, board.count = width, task.height, count
    board.large = count > SET_SIZE
    board.stride[:] = [-width, 1, width, -1]
    for cell in range(4):
        board.stride_lanes[cell] = <uint16_t>board.stride[cell]
    for row in range(task.height):
        for column in range(width):
            cell, down = row * width + column, column * task.height + row
            board.rank[cell][:] = [count - down, cell, down, count - cell]
            extend_ray(board, cell, UP)
            extend_ray(board, cell, LEFT)
    for cell in reversed(range(count)):
        extend_ray(board, cell, RIGHT)
        extend_ray(board, cell, DOWN)
        if not board.large:
            board.cross[cell] = union_of(board.ray[cell], 4)
            board.moves[cell] = cells_at(slide(board, cell, NULL, 0))
    return True


cdef inline void extend_ray(Board *board, int cell, int direction) noexcept nogil:
    cdef int ahead = cell + board.stride[direction]
    cdef bint closed = board.cells[cell] >> direction & 1
    board.room[cell][direction] = 0 if closed else board.room[ahead][direction] + 1
    if not board.large:
        board.ray[cell][direction] = (
            no_cells() if closed else either(only(ahead), board.ray[ahead][direction]))
        board.aside[cell][direction] = (
            no_cells() if closed else without(all_cells(), board.ray[cell][direction]))


cdef inline Lanes free_steps(const Board *board, int cell, const int *others, int n) noexcept nogil:
    """The length of each slide. The robot's own cell may be among the others."""
    cdef Lanes steps = load_lanes(board.room[cell])
    cdef int i
    for i in range(n):
        steps = cut_by(board, steps, cell, others[i])
    return steps


cdef inline Lanes cut_by(const Board *board, Lanes steps, int cell, int other) noexcept nogil:
    return stop_short(steps, load_lanes(board.rank[cell]), load_lanes(board.rank[other]))


cdef inline uint64_t ends_of(const Board *board, int cell, Lanes steps) noexcept nogil:
    return advance(cell, steps, load_lanes(board.stride_lanes))


cdef inline uint64_t slide(const Board *board, int cell, const int *others, int n) noexcept nogil:
    """The four cells where the robot can stop; `end_at` picks one."""
    return ends_of(board, cell, free_steps(board, cell, others, n))


cdef inline int end_at(uint64_t ends, int direction) noexcept nogil:
    return ends >> 16 * direction & 0xFFFF


cdef inline int wall_stop(const Board *board, int cell, int direction) noexcept nogil:
    return cell + board.room[cell][direction] * board.stride[direction]


cdef inline int direction_to(const Board *board, int start, int end) noexcept nogil:
    """The way to another cell of the same row or column."""
    return (abs(end - start) < board.width) * 3 ^ (end > start) * 2


cdef inline int axis_of(int direction) noexcept nogil:
    return HORIZONTAL if direction & 1 else VERTICAL


cdef inline Cells cells_at(uint64_t ends) noexcept nogil:
    return either(either(only(end_at(ends, UP)), only(end_at(ends, RIGHT))),
                  either(only(end_at(ends, DOWN)), only(end_at(ends, LEFT))))


cdef inline Cells union_of(const Cells *sets, int count) noexcept nogil:
    cdef Cells found = no_cells()
    cdef int i
    for i in range(count):
        found = either(found, sets[i])
    return found


cdef inline bint has(Cells cells, int cell) noexcept nogil:
    return meet(cells, only(cell))


cdef inline void add(Cells *cells, Cells more) noexcept nogil:
    cells[0] = either(cells[0], more)
