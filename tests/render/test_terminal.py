"""Drawings in the terminal."""

import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from render_support import (
    BENT,
    BENT_MOVES,
    DEMO,
    DEMO_MOVES,
    DIAGONAL_GAME,
    GAME,
    fewer_examples,
    hostile_result,
    played,
    wandered,
    whole_games,
    without_escapes,
)

from ricochet_solver import Puzzle, parse
from ricochet_solver.render.scene import text_width
from ricochet_solver.render.terminal import draw_text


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


@pytest.mark.parametrize("lines", [None, 20])
def test_names_cannot_control_the_terminal_or_widen_the_drawing(lines):
    result = hostile_result()
    for line in draw_text(result.puzzle, result, colour=False, lines=lines).split("\n"):
        assert line.isprintable()
        assert text_width(line) <= 80
        assert len(line) <= 160


def test_diagonals_bent_moves_and_further_targets_need_no_colour():
    assert draw_text(BENT, played(BENT, BENT_MOVES), colour=False).split("\n")[1:12] == [
        "  ┏━━━━━━━━━━━━━━━━━━━┓",
        "0 ┃(G)  ·   ╱────1►[X]┃",
        "  ┃ │       │         ┃",
        "1 ┃ │   ·   │   ·   · ┃",
        "  ┃2▼       │         ┃",
        "2 ┃(R)─────G╱────3►{G}┃",
        "  ┗━━━━━━━━━━━━━━━━━━━┛",
        "(R) red at (2, 0)     [X] target",
        "(G) green at (0, 0)   {G} target of green",
        "╱ all bounce   G╱ green passes",
        "Get red to the target at (0, 4) and green to (2, 4), with no rebounds.",
    ]


def test_a_diagonals_key_names_the_robot_that_passes_present_or_not():
    puzzle = Puzzle(3, 1, {"Red": (0, 0)}, (0, 0), None, diagonals=[(0, 1, "/", "red")])
    assert "R╱ Red passes" in draw_text(puzzle, colour=False)
    absent = puzzle.replace(robots={"blue": (0, 0)}, diagonals=[(0, 1, "/", "red")])
    assert "R╱ red passes" in draw_text(absent, colour=False)


def test_the_key_names_what_a_robot_hides():
    puzzle = BENT.replace(robots={"red": (2, 2), "green": (1, 1)}, targets={"red circle": (1, 1)})
    text = draw_text(puzzle, colour=False)
    assert "G╱ at (2, 2)" in text
    assert "R● red circle at (1, 1)" in text


@pytest.mark.parametrize("lines", [None, 23])
def test_a_tile_board_shows_its_tiles_and_every_printed_target(lines):
    puzzle = parse(GAME).replace(robots={"red": (0, 0)})
    text = draw_text(puzzle, colour=False, lines=lines)
    rows = [line[3:] for line in text.split("\n") if re.match(r"[ 1]\d ┃", line)]
    signs = {"circle": "●", "triangle": "▲", "square": "■", "hexagon": "◆"}
    assert len(puzzle.board.targets) == 17
    for name, (row, column) in puzzle.board.targets.items():
        mark = rows[row][4 * column + 1 : 4 * column + 3]
        if (row, column) == puzzle.target:
            assert (mark[1], f"[X] target: {name}" in text) == ("X", True)
        else:
            assert mark == (" @" if name == "vortex" else name[0].upper() + signs[name.split()[1]])
    assert re.findall(r"\d[A-D]", rows[7] + rows[8]) == ["1B", "3A", "2B", "4A"]


def test_a_tile_board_says_when_its_diagonals_are_off():
    puzzle = parse(DIAGONAL_GAME)
    tiles = "Tiles 2D, 1D, 4D and 3D, clockwise from the top left"
    assert f"{tiles}." in draw_text(puzzle, colour=False)
    bare = puzzle.replace(diagonals=())
    assert f"{tiles}, without their diagonals." in draw_text(bare, colour=False)


@pytest.mark.parametrize("game", [GAME, DIAGONAL_GAME, "0765+42+2E21BD0F+93"])
@pytest.mark.parametrize("length", [0, 10, 25])
def test_a_game_with_its_moves_fits_24_lines_with_the_prompt(game, length):
    puzzle = parse(game)
    lines = draw_text(puzzle, wandered(puzzle, length), colour=False, lines=23).split("\n")
    assert len(lines) <= 23
    assert max(map(len, lines)) <= 80


@fewer_examples
@given(whole_games(sides=(2, 9), robots=(1, 8)), st.integers(0, 12))
def test_every_wall_and_robot_can_be_read_off_a_board_of_a_line_a_row(puzzle, length):
    text = draw_text(puzzle, wandered(puzzle, length), colour=False, lines=puzzle.height + 2)
    rows = [line[2:] for line in text.split("\n")[1 : 1 + puzzle.height]]
    walls = set()
    for row, column in product(range(puzzle.height), range(puzzle.width)):
        inside, edge = rows[row][4 * column + 1 : 4 * column + 4], rows[row][4 * column + 4]
        assert (inside == "▒▒▒") == puzzle.board.is_block((row, column))
        walls |= {(row, column, "down")} if "▁" in inside else set()
        walls |= {(row - 1, column, "down")} if "▔" in inside else set()
        beside = (row, column), (row, column + 1)
        if edge == "┃" and all(map(puzzle.board.is_open, beside)):
            walls.add((row, column, "right"))
    assert walls == set(puzzle.walls)
    for name, (row, column) in puzzle.robots.items():
        assert rows[row][4 * column + 2] == name


def test_a_board_that_no_layout_fits_stays_roomy():
    puzzle = parse(GAME)
    assert draw_text(puzzle, colour=False, lines=12) == draw_text(puzzle, colour=False)


@pytest.mark.parametrize("columns", [40, 67, 68])
def test_a_narrow_terminal_gets_no_line_that_would_wrap(columns):
    puzzle = parse(DIAGONAL_GAME)
    text = draw_text(puzzle, wandered(puzzle, 9), colour=False, columns=columns, lines=23)
    assert max(map(len, text.split("\n"))) <= columns


@fewer_examples
@given(whole_games(sides=(1, 8), robots=(1, 8)) | whole_games(sides=(15, 24)), st.integers(0, 20))
def test_every_move_is_numbered_on_the_board_or_said_not_to_be(puzzle, length):
    result = wandered(puzzle, length)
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
