"""Puzzles of up to 32 robots, in every part of the package."""

import pickle
from random import Random

import numpy as np
import pytest
from support import ricochet

from ricochet_solver import (
    Puzzle,
    PuzzleError,
    draw,
    dumps,
    generate,
    legal_moves,
    parse,
    play,
    solve,
    solve_array,
    step_array,
    survey,
    verify,
)
from ricochet_solver.formats.names import robot_letters
from ricochet_solver.render.scene import robot_styles

NINE = "1..X\n2345\n6789"
NUMBERS = [str(number) for number in range(1, 33)]
NAMINGS = {
    "numbers": NUMBERS,
    "planning": [f"robot-{number}" for number in NUMBERS],
    "dealt": "red green blue yellow silver orange purple teal pink".split() + NUMBERS[9:],  # noqa: SIM905
    "initials": [f"{letter}{letter}{i % 10}" for i, letter in enumerate("abcfghijkmopqtyz" * 2)],
}


def crowd(names=NUMBERS):
    """Two rows of robots. The first reaches the target by going down and then right."""
    robots = {name: (i // 16 * 2, i % 16) for i, name in enumerate(names)}
    return Puzzle(16, 16, robots, (1, 15), names[0], walls=[(1, 0, "down")])


@pytest.mark.parametrize("text", [NINE, f"9 4 3 1\n{NINE}", "1234\n5678\n9..X"])
def test_nine_robots_have_digits(text):
    puzzle = parse(text)
    assert list(puzzle.robots) == NUMBERS[:9]
    assert parse(dumps(puzzle, "picture")) == puzzle


def test_a_crowd_may_take_one_move():
    assert ricochet("solve", "--moves", stdin=NINE) == (0, "1: 1 right\n", "")


@pytest.mark.parametrize("format", ["json", "asp", "pddl"])
def test_formats_with_names_hold_every_robot(format):
    puzzle = crowd(NAMINGS["planning"])
    assert parse(dumps(puzzle, format)) == puzzle == pickle.loads(pickle.dumps(puzzle))


@pytest.mark.parametrize(
    ("format", "most"),
    [("contest", 9), ("grid", 9), ("picture", 9), ("driftingdroids", 5), ("roboyard", 5)],
)
def test_a_format_whose_marks_run_out_refuses_by_name(format, most):
    puzzle = crowd(NUMBERS[: most + 1]).replace(walls=(), limit=9 if format == "contest" else None)
    with pytest.raises(PuzzleError, match=f"the {format} format cannot hold more than {most} rob"):
        dumps(puzzle, format)


@pytest.mark.parametrize("names", NAMINGS.values(), ids=NAMINGS)
def test_every_robot_has_its_own_letter_and_colour(names):
    puzzle, styles = crowd(names), robot_styles(names)
    for part in ("letter", "symbol"):
        assert len({getattr(style, part) for style in styles.values()}) == 32
    for shades in zip(*(style.colour[:4] for style in styles.values()), strict=True):
        assert len(set(shades)) == 32
    by_name = [(name, "down") for name in names[16:]]
    typed = ", ".join(f"{styles[name].letter} down" for name in names[16:])
    assert play(puzzle, typed) == play(puzzle, by_name)
    assert draw(puzzle, by_name).count("data-arrow") == 16


def test_names_that_take_every_initial_leave_letters_enough():
    names = [f"{letter}{i}" for i, letter in enumerate("ΓΔΘΛΞΠΣΦΨΩabcfghijkmopqtyzabcfgh")]
    assert len(set(robot_letters(names).values())) == 32


@pytest.mark.parametrize(
    "text", ["17 down, 32 down left", "17D 32DL", "17D32D32L", "3: 17 ↓ 32 ↓ 32 ←", "17-D, 32-D-L"]
)
def test_typed_moves_take_numbers_of_two_digits(text):
    robots = play(crowd(), text).robots
    assert (robots["17"], robots["32"]) == ((15, 0), (15, 1))


def test_options_place_robots_up_to_the_limit():
    options = [f"--robot={number}@{number // 8 + 1},{number % 8}" for number in range(2, 34)]
    board = "\n".join(["1......X", *["........"] * 5])
    assert ricochet("solve", *options[:-1], stdin=board) == (0, "1\n", "")
    assert "33 robots, but the limit is 32" in ricochet("solve", *options, stdin=board)[2]


def test_the_canonical_form_ignores_names_and_order():
    puzzle = crowd().replace(diagonals=[(5, 5, "/", "32")], also={"31": (9, 9)})
    names = dict(zip(NUMBERS, Random(0).sample(NAMINGS["planning"], 32), strict=True))
    robots = dict(sorted((names[name], cell) for name, cell in puzzle.robots.items()))
    changes = {"diagonals": [(5, 5, "/", names["32"])], "also": {names["31"]: (9, 9)}}
    assert (
        puzzle.replace(robots=robots, lead=names["1"], **changes).canonical() == puzzle.canonical()
    )


def test_arrays_move_and_label_every_robot():
    puzzle = crowd().replace(diagonals=[(5, 15, "/", "32"), (5, 14, "/", "32")])
    start, moves = list(puzzle.robots.values()), legal_moves(puzzle)
    steps = step_array(puzzle, [start] * 128, np.arange(128))
    assert [tuple(steps.robots[i, i // 4]) for i in np.flatnonzero(steps.moved)] == [
        move.end for move in moves
    ]
    labels = solve_array(puzzle, [start], first_moves=True)
    assert labels.lengths.tolist() == [solve(puzzle).length] == [2]
    assert np.argwhere(labels.first_moves[0]).tolist() == [[0, 2]]


def test_a_survey_refuses_a_crowd():
    with pytest.raises(PuzzleError, match="up to 4 robots, not 32"):
        survey(crowd())


def test_the_generator_deals_and_labels_a_crowd():
    for puzzle in generate(board="walls", size="8x8", robots=32, length=2, count=2, seed=1, jobs=1):
        assert list(puzzle.robots) == NAMINGS["dealt"]
        assert verify(puzzle, puzzle.meta["solution"]).shortest == 2


def test_the_environment_has_an_action_for_every_move():
    gym = pytest.importorskip("ricochet_solver.gym")
    env = gym.RicochetEnv(puzzles=[crowd()], optimal_moves=True, render_mode="rgb_array")
    _, info = env.reset(seed=0)
    assert info["action_mask"].sum() == len(legal_moves(crowd()))
    assert [env.step(action)[2] for action in (127 - 1, 2, 1)] == [False, False, True]
    assert env.render().ndim == 3
