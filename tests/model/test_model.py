import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from support import SAMPLE, puzzles

import ricochet_solver
from ricochet_solver import Move, Puzzle, PuzzleError, hint, legal_moves, parse, play, solve
from ricochet_solver.model.names import robot_meant

SMALL = {"width": 3, "height": 2, "robots": {"a": (0, 0)}, "target": (1, 2), "lead": "a"}


def test_the_public_names_are_the_contracts():
    assert set(ricochet_solver.__all__) == {
        *("Puzzle", "Move", "Result", "PuzzleError", "parse", "load", "dumps", "legal_moves"),
        *("play", "solve", "solutions", "hint", "generate", "solve_many", "solve_array"),
        *("Board", "Verdict", "verify", "verify_many", "draw", "survey", "step_array"),
    }
    assert all(callable(getattr(ricochet_solver, name)) for name in ricochet_solver.__all__)


def test_equality_ignores_name_meta_and_the_spelling_of_walls():
    one = Puzzle(**SMALL, walls=[(0, 1, "right")], name="one", meta={"a": []})
    other = Puzzle(**SMALL, walls=[[0, 2, "left"], (0, 1, "right"), (0, 0, "up")])
    assert one == other
    assert hash(one) == hash(other)
    assert other.walls == ((0, 1, "right"),)


@pytest.mark.parametrize(
    "change",
    [{"limit": 3}, {"rule": "turn"}, {"lead": None}, {"blocks": [(0, 1)]}, {"target": (0, 2)}],
)
def test_equality_sees_everything_else(change):
    assert Puzzle(**SMALL).replace(**change) != Puzzle(**SMALL)


@given(puzzles())
def test_values_survive_pickle_copy_and_repr(puzzle):
    assert (
        pickle.loads(pickle.dumps(puzzle)) == copy.deepcopy(puzzle) == eval(repr(puzzle)) == puzzle
    )
    for value in (solve(puzzle), hint(puzzle, level=3)):
        assert pickle.loads(pickle.dumps(value)) == value
        assert hash(copy.deepcopy(value)) == hash(value)


def test_values_are_immutable():
    puzzle = parse(SAMPLE)
    for value, name in ((puzzle, "limit"), (puzzle, "width"), (solve(puzzle), "length")):
        with pytest.raises(AttributeError):
            setattr(value, name, 1)
    with pytest.raises(TypeError):
        puzzle.robots["1"] = (0, 0)


def test_numpy_numbers_become_plain_ones():
    puzzle = Puzzle(np.int64(3), 2, {"a": np.array([0, 0])}, np.array([1, 2], np.uint8), "a")
    assert repr(puzzle) == repr(Puzzle(**SMALL))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"width": 129}, "width is 129, but must be from 1 to 128"),
        ({"height": True}, "height must be a whole number"),
        ({"limit": 1_000_001}, "must be from 0 to 1,000,000"),
        ({"robots": {}}, "at least 1 robot"),
        ({"robots": {"a": (0, 0), "b": (0, 0)}}, "'a' and 'b' are both on [0, 0]"),
        ({"robots": {"a": (-1, 0)}}, "off the board"),
        ({"robots": {"a": "00"}}, "must be [row, column]"),
        ({"width": 33, "robots": {str(i): (0, i) for i in range(33)}}, "the limit is 32"),
        ({"blocks": [(1, 2)]}, "the target at [1, 2] is on a block"),
        ({"walls": [(0, 0, "north")]}, "up, right, down or left"),
        ({"walls": [(2, 0, "up")]}, "off the board"),
        ({"lead": "b"}, "'b' is not one of the robots"),
        ({"rule": "ricochet"}, "plain or turn"),
    ],
)
def test_bad_values_are_refused_with_their_cause(change, words):
    with pytest.raises(PuzzleError) as error:
        Puzzle(**SMALL | change)
    assert words in str(error.value)


def test_a_move_that_goes_nowhere_is_not_legal():
    assert legal_moves(parse("2 3 2 9 12. ..X")) == [
        Move("1", "down", (0, 0), (1, 0)),
        Move("2", "right", (0, 1), (0, 2)),
        Move("2", "down", (0, 1), (1, 1)),
    ]


def test_play_gives_a_fresh_puzzle():
    puzzle = parse(SAMPLE)
    reached = puzzle.replace(robots={"1": (2, 3), "2": (0, 4)})
    assert play(puzzle, "2 right, 1 up") == play(puzzle, [("2", "right"), ("1", "up")]) == reached
    with pytest.raises(PuzzleError, match="move 1"):
        play(puzzle, "2 up")


def test_puzzles_and_results_draw_themselves():
    assert parse(SAMPLE)._repr_svg_().startswith("<svg")
    assert "6 moves" in solve(parse(SAMPLE))._repr_svg_()


@pytest.mark.parametrize("others", [{}, {"a": (0, 0), "A": (15, 15)}])
def test_a_diagonal_lets_its_robot_through_in_any_letter_case(others):
    robots = {"red": (1, 4), "green": (9, 13), "blue": (9, 6), "yellow": (3, 10)}
    lower = Puzzle(16, 16, robots | others, (2, 5), "green", tiles=["2D", "1D", "4D", "3D"])
    titled = lower.replace(
        robots={name.title(): at for name, at in robots.items()} | others, lead="Green"
    )
    assert solve(titled).length == solve(lower).length == 9
    assert parse(ricochet_solver.dumps(titled)) == titled


def test_a_black_diagonal_lets_silver_through():
    puzzle = Puzzle(4, 3, {"silver": (0, 0)}, (0, 3), "silver", diagonals=[(0, 1, "\\", "black")])
    assert (solve(puzzle).length, puzzle.diagonals[0][3]) == (1, "silver")


def test_bytes_are_not_a_list_of_blocks():
    with pytest.raises(PuzzleError, match="blocks must be a list"):
        Puzzle(**SMALL, blocks=bytes(6))


def test_a_board_takes_arrays_beside_its_tiles():
    tiles, nothing = ["1A", "2A", "3A", "4D"], np.empty((0, 4))
    board = ricochet_solver.Board(
        16, 16, np.array([[0, 0]]), nothing, diagonals=nothing, tiles=tiles
    )
    assert (board.blocks[0], board.tiles, len(board.targets), len(board.diagonals)) == (
        (0, 0),
        None,
        17,
        2,
    )


def test_a_board_keeps_its_targets_names_with_one_more_wall_and_equality_ignores_them():
    board = parse("4235+40+D8AD65BB+63").board
    changed = board.replace(walls=[*board.walls, (0, 0, "down")])
    assert (changed.tiles, changed.targets) == (None, board.targets)
    assert board.replace(targets={}) == board != changed
    for each in (board, changed, ricochet_solver.Board(16, 16, tiles=board.tiles)):
        for again in (pickle.loads(pickle.dumps(each)), eval(repr(each), vars(ricochet_solver))):
            assert (again, again.targets, repr(again)) == (each, each.targets, repr(each))


def test_a_printed_target_finds_its_robot_in_any_letter_case():
    tiles = '"tiles": ["1A", "4B", "3B", "2B"]'
    text = "{" + tiles + ', "target": "blue triangle", "robots": {"Blue": [11, 13]}}'
    assert parse(text).lead == "Blue"


def test_a_verdict_is_a_value():
    puzzle = parse(SAMPLE)
    verdict = ricochet_solver.verify(puzzle, solve(puzzle).moves)
    verdict.robots["1"] = (0, 0)
    assert (verdict.valid, verdict.shortest, verdict.robots["1"]) == (True, 6, puzzle.target)
    assert {pickle.loads(pickle.dumps(verdict))} == {verdict}
    unread = ricochet_solver.verify(puzzle, "?!")
    assert (unread.valid, unread.length, unread.failed_move) == (False, 0, None)


def test_a_huge_name_is_not_lowered_for_every_word():
    class Huge(str):
        def lower(self):
            raise AssertionError

    assert robot_meant("BLACK", [Huge("a" * 100), "Silver"]) == "Silver"
