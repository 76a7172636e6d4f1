"""The Python engine's survey, for small boards: list every state's moves, then search backwards.

It has the methods of the core's ``Surveyor``, which engines/_core.pyi documents.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from math import comb
from time import perf_counter
from typing import Any

from ..engines.options import Options
from ..engines.python import Game, Robot, State
from ..engines.task import (
    ANY_ROBOT,
    CANCELLED,
    FOUND,
    NO_HEADING,
    NO_ROBOT,
    OUT_OF_MEMORY,
    OUT_OF_TIME,
    Task,
)
from ..model.cells import BLOCK, BOTH_AXES

# These were measured on open boards, which have the most moves. `Game` keeps every path's steps.
_BYTES_A_STATE, _BYTES_A_ROBOT, _BYTES_A_STEP = 400, 50, 150
_FRESH = (0, 0, 0, 0)


class PythonSurveyor:
    """A position is the lead's cell and then the helpers' cells.

    Under the vortex and the turn rule, it has a state for each robot as the lead. Under the vortex
    and the plain rule, all robots are alike, so it has one state in which all are helpers.
    """

    def __init__(self, task: Task) -> None:
        self.counts: list[int] = []
        self._task, self._game = task, Game(task)
        self._cells = [cell for cell, mark in enumerate(task.cells) if not mark & BLOCK]
        self._histories = range(BOTH_AXES + 1 if task.unused_axes else 1)  # Values of `turned`.
        has_lead = task.lead != ANY_ROBOT or task.unused_axes
        self._leads = range(len(task.robots)) if has_lead else [NO_ROBOT]
        self._robot = cache(Robot)  # The states share their robots, which saves memory.
        self._distances: dict[State, int] = {}

    def expected_size(self, jobs: int) -> int:
        task, cells, histories = self._task, len(self._cells), len(self._histories)
        states = comb(cells, len(task.robots)) * len(self._leads) * histories
        steps = cells * (histories + 1) * (task.width + len(task.cells) // task.width)
        return states * (_BYTES_A_STATE + len(task.robots) * _BYTES_A_ROBOT) + steps * _BYTES_A_STEP

    def run(self, options: Options) -> int:
        if self.expected_size(1) > options.max_memory:
            return OUT_OF_MEMORY
        deadline, watch = perf_counter() + options.timeout, options.watch

        # Step 1. Note the parents of every state. This takes most of the time.
        parents: defaultdict[State, list[State]] = defaultdict(list)
        layer, target = set(), self._task.target
        for cells in combinations(self._cells, len(self._task.robots)):
            if watch and watch.is_cancelled:
                return CANCELLED
            if perf_counter() >= deadline:
                return OUT_OF_TIME
            for lead, turned in product(self._leads, self._histories):
                state = self._state(cells, lead, turned)
                if (target in cells) if lead == NO_ROBOT else self._game.is_goal(state):
                    layer.add(state)
                for child, _ in self._game.children(state):
                    parents[child].append(state)

        # Step 2. Search breadth-first from the goals to their parents.
        depth = 0
        while layer:
            self._distances |= dict.fromkeys(layer, depth)
            layer = {parent for state in layer for parent in parents.pop(state, ())}
            layer, depth = {state for state in layer if state not in self._distances}, depth + 1

        # Step 3. Count the fresh starts of each length.
        tally = Counter(self._length(self._states(cells)) for cells in self._positions())
        self.counts = [tally[length] for length in range(max(tally) + 1)]
        return FOUND

    def label(self, robots: Any, lead: int, lengths: Any, first_moves: Any, turned: Any) -> bool:
        open_cells = {divmod(cell, self._task.width): cell for cell in self._cells}
        for row, pairs in enumerate(robots.tolist()):
            cells = [open_cells.get(tuple(pair), -1) for pair in pairs]
            if -1 in cells or len(set(cells)) < len(cells):
                return False
            states = self._states(cells, lead, _FRESH if turned is None else turned[row].tolist())
            lengths[row] = length = self._length(states)
            for state in states if first_moves is not None else ():
                for child, (start, direction, _) in self._game.children(state):
                    if self._distances.get(child) == length - 1:
                        first_moves[row, 4 * cells.index(start) + direction] = True
        return True

    def positions(self, length: int, ranks: Sequence[int]) -> list[tuple[int, ...]]:
        found = [each for each in self._positions() if self._length(self._states(each)) == length]
        found.sort(key=lambda cells: (cells[:0:-1], cells[0]))  # The core has this order.
        return [found[rank] for rank in ranks]

    def _positions(self) -> Iterator[tuple[int, ...]]:
        """Yield every position once. Under the vortex, its last cell stands in the lead's place."""
        for cells in combinations(self._cells, len(self._task.robots)):
            for lead in cells[-1:] if self._task.lead == ANY_ROBOT else cells:
                yield lead, *(cell for cell in cells if cell != lead)

    def _states(
        self, cells: Sequence[int], lead: int = 0, turned: Sequence[int] = _FRESH
    ) -> list[State]:
        """Return a position's states. Under the vortex, ``lead`` does not matter."""
        leads = self._leads if self._task.lead == ANY_ROBOT else [lead]
        return [self._state(cells, each, turned[each]) for each in leads]

    def _state(self, cells: Sequence[int], lead: int, turned: int) -> State:
        unused = BOTH_AXES & ~turned if self._task.unused_axes else 0
        robots = (
            self._robot(index != lead, NO_ROBOT, cell, NO_HEADING, unused if index == lead else 0)
            for index, cell in enumerate(cells)
        )
        return tuple(sorted(robots))

    def _length(self, states: list[State]) -> int:
        """Return the least distance of the states, or -1 if none of them has a solution."""
        return min(
            (self._distances[each] for each in states if each in self._distances), default=-1
        )
