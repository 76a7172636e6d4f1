# The few operations that are written in C, because Cython cannot say them portably.

from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t


cdef extern from "base/simd.h" nogil:
    const uint64_t GOLDEN  # multiplying by it scrambles a number's top bits
    int lowest_bit(uint64_t word)
    void prefetch(const void *address)

    # A set of up to 256 cells, a bit each.
    ctypedef struct Cells:
        pass
    Cells no_cells()
    Cells all_cells()
    Cells only(int cell)
    Cells either(Cells a, Cells b)
    Cells both(Cells a, Cells b)
    Cells without(Cells a, Cells b)
    bint meet(Cells a, Cells b)  # whether they share a cell
    bint within(Cells a, Cells b)  # whether all of `a` is in `b`
    Cells load_row(const char *row)  # cells 0-127, from 16 bytes
    void store_row(char *row, Cells a)

    # The cells of a set in rising order: `while walk.used: cell = next_cell(&walk)`.
    ctypedef struct Walk:
        unsigned used
    void start_walk(Walk *walk, Cells a)
    int next_cell(Walk *walk)

    # Four 16-bit numbers, one for each direction; slides.pxi has the picture.
    ctypedef struct Lanes:
        pass
    Lanes load_lanes(const uint16_t *four)
    Lanes stop_short(Lanes steps, Lanes own, Lanes other)  # min(steps, other - own - 1), unsigned
    uint64_t advance(int cell, Lanes steps, Lanes stride)  # cell + steps * stride, in one word

    # Four keys: each of the four ends sorted in among `n` cells, in fields of `bits`, below `top`.
    void insert_four(uint64_t *keys, uint64_t ends, const int *cells, int n, int bits, uint64_t top)

    # A bit for each of eight tags that equals this one.
    unsigned matches(const uint32_t *eight, uint32_t tag)


cdef extern from "base/system.h" nogil:
    double clock_seconds()
    bint cpu_has_avx2()

    # For numbers that several threads use. `shared_add` returns the value before.
    int64_t shared_read(int64_t *address)
    void shared_write(int64_t *address, int64_t value)
    int64_t shared_add(int64_t *address, int64_t value)
    bint shared_swap(int64_t *address, int64_t old, int64_t value)  # only if it still holds `old`

    # Runs Python's signal handlers. True if one raised; its exception is then pending.
    bint check_signals()

    size_t memory_size(size_t size)  # rounded up to what `grow_memory` would really take
    void *grow_memory(void *memory, size_t size, size_t new_size)  # NULL leaves it as it was
    void free_memory(void *memory, size_t size)


cdef extern from "pythread.h" nogil:
    ctypedef void *Lock "PyThread_type_lock"
    Lock new_lock "PyThread_allocate_lock" ()
    void free_lock "PyThread_free_lock" (Lock lock)
    bint take_lock "PyThread_acquire_lock_timed" (Lock lock, long long microseconds, int signals)
    void release_lock "PyThread_release_lock" (Lock lock)
    unsigned long start_thread "PyThread_start_new_thread" (
        void (*main)(void *) noexcept nogil, void *argument)
    const unsigned long NO_THREAD "PYTHREAD_INVALID_THREAD_ID"
