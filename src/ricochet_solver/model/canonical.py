"""Canonical forms: one of a board's eight rotations and reflections, with numbered robots.

Each image is described with no regard to the names it came with, and the least description wins.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from .cells import BLOCK, SIDES, STEPS, Cell, Diagonal
from .tiles import TURNED_SLANT, find_tiles

Grid = tuple[int, int, bytes]  # The width, the height and the cells.
Layout = tuple[Grid, tuple[Diagonal, ...]]


class Symmetry(NamedTuple):
    """Flip a grid of this size top to bottom, then left to right, then swap rows and columns."""

    width: int
    height: int
    flips_rows: bool
    flips_columns: bool
    swaps: bool

    def cell(self, cell: Cell) -> Cell:
        row = self.height - 1 - cell[0] if self.flips_rows else cell[0]
        column = self.width - 1 - cell[1] if self.flips_columns else cell[1]
        return (column, row) if self.swaps else (row, column)

    def grid(self, cells: bytes) -> Grid:
        rows = [cells[i : i + self.width] for i in range(0, len(cells), self.width)]
        rows = [row[::-1] for row in rows] if self.flips_columns else rows
        cells = b"".join(rows[::-1] if self.flips_rows else rows).translate(_marks(self))
        if not self.swaps:
            return self.width, self.height, cells
        return self.height, self.width, b"".join(cells[i :: self.width] for i in range(self.width))

    def diagonals(self, diagonals: Iterable[Diagonal], names: dict[str, str]) -> list[Diagonal]:
        """Map and sort diagonals. A robot that ``names`` lacks gets a number; none is ""."""
        is_flipped = self.flips_rows != self.flips_columns
        moved = sorted((self.cell(item[:2]), item[2], item[3]) for item in diagonals)
        return [
            (
                *cell,
                TURNED_SLANT[slant] if is_flipped else slant,
                names.setdefault(robot, str(len(names) + 1)) if robot else "",
            )
            for cell, slant, robot in moved
        ]


@lru_cache(maxsize=256)
def _marks(symmetry: Symmetry) -> bytes:
    """Return the table that maps a cell's byte: its sides go where its neighbours go."""
    side_of = {step: SIDES[direction] for direction, step in STEPS.items()}
    top, left = symmetry.cell((0, 0))
    marks = [0]
    for row, column in map(symmetry.cell, side_of):  # They are in the order of their bits.
        marks += [mark | side_of[row - top, column - left] for mark in marks]
    return bytes(marks).ljust(256, bytes([BLOCK | marks[-1]]))


def least_board(width: int, cells: bytes, diagonals: Iterable[Diagonal]) -> Layout:
    """Return the grid and the diagonals of the canonical board."""
    grid, symmetries = _least_grid(width, cells)
    return _layout(grid, min(symmetry.diagonals(diagonals, {}) for symmetry in symmetries))


def least_puzzle(
    width: int,
    cells: bytes,
    diagonals: Iterable[Diagonal],
    robots: Mapping[str, Cell],
    target: Cell,
    lead: str | None,
    also: Mapping[str, Cell],
) -> tuple[Layout, dict[str, Any]]:
    """Return the canonical puzzle's board, and its robots, target, lead and further targets."""

    def image(symmetry: Symmetry) -> tuple[Any, ...]:
        # No two robots share a cell, so their cells put them in an order.
        order = sorted(robots, key=lambda name: (name != lead, symmetry.cell(robots[name])))
        names = {name: str(number) for number, name in enumerate(order, 1)}
        return (
            symmetry.cell(target),
            [(names[name], symmetry.cell(robots[name])) for name in order],
            [(names[name], symmetry.cell(also[name])) for name in order if name in also],
            symmetry.diagonals(diagonals, names),
        )

    grid, symmetries = _least_grid(width, cells)
    goal, placed, further, slanted = min(map(image, symmetries))
    fields = {"robots": dict(placed), "target": goal, "lead": lead and "1", "also": dict(further)}
    return _layout(grid, slanted), fields


@lru_cache(maxsize=2048)  # A data set has many puzzles on each board.
def _least_grid(width: int, cells: bytes) -> tuple[Grid, list[Symmetry]]:
    """Return the least image, preferring one of the game's tiles, and the symmetries to it."""
    ways: dict[Grid, list[Symmetry]] = {}
    for choices in product((False, True), repeat=3):
        symmetry = Symmetry(width, len(cells) // width, *choices)
        ways.setdefault(symmetry.grid(cells), []).append(symmetry)
    grids = sorted(ways, key=lambda grid: (grid[1], grid[2]))
    least = next((grid for grid in grids if find_tiles(grid[0], grid[2])), grids[0])
    return least, ways[least]


def _layout(grid: Grid, diagonals: list[Diagonal]) -> Layout:
    return grid, tuple((row, column, slant, name or None) for row, column, slant, name in diagonals)
