"""What a puzzle may have beyond blocks, robots and one lead's target.

Each format and engine lists the features that it holds, and so refuses any that is added here
until it is taught otherwise.
"""

from __future__ import annotations

from operator import attrgetter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from .puzzle import Puzzle


class Feature:
    """``words`` name it in a message, and ``remedy`` says how to do without it."""

    def __init__(self, is_in: Callable[[Puzzle], object], words: str, remedy: str = "") -> None:
        self.is_in = is_in
        self.words = words
        self.remedy = remedy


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


class Holds:
    """The features that one format or engine can take."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = frozenset(names)
        assert self.names <= FEATURES.keys()
        self._lacking = [feature for name, feature in FEATURES.items() if name not in self.names]

    def first_lost(self, puzzle: Puzzle) -> Feature | None:
        """A feature of the puzzle that would be lost, if there is one."""
        for feature in self._lacking:
            if feature.is_in(puzzle):
                return feature
        return None
