"""The words that go with a drawing."""

from __future__ import annotations

from ..model.cells import Cell
from ..model.errors import counted
from ..model.puzzle import Puzzle
from ..model.result import GAVE_UP, Move, Result
from .looks import Looks
from .names import shown

_TITLE_COLUMNS = 48


def title(puzzle: Puzzle) -> str:
    """The puzzle's name, or nothing."""
    return shown(puzzle.name or "", _TITLE_COLUMNS).strip()


def goal(puzzle: Puzzle, looks: Looks) -> str:
    """``Get red to the target at (3, 1) in at most 10 moves.``"""
    if puzzle.lead is None:
        text = "Get any robot to the vortex"
    else:
        text = f"Get {looks[puzzle.lead].name} to the target"
    text += f" at {place(puzzle.target)}"
    if puzzle.limit is not None:
        text += f" in at most {counted(puzzle.limit, 'move')}"
    return text + (", turning at least once." if puzzle.rule == "turn" else ".")


def outcome(result: Result | None) -> str:
    """What the search found, or nothing if there was no search."""
    if result is None:
        return ""
    if result.moves is not None:
        return f"Solved in {counted(len(result.moves), 'move')}"
    verdict, nothing = (
        ("GAVE UP", "no solution") if result.status == GAVE_UP else ("NO SOLUTION", "none")
    )
    if result.lower_bound:
        return f"{verdict} ({nothing} is shorter than {counted(result.lower_bound, 'move')})"
    return verdict


def place(cell: Cell) -> str:
    """``(row, column)``."""
    return f"({cell[0]}, {cell[1]})"


def moves_of(result: Result | None) -> tuple[Move, ...]:
    """The moves to show."""
    return (result.moves if result else None) or ()
