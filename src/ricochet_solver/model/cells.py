"""Cells, directions, and a grid as one byte a cell.

A cell's byte has the bit ``SIDES[direction]`` if no robot can leave it that way, be it for a wall,
a block or the border, and ``BLOCK`` (with all four sides) if it is blocked. Every spelling of the
same walls therefore gives the same bytes.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .errors import PuzzleError, quote, whole_number

Cell = tuple[int, int]
Wall = tuple[int, int, str]
Diagonal = tuple[int, int, str, str | None]  # row, column, slant, the robot that passes through

DIRECTIONS = ("up", "right", "down", "left")
OPPOSITE = {"up": "down", "right": "left", "down": "up", "left": "right"}
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
SIDES = {"up": 1, "right": 2, "down": 4, "left": 8}
BLOCK = 16
# The turn rule asks for a move along each axis: 1 is horizontal and 2 is vertical.
AXES = {"left": 1, "right": 1, "up": 2, "down": 2}
BOTH_AXES = 3
# With directions numbered as in `DIRECTIONS`, a diagonal sends direction d on as d XOR this.
MIRRORS = {"/": 1, "\\": 3}


def complete(width: int, height: int, marks: bytes | bytearray) -> bytes:
    """Turn marks into a grid. Marks are a byte a cell, and may have a wall on just one side.

    The whole grid is handled as one integer, so a shift by a byte reaches the next cell, and a
    shift by a row reaches the cell below.
    """
    row, (ones, border) = 8 * width, _empty_grid(width, height)
    grid = int.from_bytes(marks, "little") | border
    # A block is closed on all four sides.
    grid |= (grid >> 4 & ones) * 15
    # A side that is closed for one cell is closed for its neighbour too.
    up, right, down, left = grid & ones, grid >> 1 & ones, grid >> 2 & ones, grid >> 3 & ones
    grid |= down << row | (left >> 8) << 1 | (up >> row) << 2 | (right << 8) << 3
    return (grid & ones * 31).to_bytes(width * height, "little")


@lru_cache(maxsize=128)
def _empty_grid(width: int, height: int) -> tuple[int, int]:
    """Return two grids as integers: one with 1 in every cell, and one with only the border."""
    marks = bytearray(width * height)
    for side, cells in (
        ("up", range(width)),
        ("down", range(len(marks) - width, len(marks))),
        ("left", range(0, len(marks), width)),
        ("right", range(width - 1, len(marks), width)),
    ):
        for cell in cells:
            marks[cell] |= SIDES[side]
    return int.from_bytes(b"\1" * len(marks), "little"), int.from_bytes(marks, "little")


def grid_of(width: int, height: int, blocks: object, walls: object, base: bytes = b"") -> bytes:
    """Check blocks and walls as users spell them, and add them to an empty grid or ``base``."""
    marks = bytearray(base or width * height)
    for block in items_of(blocks, "blocks"):
        row, column = check_cell(block, "blocks: the cell", width, height)
        marks[row * width + column] = BLOCK
    for wall in items_of(walls, "walls"):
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
    return complete(width, height, marks)


def cell_ahead(cell: Cell, direction: str) -> Cell:
    """Return the next cell in that direction, which may be off the board."""
    down, right = STEPS[direction]
    return cell[0] + down, cell[1] + right


def check_cell(value: Any, what: str, width: int, height: int) -> Cell:
    """Return the value as a ``(row, column)``, and refuse one that is off the board."""
    try:
        # Text, mappings and sets would unpack too. Most cells are lists or tuples.
        if type(value) not in (list, tuple) and isinstance(
            value, (str, bytes, dict, set, frozenset)
        ):
            raise TypeError
        row, column = value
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


def items_of(value: Any, what: str) -> Iterator[Any]:
    """Iterate over a value that has to be a list. ``what`` names it in the error."""
    try:
        if not isinstance(value, (str, bytes, dict)):
            return iter(value)  # type: ignore[no-any-return]
    except TypeError:
        pass
    raise PuzzleError(f"{what} must be a list, not {quote(value)}")
