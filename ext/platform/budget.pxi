# Time and memory. Every allocation of a search goes through `resize`, and every long loop calls
# `poll`. A function that returns -1 has recorded why in `budget.halt`, and its callers only unwind.


cdef void start_budget(Budget *budget, double now) noexcept nogil:
    budget.deadline, budget.halt, budget.memory = now + budget.timeout, RUNNING, 0


cdef int halt(Budget *budget, int reason) noexcept nogil:
    """Record why the search must stop. Returns -1."""
    shared_write(&budget.halt, reason)
    return -1


cdef int poll(Budget *budget, bint calling_thread) noexcept nogil:
    """Return -1 if the search has to stop. Only the thread that Python called runs signals."""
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
    """Publish the lower bound so far and the states expanded, for a progress display."""
    if budget.watch != NULL:
        shared_write(&budget.watch[<int>WATCH_BOUND], bound)
        shared_write(&budget.watch[<int>WATCH_STATES], states)


cdef int resize(Budget *budget, Buffer *buffer, size_t size) noexcept nogil:
    """Grow the buffer to exactly this size, keeping its contents. The buffer may move."""
    cdef int64_t more = memory_size(size) - memory_size(buffer.size)
    cdef void *memory
    cdef bint has_failed = (shared_add(&budget.memory, more) + more > budget.max_memory
                            or shared_add(&budget.failing_allocation, -1) == 1)
    if size > buffer.held and not has_failed:
        memory = grow_memory(buffer.data, buffer.held, memory_size(size))
        has_failed = memory == NULL
        if not has_failed:
            buffer.data, buffer.held = <char *>memory, memory_size(size)
    if has_failed:
        shared_add(&budget.memory, -more)  # Another search may go on with this budget.
        return halt(budget, OUT_OF_MEMORY)
    buffer.size = size
    return 0


cdef inline int reserve(Budget *budget, Buffer *buffer, size_t size) noexcept nogil:
    """Make room for at least this many bytes, with some to spare. The buffer may move."""
    if size <= buffer.size:
        return 0
    return resize(budget, buffer, size + (size if size < 1 << 20 else size >> 3))


cdef size_t recycle(Buffer *buffer, size_t allowance) noexcept nogil:
    """Empty the buffer, and keep its memory if the allowance covers it. Returns the bytes kept."""
    buffer.size = 0
    if buffer.held > allowance:
        free_memory(buffer.data, buffer.held)
        buffer.data, buffer.held = NULL, 0
    return buffer.held


cdef void release(Budget *budget, Buffer *buffer, size_t allowance) noexcept nogil:
    """Recycle a buffer in the middle of a search, which is then no longer charged for it."""
    shared_add(&budget.memory, -<int64_t>memory_size(buffer.size))
    recycle(buffer, allowance)
