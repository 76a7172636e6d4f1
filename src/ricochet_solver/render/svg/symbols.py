"""The marks of robots and moves, which the board and its caption share."""

from __future__ import annotations

from collections.abc import Sequence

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
    order = [robot for robot in puzzle.robots if robot in movers]
    order.sort(key=lambda robot: robot != (puzzle.lead or moves[-1].robot))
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
