"""The cells of a PDDL problem, and the facts that make them a board."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from ...model.board import Board, marked_board
from ...model.cells import DIRECTIONS, SIDES, Cell, cell_ahead
from ...model.errors import MAX_SIDE, quote
from ..moves.names import pddl_cell
from ..moves.words import COMPASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .sections import Section

_OPPOSITE = dict(zip(DIRECTIONS, DIRECTIONS[2:] + DIRECTIONS[:2], strict=True))


class Grid:
    """What every problem of one size says. Its facts lack their closing bracket."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        columns = [f"cell-{x}-" for x in range(1, width + 1)]
        names = [column + y for y in map(str, range(1, height + 1)) for column in columns]
        self.names = names  # in reading order
        self.index = dict(zip(names, range(len(names)), strict=True))

    def cell(self, name: str) -> Cell:
        """The row and column of one of ``names``."""
        return divmod(self.index[name], self.width)

    def next_facts(self, predicate: str = "next") -> list[str]:
        """That each cell is next to its neighbours."""
        names, width = self.names, self.width
        across = list(pairwise(names))
        del across[width - 1 :: width]
        down = list(zip(names, names[width:], strict=False))
        start = f"({predicate} "
        return [
            *[f"{start}{a} {b} south" for a, b in down],
            *[f"{start}{b} {a} north" for a, b in down],
            *[f"{start}{a} {b} east" for a, b in across],
            *[f"{start}{b} {a} west" for a, b in across],
        ]


@lru_cache(maxsize=2)
def expected_facts(width: int, height: int) -> tuple[Grid, frozenset[str]]:
    """A grid with its ``NEXT`` facts, and a ``free`` fact for every cell."""
    grid = Grid(width, height)
    return grid, frozenset(grid.next_facts() + ["(free " + name for name in grid.names])


def measure(cells: list[str], objects: Section) -> tuple[int, int]:
    """The width and the height, if the cells are a whole rectangle from ``cell-1-1``."""
    names = set(cells)
    width = height = 1
    while width <= MAX_SIDE and f"cell-{width + 1}-1" in names:
        width += 1
    while height <= MAX_SIDE and f"cell-1-{height + 1}" in names:
        height += 1
    if max(width, height) > MAX_SIDE:
        raise objects.error(f"a side of the board is longer than the limit of {MAX_SIDE}")
    grid = expected_facts(width, height)[0]
    if names != grid.index.keys():
        shape = "the cells must be cell-X-Y for a whole rectangle from cell-1-1"
        for name in grid.names:
            if name not in names:
                raise objects.error(f"{shape}, but {name} is missing")
        stray = next(name for name in cells if name not in grid.index)
        raise objects.error(f"{shape}, but {quote(stray)} is outside it", stray)
    return width, height


def build_board(grid: Grid, marks: bytearray, robots: Iterable[Cell], init: Section) -> Board:
    """The board of these ``BLOCKED`` sides, if walls work both ways and the border stops robots."""
    board = marked_board(grid.width, grid.height, marks)
    if board.cells == marks:
        return board
    reachable = _reachable(board, robots)
    for index, (closed, given) in enumerate(zip(board.cells, marks, strict=True)):
        cell = divmod(index, grid.width)
        for direction in DIRECTIONS if closed != given else ():
            if not closed & ~given & SIDES[direction]:
                continue
            lacking = f"(BLOCKED {pddl_cell(cell)} {COMPASS[direction]})"
            ahead = cell_ahead(cell, direction)
            if 0 <= ahead[0] < grid.height and 0 <= ahead[1] < grid.width:
                wall = f"(BLOCKED {pddl_cell(ahead)} {COMPASS[_OPPOSITE[direction]]})"
                cause = f"one-way walls are another game: there is {wall} but no {lacking}"
                raise init.error(cause, wall.lower())
            if cell in reachable:
                raise init.error(f"the border must stop robots, but there is no {lacking}")
    return board


def _reachable(board: Board, starts: Iterable[Cell]) -> set[Cell]:
    """The cells that walls do not keep every robot from."""
    queue = list(starts)
    seen = set(queue)
    for cell in queue:
        for direction in DIRECTIONS:
            if not board.is_closed(cell, direction):
                ahead = cell_ahead(cell, direction)
                if ahead not in seen:
                    seen.add(ahead)
                    queue.append(ahead)
    return seen
