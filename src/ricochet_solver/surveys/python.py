"""The Python engine's survey, for small boards: every state's moves, and a search back.

It has the methods of the core's ``Surveyor``, which engines/_core.pyi documents.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import combinations
from math import comb
from time import perf_counter
from typing import TYPE_CHECKING

from ..engines.options import Options
from ..engines.python import Game, State
from ..engines.task import ANY_ROBOT, CANCELLED, FOUND, OUT_OF_MEMORY, OUT_OF_TIME, Task
from ..model.cells import BLOCK

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_BYTES_A_POSITION = 600


class PythonSurveyor:
    """A position is the lead's cell and then the helpers' in order."""

    def __init__(self, task: Task) -> None:
        self.counts: list[int] = []
        self._task = task
        self._game = Game(task._replace(lead=min(task.lead, 0)))
        self._cells = [cell for cell, mark in enumerate(task.cells) if not mark & BLOCK]
        self._distances: dict[State, int] = {}

    def usual_size(self, jobs: int) -> int:
        robots = len(self._task.robots)
        return comb(len(self._cells), robots) * robots * _BYTES_A_POSITION

    def run(self, options: Options) -> int:
        if self.usual_size(1) > options.max_memory:
            return OUT_OF_MEMORY
        deadline, watch, game = perf_counter() + options.timeout, options.watch, self._game
        states = [state for cells in self._positions() for state in game.starts(cells)]
        parents: dict[State, list[State]] = {state: [] for state in states}
        for state in states:
            if perf_counter() >= deadline or (watch and watch.is_cancelled):
                return CANCELLED if watch and watch.is_cancelled else OUT_OF_TIME
            for child, _ in game.children(state):
                if child not in parents:
                    states.append(child)
                parents.setdefault(child, []).append(state)
        layer, depth = set(filter(game.is_goal, states)), 0
        while layer:
            self._distances |= dict.fromkeys(layer, depth)
            layer = {parent for state in layer for parent in parents[state]}
            layer, depth = {state for state in layer if state not in self._distances}, depth + 1
        lengths = [self._length(cells) for cells in self._positions()]
        self.counts = [lengths.count(length) for length in range(max(lengths) + 1)]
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
            position = (cells[lead], *cells[:lead], *cells[lead + 1 :])
            lengths[row] = length = self._length(position)
            for state in self._game.starts(position) if length > 0 else ():
                for child, (start, direction, _) in self._game.children(state):
                    if first_moves is not None and self._distances.get(child) == length - 1:
                        first_moves[row, 4 * cells.index(start) + direction] = True
        return True

    def positions(self, length: int, ranks: array[int]) -> list[tuple[int, ...]]:
        found = [cells for cells in self._positions() if self._length(cells) == length]
        found.sort(key=lambda cells: cells[::-1])  # This is the order of the compiled core.
        return [found[rank] for rank in ranks]

    def _positions(self) -> Iterator[tuple[int, ...]]:
        for cells in combinations(self._cells, len(self._task.robots)):
            for lead in cells[-1:] if self._task.lead == ANY_ROBOT else cells:
                yield lead, *(cell for cell in cells if cell != lead)

    def _length(self, cells: tuple[int, ...]) -> int:
        starts = filter(self._distances.__contains__, self._game.starts(cells))
        return min((self._distances[state] for state in starts), default=-1)
