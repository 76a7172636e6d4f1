/* ricochet-solver: shortest solutions of Ricochet Robots puzzles, for C99 and C++. MIT licence.
 *
 * Link with libricochet.a. The caller owns every struct, and a field that is 0 has its default.
 * The library keeps no state, never prints and never aborts. Any number of threads may call it. */
#ifndef RICOCHET_H
#define RICOCHET_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { RICOCHET_UP, RICOCHET_RIGHT, RICOCHET_DOWN, RICOCHET_LEFT };
enum { RICOCHET_NONE = -1, RICOCHET_ANY_ROBOT = -1 };

/* Cells count from 0 at the top left. A robot is an index into `robots`. */
typedef struct ricochet_cell {
    int row, column;
} ricochet_cell;

typedef struct ricochet_wall {
    ricochet_cell cell;
    int side; /* a direction; the wall stops robots from both sides */
} ricochet_wall;

typedef struct ricochet_diagonal {
    ricochet_cell cell;
    int slant; /* '/' or '\\' */
    int robot; /* the one that passes straight through, or RICOCHET_NONE */
} ricochet_diagonal;

typedef struct ricochet_target {
    ricochet_cell cell;
    int robot;
} ricochet_target;

typedef struct ricochet_move {
    int robot, direction;
    ricochet_cell start, end; /* in `after`, these are checked unless all four numbers are 0 */
} ricochet_move;

typedef struct ricochet_puzzle {
    int width, height;      /* from 1 to 128; the border is a wall */
    ricochet_target target; /* its robot may be RICOCHET_ANY_ROBOT */
    int limit, has_limit;   /* the most moves, `after` included; 0 is none, unless `has_limit` */
    int turn_rule;          /* the target's robot has to move both horizontally and vertically */
    int no_rebound;         /* no robot may slide straight back */
    int robot_count, block_count, wall_count, diagonal_count, also_count, after_count;
    const ricochet_cell *robots; /* from 1 to 32 */
    const ricochet_cell *blocks; /* cells that no robot can enter */
    const ricochet_wall *walls;
    const ricochet_diagonal *diagonals;
    const ricochet_target *also; /* further targets, where other robots have to end */
    const ricochet_move *after;  /* moves already made; the result has the remaining ones */
} ricochet_puzzle;

/* Set a token to 0, and give it to any number of searches. See `ricochet_cancel`. */
typedef struct ricochet_token {
    int64_t cancelled, reserved[2];
} ricochet_token;

typedef struct ricochet_options {
    double timeout;     /* in seconds; 0 is none, unless `has_timeout` */
    int64_t max_memory; /* in bytes, beside about 12 MB of tables; 0 is 1 GiB */
    int has_timeout;
    ricochet_token *token;
} ricochet_options;

typedef enum ricochet_status {
    RICOCHET_SOLVED = 1,
    RICOCHET_NO_SOLUTION = 2,
    RICOCHET_GAVE_UP = 3,      /* a budget ran out, an allocation failed, or it was cancelled */
    RICOCHET_INVALID = -1,     /* an argument is wrong */
    RICOCHET_UNSUPPORTED = -2, /* over 8 robots, with `diagonals`, `also` or `no_rebound` */
    RICOCHET_NO_ROOM = -3      /* `moves` is too short for `length` or `upper_bound` moves */
} ricochet_status;

enum { RICOCHET_PACKED, RICOCHET_LAYERED, RICOCHET_GROUPS };

/* A number that does not apply is RICOCHET_NONE. */
typedef struct ricochet_result {
    int length;      /* the least number of moves, if solved */
    int lower_bound; /* no solution is shorter; none if there is no solution at any length */
    int upper_bound; /* if it gave up, the length of the shortest solution that it found */
    int engine;
    int64_t states;
    double seconds;
    char message[160]; /* the field that is wrong and how, or why it gave up; or empty */
} ricochet_result;

/* Find a shortest solution. `moves` has room for `capacity` moves, and receives `length` of them,
 * or `upper_bound` if the search gave up. `options` may be NULL, and so may `moves` if `capacity`
 * is 0. Errors are negative. */
ricochet_status ricochet_solve(const ricochet_puzzle *puzzle, const ricochet_options *options,
                               ricochet_result *result, ricochet_move *moves, int capacity);

/* From any thread, make the searches that have this token give up, now and later. */
static inline void ricochet_cancel(ricochet_token *token) {
#ifdef __GNUC__
    __atomic_store_n(&token->cancelled, 1, __ATOMIC_RELEASE);
#else
    *(volatile int64_t *)&token->cancelled = 1;
#endif
}

#ifdef __cplusplus
}
#endif
#endif
