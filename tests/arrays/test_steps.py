"""`step_array`, and boards as planes."""

from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from learning_support import SMALL, move_of
from support import DIRECTIONS, puzzles, slide_table, variants
from tuning import builds

from ricochet_solver import Board, Puzzle, PuzzleError, engines, step_array
from ricochet_solver.arrays import steps
from ricochet_solver.model.cells import AXES
from ricochet_solver.model.features import FEATURES, Feature, Supports
from ricochet_solver.model.round import Round

START = [list(cell) for cell in SMALL.robots.values()]


@pytest.fixture(
    scope="module", params=[*builds(), None], ids=lambda core: getattr(core, "__name__", "python")
)
def core(request):
    with (
        mock.patch.object(engines, "core", request.param),
        mock.patch.object(engines, "_warn_once"),
    ):
        yield


def test_every_action_ends_where_the_table_of_slides_says(core):
    for puzzle, slides in slide_table():
        cells, count = [*map(list, puzzle.robots.values())], len(slides)
        headings, turned = np.full((count, len(cells)), -1), np.zeros((count, len(cells)), int)
        stepped = step_array(
            puzzle, [cells] * count, range(count), headings=headings, turned=turned
        )
        for action, slid in enumerate(slides):
            robot, ends = action // 4, cells.copy()
            history = -1, 0
            if slid:
                *ends[robot], heading, has_turned = slid
                history = DIRECTIONS.index(heading), 3 if has_turned else AXES[heading]
            assert (stepped.robots[action].tolist(), stepped.moved[action]) == (ends, bool(slid))
            assert (headings[action, robot], turned[action, robot]) == history


def test_a_rule_that_it_does_not_know_is_refused(monkeypatch):
    monkeypatch.setitem(FEATURES, "ice", Feature(lambda puzzle: True, "ice"))
    monkeypatch.setattr(steps, "_SUPPORTS", Supports(" ".join(steps._SUPPORTS.names)))
    with pytest.raises(PuzzleError, match="step_array does not take ice"):
        step_array(SMALL, [START], [1])


@settings(max_examples=20)
@given(variants(sides=(3, 6)))
def test_headings_and_turns_carry_from_call_to_call(core, puzzle):
    played, robots = Round(puzzle), [list(puzzle.robots.values())]
    headings = np.full((1, len(puzzle.robots)), -1, dtype=np.int8)
    turned = np.zeros(headings.shape, dtype=np.uint8)
    for action in np.random.default_rng(0).integers(4 * len(puzzle.robots), size=25):
        robots, moved = step_array(puzzle, robots, [action], headings=headings, turned=turned)
        if is_move := not played.slide(*move_of(puzzle, action)).fault:
            played.move(*move_of(puzzle, action))
        assert (moved[0], [*map(tuple, robots[0].tolist())]) == (is_move, [*played.robots.values()])
        assert [(*DIRECTIONS, None)[way] for way in headings[0]] == [
            played.headings.get(name) for name in puzzle.robots
        ]
        assert turned[0].tolist() == [*played.axes.values()]


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int64, np.uint64, ">i4"])
def test_any_integer_dtype_and_layout_comes_back_and_is_left_alone(dtype):
    puzzle = Puzzle(128, 128, {"a": (0, 0), "b": (1, 1)}, (5, 5), "a")
    robots = np.asfortranarray(np.array([[(127, 0), (127, 127)]] * 9000, dtype=dtype))
    stepped = step_array(puzzle, robots, np.array([1, 4, 2] * 3000, dtype=dtype))
    ends = [[[127, 126], [127, 127]], [[127, 0], [0, 127]], [[127, 0], [127, 127]]]
    assert (stepped.robots.dtype, stepped.robots.tolist()) == (robots.dtype, ends * 3000)
    assert stepped.moved.tolist() == [True, True, False] * 3000
    assert (robots == ends[2]).all()


def test_no_rows_give_no_rows():
    assert [array.shape for array in step_array(SMALL, [], [])] == [(0, 3, 2), (0,)]


@pytest.mark.parametrize(
    ("robots", "actions", "words"),
    [
        ([[0, 0], [0, 0], [2, 2]], [0, 0], "row 1: .* are both on"),
        ([[0, 0], [1, 4], [2, 2]], [0, 0], "row 1: .* on a block"),
        ([[0, 6], [4, 5], [2, 2]], [0, 0], "row 1: .* off the board"),
        ([[5, 0], [4, 5], [2, 2]], [0, 0], "row 1: .* off the board"),
        ([[1, -1], [4, 5], [2, 2]], [0, 0], "row 1: .* off the board"),
        (START, [0, 12], "row 1: the action is 12, but must be from 0 to 11"),
        (START, [0, -1], "row 1: the action is -1"),
        (START, [0, 2**32], "row 1: the action is 4294967296"),
        (START, [0], r"actions must have the shape \(2,\)"),
        (START, [0.0, 1.0], "integer dtype"),
    ],
)
def test_a_bad_row_is_named_and_changes_no_history(core, robots, actions, words):
    headings, turned = np.full((2, 3), -1), np.zeros((2, 3), int)
    with pytest.raises(PuzzleError, match=words):
        step_array(SMALL, [START, robots], actions, headings=headings, turned=turned)
    assert ((headings == -1).all(), turned.any()) == (True, False)


@pytest.mark.parametrize(
    ("array", "words"),
    [
        ([[0, 0, 0]], "in place"),
        (np.array([[0, 4, 0]]), "row 0: .* is 4"),
        (np.zeros(3, int), "shape"),
    ],
)
@pytest.mark.parametrize("name", ["headings", "turned"])
def test_a_bad_history_is_refused(name, array, words):
    with pytest.raises(PuzzleError, match=words):
        step_array(SMALL, [START], [1], **{name: array})


@settings(max_examples=60)
@given(puzzles())
def test_planes_give_the_board_back_with_any_border(puzzle):
    below, right, blocks = puzzle.board.wall_planes()
    for cell in np.ndindex(puzzle.height, puzzle.width):
        sides = [puzzle.board.is_closed(cell, side) for side in ("down", "right")]
        assert [below[cell], right[cell], blocks[cell]] == [*sides, cell in puzzle.blocks]
    framed = np.insert(below, 0, True, axis=0), np.insert(right, 0, True, axis=1)
    for walls in (below, right), (below[:-1], right[:, :-1].astype(float)), framed:
        assert Board.from_wall_planes(*walls, blocks) == puzzle.board


@pytest.mark.parametrize(
    ("planes", "words"),
    [
        ([np.zeros((3, 4)), np.zeros((3, 5))], r"below has the shape \(3, 4\) and right \(3, 5\)"),
        ([np.zeros((3, 5)), np.zeros((4, 4)), np.zeros((3, 5))], r"blocks .* shape \(4, 5\)"),
        ([np.zeros(3), np.zeros(3)], "below must have rows and columns"),
        ([[[0]], [[0], [0, 1]]], "right .* is ragged"),
        ([[[0]], [[2]]], "right must hold only booleans"),
        ([np.zeros((1, 200))] * 2, "width is 200"),
    ],
)
def test_bad_planes_are_refused(planes, words):
    with pytest.raises(PuzzleError, match=words):
        Board.from_wall_planes(*planes)
