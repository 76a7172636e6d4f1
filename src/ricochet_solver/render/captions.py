"""The words that go with a drawing."""

from __future__ import annotations

import re

from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import counted
from ..model.puzzle import Puzzle
from ..model.result import GAVE_UP, Result
from ..model.round import Round
from ..model.tiles import tiled_diagonals
from .looks import Look, Looks
from .marks import Goal, Printed
from .names import shown

MOST_LISTED = 24  # marks that a key names one by one
_TITLE_COLUMNS = 48


def title(puzzle: Puzzle) -> str:
    """The puzzle's name, or nothing."""
    return shown(puzzle.name or "", _TITLE_COLUMNS).strip()


def goal(puzzle: Puzzle, looks: Looks) -> str:
    """``Get red to the target at (3, 1) and blue to (0, 0) in at most 10 moves.``"""
    if puzzle.lead is None:
        first = "any robot to the vortex"
    else:
        first = f"{looks[puzzle.lead].name} to the target"
    errands = [f"{first} at {place(puzzle.target)}"]
    errands += [f"{looks[robot].name} to {place(cell)}" for robot, cell in puzzle.also.items()]
    text = f"Get {_listed(errands)}"
    if puzzle.limit is not None:
        text += f" in at most {counted(puzzle.limit, 'move')}"
    if puzzle.rule == "turn":
        who = "the one on the vortex" if puzzle.lead is None else looks[puzzle.lead].name
        text += f", {who} turning at least once" if puzzle.also else ", turning at least once"
    return text + ("." if puzzle.rebound else ", with no rebounds.")


def tiles(board: Board) -> str:
    """The names of the board's tiles, or nothing."""
    if not board.tiles:
        return ""
    has_lost = {d[:2] for d in tiled_diagonals(board.tiles)} - {d[:2] for d in board.diagonals}
    ending = ", without their diagonals." if has_lost else "."
    return f"Tiles {_listed(list(board.tiles))}, clockwise from the top left{ending}"


def goal_label(goal: Goal) -> str:
    """What a key calls a target in play."""
    if goal.look is None:
        return "vortex"
    label = f"target of {goal.look.name}" if goal.is_further else "target"
    return f"{label}: {goal.printed.name}" if goal.printed else label


def printed_label(printed: Printed) -> str:
    """What a key calls a printed target that its mark alone does not name."""
    return f"{printed.name} at {place(printed.cell)}"


def diagonal_label(look: Look | None) -> str:
    """What a key calls a diagonal."""
    return f"{look.name} passes" if look else "all bounce"


def outcome(result: Result) -> str:
    """What a search found."""
    if result.moves is not None:
        return f"Solved in {counted(len(result.moves), 'move')}"
    verdict, nothing = (
        ("GAVE UP", "no solution") if result.status == GAVE_UP else ("NO SOLUTION", "none")
    )
    if result.lower_bound:
        return f"{verdict} ({nothing} is shorter than {counted(result.lower_bound, 'move')})"
    return verdict


def verdict(played: Round, looks: Looks) -> str:
    """Whether a player's moves solve the puzzle. Nobody has looked for a shorter way."""
    if fault := played.fault(lambda robot: looks[robot].name.removeprefix("robot ")):
        return "Not solved: " + re.sub(r"\[(\d+, \d+)\]", r"(\1)", fault)
    return f"Solved in {counted(len(played.moves), 'move')}, as played"


def way_on(result: Result, played: int) -> str:
    """What a search found after so many moves were played."""
    if result.length is None:
        return f"From there: {outcome(result)}"
    rest = counted(result.length, "move")
    return f"Shortest way from there: {rest}, {played + result.length} in all"


def place(cell: Cell) -> str:
    """``(row, column)``."""
    return f"({cell[0]}, {cell[1]})"


def words_of(text: str) -> list[str]:
    """The pieces between which a line may break. A cell such as ``(3, 1)`` is one."""
    return re.findall(r"\(\d+, \S+|\S+", text)


def _listed(items: list[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
