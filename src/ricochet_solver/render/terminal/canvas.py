"""A grid of styled characters, and a board's walls drawn on one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise, product

from ...model.board import Board
from ...model.cells import DIRECTIONS, SIDES, STEPS, Cell, cell_ahead
from ..looks import Colour

Spot = tuple[int, int]  # a character's line and column
Span = tuple[str, str]  # text, and the parameters of its SGR escape
Line = list[Span]

BOLD = "1"
FAINT = "38;5;244"
# Box-drawing characters, indexed by the sum of SIDES in which a line leaves the spot.
HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
LIGHT = " │─╰││╭├─╯─┴╮┤┬┼"
_SIDE_OF_STEP = {STEPS[direction]: SIDES[direction] for direction in DIRECTIONS}
_BLOCK = "▒"
_FLOOR, _CEILING = "▁", "▔"


def ink(colour: Colour) -> str:
    """The style of text in a colour."""
    return f"38;5;{colour.xterm_line}"


def chip(colour: Colour) -> str:
    """The style of text on a patch of colour."""
    return f"1;38;5;{16 if colour.is_light else 231};48;5;{colour.xterm_fill}"


def paint(spans: Iterable[Span], colour: bool) -> str:
    """One line of output."""
    parts, spans = [], list(spans)
    while spans and spans[-1][0].isspace():
        spans.pop()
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

    rows_apart = 2  # the lines from one cell to the next

    def __init__(self, board: Board, rows: int, columns: int, pitch: int) -> None:
        self.pitch = pitch
        self.height, self.width = self.rows_apart * (rows - 1) + 3, pitch * columns + 1
        self.lines: list[Line] = [[(" ", "")] * self.width for _ in range(self.height)]
        self._taken: set[Spot] = set()
        self._draw_board(board, list(product(range(rows), range(columns))))

    def centre(self, cell: Cell) -> Spot:
        """The spot in the middle of a cell."""
        return self.rows_apart * cell[0] + 1, self.pitch * cell[1] + self.pitch // 2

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

    def place(self, marks: Mapping[Cell, Span]) -> None:
        """Put a mark of three characters, spaces aside, on each of these cells."""
        for cell, (text, style) in marks.items():
            line, column = self.centre(cell)
            self.write((line, column), text[1], style)
        for cell, (text, style) in marks.items():
            line, column = self.centre(cell)
            for offset, char in enumerate(text, -1):
                spot = line, column + offset
                if self.is_free(spot):  # in a narrow cell, a wall beats a bracket
                    (self.underlay if char == " " else self.write)(spot, char, style)

    def _draw_board(self, board: Board, cells: list[Cell]) -> None:
        walls = []
        for cell in cells:
            self._draw_floor(board, cell)
            for side in DIRECTIONS:
                if _has_outline(board, cell, side):
                    walls.append(self._edge(cell, side))
        for spot, sides in junctions(walls).items():
            self.write(spot, HEAVY[sides], "")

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


class FlatCanvas(Canvas):
    """A board in a line a row. A wall between rows is drawn in a cell that has room for it::

     ▁▁▁▁▁▁▁▁▁▁▁
    ┃▁▁▁  · ┃(R)┃
    ┃ ·   ·  ▔▔▔┃
     ▔▔▔▔▔▔▔▔▔▔▔
    """

    rows_apart = 1

    def __init__(self, board: Board) -> None:
        self._floors = {(row, column) for row, column, side in board.walls if side == "down"}
        super().__init__(board, board.height, board.width, 4)

    def place(self, marks: Mapping[Cell, Span]) -> None:
        """Put the marks, and then the walls between rows around them."""
        super().place(marks)
        for cell in self._floors:
            below = cell_ahead(cell, "down")
            if cell in marks and below not in marks and below not in self._floors:
                self._rule(below, _CEILING)
            else:
                self._rule(cell, _FLOOR)

    def _rule(self, cell: Cell, char: str) -> None:
        """The middle gives way to a trail, and only a mark's brackets give way to the wall."""
        line, column = self.centre(cell)
        self.underlay((line, column), char, "")
        sides = [(line, column - 1), (line, column + 1)]
        for spot in list(filter(self.is_free, sides)) or sides:
            self.write(spot, char, "")

    def _draw_board(self, board: Board, cells: list[Cell]) -> None:
        self.write((0, 1), _FLOOR * (self.width - 2), "")
        self.write((self.height - 1, 1), _CEILING * (self.width - 2), "")
        for cell in cells:
            line, column = self.centre(cell)
            if board.is_block(cell):
                self.write((line, column - 2), _BLOCK * 5, FAINT)
            else:
                self.underlay((line, column), "·", FAINT)
        for cell, side in product(cells, ("left", "right")):
            if _has_outline(board, cell, side):
                self.write(self._edge(cell, side)[1], "┃", "")


def _has_outline(board: Board, cell: Cell, side: str) -> bool:
    """Whether a side is closed, other than between two blocks."""
    if not board.is_closed(cell, side):
        return False
    row, column = cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]
    inside = 0 <= row < board.height and 0 <= column < board.width
    return not (inside and board.is_block(cell) and board.is_block((row, column)))
