"""A puzzle that may still lack its robots or its target, as in a file that holds just a board."""

from __future__ import annotations

from .puzzle import FIELDS, on_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .board import Board
    from .errors import PuzzleError
    from .puzzle import Puzzle


class Draft:
    """What a format yields for an incomplete puzzle. The reader's options may supply the rest.

    ``missing`` is the error if they do not. ``fields`` are arguments of `on_board`, unchecked.
    """

    def __init__(self, board: Board, missing: PuzzleError | None, **fields: Any) -> None:
        self.board = board
        self.missing = missing
        self.fields = {"robots": {}, "target": None, "lead": None, **fields}

    @classmethod
    def of(cls, puzzle: Puzzle) -> Draft:
        """A whole puzzle, taken apart."""
        return cls(puzzle.board, None, **{key: getattr(puzzle, key) for key in FIELDS})

    def finish(self) -> Puzzle:
        """The puzzle, validated."""
        if self.missing and not (self.fields["robots"] and self.fields["target"] is not None):
            raise self.missing
        return on_board(self.board, **self.fields)
