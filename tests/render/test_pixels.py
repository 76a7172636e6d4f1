"""Drawings in SVG, as real renderers show them."""

import io
import os
from xml.etree import ElementTree

import pytest
from render_support import (
    BENT,
    BENT_MOVES,
    DEMO,
    GAME,
)

from ricochet_solver import draw, parse
from ricochet_solver.render.scene import FLOOR, GAME_COLOURS, INK

MARGIN = 36


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(params=["cairosvg", "resvg"])
def render(request):
    if request.param == "resvg":
        from resvg_py import svg_to_bytes

        return lambda svg: as_image(bytes(svg_to_bytes(svg_string=svg)))
    try:
        from cairosvg import svg2png
    except OSError:
        unavailable("CairoSVG needs the system's libcairo")
    return lambda svg: as_image(svg2png(svg.encode()))


def as_image(png):
    from PIL import Image  # CairoSVG depends on it

    return Image.open(io.BytesIO(png)).convert("RGBA")


def colour_at(image, puzzle, size, row, column):
    """The colour so many cells from the middle of the first, which may be fractions."""
    left = (image.width - size * puzzle.width) / 2
    pixel = image.getpixel((int(left + (column + 0.5) * size), int(MARGIN + (row + 0.5) * size)))
    assert pixel[3] == 255
    return "#" + bytes(pixel[:3]).hex()


def test_a_drawing_shows_its_floor_walls_blocks_and_robots(render):
    svg = draw(DEMO)
    image, root = render(svg), ElementTree.fromstring(svg)
    assert image.size == (int(root.get("width")), int(root.get("height")))
    assert colour_at(image, DEMO, 56, 0, 0) == FLOOR
    assert colour_at(image, DEMO, 56, 0, 3.5) == INK
    assert colour_at(image, DEMO, 56, 1, 1) == "#5b626c"
    assert colour_at(image, DEMO, 56, 2, 0.26) == GAME_COLOURS["red"].fill
    assert colour_at(image, DEMO, 56, 0, 1.26) == GAME_COLOURS["blue"].fill


def test_a_bent_move_follows_the_diagonals_and_not_the_straight_line(render):
    image = render(draw(BENT, BENT_MOVES[:1]))
    for spot in (2, 1.3), (1, 2), (0, 3):
        assert colour_at(image, BENT, 56, *spot) == GAME_COLOURS["red"].line
    for spot in (2, 3), (1, 3), (2.25, 2.25):
        assert colour_at(image, BENT, 56, *spot) == FLOOR
    assert colour_at(image, BENT, 56, 1.75, 2.25) == GAME_COLOURS["green"].fill


def test_printed_targets_are_pale_in_their_colours_but_for_the_one_in_play(render):
    puzzle = parse(GAME).replace(robots={"red": (0, 0)})
    image, shades = render(draw(puzzle)), {}
    for name, (row, column) in puzzle.board.targets.items():
        if name not in ("vortex", "red circle"):
            drop = 0.14 if "triangle" in name else 0
            shade = colour_at(image, puzzle, 42, row + drop, column - 0.17)
            shades.setdefault(name.split()[0], []).append(bytes.fromhex(shade[1:]))
    assert colour_at(image, puzzle, 42, 6.28, 3.28) == GAME_COLOURS["red"].fill
    for colour, strongest in ("red", 0), ("green", 1), ("blue", 2):
        assert all(min(shade) > 150 and shade[strongest] == max(shade) for shade in shades[colour])
