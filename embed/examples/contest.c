/* Solve one case of SWERC 2014's "Ricochet Robots" from standard input.
 *     cc examples/contest.c -I. libricochet.a -o contest */
#include <stdio.h>

#include "ricochet.h"

static int fail(const char *cause) {
    fprintf(stderr, "contest: %s\n", cause);
    return 2;
}

int main(void) {
    static ricochet_cell blocks[128 * 128], robots[9];
    ricochet_puzzle puzzle = {.robots = robots, .blocks = blocks, .has_limit = 1};
    if (scanf("%9d %9d %9d %9d", &puzzle.robot_count, &puzzle.width, &puzzle.height,
              &puzzle.limit) != 4 || puzzle.robot_count > 9 || puzzle.width > 128 ||
        puzzle.height > 128)
        return fail("expected up to 9 robots, a width and a height of up to 128, and a limit");

    /* What the board lacks stays off it, and the solver reports that. Robot 1 is the lead. */
    puzzle.target.cell = (ricochet_cell){-1, -1};
    for (int i = 0; i < 9; i++) robots[i] = puzzle.target.cell;
    for (int row = 0; row < puzzle.height; row++) {
        for (int column = 0; column < puzzle.width; column++) {
            ricochet_cell cell = {row, column};
            char mark;
            if (scanf(" %c", &mark) != 1) return fail("the board is too short");
            if (mark == 'W') blocks[puzzle.block_count++] = cell;
            else if (mark == 'X') puzzle.target.cell = cell;
            else if (mark >= '1' && mark < '1' + puzzle.robot_count) robots[mark - '1'] = cell;
            else if (mark != '.') return fail("a cell must be ., W, X or one of the robots");
        }
    }

    static const char *const directions[] = {"up", "right", "down", "left"};
    ricochet_options options = {.timeout = 10};
    ricochet_result result;
    ricochet_move moves[1000];
    ricochet_status status = ricochet_solve(&puzzle, &options, &result, moves, 1000);
    if (status == RICOCHET_NO_SOLUTION) {
        puts("NO SOLUTION");
        return 0;
    }
    if (status != RICOCHET_SOLVED) return fail(result.message);
    printf("%d\n", result.length);
    for (int i = 0; i < result.length; i++)
        printf("%d %s\n", moves[i].robot + 1, directions[moves[i].direction]);
    return 0;
}
