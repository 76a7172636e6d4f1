# A search's limits on time, memory and threads. budget.pxi has the functions.

from libc.stdint cimport int64_t


cdef enum:
    MAX_SHARDS = 16  # the most threads of one search

# How a search ended; engines/task.py has the same numbers.
cdef enum:
    RUNNING, FOUND, NOT_FOUND, OUT_OF_TIME, OUT_OF_MEMORY, OUT_OF_STATES, CANCELLED, INTERRUPTED

# The indices of `Budget.watch`; the Python class Watch has the same.
cdef enum:
    WATCH_STOP, WATCH_BOUND, WATCH_STATES

# A growable block of memory, which can be kept from one search for the next.
cdef struct Buffer:
    char *data
    size_t size  # the bytes that this search has asked for, and is charged
    size_t held  # the bytes that are allocated, perhaps by an earlier search

cdef struct Budget:
    double timeout, deadline
    double next_signal_check
    int64_t max_memory, memory
    int64_t halt  # RUNNING, or why the search must stop
    int64_t *watch  # numbers through which another thread follows or cancels the search; or NULL
    int64_t failing_allocation  # tests count this down to a failure
