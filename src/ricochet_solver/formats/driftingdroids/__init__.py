"""The game dumps of DriftingDroids: ``!DriftingDroids_game!CRC!BASE64!``."""

from __future__ import annotations

from ..lazy import imported_on_call
from ..source.comments import is_comment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..source.opening import Opening

read = imported_on_call(f"{__name__}.wrapping", "read")
write = imported_on_call(f"{__name__}.wrapping", "write")


def recognises(opening: Opening) -> bool:
    """A line in which a dump starts, perhaps after some words."""
    return resembles(opening.text) and not is_comment(opening.text)


def resembles(text: str) -> bool:
    """The start of a dump, or what is left of it."""
    return "!Drifting" in text or "Droids_game!" in text
