/* Use the library as a careless or unlucky program would: `stress MODE COUNT`.
 * Link with --wrap for malloc, calloc, realloc and free, which this counts and makes fail. */
#define _POSIX_C_SOURCE 200809L
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "ricochet.h"

#define CHECK(fact) ((fact) || (fprintf(stderr, "line %d, seed %d\n", __LINE__, seed), exit(1), 0))

#ifdef __SANITIZE_ADDRESS__ /* It pads every variable. */
#define STACK (4 << 20)
#else
#define STACK (128 << 10)
#endif

static _Thread_local int seed;
static _Thread_local long live_blocks, until_failure;
static _Thread_local uint64_t state;

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);
void __real_free(void *);
static void *counted(void *block) { return live_blocks += block != NULL, block; }
void *__wrap_malloc(size_t size) { return --until_failure ? counted(__real_malloc(size)) : NULL; }
void *__wrap_calloc(size_t count, size_t size) {
    return --until_failure ? counted(__real_calloc(count, size)) : NULL;
}
void *__wrap_realloc(void *old, size_t size) {
    return !old ? __wrap_malloc(size) : --until_failure ? __real_realloc(old, size) : NULL;
}
void __wrap_free(void *block) { live_blocks -= block != NULL, __real_free(block); }

static int below(int n) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)((state >> 33) % n);
}

/* Each list is a block of just its size, so that the sanitizer sees any step past its end. */
typedef struct {
    ricochet_puzzle puzzle;
    ricochet_options options;
    int *lists[6], ints[6];
} Search;

static int *add_list(Search *search, int index, int *count, int items, int ints) {
    ricochet_puzzle *p = &search->puzzle;
    int *list = search->lists[index] = __real_calloc(items * ints + !items, sizeof(int));
    for (int i = 0; i < items; i++)
        list[i * ints] = below(p->height), list[i * ints + 1] = below(p->width);
    *count = items, search->ints[index] = items * ints;
    return list;
}

/* Most of these are valid. In the others things collide, or a move cannot be made. */
static void deal(Search *search, int number) {
    ricochet_puzzle *p = &search->puzzle;
    memset(search, 0, sizeof *search);
    state = (seed = number) * 0x9E3779B97F4A7C15u;
    int side = below(20) ? below(3) ? 8 : 18 : 128, *list;
    p->width = 1 + below(side), p->height = 1 + below(side);
    int cells = p->width * p->height, robots = 1 + below(below(8) ? 5 : 32);
    p->target = (ricochet_target){{below(p->height), below(p->width)}, below(robots + 1) - 1};
    p->has_limit = !below(3), p->limit = p->has_limit * below(12);
    p->turn_rule = below(2) * 7, p->no_rebound = below(4) ? 0 : -3;
    p->robots = (void *)add_list(search, 0, &p->robot_count, robots, 2);
    p->blocks = (void *)add_list(search, 1, &p->block_count, below(1 + cells / 12), 2);
    p->walls = (void *)(list = add_list(search, 2, &p->wall_count, below(1 + cells / 3), 3));
    for (int i = 0; i < p->wall_count; i++) list[3 * i + 2] = below(4);
    list = add_list(search, 3, &p->diagonal_count, below(4) ? 0 : below(6), 4);
    p->diagonals = (void *)list;
    for (int i = 0; i < p->diagonal_count; i++)
        list[4 * i + 2] = "/\\"[below(2)], list[4 * i + 3] = below(robots + 1) - 1;
    p->also = (void *)(list = add_list(search, 4, &p->also_count, below(4) ? 0 : below(3), 3));
    for (int i = 0; i < p->also_count; i++) list[3 * i + 2] = below(robots);
    p->after = (void *)(list = add_list(search, 5, &p->after_count, below(3) ? 0 : below(4), 6));
    for (int i = 0; i < p->after_count; i++)
        list[6 * i] = below(robots), list[6 * i + 1] = below(4);
    search->options.max_memory = (below(40) ? 1 << 19 : 1 << 22) + below(1 << 18);
}

static void discard(Search *search) {
    for (int i = 0; i < 6; i++) __real_free(search->lists[i]);
}

/* Spoil one value. A count only goes down, as no callee can tell that a list is too short. */
static void spoil(Search *search) {
    static const int odd[] = {INT_MIN, -2, -1, 0, 1, 4, 32, 33, 127, 128, 129, 256, 65536, INT_MAX};
    static const double times[] = {NAN, -1, -INFINITY, INFINITY, 1e-300, 1e300};
    ricochet_puzzle *p = &search->puzzle;
    int value = odd[below(14)], list = below(6);
    int *fields[] = {&p->width, &p->height, &p->target.cell.row, &p->target.cell.column,
                     &p->target.robot, &p->limit, &p->has_limit, &p->turn_rule, &p->no_rebound};
    int *counts[] = {&p->robot_count, &p->block_count, &p->wall_count, &p->diagonal_count,
                     &p->also_count, &p->after_count};
    switch (below(8)) {
    case 0: *counts[list] = odd[below(4)]; break;
    case 1: memset((char *)&p->robots + list * sizeof(void *), 0, sizeof(void *)); break;
    case 2: search->options.timeout = times[below(6)]; break;
    case 3: search->options.max_memory = below(2) ? INT64_MIN : 1 + below(99999); break;
    case 4: case 5: *fields[below(9)] = value; break;
    default: if (search->ints[list]) search->lists[list][below(search->ints[list])] = value;
    }
}

/* Solve, and check what holds for every call. */
static int solve(Search *search, ricochet_result *result, int capacity) {
    ricochet_move *moves = capacity ? __real_malloc(capacity * sizeof *moves) : NULL;
    int status = ricochet_solve(&search->puzzle, &search->options, result, moves, capacity);
    int count = result->length > result->upper_bound ? result->length : result->upper_bound;
    CHECK(status >= RICOCHET_NO_ROOM && status <= RICOCHET_GAVE_UP && status != 0);
    CHECK(live_blocks == 0);
    CHECK(!result->message[0] == (status == RICOCHET_SOLVED || status == RICOCHET_NO_SOLUTION));
    CHECK(strlen(result->message) < sizeof result->message - 1);
    CHECK((status == RICOCHET_NO_ROOM) == (moves && count > capacity));
    for (int i = 0; status > 0 && moves && i < count; i++)
        CHECK(moves[i].robot >= 0 && moves[i].robot < search->puzzle.robot_count);
    __real_free(moves);
    return status;
}

static void random_structs(int count) {
    int seen[7] = {0};
    ricochet_result result;
    Search search;
    for (int i = 0; i < count; i++) {
        deal(&search, i);
        for (int n = below(2) * (1 + below(2)); n; n--) spoil(&search);
        seen[solve(&search, &result, below(5) ? 100 : below(4)) - RICOCHET_NO_ROOM]++;
        discard(&search);
    }
    for (int i = 0; i < 7; i++) CHECK(i == 3 || seen[i]), printf("%d ", seen[i]);
    CHECK(ricochet_solve(NULL, NULL, &result, NULL, 0) == RICOCHET_INVALID);
    CHECK(ricochet_solve(NULL, NULL, NULL, NULL, 0) == RICOCHET_INVALID);
    deal(&search, 0);
    CHECK(ricochet_solve(&search.puzzle, NULL, &result, NULL, 1) == RICOCHET_INVALID);
    CHECK(strstr(result.message, "moves") != NULL);
    discard(&search);
}

/* Make each allocation fail in turn. The search gives up, or finds another way to its answer. */
static void failing_allocations(int count) {
    int given_up = 0;
    for (int i = 0; i < count; i++) {
        ricochet_result whole, cut;
        Search search;
        deal(&search, i);
        until_failure = 0;
        int status = solve(&search, &whole, 100);
        long allocations = whole.message[0] ? 0 : -until_failure;
        for (long n = 1; n <= allocations; n++) {
            until_failure = n;
            int cut_status = solve(&search, &cut, 100);
            given_up += cut_status == RICOCHET_GAVE_UP;
            CHECK(cut_status == RICOCHET_GAVE_UP ||
                  (cut_status == status && cut.length == whole.length));
            CHECK(status != RICOCHET_SOLVED || cut.lower_bound <= whole.length);
        }
        discard(&search);
    }
    CHECK(given_up > count), printf("%d", given_up);
}

static long peak_kilobytes(void) {
    FILE *status = fopen("/proc/self/status", "r"); /* getrusage would count the parent's too. */
    char line[200];
    long peak = 0;
    while (fgets(line, sizeof line, status)) sscanf(line, "VmHWM: %ld", &peak);
    return fclose(status), peak;
}

/* Solve the same puzzles over and over, and print the peak memory early and at the end. */
static void repeats(int count) {
    for (int i = 0, solves = 0; solves < count; i++) {
        ricochet_result result;
        Search search;
        deal(&search, i % 1000);
        search.options.max_memory = 1 << 18;
        if (solve(&search, &result, 100) > 0 && ++solves == count / 20)
            printf("%ld ", peak_kilobytes());
        discard(&search);
    }
    printf("%ld", peak_kilobytes());
}

/* Replace a number of puzzles by a digest of their results. */
static void *digest(void *number) {
    uint64_t sum = 0;
    for (uint64_t i = 0; i < *(uint64_t *)number; i++) {
        ricochet_result result;
        Search search;
        deal(&search, (int)i);
        sum = sum * 31 + solve(&search, &result, 100);
        sum = sum * 31 + result.lower_bound + 1000 * result.states;
        discard(&search);
    }
    return *(uint64_t *)number = sum, NULL;
}

/* Five robots on an empty board: no search finishes this. */
static void *endless(void *token) {
    ricochet_cell robots[] = {{3, 5}, {20, 100}, {90, 7}, {110, 115}, {40, 30}};
    Search search = {{128, 128, {{64, 64}, 0}, .robot_count = 5, .robots = robots}};
    search.options.token = token;
    ricochet_result result;
    CHECK(solve(&search, &result, 1000) == RICOCHET_GAVE_UP && strstr(result.message, "cancelled"));
    return NULL;
}

static void threads(int count) {
    uint64_t sums[] = {count, count, count, count};
    ricochet_token token = {0};
    pthread_attr_t small_stack;
    pthread_t others[5];
    pthread_attr_init(&small_stack), pthread_attr_setstacksize(&small_stack, STACK);
    for (int i = 0; i < 3; i++) CHECK(!pthread_create(others + i, &small_stack, digest, sums + i));
    digest(sums + 3);
    for (int i = 3; i < 5; i++) CHECK(!pthread_create(others + i, &small_stack, endless, &token));
    nanosleep(&(struct timespec){0, 50000000}, NULL);
    ricochet_cancel(&token);
    for (int i = 0; i < 5; i++) pthread_join(others[i], NULL);
    CHECK(sums[0] == sums[3] && sums[1] == sums[3] && sums[2] == sums[3]);
    endless(&token);
}

int main(int count, char **words) {
    if (count != 3) return 2;
    if (!strcmp(words[1], "structs")) random_structs(atoi(words[2]));
    else if (!strcmp(words[1], "allocations")) failing_allocations(atoi(words[2]));
    else if (!strcmp(words[1], "repeats")) repeats(atoi(words[2]));
    else if (!strcmp(words[1], "threads")) threads(atoi(words[2]));
    else return 2;
    return 0;
}
