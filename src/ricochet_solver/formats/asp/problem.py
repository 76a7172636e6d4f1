"""The facts of the ASP Competition's Ricochet Robots, and of clingo's example."""

from __future__ import annotations

from ...model.board import Board, marked_board
from ...model.cells import SIDES, Cell
from ...model.errors import (
    MAX_ROBOTS,
    MAX_SIDE,
    PuzzleError,
    check_limit,
    check_robot_count,
    number_within,
    quote,
)
from ...model.puzzle import Draft
from ..moves.names import asp_names, asp_term
from ..moves.words import COMPASS, FROM_OFFSET, direction_of
from .facts import read_facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ...model.puzzle import Puzzle
    from .terms import Value

    Row = tuple[Value, ...]

_NO_ROBOTS = "there is no pos(ROBOT,X,Y) or initial_pos fact: add one, or give --robot"
_NO_TARGET = "there is no target(ROBOT,X,Y) or available_target fact: add one, or give --target"


def read(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Puzzle | Draft]]:
    """The puzzle of the ``target`` facts, and one for each ``available_target``."""
    program = _Program()
    for line, name, row in read_facts(lines):
        try:
            program.add(line, name, row)
        except PuzzleError as error:
            raise error.at(line) from None
    board = program.board()
    fields = {"robots": program.robots(board), "limit": program.limit}
    missing = None if fields["robots"] else PuzzleError(_NO_ROBOTS)
    if not program.targets:
        yield program.first, Draft(board, missing or PuzzleError(_NO_TARGET), **fields)
    for (kind, row), line in program.targets.items():
        label = " ".join(map(str, row[:-2])) if len(row) == 4 else None
        lead, target = str(row[0]), _check_inside(_cell(*row[-2:]), board.width, line)
        further = list(program.goals.items())[1:] if kind == "target" else []
        also = {robot: _check_inside(cell, board.width, at) for robot, (cell, at) in further}
        draft = Draft(board, missing, target=target, lead=lead, also=also, name=label, **fields)
        try:
            found = draft if missing else draft.finish()
        except PuzzleError as error:
            raise error.at(line) from None
        yield (program.first if kind == "target" else line), found


def write(puzzle: Puzzle) -> str:
    """The facts, with a barrier for each wall and up to four for each block."""
    assert puzzle.lead is not None
    side, board = puzzle.width, puzzle.board
    terms = {robot: asp_term(name) for robot, name in asp_names(puzzle.robots).items()}
    facts = [f"dim(1..{side})."]
    facts += [
        f"barrier({column + 1},{row + 1},{COMPASS[direction]})."
        for row in range(side)
        for column in range(side)
        for direction, place in (("right", column), ("down", row))
        if place + 1 < side and board.is_closed((row, column), direction)
    ]
    facts += [f"pos({terms[robot]},{_spelled(cell)})." for robot, cell in puzzle.robots.items()]
    goals = {puzzle.lead: puzzle.target, **puzzle.also}
    facts += [f"target({terms[robot]},{_spelled(cell)})." for robot, cell in goals.items()]
    if puzzle.limit is not None:
        facts.append(f"length({puzzle.limit}).")
    return "\n".join(facts)


class _Program:
    """The facts so far, which come in any order. Most are kept with their line."""

    def __init__(self) -> None:
        self.first = 0
        self.limit: int | None = None
        self.targets: dict[tuple[str, Row], int] = {}
        self.goals: dict[str, tuple[Cell, int]] = {}  # of the `target` facts; the lead's is first
        self._dims: dict[int, int] = {}
        self._walls: dict[tuple[Cell, str], int] = {}
        self._named: dict[str, int] = {}
        self._cells: dict[str, tuple[Cell, int]] = {}

    def add(self, line: int, name: str, row: Row) -> None:
        self.first = self.first or line
        if name == "dim":
            self._dims.setdefault(number_within(row[0], "dim", 1, MAX_SIDE), line)
        elif name == "barrier":
            self._walls.setdefault((_cell(*row[:2]), _direction(row[2:])), line)
        elif name == "length":
            if self.limit not in (None, row[0]):
                raise PuzzleError(f"length is both {self.limit} and {quote(row[0])}")
            self.limit = check_limit(row[0])
        elif name.endswith("target"):
            robot, cell = str(row[0]), _cell(*row[-2:])
            if name != "target" or not self.goals:
                self.targets.setdefault((name, row), line)
            if name == "target" and self.goals.setdefault(robot, (cell, line))[0] != cell:
                raise PuzzleError(f"robot {quote(robot)} has several target facts, but ends on one")
        else:
            self._add_robot(line, str(row[0]), _cell(*row[1:]) if row[1:] else None)

    def _add_robot(self, line: int, robot: str, cell: Cell | None) -> None:
        self._named.setdefault(robot, line)
        if len(self._named) > MAX_ROBOTS:
            raise PuzzleError(f"there are more robots than the limit of {MAX_ROBOTS}")
        if cell and (other := self._cells.setdefault(robot, (cell, line))[0]) != cell:
            raise PuzzleError(
                f"robot {quote(robot)} is at both ({_spelled(other)}) and ({_spelled(cell)}):"
                " a file holds one position"
            )

    def board(self) -> Board:
        if not self._dims:
            raise PuzzleError("there is no dim fact, such as dim(1..16).", self.first or 1)
        side = max(self._dims)
        if len(self._dims) < side:
            missing = min(set(range(1, side)) - self._dims.keys())
            cause = f"there is dim({side}) but no dim({missing}): expected dim(1..{side})."
            raise PuzzleError(cause, self._dims[side])
        marks = bytearray(side * side)
        for (cell, direction), line in self._walls.items():
            row, column = _check_inside(cell, side, line)
            marks[row * side + column] |= SIDES[direction]
        return marked_board(side, side, marks)

    def robots(self, board: Board) -> dict[str, Cell]:
        if not self._cells:
            return {}
        owners: dict[Cell, str] = {}
        for robot, line in self._named.items():
            if robot not in self._cells:
                raise PuzzleError(f"robot {quote(robot)} has no pos or initial_pos fact", line)
            cell, line = self._cells[robot]
            if owners.setdefault(_check_inside(cell, board.width, line), robot) != robot:
                both = f"{quote(owners[cell])} and {quote(robot)}"
                raise PuzzleError(f"robots {both} are both at ({_spelled(cell)})", line)
            try:
                check_robot_count(len(owners))
            except PuzzleError as error:
                raise error.at(line) from None
        return {robot: cell for cell, robot in owners.items()}


def _cell(x: Value, y: Value) -> Cell:
    return number_within(y, "Y", 1, MAX_SIDE) - 1, number_within(x, "X", 1, MAX_SIDE) - 1


def _check_inside(cell: Cell, side: int, line: int | None = None) -> Cell:
    if max(cell) >= side:
        raise PuzzleError(f"({_spelled(cell)}) is off the board, which has dim(1..{side})", line)
    return cell


def _direction(row: Row) -> str:
    match row:
        case (str(word),) if direction := direction_of(word):
            return direction
        case (int(dx), int(dy)) if (dx, dy) in FROM_OFFSET:
            return FROM_OFFSET[dx, dy]
    raise PuzzleError(
        "a barrier's side is north, east, south, west or a DX,DY of one cell,"
        f" not {quote(','.join(map(str, row)))}"
    )


def _spelled(cell: Cell) -> str:
    return f"{cell[1] + 1},{cell[0] + 1}"
