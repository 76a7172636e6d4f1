"""The least number of moves from many positions: by search, or from a survey."""

from __future__ import annotations

from time import process_time
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from ..arrays.labels import Labels, label_task, length_of
from ..arrays.rows import Rows
from ..arrays.shortcut import SECONDS_A_BYTE
from ..arrays.steps import cell_pairs
from ..batch.pool import Pool, start_threads
from ..engines import run
from ..engines.options import FOREVER, Options
from ..engines.task import Task
from ..model.errors import PuzzleError, quote
from ..model.puzzle import Puzzle
from ..model.result import SOLVED
from ..solve import Problem
from ..surveys import Survey
from ..surveys.tables import new_table, obstacle

_MANY_ENVIRONMENTS = 64  # which repay a large survey within some thousand steps
_SMALL_SURVEY = 32 << 20  # bytes; it takes a tenth of a second
_QUICK_SEARCH = 2e-4  # seconds: no longer than the rest of a step
_ROWS_FOR_THREADS = 256

# Environments on one board share its survey, for as long as any of them lives.
_surveys: WeakValueDictionary[object, Survey] = WeakValueDictionary()


def search_each(tasks: list[Task], first_moves: bool, options: Options) -> Labels:
    """Label tasks that need have nothing in common but their number of robots."""
    if first_moves:
        alone = options.replace(jobs=1)
        rows = [Rows.of(task, np.array([task.robots], dtype=np.int32)) for task in tasks]
        labels = [label_task(task, row, True, alone) for task, row in zip(tasks, rows, strict=True)]
        return Labels(*map(np.concatenate, zip(*labels, strict=True)))
    options = for_rows(options, len(tasks))
    with Pool(run, options) as pool:
        if options.jobs > 1 and all(task.engine != "python" for task in tasks):
            pool.workers = start_threads(options)
        lengths = [length_of(outcome) for outcome in pool.map(tasks)]
    return Labels(np.array(lengths, dtype=np.int16), None)


def for_rows(options: Options, count: int) -> Options:
    """The options for this many searches at once: a few do not repay starting threads."""
    return options if count >= _ROWS_FOR_THREADS else options.replace(jobs=1)


class Distances:
    """Of one puzzle's positions. ``use_survey`` is ``None`` for where it pays and fits."""

    def __init__(self, puzzle: Puzzle, count: int, use_survey: object, options: Options) -> None:
        if use_survey not in (None, True, False):
            raise PuzzleError(f"survey must be True, False or None, not {quote(use_survey)}")
        if use_survey and (cause := obstacle(puzzle)):
            raise PuzzleError(cause)
        self._puzzle, self._options, self._insists = puzzle, options, bool(use_survey)
        self._task, self._pairs = Problem(puzzle, options.engine).task, cell_pairs(puzzle)
        self._survey: Survey | None = None
        self._may_survey = self._insists
        self._patience = 0.0  # the seconds that slow searches may yet take, before a survey does
        if use_survey is None and self._task.engine != "python" and not obstacle(puzzle):
            size = new_table(puzzle, options.engine).usual_size(1)
            self._may_survey = size <= options.max_memory
            if count < _MANY_ENVIRONMENTS and size > _SMALL_SURVEY:
                self._patience = size * SECONDS_A_BYTE

    def label(self, robots: NDArray[np.int32], first_moves: bool, most: int | None) -> Labels:
        """Of fresh starts. A length over ``most`` may come back as no solution."""
        if self._patience <= 0 and (survey := self.survey()):
            return survey.label(self._pairs.take(robots, axis=0), first_moves)
        task, options = self._task._replace(limit=most), for_rows(self._options, len(robots))
        began = process_time()
        labels = label_task(task, Rows.of(task, robots), first_moves, options)
        self._patience -= max(process_time() - began - _QUICK_SEARCH * len(robots), 0)
        return labels

    def survey(self) -> Survey | None:
        """Made when first asked for, if one may be."""
        if self._survey is None and self._may_survey:
            task = self._task
            key = self._puzzle.board, len(task.robots), task.target, task.lead
            survey = _surveys.get(key) or Survey(
                self._puzzle, self._options.replace(timeout=FOREVER)
            )
            if survey.status == SOLVED:
                self._survey = _surveys[key] = survey
            elif self._insists:
                needs = (survey.needs >> 20) + 1
                raise PuzzleError(f"the survey ran out of memory: it needs {needs}M or more")
            self._may_survey, self._patience = survey.status == SOLVED, 0.0
        return self._survey

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_survey": None}
