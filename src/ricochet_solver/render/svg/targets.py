"""The marks of targets and diagonals. Each is given its middle, and the side of its square."""

from __future__ import annotations

from math import cos, pi, sin

from ...model.names import VORTEX
from ..looks import Look
from ..marks import Goal, Printed
from .markup import FLOOR, GREY, INK, PAPER, Point, path, tag, text

# A shape's corners: their distances from its middle in turn, the angle of the first, and how far
# the middle is lowered to look centred. A name without a known shape gets the diamond.
_POLYGONS: dict[str | None, tuple[list[float], float, float]] = {
    "triangle": ([0.5] * 3, 0, 0.1),
    "square": ([0.44] * 4, pi / 4, 0),
    "hexagon": ([0.39] * 6, pi / 6, 0),
    "star": ([0.48, 0.27] * 5, 0, 0.04),
    None: ([0.42] * 4, 0, 0),
}
_IDLE_SCALE = 0.86


def frame(goal: Goal, at: Point, side: float) -> str:
    """The tinted square of a target in play, whose corners show around a robot on it."""
    return tag(
        "rect",
        x=at[0] - side / 2,
        y=at[1] - side / 2,
        width=side,
        height=side,
        rx=side / 10,
        fill=goal.look.colour.fill if goal.look else INK,
        fill_opacity=0.25,
        stroke=goal.look.colour.line if goal.look else INK,
        stroke_width=side / 16,
        stroke_dasharray=f"{side / 7:.2f} {side / 12:.2f}" if goal.is_further else None,
    )


def face(goal: Goal, at: Point, side: float) -> str:
    """The middle of a target in play: its printed shape or a star, or the vortex's spiral."""
    if goal.look is None:
        return _spiral(at, side, INK)
    colour, letter = goal.look.colour, goal.look.letter
    if goal.printed and goal.printed.shape:  # white on colour, or a circle would pass for a robot
        chip, _ = _shape("square", at, 1.52 * side, fill=colour.fill)
        body, middle = _shape(goal.printed.shape, at, 0.94 * side, fill=PAPER, stroke=colour.line)
        return chip + body + text(letter, middle, side * 0.38, colour.line, bold=True)
    body, middle = _shape("star", at, side, fill=colour.fill, stroke=INK, stroke_width=side / 40)
    return body + text(letter, middle, side * 0.4, INK if colour.is_light else PAPER, bold=True)


def idle(printed: Printed, at: Point, side: float) -> str:
    """A printed target that is not in play: small and pale, so as not to pass for a robot."""
    side *= _IDLE_SCALE
    if printed.shape == VORTEX:
        return _shape("circle", at, side, fill=FLOOR)[0] + _spiral(at, side, GREY)
    look = printed.look
    fill, line = (look.colour.fill, look.colour.line) if look else (GREY, GREY)
    body, middle = _shape(
        printed.shape, at, side, fill=_tint(fill), stroke=line, stroke_width=side / 18
    )
    return body + (text(look.letter, middle, side * 0.36, line, bold=True) if look else "")


def diagonal(slant: str, look: Look | None, at: Point, side: float) -> str:
    """A bar in the colour of the robot that passes, whose letter is in a corner beside it."""
    (x, y), reach, lean = at, 0.36 * side, 1 if slant == "\\" else -1
    bar = path(((x - reach * lean, y - reach), (x + reach * lean, y + reach)))
    thickness = min(side / 7, 7)
    coats = [(INK, thickness + 1.6), (look.colour.fill if look else FLOOR, thickness)]
    drawn = "".join(
        tag("path", d=bar, stroke=colour, stroke_width=width, stroke_linecap="round")
        for colour, width in coats
    )
    if look is None:
        return drawn
    corner = x + 0.31 * side * lean, y - 0.31 * side
    return drawn + text(look.letter, corner, max(0.27 * side, 9), look.colour.line, bold=True)


def _shape(shape: str | None, at: Point, side: float, **paint: str | float) -> tuple[str, Point]:
    """The element, and the place for a letter in it."""
    if shape == "circle":
        return tag("circle", "", cx=at[0], cy=at[1], r=0.35 * side, **paint), at
    radii, first, drop = _POLYGONS[shape]
    middle, step = (at[0], at[1] + drop * side), 2 * pi / len(radii)
    corners = (_polar(middle, radius * side, first + i * step) for i, radius in enumerate(radii))
    return tag("path", "", d=path(corners) + "z", stroke_linejoin="round", **paint), middle


def _tint(colour: str) -> str:
    """A pale shade that is opaque, as it may lie over a robot."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(FLOOR[1:]), strict=True)
    return "#" + bytes(round(0.22 * ours + 0.78 * floor) for ours, floor in pairs).hex()


def _spiral(at: Point, side: float, colour: str) -> str:
    turns = path(_polar(at, side * 0.38 * i / 60, pi * i / 12) for i in range(61))
    return tag(
        "path", d=turns, fill="none", stroke=colour, stroke_width=side / 14, stroke_linecap="round"
    )


def _polar(centre: Point, radius: float, angle: float) -> Point:
    return centre[0] + radius * sin(angle), centre[1] - radius * cos(angle)
