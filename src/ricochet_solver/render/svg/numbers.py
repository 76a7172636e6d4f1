"""Where each move's number goes: on its arrow, in the spot where it hides the least."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise, product
from math import cos, dist, pi, sin
from typing import NamedTuple

from ..scene import Scene
from .arrows import HEAD_LENGTH, Arrow, behind_tip, by_move
from .board import centre, robot_radius, target_side, wall_lines
from .markup import Point, path, tag
from .pieces import corner_tags
from .symbols import BADGE_HEIGHT, badge, badge_width

# What a badge pays for each thing that it hides, in pixels away from the best spot on its arrow.
_LINE, _WALL, _MARK, _OFF_BOARD, _NEVER = 240, 400, 1000, 500_000, 1_000_000
_LATER_STRETCH = 100
_OVERHANG = 8
_STEP = 3
_FARTHEST_ALONG = 400
_FROM_TAIL = 32
_BUCKET = 48


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, a: Point, b: Point, margin: float) -> _Box:
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        return cls(left - margin, top - margin, right + margin, bottom + margin)

    def meets(self, other: _Box) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: _Box) -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def buckets(self) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(edge // _BUCKET) for edge in self)
        return product(range(left, right + 1), range(top, bottom + 1))


class _Clutter:
    """What is on the board already, filed by place so that a look-up meets only what is near."""

    def __init__(self, bounds: _Box) -> None:
        self._bounds = bounds
        self._buckets: dict[tuple[int, int], list[tuple[_Box, int]]] = defaultdict(list)

    def add(self, box: _Box, cost: int) -> None:
        for bucket in box.buckets():
            self._buckets[bucket].append((box, cost))

    def cost(self, box: _Box) -> int:
        near = {item for bucket in box.buckets() for item in self._buckets[bucket]}
        hidden = sum(cost for other, cost in near if box.meets(other))
        return hidden + (0 if self._bounds.holds(box) else _OFF_BOARD)


def draw_numbers(scene: Scene, arrows: Sequence[Arrow], size: int) -> Iterator[str]:
    """A badge for each move. One that does not fit on its arrows is tied to them by a thread."""
    clutter = _clutter(scene, arrows, size)
    badges = {}
    # Short moves have the fewest spots to choose from, so they choose first.
    for way in sorted(by_move(arrows), key=lambda way: sum(dist(a.tail, a.tip) for a in way)):
        number, look = way[0].number, scene.looks[way[0].stretch.robot]
        cost, spot = min(
            (cost + _LATER_STRETCH * (arrow is not way[0]), spot)
            for arrow in way
            for cost, spot in _spots_on(arrow, clutter)
        )
        if cost >= _OFF_BOARD:
            knot = behind_tip(way[-1], 0.7 * HEAD_LENGTH)
            spot = _spot_near(knot, number, clutter)
            clutter.add(_Box.around(knot, spot, 0), _LINE)
            yield tag("path", d=path((knot, spot)), stroke=look.colour.line)
        clutter.add(_badge_box(number, spot), _NEVER)
        badges[number] = tag("g", badge(number, look, spot), data_number=number)
    yield from (badges[number] for number in sorted(badges))


def _clutter(scene: Scene, arrows: Sequence[Arrow], size: int) -> _Clutter:
    puzzle = scene.puzzle
    width, height = puzzle.width * size, puzzle.height * size
    clutter = _Clutter(_Box.around((0, 0), (width, height), _OVERHANG))
    if not arrows:
        return clutter
    pieces = [(cell, robot_radius(size), _NEVER) for cell in puzzle.robots.values()]
    pieces += [(goal.cell, target_side(size) / 2, _NEVER) for goal in scene.goals]
    pieces += [(mark.cell, size / 2 - 2, _MARK) for mark in scene.diagonals]
    pieces += [(mark.cell, robot_radius(size), _MARK) for mark in scene.idle_targets]
    pieces += [(cell, size / 2, _WALL) for cell in puzzle.blocks]
    for cell, radius, cost in pieces:
        clutter.add(_Box.around(centre(cell, size), centre(cell, size), radius), cost)
    for at, radius, _ in corner_tags(scene, size):
        clutter.add(_Box.around(at, at, radius), _NEVER)
    corners = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]
    for ends in (*wall_lines(puzzle, size), *pairwise(corners)):
        clutter.add(_Box.around(*ends, 0), _WALL)
    for arrow in arrows:
        clutter.add(_Box.around(arrow.tail, arrow.end, 1), _LINE)
        if arrow.has_head:
            head = behind_tip(arrow, HEAD_LENGTH / 2)
            clutter.add(_Box.around(head, head, HEAD_LENGTH / 2 - 1), _NEVER)
    return clutter


def _badge_box(number: int, at: Point) -> _Box:
    across, down = badge_width(number) / 2 + 1, BADGE_HEIGHT / 2 + 1
    return _Box(at[0] - across, at[1] - down, at[0] + across, at[1] + down)


def _spots_on(arrow: Arrow, clutter: _Clutter) -> Iterator[tuple[float, Point]]:
    """Spots along the arrow with their costs, which are least soon after its start."""
    length = dist(arrow.tail, arrow.tip)
    ideal = min(_FROM_TAIL, (length - HEAD_LENGTH) / 2)
    for along in range(0, int(min(length, _FARTHEST_ALONG)) + 1, _STEP):
        spot = behind_tip(arrow, length - along)
        yield clutter.cost(_badge_box(arrow.number, spot)) + abs(along - ideal), spot


def _spot_near(knot: Point, number: int, clutter: _Clutter) -> Point:
    """The best spot on the smallest ring around the knot that has one; off the board at worst."""
    for radius in count(BADGE_HEIGHT + 2, BADGE_HEIGHT // 2):
        angles = (2 * pi * i / 16 for i in range(16))
        ring = [(knot[0] + radius * sin(angle), knot[1] - radius * cos(angle)) for angle in angles]
        cost, spot = min((clutter.cost(_badge_box(number, spot)), spot) for spot in ring)
        if cost < _OFF_BOARD or (radius > _FARTHEST_ALONG and cost < _NEVER):
            break
    return spot
