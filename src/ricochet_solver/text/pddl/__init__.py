"""PDDL problems and plans.

The work is imported only for a file that needs it.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.puzzle import Puzzle
    from ..source.lines import Lines
    from ..source.opening import Opening

COMMENT = ";"


def recognises(opening: Opening) -> bool:
    """A line that starts a definition."""
    text = opening.text
    return text[0] == "(" and text[1:].lstrip()[:6].lower() in ("define", "")


def read(lines: Lines) -> Iterator[tuple[int, Puzzle]]:
    """Each problem."""
    from .problem import read

    return read(lines)


def write(puzzle: Puzzle) -> str:
    """The problem."""
    from .problem import write

    return write(puzzle)
