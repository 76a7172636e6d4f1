# Threads for one search. Each shard has its own, and the search advances in phases: all shards
# run the same function, and the next phase starts when they have all finished. Shards talk only
# through outboxes that are written in one phase and read in the next, so they need no locks.
#
# Which states a layer holds does not depend on the order of the work. Neither do the moves.

cdef enum:
    SPINS = 300000  # about 0.1 ms: waking a sleeping thread can take longer than a phase


cdef int run_phase(Search *search, Phase phase, size_t work) noexcept nogil:
    """Run a phase on every shard: on threads if there is enough work, else one after another."""
    cdef int i, threads = 0
    if search.shard_count > 1 and work >= search.tuning.threads_after:
        if not search.crew_started:
            start_crew(search)
        threads = search.worker_count
    search.phase = phase
    for i in range(threads):
        open_gate(&search.workers[i].go)
    for i in range(search.shard_count - threads):
        if phase(search, &search.shards[i]) < 0:
            break
    for i in range(threads):
        while not wait_for(&search.workers[i].done, 10000):
            poll(&search.budget, True)
    search.parity = 1 - search.parity
    return 0 if shared_read(&search.budget.halt) == RUNNING else -1


cdef bint make_gate(Gate *gate) noexcept nogil:
    gate.lock, gate.is_open = new_lock(), False
    return gate.lock != NULL and take_lock(gate.lock, 0, False)


cdef void open_gate(Gate *gate) noexcept nogil:
    shared_write(&gate.is_open, True)
    release_lock(gate.lock)


cdef bint wait_for(Gate *gate, long long microseconds) noexcept nogil:
    """Spin a little, then sleep on the lock. Returns whether the gate opened in time."""
    cdef int _spin
    for _spin in range(SPINS):
        if shared_read(&gate.is_open):
            break
    return take_lock(gate.lock, microseconds, False) and shared_swap(&gate.is_open, True, False)


cdef void work(void *argument) noexcept nogil:
    cdef Worker *worker = <Worker *>argument
    cdef Phase phase
    while True:
        wait_for(&worker.go, -1)
        phase = worker.search.phase
        if phase != NULL:
            phase(worker.search, worker.shard)
        open_gate(&worker.done)
        if phase == NULL:
            return


cdef void start_crew(Search *search) noexcept with gil:
    """Start a thread for each shard but the first. The caller keeps those that get none."""
    cdef Worker *worker
    search.crew_started = True
    while search.worker_count < search.shard_count - 1:
        worker = &search.workers[search.worker_count]
        worker.search = search
        worker.shard = &search.shards[search.shard_count - 1 - search.worker_count]
        if (not make_gate(&worker.go) & make_gate(&worker.done)
                or start_thread(work, worker) == NO_THREAD):
            free_locks(worker)
            return
        search.worker_count += 1


cdef void stop_crew(Search *search) noexcept nogil:
    cdef int i
    search.phase = NULL
    for i in range(search.worker_count):
        open_gate(&search.workers[i].go)
        wait_for(&search.workers[i].done, -1)
        free_locks(&search.workers[i])
    search.crew_started, search.worker_count = False, 0


cdef void free_locks(Worker *worker) noexcept nogil:
    if worker.go.lock != NULL:
        free_lock(worker.go.lock)
    if worker.done.lock != NULL:
        free_lock(worker.done.lock)
