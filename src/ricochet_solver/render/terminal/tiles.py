"""The board game's sixteen tiles as text, to tell which ones lie on a table."""

from __future__ import annotations

import textwrap

from ...model.board import Board
from ...model.tiles import CENTRE, SIDE, Tile, all_tiles
from ..looks import GAME_LOOKS
from ..marks import printed_mark
from . import pieces
from .canvas import BOLD, Canvas, Span, chip, paint

_TILE_SIDE = SIDE // 2
_PITCH = 4
_TILE_COLUMNS = _PITCH * _TILE_SIDE + 1
_GUTTER = 4
_LOOKS = {name: GAME_LOOKS[name] for name in ("red", "green", "blue", "yellow")}
_NOTES = (
    "Turn each tile so that the board's centre (▒) is at its bottom right to find it here. "
    "Name a board's four tiles clockwise from the north-west.",
    "Tiles 1D-4D have diagonals, such as G╱: the robot of that colour passes, and others bounce.",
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
    marks = {
        cell: pieces.printed(printed_mark(name, cell, _LOOKS), stands_out=True)
        for name, cell in tile.targets.items()
    }
    for row, column, slant, robot in tile.diagonals:
        marks[row, column] = pieces.diagonal(slant, _LOOKS.get(robot or ""))
    canvas.place(marks)
    note = f"  ({digit:X} in a game ID)".ljust(_TILE_COLUMNS - len(tile.name))
    return [[(tile.name, BOLD), (note, "")], *canvas.lines]


def _key(columns: int) -> list[list[Span]]:
    marks = [(f" {look.letter} ", chip(look.colour)) for look in _LOOKS.values()]
    marks += [(f" {symbol} ", "") for symbol in pieces.SHAPES.values()]
    entries = list(zip(marks, [*_LOOKS, *pieces.SHAPES], strict=True))
    pitch = 14
    across = min(columns // pitch, len(_LOOKS))
    lines = [
        [span for mark, word in entries[i : i + across] for span in (mark, (f" {word:<10}", ""))]
        for i in range(0, len(entries), across)
    ]
    return lines + [[(line, "")] for note in _NOTES for line in textwrap.wrap(note, columns)]
