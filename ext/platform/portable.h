/* simd.h's operations without AVX2. A set of cells is two vectors of 128 bits, which GCC and Clang
 * turn into NEON, SSE2 or WebAssembly's SIMD; or else, as for MSVC, four plain words. Work that
 * treats every word alike is written once, for the `Part`s of either. */

#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && !defined(PLAIN_C) && \
    (defined(__aarch64__) || defined(__x86_64__) || defined(__wasm_simd128__))
#define VECTORS
typedef uint64_t Part __attribute__((vector_size(16), aligned(8)));
typedef uint32_t Quarters __attribute__((vector_size(16)));
#define EACH_PART(statement) { int i = 0; statement; i = 1; statement; }
INLINE uint64_t folded(Part a) { return a[0] | a[1]; }
#else
typedef uint64_t Part;
#define EACH_PART FOUR
INLINE uint64_t folded(Part a) { return a; }
#endif
#if defined(VECTORS) && defined(__wasm__)
#define WASM_VECTORS /* Clang does not find these instructions by itself. */
#include <wasm_simd128.h>
#endif
#define FOUR(statement) { int i; for (i = 0; i < 4; i++) statement; }

typedef struct { Part part[32 / sizeof(Part)]; } Cells;
INLINE Cells no_cells(void) { Cells a = {0}; return a; }
INLINE Cells all_cells(void) { Cells a = {0}; EACH_PART(a.part[i] = ~a.part[i]) return a; }
INLINE Cells either(Cells a, Cells b) { EACH_PART(a.part[i] |= b.part[i]) return a; }
INLINE Cells both(Cells a, Cells b) { EACH_PART(a.part[i] &= b.part[i]) return a; }
INLINE Cells without(Cells a, Cells b) { EACH_PART(a.part[i] &= ~b.part[i]) return a; }
INLINE int meet(Cells a, Cells b) {
    Part common = {0};
    EACH_PART(common |= a.part[i] & b.part[i])
#ifdef WASM_VECTORS
    return wasm_v128_any_true((v128_t)common);
#else
    return folded(common) != 0;
#endif
}
INLINE int within(Cells a, Cells b) { return !meet(a, without(a, b)); }

#ifdef WASM_VECTORS
INLINE void add_fields(Part *keys, v128_t four, int shift) {
    keys[0] |= (Part)wasm_u64x2_extend_low_u32x4(four) << shift;
    keys[1] |= (Part)wasm_u64x2_extend_high_u32x4(four) << shift;
}
INLINE void insert_four(uint64_t *keys, uint64_t ends, const int *sorted, int n, int bits,
                        uint64_t top) {
    v128_t rising = wasm_u32x4_extend_low_u16x8(wasm_u64x2_splat(ends));
    Part four[2] = {{top, top}, {top, top}};
    for (int i = 0; i < n; i++) {
        v128_t other = wasm_u32x4_splat(sorted[i]);
        add_fields(four, wasm_u32x4_min(rising, other), i * bits);
        rising = wasm_u32x4_max(rising, other);
    }
    add_fields(four, rising, n * bits);
    memcpy(keys, four, sizeof four);
}
#else
INLINE uint64_t insert_one(uint64_t rising, const int *sorted, int n, int bits) {
    uint64_t key = 0;
    for (int i = 0; i < n; i++) {
        uint64_t other = (unsigned)sorted[i];
        key |= (rising < other ? rising : other) << i * bits;
        rising = rising < other ? other : rising;
    }
    return key | rising << n * bits;
}
INLINE void insert_four(uint64_t *keys, uint64_t ends, const int *sorted, int n, int bits,
                        uint64_t top) {
    FOUR(keys[i] = top | insert_one(ends >> 16 * i & 0xFFFF, sorted, n, bits))
}
#endif

#ifdef VECTORS
/* Comparing vectors gives all ones in the lanes where it holds. */
INLINE Cells only(int cell) {
    const Quarters low = {0, 1, 2, 3}, high = low + 4;
    unsigned quarter = cell >> 5, bit = 1u << (cell & 31);
    return (Cells){{(Part)((Quarters)(low == quarter) & bit),
                    (Part)((Quarters)(high == quarter) & bit)}};
}
#endif

#if defined(WASM_VECTORS)

INLINE unsigned used_words(Cells a) {
    const Part none = {0};
    unsigned empty = 0;
    EACH_PART(empty |= wasm_i64x2_bitmask((v128_t)(a.part[i] == none)) << 2 * i)
    return empty ^ 15;
}

typedef v128_t Lanes;
INLINE Lanes load_lanes(const uint16_t *four) { return wasm_v128_load64_zero(four); }
INLINE Lanes stop_short(Lanes steps, Lanes own, Lanes other) {
    return wasm_u16x8_min(steps, wasm_i16x8_add(other, ~own));
}
INLINE uint64_t advance(int cell, Lanes steps, Lanes stride) {
    return ((Part)wasm_i16x8_add(wasm_u16x8_splat(cell), wasm_i16x8_mul(steps, stride)))[0];
}

INLINE unsigned matches(const uint32_t *eight, uint32_t tag) {
    v128_t tags = wasm_u32x4_splat(tag);
    v128_t low = wasm_i32x4_eq(wasm_v128_load(eight), tags);
    v128_t high = wasm_i32x4_eq(wasm_v128_load(eight + 4), tags);
    return wasm_i16x8_bitmask(wasm_i16x8_narrow_i32x4(low, high));
}

#elif defined(VECTORS)

INLINE unsigned used_words(Cells a) {
    unsigned used = 0;
    EACH_PART(used |= ((a.part[i][0] != 0) | (a.part[i][1] != 0) << 1) << 2 * i)
    return used;
}

typedef uint16_t Lanes __attribute__((vector_size(8)));
INLINE Lanes load_lanes(const uint16_t *four) { Lanes a; memcpy(&a, four, 8); return a; }
INLINE Lanes stop_short(Lanes steps, Lanes own, Lanes other) {
    Lanes gap = other + ~own, is_less = (Lanes)(gap < steps);
    return (gap & is_less) | (steps & ~is_less);
}
INLINE uint64_t advance(int cell, Lanes steps, Lanes stride) {
    return (uint64_t)((uint16_t)cell + steps * stride);
}

INLINE unsigned matches(const uint32_t *eight, uint32_t tag) {
    const Quarters bits = {1, 2, 4, 8};
    Quarters low, high;
    memcpy(&low, eight, 16), memcpy(&high, eight + 4, 16);
    Quarters found = ((Quarters)(low == tag) & bits) | ((Quarters)(high == tag) & bits << 4);
    uint64_t halves = folded((Part)found);
    return (unsigned)(halves | halves >> 32);
}

#else

INLINE Cells only(int cell) {
    Cells a;
    FOUR(a.part[i] = (uint64_t)(cell >> 6 == i) << (cell & 63))
    return a;
}
INLINE unsigned used_words(Cells a) {
    unsigned used = 0;
    FOUR(used |= (unsigned)(a.part[i] != 0) << i)
    return used;
}

typedef struct { uint16_t lane[4]; } Lanes;
INLINE Lanes load_lanes(const uint16_t *four) { Lanes a; memcpy(&a, four, 8); return a; }
INLINE Lanes stop_short(Lanes steps, Lanes own, Lanes other) {
    FOUR(other.lane[i] = (uint16_t)(other.lane[i] - own.lane[i] - 1))
    FOUR(steps.lane[i] = other.lane[i] < steps.lane[i] ? other.lane[i] : steps.lane[i])
    return steps;
}
INLINE uint64_t advance(int cell, Lanes steps, Lanes stride) {
    uint64_t ends = 0;
    FOUR(ends |= (uint64_t)(uint16_t)(cell + (unsigned)steps.lane[i] * stride.lane[i]) << 16 * i)
    return ends;
}

INLINE unsigned matches(const uint32_t *eight, uint32_t tag) {
    unsigned found = 0;
    FOUR(found |= (unsigned)((eight[i] == tag) | (eight[i + 4] == tag) << 4) << i)
    return found;
}

#endif
