/* A set of cells as a picture of 16 x 16. sweep.pxd says what every function does. */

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
INLINE Cells columns_left(Cells a, int columns) { return _mm256_srli_epi64(a, columns); }
INLINE Cells columns_right(Cells a, int columns) { return _mm256_slli_epi64(a, columns); }
INLINE Cells differing(Cells a, Cells b) { return a ^ b; }
INLINE Cells plus(Cells a, Cells b) { return _mm256_add_epi64(a, b); }

#else

/* A word is four rows. */
INLINE uint64_t word_at(Cells a, int i) { return i >= 0 && i < 4 ? a.word[i] : 0; }
INLINE Cells rows_up(Cells a, int rows) {
    Cells moved;
    if (rows >= 4) FOUR(moved.word[i] = word_at(a, i + rows / 4))
    else FOUR(moved.word[i] = a.word[i] >> 16 * rows | word_at(a, i + 1) << (64 - 16 * rows))
    return moved;
}
INLINE Cells rows_down(Cells a, int rows) {
    Cells moved;
    if (rows >= 4) FOUR(moved.word[i] = word_at(a, i - rows / 4))
    else FOUR(moved.word[i] = a.word[i] << 16 * rows | word_at(a, i - 1) >> (64 - 16 * rows))
    return moved;
}
INLINE Cells columns_left(Cells a, int columns) { FOUR(a.word[i] >>= columns) return a; }
INLINE Cells columns_right(Cells a, int columns) { FOUR(a.word[i] <<= columns) return a; }
INLINE Cells differing(Cells a, Cells b) { FOUR(a.word[i] ^= b.word[i]) return a; }
INLINE Cells plus(Cells a, Cells b) { FOUR(a.word[i] += b.word[i]) return a; }

#endif

INLINE Cells behind(Cells a, int direction, int steps) {
    if (direction & 1) return direction == 1 ? columns_left(a, steps) : columns_right(a, steps);
    return direction ? rows_up(a, steps) : rows_down(a, steps);
}

INLINE int count_cells(Cells a) {
    uint64_t words[4];
    int total = 0;
    memcpy(words, &a, sizeof a);
    for (int i = 0; i < 4; i++) {
#ifdef __POPCNT__
        total += __builtin_popcountll(words[i]);
#else
        uint64_t sums = words[i] - (words[i] >> 1 & 0x5555555555555555u); /* of 2 bits, 4, then 8 */
        sums = (sums & 0x3333333333333333u) + (sums >> 2 & 0x3333333333333333u);
        total += (int)(((sums + (sums >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
#endif
    }
    return total;
}
