# What a C program sees of a search: ricochet.h documents it. A function that returns -1 has
# written the cause into the result's message. Messages name a robot as `robots[2]`, so that the
# JavaScript package can put its name there.

from libc.stdio cimport snprintf

from api.ricochet cimport *

cdef enum:
    BLOCK = 16  # the bit of a blocked cell, above those of its four sides
    MAX_LIMIT = 1000000
    DEFAULT_MEMORY = 1 << 30

# A puzzle on its way to a task.
cdef struct Reader:
    const ricochet_puzzle *puzzle
    ricochet_result *result
    Task task
    int strides[4]
    uint8_t cells[MAX_CELLS]
    uint8_t diagonals[MAX_CELLS]
    uint8_t taken[MAX_CELLS]  # 1 plus the robot on each cell, or 0
    uint16_t terrain[MAX_CELLS]  # as `walk_slide` takes it


cdef public ricochet_status ricochet_solve(
    const ricochet_puzzle *puzzle, const ricochet_options *options, ricochet_result *result,
    ricochet_move *moves, int capacity
) noexcept nogil:
    cdef ricochet_options budgets = ricochet_options(0, 0, False, NULL)
    cdef ricochet_status status
    if result == NULL:
        return RICOCHET_INVALID
    memset(result, 0, sizeof(ricochet_result))
    result.length = result.lower_bound = result.upper_bound = result.engine = NONE
    if options != NULL:
        budgets = options[0]
    if check_call(puzzle, &budgets, result) < 0 or check_list(result, "moves", moves, capacity) < 0:
        return RICOCHET_INVALID
    cdef Reader *reader = <Reader *>calloc(1, sizeof(Reader))
    if reader == NULL:
        return write_result(result, Outcome(OUT_OF_MEMORY, 0, 0, 0, 0), LAYERED)
    reader.puzzle, reader.result = puzzle, result
    if (read_board(reader) < 0 or read_robots(reader) < 0 or read_diagonals(reader) < 0
            or read_targets(reader) < 0 or play_moves(reader) < 0):
        status = RICOCHET_INVALID
    elif choose_engine(reader) < 0:
        status = RICOCHET_UNSUPPORTED
    else:
        status = solve_task(&reader.task, &budgets, result, moves, capacity)
    free(reader)
    return status


# ---- Checking the input, and making it a task


cdef int check_call(
    const ricochet_puzzle *puzzle, const ricochet_options *options, ricochet_result *result
) noexcept nogil:
    """Check all that needs no board."""
    if puzzle == NULL:
        return refuse(result, "puzzle is NULL")
    if not options.timeout >= 0:
        return refuse(result, "timeout must be a number of seconds, 0 or more")
    if options.max_memory < 0:
        return refuse(result, "max_memory must be a number of bytes, 0 or more")
    if not 1 <= puzzle.robot_count <= MAX_ROBOTS:
        return refuse(result, "robots: there are %d, but there must be from 1 to %d",
                      puzzle.robot_count, <int>MAX_ROBOTS)
    return (check_number(result, "width", puzzle.width, 1, MAX_SIDE)
            or check_number(result, "height", puzzle.height, 1, MAX_SIDE)
            or check_number(result, "limit", puzzle.limit, 0, MAX_LIMIT)
            or check_list(result, "robots", puzzle.robots, puzzle.robot_count)
            or check_list(result, "blocks", puzzle.blocks, puzzle.block_count)
            or check_list(result, "walls", puzzle.walls, puzzle.wall_count)
            or check_list(result, "diagonals", puzzle.diagonals, puzzle.diagonal_count)
            or check_list(result, "also", puzzle.also, puzzle.also_count)
            or check_list(result, "after", puzzle.after, puzzle.after_count))


cdef int check_number(
    ricochet_result *result, const char *key, int number, int least, int most
) noexcept nogil:
    if least <= number <= most:
        return 0
    return refuse(result, "%s is %d, but must be from %d to %d", key, number, least, most)


cdef int check_list(
    ricochet_result *result, const char *key, const void *items, int count
) noexcept nogil:
    if count < 0:
        return refuse(result, "%s: the count is %d, but must be 0 or more", key, count)
    if count and items == NULL:
        return refuse(result, "%s is NULL, but its count is %d", key, count)
    return 0


cdef int read_cell(
    Reader *reader, const char *key, int index, ricochet_cell given, bint is_open
) noexcept nogil:
    """The number of a cell that is on the board and, if it `is_open`, not blocked.

    `key` is the format that names the cell's place in the puzzle, given `index`.
    """
    cdef int width = reader.puzzle.width, height = reader.puzzle.height
    cdef bint is_on_board = 0 <= given.row < height and 0 <= given.column < width
    cdef char place[32]
    if is_on_board and not (is_open and reader.cells[given.row * width + given.column] & BLOCK):
        return given.row * width + given.column
    snprintf(place, sizeof(place), key, index)
    if is_on_board:
        return refuse(reader.result, "%s: [%d, %d] is on a block", place, given.row, given.column)
    return refuse(reader.result,
                  "%s: [%d, %d] is off the board, which has rows 0-%d and columns 0-%d",
                  place, given.row, given.column, height - 1, width - 1)


cdef int read_board(Reader *reader) noexcept nogil:
    """Fill in `cells`, as model/cells.py describes them."""
    cdef const ricochet_puzzle *puzzle = reader.puzzle
    cdef int width = puzzle.width, height = puzzle.height, cell, side, i
    reader.task.cells, reader.task.width, reader.task.height = reader.cells, width, height
    reader.strides[:] = [-width, 1, width, -1]
    for i in range(width):
        reader.cells[i] |= 1 << UP
        reader.cells[(height - 1) * width + i] |= 1 << DOWN
    for i in range(height):
        reader.cells[i * width] |= 1 << LEFT
        reader.cells[i * width + width - 1] |= 1 << RIGHT
    for i in range(puzzle.block_count):
        cell = read_cell(reader, "blocks[%d]", i, puzzle.blocks[i], False)
        if cell < 0:
            return -1
        reader.cells[cell] |= BLOCK
        for side in range(4):
            close_side(reader, cell, side)
    for i in range(puzzle.wall_count):
        cell = read_cell(reader, "walls[%d]", i, puzzle.walls[i].cell, False)
        side = puzzle.walls[i].side
        if cell < 0:
            return -1
        if not 0 <= side < 4:
            return refuse(reader.result, "walls[%d]: the side %d is not a direction", i, side)
        close_side(reader, cell, side)
    return 0


cdef void close_side(Reader *reader, int cell, int side) noexcept nogil:
    """The border is closed already, so an open side has a cell behind it."""
    if not is_closed(reader.cells[cell], side):
        reader.cells[cell] |= 1 << side
        reader.cells[cell + reader.strides[side]] |= 1 << (side ^ 2)


cdef int read_robots(Reader *reader) noexcept nogil:
    cdef const ricochet_puzzle *puzzle = reader.puzzle
    cdef Task *task = &reader.task
    cdef int robot, cell
    task.robot_count, task.no_rebound = puzzle.robot_count, puzzle.no_rebound != 0
    for robot in range(task.robot_count):
        cell = read_cell(reader, "robots[%d]", robot, puzzle.robots[robot], True)
        if cell < 0:
            return -1
        if reader.taken[cell]:
            return refuse(reader.result, "robots[%d] and robots[%d] are both on [%d, %d]",
                          reader.taken[cell] - 1, robot, cell // task.width, cell % task.width)
        task.robots[robot], reader.taken[cell] = cell, robot + 1
        task.unused_axes[robot] = HORIZONTAL | VERTICAL if puzzle.turn_rule else 0
        task.headings[robot] = task.also[robot] = NONE
    return 0


cdef int read_diagonals(Reader *reader) noexcept nogil:
    """Fill in `diagonals`, as `deflect` reads them."""
    cdef ricochet_diagonal given
    cdef int cell, diagonal, i
    for i in range(reader.puzzle.diagonal_count):
        given = reader.puzzle.diagonals[i]
        cell = read_cell(reader, "diagonals[%d]", i, given.cell, True)
        if cell < 0:
            return -1
        if given.slant != c"/" and given.slant != c"\\":
            return refuse(reader.result, "diagonals[%d]: the slant must be / or \\", i)
        if not NONE <= given.robot < reader.task.robot_count:
            return refuse(reader.result, "diagonals[%d]: there is no robot %d", i, given.robot)
        diagonal = (1 if given.slant == c"/" else 3) + 4 * (1 + given.robot)
        if reader.diagonals[cell] not in (0, diagonal):
            return refuse(reader.result, "diagonals: there are two on [%d, %d]",
                          given.cell.row, given.cell.column)
        reader.diagonals[cell], reader.task.diagonals = diagonal, reader.diagonals
    return 0


cdef int read_targets(Reader *reader) noexcept nogil:
    cdef const ricochet_puzzle *puzzle = reader.puzzle
    cdef Task *task = &reader.task
    cdef int robot, other, cell, i
    task.lead = puzzle.target.robot
    task.target = read_cell(reader, "target", 0, puzzle.target.cell, True)
    if task.target < 0:
        return -1
    if not NONE <= task.lead < task.robot_count:
        return refuse(reader.result, "target: there is no robot %d", task.lead)
    for i in range(puzzle.also_count):
        robot = puzzle.also[i].robot
        cell = read_cell(reader, "also[%d]", i, puzzle.also[i].cell, True)
        if cell < 0:
            return -1
        if not 0 <= robot < task.robot_count:
            return refuse(reader.result, "also[%d]: there is no robot %d", i, robot)
        if robot == task.lead or task.also[robot] != NONE:
            return refuse(reader.result, "also: robots[%d] has its target already", robot)
        for other in range(task.robot_count):
            if cell == (task.target if other == task.lead else task.also[other]):
                return refuse(reader.result,
                              "also: robots[%d] and robots[%d] cannot both end on [%d, %d]",
                              other, robot, cell // task.width, cell % task.width)
        task.also[robot], task.has_also = cell, True
    return 0


cdef int play_moves(Reader *reader) noexcept nogil:
    """Make the moves of `after`. They count for the rules, and against the limit."""
    cdef const ricochet_puzzle *puzzle = reader.puzzle
    cdef Task *task = &reader.task
    cdef ricochet_move given, made
    cdef ricochet_cell unstated[2]
    cdef int robot, start, end, i
    cdef uint8_t way = 0
    task.limit, task.max_states = UNLIMITED, INT64_MAX
    if puzzle.limit or puzzle.has_limit:
        task.limit = puzzle.limit - puzzle.after_count
    memset(unstated, 0, sizeof(unstated))
    for i in range(task.width * task.height):
        reader.terrain[i] = reader.cells[i] | reader.diagonals[i] << 8
    for i in range(puzzle.after_count):
        given, robot = puzzle.after[i], puzzle.after[i].robot
        if not 0 <= robot < task.robot_count:
            return refuse(reader.result, "after[%d]: there is no robot %d", i, robot)
        if not 0 <= given.direction < 4:
            return refuse(reader.result, "after[%d]: %d is not a direction", i, given.direction)
        start, reader.taken[task.robots[robot]] = task.robots[robot], 0
        end = walk_slide(reader.terrain, reader.taken, reader.strides, robot, start,
                         given.direction, &way)
        if end < 0:
            return refuse(reader.result, "after[%d]: robots[%d] has no move that way from [%d, %d]",
                          i, robot, start // task.width, start % task.width)
        if task.headings[robot] == given.direction ^ 2:
            return refuse(reader.result, "after[%d]: robots[%d] would slide straight back,"
                          " and rebounds are not allowed", i, robot)
        made = make_move(task, Step(start, given.direction, end))
        if (memcmp(&given, &made, sizeof(made))
                and memcmp(&given.start, unstated, sizeof(unstated))):
            return refuse(reader.result, "after[%d]: robots[%d] would slide from [%d, %d] to"
                          " [%d, %d], and not between the cells given", i, robot,
                          made.start.row, made.start.column, made.end.row, made.end.column)
        reader.taken[end] = robot + 1
        task.unused_axes[robot] &= ~(way >> 2)
        task.headings[robot] = way & 3 if task.no_rebound else NONE
    return 0


cdef int choose_engine(Reader *reader) noexcept nogil:
    """Take the first engine that fits. The A* search takes turns with the search by groups."""
    cdef Task *task = &reader.task
    cdef Scope scope
    cdef int engine, rules = (
        VORTEX * (task.lead == NONE) | TURN_RULE * (reader.puzzle.turn_rule != 0)
        | DIAGONALS * (task.diagonals != NULL) | NO_REBOUND * task.no_rebound
        | FURTHER_TARGETS * task.has_also)
    for engine in range(AUTO):
        scope = scope_of(engine)
        if (task.width * task.height <= scope.cells and task.robot_count <= scope.robots
                and not rules & ~scope.rules):
            task.engine = AUTO if engine == LAYERED else engine
            return 0
    cdef const char *cause = "rebound: the rule against rebounds takes"
    if rules & DIAGONALS:
        cause = "diagonals: they take"
    elif rules & FURTHER_TARGETS:
        cause = "also: further targets take"
    return refuse(reader.result, "%s up to %d robots, not %d", cause, scope_of(LAYERED).robots,
                  task.robot_count)


# ---- Searching, and writing the result


cdef ricochet_status solve_task(
    Task *task, const ricochet_options *options, ricochet_result *result, ricochet_move *moves,
    int capacity
) noexcept nogil:
    cdef Solver solver
    cdef Budget *budget
    cdef Outcome outcome = Outcome(OUT_OF_MEMORY, 0, 0, 0, 0)
    cdef int engine = LAYERED if task.engine == AUTO else task.engine, i
    cdef char *visited = <char *>malloc(VISITED_BYTES) if engine == PACKED else NULL
    if open_solver(&solver) and (
            engine != PACKED or (visited != NULL and lend_visited(&solver, visited))):
        solver.search.task, budget = task[0], &solver.search.budget
        budget.timeout = options.timeout if options.timeout or options.has_timeout else INFINITY
        budget.max_memory = options.max_memory or DEFAULT_MEMORY
        budget.next_signal_check, budget.watch = INFINITY, <int64_t *>options.token
        outcome = run_task(&solver)
        engine = engine_used(&solver)
    cdef ricochet_status status = write_result(result, outcome, engine)
    if count_steps(outcome) <= capacity:
        for i in range(count_steps(outcome)):
            moves[i] = make_move(task, steps_of(&solver)[i])
    elif moves != NULL:
        status = RICOCHET_NO_ROOM
        explain(result, "moves has room for %d, but there are %d", capacity, count_steps(outcome))
    close_solver(&solver)
    free(visited)
    return status


cdef ricochet_status write_result(
    ricochet_result *result, Outcome outcome, int engine
) noexcept nogil:
    result.lower_bound, result.engine = outcome.bound, engine
    result.states, result.seconds = outcome.states, outcome.seconds
    if outcome.status == FOUND:
        result.length = outcome.bound
        return RICOCHET_SOLVED
    if outcome.status == NOT_FOUND:
        return RICOCHET_NO_SOLUTION
    result.upper_bound = outcome.upper_bound or NONE
    if outcome.status == OUT_OF_TIME:
        explain(result, "the time ran out")
    elif outcome.status == OUT_OF_MEMORY:
        explain(result, "the memory ran out")
    else:
        explain(result, "it was cancelled")
    return RICOCHET_GAVE_UP


cdef ricochet_move make_move(Task *task, Step step) noexcept nogil:
    """Move the task's robot that stands on the step's start."""
    cdef int robot = move_index(task, step) // 4, width = task.width
    task.robots[robot] = step.end
    return ricochet_move(robot, step.direction,
                         ricochet_cell(step.start // width, step.start % width),
                         ricochet_cell(step.end // width, step.end % width))
