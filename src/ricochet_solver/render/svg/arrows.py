"""The line and arrowhead of each move."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ...model.cells import STEPS
from ...model.result import Move
from ..scene import Scene
from .board import centre, robot_radius, target_side
from .lanes import Lane, assign_lanes, is_horizontal
from .markup import Point, path, tag
from .symbols import arrowhead

LINE_WIDTH = 2.8
HEAD_LENGTH = 11
_WIDEST_LANE = 14
_FADED = 0.45


class Arrow(NamedTuple):
    """A stretch's way over the board. A robot's arrows join up, each ``start`` on the last ``end``.

    A robot that slides straight back changes lanes first::

        ──────────► start
                  │
        ◄──────── tail
    """

    number: int  # of its move
    stretch: Move
    has_head: bool  # it is its move's last
    start: Point
    tail: Point
    tip: Point  # short of `end` where a piece would hide the arrowhead
    end: Point


def route(scene: Scene, size: int) -> list[Arrow]:
    """An arrow for each stretch of each move, in its own lane."""
    numbers = [number for number, move in enumerate(scene.stretches, 1) for _ in move]
    stretches = [stretch for move in scene.stretches for stretch in move]
    offsets = [_offset(lane, size) for lane in assign_lanes(stretches)]
    clearance = dict.fromkeys(scene.puzzle.robots.values(), robot_radius(size) + 1)
    clearance |= {goal.cell: target_side(size) / 2 - 1 for goal in scene.goals}
    reached: dict[str, Point] = {}
    arrows = []
    for i, stretch in enumerate(stretches):
        # The arrow ends where it meets the lane in which its robot turns off.
        later = range(i + 1, len(stretches))
        after = next((j for j in later if stretches[j].robot == stretch.robot), i)
        along = offsets[after] if is_horizontal(stretches[after]) != is_horizontal(stretch) else 0
        start = reached.get(stretch.robot, centre(stretch.start, size))
        x, y = centre(stretch.end, size)
        down, right = STEPS[stretch.direction]
        has_head = numbers[i + 1 : i + 2] != [numbers[i]]
        is_hidden = has_head and stretch.end in clearance
        reach = -clearance[stretch.end] if is_hidden else along * (down + right)
        if is_horizontal(stretch):
            y += offsets[i]
            tail, end = (start[0], y), (x + along, y)
        else:
            x += offsets[i]
            tail, end = (x, start[1]), (x, y + along)
        tip = x + right * reach, y + down * reach
        arrows.append(Arrow(numbers[i], stretch, has_head, start, tail, tip, end))
        reached[stretch.robot] = end
    return arrows


def behind_tip(arrow: Arrow, distance: float) -> Point:
    """The point so far back along the arrow."""
    down, right = STEPS[arrow.stretch.direction]
    return arrow.tip[0] - right * distance, arrow.tip[1] - down * distance


def by_move(arrows: Sequence[Arrow]) -> list[list[Arrow]]:
    """The arrows of each move."""
    return [list(way) for _, way in groupby(arrows, key=lambda arrow: arrow.number)]


def draw_arrows(
    scene: Scene, arrows: Sequence[Arrow], dashes: Mapping[str, str | None]
) -> Iterator[str]:
    """The lines, and over them the heads."""
    goes_on = {arrow.start for arrow in arrows}
    heads = []
    for way in by_move(arrows):
        last, robot = way[-1], way[-1].stretch.robot
        colour = scene.looks[robot].colour.line
        opacity = _FADED if last.number <= scene.faded else None
        end = last.end if last.end in goes_on else behind_tip(last, HEAD_LENGTH - 1)
        yield tag(
            "path",
            d=path((way[0].start, *(arrow.tail for arrow in way), end)),
            fill="none",
            stroke=colour,
            stroke_width=LINE_WIDTH,
            stroke_linejoin="round",
            stroke_dasharray=dashes[robot],
            stroke_opacity=opacity,
        )
        head = arrowhead(last.tip, last.stretch.direction, HEAD_LENGTH, colour)
        heads.append(tag("g", head, data_arrow=last.number, fill_opacity=opacity))
    yield from heads


def _offset(lane: Lane, size: int) -> float:
    """How far a lane is from the middle of its row or column."""
    width = min(_WIDEST_LANE, 0.8 * size / lane.of)
    return (lane.number - (lane.of - 1) / 2) * width
