"""Which engine takes a puzzle."""

from __future__ import annotations

import sys

from ..model.errors import PuzzleError
from ..model.features import Holds
from . import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.puzzle import Puzzle

PACKED_CELLS = 127
PACKED_ROBOTS = 4

_PLAIN = ["walls", "oblong", "covered", "limit"]
_RULES = ["vortex", "turn", "diagonals", "no-rebound", "also"]
_HOLDS = {
    "packed": Holds(_PLAIN),
    "layered": Holds([*_PLAIN, *_RULES]),
    "python": Holds([*_PLAIN, *_RULES]),
}
_warned = False


def choose_engine(wanted: str, puzzle: Puzzle) -> str:
    """The first engine that can take the puzzle. Asking for one that cannot is an error."""
    if wanted == "auto":
        if compiled.core or has_core():
            cells, robots = len(puzzle.board.cells), len(puzzle.robots)
            is_small = cells <= PACKED_CELLS and robots <= PACKED_ROBOTS
            if is_small and not _HOLDS["packed"].first_lost(puzzle):
                return "packed"
            if not _HOLDS["layered"].first_lost(puzzle):
                return "layered"
        wanted = "python"
    elif wanted != "python" and compiled.core is None:
        raise PuzzleError(f"the {wanted} engine was not built: reinstall with a C compiler")
    if obstacle := _obstacle(wanted, puzzle):
        raise PuzzleError(f"the {wanted} engine {obstacle}: use the engine auto or layered")
    return wanted


def has_core() -> bool:
    """Whether the compiled engines are there. Says so once if they are not."""
    global _warned
    if compiled.core is None and not _warned:
        _warned = True
        message = "the compiled engines were not built, so the much slower Python engine is in use"
        if sys.stderr is not None:
            print(f"ricochet: {message}", file=sys.stderr)
    return compiled.core is not None


def _obstacle(engine: str, puzzle: Puzzle) -> str | None:
    if engine == "packed":
        if len(puzzle.board.cells) > PACKED_CELLS:
            return f"takes up to {PACKED_CELLS} cells, not {len(puzzle.board.cells)}"
        if len(puzzle.robots) > PACKED_ROBOTS:
            return f"takes up to {PACKED_ROBOTS} robots, not {len(puzzle.robots)}"
    lost = _HOLDS[engine].first_lost(puzzle)
    return f"does not take {lost.words}" if lost else None
