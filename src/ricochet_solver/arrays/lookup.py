"""Label rows from a survey's table."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..model.puzzle import Puzzle
from .labels import GAVE_UP, Labels
from .rows import Rows, integers

if TYPE_CHECKING:
    from ..surveys.tables import Table

_SLICE = 1 << 13  # rows: their copy stays in the cache, and Ctrl-C gets a turn


def look_up(table: Table | None, puzzle: Puzzle, robots: ArrayLike, first_moves: bool) -> Labels:
    """The table checks the rows as it goes. Without a table, every row has been given up on."""
    names = list(puzzle.robots)
    rows = integers(robots, "robots", None, (len(names), 2))
    lead = 0 if puzzle.lead is None else names.index(puzzle.lead)
    lengths = np.full(len(rows), GAVE_UP, dtype=np.int16)
    marks = np.zeros((len(rows), len(names) * 4), dtype=np.uint8) if first_moves else None
    for first in range(0, len(rows), _SLICE):
        part = slice(first, first + _SLICE)
        wide = np.ascontiguousarray(rows[part], dtype=np.int64)
        if not (
            table and table.label(wide, lead, lengths[part], None if marks is None else marks[part])
        ):
            Rows(puzzle, rows, None, None)  # which names the bad row, if there is one
            break
    return Labels(
        lengths, None if marks is None else marks.view(np.bool_).reshape(len(rows), len(names), 4)
    )
