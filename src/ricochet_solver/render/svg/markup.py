"""SVG elements as strings."""

from __future__ import annotations

from collections.abc import Iterable

Point = tuple[float, float]  # x, y

PAPER = "#fff"
FLOOR = "#faf8f3"
INK = "#22262c"
GREY = "#69717c"
_FONTS = "Helvetica Neue, Helvetica, Arial, DejaVu Sans, sans-serif"
# A page may shrink the drawing. To browsers `block-size` is `height`, but CairoSVG takes
# `height:auto` for no height at all.
_STYLE = "max-width:100%;block-size:auto"


def escape(words: str) -> str:
    """Printable words as XML content, in ASCII so that no file encoding can spoil them."""
    words = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return words.encode("ascii", "xmlcharrefreplace").decode()


def tag(name: str, content: str = "", **attributes: str | float | None) -> str:
    """An element, with ``-`` for ``_`` in its attributes. They are not escaped: keep input out."""
    opening = name + "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else _short(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{opening}>{content}</{name}>" if content else f"<{opening}/>"


def picture(parts: Iterable[str], width: float, height: float) -> str:
    """The root element, with a line for each part."""
    return tag(
        "svg",
        "\n".join(["", *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family=_FONTS,
        style=_STYLE,
    )


def group(parts: Iterable[str], x: float, y: float, scale: float = 1) -> str:
    """The parts, moved and scaled."""
    transform = f"translate({_short(x)} {_short(y)})" + (f" scale({scale:.4g})" * (scale != 1))
    return tag("g", "\n".join(parts), transform=transform)


def text(
    words: str, at: Point, size: float, fill: str = INK, anchor: str = "middle", bold: bool = False
) -> str:
    """Words whose capitals are centred on the point's height, without relying on baselines."""
    return tag(
        "text",
        escape(words),
        x=at[0],
        y=at[1] + 0.36 * size,
        font_size=size,
        font_weight="bold" if bold else None,
        text_anchor=anchor,
        fill=fill,
    )


def path(*lines: Iterable[Point]) -> str:
    """The ``d`` of a path along each of these lines."""
    return "".join("M" + " ".join(f"{_short(x)},{_short(y)}" for x, y in line) for line in lines)


def _short(number: float) -> str:
    return f"{round(number, 2):g}"
