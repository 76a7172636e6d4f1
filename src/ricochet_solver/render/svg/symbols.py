"""The marks that the board and its caption share."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, pi, sin

from ...model.cells import STEPS
from ...model.puzzle import Puzzle
from ...model.result import Move
from ..looks import Look
from .markup import INK, PAPER, Point, path, tag, text

BADGE_HEIGHT = 17
_DASHES = (None, "7 3", "2.5 2.5", "10 2.5 2.5 2.5", "16 4", "4 6", "8 2 2 2 2 2", "2 2 2 7")


def dash_patterns(puzzle: Puzzle, moves: Sequence[Move]) -> dict[str, str | None]:
    """A line pattern for each robot that moves. The one that takes the target has a solid line."""
    movers = {move.robot for move in moves}
    order = sorted(filter(movers.__contains__, puzzle.robots), key=lambda r: r != moves[-1].robot)
    return dict(zip(order, _DASHES, strict=False))


def robot(look: Look, at: Point, radius: float) -> str:
    """A disc with the robot's letter."""
    colour = look.colour
    disc = tag(
        "circle",
        cx=at[0],
        cy=at[1],
        r=radius,
        fill=colour.fill,
        stroke=INK,
        stroke_width=radius / 11,
    )
    return disc + text(look.letter, at, 1.25 * radius, INK if colour.is_light else PAPER, bold=True)


def target_frame(lead: Look | None, at: Point, side: float) -> str:
    """The tinted square of the target, whose corners show around a robot that stands on it."""
    return tag(
        "rect",
        x=at[0] - side / 2,
        y=at[1] - side / 2,
        width=side,
        height=side,
        rx=side / 10,
        fill=lead.colour.fill if lead else INK,
        fill_opacity=0.25,
        stroke=lead.colour.line if lead else INK,
        stroke_width=side / 16,
    )


def target_face(lead: Look | None, at: Point, side: float) -> str:
    """The middle of the target: a star with the lead's letter, or the vortex's spiral."""
    if lead is None:
        spiral = (_polar(at, side * 0.38 * i / 60, pi * i / 12) for i in range(61))
        return tag(
            "path",
            d=path(spiral),
            fill="none",
            stroke=INK,
            stroke_width=side / 14,
            stroke_linecap="round",
        )
    centre = at[0], at[1] + side * 0.04
    star = (_polar(centre, side * (0.27 if i % 2 else 0.48), pi * i / 5) for i in range(10))
    shape = tag(
        "path", d=path(star) + "z", fill=lead.colour.fill, stroke=INK, stroke_width=side / 40
    )
    return shape + text(
        lead.letter, centre, side * 0.4, INK if lead.colour.is_light else PAPER, bold=True
    )


def arrowhead(tip: Point, direction: str, length: float, fill: str) -> str:
    """A triangle that points at the tip."""
    down, right = STEPS[direction]
    x, y, half = tip[0] - right * length, tip[1] - down * length, 0.45 * length
    corners = tip, (x + down * half, y + right * half), (x - down * half, y - right * half)
    return tag("path", d=path(corners) + "z", fill=fill)


def badge_width(number: int) -> float:
    """The width of a move's badge."""
    return max(BADGE_HEIGHT, 6 + 7 * len(str(number)))


def badge(number: int, look: Look, at: Point) -> str:
    """A move's number, dark on white so that it cannot be taken for a robot named by a digit."""
    width = badge_width(number)
    plate = tag(
        "rect",
        x=at[0] - width / 2,
        y=at[1] - BADGE_HEIGHT / 2,
        width=width,
        height=BADGE_HEIGHT,
        rx=5,
        fill=PAPER,
        stroke=look.colour.line,
        stroke_width=1.6,
    )
    return plate + text(str(number), at, 11, bold=True)


def _polar(centre: Point, radius: float, angle: float) -> Point:
    return centre[0] + radius * sin(angle), centre[1] - radius * cos(angle)
