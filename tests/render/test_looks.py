"""The letters, colours and names of robots, and that they can be typed back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from render_support import (
    svg_words,
    wandered,
)
from support import DIRECTIONS

from ricochet_solver import (
    Puzzle,
    draw,
    play,
    solve,
    verify,
)
from ricochet_solver.render.looks import GAME_COLOURS, robot_looks
from ricochet_solver.render.names import shown
from ricochet_solver.render.terminal import draw_text

NAMES = st.text(min_size=1, max_size=3) | st.sampled_from(
    [*GAME_COLOURS, "Red", "Black", "rose", "r", "k", "K", "X", "xena", "up", "1", "robot-1", "§"]
)


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (["red", "GREEN", "Blue", "yellow", "silver"], "RGBYS"),
        (["1", "2", "3"], "123"),
        (["robot-1", "robot-2"], "12"),
        (["rover", "red", "Émile"], "§†É"),
        (["a", "A", "x", "漢"], "aAx§"),
    ],
)
def test_a_robot_has_a_letter_that_names_it_or_else_a_sign(names, letters):
    assert "".join(look.letter for look in robot_looks(names).values()) == letters


@given(st.lists(NAMES, min_size=1, max_size=8, unique=True), st.sampled_from(DIRECTIONS))
def test_verify_takes_what_a_drawing_calls_a_robot(names, direction):
    robots = {name: (i + 1, i + 1) for i, name in enumerate(names)}
    puzzle = Puzzle(10, 10, robots, (0, 0), None)
    for name, look in robot_looks(names).items():
        expected = dict(play(puzzle, [(name, direction)]).robots)
        for label in {look.typed, look.name}:
            if not label.endswith("…"):
                assert verify(puzzle, f"{label} {direction}").robots == expected, label
        if not look.letter.isalnum():
            assert verify(puzzle, f"{look.name} up, {look.letter} left").length == 0


@pytest.mark.parametrize(
    "names", [["red", "blue", "black"], ["1", "2", "3"], ["red", "rose", "up"], ["u", "d", "l"]]
)
def test_the_packed_list_of_moves_can_be_typed_back(names):
    puzzle = Puzzle(16, 16, {name: (i + 1, i + 1) for i, name in enumerate(names)}, (9, 9), None)
    result = wandered(puzzle, 12)
    listed = draw_text(puzzle, result, colour=False, lines=30).partition("12 moves.")[2]
    assert play(puzzle, listed) == play(puzzle, result.moves)


def test_a_list_of_moves_names_a_robot_that_has_no_letter():
    puzzle = Puzzle(3, 2, {"red": (0, 0), "rose": (1, 0)}, (1, 2), "rose")
    assert "rose right" in svg_words(draw(puzzle, "rose right"))
    assert "1 (†) → rose right (1, 2)" in draw_text(puzzle, solve(puzzle), colour=False)


def test_a_robot_named_after_a_colour_has_it_and_the_others_take_what_is_left():
    looks = robot_looks(["1", "RED", "2", "Black"])
    expected = [GAME_COLOURS[name] for name in ("green", "red", "blue", "black")]
    assert [look.colour for look in looks.values()] == expected


@given(st.sets(NAMES, max_size=8))
def test_no_two_robots_share_a_letter_or_a_colour(names):
    looks = robot_looks(sorted(names)).values()
    assert len({look.letter for look in looks} - {"X"}) == len(names)
    assert len({look.colour for look in looks}) == len(names)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("abcdef", "abcdef"), ("abcdefg", "abcde…"), ("漢字漢字", "漢字…"), ("a\nb", "a\\nb")],
)
def test_a_name_is_cut_to_its_columns(name, expected):
    assert shown(name, 6) == expected
