"""PDDL problems and plans."""

from __future__ import annotations

from ..lazy import imported_on_call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..source.opening import Opening

COMMENT = ";"

read = imported_on_call(f"{__name__}.problem", "read")
write = imported_on_call(f"{__name__}.problem", "write")


def recognises(opening: Opening) -> bool:
    """A line that starts a definition."""
    text = opening.text
    return text[0] == "(" and text[1:].lstrip()[:6].lower() in ("define", "")
