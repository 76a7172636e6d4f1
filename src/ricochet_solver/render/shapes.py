"""SVG elements as strings, and the symbols that the board and its caption share.

A symbol is given its middle, and the ``side`` of the square that it fills.
"""

import html
from collections.abc import Iterable
from math import cos, pi, sin

from ..model.cells import STEPS
from ..model.names import VORTEX
from .scene import FLOOR, GREY, INK, PAPER, Mark, Path, RobotStyle

Point = tuple[float, float]  # x, y
_Attributes = dict[str, str | float | None]

BADGE_HEIGHT = 17
# For each shape: the distances of its corners from its middle, the angle of the first corner, and
# how far the middle is lowered to seem centred. A name without a known shape gets the diamond.
_POLYGONS: dict[str | None, tuple[list[float], float, float]] = {
    "triangle": ([0.5] * 3, 0, 0.1),
    "square": ([0.44] * 4, pi / 4, 0),
    "hexagon": ([0.39] * 6, pi / 6, 0),
    "star": ([0.48, 0.27] * 5, 0, 0.04),
    None: ([0.42] * 4, 0, 0),
}


def escape(words: str) -> str:
    """Write printable words as XML content, in ASCII so that no file encoding can spoil them."""
    return html.escape(words, quote=False).encode("ascii", "xmlcharrefreplace").decode()


def tag(name: str, content: str = "", /, **attributes: str | float | None) -> str:
    """Write an element, with ``-`` for ``_``. Attributes are not escaped, so keep input out."""
    opening = name + "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else _short(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{opening}>{content}</{name}>" if content else f"<{opening}/>"


def document(title: str, parts: Iterable[str], width: float, height: float) -> str:
    """Write a whole drawing. It lies on a white card, so it reads the same on a dark page."""
    card = tag("rect", width=width, height=height, rx=10, fill=PAPER)
    return tag(
        "svg",
        "\n".join(["", tag("title", escape(title)), card, *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family="Helvetica Neue, Helvetica, Arial, DejaVu Sans, sans-serif",
        # To browsers `block-size` is `height`, but CairoSVG takes `height:auto` for no height.
        style="max-width:100%;block-size:auto",
    )


def group(parts: Iterable[str], x: float, y: float, scale: float = 1) -> str:
    """Move and scale the parts together."""
    transform = f"translate({_short(x)} {_short(y)})" + (f" scale({scale:.4g})" * (scale != 1))
    return tag("g", "\n".join(parts), transform=transform)


def text(
    words: str, at: Point, size: float, fill: str = INK, anchor: str = "middle", bold: bool = False
) -> str:
    """Write words with their capitals centred on the point's height, in any renderer."""
    font: _Attributes
    font = {"font_size": size, "font_weight": "bold" if bold else None, "text_anchor": anchor}
    return tag("text", escape(words), x=at[0], y=at[1] + 0.36 * size, **font, fill=fill)


def path_data(*lines: Iterable[Point]) -> str:
    """Write the ``d`` attribute of a path along each of these lines."""
    return "".join("M" + " ".join(f"{_short(x)},{_short(y)}" for x, y in line) for line in lines)


def stroke(data: str, colour: str, width: float | None = None, **more: str | float | None) -> str:
    """Draw a path as a line, with no fill."""
    return tag("path", d=data, fill="none", stroke=colour, stroke_width=width, **more)


def box(at: Point, width: float, height: float, **more: str | float | None) -> str:
    """Draw a rectangle round a point."""
    x, y = at[0] - width / 2, at[1] - height / 2
    return tag("rect", x=x, y=y, width=width, height=height, **more)


def circle(at: Point, radius: float, **more: str | float) -> str:
    """Draw a circle round a point."""
    return tag("circle", cx=at[0], cy=at[1], r=radius, **more)


def robot(style: RobotStyle, at: Point, radius: float) -> str:
    """Draw a disc with the robot's letter."""
    disc = circle(at, radius, fill=style.colour.fill, stroke=INK, stroke_width=radius / 11)
    return disc + _letter_on_fill(style, at, 1.25 * radius)


def frame(goal: Mark, at: Point, side: float) -> str:
    """Draw the tinted square of a target in play, whose corners show round a robot on it."""
    fill, line = goal.style.colour[:2] if goal.style else (INK, INK)
    dashes = f"{side / 7:.2f} {side / 12:.2f}" if goal.kind == "further target" else None
    outline: _Attributes = {"stroke": line, "stroke_width": side / 16, "stroke_dasharray": dashes}
    return box(at, side, side, rx=side / 10, fill=fill, fill_opacity=0.25, **outline)


def target(goal: Mark, at: Point, side: float) -> str:
    """Draw a target in play: its printed shape or a star, or the vortex's spiral."""
    if goal.style is None:
        return _spiral(at, side, INK)
    fill, line = goal.style.colour[:2]
    if goal.shape:  # It is white on colour, or a circle would pass for a robot.
        chip, _ = _shape("square", at, 1.52 * side, fill=fill)
        body, middle = _shape(goal.shape, at, 0.94 * side, fill=PAPER, stroke=line)
        return chip + body + _symbol(goal.style, middle, side * 0.38, line)
    body, middle = _shape("star", at, side, fill=fill, stroke=INK, stroke_width=side / 40)
    return body + _letter_on_fill(goal.style, middle, side * 0.4)


def printed(mark: Mark, at: Point, side: float) -> str:
    """Draw a printed target that is not in play: small and pale, so as not to pass for a robot."""
    side *= 0.86
    if mark.shape == VORTEX:
        return circle(at, 0.35 * side, fill=FLOOR) + _spiral(at, side, GREY)
    fill, line = mark.style.colour[:2] if mark.style else (GREY, GREY)
    # The pale shade is mixed, and not transparent, as it may lie over a robot.
    channels = zip(bytes.fromhex(fill[1:]), bytes.fromhex(FLOOR[1:]), strict=True)
    pale = "#" + bytes(round(0.22 * own + 0.78 * floor) for own, floor in channels).hex()
    body, middle = _shape(mark.shape, at, side, fill=pale, stroke=line, stroke_width=side / 18)
    if mark.style:
        body += _symbol(mark.style, middle, side * 0.36, line)
    return body


def diagonal(mark: Mark, at: Point, side: float) -> str:
    """Draw a bar in the colour of the robot that passes, with its letter in a corner."""
    (x, y), reach, lean = at, 0.36 * side, 1 if mark.shape == "\\" else -1
    bar = path_data([(x - reach * lean, y - reach), (x + reach * lean, y + reach)])
    width, fill = min(side / 7, 7), mark.style.colour.fill if mark.style else FLOOR
    drawn = stroke(bar, INK, width + 1.6, stroke_linecap="round")
    drawn += stroke(bar, fill, width, stroke_linecap="round")
    if mark.style:
        corner, size = (x + 0.31 * side * lean, y - 0.31 * side), max(0.27 * side, 9)
        drawn += _symbol(mark.style, corner, size, mark.style.colour.line)
    return drawn


def arrowhead(tip: Point, direction: str, length: float, fill: str) -> str:
    """Draw a triangle that points at the tip."""
    down, right = STEPS[direction]
    x, y, half = tip[0] - right * length, tip[1] - down * length, 0.45 * length
    corners = tip, (x + down * half, y + right * half), (x - down * half, y - right * half)
    return tag("path", d=path_data(corners) + "z", fill=fill)


def badge_width(number: int) -> float:
    """Return the width of the badge that holds a move's number."""
    return max(BADGE_HEIGHT, 6 + 7 * len(str(number)))


def badge(path: Path, at: Point) -> str:
    """Draw a move's number, dark on white so that it cannot pass for a robot named by a digit."""
    width, line = badge_width(path.number), path.style.colour.line
    plate = box(at, width, BADGE_HEIGHT, rx=5, fill=PAPER, stroke=line, stroke_width=1.6)
    return plate + text(str(path.number), at, 11, bold=True)


def _letter_on_fill(style: RobotStyle, at: Point, size: float) -> str:
    return _symbol(style, at, size, INK if style.colour.is_light else PAPER)


def _symbol(style: RobotStyle, at: Point, size: float, fill: str) -> str:
    return text(style.symbol, at, size if len(style.symbol) == 1 else 0.85 * size, fill, bold=True)


def _shape(shape: str | None, at: Point, side: float, **paint: str | float) -> tuple[str, Point]:
    """Return the shape's element, and the place for a letter in it."""
    if shape == "circle":
        return circle(at, 0.35 * side, **paint), at
    radii, first, drop = _POLYGONS[shape]
    middle, step = (at[0], at[1] + drop * side), 2 * pi / len(radii)
    corners = (_polar(middle, radius * side, first + i * step) for i, radius in enumerate(radii))
    return tag("path", d=path_data(corners) + "z", stroke_linejoin="round", **paint), middle


def _spiral(at: Point, side: float, colour: str) -> str:
    turns = path_data(_polar(at, side * 0.38 * i / 60, pi * i / 12) for i in range(61))
    return stroke(turns, colour, side / 14, stroke_linecap="round")


def _polar(centre: Point, radius: float, angle: float) -> Point:
    return centre[0] + radius * sin(angle), centre[1] - radius * cos(angle)


def _short(number: float) -> str:
    return f"{round(number, 2):g}"
