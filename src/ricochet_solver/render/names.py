"""Names from input, made safe to show and short enough to lay out."""

from __future__ import annotations

import unicodedata

from ..model.errors import printable

_MOST_MARKS = 3  # accents and the like on one letter


def text_width(text: str) -> int:
    """The terminal columns that printable text takes."""
    return sum(map(_char_width, text))


def shown(name: str, columns: int) -> str:
    """The name within so many columns, with escapes for what a terminal or XML would not print."""
    most_chars = 2 * columns  # combining marks take no columns, so they need a bound of their own
    text = printable(name[: most_chars + 1])
    pile = "".join(str(_char_width(char)) for char in text).find("0" * (_MOST_MARKS + 1))
    if pile >= 0:  # they would tower over the lines above
        most_chars = min(most_chars, pile + _MOST_MARKS)
    if len(text) <= most_chars and text_width(text) <= columns:
        return text
    text = text[:most_chars]
    while text_width(text) >= columns:
        text = text[:-1]
    return text + "…"


def _char_width(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1
