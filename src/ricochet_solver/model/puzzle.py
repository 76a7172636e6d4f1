"""A board, its robots and a goal: the value that every format reads and `solve` takes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from . import Frozen
from .board import Board, marked_board
from .cells import Cell, Diagonal, Wall
from .errors import PuzzleError, check_limit, check_robot_count, quote
from .features import Supports
from .labels import without_labels
from .names import robot_meant

RULES = ("plain", "turn")
# The arguments of `make_puzzle` after the board. Pickles depend on their order.
FIELDS = ("robots", "target", "lead", "limit", "rule", "name", "meta", "rebound", "also")
_NO_FURTHER_TARGETS: Mapping[str, Cell] = MappingProxyType({})
_CANONICAL_SUPPORTS = Supports("walls oblong covered vortex limit turn diagonals no-rebound also")


class Puzzle(Frozen):
    """A position to solve. Immutable, hashable and picklable.

    Cells are ``(row, column)`` from 0 at the top left, and a wall is ``(row, column, side)``.
    ``lead`` names the robot that has to reach ``target``; ``None`` lets any robot take it.
    ``rule`` is by default the rulebook's ``"turn"`` with ``tiles``, and ``"plain"`` without.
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
        rule: str | None = None,
        rebound: bool = True,
        also: Mapping[str, Sequence[int]] | None = None,
        name: str | None = None,
        meta: Any = None,
    ) -> None:
        board = Board(
            width, height, blocks, walls, diagonals=diagonals, targets=targets, tiles=tiles
        )
        if rule is None:
            rule = "plain" if tiles is None else "turn"
        made = make_puzzle(board, robots, target, lead, limit, rule, name, meta, rebound, also)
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
        """Return a copy with some of the constructor's arguments changed, or on another ``board``.

        If the copy is a different puzzle, its ``meta`` loses the generator's labels.
        """
        board = changes.pop("board", self.board)
        if not isinstance(board, Board):
            raise PuzzleError(f"board must be a Board, not {quote(board)}")
        fields = [changes.pop(key, getattr(self, key)) for key in FIELDS]
        changed = make_puzzle(board.replace(**changes) if changes else board, *fields)
        return without_stale_labels(changed, self)

    def canonical(self) -> Puzzle:
        """Return the one puzzle that stands for all its rotations, reflections and renamings.

        Its robots are ``"1"``, ``"2"`` and so on, the lead first. It has no name or ``meta``.
        """
        from .canonical import least_puzzle

        _CANONICAL_SUPPORTS.check(self, "canonical()")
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
        return make_puzzle, (self.board, *(fields[key] for key in FIELDS))

    def __repr__(self) -> str:
        shown = {"width": self.width, "height": self.height, "robots": dict(self.robots)}
        shown |= {"target": self.target, "lead": self.lead, **self.board.spelling()}
        defaults = dict(Puzzle.__init__.__kwdefaults__ or {})
        defaults["rule"] = "turn" if "tiles" in shown else "plain"
        values = vars(self) | {"also": dict(self.also) or None}
        for key in filter(defaults.__contains__, FIELDS):
            if type(values[key]) is not type(defaults[key]) or values[key] != defaults[key]:
                shown[key] = values[key]
        return f"Puzzle({', '.join(f'{key}={value!r}' for key, value in shown.items())})"

    def _repr_svg_(self) -> str:
        from ..render.svg import draw_svg

        return draw_svg(self)


class Draft:
    """A puzzle that may still lack its robots or its target, as in a file of just a board.

    The command's options may supply the rest, and ``missing`` is the error if they do not.
    ``fields`` are arguments of `make_puzzle`, not yet checked.
    """

    def __init__(self, board: Board, missing: PuzzleError | None, **fields: Any) -> None:
        self.board = board
        self.missing = missing
        self.fields = {"robots": {}, "target": None, "lead": None, **fields}

    @classmethod
    def of(cls, puzzle: Puzzle) -> Draft:
        """Take a whole puzzle apart."""
        return cls(puzzle.board, None, **{key: getattr(puzzle, key) for key in FIELDS})

    def finish(self) -> Puzzle:
        """Check the fields, and return the puzzle."""
        if self.missing and not (self.fields["robots"] and self.fields["target"] is not None):
            raise self.missing
        return make_puzzle(self.board, **self.fields)


def make_puzzle(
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
    """Make a puzzle on a board that is already built, and check all its other parts."""
    placed = _check_robots(board, robots)
    if lead is not None and not (isinstance(lead, str) and lead in placed):
        raise PuzzleError(
            f"the target's robot {quote(lead)} is not one of the robots: {quote(list(placed))}"
        )
    if board.diagonals:
        board = _with_diagonals_for(board, placed)
    if name is not None and not isinstance(name, str):
        raise PuzzleError(f"name must be text, not {quote(name)}")
    cell = board.check_open(target, "the target")
    if also is None or also is _NO_FURTHER_TARGETS:
        also = _NO_FURTHER_TARGETS
    else:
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
    also: object = _NO_FURTHER_TARGETS,
) -> Puzzle:
    """Make a puzzle of parts that are known to be valid. Every ``Puzzle`` is made here."""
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
    object.__setattr__(puzzle, "__dict__", fields)
    return puzzle


def on_board(board: Board, *values: Any) -> Puzzle:
    """Rebuild a puzzle from a pickle of release 1.0.0 or 1.1.0, which names this function."""
    from .migrations import mark_old_labels

    puzzle = make_puzzle(board, *values)
    return puzzle.replace(meta=mark_old_labels(puzzle.meta))


def without_stale_labels(changed: Puzzle, original: Puzzle | None) -> Puzzle:
    """Take the generator's labels off a changed puzzle, unless it still equals the original."""
    meta = without_labels(changed.meta)
    return changed if meta is changed.meta or changed == original else changed.replace(meta=meta)


def check_puzzle(value: object) -> Puzzle:
    """Return the value, and refuse one that is not a puzzle."""
    if not isinstance(value, Puzzle):
        raise PuzzleError(f"expected a Puzzle, such as parse() returns, not {quote(value)}")
    return value


def check_rule(rule: object) -> str:
    """Return the name of a rule, and refuse any other value."""
    if not (isinstance(rule, str) and rule in RULES):
        raise PuzzleError(f"rule must be plain or turn, not {quote(rule)}")
    return rule


def check_rebound(rebound: object) -> bool:
    """Return whether robots may slide straight back, and refuse what is not a boolean."""
    if type(rebound).__name__ not in ("bool", "bool_"):  # NumPy has its own boolean.
        raise PuzzleError(f"rebound must be true or false, not {quote(rebound)}")
    return bool(rebound)


def check_also(
    also: Any, board: Board, robots: Collection[str], lead: object, target: Cell | None
) -> Mapping[str, Cell]:
    """Check the further targets: each is an open cell for a helper, and no two robots share one."""
    if not hasattr(also, "items"):
        raise PuzzleError(f"also must map robots' names to cells, not {quote(also)}")
    owners = {} if lead is None else {target: lead}
    cells = {}
    for name, value in also.items():
        if not (isinstance(name, str) and name in robots):
            raise PuzzleError(
                f"also: {quote(name)} is not one of the robots: {quote(list(robots))}"
            )
        if name == lead:
            raise PuzzleError(f"also: {quote(name)} is the lead, which has its target already")
        cells[name] = cell = board.check_open(value, f"also: {quote(name)}")
        if owners.setdefault(cell, name) != name:
            both = f"{quote(owners[cell])} and {quote(name)}"
            raise PuzzleError(f"also: {both} cannot both end on {list(cell)}")
    return MappingProxyType(cells)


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


def _with_diagonals_for(board: Board, robots: Collection[str]) -> Board:
    """Spell the robots that pass through diagonals as the puzzle does, so that they match."""
    named = tuple((*rest, name and robot_meant(name, robots)) for *rest, name in board.diagonals)
    return board if named == board.diagonals else board.replace(diagonals=named)
