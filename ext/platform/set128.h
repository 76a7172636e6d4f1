/* A set of up to 128 cells, a bit each. It is one vector for GCC and Clang, and two words for other
 * compilers. native.pxd says what every function does. Include simd.h first. */

#if defined(VECTORS) || (defined(__AVX2__) && defined(__GNUC__))
typedef uint64_t Set128 __attribute__((vector_size(16), aligned(8)));
INLINE Set128 or128(Set128 a, Set128 b) { return a | b; }
INLINE Set128 and128(Set128 a, Set128 b) { return a & b; }
INLINE Set128 minus128(Set128 a, Set128 b) { return a & ~b; }
#ifdef __AVX2__
INLINE int any128(Set128 a) { return !_mm_testz_si128((__m128i)a, (__m128i)a); }
#else
INLINE int any128(Set128 a) { return (a[0] | a[1]) != 0; }
#endif
#else
typedef struct { uint64_t low, high; } Set128;
INLINE Set128 or128(Set128 a, Set128 b) { a.low |= b.low, a.high |= b.high; return a; }
INLINE Set128 and128(Set128 a, Set128 b) { a.low &= b.low, a.high &= b.high; return a; }
INLINE Set128 minus128(Set128 a, Set128 b) { a.low &= ~b.low, a.high &= ~b.high; return a; }
INLINE int any128(Set128 a) { return (a.low | a.high) != 0; }
#endif

INLINE Set128 empty128(void) { Set128 a = {0, 0}; return a; }
INLINE Set128 full128(void) { Set128 a = {UINT64_MAX, UINT64_MAX}; return a; }
INLINE Set128 keep128(Set128 a, int keep) {
    Set128 mask = {0 - (uint64_t)keep, 0 - (uint64_t)keep};
    return and128(a, mask);
}

/* Loading a set of one cell from a table is quicker than shifting a bit into place. */
#define BIT_1(i) {(uint64_t)((i) < 64) << (i) % 64, (uint64_t)((i) >= 64) << (i) % 64}
#define BIT_4(i) BIT_1(i), BIT_1(i + 1), BIT_1(i + 2), BIT_1(i + 3)
#define BIT_16(i) BIT_4(i), BIT_4(i + 4), BIT_4(i + 8), BIT_4(i + 12)
#define BIT_64(i) BIT_16(i), BIT_16(i + 16), BIT_16(i + 32), BIT_16(i + 48)
static const Set128 ONE_CELL[128] = {BIT_64(0), BIT_64(64)};
INLINE Set128 bit128(size_t cell) { return ONE_CELL[cell]; }
INLINE int has128(Set128 a, size_t cell) { return any128(and128(a, bit128(cell))); }
INLINE void add128(Set128 *a, Set128 more) { *a = or128(*a, more); }

typedef struct { uint64_t low, high; } Walk128;
INLINE Walk128 walk128(Set128 a) {
    Walk128 walk;
    memcpy(&walk, &a, sizeof a);
    return walk;
}
/* It picks the word by arithmetic, so that the end of the walk is its only branch. */
INLINE int next128(Walk128 *walk, int *cell) {
    uint64_t in_high = walk->low == 0;
    if (!(walk->low | walk->high)) return 0;
    *cell = (int)(64 * in_high) + lowest_bit(walk->low | (walk->high & (0 - in_high)));
    walk->low &= walk->low - 1;
    walk->high &= walk->high - in_high;
    return 1;
}
