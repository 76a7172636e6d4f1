"""The board game's sixteen tiles, and the boards that four of them make."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations, product

from .cells import DIRECTIONS, SIDES, Cell, Diagonal, Wall, grid_of
from .errors import PuzzleError, quote

SIDE = 16
CENTRE = ((7, 7), (7, 8), (8, 7), (8, 8))
TURNED_SLANT = {"/": "\\", "\\": "/"}


class Tile:
    """A quarter of the board."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.walls: list[Wall] = []
        self.diagonals: list[Diagonal] = []
        self.targets: dict[str, Cell] = {}  # The keys are like "blue triangle" or "vortex".

    def turned(self) -> Tile:
        """Return the same tile as it lies in the next corner, clockwise."""
        tile = Tile(self.name)
        for row, column, side in self.walls:
            tile.walls.append((*_turn(row, column), DIRECTIONS[DIRECTIONS.index(side) - 3]))
        for row, column, slant, robot in self.diagonals:
            tile.diagonals.append((*_turn(row, column), TURNED_SLANT[slant], robot))
        tile.targets = {name: _turn(*cell) for name, cell in self.targets.items()}
        return tile


@cache
def all_tiles(corner: int = 0) -> dict[str, Tile]:
    """Return the tiles by name, in the order of their digits in a game ID.

    They are turned to lie in ``corner``, which is counted clockwise from the north-west.
    """
    if corner:
        return {name: tile.turned() for name, tile in all_tiles(corner - 1).items()}
    tiles: dict[str, Tile] = {}
    with open(os.path.join(os.path.dirname(__file__), "tiles.txt"), encoding="ascii") as file:
        for words in (line.split() for line in file if line.strip() and line[0] != "#"):
            if words[0] == "tile":
                tile = tiles[words[2]] = Tile(words[2])
                continue
            cell = int(words[0]), int(words[1])
            if words[2] in TURNED_SLANT:
                tile.diagonals.append((*cell, words[2], words[3]))
                continue
            tile.walls += [(*cell, side) for side in words[2].split("+")]
            if words[3:]:
                tile.targets[" ".join(words[3:])] = cell
    return tiles


def check_tiles(names: object) -> tuple[str, ...]:
    """Check four tile names in either letter case, and return them in capitals."""
    if not (isinstance(names, (list, tuple)) and len(names) == 4):
        raise PuzzleError(f"tiles must be a list of 4 names such as '1A', not {quote(names)}")
    for name in names:
        if not (isinstance(name, str) and name.strip().upper() in all_tiles(0)):
            raise PuzzleError(f"tiles: there is no tile {quote(name)}; they are 1A-4A to 1D-4D")
    return tuple(name.strip().upper() for name in names)


def check_sides(sides: object) -> str:
    """Check some of the letters of the tiles' sides, and return them sorted and in capitals."""
    if not (isinstance(sides, str) and sides and set(sides.upper()) <= set("ABCD")):
        raise PuzzleError(f"sides must be some of the letters ABCD, not {quote(sides)}")
    return "".join(sorted(set(sides.upper())))


def layouts(sides: str) -> Iterator[tuple[str, ...]]:
    """Yield every way to lay the four tiles with these sides up, one of each up to turning.

    Exactly one of a board's four quarter turns has tile 1 in the north-west.
    """
    for others, faces in product(permutations("234"), product(sides, repeat=4)):
        yield tuple(number + face for number, face in zip(("1", *others), faces, strict=True))


@lru_cache(maxsize=512)
def tiled_grid(names: tuple[str, ...]) -> bytes:
    """Return the grid of four tiles, clockwise from the north-west."""
    return grid_of(SIDE, SIDE, CENTRE, [wall for tile in _laid(names) for wall in tile.walls])


def tiled_diagonals(names: tuple[str, ...] | None) -> tuple[Diagonal, ...]:
    """Return the diagonals of four tiles, sorted. A board without tiles has none."""
    return tuple(sorted(diagonal for tile in _laid(names) for diagonal in tile.diagonals))


def tiled_targets(names: tuple[str, ...] | None) -> dict[str, Cell]:
    """Return the printed targets of four tiles."""
    return numbered([target for tile in _laid(names) for target in tile.targets.items()])


def numbered(printed: list[tuple[str, Cell]]) -> dict[str, Cell]:
    """Map printed targets' names to their cells. A name that repeats becomes ``red circle 2``."""
    if len(targets := dict(printed)) == len(printed):
        return targets
    total, so_far = Counter(name for name, _ in printed), Counter[str]()
    targets = {}
    for name, cell in printed:
        so_far[name] += 1
        targets[name if total[name] == 1 else f"{name} {so_far[name]}"] = cell
    return targets


def find_tiles(width: int, grid: bytes) -> tuple[str, ...] | None:
    """Name the four tiles that make this grid, if any do. Its centre may be blocks or walls."""
    if (width, len(grid)) != (SIDE, SIDE * SIDE):
        return None
    names = []
    for corner in range(4):
        fitting = (
            tile.name
            for tile in all_tiles(corner).values()
            if all(grid[row * SIDE + column] & SIDES[side] for row, column, side in tile.walls)
        )
        names.append(next(fitting, ""))
    if not all(names):
        return None
    pairs = enumerate(zip(grid, tiled_grid(tuple(names)), strict=True))
    same = all(ours == theirs or divmod(i, SIDE) in CENTRE for i, (ours, theirs) in pairs)
    return tuple(names) if same else None


def _laid(names: tuple[str, ...] | None) -> list[Tile]:
    return [all_tiles(corner)[name] for corner, name in enumerate(names or ())]


def _turn(row: int, column: int) -> Cell:
    return column, SIDE - 1 - row
