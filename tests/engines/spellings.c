/* Holds simd.h, set128.h and shifts.h against the definitions in native.pxd, a bit at
 * a time. Prints the first check that fails. */
#include <stdio.h>
#include <stdlib.h>

#include "platform/simd.h"
#include "platform/set128.h"
#include "platform/shifts.h"

#define CHECK(claim) if (!(claim)) puts(#claim), exit(1)

static uint64_t chance(void) {
    static uint64_t state = 1;
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return state;
}
static uint64_t word_of(Cells a, int i) {
    uint64_t words[4];
    memcpy(words, &a, sizeof a);
    return words[i];
}
static int has(Cells a, int cell) {
    return cell >= 0 && cell < 256 && word_of(a, cell / 64) >> cell % 64 & 1;
}
static Cells some_cells(void) {
    uint64_t words[4];
    Cells a;
    for (int i = 0; i < 4; i++) {
        int kind = chance() % 6;
        words[i] = kind == 0 ? chance() : kind == 1 ? ~0ull : (uint64_t)(kind == 2) << chance() % 64;
    }
    memcpy(&a, words, sizeof a);
    return a;
}

static void check_sets(Cells a, Cells b, int one) {
    int common = 0, count = 0;
    Walk walk;
    start_walk(&walk, a);
    for (int cell = 0; cell < 256; cell++) {
        int x = has(a, cell), y = has(b, cell);
        CHECK(!has(no_cells(), cell) && has(all_cells(), cell));
        CHECK(has(only(one), cell) == (cell == one));
        CHECK(has(either(a, b), cell) == (x | y) && has(both(a, b), cell) == (x & y));
        CHECK(has(without(a, b), cell) == (x & !y) && has(differing(a, b), cell) == (x ^ y));
        CHECK(!x || (walk.used && next_cell(&walk) == cell));
        for (int steps = 1; steps <= 8; steps *= 2) {
            CHECK(has(behind(a, 0, steps), cell) == has(a, cell - 16 * steps));
            CHECK(has(behind(a, 2, steps), cell) == has(a, cell + 16 * steps));
            CHECK(cell % 16 + steps > 15 || has(behind(a, 1, steps), cell) == has(a, cell + steps));
            CHECK(cell % 16 < steps || has(behind(a, 3, steps), cell) == has(a, cell - steps));
        }
        common += x & y, count += x;
    }
    CHECK(!walk.used && count_cells(a) == count);
    CHECK(!meet(a, b) == !common && !within(a, b) == (common < count));
    for (int i = 0; i < 4; i++) CHECK(word_of(plus(a, b), i) == word_of(a, i) + word_of(b, i));
}

static void check_small_sets(Cells wide_a, Cells wide_b, int one) {
    Set128 a, b, sum;
    int any = 0, next = -1;
    memcpy(&a, &wide_a, sizeof a), memcpy(&b, &wide_b, sizeof b);
    Walk128 walk = walk128(a);
    sum = a, add128(&sum, b);
    for (int cell = 0; cell < 128; cell++) {
        int x = has(wide_a, cell), y = has(wide_b, cell);
        CHECK(has128(a, cell) == x && has128(bit128(one), cell) == (cell == one));
        CHECK(!has128(empty128(), cell) && has128(full128(), cell));
        CHECK(has128(or128(a, b), cell) == (x | y) && has128(sum, cell) == (x | y));
        CHECK(has128(and128(a, b), cell) == (x & y) && has128(minus128(a, b), cell) == (x & !y));
        CHECK(has128(keep128(a, 1), cell) == x && !has128(keep128(a, 0), cell));
        CHECK(!x || (next128(&walk, &next) && next == cell));
        any |= x;
    }
    CHECK(!next128(&walk, &next) && any128(a) == any);
}

static void check_lanes(int cell) {
    uint16_t steps[4], own[4], other[4], stride[4];
    for (int i = 0; i < 4; i++)
        steps[i] = chance(), own[i] = chance(), other[i] = chance(), stride[i] = chance();
    Lanes cut = stop_short(load_lanes(steps), load_lanes(own), load_lanes(other));
    uint64_t ends = advance(cell, cut, load_lanes(stride));
    for (int i = 0; i < 4; i++) {
        unsigned gap = (uint16_t)(other[i] - own[i] - 1), least = gap < steps[i] ? gap : steps[i];
        CHECK((uint16_t)(ends >> 16 * i) == (uint16_t)(cell + least * stride[i]));
    }
}

static void check_keys(int n, int bits) {
    int sorted[4];
    uint64_t keys[4], ends = 0, top = 1ull << 63;
    for (int i = 0; i < n; i++) sorted[i] = (i ? sorted[i - 1] : 0) + chance() % (1 << (bits - 2));
    for (int i = 0; i < 4; i++) ends |= chance() % (1 << bits) << 16 * i;
    insert_four(keys, ends, sorted, n, bits, top);
    for (int i = 0; i < 4; i++) {
        uint64_t key = top, end = (uint16_t)(ends >> 16 * i);
        int below = 0;
        for (int j = 0; j < n; j++) {
            key |= (uint64_t)sorted[j] << (j + (sorted[j] >= (int)end)) * bits;
            below += sorted[j] < (int)end;
        }
        CHECK(keys[i] == (key | end << below * bits));
    }
}

static void check_tags(uint32_t tag, unsigned wanted) {
    uint32_t tags[8];
    for (int i = 0; i < 8; i++) tags[i] = wanted >> i & 1 ? tag : tag ^ 1u << chance() % 32;
    CHECK(matches(tags, tag) == wanted);
}

static void check_transpose(void) {
    uint32_t before[8][8], after[8][8];
    Cells rows[8], columns[8];
    for (int i = 0; i < 64; i++) before[i / 8][i % 8] = (uint32_t)chance();
    memcpy(rows, before, sizeof rows);
    transpose(rows, columns);
    memcpy(after, columns, sizeof after);
    for (int i = 0; i < 64; i++) CHECK(after[i / 8][i % 8] == before[i % 8][i / 8]);
}

int main(void) {
    for (int round = 0; round < 2000; round++) {
        check_sets(some_cells(), some_cells(), round % 300 - 20);
        check_small_sets(some_cells(), some_cells(), round % 128);
        check_lanes(chance() % 16384);
        check_keys(round % 5, round % 5 < 4 ? 14 : 8);
        check_tags((uint32_t)chance(), round % 256);
        check_transpose();
    }
    return 0;
}
