/* A vector of 32 small numbers, for the heuristic of the search by groups. native.pxd says what
 * every function does. Compilers turn the plain loops into NEON, SSE2 or WebAssembly's SIMD. */
#if defined(__AVX2__) && defined(__GNUC__)
typedef long long Bytes __attribute__((vector_size(32), aligned(1), may_alias));
INLINE Bytes same_bytes(int value) { return _mm256_set1_epi8((char)value); }
INLINE Bytes least_bytes(Bytes a, Bytes b) { return _mm256_min_epu8(a, b); }
INLINE Bytes most_bytes(Bytes a, Bytes b) { return _mm256_max_epu8(a, b); }
INLINE Bytes add_bytes(Bytes a, Bytes b) { return _mm256_add_epi8(a, b); }
INLINE int any_below(Bytes a, Bytes b) {
    __m256i excess = _mm256_subs_epu8(b, a);
    return !_mm256_testz_si256(excess, excess);
}
#else
typedef struct { uint8_t at[32]; } Bytes;
#define EACH_BYTE(statement) { int i; for (i = 0; i < 32; i++) statement; }
INLINE Bytes same_bytes(int value) { Bytes a; memset(&a, value, sizeof a); return a; }
INLINE Bytes least_bytes(Bytes a, Bytes b) {
    EACH_BYTE(a.at[i] = a.at[i] < b.at[i] ? a.at[i] : b.at[i])
    return a;
}
INLINE Bytes most_bytes(Bytes a, Bytes b) {
    EACH_BYTE(a.at[i] = a.at[i] > b.at[i] ? a.at[i] : b.at[i])
    return a;
}
INLINE Bytes add_bytes(Bytes a, Bytes b) { EACH_BYTE(a.at[i] += b.at[i]) return a; }
INLINE int any_below(Bytes a, Bytes b) {
    Bytes least = least_bytes(a, b);
    return memcmp(&least, &b, sizeof b) != 0;
}
#endif
