"""A board, its robots and a goal: the value that every format reads and every engine solves."""

from __future__ import annotations

from types import MappingProxyType

from .board import FIELDS as BOARD_FIELDS
from .board import Board, marked_board
from .errors import PuzzleError, quote
from .frozen import Frozen, set_attribute
from .goal import NO_FURTHER_TARGETS, check_also, check_lead, check_rebound, check_rule
from .limits import check_limit, check_robot_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any

    from .cells import Cell, Diagonal, Wall

# The arguments of `on_board` after the board. Pickles depend on their order.
FIELDS = ("robots", "target", "lead", "limit", "rule", "name", "meta", "rebound", "also")


class Puzzle(Frozen):
    """A position to solve. Immutable, hashable and picklable.

    Cells are ``(row, column)`` from 0 at the top left, and a wall is ``(row, column, side)``.
    ``lead`` names the robot that has to reach ``target``; ``None`` lets any robot take it.
    Equality ignores ``name``, ``meta``, the printed targets and how the board was spelled.
    """

    board: Board
    robots: Mapping[str, Cell]
    target: Cell
    lead: str | None
    limit: int | None
    rule: str
    rebound: bool
    also: Mapping[str, Cell]
    name: str | None
    meta: Any

    def __init__(
        self,
        width: int,
        height: int,
        robots: Mapping[str, Sequence[int]],
        target: Sequence[int],
        lead: str | None,
        *,
        blocks: Iterable[Sequence[int]] = (),
        walls: Iterable[Sequence[int | str]] = (),
        diagonals: Iterable[Sequence[int | str | None]] = (),
        targets: Mapping[str, Sequence[int]] | None = None,
        tiles: Sequence[str] | None = None,
        limit: int | None = None,
        rule: str = "plain",
        rebound: bool = True,
        also: Mapping[str, Sequence[int]] | None = None,
        name: str | None = None,
        meta: Any = None,
    ) -> None:
        board = Board(
            width, height, blocks, walls, diagonals=diagonals, targets=targets, tiles=tiles
        )
        made = on_board(board, robots, target, lead, limit, rule, name, meta, rebound, also)
        self.__dict__.update(vars(made))

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.board.width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self.board.height

    @property
    def blocks(self) -> tuple[Cell, ...]:
        """The blocked cells, sorted."""
        return self.board.blocks

    @property
    def walls(self) -> tuple[Wall, ...]:
        """Each wall between two open cells once, as ``down`` or ``right``, sorted."""
        return self.board.walls

    @property
    def diagonals(self) -> tuple[Diagonal, ...]:
        """Each as ``(row, column, slant, robot)``, sorted."""
        return self.board.diagonals

    def replace(self, **changes: Any) -> Puzzle:
        """A copy with some of the constructor's arguments changed, or on another ``board``."""
        board = changes.pop("board", self.board)
        if not isinstance(board, Board):
            raise PuzzleError(f"board must be a Board, not {quote(board)}")
        fields = [changes.pop(key, getattr(self, key)) for key in FIELDS]
        return on_board(board.replace(**changes) if changes else board, *fields)

    def canonical(self) -> Puzzle:
        """One and the same puzzle for all its turns and mirrorings, whatever its robots' names.

        Its robots are ``"1"``, ``"2"`` and so on, the lead first. It has no name or ``meta``.
        """
        from .canonical import least_puzzle

        pieces = self.robots, self.target, self.lead, self.also
        (grid, diagonals), fields = least_puzzle(
            self.width, self.board.cells, self.diagonals, *pieces
        )
        return self.replace(board=marked_board(*grid, diagonals), name=None, meta=None, **fields)

    def _identity(self) -> tuple[object, ...]:
        robots, also = frozenset(self.robots.items()), frozenset(self.also.items())
        return self.board, robots, self.target, self.lead, self.limit, self.rule, self.rebound, also

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        fields = vars(self) | {"robots": dict(self.robots), "also": dict(self.also)}
        return on_board, (self.board, *(fields[key] for key in FIELDS))

    def __repr__(self) -> str:
        shown = {"width": self.width, "height": self.height, "robots": dict(self.robots)}
        shown |= {"target": self.target, "lead": self.lead, **self.board.spelling()}
        values = vars(self) | {"also": dict(self.also) or None}
        for key, default in (Puzzle.__init__.__kwdefaults__ or {}).items():
            value = default if key in BOARD_FIELDS else values[key]
            if type(value) is not type(default) or value != default:
                shown[key] = value
        return f"Puzzle({', '.join(f'{key}={value!r}' for key, value in shown.items())})"

    def _repr_svg_(self) -> str:
        from ..render.svg import draw_svg

        return draw_svg(self)


def on_board(
    board: Board,
    robots: Any,
    target: object,
    lead: object,
    limit: object = None,
    rule: object = "plain",
    name: object = None,
    meta: object = None,
    rebound: object = True,
    also: object = None,
) -> Puzzle:
    """Validate a puzzle on a board that is already built."""
    placed = _check_robots(board, robots)
    check_lead(lead, placed)
    if board.diagonals:
        from .names import with_diagonals_for

        board = with_diagonals_for(board, placed)
    if name is not None and not isinstance(name, str):
        raise PuzzleError(f"name must be text, not {quote(name)}")
    cell = board.check_open(target, "the target")
    if also is None:
        also = NO_FURTHER_TARGETS
    elif also is not NO_FURTHER_TARGETS:
        also = check_also(also, board, placed, lead, cell)
    limit, rule = check_limit(limit), check_rule(rule)
    rebound = rebound is True or check_rebound(rebound)
    return assemble(board, placed, cell, lead, limit, rule, name, meta, rebound, also)


def assemble(
    board: Board,
    robots: dict[str, Cell],
    target: Cell,
    lead: object,
    limit: object,
    rule: object = "plain",
    name: object = None,
    meta: object = None,
    rebound: object = True,
    also: object = NO_FURTHER_TARGETS,
) -> Puzzle:
    """A puzzle of parts that are known to be valid. Every ``Puzzle`` is made here."""
    puzzle = object.__new__(Puzzle)
    fields = {
        "board": board,
        "robots": MappingProxyType(robots),
        "target": target,
        "lead": lead,
        "limit": limit,
        "rule": rule,
        "rebound": rebound,
        "also": also,
        "name": name,
        "meta": meta,
    }
    set_attribute(puzzle, "__dict__", fields)
    return puzzle


def check_puzzle(value: object) -> Puzzle:
    """The value, if it is a puzzle."""
    if not isinstance(value, Puzzle):
        raise PuzzleError(f"expected a Puzzle, such as parse() returns, not {quote(value)}")
    return value


def _check_robots(board: Board, robots: Any) -> dict[str, Cell]:
    if not hasattr(robots, "items"):
        raise PuzzleError(f"robots must map each name to a cell, not {quote(robots)}")
    check_robot_count(len(robots))
    owners: dict[Cell, str] = {}
    placed = {}
    for name, value in robots.items():
        if not (isinstance(name, str) and name):
            raise PuzzleError(f"robots: a name must be text that is not empty, not {quote(name)}")
        try:
            placed[name] = cell = board.check_open(value, "the robot")
        except PuzzleError as error:
            raise PuzzleError(f"robots: {quote(name)}: {error.cause}") from None
        if owners.setdefault(cell, name) != name:
            raise PuzzleError(
                f"robots: {quote(owners[cell])} and {quote(name)} are both on {list(cell)}"
            )
    return placed
