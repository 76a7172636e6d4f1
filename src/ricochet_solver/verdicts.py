"""Judge a player's moves: whether they solve the puzzle, and how far they are from the shortest."""

from __future__ import annotations

from .engines.options import Options
from .model.errors import counted, printable
from .model.limits import MAX_LIMIT
from .model.result import GAVE_UP
from .model.rules import AXES, Round
from .notation import IllegalMove
from .notation.plain import write_name
from .solver import Problem

QUICK_SECONDS = 3.0


class Verdict:
    """``shortest`` and ``lower_bound`` are ``None`` until `compare` has found them."""

    def __init__(self, played: Round, illegal: IllegalMove | None = None) -> None:
        self.played = played
        self.failed_move = illegal.number if illegal else None
        self.fault = printable(illegal.cause) if illegal else _fault(played)
        self.valid = self.fault is None
        self.shortest: int | None = None
        self.lower_bound: int | None = None

    def compare(self, options: Options) -> None:
        """Search for a shorter solution than this valid one."""
        length = len(self.played.moves)
        self.shortest = self.lower_bound = length
        if length:
            shorter = self.played.puzzle.replace(limit=min(length - 1, MAX_LIMIT))
            result = Problem(shorter, options.engine).solve(options)
            if result.status == GAVE_UP:
                self.shortest, self.lower_bound = None, result.lower_bound
            elif result.length is not None:
                self.shortest = self.lower_bound = result.length

    def message(self) -> str:
        """One line for a person."""
        length = len(self.played.moves)
        if self.fault:
            return f"not solved: {self.fault}"
        if self.shortest is None:
            rest = f"the shortest has at least {self.lower_bound}; the search gave up there"
        elif self.shortest == length:
            rest = "no solution is shorter"
        else:
            rest = f"{length - self.shortest} more than the shortest, which has {self.shortest}"
        return f"solved in {counted(length, 'move')}: {rest}"

    def fields(self) -> dict[str, object]:
        """The same for a program."""
        return {
            "name": self.played.puzzle.name,
            "valid": self.valid,
            "length": len(self.played.moves),
            "shortest": self.shortest,
            "lower_bound": self.lower_bound,
            "failed_move": self.failed_move,
            "robots": self.played.robots,
            "message": self.message(),
        }


def _fault(played: Round) -> str | None:
    puzzle, moves, taker = played.puzzle, counted(len(played.moves), "move"), played.on_target()
    target = f"the target {list(puzzle.target)}"
    if taker is None and puzzle.lead is None:
        return f"after {moves}, no robot is on {target}"
    if taker is None:
        assert puzzle.lead is not None
        cell = list(played.robots[puzzle.lead])
        return f"after {moves}, robot {write_name(puzzle.lead)} is on {cell}, not on {target}"
    if not played.is_solved():
        missing = "vertical" if played.axes[taker] & AXES["left"] else "horizontal"
        return (
            f"robot {write_name(taker)} is on the target, but has made no {missing} move,"
            " as the turn rule asks"
        )
    if puzzle.limit is not None and len(played.moves) > puzzle.limit:
        return f"it takes {moves}, but the limit is {puzzle.limit}"
    return None
