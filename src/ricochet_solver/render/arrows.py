"""The moves of an SVG drawing: each arrow in a lane of its own, and its number where it fits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, cycle, product
from math import cos, dist, pi, sin
from typing import NamedTuple

from ..model.cells import STEPS, Cell
from ..model.result import Move
from .scene import Path, Scene
from .shapes import BADGE_HEIGHT, Point, arrowhead, badge, badge_width, path_data, stroke, tag

Box = tuple[float, float, float, float]  # left, top, right, bottom

LINE_WIDTH = 2.8
_HEAD = 11
_WIDEST_LANE = 14
_DASHES = ("7 3", "2.5 2.5", "10 2.5 2.5 2.5", "16 4", "4 6", "8 2 2 2 2 2", "2 2 2 7")
# A number's cost for each thing that it hides, in pixels away from the best spot on its arrow.
LINE_COST, WALL_COST, MARK_COST, _OFF_BOARD_COST, NEVER = 240, 400, 1000, 500_000, 1_000_000
_LATER_STRETCH_COST = 100
_BEST_DISTANCE, _FARTHEST = 32, 400  # Of a number from the start of its arrow, in pixels.
_BUCKET = 48  # The side of a square of the spatial hash.


class Lane(NamedTuple):
    """One of several lanes side by side, counted from the top or the left."""

    number: int
    of: int


class Segment(NamedTuple):
    """The line of one stretch. A robot's segments join up, each ``start`` on the last ``end``.

    A robot that slides straight back changes lanes first::

        ──────────► start
                  │
        ◄──────── tail
    """

    direction: str
    start: Point
    tail: Point
    tip: Point  # This is short of `end` where a piece would hide the arrowhead.
    end: Point

    def behind_tip(self, distance: float) -> Point:
        """Return the point so far back along the segment."""
        down, right = STEPS[self.direction]
        return self.tip[0] - right * distance, self.tip[1] - down * distance


Arrow = tuple[Path, list[Segment]]


def centre(cell: Cell, size: int) -> Point:
    """Return the middle of a cell, where each has that size."""
    return (cell[1] + 0.5) * size, (cell[0] + 0.5) * size


def is_horizontal(move: Move) -> bool:
    """Whether the move runs along a row."""
    return move.direction in ("left", "right")


def assign_lanes(moves: Sequence[Move]) -> list[Lane]:
    """Give each straight move a lane, so that two that overlap in one line never share a lane."""
    intervals = []
    for index, move in enumerate(moves):
        axis = int(is_horizontal(move))
        first, last = sorted((move.start[axis], move.end[axis]))
        intervals.append(((axis, move.start[1 - axis]), first, last, index))

    # This is greedy interval colouring. A bundle is a run of overlapping moves, as a list of lanes.
    bundles: list[list[list[int]]] = []
    ends: list[int] = []  # The last cell that is taken in each lane of the latest bundle.
    latest_line = None
    for line, first, last, index in sorted(intervals):
        if line != latest_line or first > max(ends):
            bundles.append([])
            ends, latest_line = [], line
        free = next((lane for lane, end in enumerate(ends) if end < first), len(ends))
        if free == len(ends):
            bundles[-1].append([])
            ends.append(last)
        bundles[-1][free].append(index)
        ends[free] = last

    leanings, lanes = _leanings(moves), {}
    for bundle in bundles:
        bundle.sort(key=lambda lane: sum(leanings[index] for index in lane))
        for number, lane in enumerate(bundle):
            lanes.update(dict.fromkeys(lane, Lane(number, len(bundle))))
    return [lanes[index] for index in range(len(moves))]


def _leanings(moves: Sequence[Move]) -> list[float]:
    """Rate how far down or to the right each move should lie, so that fewer lines cross.

    A move leans to the side that its robot comes from and goes on to, and a short one leans more::

        ╭───────────╮
        │   ╭───╮   │
    """
    leanings = [0.0] * len(moves)
    latest: dict[str, int] = {}
    for index, move in enumerate(moves):
        before = latest.get(move.robot, index)
        if is_horizontal(moves[before]) != is_horizontal(move):
            leanings[index] -= sum(STEPS[moves[before].direction])
            leanings[before] += sum(STEPS[move.direction])
        latest[move.robot] = index
    return [leanings[i] / (1 + dist(move.start, move.end)) for i, move in enumerate(moves)]


def route(paths: Sequence[Path], size: int, clearances: Mapping[Cell, float]) -> list[Arrow]:
    """Lay out each move. An arrowhead stops short of a cell's middle by that cell's clearance."""
    owners = [path for path in paths for _ in path.stretches]
    stretches = [stretch for path in paths for stretch in path.stretches]
    offsets = [
        (lane.number - (lane.of - 1) / 2) * min(_WIDEST_LANE, 0.8 * size / lane.of)
        for lane in assign_lanes(stretches)
    ]
    reached: dict[str, Point] = {}
    segments: dict[int, list[Segment]] = defaultdict(list)
    for i, (path, stretch) in enumerate(zip(owners, stretches, strict=True)):
        # A segment ends where it meets the lane in which its robot turns off.
        later = range(i + 1, len(stretches))
        after = next((j for j in later if stretches[j].robot == stretch.robot), i)
        along = offsets[after] if is_horizontal(stretches[after]) != is_horizontal(stretch) else 0
        start = reached.get(stretch.robot, centre(stretch.start, size))
        (x, y), (down, right) = centre(stretch.end, size), STEPS[stretch.direction]
        is_hidden = stretch is path.stretches[-1] and stretch.end in clearances
        reach = -clearances[stretch.end] if is_hidden else along * (down + right)
        if is_horizontal(stretch):
            y += offsets[i]
            tail, end = (start[0], y), (x + along, y)
        else:
            x += offsets[i]
            tail, end = (x, start[1]), (x, y + along)
        tip = x + right * reach, y + down * reach
        segments[path.number].append(Segment(stretch.direction, start, tail, tip, end))
        reached[stretch.robot] = end
    return [(path, segments[path.number]) for path in paths]


def dash_patterns(scene: Scene) -> dict[str, str | None]:
    """Give each robot that moves a line pattern. The one that takes the target is solid."""
    movers = [path.move.robot for path in scene.paths]
    order = [robot for robot in scene.puzzle.robots if robot in movers]
    order.sort(key=lambda robot: robot != (scene.puzzle.lead or movers[-1]))
    return dict(zip(order, chain([None], cycle(_DASHES)), strict=False))


def draw_arrows(arrows: Sequence[Arrow], dashes: Mapping[str, str | None]) -> list[str]:
    """Draw the lines, and over them the heads."""
    starts = {segment.start for _, segments in arrows for segment in segments}
    lines, heads = [], []
    for path, segments in arrows:
        last, colour = segments[-1], path.style.colour.line
        opacity = 0.45 if path.is_faded else None
        end = last.end if last.end in starts else last.behind_tip(_HEAD - 1)
        data = path_data([segments[0].start, *(segment.tail for segment in segments), end])
        style = {"stroke_linejoin": "round", "stroke_dasharray": dashes[path.move.robot]}
        lines.append(stroke(data, colour, LINE_WIDTH, **style, stroke_opacity=opacity))
        head = arrowhead(last.tip, last.direction, _HEAD, colour)
        heads.append(tag("g", head, data_arrow=path.number, fill_opacity=opacity))
    return lines + heads


def box_round(a: Point, b: Point, margin: float = 0) -> Box:
    """Return the box that holds two points, with a margin."""
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return left - margin, top - margin, right + margin, bottom + margin


class _Obstacles:
    """The boxes that a number should not hide, each with its cost, in a spatial hash."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._buckets: dict[tuple[int, int], list[tuple[Box, int]]] = defaultdict(list)

    def _near(self, box: Box) -> Iterator[list[tuple[Box, int]]]:
        left, top, right, bottom = (int(edge // _BUCKET) for edge in box)
        return (self._buckets[at] for at in product(range(left, right + 1), range(top, bottom + 1)))

    def add(self, box: Box, cost: int) -> None:
        for bucket in self._near(box):
            bucket.append((box, cost))

    def cost(self, box: Box) -> int:
        left, top, right, bottom = box
        near = {item for bucket in self._near(box) for item in bucket}
        hidden = sum(
            cost
            for (x0, y0, x1, y1), cost in near
            if left < x1 and x0 < right and top < y1 and y0 < bottom
        )
        x0, y0, x1, y1 = self._bounds
        is_inside = x0 <= left and right <= x1 and y0 <= top and bottom <= y1
        return hidden + (0 if is_inside else _OFF_BOARD_COST)


def draw_numbers(
    arrows: Sequence[Arrow], bounds: Box, taken: Iterable[tuple[Box, int]]
) -> list[str]:
    """Put each move's number where it hides the least of what is ``taken``, and of the arrows.

    A number that does not fit on its arrow is put nearby, with a leader line.
    """
    obstacles = _Obstacles(bounds)
    for box, cost in taken:
        obstacles.add(box, cost)
    for _, segments in arrows:
        for segment in segments:
            obstacles.add(box_round(segment.tail, segment.end, 1), LINE_COST)
        head = segments[-1].behind_tip(_HEAD / 2)
        obstacles.add(box_round(head, head, _HEAD / 2 - 1), NEVER)

    leaders, badges = [], {}
    # Short moves have the fewest spots to choose from, so they choose first.
    for path, segments in sorted(arrows, key=lambda it: sum(dist(s.tail, s.tip) for s in it[1])):
        least, spot = min(_spots_on(segments, path.number, obstacles))
        if least >= _OFF_BOARD_COST:
            anchor = segments[-1].behind_tip(0.7 * _HEAD)
            spot = _spot_near(anchor, path.number, obstacles)
            obstacles.add(box_round(anchor, spot), LINE_COST)
            leaders.append(stroke(path_data([anchor, spot]), path.style.colour.line))
        obstacles.add(_badge_box(path.number, spot), NEVER)
        badges[path.number] = tag("g", badge(path, spot), data_number=path.number)
    return leaders + [badges[number] for number in sorted(badges)]


def _badge_box(number: int, at: Point) -> Box:
    across, down = badge_width(number) / 2 + 1, BADGE_HEIGHT / 2 + 1
    return at[0] - across, at[1] - down, at[0] + across, at[1] + down


def _spots_on(
    segments: list[Segment], number: int, obstacles: _Obstacles
) -> Iterator[tuple[float, Point]]:
    """Yield spots along an arrow with their costs, which are least soon after its start."""
    for i, segment in enumerate(segments):
        length = dist(segment.tail, segment.tip)
        best = min(_BEST_DISTANCE, (length - _HEAD) / 2)
        for along in range(0, int(min(length, _FARTHEST)) + 1, 3):
            spot = segment.behind_tip(length - along)
            cost = obstacles.cost(_badge_box(number, spot)) + abs(along - best)
            yield cost + (_LATER_STRETCH_COST if i else 0), spot


def _spot_near(anchor: Point, number: int, obstacles: _Obstacles) -> Point:
    """Return the best spot on the smallest ring that has a free one, off the board at worst."""
    for radius in count(BADGE_HEIGHT + 2, BADGE_HEIGHT // 2):
        angles = (2 * pi * i / 16 for i in range(16))
        ring = [(anchor[0] + radius * sin(it), anchor[1] - radius * cos(it)) for it in angles]
        cost, spot = min((obstacles.cost(_badge_box(number, spot)), spot) for spot in ring)
        if cost < _OFF_BOARD_COST or (radius > _FARTHEST and cost < NEVER):
            break
    return spot
