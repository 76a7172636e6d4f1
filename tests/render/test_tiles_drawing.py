"""The drawing of the game's tiles."""

import re

import pytest
from render_support import (
    without_escapes,
)

from ricochet_solver.model.tiles import all_tiles
from ricochet_solver.render.terminal import draw_tiles


@pytest.mark.parametrize(("columns", "across"), [(1, 1), (69, 1), (70, 2), (80, 2), (200, 5)])
def test_tiles_stand_side_by_side_as_far_as_the_width_allows(columns, across):
    lines = draw_tiles(colour=False, columns=columns).split("\n")
    assert lines[0].count("game ID") == across
    assert max(map(len, lines)) <= max(columns, 33)


def test_every_tile_is_drawn_under_its_name_and_digit():
    plain = draw_tiles(colour=False)
    headings = re.findall(r"(\d[A-D])  \((\w) in a game ID\)", plain)
    assert headings == list(zip(all_tiles(), "0123456789ABCDEF", strict=True))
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


def test_the_tiles_show_their_diagonals_with_who_passes():
    lines = draw_tiles(colour=False, columns=40).split("\n")
    for name, tile in all_tiles().items():
        first = next(i for i, line in enumerate(lines) if line.startswith(f"{name}  ("))
        drawn = [
            (i // 2, found.start() // 4, "/" if found[2] == "╱" else "\\", found[1])
            for i, line in enumerate(lines[first + 1 : first + 18])
            for found in re.finditer("(.)([╱╲])", line)
        ]
        assert drawn == [(*rest, robot[0].upper()) for *rest, robot in tile.diagonals]
        assert len(drawn) == 2 * name.endswith("D")
