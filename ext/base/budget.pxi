# Time and memory. Every allocation of a search goes through `reserve`, and every long loop calls
# `poll`. A function that returns -1 has recorded why in `budget.halt`, and its callers only unwind.

cdef double SIGNAL_INTERVAL = 0.02


cdef int halt(Budget *budget, int reason) noexcept nogil:
    shared_write(&budget.halt, reason)
    return -1


cdef int poll(Budget *budget, bint calling_thread) noexcept nogil:
    """Fail if the search has to stop. Only the thread that Python called us on sees signals."""
    if shared_read(&budget.halt) != RUNNING:
        return -1
    if budget.watch != NULL and shared_read(&budget.watch[<int>WATCH_STOP]):
        return halt(budget, CANCELLED)
    cdef double now = clock_seconds()
    if now >= budget.deadline:
        return halt(budget, OUT_OF_TIME)
    if calling_thread and now >= budget.next_signal_check:
        budget.next_signal_check = now + SIGNAL_INTERVAL
        if check_signals():
            return halt(budget, INTERRUPTED)
    return 0


cdef void report(Budget *budget, int bound, int64_t states) noexcept nogil:
    if budget.watch != NULL:
        shared_write(&budget.watch[<int>WATCH_BOUND], bound)
        shared_write(&budget.watch[<int>WATCH_STATES], states)


cdef int resize(Budget *budget, Buffer *buffer, size_t size) noexcept nogil:
    """Grow the buffer to exactly this size, keeping its contents."""
    cdef int64_t more = memory_size(size) - memory_size(buffer.size)
    cdef void *memory
    if shared_add(&budget.memory, more) + more > budget.max_memory:
        return halt(budget, OUT_OF_MEMORY)
    if shared_add(&budget.failing_allocation, -1) == 1:
        return halt(budget, OUT_OF_MEMORY)
    if size > buffer.held:
        memory = grow_memory(buffer.data, buffer.held, memory_size(size))
        if memory == NULL:
            return halt(budget, OUT_OF_MEMORY)
        buffer.data, buffer.held = <char *>memory, memory_size(size)
    buffer.size = size
    return 0


cdef inline int reserve(Budget *budget, Buffer *buffer, size_t size) noexcept nogil:
    """Make room for at least this many bytes. The buffer may move."""
    if size <= buffer.size:
        return 0
    return resize(budget, buffer, size + (size if size < 1 << 20 else size >> 3))


cdef inline Item *items_of(Items *items) noexcept nogil:
    return <Item *>items.buffer.data


cdef inline int make_room(Budget *budget, Items *items, size_t more) noexcept nogil:
    return reserve(budget, &items.buffer, (items.count + more) * sizeof(Item))


cdef inline void push(Items *items, uint64_t key, Cells leads) noexcept nogil:
    """Append the item unless its set is empty, without a branch. There must be room."""
    cdef Item *item = items_of(items) + items.count
    item.leads, item.key = leads, key
    items.count += meet(leads, leads)


cdef size_t recycle(Buffer *buffer, size_t allowance) noexcept nogil:
    """Empty the buffer, and keep its memory if the allowance covers it. Returns what it keeps."""
    buffer.size = 0
    if buffer.held > allowance:
        free_memory(buffer.data, buffer.held)
        buffer.data, buffer.held = NULL, 0
    return buffer.held


cdef void release(Budget *budget, Buffer *buffer, size_t allowance) noexcept nogil:
    """The same in the middle of a search, which is no longer charged for it."""
    shared_add(&budget.memory, -<int64_t>memory_size(buffer.size))
    recycle(buffer, allowance)
