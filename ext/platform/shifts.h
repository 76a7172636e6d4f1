/* Operations on a set of cells as a bitboard of 16 x 16. native.pxd says what each one does. */

#if defined(__AVX2__) && defined(__GNUC__)

/* A row is two bytes. Bytes shift only within a half, so the other half is brought alongside. */
INLINE Cells rows_up(Cells a, int rows) {
    Cells next = _mm256_permute2x128_si256(a, a, 0x81);
    if (rows == 1) return _mm256_alignr_epi8(next, a, 2);
    if (rows == 2) return _mm256_alignr_epi8(next, a, 4);
    if (rows == 4) return _mm256_alignr_epi8(next, a, 8);
    return next;
}
INLINE Cells rows_down(Cells a, int rows) {
    Cells last = _mm256_permute2x128_si256(a, a, 0x08);
    if (rows == 1) return _mm256_alignr_epi8(a, last, 14);
    if (rows == 2) return _mm256_alignr_epi8(a, last, 12);
    if (rows == 4) return _mm256_alignr_epi8(a, last, 8);
    return last;
}
INLINE Cells shifted_down(Cells a, int bits) { return _mm256_srli_epi64(a, bits); }
INLINE Cells shifted_up(Cells a, int bits) { return _mm256_slli_epi64(a, bits); }
INLINE Cells differing(Cells a, Cells b) { return a ^ b; }
INLINE Cells plus(Cells a, Cells b) { return _mm256_add_epi64(a, b); }
INLINE Cells repeated(uint64_t word) { return _mm256_set1_epi64x(word); }
INLINE uint32_t column_bits(Cells a, int column) {
    Cells signs = _mm256_slli_epi64(a, 15 - column); /* The column is now each row's sign bit. */
    __m128i top = _mm256_castsi256_si128(signs), bottom = _mm256_extracti128_si256(signs, 1);
    return _mm_movemask_epi8(_mm_packs_epi16(top, bottom));
}
/* Interleave single words, then pairs of them, and then halves. */
INLINE void transpose(const Cells *rows, Cells *columns) {
    Cells ones[8], twos[8];
    for (int i = 0; i < 8; i += 2) {
        ones[i] = _mm256_unpacklo_epi32(rows[i], rows[i + 1]);
        ones[i + 1] = _mm256_unpackhi_epi32(rows[i], rows[i + 1]);
    }
    for (int i = 0; i < 8; i += 2) {
        int first = (i & 4) + (i >> 1 & 1);
        twos[i] = _mm256_unpacklo_epi64(ones[first], ones[first + 2]);
        twos[i + 1] = _mm256_unpackhi_epi64(ones[first], ones[first + 2]);
    }
    for (int i = 0; i < 4; i++) {
        columns[i] = _mm256_permute2x128_si256(twos[i], twos[i + 4], 0x20);
        columns[i + 4] = _mm256_permute2x128_si256(twos[i], twos[i + 4], 0x31);
    }
}

#else

#ifdef VECTORS
/* A part is eight rows. FROM_ROW takes the eight from row n on, of two parts side by side. */
#if defined(__aarch64__)
#include <arm_neon.h>
#define FROM_ROW(n, a, b) (Part)vextq_u16((uint16x8_t)a, (uint16x8_t)b, n)
#elif defined(__x86_64__)
#include <emmintrin.h>
#define FROM_ROW(n, a, b) \
    (Part)(_mm_srli_si128((__m128i)a, 2 * n) | _mm_slli_si128((__m128i)b, 16 - 2 * n))
#else
typedef uint16_t Rows __attribute__((vector_size(16)));
#define FROM_ROW(n, a, b) (Part)__builtin_shufflevector( \
    (Rows)a, (Rows)b, n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7)
#endif
INLINE Part from_row(int n, Part a, Part b) {
    if (n == 1) return FROM_ROW(1, a, b);
    if (n == 2) return FROM_ROW(2, a, b);
    if (n == 4) return FROM_ROW(4, a, b);
    if (n == 6) return FROM_ROW(6, a, b);
    if (n == 7) return FROM_ROW(7, a, b);
    return n ? b : a;
}
INLINE Cells rows_up(Cells a, int rows) {
    return (Cells){{from_row(rows, a.part[0], a.part[1]), from_row(rows, a.part[1], (Part){0})}};
}
INLINE Cells rows_down(Cells a, int rows) {
    int n = 8 - rows;
    return (Cells){{from_row(n, (Part){0}, a.part[0]), from_row(n, a.part[0], a.part[1])}};
}
#else
/* A word is four rows. */
INLINE uint64_t word_at(Cells a, int i) { return i >= 0 && i < 4 ? a.part[i] : 0; }
INLINE Cells rows_up(Cells a, int rows) {
    Cells moved;
    if (rows >= 4) FOUR(moved.part[i] = word_at(a, i + rows / 4))
    else FOUR(moved.part[i] = a.part[i] >> 16 * rows | word_at(a, i + 1) << (64 - 16 * rows))
    return moved;
}
INLINE Cells rows_down(Cells a, int rows) {
    Cells moved;
    if (rows >= 4) FOUR(moved.part[i] = word_at(a, i - rows / 4))
    else FOUR(moved.part[i] = a.part[i] << 16 * rows | word_at(a, i - 1) >> (64 - 16 * rows))
    return moved;
}
#endif
INLINE Cells shifted_down(Cells a, int bits) { EACH_PART(a.part[i] >>= bits) return a; }
INLINE Cells shifted_up(Cells a, int bits) { EACH_PART(a.part[i] <<= bits) return a; }
INLINE Cells differing(Cells a, Cells b) { EACH_PART(a.part[i] ^= b.part[i]) return a; }
INLINE Cells plus(Cells a, Cells b) { EACH_PART(a.part[i] += b.part[i]) return a; }
INLINE Cells repeated(uint64_t word) {
    Cells a = no_cells();
    EACH_PART(a.part[i] |= word)
    return a;
}
/* A word has a bit of the column in every 16. The product moves those four to its top. */
INLINE uint32_t column_bits(Cells a, int column) {
    uint64_t words[4], bits = 0;
    memcpy(words, &a, sizeof a);
    FOUR(bits |= (words[i] >> column & 0x0001000100010001u) * 0x1000200040008000u >> 60 << 4 * i)
    return (uint32_t)bits;
}
INLINE void transpose(const Cells *rows, Cells *columns) {
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++)
            memcpy((char *)(columns + i) + 4 * j, (const char *)(rows + j) + 4 * i, 4);
}

#endif

INLINE uint32_t row_bits(const Cells *a, int row) {
    uint64_t word;
    memcpy(&word, (const char *)a + 8 * (row >> 2), sizeof word);
    return word >> 16 * (row & 3) & 0xFFFF;
}

INLINE Cells behind(Cells a, int direction, int steps) {
    if (direction & 1) return direction == 1 ? shifted_down(a, steps) : shifted_up(a, steps);
    return direction ? rows_up(a, steps) : rows_down(a, steps);
}

INLINE int count_bits(uint64_t word) {
#if defined(__POPCNT__) || defined(__wasm__)
    return __builtin_popcountll(word);
#else
    uint64_t sums = word - (word >> 1 & 0x5555555555555555u); /* Sum each 2 bits, then 4, then 8. */
    sums = (sums & 0x3333333333333333u) + (sums >> 2 & 0x3333333333333333u);
    return (int)(((sums + (sums >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
#endif
}

#if defined(VECTORS) && defined(__aarch64__)
INLINE int count_cells(Cells a) {
    return vaddlvq_u8(vcntq_u8((uint8x16_t)a.part[0]) + vcntq_u8((uint8x16_t)a.part[1]));
}
#else
INLINE int count_cells(Cells a) {
    uint64_t words[4];
    int total = 0;
    memcpy(words, &a, sizeof a);
    for (int i = 0; i < 4; i++) total += count_bits(words[i]);
    return total;
}
#endif
