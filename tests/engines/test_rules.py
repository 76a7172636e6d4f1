"""Diagonals, further targets and the rule against rebounds, in every mix and on every engine."""

from itertools import count

import pytest
from agreement import check_against_brute_force, check_against_python, costly
from hypothesis import given
from hypothesis import strategies as st
from support import boards, brute_force, replays, variants
from tuning import NO_TABLES, NUMBERED, PAIRS, builds, tuned

import ricochet_solver  # Its `solve_array` needs NumPy, which WebAssembly lacks here.
from ricochet_solver import (
    Puzzle,
    PuzzleError,
    hint,
    legal_moves,
    parse,
    play,
    solutions,
    solve,
    solve_many,
    verify,
)
from ricochet_solver.model.round import Round

engines = pytest.mark.parametrize("engine", ["layered", "python"])
TINY = st.one_of(variants(sides=(2, 4), robots=(1, 3)), variants(sides=(4, 6), robots=(1, 2)))


def mirrors(*diagonals, robots=None, target=(0, 0), **rules):
    """An open board of 3 x 3, with the lead `a` at the bottom left."""
    return Puzzle(3, 3, robots or {"a": (2, 0)}, target, "a", diagonals=diagonals, **rules)


def ends(puzzle, robot="a"):
    return {move.direction: move.end for move in legal_moves(puzzle) if move.robot == robot}


def test_a_diagonal_turns_all_but_its_own_robot():
    assert ends(mirrors((2, 1, "/", None)))["right"] == (0, 1)
    assert ends(mirrors((2, 1, "/", "absent")))["right"] == (0, 1)
    assert ends(mirrors((2, 1, "/", "a")))["right"] == (2, 2)


def test_a_slide_that_ends_on_a_diagonal_is_no_move():
    assert "right" not in ends(mirrors((2, 1, "\\", None)))
    assert "right" not in ends(mirrors((2, 1, "/", None), robots={"a": (2, 0), "b": (1, 1)}))
    assert "right" not in ends(mirrors((2, 2, "/", "a")))


def test_an_endless_slide_and_one_that_comes_back_are_no_moves():
    ring = (0, 0, "/", None), (0, 2, "\\", None), (2, 2, "/", None)
    assert ends(mirrors(*ring, target=(1, 1))) == {}
    puzzle = mirrors(*ring, (2, 0, "\\", None), robots={"a": (2, 1)}, target=(1, 1))
    assert ends(puzzle) == {"up": (0, 1)}
    assert "for ever" in verify(puzzle, "a left").message


@engines
def test_a_robot_crosses_its_own_start(engine):
    diagonals = (1, 2, "/", None), (0, 2, "\\", None), (0, 1, "/", None)
    puzzle = mirrors(*diagonals, robots={"a": (1, 1)}, target=(2, 1), rule="turn")
    assert solve(puzzle, engine=engine).moves == (("a", "right", (1, 1), (2, 1)),)


@engines
def test_a_target_on_a_diagonal_is_met_at_the_start_or_never(engine):
    game = parse("DCFE+4F+149D963A+8A").replace(lead="red", rule="plain")
    cell = game.diagonals[0][:2]
    result = solve(game.replace(target=cell), engine=engine)
    assert (result.status, result.states) == ("no_solution", 0)
    assert solve(game.replace(also={"blue": cell}), engine=engine).states == 0
    there = game.replace(target=cell, robots={**game.robots, "red": cell})
    assert solve(there, engine=engine).length == 0
    assert solve(there.replace(rule="turn"), engine=engine).status == "no_solution"


@engines
def test_the_tiles_diagonals_count(engine):
    game = parse("DCFE+4F+149D963A+8A")
    assert [solve(each, engine=engine).length for each in (game, game.replace(diagonals=()))] == [
        3,
        4,
    ]


@engines
def test_a_rebound_is_barred_whatever_came_between_and_play_forgets_it(engine):
    puzzle = mirrors(robots={"a": (2, 0), "b": (0, 0)}, target=(2, 0), rebound=False)
    made = "a right, b right"
    assert "rebound" in verify(puzzle, f"{made}, a left").message
    assert solve(puzzle, after=made, engine=engine).length > 1
    assert hint(puzzle, after=made, engine=engine).length > 1
    assert solve(play(puzzle, made), engine=engine).length == 1


@engines
def test_further_targets_are_met_at_the_same_moment(engine):
    puzzle = mirrors(robots={"a": (2, 0), "b": (0, 0)}, target=(1, 0), also={"b": (0, 2)})
    assert [move[:2] for move in solve(puzzle, engine=engine).moves] == [
        ("a", "up"),
        ("b", "right"),
    ]
    assert "robot b is on [0, 0], not on its target" in verify(puzzle, "a up").message


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rebound": False}, "rebounds"),
        ({"also": {"b": (1, 1)}}, "further"),
        ({"diagonals": [(1, 1, "/", None)]}, "diagonals"),
    ],
)
def test_the_packed_engine_refuses_each_by_name(change, words):
    with pytest.raises(PuzzleError, match=f"does not take .*{words}"):
        solve(mirrors(robots={"a": (2, 0), "b": (0, 1)}).replace(**change), engine="packed")


def test_a_row_whose_lead_has_a_further_target_is_named():
    puzzle = mirrors(robots={"a": (2, 0), "b": (0, 1)}, also={"b": (2, 2)})
    rows = [[(2, 0), (0, 1)]] * 2
    assert ricochet_solver.solve_array(puzzle, rows, leads=[0, -1]).lengths.tolist() == [3, 3]
    with pytest.raises(PuzzleError, match="row 1: also: 'b' is the lead"):
        ricochet_solver.solve_array(puzzle, rows, leads=[0, 1])


@given(st.one_of(variants(sides=(2, 6), robots=(1, 3)), variants(sides=(5, 12), robots=(1, 2))))
def test_the_engines_agree(puzzle):
    check_against_python(puzzle if len(puzzle.robots) < 3 else puzzle.replace(limit=9))


@costly
@given(st.one_of(variants(sides=(3, 4), robots=(4, 8)), variants(sides=(5, 16), robots=(4, 8))))
def test_the_engines_agree_on_crowded_boards(puzzle):
    puzzle = puzzle.replace(limit=4)
    check_against_python(puzzle)
    check_same_solutions(puzzle)


@costly
@given(variants(sides=(17, 24), robots=(1, 5)))
def test_the_engines_agree_on_more_than_256_cells(puzzle):
    puzzle = puzzle.replace(limit=(None, 8, 6, 4, 4)[len(puzzle.robots) - 1])
    check_against_python(puzzle)
    check_same_solutions(puzzle)


def check_same_solutions(puzzle):
    compiled, python = ([r.moves for r in solutions(puzzle, engine=e)] for e in ("auto", "python"))
    assert sorted(compiled) == sorted(python)


def test_keys_of_just_32_bits_have_no_false_parents():
    for puzzle in [each for each in boards("diagonals") if len(each.robots) == 5][:20]:
        ways = [result.moves for result in solutions(puzzle) if replays(puzzle, result)]
        assert len(set(ways)) == len(list(solutions(puzzle))) > 0


def test_the_widest_keys_fit():
    robots = {name: (127 - 9 * i, 127 - i) for i, name in enumerate("abcde")}
    diagonals = [(64, 64 + i, "/", name) for i, name in enumerate(robots)]
    puzzle = Puzzle(128, 128, robots, (1, 127), None, diagonals=diagonals, rule="turn", limit=5)
    for each in (puzzle, puzzle.replace(rebound=False)):
        assert solve(each).length == 3
        check_same_solutions(each)


@costly
@given(TINY)
def test_all_solutions_and_first_moves_equal_brute_force(puzzle):
    check_against_brute_force(puzzle)


@costly
@given(variants(sides=(6, 16), robots=(3, 4), limits=False))
def test_the_bounds_change_no_length_without_rebounds(puzzle):
    puzzle = puzzle.replace(diagonals=(), also={}, rebound=False, limit=10)
    lengths = set()
    for tuning in (NO_TABLES, {}, PAIRS):
        with tuned(**tuning):
            lengths |= {solve(puzzle).length, next((r.length for r in solutions(puzzle)), None)}
    assert len(lengths) == 1


@given(TINY, st.randoms(use_true_random=True))
def test_no_heuristic_is_above_what_a_round_still_needs(puzzle, rng):
    puzzle = puzzle.replace(limit=None)
    for way in brute_force(puzzle)[:3]:
        for made in range(len(way)):
            left = len(way) - made
            for engine in ("layered", "python"):
                assert solve(puzzle, after=way[:made], engine=engine).length == left
                short = puzzle.replace(limit=rng.randrange(made, len(way)))
                assert 0 < solve(short, after=way[:made], engine=engine).lower_bound <= left


@given(TINY, st.randoms(use_true_random=True))
def test_a_continued_round_keeps_its_history(puzzle, rng):
    played = Round(puzzle)
    for _ in range(rng.randint(1, 3)):
        if moves := played.legal_moves():
            played.move(*rng.choice(moves)[:2])
    result = solve(puzzle, after=played.moves)
    assert result.length == solve(puzzle, after=played.moves, engine="python").length
    assert result.moves is None or verify(puzzle, [*played.moves, *result.moves]).valid


@costly
@given(st.one_of(variants(sides=(4, 10), robots=(2, 5)), variants(sides=(17, 20), robots=(2, 3))))
def test_moves_and_states_do_not_depend_on_the_threads_or_the_build(puzzle):
    puzzle = puzzle.replace(limit=7)
    for bounds in ({}, PAIRS):
        results = set()
        for build, jobs in zip(builds() * 3, (1, 2, 5), strict=False):
            with tuned(build, **bounds, threads_after=20, piece=7, chunk=3):
                result = solve(puzzle, jobs=jobs)
                results.add((result, result.states))
        assert len(results) == 1


def test_a_pool_of_threads_gives_the_same():
    puzzles = [*boards("diagonals"), *boards("variants"), *boards("rebound")]
    assert list(solve_many(puzzles, jobs=2)) == list(map(solve, puzzles))


@pytest.mark.parametrize("tuning", [{}, NUMBERED])
def test_any_allocation_may_fail(tuning):
    puzzle = boards("several")[0].replace(rebound=False, diagonals=[(3, 3, "/", "red")])
    length = solve(puzzle).length
    for failing in count(1):
        with tuned(failing_allocation=failing, **tuning):
            result = next(solutions(puzzle))
            assert solve(puzzle).status in ("solved", "gave_up")
        if result.status != "gave_up":
            break
        assert result.lower_bound <= length
    assert failing > 10
    assert (result.length, replays(puzzle, result)) == (length, True)
