"""Writes moves as plans for ASP and PDDL tools."""

from __future__ import annotations

from ..model.board import STEPS
from ..model.errors import PuzzleError, printable, quote
from .names import asp_names, asp_term, pddl_cell, pddl_names
from .words import COMPASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..model.board import Board, Cell
    from ..model.puzzle import Puzzle
    from ..model.result import Move

_COMMENT_MARKS = {"asp": "%", "pddl": ";"}


def write_plan(puzzle: Puzzle, moves: Iterable[Move], format: str) -> str:
    """The plan, a fact or an action a line, with no final newline."""
    if _check_format(format) == "asp":
        names = asp_names(puzzle.robots)
        return "\n".join(
            f"go({asp_term(names[move.robot])},{COMPASS[move.direction]},{time})."
            for time, move in enumerate(moves, 1)
        )
    names = pddl_names(puzzle.robots)
    lines = []
    for move in moves:
        robot = names[move.robot]
        lines.append(f"(go {robot} {COMPASS[move.direction]})")
        lines += pddl_slide(puzzle._board, move, robot)
    return "\n".join(lines)


def write_comment(text: str, format: str) -> str:
    """The text as one comment line."""
    return f"{_COMMENT_MARKS[_check_format(format)]} {printable(text)}"


def pddl_slide(board: Board, move: Move, robot: str) -> list[str]:
    """The actions that follow a ``go``: a step for each cell, and then a stop."""
    point = COMPASS[move.direction]
    cell = move.start
    actions = []
    for _ in range(abs(move.end[0] - cell[0]) + abs(move.end[1] - cell[1])):
        ahead = cell_ahead(cell, move.direction)
        actions.append(f"(step {robot} {pddl_cell(cell)} {pddl_cell(ahead)} {point})")
        cell = ahead
    if board.is_closed(cell, move.direction):
        return [*actions, f"(stop-at-barrier {robot} {pddl_cell(cell)} {point})"]
    return [*actions, pddl_stop_at_robot(move, robot)]


def pddl_stop_at_robot(move: Move, robot: str) -> str:
    """The action that ends a move against another robot."""
    cells = f"{pddl_cell(move.end)} {pddl_cell(cell_ahead(move.end, move.direction))}"
    return f"(stop-at-robot {robot} {cells} {COMPASS[move.direction]})"


def cell_ahead(cell: Cell, direction: str) -> Cell:
    """The next cell that way, on the board or not."""
    down, right = STEPS[direction]
    return cell[0] + down, cell[1] + right


def _check_format(format: str) -> str:
    if format not in _COMMENT_MARKS:
        raise PuzzleError(f"a plan's format is asp or pddl, not {quote(format)}")
    return format
