"""The Python engine's survey, for small boards: every position's moves, and a search back.

`_core.pyi` documents the methods.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import combinations
from math import comb
from time import perf_counter
from typing import TYPE_CHECKING

from ...model.cells import BLOCK
from ..options import Options
from ..task import ANY_ROBOT, CANCELLED, FOUND, OUT_OF_MEMORY, OUT_OF_TIME, Task
from .moves import Game, State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_BYTES_A_POSITION = 600  # four robots on 20 cells take 544


class PythonSurveyor:
    """Under the vortex it keeps a position once, with its last robot as the lead."""

    def __init__(self, task: Task) -> None:
        self.counts: list[int] = []
        self._task = task
        self._game = Game(task)
        self._cells = [cell for cell, mark in enumerate(task.cells) if not mark & BLOCK]
        self._lengths: dict[State, int] = {}

    def usual_size(self, jobs: int) -> int:
        robots = len(self._task.robots)
        leads = 1 if self._task.lead == ANY_ROBOT else robots
        return comb(len(self._cells), robots) * leads * _BYTES_A_POSITION

    def run(self, options: Options) -> int:
        if self.usual_size(1) > options.max_memory:
            return OUT_OF_MEMORY
        deadline, watch = perf_counter() + options.timeout, options.watch
        parents: dict[State, list[State]] = {}
        layer = set()
        for state in self._states():
            if perf_counter() >= deadline or (watch and watch.is_cancelled):
                return CANCELLED if watch and watch.is_cancelled else OUT_OF_TIME
            takers = (state[0], *state[2]) if self._task.lead == ANY_ROBOT else state[:1]
            if self._task.target in takers:
                layer.add(state)
            for (lead, _, helpers), _ in self._game.children(state):
                parents.setdefault(self._state([lead, *helpers], 0), []).append(state)
        while layer:
            self._lengths |= dict.fromkeys(layer, len(self.counts))
            self.counts.append(len(layer))
            layer = {parent for state in layer for parent in parents.get(state, ())}
            layer = {state for state in layer if state not in self._lengths}
        return FOUND

    def label(
        self,
        robots: NDArray[np.int64],
        lead: int,
        lengths: NDArray[np.int16],
        first_moves: NDArray[np.uint8] | None,
    ) -> bool:
        open_cells = {divmod(cell, self._task.width): cell for cell in self._cells}
        for row, pairs in enumerate(robots.tolist()):
            cells = [open_cells.get(tuple(pair), -1) for pair in pairs]
            if len({*cells, -1}) <= len(cells):
                return False
            state = self._state(cells, lead)
            lengths[row] = length = self._lengths.get(state, -1)
            if first_moves is not None and length > 0:
                for (moved, _, helpers), (start, direction, _) in self._game.children(state):
                    after = self._lengths.get(self._state([moved, *helpers], 0))
                    first_moves[row, 4 * cells.index(start) + direction] = after == length - 1
        return True

    def positions(self, length: int, ranks: array[int]) -> list[tuple[int, ...]]:
        states = [state for state, its in self._lengths.items() if its == length]
        states.sort(key=lambda state: (state[2][::-1], state[0]))  # as the compiled core has them
        return [(states[rank][0], *states[rank][2]) for rank in ranks]

    def _states(self) -> Iterator[State]:
        for cells in combinations(self._cells, len(self._task.robots)):
            yield from {self._state(list(cells), lead) for lead in range(len(cells))}

    def _state(self, cells: list[int], lead: int) -> State:
        cell = max(cells) if self._task.lead == ANY_ROBOT else cells[lead]
        return cell, 0, tuple(sorted({*cells} - {cell}))
