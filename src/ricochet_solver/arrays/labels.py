"""Label checked rows with their lengths and first moves."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..batch.executor import DaemonExecutor
from ..engines import task as ended
from ..engines.options import Options
from ..engines.python import PythonSearcher
from ..engines.run import close_searcher, open_searcher
from ..engines.task import WATCH_STOP, Task, new_watch
from ..model.puzzle import Puzzle
from ..solver import Problem
from .rows import Rows

_NO_SOLUTION, _GAVE_UP, _OUT_OF_MEMORY = -1, -2, -3
_LARGEST_SLICE = 4096


class Labels(NamedTuple):
    """What ``solve_array`` returns. ``first_moves`` is ``None`` unless it was asked for."""

    lengths: NDArray[np.int16]
    first_moves: NDArray[np.bool_] | None


def label(puzzle: Puzzle, rows: Rows, first_moves: bool, options: Options) -> Labels:
    """Share the rows out between the threads."""
    count, robots = rows.robots.shape
    lead = None if (rows.leads < 0).any() else next(iter(puzzle.robots))
    problem = Problem(puzzle.replace(lead=lead), options.engine)
    lengths = np.full(count, _OUT_OF_MEMORY, dtype=np.int16)
    marks = np.zeros((count, robots * 4), dtype=np.uint8) if first_moves else None

    def label_slice(part: slice, options: Options) -> None:
        try:
            searcher = open_searcher(problem.engine, options)
            arrays = rows.robots[part], rows.targets[part], rows.leads[part], lengths[part]
            if isinstance(searcher, PythonSearcher):
                _label_slowly(
                    searcher, problem.task, *arrays, None if marks is None else marks[part]
                )
            else:
                searcher.label(problem.task, *arrays, None if marks is None else marks[part])
            close_searcher(searcher)
        except MemoryError:
            pass  # the rows say so already

    if options.jobs == 1 or count < 2 or problem.engine == "python":
        label_slice(slice(None), options)
    else:
        watch = new_watch()
        share = options.for_each_thread(watch)
        size = min(count // (16 * options.jobs) + 1, _LARGEST_SLICE)
        parts = [slice(first, first + size) for first in range(0, count, size)]
        pool = DaemonExecutor(min(options.jobs, len(parts)))
        try:
            for future in [pool.submit(label_slice, part, share) for part in parts]:
                future.result()
        finally:
            watch[WATCH_STOP] = 1  # each slice that is left ends after one row
            pool.shutdown()
        for row in np.flatnonzero(lengths == _OUT_OF_MEMORY) if options.shares_memory else ():
            label_slice(slice(row, row + 1), options)
    lengths[lengths == _OUT_OF_MEMORY] = _GAVE_UP
    return Labels(
        lengths, None if marks is None else marks.view(np.bool_).reshape(count, robots, 4)
    )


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
        ends = int(leads[row]), int(targets[row])
        row_task = (*task[:2], tuple(cells), task[3], *ends, *task[6:])
        status, length, *_ = searcher.solve(row_task, 1, marks is not None)
        if status != ended.SOLVED or length is None:
            lengths[row] = _NO_SOLUTION if status == ended.NO_SOLUTION else _GAVE_UP
            continue
        lengths[row] = length
        if marks is not None and length:
            states = set(searcher.goals())
            for _ in range(length - 1):
                states = {parent for state in states for parent, _ in searcher.parents(state)}
            for state in states:
                for _, (start, direction, _) in searcher.parents(state):
                    marks[row, 4 * cells.index(start) + direction] = True
