"""The board game's sixteen tiles as text, to tell which ones lie on a table."""

from __future__ import annotations

import textwrap

from ..model.board import Board
from ..model.goal import VORTEX
from ..model.tiles import CENTRE, SIDE, Tile, all_tiles
from .canvas import BOLD, Canvas, Span, chip, paint
from .looks import robot_looks

_TILE_SIDE = SIDE // 2
_PITCH = 4
_TILE_COLUMNS = _PITCH * _TILE_SIDE + 1
_GUTTER = 4
_SHAPES = {"circle": "●", "triangle": "▲", "square": "■", "hexagon": "◆"}
_LOOKS = robot_looks(("red", "green", "blue", "yellow"))
_VORTEX_MARK = " @ ", f"{BOLD};7"
_NOTES = (
    "Turn each tile so that the board's centre (▒) is at its bottom right to find it here. "
    "Name a board's four tiles clockwise from the north-west.",
    "Tiles 1D-4D have diagonal barriers, which are not drawn and are ignored.",
)


def draw_tiles(*, colour: bool, columns: int = 80) -> str:
    """Every tile as it lies in the north-west, and a key, with no final newline."""
    pictures = [_picture(tile, digit) for digit, tile in enumerate(all_tiles().values())]
    across = max((columns + _GUTTER) // (_TILE_COLUMNS + _GUTTER), 1)
    lines: list[list[Span]] = []
    for first in range(0, len(pictures), across):
        for parts in zip(*pictures[first : first + across], strict=True):
            lines.append([span for part in parts for span in (*part, (" " * _GUTTER, ""))])
        lines.append([])
    lines += _key(max(columns, _TILE_COLUMNS))
    return "\n".join(paint(line, colour) for line in lines)


def _picture(tile: Tile, digit: int) -> list[list[Span]]:
    # On a board of full size, the tile's two inner edges stay open.
    canvas = Canvas(Board(SIDE, SIDE, CENTRE[:1], tile.walls), _TILE_SIDE, _TILE_SIDE, _PITCH)
    for target, cell in tile.targets.items():
        line, column = canvas.centre(cell)
        canvas.write((line, column - 1), *_mark(target))
    note = f"  ({digit:X} in a game ID)".ljust(_TILE_COLUMNS - len(tile.name))
    return [[(tile.name, BOLD), (note, "")], *canvas.lines]


def _mark(target: str) -> Span:
    if target == VORTEX:
        return _VORTEX_MARK
    colour, shape = target.split()
    return f"{_LOOKS[colour].letter}{_SHAPES[shape]} ", chip(_LOOKS[colour].colour)


def _key(columns: int) -> list[list[Span]]:
    marks = [(f" {look.letter} ", chip(look.colour)) for look in _LOOKS.values()]
    marks += [(f" {symbol} ", "") for symbol in _SHAPES.values()]
    entries = list(zip([*marks, _VORTEX_MARK], [*_LOOKS, *_SHAPES, VORTEX], strict=True))
    pitch = 14
    across = min(columns // pitch, len(_LOOKS))
    lines = [
        [span for mark, word in entries[i : i + across] for span in (mark, (f" {word:<10}", ""))]
        for i in range(0, len(entries), across)
    ]
    return lines + [[(line, "")] for note in _NOTES for line in textwrap.wrap(note, columns)]
