"""A grid of styled characters, and a board's walls drawn on one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise, product

from ..model.board import Board
from ..model.cells import DIRECTIONS, SIDES, STEPS, Cell
from .looks import Colour

Spot = tuple[int, int]  # a character's line and column
Span = tuple[str, str]  # text, and the parameters of its SGR escape

BOLD = "1"
FAINT = "38;5;244"
# Box-drawing characters, indexed by the sum of SIDES in which a line leaves the spot.
HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
LIGHT = " │─╰││╭├─╯─┴╮┤┬┼"
_SIDE_OF_STEP = {STEPS[direction]: SIDES[direction] for direction in DIRECTIONS}
_BLOCK = "▒"


def ink(colour: Colour) -> str:
    """The style of text in a colour."""
    return f"38;5;{colour.xterm_line}"


def chip(colour: Colour) -> str:
    """The style of text on a patch of colour."""
    return f"1;38;5;{16 if colour.is_light else 231};48;5;{colour.xterm_fill}"


def paint(spans: Iterable[Span], colour: bool) -> str:
    """One line of output."""
    parts = []
    for style, run in groupby(spans, key=lambda span: span[1]):
        text = "".join(text for text, _ in run)
        parts.append(f"\x1b[{style}m{text}\x1b[0m" if colour and style else text)
    return "".join(parts).rstrip(" ")


def spots_between(start: Spot, end: Spot) -> list[Spot]:
    """The spots of a straight line in order, with both of its ends."""
    down, right = end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(right), 1)
    return [(start[0] + down * i // steps, start[1] + right * i // steps) for i in range(steps + 1)]


def junctions(lines: Iterable[list[Spot]]) -> dict[Spot, int]:
    """For each spot on these lines, the sides by which they leave it."""
    sides: dict[Spot, int] = defaultdict(int)
    for line in lines:
        for a, b in pairwise(line):
            sides[a] |= _SIDE_OF_STEP.get((b[0] - a[0], b[1] - a[1]), 0)
            sides[b] |= _SIDE_OF_STEP.get((a[0] - b[0], a[1] - b[1]), 0)
    return sides


class Canvas:
    """The first rows and columns of a board in text, with a gap for a wall around every cell.

    ``pitch`` is the columns from one cell to the next, 4 or 2::

        ┏━━━━━━━┳━━━┓       ┏━━━┳━┓
        ┃ ·   · ┃ · ┃       ┃· ·┃·┃
        ┗━━━━━━━┻━━━┛       ┗━━━┻━┛
    """

    def __init__(self, board: Board, rows: int, columns: int, pitch: int) -> None:
        self.pitch = pitch
        self.height, self.width = 2 * rows + 1, pitch * columns + 1
        self.lines: list[list[Span]] = [[(" ", "")] * self.width for _ in range(self.height)]
        self._taken: set[Spot] = set()
        walls = []
        for cell in product(range(rows), range(columns)):
            self._draw_floor(board, cell)
            for side in DIRECTIONS:
                if _has_outline(board, cell, side):
                    walls.append(self._edge(cell, side))
        for spot, sides in junctions(walls).items():
            self.write(spot, HEAVY[sides], "")

    def centre(self, cell: Cell) -> Spot:
        """The spot in the middle of a cell."""
        return 2 * cell[0] + 1, self.pitch * cell[1] + self.pitch // 2

    def is_free(self, spot: Spot, length: int = 1) -> bool:
        """Whether text of this length fits here, over nothing but underlay."""
        line, first = spot
        inside = 0 <= line < self.height and 0 <= first <= self.width - length
        return inside and all((line, first + i) not in self._taken for i in range(length))

    def write(self, spot: Spot, text: str, style: str) -> None:
        """Put text that must stay."""
        for i, char in enumerate(text):
            self.lines[spot[0]][spot[1] + i] = char, style
            self._taken.add((spot[0], spot[1] + i))

    def underlay(self, spot: Spot, char: str, style: str) -> None:
        """Put a character that gives way to any text."""
        if spot not in self._taken:
            self.lines[spot[0]][spot[1]] = char, style

    def _draw_floor(self, board: Board, cell: Cell) -> None:
        line, column = self.centre(cell)
        if board.is_block(cell):  # the gaps too, so that neighbouring blocks merge
            for down in (-1, 0, 1):
                self.write(
                    (line + down, column - self.pitch // 2), _BLOCK * (self.pitch + 1), FAINT
                )
        else:
            self.underlay((line, column), "·", FAINT)

    def _edge(self, cell: Cell, side: str) -> list[Spot]:
        (line, column), (down, right), half = self.centre(cell), STEPS[side], self.pitch // 2
        if down:
            return spots_between((line + down, column - half), (line + down, column + half))
        return spots_between((line - 1, column + right * half), (line + 1, column + right * half))


def _has_outline(board: Board, cell: Cell, side: str) -> bool:
    """Whether a side is closed, other than between two blocks."""
    if not board.is_closed(cell, side):
        return False
    row, column = cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]
    inside = 0 <= row < board.height and 0 <= column < board.width
    return not (inside and board.is_block(cell) and board.is_block((row, column)))
