/* The three short vectors that the searches run on (Cells, Lanes and eight tags), written here for
 * AVX2 and in portable.h for the rest.
 * native.pxd says what every function does. */
#include <stdint.h>
#include <string.h>

/* The hot loops are written once, with the number of helpers as an argument. Inlining them into a
 * caller that passes a constant is what specialises them, so `cdef inline` must mean it: setup.py
 * puts this mark on those functions. Cython's own helpers keep theirs, as some are recursive. */
#if defined(_MSC_VER)
#define INLINE static __forceinline
#elif defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif
#define GOLDEN 0x9E3779B97F4A7C15ull

/* With AS_MSVC, Clang compiles what MSVC would: `dev.py check windows` runs that. */
#if defined(_WIN64) && (defined(_MSC_VER) || defined(AS_MSVC))
#include <intrin.h>
INLINE int lowest_bit(uint64_t word) {
    unsigned long position;
    _BitScanForward64(&position, word);
    return (int)position;
}
#ifdef _M_ARM64
#define prefetch(address) __prefetch(address)
#else
#define prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#endif
#elif defined(__GNUC__)
#define lowest_bit(word) __builtin_ctzll(word)
#define prefetch(address) __builtin_prefetch(address)
#else
/* Multiplying a de Bruijn sequence by a power of two leaves a unique number in its top bits. */
INLINE int lowest_bit(uint64_t word) {
    static const uint8_t position[64] = {
        0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,  62, 55, 59, 36, 53, 51,
        43, 22, 45, 39, 33, 30, 24, 18, 12, 5,  63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21,
        44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return position[(word & (0 - word)) * 0x03F79D71B4CB0A89ull >> 58];
}
#define prefetch(address) ((void)(address))
#endif

#if defined(__AVX2__) && defined(__GNUC__)
#include <immintrin.h>

typedef long long Cells __attribute__((vector_size(32), aligned(8)));
INLINE Cells no_cells(void) { return _mm256_setzero_si256(); }
INLINE Cells all_cells(void) { return _mm256_set1_epi8(-1); }
INLINE Cells only(int cell) { /* a shift by less than 0 or more than 63 gives 0 */
    __m256i shifts = _mm256_set1_epi64x(cell) - _mm256_setr_epi64x(0, 64, 128, 192);
    return _mm256_sllv_epi64(_mm256_set1_epi64x(1), shifts);
}
INLINE Cells either(Cells a, Cells b) { return a | b; }
INLINE Cells both(Cells a, Cells b) { return a & b; }
INLINE Cells without(Cells a, Cells b) { return _mm256_andnot_si256(b, a); }
INLINE int meet(Cells a, Cells b) { return !_mm256_testz_si256(a, b); }
INLINE int within(Cells a, Cells b) { return _mm256_testc_si256(b, a); }
INLINE unsigned used_words(Cells a) {
    return 15u ^ _mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64(a, no_cells()));
}

typedef __m128i Lanes;
INLINE Lanes load_lanes(const uint16_t *four) { return _mm_loadl_epi64((const __m128i *)four); }
INLINE Lanes stop_short(Lanes steps, Lanes own, Lanes other) {
    return _mm_min_epu16(steps, _mm_add_epi16(other, ~own));
}
INLINE uint64_t advance(int cell, Lanes steps, Lanes stride) {
    return _mm_cvtsi128_si64(_mm_add_epi16(_mm_set1_epi16(cell), _mm_mullo_epi16(steps, stride)));
}

INLINE void insert_four(uint64_t *keys, uint64_t ends, const int *sorted, int n, int bits,
                        uint64_t top) {
    __m256i rising = _mm256_cvtepu16_epi64(_mm_cvtsi64_si128(ends)), key = _mm256_set1_epi64x(top);
    for (int i = 0; i < n; i++) {
        __m256i other = _mm256_set1_epi64x((unsigned)sorted[i]);
        key |= _mm256_min_epu32(rising, other) << i * bits;
        rising = _mm256_max_epu32(rising, other);
    }
    _mm256_storeu_si256((__m256i *)keys, key | rising << n * bits);
}

INLINE unsigned matches(const uint32_t *eight, uint32_t tag) {
    __m256i tags = _mm256_loadu_si256((const __m256i *)eight);
    return _mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(tags, _mm256_set1_epi32(tag)));
}

#else
#include "portable.h"
#endif

/* A walk through a set has one unpredictable branch, its end, rather than one for each word. */
typedef struct { uint64_t word[4]; unsigned used; } Walk;
INLINE void start_walk(Walk *walk, Cells a) {
    memcpy(walk->word, &a, sizeof a);
    walk->used = used_words(a);
}
INLINE int next_cell(Walk *walk) {
    int i = lowest_bit(walk->used);
    uint64_t word = walk->word[i], rest = word & (word - 1);
    walk->word[i] = rest;
    walk->used &= walk->used - (rest == 0);
    return 64 * i + lowest_bit(word);
}
