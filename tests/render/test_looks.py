"""The letters, colours and names of robots, and that they can be typed back."""

import colorsys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ricochet_solver.render.looks import GAME_COLOURS, robot_looks
from ricochet_solver.render.names import shown

NAMES = st.text(min_size=1, max_size=3) | st.sampled_from(
    [*GAME_COLOURS, "Red", "Black", "rose", "r", "k", "K", "X", "xena", "up", "1", "robot-1", "§"]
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
    assert "".join(look.letter for look in robot_looks(names).values()) == letters


def test_a_robot_named_after_a_colour_has_it_and_the_others_take_what_is_left():
    looks = robot_looks(["1", "RED", "2", "Black"])
    expected = [GAME_COLOURS[name] for name in ("green", "red", "blue", "black")]
    assert [look.colour for look in looks.values()] == expected


@pytest.mark.parametrize("order", [1, -1])
def test_the_generators_further_robots_have_the_colours_of_their_names(order):
    looks = robot_looks(
        ["1", "red", "green", "blue", "yellow", "orange", "purple", "teal"][::order]
    )
    for name, degrees in ("orange", 30), ("teal", 180), ("purple", 275):
        hue = colorsys.rgb_to_hsv(*bytes.fromhex(looks[name].colour.fill[1:]))[0]
        assert 360 * hue == pytest.approx(degrees, abs=15)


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


def test_a_name_is_cut_where_accents_pile_up():
    assert shown("Vie\u0323\u0302t", 20) == "Vie\u0323\u0302t"
    assert shown("e" + "\u0301" * 9 + "x", 20) == "e\u0301\u0301\u0301…"
