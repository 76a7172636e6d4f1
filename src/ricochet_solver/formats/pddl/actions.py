"""Moves as the actions of a PDDL plan."""

from __future__ import annotations

from ...model.cells import cell_ahead
from ..moves.names import pddl_cell, pddl_names
from ..moves.words import COMPASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ...model.board import Board
    from ...model.puzzle import Puzzle
    from ...model.result import Move


def write_plan(puzzle: Puzzle, moves: Iterable[Move]) -> list[str]:
    """An action a line."""
    names = pddl_names(puzzle.robots)
    lines = []
    for move in moves:
        robot = names[move.robot]
        lines.append(f"(go {robot} {COMPASS[move.direction]})")
        lines += pddl_slide(puzzle.board, move, robot)
    return lines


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
