"""The game dumps of DriftingDroids: ``!DriftingDroids_game!CRC!BASE64!``.

The work is imported only for a file that needs it.
"""

from __future__ import annotations

from ...source.comments import is_comment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ....model.draft import Draft
    from ....model.puzzle import Puzzle
    from ...source.lines import Lines
    from ...source.opening import Opening


def recognises(opening: Opening) -> bool:
    """A line in which a dump starts, perhaps after some words."""
    return resembles(opening.text) and not is_comment(opening.text)


def resembles(text: str) -> bool:
    """The start of a dump, or what is left of it."""
    return "!Drifting" in text or "Droids_game!" in text


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Draft]]:
    """Each dump, as soon as it ends."""
    from .wrapping import read

    return read(lines)


def write(puzzle: Puzzle) -> str:
    """One line."""
    from .wrapping import write

    return write(puzzle)
