# What Python sees of a search. src/ricochet_solver/engines/_core.pyi documents each method.

cdef tuple ENGINE_NAMES = ("packed", "layered", "groups", "auto")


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


cdef inline int count_steps(Outcome outcome) noexcept nogil:
    """The length of the solution that comes with an outcome, which is the best if it gave up."""
    return outcome.bound if outcome.status == FOUND else outcome.upper_bound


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
    cdef Bfs *bfs  # the 28-bit search
    cdef bytearray visited  # its visited states
    cdef Search *search  # the A* search, which also holds the task, budget and tuning for both
    cdef int64_t jobs
    cdef int64_t[::1] watch

    def __cinit__(self):
        self.bfs, self.search = <Bfs *>calloc(1, sizeof(Bfs)), <Search *>calloc(1, sizeof(Search))
        if self.bfs == NULL or self.search == NULL:
            raise MemoryError
        self.bfs.budget, self.bfs.heuristic.tuning = &self.search.budget, &self.search.tuning
        self.tune()

    def __dealloc__(self):
        if self.bfs != NULL:
            self.bfs.count = 0  # `visited` may be gone already, and needs no clearing
            clear_bfs(self.bfs, 0)
            free(self.bfs.newest)
            free(self.bfs)
        if self.search != NULL:
            self.search.most_shards = MAX_SHARDS
            recycle_all(self.search, 0)
            free_groups(self.search)
            free(self.search.relaxed)
            free(self.search)

    cdef int prepare(self, task, int jobs, bint exhaustive) except -1:
        """Make this the task for `run`."""
        read_task(&self.search.task, task)
        if self.search.task.engine == PACKED:
            self.allocate_visited()
        self.jobs, self.search.threads, self.search.shard_count = jobs, &self.jobs, 1
        self.search.exhaustive = exhaustive
        return 0

    cdef Outcome run(self) noexcept nogil:
        """Solve the task on its engine. The states and the steps are kept until `clear`."""
        cdef Search *search = self.search
        cdef double began = clock_seconds()
        start_budget(&search.budget, began)
        cdef Outcome outcome
        if search.task.engine == PACKED:
            outcome = run_bfs(self.bfs, &search.task)
        elif search.task.engine == LAYERED:
            outcome = run_astar(search)
        else:
            outcome = run_groups(search) if search.task.engine == GROUPS else run_shared(search)
        outcome.seconds = clock_seconds() - began
        return outcome

    cdef int engine(self) noexcept nogil:
        """The engine that gave the last answer, which is never AUTO."""
        if self.search.task.engine == AUTO:
            return GROUPS if self.search.is_by_groups else LAYERED
        return self.search.task.engine

    cdef const Step *path(self) noexcept nogil:
        if self.search.is_by_groups:
            return <Step *>(<Groups *>self.search.groups).best.data
        return <Step *>(self.bfs.path.data if self.engine() == PACKED else self.search.path.data)

    cdef int mark_first_moves(self, uint8_t *first_moves) noexcept nogil:
        if self.engine() == GROUPS:
            return mark_group_first_moves(<Groups *>self.search.groups, first_moves)
        if self.engine() == PACKED:
            return mark_bfs_first_moves(self.bfs, &self.search.task, first_moves)
        return mark_first_moves(self.search, first_moves)

    cdef void clear(self) noexcept nogil:
        if self.engine() == PACKED:
            clear_bfs(self.bfs, BFS_KEPT_BYTES)
        else:
            clear_groups(self.search, GROUPS_KEPT_BYTES)
            clear_astar(self.search)

    def limit(self, double timeout, int64_t max_memory, bint signals, watch):
        cdef Budget *budget = &self.search.budget
        budget.timeout, budget.max_memory, budget.watch = timeout, max_memory, NULL
        budget.next_signal_check = clock_seconds() + SIGNAL_INTERVAL if signals else INFINITY
        if watch is not None:
            self.watch = watch.numbers
            budget.watch = &self.watch[0]

    cpdef allocate_visited(self):
        if self.visited is None:
            if self.bfs.newest == NULL:
                self.bfs.newest = <uint32_t *>calloc(VISITED_ROWS, sizeof(uint32_t))
            if self.bfs.newest == NULL:
                raise MemoryError
            self.visited = PyByteArray_FromStringAndSize(NULL, VISITED_ROWS * sizeof(Set128))
            self.bfs.visited = <Set128 *><char *>self.visited

    def solve(self, task, int jobs, bint exhaustive=False):
        cdef Outcome outcome
        self.prepare(task, jobs, exhaustive)
        with nogil:
            outcome = self.run()
        try:
            raise_signal()
            return write_outcome(outcome, self.path(), self.engine())
        finally:
            if not (exhaustive and outcome.status == FOUND):
                with nogil:
                    self.clear()

    def forget(self):
        with nogil:
            self.clear()

    def goals(self):
        cdef int shard = 0
        cdef size_t item = 0
        cdef State goal
        cdef Groups *groups = <Groups *>self.search.groups
        if self.engine() == GROUPS:
            return [numbers_in(&groups.goals)[shard] for shard in range(groups.goal_count)]
        if self.engine() == PACKED:
            found = {solved_state(self.bfs, item) for item in range(self.bfs.first, self.bfs.last)}
            return sorted(found - {UINT32_MAX})
        found = []
        while next_goal(self.search, &shard, &item, &goal):
            found.append((goal.placement, goal.lead, goal.mode, goal.layer))
        return sorted(found)

    def parents(self, state):
        if self.engine() == GROUPS:
            return self.group_parents(state)
        return self.bfs_parents(state) if self.engine() == PACKED else self.astar_parents(state)

    cdef list group_parents(self, uint32_t number):
        cdef const Group *first = group_at(<Groups *>self.search.groups, number)
        cdef const Group *twin
        found = []
        while number:
            twin = group_at(<Groups *>self.search.groups, number)
            if twin.parent and twin.cost == first.cost:
                found.append((twin.parent, write_step(twin.step)))
            number = twin.next
        return found

    cdef list bfs_parents(self, uint32_t state):
        cdef Predecessor found[MOST_PREDECESSORS]
        cdef int count = find_predecessors(self.bfs, state, found, MOST_PREDECESSORS), i
        return [(found[i].state, write_step(found[i].step)) for i in range(count)]

    cdef list astar_parents(self, tuple given):
        cdef State state = State(given[0], given[1], given[2], given[3])
        cdef const Parent *parent
        cdef int count = find_parents(self.search, &state, UNLIMITED), i
        if count < 0:
            raise MemoryError
        found = []
        for i in range(count):
            parent = parents_of(self.search) + i
            state = parent.state
            found.append(((state.placement, state.lead, state.mode, state.layer),
                          write_step(parent.step)))
        return found

    def label(self, task, const int32_t[:, ::1] robots, const int32_t[::1] targets,
              const int32_t[::1] leads, int16_t[::1] lengths, float[::1] seconds,
              uint8_t[:, ::1] first_moves):
        cdef Search *search = self.search
        cdef Py_ssize_t row
        cdef Outcome outcome
        cdef int robot
        self.prepare(task, 1, first_moves is not None)
        with nogil:
            for row in range(robots.shape[0]):
                for robot in range(search.task.robot_count):
                    search.task.robots[robot] = robots[row, robot]
                search.task.target, search.task.lead = targets[row], leads[row]
                outcome = self.run()
                if outcome.status == FOUND and search.exhaustive:
                    if self.mark_first_moves(&first_moves[row, 0]) < 0:
                        memset(&first_moves[row, 0], 0, first_moves.shape[1])
                        outcome.status = <int>search.budget.halt
                self.clear()
                lengths[row], seconds[row] = label_for(outcome), <float>outcome.seconds
                # A row that is answered at once never polls, but a long run of them must.
                search.budget.halt, search.budget.deadline = RUNNING, INFINITY
                if outcome.status == INTERRUPTED or poll(&search.budget, True) < 0:
                    break
        raise_signal()

    # ---- For tests

    def tune(self, size_t small_nodes=SMALL_NODES, double small_pairs_cost=SMALL_PAIRS_COST,
             double endgame2_cost=ENDGAME2_COST, double pairs_cost=PAIRS_COST,
             double endgame3_cost=ENDGAME3_COST, size_t threads_after=THREADS_AFTER,
             size_t piece=PIECE, int chunk=PIECES_A_PHASE, int key_bits=64,
             double horizon_cost=HORIZON_COST, double group_share=1,
             double small_board_work=SMALL_BOARD_WORK,
             int many_robots=MANY_ROBOTS, int64_t guess_after=GUESS_AFTER,
             int cells_a_loose_robot=CELLS_A_LOOSE_ROBOT, int64_t failing_allocation=0):
        self.search.tuning = Tuning(small_nodes, small_pairs_cost, endgame2_cost, pairs_cost,
                                    endgame3_cost, threads_after, piece, chunk, horizon_cost,
                                    group_share, small_board_work, guess_after,
                                    cells_a_loose_robot, many_robots, key_bits)
        self.search.budget.failing_allocation = failing_allocation

    def passing_leads(self, task, int moves, list placements):
        cdef Bfs *bfs = self.bfs
        cdef SmallFilter filter
        cdef Survivors survivors
        cdef Set128 leads
        self.prepare(task, 1, False)
        start_budget(bfs.budget, clock_seconds())
        set_small_board(&bfs.board, &self.search.task)
        start_small_heuristic(&bfs.heuristic, &bfs.board, &self.search.task)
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
            self.clear()

    def bound_tables(self, task, int slacks):
        cdef Search *search = self.search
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
