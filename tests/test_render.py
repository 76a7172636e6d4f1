"""Drawings: SVG, terminal text and the tiles."""

import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import puzzles

from ricochet_solver import Puzzle, Result, legal_moves
from ricochet_solver.model.round import Round
from ricochet_solver.model.tiles import all_tiles
from ricochet_solver.render.looks import GAME_COLOURS, robot_looks
from ricochet_solver.render.names import shown, text_width
from ricochet_solver.render.svg import draw_svg
from ricochet_solver.render.svg.arrows import route
from ricochet_solver.render.svg.lanes import Lane, assign_lanes, is_horizontal
from ricochet_solver.render.terminal import draw_text
from ricochet_solver.render.tiles import draw_tiles

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = [
    '</text><script>alert("&")</script>',
    "]]>&amp;'",
    "\x1b[2J\x9b\x07\r\n",
    "\x00\ud800\uffff\u202e",
    "W" * 5000,
    "漢字" * 40,
    "e" + "\u0301" * 5000,
    " ",
]
DEMO = Puzzle(
    5,
    3,
    robots={"red": (2, 0), "blue": (0, 1)},
    target=(1, 4),
    lead="red",
    blocks=[(1, 1), (1, 2)],
    walls=[(0, 3, "right"), (0, 4, "down")],
    limit=9,
    name="demo",
)
DEMO_MOVES = [("blue", "right"), ("red", "right"), ("red", "up")]


def played(puzzle, moves):
    game = Round(puzzle)
    for move in moves:
        game.move(*move)
    return solved(game)


def wandered(puzzle, length, seed=0):
    """A result whose moves are legal but aimless, which crowds a drawing more than solutions do."""
    game, rng = Round(puzzle), random.Random(seed)
    while len(game.moves) < length and (moves := legal_moves(game.position())):
        game.move(*rng.choice(moves)[:2])
    return solved(game)


def solved(game):
    return Result(game.puzzle, "solved", len(game.moves), tuple(game.moves), "python", 0, 0.0)


def without_escapes(text):
    return re.sub(r"\x1b\[[0-9;]+m", "", text)


def svg_words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def marked(svg, attribute):
    return [node for node in ElementTree.fromstring(svg).iter() if attribute in node.attrib]


def assert_numbered_apart(svg, length):
    numbers = [str(number + 1) for number in range(length)]
    badges = marked(svg, "data-number")
    assert [head.get("data-arrow") for head in marked(svg, "data-arrow")] == numbers
    assert [badge.find(f"{SVG}text").text for badge in badges] == numbers
    boxes = [
        [float(badge[0].get(key)) for key in ("x", "y", "width", "height")] for badge in badges
    ]
    for (x, y, width, height), (x2, y2, width2, height2) in combinations(boxes, 2):
        assert x + width < x2 or x2 + width2 < x or y + height < y2 or y2 + height2 < y


def hostile_result():
    robots = {name: divmod(2 * i, 4) for i, name in enumerate(HOSTILE)}
    return wandered(Puzzle(4, 4, robots, (0, 0), HOSTILE[5], name="".join(HOSTILE)), 20)


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (["red", "GREEN", "Blue", "yellow", "silver", "black"], "RGBYSK"),
        (["1", "2", "3"], "123"),
        (["robot-1", "robot-2"], "12"),
        (["rover", "red", "Émile"], "ORE"),
        (["a", "A", "x", "漢"], "ABCD"),
    ],
)
def test_a_robot_takes_its_letter_from_its_name(names, letters):
    assert "".join(look.letter for look in robot_looks(names).values()) == letters


def test_a_robot_named_after_a_colour_has_it_and_the_others_take_what_is_left():
    looks = robot_looks(["1", "RED", "2", "Black"])
    expected = [GAME_COLOURS[name] for name in ("green", "red", "blue", "black")]
    assert [look.colour for look in looks.values()] == expected


@given(st.sets(st.text(min_size=1) | st.sampled_from(["red", "Red", "r", "X"]), max_size=8))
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


def test_a_small_solution_in_plain_text():
    assert draw_text(DEMO, played(DEMO, DEMO_MOVES), colour=False).split("\n") == [
        "demo",
        "    0   1   2   3   4",
        "  ┏━━━━━━━━━━━━━━━┳━━━┓",
        "0 ┃ ·  (B)────1►○ ┃ · ┃",
        "  ┃   ┏━━━━━━━┓   ┗━━━┫",
        "1 ┃ · ┃▒▒▒▒▒▒▒┃ ·  [X]┃",
        "  ┃   ┗━━━━━━━┛    3▲ ┃",
        "2 ┃(R)────────────2►╯ ┃",
        "  ┗━━━━━━━━━━━━━━━━━━━┛",
        "(R) red at (2, 0)    (B) blue at (0, 1)   [X] target",
        "Get red to the target at (1, 4) in at most 9 moves.",
        "",
        "Solved in 3 moves",
        "1 (B) → right (0, 3)   2 (R) → right (2, 4)   3 (R) ↑ up    (1, 4)",
    ]


def test_a_robot_on_the_target_has_the_targets_brackets():
    puzzle = Puzzle(1, 1, {"1": (0, 0)}, (0, 0), None, rule="turn")
    assert draw_text(puzzle, colour=False).split("\n") == [
        "    0",
        "  ┏━━━┓",
        "0 ┃[1]┃",
        "  ┗━━━┛",
        "(1) robot 1 at (0, 0)   [X] vortex",
        "Get any robot to the vortex at (0, 0), turning at least once.",
    ]


@pytest.mark.parametrize(("side", "columns"), [(16, 68), (18, 76), (38, 80), (50, 104), (128, 261)])
def test_a_large_board_has_narrower_cells(side, columns):
    puzzle = Puzzle(side, side, {"red": (0, 0)}, (1, 1), "red")
    lines = draw_text(puzzle, wandered(puzzle, 5), colour=False).split("\n")
    assert len(lines[1]) == columns
    assert max(map(len, lines)) <= max(columns, 80)


def test_names_cannot_control_the_terminal_or_widen_the_drawing():
    result = hostile_result()
    for line in draw_text(result.puzzle, result, colour=False).split("\n"):
        assert line.isprintable()
        assert text_width(line) <= 80
        assert len(line) <= 160


def test_names_stay_text_in_svg():
    svg = hostile_result()._repr_svg_()
    tags = {node.tag.removeprefix(SVG) for node in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "title", "g", "rect", "circle", "path", "text"}
    assert {"]]>&amp;'", "</text><script>aler…"} <= set(svg_words(svg))
    assert svg.isascii()
    assert len(svg) < 50_000


def test_drawings_can_share_a_page():
    svg = played(DEMO, DEMO_MOVES)._repr_svg_()
    assert not re.search(r"\b(id|class|href)=|<style|url\(", svg)


def test_a_puzzle_alone_is_drawn_without_its_solution():
    svg = DEMO._repr_svg_()
    assert {"demo", "R", "B", "red", "blue", "target"} <= set(svg_words(svg))
    assert not marked(svg, "data-arrow")


@pytest.mark.parametrize(
    ("status", "bound", "moves", "words"),
    [
        ("no_solution", None, None, "NO SOLUTION"),
        ("no_solution", 10, None, "NO SOLUTION (none is shorter than 10 moves)"),
        ("gave_up", 0, None, "GAVE UP"),
        ("gave_up", 2, None, "GAVE UP (no solution is shorter than 2 moves)"),
        ("solved", 0, (), "Solved in 0 moves"),
    ],
)
def test_the_caption_gives_the_outcome(status, bound, moves, words):
    result = Result(DEMO, status, bound, moves, "python", 0, 0.0)
    assert words in svg_words(draw_svg(DEMO, result))
    assert draw_text(DEMO, result, colour=False).endswith(words)


def test_a_helpers_line_differs_from_the_leads_without_colour():
    lines = marked(draw_svg(DEMO, played(DEMO, DEMO_MOVES)), "stroke-dasharray")
    assert {line.get("stroke") for line in lines} == {GAME_COLOURS["blue"].line}


def test_only_moves_that_overlap_leave_the_middle_of_their_row():
    result = played(DEMO, [("red", "right"), ("red", "left"), ("blue", "right")])
    assert assign_lanes(result.moves) == [Lane(0, 2), Lane(1, 2), Lane(0, 1)]


@given(puzzles(), st.integers(0, 30))
def test_overlapping_arrows_run_apart_and_stay_in_their_row_or_column(puzzle, length):
    stretches = []
    for arrow in route(puzzle, wandered(puzzle, length).moves, 40):
        start, end, axis = arrow.move.start, arrow.move.end, int(is_horizontal(arrow.move))
        assert arrow.tail[axis] == arrow.tip[axis]
        assert arrow.tip[axis] // 40 == start[1 - axis]
        first, last = sorted((start[axis], end[axis]))
        stretches.append(((axis, arrow.tip[axis]), first, last))
    for (lane, first, last), (lane2, first2, last2) in combinations(stretches, 2):
        assert lane != lane2 or last < first2 or last2 < first


@pytest.mark.parametrize(("width", "height"), [(2, 1), (3, 3), (16, 16), (128, 128)])
def test_the_numbers_of_a_very_long_solution_do_not_collide(width, height):
    puzzle = Puzzle(width, height, {"red": (0, 0)}, (0, 1), "red")
    assert_numbered_apart(draw_svg(puzzle, wandered(puzzle, 120)), 120)


@settings(max_examples=settings().max_examples // 2)
@given(puzzles(sides=(1, 8), robots=(1, 8)) | puzzles(sides=(15, 24)), st.integers(0, 20))
def test_any_puzzle_draws_with_every_move_numbered(puzzle, length):
    result = wandered(puzzle, length)
    assert_numbered_apart(draw_svg(puzzle, result), result.length)

    plain = draw_text(puzzle, result, colour=False)
    coloured = draw_text(puzzle, result, colour=True)
    assert "\x1b" not in plain
    assert "\x1b" in coloured
    assert without_escapes(coloured) == plain
    board = "\n".join(line[2:] for line in plain.split("\n")[1 : 2 * puzzle.height + 2])
    labels = re.findall(r"\d+[▲►▼]|[▲▼◄]\d+", board)
    numbers = [label.strip("▲►▼◄") for label in labels]
    numbers += re.findall(r"\d+", plain.partition("No room")[2])
    assert sorted(map(int, numbers)) == list(range(1, result.length + 1))


@pytest.mark.parametrize(("columns", "across"), [(1, 1), (69, 1), (70, 2), (80, 2), (200, 5)])
def test_tiles_stand_side_by_side_as_far_as_the_width_allows(columns, across):
    lines = draw_tiles(colour=False, columns=columns).split("\n")
    assert lines[0].count("game ID") == across
    assert max(map(len, lines)) <= max(columns, 33)


def test_every_tile_is_drawn_under_its_name_and_digit():
    plain = draw_tiles(colour=False)
    headings = re.findall(r"(\d[A-D])  \((\w) in a game ID\)", plain)
    assert headings == list(zip(all_tiles(), "0123456789ABCDEF", strict=True))
    assert "1D-4D have diagonal barriers" in plain
    assert "\x1b" not in plain
    assert without_escapes(draw_tiles(colour=True)) == plain


def test_a_tile_shows_its_own_walls_and_targets_with_its_inner_edges_open():
    lines = draw_tiles(colour=False, columns=40).split("\n")
    first = lines.index("4A  (3 in a game ID)")
    assert lines[first + 9 : first + 18] == [
        "┃       ╹           ┏━━━╸",
        "┃ ·   ·   ·   ·   · ┃G■   ·   ·",
        "┃           ╻       ╹           ╻",
        "┃ ·   ·  R◆ ┃ ·   ·   ·   ·   @ ┃",
        "┃       ╺━━━┛               ╺━━━┛",
        "┃ ·   ·   ·   ·   ·   ·   ·   ·",
        "┣━━━╸                       ┏━━━┓",
        "┃ ·   ·   ·   ·   ·   ·   · ┃▒▒▒┃",
        "╹                           ┗━━━┛",
    ]
