# Threads for one search. Each shard has its own, and the search advances in phases: all shards
# run the same function, and the next phase starts when they have all finished. Shards talk only
# through outboxes that are written in one phase and read in the next, so they need no locks.
#
# Which states a layer holds does not depend on the order of the work. Neither do the moves.

cdef enum:
    SPINS = 4000  # phases are short, and waking a sleeping thread takes as long as many of them


cdef int run_phase(Search *search, Phase phase, size_t work) noexcept nogil:
    """Run a phase on every shard: on threads if there is enough work, else one after another."""
    cdef int i, threads = 0
    if search.shard_count > 1 and work >= search.tuning.threads_after:
        if not search.crew_started:
            start_crew(search)
        threads = search.worker_count
    search.phase = phase
    for i in range(threads):
        release_lock(search.workers[i].go)
    for i in range(search.shard_count - threads):
        if phase(search, &search.shards[i]) < 0:
            break
    for i in range(threads):
        while not wait_for(search.workers[i].done, 10000):
            poll(&search.budget, True)
    search.parity = 1 - search.parity
    return 0 if shared_read(&search.budget.halt) == RUNNING else -1


cdef bint wait_for(Lock lock, long long microseconds) noexcept nogil:
    cdef int _spin
    for _spin in range(SPINS):
        if take_lock(lock, 0, False):
            return True
    return take_lock(lock, microseconds, False)


cdef void work(void *argument) noexcept nogil:
    cdef Worker *worker = <Worker *>argument
    cdef Phase phase
    while True:
        wait_for(worker.go, -1)
        phase = worker.search.phase
        if phase != NULL:
            phase(worker.search, worker.shard)
        release_lock(worker.done)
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
        worker.go, worker.done = new_lock(), new_lock()
        if worker.go == NULL or worker.done == NULL:
            free_locks(worker)
            return
        take_lock(worker.go, 0, False)
        take_lock(worker.done, 0, False)
        if start_thread(work, worker) == NO_THREAD:
            free_locks(worker)
            return
        search.worker_count += 1


cdef void stop_crew(Search *search) noexcept nogil:
    cdef int i
    search.phase = NULL
    for i in range(search.worker_count):
        release_lock(search.workers[i].go)
        wait_for(search.workers[i].done, -1)
        free_locks(&search.workers[i])
    search.crew_started, search.worker_count = False, 0


cdef void free_locks(Worker *worker) noexcept nogil:
    if worker.go != NULL:
        free_lock(worker.go)
    if worker.done != NULL:
        free_lock(worker.done)
