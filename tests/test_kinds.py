"""Simplest and distinct solutions."""

import json
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, SAMPLE, brute_force, puzzles, replays, ricochet, variants

from ricochet_solver import Puzzle, hint, parse, solutions, solve

LONG = "0765+42+2E21BD0F+93"
# Eight robots that each have to slide once, in any order: 40,320 solutions of one kind.
ANY_ORDER = Puzzle(
    3,
    8,
    {str(i): (i, 0) for i in range(8)},
    (0, 2),
    "0",
    also={str(i): (i, 2) for i in range(1, 8)},
)


def kind(moves):
    return tuple(sorted(moves, key=lambda move: move.robot))


def cost(moves):
    return len({move.robot for move in moves}), sum(a.robot != b.robot for a, b in pairwise(moves))


@given(
    st.one_of(
        puzzles(sides=(3, 5), robots=(2, 3)),
        variants(sides=(3, 4), robots=(2, 3)),
        variants(sides=(2, 3), robots=(4, 4), rules=("plain",)),
    )
)
def test_they_equal_a_brute_force_enumeration(puzzle):
    ways, cheapest = brute_force(puzzle), {}
    for way in sorted(ways, key=cost):
        cheapest.setdefault(kind(way), cost(way))
    listed = [result.moves for result in solutions(puzzle, distinct=True)]
    assert set(listed) <= set(ways)
    assert {kind(moves): cost(moves) for moves in listed} == cheapest
    assert list(map(cost, listed)) == list(cheapest.values())
    for engine in ("layered", "python"):
        assert [r.moves for r in solutions(puzzle, distinct=True, engine=engine)] == listed
        assert solve(puzzle, simplest=True, engine=engine).moves == next(iter(listed), None)


def test_the_24_move_position_has_12_kinds():
    results = list(solutions(parse(LONG), distinct=True))
    assert len({kind(result.moves) for result in results}) == len(results) == 12
    assert all(replays(parse(LONG), result) for result in results)


def test_reorderings_are_one_kind():
    assert [result.length for result in solutions(ANY_ORDER, distinct=True)] == [8]


def test_a_hint_names_no_robot_too_many():
    assert ricochet("hint", "0635+40+29E9479E+14", "--level", 2) == (0, "red\n", "")


@pytest.mark.parametrize(
    "cap", [("_SIMPLIFY_MAX_ITEMS", 5), ("_SIMPLIFY_MAX_STATES", {"packed": -(10**6)})]
)
def test_a_hint_falls_back_on_any_shortest_solution(monkeypatch, cap):
    monkeypatch.setattr(sys.modules["ricochet_solver.solve"], *cap)
    puzzle = parse(SAMPLE)
    assert hint(puzzle, level=4).moves == solve(puzzle).moves != solve(puzzle, simplest=True).moves


def test_running_out_is_giving_up_with_the_length_as_the_bound(monkeypatch):
    monkeypatch.setattr("ricochet_solver.engines.shortest._BYTES_AN_ITEM", 1 << 50)
    result = solve(parse(SAMPLE), simplest=True)
    assert (result.status, result.lower_bound, result.moves) == ("gave_up", 6, None)
    assert [result.status for result in solutions(parse(SAMPLE), distinct=True)] == ["gave_up"]


@pytest.mark.parametrize("options", [["--all", "--distinct"], ["--distinct"]])
def test_the_command_lists_them(options):
    status, output, _ = ricochet("solve", "--json", *options, stdin=SAMPLE)
    expected = [result.moves for result in solutions(parse(SAMPLE), distinct=True)]
    printed = [
        [move["robot"] for move in json.loads(line)["moves"]] for line in output.splitlines()
    ]
    assert (status, printed) == (0, [[move.robot for move in moves] for moves in expected])


def test_the_command_gives_the_simplest_of_each_puzzle():
    text = f"{SAMPLE}\n1 3 1 10 1X.\n"
    simplest = ricochet("solve", "--moves", "--simplest", stdin=text)[1].splitlines()
    assert simplest == [
        ricochet("solve", "--distinct", stdin=SAMPLE)[1].splitlines()[0],
        "NO SOLUTION",
    ]
    assert ricochet("solve", "--all", "--simplest", stdin=SAMPLE)[0] == 2


def test_two_ways_to_one_cell_are_two_kinds():
    output = ricochet("solve", "--distinct", CASES / "misread" / "two-ways-to-one-cell.txt")[1]
    assert output == "1: red up\n1: red right\n"
