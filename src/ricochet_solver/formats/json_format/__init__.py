"""The json format, which holds everything that a puzzle has."""

from __future__ import annotations

from ..lazy import imported_on_call
from ..rows.looks import is_like_row, is_marks
from ..source.characters import split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..source.opening import Opening

read = imported_on_call(f"{__name__}.keys", "read")
write = imported_on_call(f"{__name__}.keys", "write")
_is_like_id = imported_on_call("ricochet_solver.formats.game_id", "resembles")


def recognises(opening: Opening) -> bool:
    """A key with its value, or brackets that hold no grid."""
    text = opening.text
    return not opening.is_title and (
        _has_key(text) or (text[0] in "[{" and _is_json(opening.ahead()))
    )


def resembles(text: str) -> bool:
    """A line that opens an object or an array, or has a key."""
    is_bracket = text.startswith("[") and not any(map(str.isalnum, text))
    return is_bracket or text.lstrip("[ \t").startswith("{") or _has_key(text)


def _has_key(text: str) -> bool:
    """Whether a line has a JSON key with its value."""
    key, _, value = text.partition('":')
    return '"' in key and bool(value.strip()) and (key[0] == '"' or "{" in key or "}" in value)


def _is_json(texts: Iterator[str]) -> bool:
    """Brackets and braces also stand around the rows of a grid."""
    braces = False
    for text in texts:
        inside = text.lstrip("[{ \t")
        braces |= "{" in text[: len(text) - len(inside)]
        if inside:
            words = split(inside[:200])
            if not words:
                return True
            if braces:
                return ":" in inside or not (is_marks(words[0]) or is_like_row(words[0]))
            return not (is_like_row(words[0]) or _is_like_id(words[0]))
    return True
