"""The picture format: thin walls drawn in text, then settings such as ``lead: red``."""

from __future__ import annotations

from ...model.errors import PuzzleError, quote
from ..lazy import imported_on_call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..source.opening import Opening

ANSWERS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}

read = imported_on_call(f"{__name__}.puzzles", "read")
write = imported_on_call(f"{__name__}.puzzles", "write")


def recognises(opening: Opening) -> bool:
    """The top line. A setting above it would be lost, so that is an error."""
    if opening.is_title:
        return False
    if _is_setting(opening.text):
        cause = f"{quote(opening.text)} must come after the picture that it belongs to"
        raise PuzzleError(cause, opening.line)
    return opening.text.lstrip("\"' ").startswith("+-")


def resembles(text: str) -> bool:
    """A line of walls, or a setting."""
    is_quoted_wall = text.lstrip("\"' ").startswith("+-") and not any(map(str.isalnum, text))
    return text.startswith("+-") or is_quoted_wall or _is_setting(text)


def _is_setting(text: str) -> bool:
    """Whether a line is such as ``limit: 5``, which would change the answer if it were skipped."""
    head, colon, value = text.replace("=", ":").partition(":")
    key = head.strip().lower() if colon else ""
    if key == "also":
        return "@" in value
    if key == "rebound":
        return value.strip().lower() in ANSWERS
    return key in ("lead", "limit", "rule") and len(value.split()) == 1
