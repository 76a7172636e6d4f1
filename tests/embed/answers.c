/* Solve the searches that test_library.py writes as numbers, and print each result as a line. */
#include <stdio.h>
#include <stdlib.h>

#include "ricochet.h"

static int number(void) {
    int value;
    if (scanf("%d", &value) != 1) exit(0);
    return value;
}

/* Every item of a list is a row of ints. */
static void *list(int *count, size_t size) {
    size_t ints = (*count = number()) * size / sizeof(int);
    int *items = malloc(ints * sizeof(int) + 1);
    for (size_t i = 0; i < ints; i++) items[i] = number();
    return items;
}
#define LIST(field, count) p.field = list(&p.count, sizeof *p.field)

int main(void) {
    static ricochet_move moves[20000];
    for (;;) {
        ricochet_options options = {.max_memory = number()};
        ricochet_puzzle p = {0};
        ricochet_result r;
        p.width = number(), p.height = number();
        p.target.cell.row = number(), p.target.cell.column = number(), p.target.robot = number();
        p.limit = number(), p.has_limit = number(), p.turn_rule = number(), p.no_rebound = number();
        LIST(robots, robot_count), LIST(blocks, block_count), LIST(walls, wall_count);
        LIST(diagonals, diagonal_count), LIST(also, also_count), LIST(after, after_count);
        int status = ricochet_solve(&p, &options, &r, moves, 20000);
        printf("%s|%d %d %d %d %d %lld", r.message, status, r.length, r.lower_bound, r.upper_bound,
               r.engine, (long long)r.states);
        for (ricochet_move *m = moves; m - moves < r.length || m - moves < r.upper_bound; m++)
            printf("|%d %d %d %d %d %d", m->robot, m->direction, m->start.row, m->start.column,
                   m->end.row, m->end.column);
        puts("");
    }
}
