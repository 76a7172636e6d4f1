"""No level is another one turned, mirrored or with its robots renamed."""

import io
from random import Random

import pytest
from support import ricochet

from ricochet_solver import Board, generate, load, solve
from ricochet_solver.generator.deals import deal, every_deal, fingerprint
from ricochet_solver.generator.recipe import Recipe

CROSS = Board(3, 3, diagonals=[(1, 1, "/", None)], targets={"vortex": (0, 0), "red dot": (2, 2)})


def test_a_tiny_board_has_eleven_levels_of_two_moves():
    command = "generate --board walls --size 3x3 --robots 1 --length 2 --count 200"
    status, output, errors = ricochet(*command.split())
    levels = [level.canonical() for level in load(io.StringIO(output))]
    assert (status, len(levels), len(set(levels))) == (3, 11, 11)
    assert errors == "ricochet: no more were found, with 189 of 200 puzzles missing\n"


@pytest.mark.parametrize(
    "options",
    [
        {"board": "walls", "size": "3x3", "robots": 2},
        {"board": "contest", "size": "2x3", "robots": 3},
        {"board": "contest", "size": "3x3", "robots": 2, "also": {"2": (1, 1)}},
        {"on": Board(4, 3, targets={"vortex": (0, 0), "red dot": (2, 3), "green dot": (0, 3)})},
        {"on": CROSS, "robots": 2},
        {"robots": 1},
    ],
)
def test_fingerprints_are_equal_just_where_the_canonical_forms_are(options):
    recipe, rng = Recipe(**options), Random(1)
    puzzles = {deal(recipe, rng) for _ in range(400)}
    pairs = {(fingerprint(puzzle), puzzle.canonical()) for puzzle in puzzles}
    assert len(pairs) == len(dict(pairs)) == len({form for _, form in pairs}) < len(puzzles)


@pytest.mark.parametrize("rebound", [True, False], ids=["sampled", "listed"])
def test_a_symmetric_board_gives_each_of_its_levels_once(rebound):
    options = {"on": Board(4, 4), "robots": 2, "length": (4, 5), "rebound": rebound}
    found = list(generate(**options, count=9999, seed=1))
    assert len({level.canonical() for level in found}) == len(found) > 20
    uncovered = {it.canonical() for it in found if it.target not in it.robots.values()}
    every = every_deal(Recipe(**options), mutated=False)
    assert uncovered == {it.canonical() for it in every if solve(it).length in (4, 5)}
    fewer = list(generate(**options, count=len(found) - 5, seed=1, jobs=1))
    assert len({level.canonical() for level in fewer}) == len(found) - 5
