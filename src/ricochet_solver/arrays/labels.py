"""Label checked rows with their lengths and first moves."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..batch.executors import Chunks
from ..batch.pool import Pool
from ..engines import close_searcher, open_searcher, set_limits
from ..engines.options import Options
from ..engines.python import PythonSearcher
from ..engines.task import FOUND, NOT_FOUND, OUT_OF_MEMORY, Outcome, Task
from ..model.puzzle import Puzzle
from ..solve import Problem
from .rows import Rows

NO_SOLUTION, GAVE_UP, _OUT_OF_MEMORY = -1, -2, -3
_LARGEST_SLICE = 4096
_LONGEST = np.iinfo(np.int16).max


class Labels(NamedTuple):
    """What ``solve_array`` returns. ``first_moves`` is ``None`` unless it was asked for."""

    lengths: NDArray[np.int16]
    first_moves: NDArray[np.bool_] | None


def label(puzzle: Puzzle, rows: Rows, first_moves: bool, options: Options) -> Labels:
    """Search each row, with an engine that can take them all."""
    lead = None if puzzle.also or (rows.leads < 0).any() else next(iter(puzzle.robots))
    task = Problem(puzzle.replace(lead=lead), options.engine).task
    return label_task(task, rows, first_moves, options)


def label_task(task: Task, rows: Rows, first_moves: bool, options: Options) -> Labels:
    """Share the rows out between the threads. All have the task's board, rules and history."""
    count, robots = rows.robots.shape
    sheet = _Sheet(task, rows, first_moves)
    parts = [slice(0, count)]
    with Pool(sheet.fill, options) as pool:
        if options.jobs > 1 and count > 1 and sheet.task.engine != "python":
            size = min(count // (16 * options.jobs) + 1, _LARGEST_SLICE)
            parts = [slice(first, first + size) for first in range(0, count, size)]
            pool.workers = Chunks(sheet.fill, options, None)
        for _ in pool.map(parts):
            pass
    sheet.lengths[sheet.lengths == _OUT_OF_MEMORY] = GAVE_UP
    marks = None if sheet.marks is None else sheet.marks.view(np.bool_).reshape(count, robots, 4)
    return Labels(sheet.lengths, marks)


def length_of(outcome: Outcome) -> int:
    """Its label."""
    if outcome.status == FOUND and outcome.bound is not None and outcome.bound <= _LONGEST:
        return outcome.bound
    return NO_SOLUTION if outcome.status == NOT_FOUND else GAVE_UP


class _Sheet:
    """The arrays that the threads fill in, each its own rows."""

    def __init__(self, task: Task, rows: Rows, first_moves: bool) -> None:
        count, robots = rows.robots.shape
        self.task = task
        self.lengths = np.full(count, _OUT_OF_MEMORY, dtype=np.int16)
        self.marks = np.zeros((count, robots * 4), dtype=np.uint8) if first_moves else None
        self._rows = rows
        self._seconds = np.zeros(count, dtype=np.float32)

    def fill(self, part: slice, options: Options) -> Outcome:
        """Label a slice, or on a second try its rows that ran out of memory, in their time left."""
        if self._seconds[part].any():
            for row in part.start + np.flatnonzero(self.lengths[part] == _OUT_OF_MEMORY):
                self._label(slice(row, row + 1), options.after(float(self._seconds[row])))
        else:
            self._label(part, options)
        status = OUT_OF_MEMORY if (self.lengths[part] == _OUT_OF_MEMORY).any() else FOUND
        return Outcome(status, None, None, 0, 0.0, self.task.engine)

    def _label(self, part: slice, options: Options) -> None:
        rows, marks = self._rows, None if self.marks is None else self.marks[part]
        arrays = rows.robots[part], rows.targets[part], rows.leads[part], self.lengths[part]
        try:
            searcher = open_searcher(self.task.engine)
            set_limits(searcher, options)
            if isinstance(searcher, PythonSearcher):
                _label_slowly(searcher, self.task, *arrays, marks)
            else:
                searcher.label(self.task, *arrays, self._seconds[part], marks)
            close_searcher(searcher)
        except MemoryError:
            pass  # the rows say so already


def _label_slowly(
    searcher: PythonSearcher,
    task: Task,
    robots: NDArray[np.int32],
    targets: NDArray[np.int32],
    leads: NDArray[np.int32],
    lengths: NDArray[np.int16],
    marks: NDArray[np.uint8] | None,
) -> None:
    """What the compiled `Searcher.label` does."""
    for row, cells in enumerate(robots.tolist()):
        row_task = task._replace(
            robots=tuple(cells), lead=int(leads[row]), target=int(targets[row])
        )
        lengths[row] = length = length_of(searcher.solve(row_task, 1, marks is not None))
        if marks is not None and length > 0:
            states = set(searcher.goals())
            for _ in range(length - 1):
                states = {parent for state in states for parent, _ in searcher.parents(state)}
            for state in states:
                for _, (start, direction, _) in searcher.parents(state):
                    marks[row, 4 * cells.index(start) + direction] = True
