# The engines behind one door: what each takes, their memory, and running a task on one of them.
# The interfaces for Python (searcher.pxi) and for C (embedded.pxi) both stand on this file.

# The rules that only some engines take, as bits.
cdef enum:
    VORTEX = 1
    TURN_RULE = 2
    DIAGONALS = 4
    NO_REBOUND = 8
    FURTHER_TARGETS = 16

# The size and the rules of a puzzle, or the most that an engine takes.
cdef struct Scope:
    int cells, robots, rules

# The tables and memory for one search at a time.
cdef struct Solver:
    Bfs *bfs  # the 28-bit search
    Search *search  # the A* search, which also holds the task, budget and tuning for all
    int64_t threads


cdef Scope scope_of(int engine) noexcept nogil:
    if engine == PACKED:
        return Scope(127, 4, 0)
    if engine == GROUPS:
        return Scope(MAX_CELLS, MAX_ROBOTS, VORTEX | TURN_RULE)
    return Scope(MAX_CELLS, ASTAR_ROBOTS,
                 VORTEX | TURN_RULE | DIAGONALS | NO_REBOUND | FURTHER_TARGETS)


cdef bint open_solver(Solver *solver) noexcept nogil:
    """Returns False if there is no memory. Either way, `close_solver` has to follow."""
    solver.bfs, solver.search = <Bfs *>calloc(1, sizeof(Bfs)), <Search *>calloc(1, sizeof(Search))
    cdef Search *search = solver.search
    if solver.bfs == NULL or search == NULL:
        return False
    solver.bfs.budget, solver.bfs.heuristic.tuning = &search.budget, &search.tuning
    solver.threads, search.threads, search.shard_count = 1, &solver.threads, 1
    search.tuning = usual_tuning()
    return True


cdef bint lend_visited(Solver *solver, char *visited) noexcept nogil:
    """Give the 28-bit search its VISITED_BYTES, once. Returns False if there is no memory."""
    solver.bfs.visited = <Set128 *>visited
    solver.bfs.newest = <uint32_t *>calloc(VISITED_ROWS, sizeof(uint32_t))
    return solver.bfs.newest != NULL


cdef void close_solver(Solver *solver) noexcept nogil:
    if solver.bfs != NULL:
        solver.bfs.count = 0  # `visited` may be gone already, and needs no clearing
        clear_bfs(solver.bfs, 0)
        free(solver.bfs.newest)
        free(solver.bfs)
    if solver.search != NULL:
        solver.search.most_shards = MAX_SHARDS
        recycle_all(solver.search, 0)
        free_groups(solver.search)
        free(solver.search.relaxed)
        free(solver.search)


cdef Outcome run_task(Solver *solver) noexcept nogil:
    """Solve the task on its engine. The states and the steps are kept until `clear_solver`."""
    cdef Search *search = solver.search
    cdef double began = clock_seconds()
    start_budget(&search.budget, began)
    cdef Outcome outcome
    if search.task.engine == PACKED:
        outcome = run_bfs(solver.bfs, &search.task)
    elif search.task.engine == LAYERED:
        outcome = run_astar(search)
    else:
        outcome = run_groups(search) if search.task.engine == GROUPS else run_shared(search)
    outcome.seconds = clock_seconds() - began
    return outcome


cdef int engine_used(const Solver *solver) noexcept nogil:
    """The engine that gave the last answer, which is never AUTO."""
    if solver.search.task.engine == AUTO:
        return GROUPS if solver.search.is_by_groups else LAYERED
    return solver.search.task.engine


cdef const Step *steps_of(const Solver *solver) noexcept nogil:
    if solver.search.is_by_groups:
        return <Step *>(<Groups *>solver.search.groups).best.data
    if solver.search.task.engine == PACKED:
        return <Step *>solver.bfs.path.data
    return <Step *>solver.search.path.data


cdef inline int count_steps(Outcome outcome) noexcept nogil:
    """The length of the solution that comes with an outcome, which is the best if it gave up."""
    return outcome.bound if outcome.status == FOUND else outcome.upper_bound


cdef void clear_solver(Solver *solver) noexcept nogil:
    """Forget the last search, and keep some of its memory for the next."""
    if solver.search.task.engine == PACKED:
        clear_bfs(solver.bfs, BFS_KEPT_BYTES)
    else:
        clear_groups(solver.search, GROUPS_KEPT_BYTES)
        clear_astar(solver.search)
