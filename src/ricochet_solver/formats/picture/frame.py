"""Reads the drawn part of a picture.

+---+---+---+
| r     | X |      The + signs of the top line give the width of a cell.
+   +---+   +
|###  b   /b|      The letter right after a slant is of the robot that passes through.
+---+---+---+
"""

from __future__ import annotations

from ...model.board import Board, marked_board
from ...model.cells import BLOCK, MIRRORS, SIDES
from ...model.errors import PuzzleError, check_size, counted, quote
from ...model.names import COLOURS
from ..rows.marks import ROBOTS
from ..source.characters import fold
from ..source.comments import is_comment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.cells import Cell, Diagonal
    from ..source.lines import Lines

NAMES = {digit: digit for digit in ROBOTS} | {colour[0]: colour for colour in COLOURS}


class Frame:
    """A board, row by row. ``found`` has the cell of each robot's letter and of ``x``."""

    def __init__(self, top: str) -> None:
        spans = top.split("+")
        if len(spans) < 3 or spans[0] or spans[-1] or not all(map(_is_wall, spans[1:-1])):
            raise PuzzleError(f"expected a picture's top line, such as +---+---+, not {quote(top)}")
        self.width, _ = check_size(len(spans) - 2, 1)
        if len(set(spans[1:-1])) > 1:
            raise PuzzleError("the + signs of the picture's top line are not evenly spaced")
        self.step = len(spans[1]) + 1
        self.marks = bytearray()
        self.found: dict[str, Cell] = {}
        self.diagonals: list[Diagonal] = []

    def read_rows(self, lines: Lines, last: int) -> None:
        """Read to the bottom line: the first one that is all wall and has no cells under it."""
        expected, is_closed, gap = "|", False, []
        for number, piece in lines:
            line = number, piece + lines.rest_of(number)
            text = unpadded(line[1])
            lines.pass_over(remarks=not text or is_comment(text))
            if not text:
                gap = [line]
            elif is_closed and text[0] != "|":
                lines.unread([*gap, line])
                return
            elif not is_comment(text):
                last, gap = number, []
                try:
                    text = self._aligned(text, expected)
                    if expected == "|":
                        self._read_cells(text)
                    is_closed = expected == "+" and self._read_floor(text)
                except PuzzleError as error:
                    raise error.at(last) from None
                expected = "+" if expected == "|" else "|"
        if not is_closed:
            raise PuzzleError("the picture ends without a bottom line such as +---+---+", last)

    def board(self) -> Board:
        """The walls, blocks and diagonals of the rows read."""
        board = marked_board(self.width, len(self.marks) // self.width, self.marks)
        return board.replace(diagonals=self.diagonals) if self.diagonals else board

    def _aligned(self, text: str, edge: str) -> str:
        length = self.width * self.step + 1
        if text[0] != edge:
            what = "a row of cells" if edge == "|" else "a line of walls"
            raise PuzzleError(f"expected {what} that starts with {edge}, not {quote(text)}")
        if "\t" in text:
            raise PuzzleError("a tab hides which cell things are in: use spaces in a picture")
        if len(text) != length:
            found = counted(len(text), "character")
            raise PuzzleError(f"the line has {found}, but the picture's top line has {length}")
        if text[-1] != edge:
            raise PuzzleError(f"the line must end with {edge}, not {quote(text[-1])}")
        return text

    def _spans(self, text: str) -> Iterator[tuple[int, str, str]]:
        """Each column, what is drawn across it, and the character on its right."""
        for column in range(self.width):
            start, end = column * self.step, (column + 1) * self.step
            yield column, text[start + 1 : end], text[end]

    def _read_cells(self, text: str) -> None:
        row = len(self.marks) // self.width
        check_size(self.width, row + 1)
        for column, inside, edge in self._spans(text):
            cell = row, column
            if edge not in " |" and not (edge == "#" and inside[-1] == "#"):
                raise PuzzleError(f"{quote(edge)} is on the right edge of cell {list(cell)}")
            content = inside.replace(" ", "").replace(".", "")
            is_block = bool(content) and not content.strip("#")
            self.marks.append(BLOCK * is_block | SIDES["right"] * (edge == "|"))
            if content and not is_block:
                for mark in self._take_diagonal(inside, cell).replace(" ", "").replace(".", ""):
                    self._place(mark, cell)

    def _take_diagonal(self, inside: str, cell: Cell) -> str:
        """What is left of a cell's marks without its diagonal."""
        if sum(map(inside.count, MIRRORS)) > 1:
            raise PuzzleError(f"cell {list(cell)} has two diagonals")
        before, slant, after = inside.partition("/" if "/" in inside else "\\")
        robot = NAMES.get(after[:1].lower())
        if slant:
            self.diagonals.append((*cell, slant, robot))
        return before + (after[1:] if robot else after)

    def _place(self, mark: str, cell: Cell) -> None:
        key = mark.lower()
        if key not in NAMES and key != "x":
            raise PuzzleError(
                f"cell {list(cell)} has {quote(mark)}: expected a robot (1-8, r, g, b, y, s),"
                " X (target), / or \\ (a diagonal), or # (blocked) alone"
            )
        if key in self.found:
            what = "the target" if key == "x" else f"robot {key}"
            raise PuzzleError(f"{what} is in both {list(self.found[key])} and {list(cell)}")
        if key != "x" and any(at == cell and other != "x" for other, at in self.found.items()):
            raise PuzzleError(f"cell {list(cell)} has two robots")
        self.found[key] = cell

    def _read_floor(self, text: str) -> bool:
        """Whether the whole line is wall."""
        first = len(self.marks) - self.width
        for column, floor, corner in self._spans(text):
            if corner not in "+-| " or (floor.strip() and not _is_wall(floor)):
                raise PuzzleError(
                    f"under cell {[first // self.width, column]} is {quote(floor + corner)}:"
                    " expected all - for a wall or all spaces for none, and then +"
                )
            self.marks[first + column] |= SIDES["down"] * _is_wall(floor)
        return all(mark & SIDES["down"] for mark in self.marks[first:])


def _is_wall(span: str) -> bool:
    return bool(span) and not span.strip("-")


def unpadded(text: str) -> str:
    """The line without what a spreadsheet or a list of strings leaves around it."""
    return fold(text).strip(" \t\v\f\"',;")
