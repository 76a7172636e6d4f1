"""Label rows from a survey wherever that is cheaper than searching for each."""

from __future__ import annotations

from time import perf_counter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..engines.options import Options
from ..engines.task import FOUND
from ..model.puzzle import Puzzle
from ..surveys.tables import fill, new_table, obstacle
from .labels import NO_SOLUTION, Labels, label
from .lookup import look_up
from .rows import Rows

if TYPE_CHECKING:
    from ..surveys.tables import Table

FEWEST_ROWS = 256  # for one target
_MOST_PROBES = 64
SECONDS_A_BYTE = 4e-9  # of a survey's memory, on one thread


def label_cheaply(puzzle: Puzzle, rows: Rows, first_moves: bool, options: Options) -> Labels:
    """What `label` gives. The rows of one target share a survey, whichever robot leads them."""
    count, robots = rows.robots.shape
    groups = 2 * rows.targets + (rows.leads < 0)
    names, sizes = list(puzzle.robots), np.bincount(groups)
    marks = np.zeros((count, robots, 4), dtype=np.bool_) if first_moves else None
    labels, is_left = Labels(np.zeros(count, dtype=np.int16), marks), np.ones(count, dtype=np.bool_)

    def copy(where: NDArray[np.intp], part: Labels) -> None:
        labels.lengths[where], is_left[where] = part.lengths, False
        if marks is not None:
            marks[where] = part.first_moves

    for group in np.flatnonzero(sizes >= FEWEST_ROWS).tolist() if not obstacle(puzzle) else ():
        members, target = np.flatnonzero(groups == group), divmod(group // 2, puzzle.width)
        kind = puzzle.replace(target=target, lead=None if group % 2 else names[0])
        if table := _table_if_cheaper(kind, rows, members, first_moves, options):
            for lead in np.unique(rows.leads[members]).tolist():
                where = members[rows.leads[members] == lead]
                pairs = np.stack(np.divmod(rows.robots[where], puzzle.width), axis=-1)
                led = kind.replace(lead=None if lead < 0 else names[lead])
                copy(where, _within_limit(look_up(table, led, pairs, first_moves), puzzle.limit))
            del table  # before the next is built
    if is_left.all():
        return label(puzzle, rows, first_moves, options)
    where = np.flatnonzero(is_left)
    copy(where, label(puzzle, rows.only(where), first_moves, options))
    return labels


def _table_if_cheaper(
    puzzle: Puzzle, rows: Rows, members: NDArray[np.intp], first_moves: bool, options: Options
) -> Table | None:
    """Search a few of the rows, and survey if at that rate all would take twice as long."""
    table = new_table(puzzle, options.engine)
    size = table.usual_size(options.jobs)
    if size > options.max_memory:
        return None
    probes = members[:: max(len(members) // _MOST_PROBES, 16)]
    allowance = 2 * SECONDS_A_BYTE * size * len(probes) / len(members)
    began, alone = perf_counter(), options.replace(jobs=1, timeout=min(options.timeout, allowance))
    for first in range(0, len(probes), 8):
        label(puzzle, rows.only(probes[first : first + 8]), first_moves, alone)
        if perf_counter() - began > allowance:
            timeout = options.timeout * len(members)
            return table if fill(table, options.replace(timeout=timeout)) == FOUND else None
    return None


def _within_limit(labels: Labels, limit: int | None) -> Labels:
    if limit is not None:
        is_over = labels.lengths.astype(np.int32) > limit
        labels.lengths[is_over] = NO_SOLUTION
        if labels.first_moves is not None:
            labels.first_moves[is_over] = False
    return labels
