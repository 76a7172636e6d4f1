"""The engines agree with each other and with brute force, however they are tuned."""

import pytest
from agreement import check_against_brute_force, check_against_python, costly, engines_for
from hypothesis import given
from hypothesis import strategies as st
from support import boards, enlarged, puzzles
from tuning import NO_TABLES, PAIRS, SINGLES, builds, tuned

from ricochet_solver import legal_moves, play, solutions, solve

TURNS = {"up": "left", "left": "up", "down": "right", "right": "down"}
MIRRORS = {"up": "up", "left": "right", "down": "down", "right": "left"}
CONTEST = puzzles(sides=(1, 6), rules=("plain",), vortex=False)
TINY = st.one_of(puzzles(sides=(1, 4), robots=(1, 3)), puzzles(sides=(4, 6), robots=(2, 2)))


@given(st.one_of(CONTEST, puzzles()))
def test_the_engines_agree(puzzle):
    check_against_python(puzzle)


@costly
@given(puzzles(sides=(5, 16), robots=(2, 2)))
def test_the_engines_agree_on_long_games_for_two(puzzle):
    check_against_python(puzzle)


@costly
@given(puzzles(sides=(5, 9), robots=(3, 3)))
def test_the_engines_agree_on_long_games_for_three(puzzle):
    check_against_python(puzzle.replace(limit=11))


@costly
@given(st.one_of(puzzles(sides=(2, 4), robots=(5, 8)), puzzles(sides=(6, 16), robots=(5, 8))))
def test_the_engines_agree_on_crowded_boards(puzzle):
    check_against_python(puzzle.replace(limit=7 if puzzle.width < 5 else 4))


@costly
@given(puzzles(sides=(17, 30), robots=(1, 5)), st.booleans())
def test_the_engines_agree_on_more_than_256_cells(puzzle, in_line):
    moves = legal_moves(puzzle)
    if in_line and moves:  # where the turn rule matters
        puzzle = puzzle.replace(target=moves[0].end, lead=moves[0].robot)
    check_against_python(puzzle.replace(limit=(None, 12, 7, 5, 5)[len(puzzle.robots) - 1]))


@costly
@given(puzzles(sides=(3, 6), robots=(3, 4)))
def test_the_engines_agree_on_long_games_in_a_corner_of_a_large_board(puzzle):
    check_against_python(enlarged(puzzle.replace(limit=12)))


@costly
@given(puzzles(sides=(2, 5), robots=(6, 8)), st.sampled_from([17, 33, 65]))
def test_the_engines_agree_on_up_to_eight_robots_on_a_large_board(puzzle, side):
    check_against_python(enlarged(puzzle.replace(limit=5), side))


@costly
@given(st.one_of(puzzles(sides=(6, 16), robots=(3, 5)), puzzles(sides=(17, 40), robots=(3, 5))))
def test_the_bounds_change_no_length_where_python_is_too_slow(puzzle):
    puzzle = puzzle.replace(limit=12 if len(puzzle.robots) < 5 else 9)
    lengths = set()
    for tuning in (NO_TABLES, {}, SINGLES, PAIRS):
        with tuned(**tuning):
            lengths |= {solve(puzzle, engine=engine).length for engine in engines_for(puzzle)}
    assert len(lengths) == 1


@given(puzzles())
def test_a_lower_bound_is_never_above_the_true_length(puzzle):
    length = solve(puzzle.replace(limit=None), engine="python").length
    with tuned(**PAIRS):
        for engine in ("python", "layered"):
            for limit in range(length or 0):
                bound = solve(puzzle.replace(limit=limit), engine=engine).lower_bound
                assert limit < bound <= length


def mapped(puzzle, width, height, cell, sides):
    return puzzle.replace(
        width=width,
        height=height,
        robots={name: cell(*at) for name, at in puzzle.robots.items()},
        target=cell(*puzzle.target),
        blocks=[cell(*block) for block in puzzle.blocks],
        walls=[(*cell(row, column), sides[side]) for row, column, side in puzzle.walls],
    )


@given(st.one_of(CONTEST, puzzles(sides=(5, 11), robots=(2, 4))))
def test_mirroring_transposing_and_renumbering_change_no_answer(puzzle):
    width, height = puzzle.width, puzzle.height
    helpers = [name for name in puzzle.robots if name != puzzle.lead]
    swapped = dict(zip(helpers, [puzzle.robots[name] for name in helpers[::-1]], strict=True))
    variants = [
        mapped(puzzle, width, height, lambda row, column: (row, width - 1 - column), MIRRORS),
        mapped(puzzle, height, width, lambda row, column: (column, row), TURNS),
        puzzle.replace(robots={**puzzle.robots, **swapped}),
    ]
    for engine in engines_for(puzzle):
        assert {solve(variant, engine=engine).length for variant in variants} == {
            solve(puzzle).length
        }


@costly
@given(st.one_of(TINY, puzzles(sides=(2, 3), robots=(4, 4), rules=("plain",))))
def test_all_solutions_and_first_moves_equal_brute_force(puzzle):
    check_against_brute_force(puzzle)


@costly
@given(puzzles(sides=(17, 20), robots=(2, 2), limits=False))
def test_all_solutions_are_the_same_on_more_than_256_cells(puzzle):
    puzzle = puzzle.replace(limit=9)
    compiled, python = ([r.moves for r in solutions(puzzle, engine=e)] for e in ("auto", "python"))
    assert sorted(compiled) == sorted(python)


@costly
@given(puzzles(sides=(3, 4), robots=(3, 3)))
def test_all_solutions_and_first_moves_equal_brute_force_on_a_large_board(puzzle):
    check_against_brute_force(enlarged(puzzle))


@given(TINY, st.randoms(use_true_random=True))
def test_a_continued_round_ends_solved_and_as_early_as_it_can(puzzle, rng):
    made = []
    for _ in range(rng.randint(1, 3)):
        made += rng.choices(legal_moves(play(puzzle, made)) or [None])
        made = [move for move in made if move]
    result = solve(puzzle, after=made)
    assert result.length == solve(puzzle, after=made, engine="python").length
    if result.moves is not None:
        assert solve(puzzle, after=[*made, *result.moves]).length == 0


@costly
@given(st.one_of(puzzles(sides=(4, 10), robots=(2, 5)), puzzles(sides=(17, 24), robots=(2, 4))))
def test_moves_and_states_do_not_depend_on_the_threads_or_the_build(puzzle):
    puzzle = puzzle.replace(limit=8)
    for bounds in ({}, PAIRS):
        results = set()
        for build, jobs in zip(builds() * 3, (1, 2, 5), strict=False):
            with tuned(build, **bounds, threads_after=20, piece=7, chunk=3):
                result = solve(puzzle, engine="layered", jobs=jobs)
                results.add((result, result.states))
        assert len(results) == 1


@pytest.mark.parametrize("jobs", [2, 3, 40])
def test_long_searches_find_the_same_moves_on_any_number_of_threads(jobs):
    for puzzle in boards("long")[3:]:
        assert solve(puzzle, jobs=jobs) == solve(puzzle)


@pytest.mark.parametrize(
    ("name", "index", "most"), [("deep", 3, 1_500_000), ("wide", 3, 2_000_000)]
)
def test_a_target_in_the_open_is_solved_early(name, index, most):
    assert solve(boards(name)[index]).states < most  # without, they take 6 and 8 million
