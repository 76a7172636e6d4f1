"""Which format a file is in, from no more lines than its first puzzle has."""

from __future__ import annotations

from .source.opening import Opening
from .table import FORMATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .source.lines import Line, Lines

_MOST_HELD = 10_000  # lines


def detect(lines: Lines, format: str | None = None) -> str | None:
    """Skip the titles, and name the format of what follows. ``None`` if nothing does."""
    titles: list[Line] = []
    for line in lines:
        opening = Opening(lines, line)
        if not opening.text:
            lines.pass_over(titles=True)
            continue
        found = format if format and not opening.is_title else _recognised(opening)
        if found:
            format = format or found
            own = getattr(FORMATS[format].module, "COMMENT", None)  # those are part of the content
            lines.unread([title for title in titles if title[1].lstrip()[:1] == own] + opening.seen)
            return format
        lines.unread(opening.seen[1:])
        whole = line[1] + lines.rest_of(line[0])
        if not opening.text[0].isalnum() and len(titles) < _MOST_HELD:
            titles.append((line[0], whole))
        lines.pass_over(titles=True)
    return None


def resembles_a_puzzle(text: str) -> bool:
    """Whether any format takes the line for one of its own, perhaps mistyped."""
    modules = (format.module for format in FORMATS.values())
    return any(module.resembles(text) for module in modules if hasattr(module, "resembles"))


def _recognised(opening: Opening) -> str | None:
    """What nobody claims goes to the first format, whose reader says what is wrong with it."""
    for name, format in FORMATS.items():
        if format.module.recognises(opening):
            return name
    return None if opening.is_title else next(iter(FORMATS))
