"""What a puzzle may have beyond blocks, robots and one lead's target.

Every format, engine and tool lists the features that it holds. So it refuses a rule that is added
here, by name, until it is taught that rule.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

from .errors import PuzzleError


class Feature(NamedTuple):
    """``is_in`` tests a puzzle, ``words`` name the feature, and ``remedy`` says how to drop it."""

    is_in: Callable[[Any], object]
    words: str
    remedy: str = ""


FEATURES = {
    "walls": Feature(attrgetter("walls"), "thin walls"),
    "oblong": Feature(lambda puzzle: puzzle.width != puzzle.height, "a board that is not square"),
    "covered": Feature(
        lambda puzzle: puzzle.target in puzzle.robots.values(), "a robot that stands on the target"
    ),
    "vortex": Feature(
        lambda puzzle: puzzle.lead is None,
        "the vortex, a target for any robot",
        "name its robot with --target",
    ),
    "limit": Feature(
        lambda puzzle: puzzle.limit is not None, "a move limit", "drop it with --limit none"
    ),
    "turn": Feature(
        lambda puzzle: puzzle.rule == "turn", "the turn rule", "drop it with --rule plain"
    ),
    "diagonals": Feature(
        attrgetter("board.diagonals"), "diagonals", "take them off with --no-diagonals"
    ),
    "no-rebound": Feature(lambda puzzle: not puzzle.rebound, "the rule against rebounds"),
    "also": Feature(attrgetter("also"), "further targets"),
}


class Supports:
    """The features that one format, engine or tool takes, given as their names between spaces."""

    def __init__(self, names: str) -> None:
        self.names = frozenset(names.split())
        assert self.names <= FEATURES.keys()
        self._lacking = [feature for name, feature in FEATURES.items() if name not in self.names]

    def first_unsupported(self, puzzle: object) -> Feature | None:
        """Return a feature of the puzzle that is not held, if there is one."""
        for feature in self._lacking:
            if feature.is_in(puzzle):
                return feature
        return None

    def objection(self, puzzle: object, holder: str) -> str | None:
        """Say what ``holder`` does not take of a puzzle, or return ``None``."""
        if lost := self.first_unsupported(puzzle):
            remedy = f": {lost.remedy}" if lost.remedy else ""
            return f"{holder} does not take {lost.words}{remedy}"
        return None

    def check(self, puzzle: object, holder: str) -> None:
        """Refuse a puzzle with a feature that is not held. ``holder`` begins the message."""
        if cause := self.objection(puzzle, holder):
            raise PuzzleError(cause)
