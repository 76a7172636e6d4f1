"""The line and arrowhead of each move."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...model.cells import STEPS
from ...model.puzzle import Puzzle
from ...model.result import Move
from ..looks import Looks
from .board import centre, robot_radius, target_side
from .lanes import Lane, assign_lanes, is_horizontal
from .markup import Point, path, tag
from .symbols import arrowhead

LINE_WIDTH = 2.8
HEAD_LENGTH = 11
_WIDEST_LANE = 14


class Arrow(NamedTuple):
    """A move's way over the board. One robot's arrows join up, each ``start`` on the last ``end``.

    A robot that slides straight back changes lanes first::

        ──────────► start
                  │
        ◄──────── tail
    """

    move: Move
    start: Point
    tail: Point
    tip: Point  # short of `end` where a piece would hide the arrowhead
    end: Point


def route(puzzle: Puzzle, moves: Sequence[Move], size: int) -> list[Arrow]:
    """An arrow for each move, in its own lane."""
    offsets = [_offset(lane, size) for lane in assign_lanes(moves)]
    clearance = dict.fromkeys(puzzle.robots.values(), robot_radius(size) + 1)
    clearance[puzzle.target] = target_side(size) / 2 - 1
    reached: dict[str, Point] = {}
    arrows = []
    for i, move in enumerate(moves):
        # The arrow ends where it meets the lane in which its robot turns off.
        after = next((j for j in range(i + 1, len(moves)) if moves[j].robot == move.robot), i)
        along = offsets[after] if is_horizontal(moves[after]) != is_horizontal(move) else 0
        start = reached.get(move.robot, centre(move.start, size))
        x, y = centre(move.end, size)
        down, right = STEPS[move.direction]
        reach = -clearance[move.end] if move.end in clearance else along * (down + right)
        if is_horizontal(move):
            y += offsets[i]
            tail, end = (start[0], y), (x + along, y)
        else:
            x += offsets[i]
            tail, end = (x, start[1]), (x, y + along)
        arrows.append(Arrow(move, start, tail, (x + right * reach, y + down * reach), end))
        reached[move.robot] = end
    return arrows


def behind_tip(arrow: Arrow, distance: float) -> Point:
    """The point so far back along the arrow."""
    down, right = STEPS[arrow.move.direction]
    return arrow.tip[0] - right * distance, arrow.tip[1] - down * distance


def draw_arrows(
    arrows: Sequence[Arrow], looks: Looks, dashes: Mapping[str, str | None]
) -> Iterator[str]:
    """The lines, and over them the heads."""
    goes_on = {arrow.start for arrow in arrows}
    for arrow in arrows:
        last = arrow.end if arrow.end in goes_on else behind_tip(arrow, HEAD_LENGTH - 1)
        yield tag(
            "path",
            d=path((arrow.start, arrow.tail, last)),
            fill="none",
            stroke=looks[arrow.move.robot].colour.line,
            stroke_width=LINE_WIDTH,
            stroke_linejoin="round",
            stroke_dasharray=dashes[arrow.move.robot],
        )
    for number, (move, _, _, tip, _) in enumerate(arrows, 1):
        head = arrowhead(tip, move.direction, HEAD_LENGTH, looks[move.robot].colour.line)
        yield tag("g", head, data_arrow=number)


def _offset(lane: Lane, size: int) -> float:
    """How far a lane is from the middle of its row or column."""
    width = min(_WIDEST_LANE, 0.8 * size / lane.of)
    return (lane.number - (lane.of - 1) / 2) * width
