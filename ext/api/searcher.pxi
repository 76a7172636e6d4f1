# What Python sees of a search. src/ricochet_solver/engines/_core.pyi documents each method.

cdef tuple ENGINE_NAMES = ("packed", "layered", "groups", "auto")
cdef dict RULE_NAMES = {VORTEX: "vortex", TURN_RULE: "turn", DIAGONALS: "diagonals",
                        NO_REBOUND: "no-rebound", FURTHER_TARGETS: "also"}


def scopes():
    cdef Scope scope
    cdef int engine
    found = {}
    for engine in range(AUTO):
        scope = scope_of(engine)
        rules = [name for rule, name in RULE_NAMES.items() if rule & scope.rules]
        found[ENGINE_NAMES[engine]] = scope.cells, scope.robots, " ".join(rules)
    return found


cdef int read_task(Task *task, given) except -1:
    """Unpack an `engines.task.Task`. It points into the bytes, which the caller must keep alive."""
    cdef bytes cells, diagonals
    cdef tuple robots, unused_axes, headings, also
    cdef int i
    (engine, cells, task.width, robots, task.lead, task.target, limit, unused_axes, diagonals,
     headings, also, max_states) = <tuple>given
    task.cells, task.engine = cells, ENGINE_NAMES.index(engine)
    task.height, task.robot_count = <int>(len(cells) // task.width), <int>len(robots)
    task.limit = UNLIMITED if limit is None else limit
    task.max_states = INT64_MAX if max_states is None else max_states
    for i in range(task.robot_count):
        task.robots[i] = robots[i]
        task.unused_axes[i] = unused_axes[i] if unused_axes else 0
        task.headings[i], task.also[i] = headings[i] if headings else NONE, NONE
    for i, cell in also:
        task.also[i] = cell
    task.diagonals = <const uint8_t *>diagonals if diagonals else NULL
    task.no_rebound, task.has_also = len(headings) > 0, len(also) > 0
    return 0


cdef inline tuple write_step(Step step):
    return step.start, step.direction, step.end


cdef write_outcome(Outcome outcome, const Step *path, int engine):
    """Make an `engines.task.Outcome`."""
    cdef int i
    steps = None
    if outcome.status == FOUND or outcome.upper_bound:
        steps = [write_step(path[i]) for i in range(count_steps(outcome))]
    bound = None if outcome.bound < 0 else outcome.bound
    fields = outcome.status, bound, steps, outcome.states, outcome.seconds, ENGINE_NAMES[engine]
    return new_tuple(PYTHON_OUTCOME, fields)


cdef int raise_signal() except -1:
    """Pass on the exception of a signal handler that ran during the search, if there is one."""
    return -1 if PyErr_Occurred() != NULL else 0


@cython.final
cdef class Searcher:
    cdef Solver solver
    cdef bytearray visited  # the 28-bit search's visited states
    cdef int64_t[::1] watch

    def __cinit__(self):
        if not open_solver(&self.solver):
            raise MemoryError

    def __dealloc__(self):
        close_solver(&self.solver)

    cdef int prepare(self, task, int jobs, bint exhaustive) except -1:
        """Make this the task for `run_task`."""
        cdef Search *search = self.solver.search
        read_task(&search.task, task)
        if search.task.engine == PACKED:
            self.allocate_visited()
        self.solver.threads, search.threads, search.shard_count = jobs, &self.solver.threads, 1
        search.exhaustive = exhaustive
        return 0

    cdef int mark_first_moves(self, uint8_t *first_moves) noexcept nogil:
        cdef Search *search = self.solver.search
        if engine_used(&self.solver) == GROUPS:
            return mark_group_first_moves(<Groups *>search.groups, first_moves)
        if engine_used(&self.solver) == PACKED:
            return mark_bfs_first_moves(self.solver.bfs, &search.task, first_moves)
        return mark_first_moves(search, first_moves)

    def limit(self, double timeout, int64_t max_memory, bint signals, watch):
        cdef Budget *budget = &self.solver.search.budget
        budget.timeout, budget.max_memory, budget.watch = timeout, max_memory, NULL
        budget.next_signal_check = clock_seconds() + SIGNAL_INTERVAL if signals else INFINITY
        if watch is not None:
            self.watch = watch.numbers
            budget.watch = &self.watch[0]

    cpdef allocate_visited(self):
        if self.visited is None:
            self.visited = PyByteArray_FromStringAndSize(NULL, VISITED_BYTES)
            if not lend_visited(&self.solver, <char *>self.visited):
                self.visited = None
                raise MemoryError

    def solve(self, task, int jobs, bint exhaustive=False):
        cdef Outcome outcome
        self.prepare(task, jobs, exhaustive)
        with nogil:
            outcome = run_task(&self.solver)
        try:
            raise_signal()
            return write_outcome(outcome, steps_of(&self.solver), engine_used(&self.solver))
        finally:
            if not (exhaustive and outcome.status == FOUND):
                with nogil:
                    clear_solver(&self.solver)

    def forget(self):
        with nogil:
            clear_solver(&self.solver)

    def goals(self):
        cdef int shard = 0
        cdef size_t item = 0
        cdef State goal
        cdef Bfs *bfs = self.solver.bfs
        cdef Groups *groups = <Groups *>self.solver.search.groups
        if engine_used(&self.solver) == GROUPS:
            return [numbers_in(&groups.goals)[shard] for shard in range(groups.goal_count)]
        if engine_used(&self.solver) == PACKED:
            found = {solved_state(bfs, item) for item in range(bfs.first, bfs.last)}
            return sorted(found - {UINT32_MAX})
        found = []
        while next_goal(self.solver.search, &shard, &item, &goal):
            found.append((goal.placement, goal.lead, goal.mode, goal.layer))
        return sorted(found)

    def parents(self, state):
        if engine_used(&self.solver) == GROUPS:
            return self.group_parents(state)
        if engine_used(&self.solver) == PACKED:
            return self.bfs_parents(state)
        return self.astar_parents(state)

    cdef list group_parents(self, uint32_t number):
        cdef const Group *first = group_at(<Groups *>self.solver.search.groups, number)
        cdef const Group *twin
        found = []
        while number:
            twin = group_at(<Groups *>self.solver.search.groups, number)
            if twin.parent and twin.cost == first.cost:
                found.append((twin.parent, write_step(twin.step)))
            number = twin.next
        return found

    cdef list bfs_parents(self, uint32_t state):
        cdef Predecessor found[MOST_PREDECESSORS]
        cdef int count = find_predecessors(self.solver.bfs, state, found, MOST_PREDECESSORS), i
        return [(found[i].state, write_step(found[i].step)) for i in range(count)]

    cdef list astar_parents(self, tuple given):
        cdef State state = State(given[0], given[1], given[2], given[3])
        cdef const Parent *parent
        cdef int count = find_parents(self.solver.search, &state, UNLIMITED), i
        if count < 0:
            raise MemoryError
        found = []
        for i in range(count):
            parent = parents_of(self.solver.search) + i
            state = parent.state
            found.append(((state.placement, state.lead, state.mode, state.layer),
                          write_step(parent.step)))
        return found

    def label(self, task, const int32_t[:, ::1] robots, const int32_t[::1] targets,
              const int32_t[::1] leads, int16_t[::1] lengths, float[::1] seconds,
              uint8_t[:, ::1] first_moves):
        cdef Search *search = self.solver.search
        cdef Py_ssize_t row
        cdef Outcome outcome
        cdef int robot
        self.prepare(task, 1, first_moves is not None)
        with nogil:
            for row in range(robots.shape[0]):
                for robot in range(search.task.robot_count):
                    search.task.robots[robot] = robots[row, robot]
                search.task.target, search.task.lead = targets[row], leads[row]
                outcome = run_task(&self.solver)
                if outcome.status == FOUND and search.exhaustive:
                    if self.mark_first_moves(&first_moves[row, 0]) < 0:
                        memset(&first_moves[row, 0], 0, first_moves.shape[1])
                        outcome.status = <int>search.budget.halt
                clear_solver(&self.solver)
                lengths[row], seconds[row] = label_for(outcome), <float>outcome.seconds
                # A row that is answered at once never polls, but a long run of them must.
                search.budget.halt, search.budget.deadline = RUNNING, INFINITY
                if outcome.status == INTERRUPTED or poll(&search.budget, True) < 0:
                    break
        raise_signal()

    # ---- For tests

    def tune(self, int64_t failing_allocation=0, **changes):
        cdef dict tuning = usual_tuning()
        if not changes.keys() <= tuning.keys():
            raise TypeError(f"Tuning lacks one of {list(changes)}")
        self.solver.search.tuning = tuning | changes
        self.solver.search.budget.failing_allocation = failing_allocation

    def passing_leads(self, task, int moves, list placements):
        cdef Bfs *bfs = self.solver.bfs
        cdef SmallFilter filter
        cdef Survivors survivors
        cdef Set128 leads
        self.prepare(task, 1, False)
        start_budget(bfs.budget, clock_seconds())
        set_small_board(&bfs.board, &self.solver.search.task)
        start_small_heuristic(&bfs.heuristic, &bfs.board, &self.solver.search.task)
        try:
            if choose_small_filter(&bfs.heuristic, bfs.budget, moves, SIZE_MAX, &filter) < 0:
                raise MemoryError
            found = []
            for a, b, c in placements:
                survivors = survivors_with(&filter, b, c)
                leads = may_finish(&survivors, a)
                found.append((<char *>&leads)[:sizeof(Set128)])
            return found
        finally:
            clear_solver(&self.solver)

    def bound_tables(self, task, int slacks):
        cdef Search *search = self.solver.search
        cdef Bounds *bounds = &search.bounds
        cdef int section
        self.prepare(task, 1, False)
        start_budget(&search.budget, clock_seconds())
        set_board(&search.board, &search.task)
        search.goal.target, search.general = NONE, False
        set_goal(&search.goal, &search.board, search.task.target)
        set_layout(search)
        if search.board.large:
            number_cells(&search.pages, &search.board, &search.task)
        forget_tables(search)
        try:
            if search.board.large:
                for section in range(search.pages.sections):
                    build_section(search, section, slacks)
            elif extend_endgame2(search, slacks) == 0 and build_last_blocker(search, slacks) == 0:
                build_two_blockers(search, slacks)
            if search.budget.halt != RUNNING:
                raise MemoryError
            sections = [((<char *>bounds.sections[section].alone)[:slacks * sizeof(Cells)],
                         bytes_of(&bounds.sections[section].last_blocker))
                        for section in range(search.pages.sections)]
            numbers = [number_of(search, cell) for cell in range(search.board.count)]
            return numbers, sections, bytes_of(&bounds.endgame2), bytes_of(&bounds.pairs)
        finally:
            clear_astar(search)


cdef bytes bytes_of(const Buffer *buffer):
    return buffer.data[:buffer.size] if buffer.size else b""


cdef int16_t label_for(Outcome outcome) noexcept nogil:
    """The length, -1 for no solution, -2 for giving up, or -3 if more memory might help."""
    if outcome.status == FOUND and outcome.bound <= INT16_MAX:
        return outcome.bound
    return -1 if outcome.status == NOT_FOUND else -3 if outcome.status == OUT_OF_MEMORY else -2
