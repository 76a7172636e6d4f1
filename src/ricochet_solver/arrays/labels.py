"""Label rows with their lengths and first moves, by searching or from a survey's table."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..batch.executors import Chunks
from ..batch.pool import Pool
from ..engines import close_searcher, open_searcher, set_budgets
from ..engines.options import Options
from ..engines.python import PythonSearcher
from ..engines.task import FOUND, NOT_FOUND, OUT_OF_MEMORY, Outcome, Task
from ..model.cells import BOTH_AXES
from ..model.puzzle import Puzzle
from .rows import Rows, check_rows, check_turned, integers, slices

NO_SOLUTION, GAVE_UP, _OUT_OF_MEMORY = -1, -2, -3
_MOST_ROWS_A_CHUNK = 4096
_LONGEST = np.iinfo(np.int16).max


class Labels(NamedTuple):
    """What ``solve_array`` returns. ``first_moves`` is ``None`` unless it was asked for."""

    lengths: NDArray[np.int16]
    first_moves: NDArray[np.bool_] | None


def blank_labels(count: int, robots: int, first_moves: bool, length: int = GAVE_UP) -> Labels:
    """Return labels that all have this length, and no first move."""
    marks = np.zeros((count, robots, 4), dtype=np.bool_) if first_moves else None
    return Labels(np.full(count, length, dtype=np.int16), marks)


def length_of(outcome: Outcome) -> int:
    """Return the label for the outcome of a search."""
    if outcome.status == FOUND and outcome.bound is not None and outcome.bound <= _LONGEST:
        return outcome.bound
    return NO_SOLUTION if outcome.status == NOT_FOUND else GAVE_UP


def look_up(
    table: Any,
    puzzle: Puzzle,
    robots: ArrayLike,
    first_moves: bool,
    turned: ArrayLike | None,
) -> Labels:
    """Label and check rows with a survey's table. With no table, every length is `GAVE_UP`."""
    names = list(puzzle.robots)
    pairs = integers(robots, "robots", None, (len(names), 2))
    axes = check_turned(turned, len(pairs), len(names))
    lead = 0 if puzzle.lead is None else names.index(puzzle.lead)
    labels = blank_labels(len(pairs), len(names), first_moves)
    for part in slices(len(pairs)):
        cells = np.ascontiguousarray(pairs[part], dtype=np.int64)
        made = None if axes is None else axes[part].astype(np.uint8)
        lengths, marks = labels.lengths[part], _marks(labels, part)
        if not (table and table.label(cells, lead, lengths, marks, made)):
            check_rows(puzzle, pairs)  # This names the bad row, if there is one.
            break
    return labels


def label_task(task: Task, rows: Rows, first_moves: bool, options: Options) -> Labels:
    """Search every row on the task's board and under its rules, on the options' threads."""
    count, searches = len(rows.robots), _Searches(task, rows, first_moves)
    parts = [slice(0, count)]
    with Pool(searches.run, options) as pool:
        if options.jobs > 1 and count > 1 and task.engine != "python":
            parts = slices(count, min(count // (16 * options.jobs) + 1, _MOST_ROWS_A_CHUNK))
            pool.workers = Chunks(searches.run, options, None)
        for _ in pool.map(parts):
            pass
    lengths = searches.labels.lengths
    lengths[lengths == _OUT_OF_MEMORY] = GAVE_UP
    return searches.labels


class _Searches:
    """The searches of one call. Each thread fills in the labels of different rows."""

    def __init__(self, task: Task, rows: Rows, first_moves: bool) -> None:
        count, robots = rows.robots.shape
        self.labels = blank_labels(count, robots, first_moves, _OUT_OF_MEMORY)
        self._task, self._rows = task, rows
        self._seconds = np.zeros(count, dtype=np.float32)
        # These are the task's fields that differ from row to row.
        self._history = {}
        if task.unused_axes and rows.turned is not None:
            self._history["unused_axes"] = rows.turned ^ BOTH_AXES
        if task.headings and rows.headings is not None:
            self._history["headings"] = rows.headings

    def run(self, part: slice, options: Options) -> Outcome:
        """Label a slice. A second try is for its rows that ran out of memory, in the time left."""
        lengths = self.labels.lengths[part]
        if self._seconds[part].any():
            for row in part.start + np.flatnonzero(lengths == _OUT_OF_MEMORY):
                self._search(row[None], options.after(float(self._seconds[row])))
        elif self._history and len(lengths):
            history = np.hstack([array[part] for array in self._history.values()])
            order = np.lexsort(history.T)
            changes = np.flatnonzero(np.diff(history[order], axis=0).any(axis=1))
            for group in np.split(part.start + order, changes + 1):
                self._search(group, options)
        elif len(lengths):
            self._search(part, options)
        status = OUT_OF_MEMORY if (lengths == _OUT_OF_MEMORY).any() else FOUND
        return Outcome(status, None, None, 0, 0.0, self._task.engine)

    def _search(self, where: NDArray[np.intp] | slice, options: Options) -> None:
        """Label rows that have the same history, as a searcher takes that from its task."""
        task, (robots, targets, leads, *_) = self._task, self._rows
        for field, array in self._history.items():
            shared: Any = tuple(array[where][0].tolist())
            task = task._replace(**{field: shared})
        given = robots[where], targets[where], leads[where]
        lengths, seconds = self.labels.lengths[where], self._seconds[where]
        marks = _marks(self.labels, where)
        try:
            searcher = open_searcher(task.engine)
            set_budgets(searcher, options)
            if isinstance(searcher, PythonSearcher):
                _label_in_python(searcher, task, Rows(*given), lengths, marks)
            else:
                searcher.label(task, *given, lengths, seconds, marks)
            close_searcher(searcher)
        except MemoryError:
            pass  # The rows that were not reached say so already.
        self.labels.lengths[where], self._seconds[where] = lengths, seconds
        if marks is not None and self.labels.first_moves is not None:
            self.labels.first_moves[where] = marks.reshape(len(marks), -1, 4)


def _marks(labels: Labels, where: NDArray[np.intp] | slice) -> NDArray[np.uint8] | None:
    """Return some rows' first moves as the core takes them, with a byte for each action."""
    if labels.first_moves is None:
        return None
    marks = labels.first_moves[where]
    return marks.view(np.uint8).reshape(len(marks), -1)


def _label_in_python(
    searcher: PythonSearcher,
    task: Task,
    rows: Rows,
    lengths: NDArray[np.int16],
    marks: NDArray[np.uint8] | None,
) -> None:
    """Do what the compiled ``Searcher.label`` does."""
    for row, cells in enumerate(rows.robots.tolist()):
        lead, target = int(rows.leads[row]), int(rows.targets[row])
        row_task = task._replace(robots=tuple(cells), lead=lead, target=target)
        lengths[row] = length = length_of(searcher.solve(row_task, 1, marks is not None))
        if marks is not None and length > 0:
            states = set(searcher.goals())
            for _ in range(length - 1):
                states = {parent for state in states for parent, _ in searcher.parents(state)}
            for state in states:
                for _, (start, direction, _) in searcher.parents(state):
                    marks[row, 4 * cells.index(start) + direction] = True
