# The operations that are written in C, because Cython cannot express them portably. Everything
# that depends on the processor, the compiler or the operating system is behind this file.

from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t


cdef extern from "platform/simd.h" nogil:
    const uint64_t GOLDEN  # the multiplier of Fibonacci hashing
    int lowest_bit(uint64_t word)  # the position of the lowest 1; the word must not be 0
    void prefetch(const void *address)

    # A set of up to 256 cells, a bit each.
    ctypedef struct Cells:
        pass
    Cells no_cells()
    Cells all_cells()
    Cells only(int cell)  # empty if the cell is out of range
    Cells either(Cells a, Cells b)  # union
    Cells both(Cells a, Cells b)  # intersection
    Cells without(Cells a, Cells b)  # difference
    bint meet(Cells a, Cells b)  # whether they share a cell
    bint within(Cells a, Cells b)  # whether all of `a` is in `b`

    # The cells of a set in rising order: `while walk.used: cell = next_cell(&walk)`.
    ctypedef struct Walk:
        unsigned used
    void start_walk(Walk *walk, Cells a)
    int next_cell(Walk *walk)

    # Four 16-bit numbers, one for each direction; board/slides.pxi has the picture.
    ctypedef struct Lanes:
        pass
    Lanes load_lanes(const uint16_t *four)
    Lanes stop_short(Lanes steps, Lanes own, Lanes other)  # min(steps, other - own - 1), unsigned
    uint64_t advance(int cell, Lanes steps, Lanes stride)  # cell + steps * stride, in one word

    # Write four keys. Each has one of the four ends sorted in among the `n` cells, in fields of
    # `bits` bits, and `top` above those fields.
    void insert_four(uint64_t *keys, uint64_t ends, const int *cells, int n, int bits, uint64_t top)

    # A bit for each of eight tags that equals this one.
    unsigned matches(const uint32_t *eight, uint32_t tag)


cdef extern from "platform/shifts.h" nogil:
    # These treat a set as a bitboard, in which a cell's bit is 16 * row + column.

    # The cells from which this many steps (1, 2, 4 or 8) in that direction lead to a cell of `a`.
    # Near the border the result may have other cells too.
    Cells behind(Cells a, int direction, int steps)
    Cells differing(Cells a, Cells b)
    int count_cells(Cells a)
    int count_bits(uint64_t word)
    # One row or one column of a bitboard, as 16 bits.
    uint32_t row_bits(const Cells *a, int row)
    uint32_t column_bits(Cells a, int column)

    # These treat a bitboard as four 64-bit numbers.
    Cells repeated(uint64_t word)
    Cells plus(Cells a, Cells b)
    Cells shifted_down(Cells a, int bits)
    Cells shifted_up(Cells a, int bits)

    # This treats eight bitboards as the rows of a square of 32-bit numbers.
    void transpose(const Cells *rows, Cells *columns)

cdef union Vector:
    Cells cells
    uint64_t words[4]
    uint32_t lanes[8]


cdef extern from "platform/set128.h" nogil:
    # A set of up to 128 cells, a bit each, for the 28-bit search.
    ctypedef struct Set128:
        pass
    Set128 empty128()
    Set128 full128()
    Set128 bit128(size_t cell)  # the set of one cell
    Set128 or128(Set128 a, Set128 b)
    Set128 and128(Set128 a, Set128 b)
    Set128 minus128(Set128 a, Set128 b)
    Set128 keep128(Set128 a, bint keep)  # `a` if `keep` is 1, and the empty set if it is 0
    void add128(Set128 *a, Set128 more)
    bint any128(Set128 a)  # whether it has a cell
    bint has128(Set128 a, size_t cell)

    # The cells of a set in rising order: `walk = walk128(a)`, then `while next128(&walk, &cell)`.
    ctypedef struct Walk128:
        pass
    Walk128 walk128(Set128 a)
    bint next128(Walk128 *walk, int *cell)


cdef extern from "platform/bytes32.h" nogil:
    # 32 numbers of a byte each, for the search by groups.
    ctypedef struct Bytes:
        pass
    Bytes same_bytes(int value)
    Bytes least_bytes(Bytes a, Bytes b)
    Bytes most_bytes(Bytes a, Bytes b)
    Bytes add_bytes(Bytes a, Bytes b)
    bint any_below(Bytes a, Bytes b)  # whether some number of `a` is less than its match in `b`


cdef extern from "platform/system.h" nogil:
    double clock_seconds()
    bint cpu_has_avx2()

    # Atomic operations. `shared_add` returns the value before, and `shared_swap` is a
    # compare-and-swap.
    int64_t shared_read(int64_t *address)
    void shared_write(int64_t *address, int64_t value)
    int64_t shared_add(int64_t *address, int64_t value)
    bint shared_swap(int64_t *address, int64_t old, int64_t value)

    size_t memory_size(size_t size)  # rounded up to what `grow_memory` would really take
    void *grow_memory(void *memory, size_t size, size_t new_size)  # NULL leaves it as it was
    void free_memory(void *memory, size_t size)


cdef extern from "platform/interpreter.h" nogil:
    # Runs Python's signal handlers. True if one raised; its exception is then pending.
    bint check_signals()

    ctypedef void *Lock
    Lock new_lock()  # NULL if there is none to be had
    void free_lock(Lock lock)
    bint take_lock(Lock lock, long long microseconds)  # -1 waits for ever
    void release_lock(Lock lock)
    bint start_thread(void (*main)(void *) noexcept nogil, void *argument)
