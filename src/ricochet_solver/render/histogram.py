"""A survey's positions by length, as text and as SVG."""

from __future__ import annotations

from collections.abc import Sequence

from .svg.markup import GREY, PAPER, picture, tag, text

_EIGHTHS = " ▏▎▍▌▋▊▉"
_WIDEST_BAR = 50  # characters
_BAR, _ROW, _LEFT, _LONGEST_BAR, _RIGHT = "#2f6fd0", 17, 58, 380, 100


def histogram_text(counts: Sequence[int], unsolvable: int | None, columns: int = 80) -> str:
    """A line for each length. No count is too small to show."""
    rows = _rows(counts, unsolvable)
    most = max((count for _, count in rows), default=1)
    digits = max(len(f"{most:,}"), len("positions"))
    room = max(min(columns - digits - 10, _WIDEST_BAR), 1)
    lines = [f"moves  {'positions':>{digits}}"]
    for label, count in rows:
        whole, rest = divmod(max(round(8 * room * count / most), 1), 8)
        lines.append(f"{label:>5}  {count:>{digits},}  {'█' * whole}{_EIGHTHS[rest]}".rstrip())
    return "\n".join(lines)


def histogram_svg(counts: Sequence[int], unsolvable: int | None) -> str:
    """A bar for each length."""
    rows = _rows(counts, unsolvable)
    most = max((count for _, count in rows), default=1)
    width, height = _LEFT + _LONGEST_BAR + _RIGHT, _ROW * (len(rows) + 2.5)
    parts = [
        tag("title", "Positions by the moves that they need"),
        tag("rect", width=width, height=height, rx=10, fill=PAPER),
        text("moves", (_LEFT - 8, _ROW), 12, GREY, "end"),
        text("positions" + " so far" * (unsolvable is None), (_LEFT, _ROW), 12, GREY, "start"),
    ]
    for number, (label, count) in enumerate(rows, 2):
        y, length = _ROW * number, max(_LONGEST_BAR * count / most, 1)
        colour = _BAR if label.isdigit() else GREY
        parts.append(text(label, (_LEFT - 8, y), 12, anchor="end"))
        parts.append(tag("rect", x=_LEFT, y=y - 6.5, width=length, height=13, fill=colour))
        parts.append(text(f"{count:,}", (_LEFT + length + 6, y), 11, GREY, "start"))
    return picture(parts, width, height)


def _rows(counts: Sequence[int], unsolvable: int | None) -> list[tuple[str, int]]:
    rows = [(str(length), count) for length, count in enumerate(counts)]
    return [*rows, ("none", unsolvable)] if unsolvable else rows
