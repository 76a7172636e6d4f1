"""The part of a puzzle that never moves: its size, blocks and walls."""

from __future__ import annotations

from .errors import PuzzleError, quote
from .limits import check_size, whole_number

TYPE_CHECKING = False  # importing `typing` would double the time that a small case takes
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

Cell = tuple[int, int]
Wall = tuple[int, int, str]

DIRECTIONS = ("up", "right", "down", "left")
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
SIDES = {"up": 1, "right": 2, "down": 4, "left": 8}
BLOCK = 16


class Board:
    """A grid as one byte a cell, row by row. Treat it as immutable.

    A cell's byte has the bit ``SIDES[direction]`` if no robot can leave it that way, be it for a
    wall, a block or the border, and ``BLOCK`` (with all four sides) if it is blocked. Every
    spelling of the same walls therefore gives the same bytes. ``tiles`` holds the names of the
    four game tiles if the board was spelled that way, and takes no part in equality.
    """

    __slots__ = ("cells", "height", "tiles", "width")

    def __init__(self, width: int, height: int, cells: bytes, tiles: tuple[str, ...] = ()) -> None:
        self.width = width
        self.height = height
        self.cells = cells
        self.tiles = tiles

    @classmethod
    def build(cls, width: object, height: object, blocks: object = (), walls: object = ()) -> Board:
        """Validate a board as users spell it."""
        width, height = check_size(width, height)
        marks = bytearray(width * height)
        for block in _items(blocks, "blocks"):
            row, column = check_cell(block, "blocks: the cell", width, height)
            marks[row * width + column] = BLOCK
        for wall in _items(walls, "walls"):
            try:
                row, column, direction = wall
                side = SIDES[direction]
            except (TypeError, ValueError, KeyError):
                raise PuzzleError(
                    f"walls: {quote(wall)} must be [row, column, side],"
                    " where the side is up, right, down or left"
                ) from None
            if not (type(row) is type(column) is int and 0 <= row < height and 0 <= column < width):
                row, column = check_cell((row, column), "walls: the cell", width, height)
            marks[row * width + column] |= side
        return cls.from_marks(width, height, marks)

    @classmethod
    def from_marks(cls, width: int, height: int, marks: bytes | bytearray) -> Board:
        """Complete a byte a cell that has ``BLOCK`` for blocks, and walls on either side."""
        # The whole grid is one integer, so a shift by a row or a byte reaches every neighbour.
        count, row = width * height, 8 * width
        ones = int.from_bytes(b"\1" * count, "little")
        first_column = int.from_bytes((b"\1" + bytes(width - 1)) * height, "little")
        grid = int.from_bytes(marks, "little")
        grid |= (grid >> 4 & ones) * 15
        grid |= ones >> row * (height - 1) | first_column << 3
        grid |= (ones << row * (height - 1)) << 2 | (first_column << row - 8) << 1
        up, right, down, left = grid & ones, grid >> 1 & ones, grid >> 2 & ones, grid >> 3 & ones
        grid |= down << row | (left >> 8) << 1 | (up >> row) << 2 | (right << 8) << 3
        return cls(width, height, (grid & ones * 31).to_bytes(count, "little"))

    def is_closed(self, cell: Cell, direction: str) -> bool:
        """Whether a wall, a block or the border is on that side of the cell."""
        return bool(self.cells[cell[0] * self.width + cell[1]] & SIDES[direction])

    def is_block(self, cell: Cell) -> bool:
        """Whether the cell is blocked."""
        return self.cells[cell[0] * self.width + cell[1]] >= BLOCK

    def check_open(self, value: object, what: str) -> Cell:
        """The value as a cell where a robot could stand."""
        cell = check_cell(value, what, self.width, self.height)
        if self.is_block(cell):
            raise PuzzleError(f"{what} at {list(cell)} is on a block")
        return cell

    def blocks(self) -> tuple[Cell, ...]:
        """The blocked cells, in reading order."""
        return tuple(divmod(i, self.width) for i, mark in enumerate(self.cells) if mark >= BLOCK)

    def walls(self) -> tuple[Wall, ...]:
        """Each wall between two open cells once, as ``down`` or ``right``, in sorted order."""
        width, cells = self.width, self.cells
        walls: list[Wall] = []
        for i, mark in enumerate(cells):
            if mark & 6 and mark < BLOCK:
                row, column = divmod(i, width)
                if mark & SIDES["down"] and row + 1 < self.height and cells[i + width] < BLOCK:
                    walls.append((row, column, "down"))
                if mark & SIDES["right"] and column + 1 < width and cells[i + 1] < BLOCK:
                    walls.append((row, column, "right"))
        return tuple(walls)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.width == other.width and self.cells == other.cells

    def __hash__(self) -> int:
        return hash((self.width, self.cells))

    def __reduce__(self) -> tuple[type[Board], tuple[int, int, bytes, tuple[str, ...]]]:
        return Board, (self.width, self.height, self.cells, self.tiles)


def check_cell(value: Any, what: str, width: int, height: int) -> Cell:
    """The value as a ``(row, column)`` on the board."""
    try:
        row, column = None if isinstance(value, (str, bytes, dict, set, frozenset)) else value  # type: ignore[misc]
    except (TypeError, ValueError):
        raise PuzzleError(f"{what} must be [row, column], not {quote(value)}") from None
    if not type(row) is type(column) is int:
        row, column = whole_number(row, f"{what}'s row"), whole_number(column, f"{what}'s column")
    if not (0 <= row < height and 0 <= column < width):
        raise PuzzleError(
            f"{what} at {quote([row, column])} is off the board,"
            f" which has rows 0-{height - 1} and columns 0-{width - 1}"
        )
    return row, column


def _items(value: Any, what: str) -> Iterator[Any]:
    try:
        if not isinstance(value, (str, bytes, dict)):
            return iter(value)  # type: ignore[no-any-return]
    except TypeError:
        pass
    raise PuzzleError(f"{what} must be a list, not {quote(value)}")
