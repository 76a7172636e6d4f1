"""Slides, and which rule a puzzle has."""

import pytest
from hypothesis import given
from support import DIRECTIONS, SAMPLE, brute_force, ricochet, slide_table, variants

from ricochet_solver import Puzzle, parse, solve, verify
from ricochet_solver.model.round import Round, rule_matters

STRAIGHT = "1647+41+18698AA2+6D"  # Green can slide straight on to its target.


def test_the_models_slides_are_those_of_the_table():
    for puzzle, expected in slide_table():
        slides = [Round(puzzle).slide(name, way) for name in puzzle.robots for way in DIRECTIONS]
        assert expected == [
            None if it.fault else [*it.end, it.stretches[-1][0], len(it.stretches) > 1]
            for it in slides
        ]


def test_a_straight_slide_does_not_count_in_the_board_game():
    status, output, errors = ricochet("verify", STRAIGHT, "green right")
    assert (status, "no vertical move" in output, errors) == (1, True, "")
    assert ricochet("solve", STRAIGHT)[1] == "3\n"
    assert ricochet("solve", STRAIGHT, "--rule", "plain")[1] == "1\n"
    assert parse(SAMPLE).rule == "plain"


@pytest.mark.parametrize(
    ("given", "rule", "length"), [({}, "turn", 3), ({"rule": "plain"}, "plain", 1)]
)
def test_a_puzzle_that_is_given_tiles_has_the_turn_rule_unless_it_says(given, rule, length):
    game = parse(STRAIGHT)
    puzzle = Puzzle(16, 16, game.robots, game.target, "green", tiles=game.board.tiles, **given)
    assert (solve(puzzle).length, verify(puzzle, "green right").valid) == (length, length == 1)
    for same in eval(repr(puzzle)), puzzle.replace(tiles=["1A", "2A", "3A", "4A"]):
        assert same.rule == rule
    walls = Puzzle(16, 16, game.robots, game.target, "green", walls=game.walls)
    assert walls.rule == walls.replace(tiles=game.board.tiles).rule == "plain"


@given(variants(sides=(2, 4), robots=(1, 2)))
def test_the_rules_have_the_same_solutions_where_the_rule_does_not_matter(puzzle):
    plain, turn = (brute_force(puzzle.replace(rule=rule)) for rule in ("plain", "turn"))
    assert rule_matters(puzzle) or sorted(plain) == sorted(turn)
