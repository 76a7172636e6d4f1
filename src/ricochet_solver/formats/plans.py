"""Solutions as plans for ASP and PDDL tools."""

from __future__ import annotations

from ..model.errors import PuzzleError, counted, printable
from ..model.result import Result
from . import asp, pddl
from .asp.plan import write_plan as write_asp_plan
from .pddl.actions import write_plan as write_pddl_plan
from .results import length

_WRITERS = {"asp": (asp.COMMENT, write_asp_plan), "pddl": (pddl.COMMENT, write_pddl_plan)}


def write_plan(result: Result, format: str, place: str) -> str:
    """A comment with the place and the outcome, and then a fact or an action a line."""
    if result.puzzle.diagonals and format == "pddl":
        raise PuzzleError("a pddl plan cannot hold diagonals: take them off with --no-diagonals")
    mark, write = _WRITERS[format]
    outcome = length(result) if result.length is None else counted(result.length, "move")
    comment = f"{mark} {printable(place)}: {outcome}"
    return "\n".join([comment, *write(result.puzzle, result.moves or ())])
