"""A board, its robots and a target: the value that every format reads and every engine solves."""

from __future__ import annotations

from types import MappingProxyType

from .board import Board, Cell, Wall
from .errors import PuzzleError, quote
from .frozen import Frozen
from .limits import check_limit, check_robot_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any

RULES = ("plain", "turn")
_BOARD_FIELDS = ("width", "height", "blocks", "walls")
_OTHER_FIELDS = ("robots", "target", "lead", "limit", "rule", "name", "meta")


class Puzzle(Frozen):
    """A position to solve. Immutable, hashable and picklable.

    Cells are ``(row, column)`` from 0 at the top left, and a wall is ``(row, column, side)``.
    ``lead`` names the robot that has to reach ``target``; ``None`` lets any robot take it.
    Equality ignores ``name``, ``meta`` and how the walls were spelled.
    """

    robots: Mapping[str, Cell]
    target: Cell
    lead: str | None
    limit: int | None
    rule: str
    name: str | None
    meta: Any
    _board: Board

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
        limit: int | None = None,
        rule: str = "plain",
        name: str | None = None,
        meta: Any = None,
    ) -> None:
        board = Board.build(width, height, blocks, walls)
        self.__dict__.update(vars(on_board(board, robots, target, lead, limit, rule, name, meta)))

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._board.width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._board.height

    @property
    def blocks(self) -> tuple[Cell, ...]:
        """The blocked cells, sorted."""
        return self._board.blocks()

    @property
    def walls(self) -> tuple[Wall, ...]:
        """Each wall between two open cells once, as ``down`` or ``right``, sorted."""
        return self._board.walls()

    def replace(self, **changes: Any) -> Puzzle:
        """A copy with some of the constructor's arguments changed."""
        board = self._board
        if not changes.keys().isdisjoint(_BOARD_FIELDS):
            board = Board.build(*(changes.pop(key, getattr(self, key)) for key in _BOARD_FIELDS))
        fields = [changes.pop(key, getattr(self, key)) for key in _OTHER_FIELDS]
        if changes:
            raise TypeError(f"replace() got an unexpected keyword argument {min(changes)!r}")
        return on_board(board, *fields)

    def _identity(self) -> tuple[object, ...]:
        robots = frozenset(self.robots.items())
        return self._board, robots, self.target, self.lead, self.limit, self.rule

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        rest = (getattr(self, key) for key in _OTHER_FIELDS[1:])
        return on_board, (self._board, dict(self.robots), *rest)

    def __repr__(self) -> str:
        shown = {"width": self.width, "height": self.height, "robots": dict(self.robots)}
        shown |= {"target": self.target, "lead": self.lead}
        for key, default in (Puzzle.__init__.__kwdefaults__ or {}).items():
            value = getattr(self, key)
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
) -> Puzzle:
    """Validate a puzzle on a board that is already built. Every ``Puzzle`` is made here."""
    placed = _check_robots(board, robots)
    if lead is not None and not (isinstance(lead, str) and lead in placed):
        raise PuzzleError(
            f"the target's robot {quote(lead)} is not one of the robots: {quote(list(placed))}"
        )
    if name is not None and not isinstance(name, str):
        raise PuzzleError(f"name must be text, not {quote(name)}")
    puzzle = object.__new__(Puzzle)
    puzzle.__dict__.update(
        _board=board,
        robots=MappingProxyType(placed),
        target=board.check_open(target, "the target"),
        lead=lead,
        limit=check_limit(limit),
        rule=check_rule(rule),
        name=name,
        meta=meta,
    )
    return puzzle


def check_rule(rule: object) -> str:
    """The name of a rule, if there is such a rule."""
    if not (isinstance(rule, str) and rule in RULES):
        raise PuzzleError(f"rule must be plain or turn, not {quote(rule)}")
    return rule


def _check_robots(board: Board, robots: Any) -> dict[str, Cell]:
    if not hasattr(robots, "items"):
        raise PuzzleError(f"robots must map each name to a cell, not {quote(robots)}")
    check_robot_count(len(robots), len(board.cells))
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
