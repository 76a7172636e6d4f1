"""The draft of a file that marks its target without saying whose it is."""

from __future__ import annotations

from ..model.puzzle import Draft

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..model.board import Board
    from ..model.errors import PuzzleError
    from ..model.puzzle import Puzzle

_UNNAMED = ""  # which no robot is called; None would be the vortex


class Sketch(Draft):
    """Unless something names the lead, it is robot 1, or the one robot put on an empty board."""

    missing: PuzzleError

    def __init__(self, board: Board, missing: PuzzleError, **fields: Any) -> None:
        super().__init__(board, missing, **{"lead": _UNNAMED, **fields})
        self._was_empty = not self.fields["robots"]

    def finish(self) -> Puzzle:
        """The puzzle, validated."""
        robots = self.fields["robots"]
        if self.fields["lead"] == _UNNAMED:
            lead = min(robots) if self._was_empty and len(robots) == 1 else "1"
            if lead not in robots:
                raise self.missing
            self.fields["lead"] = lead
        return super().finish()
