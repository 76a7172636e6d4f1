# The thread pool of one search. Each shard has a thread, and the search advances in *phases*: all
# shards run the same function, and the next phase starts when they have all finished. Shards talk
# only through outboxes that are written in one phase and read in the next, so they need no locks.
#
# Which states a layer holds does not depend on the order of the work. Neither do the moves.


cdef int run_phase(Search *search, Phase phase, size_t work) noexcept nogil:
    """Run a phase on every shard: on threads if there is enough work, else one after another."""
    cdef int i, threads = 0
    if search.shard_count > 1 and work >= search.tuning.threads_after:
        if not search.pool_started:
            start_pool(search)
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
    return gate.lock != NULL and take_lock(gate.lock, 0)


cdef void open_gate(Gate *gate) noexcept nogil:
    shared_write(&gate.is_open, True)
    release_lock(gate.lock)


cdef bint wait_for(Gate *gate, long long microseconds) noexcept nogil:
    """Spin a little, then sleep on the lock. Returns whether the gate opened in time."""
    cdef int _spin
    for _spin in range(SPINS):
        if shared_read(&gate.is_open):
            break
    return take_lock(gate.lock, microseconds) and shared_swap(&gate.is_open, True, False)


cdef void run_worker(void *argument) noexcept nogil:
    """A thread's main function: run each phase on its shard, until the phase is NULL."""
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


cdef void start_pool(Search *search) noexcept nogil:
    """Start a thread for each shard but the first. The caller runs the shards that get none."""
    cdef Worker *worker
    search.pool_started = True
    while search.worker_count < search.shard_count - 1:
        worker = &search.workers[search.worker_count]
        worker.search = search
        worker.shard = &search.shards[search.shard_count - 1 - search.worker_count]
        if (not make_gate(&worker.go) & make_gate(&worker.done)
                or not start_thread(run_worker, worker)):
            free_locks(worker)
            return
        search.worker_count += 1


cdef void stop_pool(Search *search) noexcept nogil:
    cdef int i
    search.phase = NULL
    for i in range(search.worker_count):
        open_gate(&search.workers[i].go)
        wait_for(&search.workers[i].done, -1)
        free_locks(&search.workers[i])
    search.pool_started, search.worker_count = False, 0


cdef void free_locks(Worker *worker) noexcept nogil:
    if worker.go.lock != NULL:
        free_lock(worker.go.lock)
    if worker.done.lock != NULL:
        free_lock(worker.done.lock)


# ---- Splitting a search between more threads
#
# A search begins on one shard. Between layers, once it is large and more threads are free, it
# deals its states out anew. Each state keeps its layer, so the search goes on as it would have.


cdef int take_threads(Search *search, size_t frontier) noexcept nogil:
    """Split the search into more shards, if threads are free and memory allows the copy."""
    cdef int shards = <int>min(shared_read(search.threads), <int64_t>MAX_SHARDS), i
    cdef int old_count = search.shard_count, status = 0
    cdef OldShard old[MAX_SHARDS]
    if (shards <= old_count or frontier < search.tuning.threads_after
            or search.numbered or 3 * search.budget.memory > search.budget.max_memory):
        return 0
    stop_pool(search)
    for i in range(old_count):
        old[i] = hand_over(search, &search.shards[i])
    search.shard_count, search.owner_mask = shards, owner_bits(search, shards)
    # Others borrow the pool and change `shard_count`, so this says which shards need clearing.
    search.most_shards = max(search.most_shards, shards)
    for i in range(shards):
        search.shards[i].index = i
        status = status or open_shard(search, &search.shards[i])
    for i in range(old_count):
        status = status or deal_entries(search, old + i) or deal_lists(search, old + i)
        release_old_shard(&search.budget, old + i)
    return status


cdef uint64_t owner_bits(const Search *search, int shards) noexcept nogil:
    """The part of a key that chooses its shard: the cells of the helpers that have no target.

    The moves of the others can stay within a layer, so they have to stay within a shard.
    A cell's upper half is roughly its row. If that alone counts, sideways moves stay on their
    core, which halves what is posted. But it is too coarse to share evenly among many shards.
    """
    cdef int helpers = search.rules.free_helpers if search.general else search.helpers, i
    cdef int bits = search.cell_bits, ignored = bits // 2 if shards <= 4 and helpers > 2 else 0
    cdef uint64_t mask = 0
    for i in range(helpers):
        mask = mask << bits | (1 << bits) - (1 << ignored)
    return mask


# What a shard held before the split.
cdef struct OldShard:
    Buffer entries, sets
    size_t count
    Items lists[4]


cdef OldShard hand_over(Search *search, Shard *shard) noexcept nogil:
    """Take a shard's entries and lists, and leave it empty."""
    cdef OldShard old
    cdef int i
    memset(&old, 0, sizeof(old))
    old.entries, shard.entries = shard.entries, old.entries
    old.sets, shard.sets = shard.sets, old.sets
    old.count, shard.keys, shard.table.bits = shard.count, 0, 0
    for i in range(4):
        old.lists[i], list_of(shard, i)[0] = list_of(shard, i)[0], old.lists[i]
    release(&search.budget, &shard.buckets, KEPT_BYTES)
    return old


cdef int deal_entries(Search *search, const OldShard *old) noexcept nogil:
    """Store the old entries in their new shards, in their order and a layer at a time."""
    cdef const Entry *entries = <Entry *>old.entries.data
    cdef Shard *dealer = search.shards
    cdef int layer = search.layer, i
    cdef size_t entry = 1, n
    while entry < old.count:
        search.layer, n = entries[entry].layer, 0
        while n < BATCH and entry < old.count and entries[entry].layer == search.layer:
            dealer.batch[n] = Item((<Cells *>old.sets.data)[entry], entries[entry].key)
            n, entry = n + 1, entry + 1
        if poll(&search.budget, True) == 0 and post(search, dealer, dealer.batch, n) == 0:
            for i in range(search.shard_count):
                store_all(search, &search.shards[i], &dealer.outbox[search.parity][i])
                search.shards[i].open_from = search.shards[i].count
        search.layer = layer
        if search.budget.halt != RUNNING:
            return -1
    return 0


cdef int deal_lists(Search *search, OldShard *old) noexcept nogil:
    """Move the old frontier and waiting items to their new shards."""
    cdef const Item *item
    cdef Items *into
    cdef size_t i
    cdef int index
    for index in range(4):
        for i in range(old.lists[index].count):
            item = items_of(old.lists + index) + i
            into = list_of(&search.shards[owner_of(search, item.key)], index)
            if make_room(&search.budget, into, 1) < 0:
                return -1
            push(into, item.key, item.leads)
    return 0


cdef void release_old_shard(Budget *budget, OldShard *old) noexcept nogil:
    cdef int i
    release(budget, &old.entries, 0)
    release(budget, &old.sets, 0)
    for i in range(4):
        release(budget, &old.lists[i].buffer, 0)
