"""The letters, colours and names of robots, and that they can be typed back."""

import colorsys
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from render_support import DEMO, fewer_examples, wandered
from support import DIRECTIONS

from ricochet_solver import Puzzle, PuzzleError, play, verify
from ricochet_solver.model.features import FEATURES, Feature, Supports
from ricochet_solver.render import scene
from ricochet_solver.render.histogram import histogram_svg, histogram_text
from ricochet_solver.render.scene import GAME_COLOURS, Scene, robot_styles, shortened
from ricochet_solver.render.svg import draw_svg
from ricochet_solver.render.terminal import draw_text

NAMES = st.text(min_size=1, max_size=3) | st.sampled_from(
    [*GAME_COLOURS, "Red", "Black", "rose", "kate", "xena", "up", "r1", "robot-1", *"rkKX1§"]
)


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (["red", "GREEN", "Blue", "yellow", "silver", "black"], "RGBYSK"),
        (["1", "2", "3"], "123"),
        (["robot-1", "robot-2"], "12"),
        (["rover", "red", "Émile"], "ORE"),
        (["a", "A", "x", "漢"], "BACF"),
    ],
)
def test_a_robot_takes_its_letter_from_its_name(names, letters):
    assert "".join(style.letter for style in robot_styles(names).values()) == letters


def test_a_robot_named_after_a_colour_has_it_and_the_others_take_what_is_left():
    styles = robot_styles(["1", "RED", "2", "Black"])
    expected = [GAME_COLOURS[name] for name in ("green", "red", "blue", "black")]
    assert [style.colour for style in styles.values()] == expected


@pytest.mark.parametrize("order", [1, -1])
def test_the_generators_further_robots_have_the_colours_of_their_names(order):
    styles = robot_styles(
        ["1", "red", "green", "blue", "yellow", "orange", "purple", "teal"][::order]
    )
    for name, degrees in ("orange", 30), ("teal", 180), ("purple", 275):
        hue = colorsys.rgb_to_hsv(*bytes.fromhex(styles[name].colour.fill[1:]))[0]
        assert 360 * hue == pytest.approx(degrees, abs=15)


@fewer_examples
@given(st.sets(NAMES, max_size=8))
def test_no_two_robots_share_a_letter_or_a_colour(names):
    styles = robot_styles(sorted(names)).values()
    assert len({style.letter for style in styles} - {"X"}) == len(names)
    assert len({style.colour for style in styles}) == len(names)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("abcdef", "abcdef"), ("abcdefg", "abcde…"), ("漢字漢字", "漢字…"), ("a\nb", "a\\nb")],
)
def test_a_name_is_cut_to_its_columns(name, expected):
    assert shortened(name, 6) == expected


def test_a_name_is_cut_where_accents_pile_up():
    assert shortened("Vie\u0323\u0302t", 20) == "Vie\u0323\u0302t"
    assert shortened("e" + "\u0301" * 9 + "x", 20) == "e\u0301\u0301\u0301…"


@fewer_examples
@given(st.lists(NAMES, min_size=1, max_size=8, unique=True), st.sampled_from(DIRECTIONS))
def test_verify_takes_what_a_drawing_calls_a_robot(names, direction):
    robots = {name: (i + 1, i + 1) for i, name in enumerate(names)}
    puzzle = Puzzle(10, 10, robots, (0, 0), None)
    for name, style in Scene(puzzle).styles.items():
        expected = dict(play(puzzle, [(name, direction)]).robots)
        for label in {style.letter, style.name}:
            if not label.endswith("…"):
                assert verify(puzzle, f"{label} {direction}").robots == expected, label


@pytest.mark.parametrize(
    "names", [["red", "blue", "black"], ["1", "2", "3"], ["red", "rose", "up"], ["u", "d", "l"]]
)
def test_the_packed_list_of_moves_can_be_typed_back(names):
    puzzle = Puzzle(16, 16, {name: (i + 1, i + 1) for i, name in enumerate(names)}, (9, 9), None)
    result = wandered(puzzle, 12)
    listed = draw_text(puzzle, result, colour=False, lines=30).partition("12 moves.")[2]
    assert play(puzzle, listed) == play(puzzle, result.moves)


def test_a_rule_that_drawings_have_not_learnt_is_refused_by_name(monkeypatch):
    monkeypatch.setitem(FEATURES, "ice", Feature(lambda puzzle: True, "ice"))
    monkeypatch.setattr(scene, "_SUPPORTS", Supports(" ".join(scene._SUPPORTS.names)))
    with pytest.raises(PuzzleError, match="a drawing does not take ice"):
        draw_svg(DEMO)
    with pytest.raises(PuzzleError, match="a drawing does not take ice"):
        draw_text(DEMO, colour=False)


def test_a_histogram_has_a_bar_for_the_smallest_count_and_none_for_zero():
    _, zero, one, _ = histogram_text([0, 1, 10**9], 0).split("\n")
    assert (zero.split(), one.split()) == (["0", "0"], ["1", "1", "▏"])
    assert re.findall(r'width="(\d+)" height="13"', histogram_svg([0, 1, 10**9], 0)) == [
        "0",
        "1",
        "380",
    ]
