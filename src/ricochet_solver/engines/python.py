"""The pure-Python engine: a breadth-first search for every rule and board.

It runs where no extension was built, and is what the compiled engines are tested against.
`_core.pyi` documents the methods, which the two share.
"""

from __future__ import annotations

from functools import cache
from time import perf_counter

from . import task as status
from .task import WATCH_BOUND, WATCH_STATES, WATCH_STOP, Outcome, Step, Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Rays = Callable[[int], list[range]]

State = tuple[int, int, tuple[int, ...]]  # the lead, the axes it has yet to use, sorted helpers
_AXES = (2, 1, 2, 1)
_BYTES_A_STATE = 480  # measured with five robots on the largest board


class PythonSearcher:
    """One search at a time."""

    def limit(
        self, timeout: float, max_memory: int, signals: bool, watch: memoryview | None
    ) -> None:
        self._timeout, self._max_memory, self._watch = timeout, max_memory, watch

    def solve(self, task: Task, jobs: int, exhaustive: bool = False) -> Outcome:
        began = perf_counter()
        self._deadline, self._bound = began + self._timeout, 0
        self._parents: dict[State, tuple[tuple[State, Step], ...]] = {}
        try:
            ended, bound = self._search(task, exhaustive)
        except MemoryError:
            self._parents.clear()
            ended, bound = status.OUT_OF_MEMORY, self._bound
        steps = self._steps_to(self._goals[0]) if ended == status.SOLVED else None
        return ended, bound, steps, len(self._parents), perf_counter() - began

    def forget(self) -> None:
        self._parents = {}

    def goals(self) -> list[Any]:
        return self._goals

    def parents(self, state: Any) -> list[tuple[Any, Step]]:
        return list(self._parents[state])

    def _search(self, task: Task, exhaustive: bool) -> tuple[int, int | None]:
        cells, width, robots, unused_axes, lead, target, limit, max_states, _ = task
        rays = _rays(cells, width)
        rook = _rook_distances(rays, target)
        layer = [
            (cell, unused_axes[i] if unused_axes else 0, tuple(sorted({*robots} - {cell})))
            for i, cell in enumerate(robots)
            if lead in (i, -1) and cell in rook
        ]
        if not layer or _nothing_stops_there(rays, rook, target, robots):
            return status.NO_SOLUTION, None
        self._parents.update(dict.fromkeys(layer, ()))
        least, depth, dropped = min(rook[state[0]] for state in layer), 0, False
        if limit is not None and least > limit:
            return status.NO_SOLUTION, least
        while layer:
            self._bound = max(least, depth)
            self._goals = [state for state in layer if state[0] == target and not state[1]]
            if self._goals:
                return status.SOLVED, depth
            if max_states is not None and len(self._parents) > max_states:
                return status.OUT_OF_STATES, self._bound
            depth += 1
            fresh: dict[State, None] = {}
            for number, state in enumerate(layer):
                if number % 64 == 0 and (reason := self._reason_to_stop()):
                    return reason, self._bound
                for child, step in _children(rays, state):
                    if limit is not None and depth + rook[child[0]] > limit:
                        dropped = True  # even a lead that could stop anywhere would be too late
                    elif child not in self._parents:
                        self._parents[child], fresh[child] = ((state, step),), None
                    elif exhaustive and child in fresh:
                        self._parents[child] += ((state, step),)
            layer = list(fresh)
        return status.NO_SOLUTION, limit + 1 if dropped and limit is not None else None

    def _reason_to_stop(self) -> int | None:
        if self._watch is not None:
            self._watch[WATCH_BOUND], self._watch[WATCH_STATES] = self._bound, len(self._parents)
            if self._watch[WATCH_STOP]:
                return status.CANCELLED
        if len(self._parents) * _BYTES_A_STATE > self._max_memory:
            return status.OUT_OF_MEMORY
        return status.OUT_OF_TIME if perf_counter() >= self._deadline else None

    def _steps_to(self, state: State) -> list[Step]:
        steps = []
        while self._parents[state]:
            state, step = self._parents[state][0]
            steps.append(step)
        return steps[::-1]


def _children(rays: Rays, state: State) -> Iterator[tuple[State, Step]]:
    lead, unused_axes, helpers = state
    robots = (lead, *helpers)
    for start in robots:
        for direction, ray in enumerate(rays(start)):
            for other in robots:
                if other in ray:
                    ray = ray[: ray.index(other)]
            if ray and start == lead:
                yield (
                    (ray[-1], unused_axes & ~_AXES[direction], helpers),
                    (start, direction, ray[-1]),
                )
            elif ray:
                moved = sorted([ray[-1] if cell == start else cell for cell in helpers])
                yield (lead, unused_axes, tuple(moved)), (start, direction, ray[-1])


def _rays(cells: bytes, width: int) -> Rays:
    """A function from a cell to the cells on its way to the wall, in each direction."""

    @cache
    def rays(start: int) -> list[range]:
        found = []
        for direction, stride in enumerate((-width, 1, width, -1)):
            end = start
            while not cells[end] >> direction & 1:
                end += stride
            found.append(range(start + stride, end + stride, stride))
        return found

    return rays


def _rook_distances(rays: Rays, target: int) -> dict[int, int]:
    """The moves to the target from each cell of its region, for a robot that can stop anywhere."""
    distances, queue = {target: 0}, [(target, 0), (target, 1)]
    looked_along: set[tuple[int, int]] = set()
    for start, axis in queue:
        if (start, axis) not in looked_along:
            for cell in (*rays(start)[axis], *rays(start)[axis + 2]):
                looked_along.add((cell, axis))
                if cell not in distances:
                    distances[cell] = distances[start] + 1
                    queue.append((cell, 1 - axis))
    return distances


def _nothing_stops_there(
    rays: Rays, region: dict[int, int], target: int, robots: tuple[int, ...]
) -> bool:
    """Whether a lead is alone in the region, off the target, and no wall ends a slide on it."""
    up, right, down, left = map(bool, rays(target))
    alone = sum(cell in region for cell in robots) == 1
    return alone and target not in robots and up == down and left == right
