"""``solve_array``, which looks rows up in a survey wherever that is cheaper than searching."""

from collections.abc import Iterator
from time import perf_counter

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays.labels import NO_SOLUTION, Labels, blank_labels, label_task, look_up
from ..arrays.rows import Rows, cell_pairs, check_headings, check_rows, check_turned, slices
from ..engines.options import Options
from ..engines.task import Task
from ..model.puzzle import Puzzle, check_puzzle
from ..solve import Problem
from . import SECONDS_A_BYTE, Survey, memory_needed, obstacle

_FEWEST_ROWS = 256  # A target with fewer rows is never surveyed.
_MOST_PROBES = 64


def solve_array(
    puzzle: Puzzle,
    robots: ArrayLike,
    targets: ArrayLike | None = None,
    leads: ArrayLike | None = None,
    *,
    first_moves: bool = False,
    headings: ArrayLike | None = None,
    turned: ArrayLike | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
) -> Labels:
    """Solve N positions on the puzzle's board, under its rules and limit.

    ``robots`` is ``(N, robots, 2)`` in the order of ``puzzle.robots``. ``targets`` is ``(N, 2)``
    and ``leads`` is ``(N,)`` indices, with -1 for any robot; both default to the puzzle's own.
    Each row is a fresh start, unless ``headings`` and ``turned`` are given as ``step_array`` left
    them. The result has ``lengths`` (int16; -1 no solution, -2 gave up) and, if asked for,
    ``first_moves`` (bool ``(N, robots, 4)``: up, right, down, left), which marks every move that
    begins some shortest solution. ``timeout`` and ``max_memory`` are for each row.

    With the engine ``"auto"``, many rows for one target are looked up in a survey if that is
    cheaper and fits ``max_memory``.
    """
    options = Options(timeout, max_memory, engine, jobs)
    rows = check_rows(check_puzzle(puzzle), robots, targets, leads)
    rows = rows._replace(
        turned=check_turned(turned, *rows.robots.shape),
        headings=check_headings(headings, *rows.robots.shape),
    )
    # The engine has to take every row, so it is chosen for the vortex if any row has that.
    lead = None if puzzle.also or (rows.leads < 0).any() else next(iter(puzzle.robots))
    task = Problem(puzzle.replace(lead=lead), engine).task
    may_survey = engine == "auto" and task.engine != "python" and len(rows.robots) >= _FEWEST_ROWS
    if not may_survey or obstacle(puzzle):
        return label_task(task, rows, first_moves, options)

    labels = blank_labels(len(rows.robots), len(puzzle.robots), first_moves)
    for where, part in _label_in_parts(puzzle, task, rows, first_moves, options):
        labels.lengths[where] = part.lengths
        if labels.first_moves is not None:
            labels.first_moves[where] = part.first_moves
    return labels


def _label_in_parts(
    puzzle: Puzzle, task: Task, rows: Rows, first_moves: bool, options: Options
) -> Iterator[tuple[NDArray[np.intp], Labels]]:
    """Yield row numbers and their labels. The rows of one target share a survey, whoever leads."""
    names, is_left = list(puzzle.robots), np.ones(len(rows.robots), dtype=np.bool_)
    groups = 2 * rows.targets + (rows.leads < 0)
    for group in np.flatnonzero(np.bincount(groups) >= _FEWEST_ROWS).tolist():
        members, target = np.flatnonzero(groups == group), divmod(group // 2, puzzle.width)
        goal = puzzle.replace(target=target, lead=None if group % 2 else names[0])
        if not _survey_pays(goal, task, rows, members, first_moves, options):
            continue
        table = Survey(goal, options.replace(timeout=options.timeout * len(members))).table
        for lead in np.unique(rows.leads[members]).tolist() if table else ():
            where = members[rows.leads[members] == lead]
            led = goal.replace(lead=None if lead < 0 else names[lead])
            pairs = cell_pairs(puzzle).take(rows.robots[where], axis=0)
            turned = None if rows.turned is None else rows.turned[where]
            yield where, _within(puzzle.limit, look_up(table, led, pairs, first_moves, turned))
            is_left[where] = False
        del table  # The next survey takes as much memory again.
    where = np.flatnonzero(is_left)
    yield where, label_task(task, rows.only(where), first_moves, options)


def _survey_pays(
    goal: Puzzle,
    task: Task,
    rows: Rows,
    members: NDArray[np.intp],
    first_moves: bool,
    options: Options,
) -> bool:
    """Search a few of the members, to see whether all would take twice as long as a survey."""
    size = memory_needed(goal, options.engine)
    if size > options.max_memory:
        return False
    probes = members[:: max(len(members) // _MOST_PROBES, 16)]
    allowance = 2 * SECONDS_A_BYTE * size * len(probes) / len(members)
    began, alone = perf_counter(), options.replace(jobs=1, timeout=min(options.timeout, allowance))
    for part in slices(len(probes), 8):
        label_task(task, rows.only(probes[part]), first_moves, alone)
        if perf_counter() - began > allowance:
            return True
    return False


def _within(limit: int | None, labels: Labels) -> Labels:
    """Relabel the rows that need more moves than the limit as having no solution."""
    if limit is not None:
        is_over = labels.lengths.astype(np.int32) > limit
        labels.lengths[is_over] = NO_SOLUTION
        if labels.first_moves is not None:
            labels.first_moves[is_over] = False
    return labels
