import pytest
from hypothesis import given
from support import SAMPLE, boards, puzzles

from ricochet_solver import PuzzleError, hint, parse, solve


def test_each_level_tells_more_and_no_more():
    puzzle = parse(SAMPLE)
    moves = solve(puzzle, simplest=True).moves
    hints = [hint(puzzle, level=level) for level in (1, 2, 3, 4)]
    assert [(given.length, given.robots, given.moves) for given in hints] == [
        (6, None, None),
        (6, ("1", "2"), None),
        (6, ("1", "2"), moves[:1]),
        (6, ("1", "2"), moves),
    ]
    with pytest.raises(PuzzleError, match="level"):
        hint(puzzle, level=5)


def follow_hints(puzzle):
    made = []
    while moves := hint(puzzle, level=3, after=made).moves:
        made += moves
    assert hint(puzzle, after=made).length == (0 if moves is not None else None)
    assert len(made) == (solve(puzzle).length or 0)


@given(puzzles())
def test_following_the_next_move_solves_in_the_least_number(puzzle):
    follow_hints(puzzle)


def test_that_holds_on_the_game_board_under_the_turn_rule():
    for puzzle in [*boards("game4")[:40], *boards("vortex")]:
        follow_hints(puzzle.replace(rule="turn"))
