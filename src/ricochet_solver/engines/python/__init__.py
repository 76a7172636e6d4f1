"""The pure-Python engine: a breadth-first search for every rule and board.

It runs where no extension was built, and is what the compiled engines are tested against.
`_core.pyi` documents the methods, which the two share.
"""

from __future__ import annotations

from functools import cache
from time import perf_counter
from typing import Any

from .. import task as status
from ..task import Outcome, Step, Task
from ..watch import Watch
from .moves import CELL, Game, State

_BYTES_A_STATE = 480  # measured with five robots on the largest board


class PythonSearcher:
    """One search at a time."""

    def limit(self, timeout: float, max_memory: int, signals: bool, watch: Watch | None) -> None:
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
        steps = self._steps_to(self._goals[0]) if ended == status.FOUND else None
        return Outcome(ended, bound, steps, len(self._parents), perf_counter() - began, "python")

    def forget(self) -> None:
        self._parents = {}

    def goals(self) -> list[Any]:
        return self._goals

    def parents(self, state: Any) -> list[tuple[Any, Step]]:
        return list(self._parents[state])

    def _search(self, task: Task, exhaustive: bool) -> tuple[int, int | None]:
        game, target, limit, max_states = Game(task), task.target, task.limit, task.max_states
        layer, distance = game.starts(), cache(game.distance)
        if not layer:
            return status.NOT_FOUND, None
        self._parents.update(dict.fromkeys(layer, ()))
        least, depth, dropped = min(distance(state[0]) for state in layer), 0, False
        if limit is not None and least > limit:
            return status.NOT_FOUND, least
        while layer:
            self._bound = max(least, depth)
            self._goals = [s for s in layer if s[0] & CELL == target and game.is_goal(s)]
            if self._goals:
                return status.FOUND, depth
            if max_states is not None and len(self._parents) > max_states:
                return status.OUT_OF_STATES, self._bound
            depth += 1
            fresh: dict[State, None] = {}
            for number, state in enumerate(layer):
                if number % 64 == 0 and (reason := self._reason_to_stop()):
                    return reason, self._bound
                for child, step in game.children(state):
                    if limit is not None and depth + distance(child[0]) > limit:
                        dropped = True  # even a lead that could stop anywhere would be too late
                    elif child not in self._parents:
                        self._parents[child], fresh[child] = ((state, step),), None
                    elif exhaustive and child in fresh:
                        self._parents[child] += ((state, step),)
            layer = list(fresh)
        return status.NOT_FOUND, limit + 1 if dropped and limit is not None else None

    def _reason_to_stop(self) -> int | None:
        if self._watch is not None:
            self._watch.report(self._bound, len(self._parents))
            if self._watch.is_cancelled:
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
