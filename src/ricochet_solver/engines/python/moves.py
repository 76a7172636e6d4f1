"""The Python engine's states, and the moves between them.

A *piece* is a robot's cell, with whatever else tells it from the others in the bits above:

    piece = | role | its last heading + 1 | cell |

The role is 0, or 1 + its index for a robot that a diagonal or a further target names. Under the
plain rules a piece is therefore just a cell.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from ..task import ANY_ROBOT, Step, Task

State = tuple[int, int, tuple[int, ...]]  # the lead, the axes it has yet to use, sorted helpers
Way = list[tuple[int, int, int]]  # each cell entered, the heading on entry, the axes used so far

CELL = (1 << 14) - 1
_HEADING_SHIFT, _ROLE_SHIFT = 14, 17
_AXES = (2, 1, 2, 1)


class Game:
    """The rules of one task."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._strides = -task.width, 1, task.width, -1
        self._diagonals = {
            cell: divmod(byte, 4) for cell, byte in enumerate(task.diagonals) if byte
        }
        self._also = {robot + 1: cell for robot, cell in task.also}
        roles = {role for role, _ in self._diagonals.values()} | self._also.keys()
        headings = task.headings or [-1] * len(task.robots)
        self._pieces = [
            _piece(cell, headings[index], index + 1 if index + 1 in roles else 0)
            for index, cell in enumerate(task.robots)
        ]
        is_plain = not (task.diagonals or task.headings or task.also)
        self.children = self._straight_children if is_plain else self._any_children
        self._rays, self._way = cache(self._find_rays), cache(self._find_way)
        self._rook = cache(self._rook_distances)

    def starts(self) -> list[State]:
        """A state for each robot that may take the target, unless it is proved that it cannot."""
        task, pieces = self._task, self._pieces
        if not all(self._may_get(pieces[robot], cell) for robot, cell in task.also):
            return []
        starts = [
            (
                lead,
                task.unused_axes[i] if task.unused_axes else 0,
                tuple(sorted({*pieces} - {lead})),
            )
            for i, lead in enumerate(pieces)
            if task.lead in (i, ANY_ROBOT) and self._may_get(lead, task.target)
        ]
        if task.target in self._diagonals:  # a lead that left it to turn could not come back
            return [start for start in starts if not start[1]]
        return [] if starts and self._nothing_stops_on_target() else starts

    def distance(self, lead: int) -> int:
        """The moves that the lead would need if it could stop anywhere."""
        return self._rook(lead >> _ROLE_SHIFT, self._task.target)[lead & CELL]

    def is_goal(self, state: State) -> bool:
        lead, unused_axes, helpers = state
        return (
            lead & CELL == self._task.target
            and not unused_axes
            and all(
                self._also.get(piece >> _ROLE_SHIFT, piece & CELL) == piece & CELL
                for piece in (lead, *helpers)
            )
        )

    def _straight_children(self, state: State) -> Iterator[tuple[State, Step]]:
        lead, unused_axes, helpers = state
        robots, rays = (lead, *helpers), self._rays
        for start in robots:
            for direction, ray in enumerate(rays(start)):
                for other in robots:
                    if other in ray:
                        ray = ray[: ray.index(other)]
                if ray and start == lead:
                    child = ray[-1], unused_axes & ~_AXES[direction], helpers
                    yield child, (start, direction, ray[-1])
                elif ray:
                    moved = sorted([ray[-1] if cell == start else cell for cell in helpers])
                    yield (lead, unused_axes, tuple(moved)), (start, direction, ray[-1])

    def _any_children(self, state: State) -> Iterator[tuple[State, Step]]:
        lead, unused_axes, helpers = state
        taken = {piece & CELL for piece in (lead, *helpers)}
        for piece in (lead, *helpers):
            start, role = piece & CELL, piece >> _ROLE_SHIFT
            rebound = ((piece >> _HEADING_SHIFT & 7) - 1) ^ 2
            for direction in range(4):
                end, heading, axes = start, direction, 0
                for entry in self._way(role, start, direction):
                    if entry[0] in taken and entry[0] != start:
                        break
                    end, heading, axes = entry
                if direction == rebound or end == start or end in self._diagonals:
                    continue
                moved = _piece(end, heading if self._task.headings else -1, role)
                if piece == lead:
                    child = moved, unused_axes & ~axes, helpers
                else:
                    others = [moved if other == piece else other for other in helpers]
                    child = lead, unused_axes, tuple(sorted(others))
                yield child, (start, direction, end)

    def _find_rays(self, start: int) -> list[range]:
        """The cells on the way to the wall, in each direction."""
        rays = []
        for direction, stride in enumerate(self._strides):
            end = start
            while not self._task.cells[end] >> direction & 1:
                end += stride
            rays.append(range(start + stride, end + stride, stride))
        return rays

    def _find_way(self, role: int, start: int, first: int) -> Way:
        """A slide on the empty board. An endless one stops after a lap, where it began."""
        way: Way = []
        cell, direction, axes = start, first, 0
        while not self._task.cells[cell] >> direction & 1:
            cell, axes = cell + self._strides[direction], axes | _AXES[direction]
            way.append((cell, direction, axes))
            direction = self._onward(role, cell, direction)
            if (cell, direction) == (start, first):
                break
        return way

    def _onward(self, role: int, cell: int, direction: int) -> int:
        passer, mirror = self._diagonals.get(cell, (0, 0))
        return direction if 0 < role == passer else direction ^ mirror

    def _rook_distances(self, role: int, target: int) -> dict[int, int]:
        """By cell. Any way can be followed backwards, so they are counted from the target."""
        distances, queue = {target: 0}, [target]
        strides, diagonals = self._strides, self._diagonals
        closed = bytearray(self._task.cells)  # a step that was taken before leads to nothing new
        for start in queue:
            for direction in range(4):
                cell = start
                while not closed[cell] >> direction & 1:
                    closed[cell] |= 1 << direction
                    cell += strides[direction]
                    if cell in diagonals:
                        direction = self._onward(role, cell, direction)
                    if cell not in distances:
                        distances[cell] = distances[start] + 1
                        queue.append(cell)
        return distances

    def _may_get(self, piece: int, cell: int) -> bool:
        """No move ends on a diagonal, nor where a robot that could stop anywhere cannot get."""
        if cell in self._diagonals:
            return piece & CELL == cell
        return piece & CELL in self._rook(piece >> _ROLE_SHIFT, cell)

    def _nothing_stops_on_target(self) -> bool:
        """Whether a lead is alone in its region, off the target, and no wall ends a slide on it."""
        task = self._task
        up, right, down, left = map(bool, self._rays(task.target))
        if task.diagonals or task.target in task.robots or up != down or left != right:
            return False
        return sum(cell in self._rook(0, task.target) for cell in task.robots) == 1


def _piece(cell: int, heading: int, role: int) -> int:
    return cell | heading + 1 << _HEADING_SHIFT | role << _ROLE_SHIFT
