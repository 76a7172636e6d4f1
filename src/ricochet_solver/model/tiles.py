"""The board game: its sixteen tiles, its robots and its printed targets."""

from __future__ import annotations

import os
from functools import cache, lru_cache

from .board import DIRECTIONS, Board, Cell, Wall
from .errors import PuzzleError, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable

SIDE = 16
COLOURS = ("red", "green", "blue", "yellow", "silver")
VORTEX = "vortex"
CENTRE = ((7, 7), (7, 8), (8, 7), (8, 8))


class Tile:
    """A quarter of the board, as it lies in the north-west."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.walls: list[Wall] = []
        self.targets: dict[str, Cell] = {}  # by "blue triangle" or "vortex"

    def turned_walls(self, turns: int) -> list[Wall]:
        """Its walls when it lies this many quarters clockwise from the north-west."""
        return [
            (*_turn((row, column), turns), DIRECTIONS[(DIRECTIONS.index(side) + turns) % 4])
            for row, column, side in self.walls
        ]


@cache
def all_tiles() -> dict[str, Tile]:
    """The tiles by name, in the order of their digits in a game ID."""
    tiles: dict[str, Tile] = {}
    with open(os.path.join(os.path.dirname(__file__), "tiles.txt"), encoding="ascii") as file:
        for words in (line.split() for line in file if line.strip() and line[0] != "#"):
            if words[0] == "tile":
                tile = tiles[words[2]] = Tile(words[2])
                continue
            cell = int(words[0]), int(words[1])
            tile.walls += [(*cell, side) for side in words[2].split("+")]
            if words[3:]:
                tile.targets[" ".join(words[3:])] = cell
    return tiles


def check_tiles(names: object) -> tuple[str, ...]:
    """Four tile names in either letter case, as they are spelled here."""
    if not (isinstance(names, (list, tuple)) and len(names) == 4):
        raise PuzzleError(f"tiles must be a list of 4 names such as '1A', not {quote(names)}")
    for name in names:
        if not (isinstance(name, str) and name.strip().upper() in all_tiles()):
            raise PuzzleError(f"tiles: there is no tile {quote(name)}; they are 1A-4A to 1D-4D")
    return tuple(name.strip().upper() for name in names)


@lru_cache(maxsize=512)
def tiled_board(names: tuple[str, ...], *, remember: bool = False) -> Board:
    """The board of four tiles, clockwise from the north-west.

    With ``remember`` it keeps their names, and is written as tiles where a format can.
    """
    tiles = all_tiles()
    walls = [wall for turns, name in enumerate(names) for wall in tiles[name].turned_walls(turns)]
    return Board(SIDE, SIDE, Board.build(SIDE, SIDE, CENTRE, walls).cells, names * remember)


def find_tiles(board: Board) -> tuple[str, ...] | None:
    """The four tiles that make this board, if any do. The centre may be blocked or walled in."""
    if (board.width, board.height) != (SIDE, SIDE):
        return None
    names = []
    for turns in range(4):
        fitting = (
            name
            for name, walls in _walls_by_tile(turns).items()
            if all(board.is_closed((row, column), side) for row, column, side in walls)
        )
        names.append(next(fitting, ""))
    if not all(names):
        return None
    pairs = enumerate(zip(board.cells, tiled_board(tuple(names)).cells, strict=True))
    same = all(ours == theirs or divmod(i, SIDE) in CENTRE for i, (ours, theirs) in pairs)
    return tuple(names) if same else None


def printed_targets(names: Iterable[str]) -> list[tuple[str, Cell]]:
    """The name and cell of each target that is printed on these four tiles."""
    return [
        (target, _turn(cell, turns))
        for turns, name in enumerate(names)
        for target, cell in all_tiles()[name].targets.items()
    ]


def named_target(names: Iterable[str], text: str) -> tuple[Cell, str | None]:
    """The cell and the lead of a target such as ``blue triangle`` or ``vortex``."""
    wanted = " ".join(text.lower().replace("-", " ").replace("_", " ").split())
    cells = [cell for target, cell in printed_targets(names) if target == wanted]
    if len(cells) > 1:
        raise PuzzleError(f"the target {quote(text)} is on {len(cells)} tiles: give its cell")
    if not cells:
        raise PuzzleError(
            f"there is no target {quote(text)} on these tiles: expected vortex, or red, green,"
            " blue or yellow and then circle, triangle, square or hexagon"
        )
    return cells[0], lead_of(wanted)


def lead_of(target: str) -> str | None:
    """The robot that a printed target asks for."""
    return None if target == VORTEX else target.split()[0]


def robot_named(name: str, robots: Container[str]) -> str:
    """The name as these robots have it: the fifth is silver in some boxes, black in others."""
    other = {"black": "silver", "silver": "black"}.get(name, name)
    return other if name not in robots and other in robots else name


@cache
def _walls_by_tile(turns: int) -> dict[str, list[Wall]]:
    return {name: tile.turned_walls(turns) for name, tile in all_tiles().items()}


def _turn(cell: Cell, turns: int) -> Cell:
    for _ in range(turns):
        cell = cell[1], SIDE - 1 - cell[0]
    return cell
