"""The part of a puzzle that never moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from . import Frozen
from .cells import (
    BLOCK,
    MIRRORS,
    SIDES,
    Cell,
    Diagonal,
    Wall,
    cell_ahead,
    check_cell,
    complete,
    grid_of,
    items_of,
)
from .errors import PuzzleError, check_size, quote
from .tiles import SIDE, check_tiles, find_tiles, tiled_diagonals, tiled_grid, tiled_targets

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

GRID_FIELDS = ("width", "height", "blocks", "walls")
FIELDS = (*GRID_FIELDS, "diagonals", "targets", "tiles")


class Board(Frozen):
    """A size, with blocks, walls, diagonals and printed targets. Immutable, hashable and picklable.

    ``tiles`` are four of the game's, clockwise from the north-west; the blocks, walls and diagonals
    are then added to theirs. Equality ignores the printed targets and how the rest was spelled.
    """

    width: int
    height: int
    diagonals: tuple[Diagonal, ...] = ()
    cells: bytes  # The grid, as cells.py describes it.
    spelled_as_tiles = False  # It was given as tiles, and is written so where a format can.
    _targets: dict[str, Cell] | None = None  # None stands for the targets of its tiles.

    def __init__(
        self,
        width: int,
        height: int,
        blocks: Iterable[Sequence[int]] = (),
        walls: Iterable[Sequence[int | str]] = (),
        *,
        diagonals: Iterable[Sequence[int | str | None]] = (),
        targets: Mapping[str, Sequence[int]] | None = None,
        tiles: Sequence[str] | None = None,
    ) -> None:
        state: dict[str, Any] = self.__dict__
        width, height = state["width"], state["height"] = check_size(width, height)
        if isinstance(blocks, bytes):
            from .migrations import board_of_first_release

            state.update(board_of_first_release(width, height, blocks, walls))
            return
        if tiles is None:
            state["cells"] = grid_of(width, height, blocks, walls)
        else:
            self._lay_tiles(tiles, blocks, walls)
        if type(diagonals) is not tuple or diagonals:
            state["diagonals"] = self._with_diagonals(items_of(diagonals, "diagonals"))
        if targets is not None:
            state["_targets"] = self._check_targets(targets)

    @property
    def blocks(self) -> tuple[Cell, ...]:
        """The blocked cells, sorted."""
        return tuple(divmod(i, self.width) for i, mark in enumerate(self.cells) if mark & BLOCK)

    @property
    def walls(self) -> tuple[Wall, ...]:
        """Each wall between two open cells once, as ``down`` or ``right``, sorted."""
        width, cells = self.width, self.cells
        walls: list[Wall] = []
        for i, mark in enumerate(cells):
            if mark & (SIDES["right"] | SIDES["down"]) and not mark & BLOCK:
                row, column = divmod(i, width)
                if mark & SIDES["down"] and row + 1 < self.height and not cells[i + width] & BLOCK:
                    walls.append((row, column, "down"))
                if mark & SIDES["right"] and column + 1 < width and not cells[i + 1] & BLOCK:
                    walls.append((row, column, "right"))
        return tuple(walls)

    @property
    def tiles(self) -> tuple[str, ...] | None:
        """The four tiles whose walls it has, however it was spelled, or ``None``."""
        if "_tiles" not in self.__dict__:
            self.__dict__["_tiles"] = find_tiles(self.width, self.cells)
        return self.__dict__["_tiles"]  # type: ignore[no-any-return]

    @property
    def targets(self) -> Mapping[str, Cell]:
        """The cell of each printed target, by a name such as ``blue triangle``."""
        return MappingProxyType(
            tiled_targets(self.tiles) if self._targets is None else self._targets
        )

    def replace(self, **changes: Any) -> Board:
        """Return a copy with some arguments changed. New ``tiles`` replace the whole board."""
        if unknown := changes.keys() - FIELDS:
            raise TypeError(f"replace() got an unexpected keyword argument {min(unknown)!r}")
        if changes.get("tiles") is not None:
            return Board(**{"width": SIDE, "height": SIDE, **changes})
        kept = {
            key: getattr(self, key) for key in (*GRID_FIELDS, "diagonals") if key not in changes
        }
        board = Board(**kept, **changes)
        inherits = self._targets is not None or (self.tiles and not board.tiles)
        if inherits and "targets" not in changes:
            printed = self.targets.items()
            board.__dict__["_targets"] = {name: at for name, at in printed if board.is_open(at)}
        if self.spelled_as_tiles and changes.keys().isdisjoint([*GRID_FIELDS, "tiles"]):
            keeps_diagonals = set(tiled_diagonals(self.tiles)) <= set(board.diagonals)
            board.__dict__["spelled_as_tiles"] = keeps_diagonals
        return board

    def canonical(self) -> Board:
        """Return the one board that stands for all its rotations, reflections and renamings."""
        from .canonical import least_board

        grid, diagonals = least_board(self.width, self.cells, self.diagonals)
        return marked_board(*grid, diagonals)

    def wall_planes(self) -> NDArray[np.bool_]:
        """Return three planes, which mark the cells closed below, closed right, and blocked."""
        from .planes import planes_of

        return planes_of(self.width, self.cells)

    @classmethod
    def from_wall_planes(
        cls, below: ArrayLike, right: ArrayLike, blocks: ArrayLike | None = None
    ) -> Board:
        """Make a board with a wall below, a wall on the right and a block where these are true."""
        from .planes import fields_of

        return cls(**fields_of(below, right, blocks))

    def spelling(self) -> dict[str, Any]:
        """Return the fewest arguments, beside the size, that make this board again."""
        fields: dict[str, Any]
        if self.spelled_as_tiles:
            own = tiled_diagonals(self.tiles)
            added = tuple(diagonal for diagonal in self.diagonals if diagonal not in own)
            fields = {"tiles": self.tiles, "diagonals": added}
        else:
            fields = {"blocks": self.blocks, "walls": self.walls, "diagonals": self.diagonals}
        fields = {key: value for key, value in fields.items() if value}
        if self._targets is not None and self._targets != tiled_targets(self.tiles):
            fields["targets"] = dict(self._targets)
        return fields

    def is_closed(self, cell: Cell, direction: str) -> bool:
        """Whether a wall, a block or the border is on that side of the cell."""
        return bool(self.cells[cell[0] * self.width + cell[1]] & SIDES[direction])

    def is_block(self, cell: Cell) -> bool:
        """Whether the cell is blocked."""
        return bool(self.cells[cell[0] * self.width + cell[1]] & BLOCK)

    def is_open(self, cell: Cell) -> bool:
        """Whether the cell is on the board, and not blocked."""
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width and not self.is_block(cell)

    def check_open(self, value: object, what: str) -> Cell:
        """Return the value as a cell, and refuse one that is off the board or blocked."""
        cell = check_cell(value, what, self.width, self.height)
        if self.cells[cell[0] * self.width + cell[1]] & BLOCK:
            raise PuzzleError(f"{what} at {list(cell)} is on a block")
        return cell

    def _lay_tiles(self, names: object, blocks: object, walls: object) -> None:
        names = check_tiles(names)
        if (self.width, self.height) != (SIDE, SIDE):
            raise PuzzleError(f"tiles make a board of 16 x 16, not {self.width} x {self.height}")
        cells = laid = tiled_grid(names)
        blocks, walls = list(items_of(blocks, "blocks")), list(items_of(walls, "walls"))
        if blocks or walls:
            cells = grid_of(self.width, self.height, blocks, walls, laid)
        self.__dict__.update(cells=cells, diagonals=tiled_diagonals(names))
        if cells == laid:
            self.__dict__.update(_tiles=names, spelled_as_tiles=True)
        else:
            printed = tiled_targets(names).items()
            self.__dict__["_targets"] = {name: at for name, at in printed if self.is_open(at)}

    def _with_diagonals(self, given: Iterable[Any]) -> tuple[Diagonal, ...]:
        by_cell: dict[Cell, Diagonal] = {}
        for item in (*self.diagonals, *given):
            try:
                row, column, slant, robot = item
                if slant not in MIRRORS or not (
                    robot is None or (robot and isinstance(robot, str))
                ):
                    raise ValueError
            except (TypeError, ValueError):
                raise PuzzleError(
                    f"diagonals: {quote(item)} must be [row, column, slant, robot],"
                    " where the slant is / or \\ and the robot is a name or null"
                ) from None
            cell = self.check_open((row, column), "diagonals: the cell")
            if by_cell.setdefault(cell, (*cell, slant, robot))[2:] != (slant, robot):
                raise PuzzleError(f"diagonals: there are two on {list(cell)}")
        return tuple(by_cell[cell] for cell in sorted(by_cell))

    def _check_targets(self, targets: Any) -> dict[str, Cell]:
        if not hasattr(targets, "items"):
            raise PuzzleError(f"targets must map each name to a cell, not {quote(targets)}")
        for name in targets:
            if not (isinstance(name, str) and name.strip()):
                raise PuzzleError(f"targets: a name must be text with a word, not {quote(name)}")
        return {
            name: self.check_open(at, f"targets: {quote(name)}") for name, at in targets.items()
        }

    def _identity(self) -> tuple[object, ...]:
        return self.width, self.cells, self.diagonals

    def __repr__(self) -> str:
        shown = {"width": self.width, "height": self.height, **self.spelling()}
        return f"Board({', '.join(f'{key}={value!r}' for key, value in shown.items())})"


def marked_board(
    width: int, height: int, marks: bytes | bytearray, diagonals: tuple[Diagonal, ...] = ()
) -> Board:
    """Make a board, unchecked, from the marks that `cells.complete` takes and sorted diagonals."""
    board = object.__new__(Board)
    board.__dict__.update(width=width, height=height, cells=complete(width, height, marks))
    if diagonals:
        board.__dict__["diagonals"] = diagonals
    return board


def unmarked_sides(board: Board, marks: bytearray) -> Iterator[tuple[Cell, str, Cell]]:
    """Yield each side that is closed on a `marked_board` but not in its marks.

    Each comes as the cell, the direction and the cell ahead. If that is on the board, the marks
    have a one-way wall there; if not, they have a gap in the border.
    """
    for index, (closed, given) in enumerate(zip(board.cells, marks, strict=True)):
        for direction, side in SIDES.items() if closed != given else ():
            if closed & ~given & side:
                cell = divmod(index, board.width)
                yield cell, direction, cell_ahead(cell, direction)


def tiled_board(names: tuple[str, ...]) -> Board:
    """Make the board of four tiles, to be written as walls and not as ``tiles``."""
    board = Board(16, 16, tiles=names)
    board.__dict__["spelled_as_tiles"] = False
    return board
