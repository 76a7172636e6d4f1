"""A survey's positions by length, as text and as SVG."""

from collections.abc import Sequence

from .scene import GREY
from .shapes import document, tag, text

_EIGHTHS = " ▏▎▍▌▋▊▉"
_WIDEST_BAR = 50  # In characters.
_BAR, _ROW, _LEFT, _LONGEST_BAR, _RIGHT = "#2f6fd0", 17, 58, 380, 100


def histogram_text(counts: Sequence[int], unsolvable: int | None, columns: int = 80) -> str:
    """Draw a line with a bar for each length. Any count but 0 gets a visible bar."""
    rows = _rows(counts, unsolvable)
    most = max([1, *(count for _, count in rows)])
    digits = max(len(f"{most:,}"), len("positions"))
    room = max(min(columns - digits - 10, _WIDEST_BAR), 1)
    lines = [f"moves  {'positions':>{digits}}"]
    for label, count in rows:
        whole, rest = divmod(max(round(8 * room * count / most), min(count, 1)), 8)
        lines.append(f"{label:>5}  {count:>{digits},}  {'█' * whole}{_EIGHTHS[rest]}".rstrip())
    return "\n".join(lines)


def histogram_svg(counts: Sequence[int], unsolvable: int | None) -> str:
    """Draw a bar for each length. ``unsolvable`` is ``None`` while the survey is unfinished."""
    rows = _rows(counts, unsolvable)
    most = max([1, *(count for _, count in rows)])
    width, height = _LEFT + _LONGEST_BAR + _RIGHT, _ROW * (len(rows) + 2.5)
    parts = [
        text("moves", (_LEFT - 8, _ROW), 12, GREY, "end"),
        text("positions" + " so far" * (unsolvable is None), (_LEFT, _ROW), 12, GREY, "start"),
    ]
    for number, (label, count) in enumerate(rows, 2):
        y, length = _ROW * number, max(_LONGEST_BAR * count / most, min(count, 1))
        colour = _BAR if label.isdigit() else GREY
        parts.append(text(label, (_LEFT - 8, y), 12, anchor="end"))
        parts.append(tag("rect", x=_LEFT, y=y - 6.5, width=length, height=13, fill=colour))
        parts.append(text(f"{count:,}", (_LEFT + length + 6, y), 11, GREY, "start"))
    return document("Positions by the moves that they need", parts, width, height)


def _rows(counts: Sequence[int], unsolvable: int | None) -> list[tuple[str, int]]:
    rows = [(str(length), count) for length, count in enumerate(counts)]
    return [*rows, ("none", unsolvable)] if unsolvable else rows
