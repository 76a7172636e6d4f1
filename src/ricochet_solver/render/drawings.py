"""Draw a puzzle."""

from __future__ import annotations

from collections.abc import Iterable

from ..formats.moves import replay
from ..model.puzzle import Puzzle, check_puzzle
from .svg import draw_svg


def draw(puzzle: Puzzle, moves: str | Iterable[object] | None = None) -> str:
    """The puzzle as SVG text, with a numbered arrow for each move, in any notation.

    The caption says whether the moves solve the puzzle. Nothing is searched, so it never calls
    them shortest. A move that cannot be made raises ``PuzzleError``.
    """
    played = None if moves is None else replay(puzzle, moves)
    return draw_svg(check_puzzle(puzzle), played=played)
