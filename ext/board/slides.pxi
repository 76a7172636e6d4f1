# Where a robot stops. `walk_slide` is the rule itself, a step at a time. The searches use the
# tables below, which are built from the same two tests, `is_closed` and `deflect`.


cdef inline bint is_closed(int sides, int direction) noexcept nogil:
    """Whether a wall or a block stops a robot from leaving a cell with these sides."""
    return sides >> direction & 1


cdef inline int deflect(int diagonal, int robot, int direction) noexcept nogil:
    """The direction in which a robot leaves a cell with this diagonal, which may be 0 for none.

    The two low bits of a diagonal mirror a direction by XOR. The bits above them are 1 plus the
    robot that passes straight through, or 0.
    """
    return direction if diagonal >> 2 == robot + 1 else direction ^ diagonal & 3


cdef inline int walk_slide(
    const uint16_t *terrain, const uint8_t *taken, const int *strides, int robot, int start,
    int first, uint8_t *way
) noexcept nogil:
    """Slide a robot from `start`, and return the cell where it stops, or -1 if that is no move.

    `terrain` has each cell's closed sides plus 256 times its diagonal, and `taken` marks the other
    robots. `way` receives 4 times the axes that the slide used, plus its last direction.
    """
    cdef int cell = start, direction = first, axes = axis_of(first)
    while not (is_closed(terrain[cell], direction) or taken[cell + strides[direction]]):
        cell += strides[direction]
        if terrain[cell] >> 8:
            direction = deflect(terrain[cell] >> 8, robot, direction)
            axes |= axis_of(direction)
        # A path can be followed backwards too, so an endless one has to repeat its first step.
        if cell == start and direction == first:
            break
    way[0] = 4 * axes + direction
    return -1 if cell == start or terrain[cell] >> 8 else cell


cdef inline int axis_of(int direction) noexcept nogil:
    return HORIZONTAL if direction & 1 else VERTICAL


cdef int move_index(const Task *task, Step step) noexcept nogil:
    """For a step from the task's position: 4 times the robot that makes it, plus its direction."""
    cdef int robot = 0
    while task.robots[robot] != step.start:
        robot += 1
    return 4 * robot + step.direction


cdef inline bint is_unreachable(int sides, int robots_in_region) noexcept nogil:
    """Whether nothing can ever stop a robot on a target that has these closed sides.

    A wall stops it only if the opposite side is open. Otherwise it takes a second robot, and
    robots never leave their region. Walls alone prove nothing, as two robots can leapfrog to an
    open cell. This holds among diagonals too, which take no robot through a wall.
    """
    return not (sides ^ sides >> 2) & 3 and robots_in_region < 2


# ---- Straight slides from tables, in all four directions at once
#
# For each direction the cells are ranked so that a step that way adds 1:
#
#     right   0 1 2     down   0 2 4     left and up count the other way round
#             3 4 5            1 3 5
#
# Another robot then leaves `its rank - our rank - 1` free steps. If it is behind us the number
# wraps round to a huge one, and if it is in another line or past a wall the number is at least
# our room to the wall. So the least of the room and these numbers is the length of the slide.


cdef inline uint64_t slide(const Board *board, int cell, const int *others, int n) noexcept nogil:
    """The four cells where a robot stops among `n` others. `end_at` picks one."""
    return ends_of(board, cell, free_steps(board, cell, others, n))


cdef inline int end_at(uint64_t ends, int direction) noexcept nogil:
    return ends >> 16 * direction & 0xFFFF


cdef inline Lanes free_steps(const Board *board, int cell, const int *others, int n) noexcept nogil:
    """The lengths of the four slides. The robot's own cell may be among the others."""
    cdef Lanes steps = load_lanes(board.room[cell])
    cdef int i
    for i in range(n):
        steps = cut_by(board, steps, cell, others[i])
    return steps


cdef inline Lanes cut_by(const Board *board, Lanes steps, int cell, int other) noexcept nogil:
    """Shorten the slide from `cell` that runs into a robot on `other`, if there is one."""
    return stop_short(steps, load_lanes(board.rank[cell]), load_lanes(board.rank[other]))


cdef inline uint64_t ends_of(const Board *board, int cell, Lanes steps) noexcept nogil:
    """The four cells where slides of these lengths end."""
    return advance(cell, steps, load_lanes(board.stride_lanes))


cdef inline int wall_stop(const Board *board, int cell, int direction) noexcept nogil:
    """Where a slide ends if no robot is in its way."""
    return cell + board.room[cell][direction] * board.stride[direction]


cdef inline int direction_to(const Board *board, int start, int end) noexcept nogil:
    """The direction from one cell to another of the same row or column."""
    return (abs(end - start) < board.width) * 3 ^ (end > start) * 2


# ---- Building the tables


cdef bint set_slides(Board *board, const Task *task) noexcept nogil:
    """Fill in `room` and `rank`. Returns False if they were for this board already."""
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
            measure_room(board, cell, UP)
            measure_room(board, cell, LEFT)
    for cell in reversed(range(count)):
        measure_room(board, cell, RIGHT)
        measure_room(board, cell, DOWN)
    return True


cdef inline void measure_room(Board *board, int cell, int direction) noexcept nogil:
    """Set a cell's room from that of the next cell, which must be done already."""
    board.room[cell][direction] = 0 if is_closed(board.cells[cell], direction) else (
        board.room[cell + board.stride[direction]][direction] + 1)


cdef bint set_board(Board *board, const Task *task) noexcept nogil:
    """Do as `set_slides`, and on a board of up to 256 cells fill in the tables of `Cells` too."""
    cdef int cell
    if not set_slides(board, task):
        return False
    if board.large:
        return True
    for cell in range(board.count):
        extend_ray(board, cell, UP)
        extend_ray(board, cell, LEFT)
    for cell in reversed(range(board.count)):
        extend_ray(board, cell, RIGHT)
        extend_ray(board, cell, DOWN)
        board.cross[cell] = union_of(board.ray[cell], 4)
        board.moves[cell] = cells_at(slide(board, cell, NULL, 0))
    return True


cdef inline void extend_ray(Board *board, int cell, int direction) noexcept nogil:
    cdef int ahead = cell + board.stride[direction]
    if board.room[cell][direction]:
        board.ray[cell][direction] = either(only(ahead), board.ray[ahead][direction])
        board.aside[cell][direction] = without(all_cells(), board.ray[cell][direction])
    else:
        board.ray[cell][direction] = board.aside[cell][direction] = no_cells()


cdef void set_small_board(SmallBoard *board, const Task *task) noexcept nogil:
    """Build the tables of a board of up to 127 cells, unless they are for this board already."""
    cdef int nowhere = task.width * task.height, cell, direction
    if not set_slides(&board.slides, task):
        return
    board.nowhere, board.cross[nowhere] = nowhere, empty128()
    for direction in range(4):
        # With a rank of 0, a robot there is behind every other, and so stops none.
        board.slides.room[nowhere][direction] = board.slides.rank[nowhere][direction] = 0
        board.ahead[nowhere][direction], board.ray[nowhere][direction] = nowhere, empty128()
    for cell in range(nowhere):
        board.cross[cell] = or128(small_ray(board, cell, UP), small_ray(board, cell, LEFT))
    for cell in reversed(range(nowhere)):
        add128(&board.cross[cell], small_ray(board, cell, RIGHT))
        add128(&board.cross[cell], small_ray(board, cell, DOWN))


cdef inline Set128 small_ray(SmallBoard *board, int cell, int direction) noexcept nogil:
    """Set and return a cell's ray from that of the next cell, which must be done already."""
    cdef bint is_open = board.slides.room[cell][direction] != 0
    cdef int ahead = cell + board.slides.stride[direction] if is_open else board.nowhere
    cdef Set128 ray = keep128(or128(bit128(ahead), board.ray[ahead][direction]), is_open)
    board.ahead[cell][direction], board.ray[cell][direction] = ahead, ray
    board.aside[cell][direction] = keep128(minus128(full128(), ray), is_open)
    return ray


# ---- Sets of up to 256 cells


cdef inline Cells cells_at(uint64_t ends) noexcept nogil:
    """The four ends of `slide` as a set."""
    return either(either(only(end_at(ends, UP)), only(end_at(ends, RIGHT))),
                  either(only(end_at(ends, DOWN)), only(end_at(ends, LEFT))))


cdef inline Cells union_of(const Cells *sets, int count) noexcept nogil:
    cdef Cells found = no_cells()
    cdef int i
    for i in range(count):
        found = either(found, sets[i])
    return found


cdef inline void unite(Cells *row, const Cells *a, const Cells *b, size_t count) noexcept nogil:
    """Set each element of `row` to the union of those of `a` and `b`."""
    cdef size_t i
    for i in range(count):
        row[i] = either(a[i], b[i])


cdef inline bint has(Cells cells, int cell) noexcept nogil:
    return meet(cells, only(cell))


cdef inline void add(Cells *cells, Cells more) noexcept nogil:
    cells[0] = either(cells[0], more)
