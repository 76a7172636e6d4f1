"""Draw a puzzle."""

from __future__ import annotations

from collections.abc import Iterable

from .model.puzzle import Puzzle, check_puzzle
from .model.result import SOLVED, Result
from .render.svg import draw_svg
from .text.moves.playback import replay


def draw(puzzle: Puzzle, moves: str | Iterable[object] | None = None) -> str:
    """The puzzle as SVG text, with a numbered arrow for each move, in any notation."""
    if moves is None:
        return draw_svg(check_puzzle(puzzle))
    made = tuple(replay(puzzle, moves).moves)
    return draw_svg(puzzle, Result(puzzle, SOLVED, None, made, "", 0, 0.0))
