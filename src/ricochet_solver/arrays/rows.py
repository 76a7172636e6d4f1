"""The arguments of ``solve_array``, checked and turned into the engines' cell numbers."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engines.task import Task
from ..model.cells import BLOCK
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle


class Rows:
    """``robots`` is ``(N, robots)``; ``targets`` and ``leads`` are ``(N,)``."""

    def __init__(
        self,
        puzzle: Puzzle,
        robots: ArrayLike,
        targets: ArrayLike | None,
        leads: ArrayLike | None,
    ) -> None:
        names = list(puzzle.robots)
        robots = integers(robots, "robots", None, (len(names), 2))
        count = len(robots)
        if targets is None:
            targets = np.broadcast_to(puzzle.target, (count, 2))
        if leads is None:
            leads = np.full(count, -1 if puzzle.lead is None else names.index(puzzle.lead))
        targets = integers(targets, "targets", count, (2,))
        leads = integers(leads, "leads", count, ())

        self.robots, bad_robots = _cells(puzzle, robots)
        self.targets, bad_targets = _cells(puzzle, targets)
        self.leads = np.ascontiguousarray(leads, dtype=np.int32)
        bad_leads = (leads < -1) | (leads >= len(names))
        overlap = np.diff(np.sort(self.robots, axis=1), axis=1) == 0
        bad = bad_robots.any(axis=1) | overlap.any(axis=1) | bad_targets | bad_leads
        for name, cell in puzzle.also.items():  # no lead has two targets, or shares one
            shares = (targets == cell).all(axis=1) & (leads >= 0)
            bad |= shares | (leads == names.index(name))
        if bad.any():
            row = int(bad.argmax())
            try:  # the model has the words for what is wrong
                cells = dict(zip(names, robots[row].tolist(), strict=True))
                lead = None if bad_leads[row] or leads[row] < 0 else names[leads[row]]
                puzzle.replace(robots=cells, target=targets[row].tolist(), lead=lead)
            except PuzzleError as error:
                raise PuzzleError(f"row {row}: {error.cause}") from None
            raise PuzzleError(
                f"row {row}: the lead is {leads[row]}, but must be from 0 to {len(names) - 1},"
                " or -1 for any robot"
            )

    @classmethod
    def of(cls, task: Task, robots: NDArray[np.int32]) -> Rows:
        """Positions that need no check, all with the task's target and lead."""
        rows = object.__new__(cls)
        rows.robots = robots
        rows.targets = np.full(len(robots), task.target, dtype=np.int32)
        rows.leads = np.full(len(robots), task.lead, dtype=np.int32)
        return rows

    def only(self, where: NDArray[np.intp]) -> Rows:
        """Those of these numbers."""
        part = object.__new__(Rows)
        vars(part).update({name: array[where] for name, array in vars(self).items()})
        return part


def integers(value: Any, what: str, count: int | None, shape: tuple[int, ...]) -> NDArray[Any]:
    """The value as an array of integers, with rows of that shape."""
    wanted = str((count if count is not None else "N", *shape)).replace("'", "")
    try:
        array = np.asarray(value)
    except ValueError:
        row = next((row for row, item in enumerate(value) if _shape(item) != shape), 0)
        raise PuzzleError(
            f"row {row}: {what} must have the shape {wanted}, but is ragged"
        ) from None
    if array.shape == (0,):  # an empty list says nothing of its rows
        array = np.empty((0, *shape), dtype=np.int32)
    if array.ndim == 0 or array.shape[1:] != shape:
        raise PuzzleError(f"row 0: {what} must have the shape {wanted}, not {array.shape}")
    if count not in (None, len(array)):
        row = min(len(array), count or 0)
        raise PuzzleError(f"row {row}: {what} must have the shape {wanted}, not {array.shape}")
    if array.dtype.kind not in "iu":
        raise PuzzleError(f"row 0: {what} must have an integer dtype, not {array.dtype}")
    return array


def _shape(item: Any) -> tuple[int, ...] | None:
    try:
        return tuple(np.shape(item))
    except ValueError:
        return None


def _cells(puzzle: Puzzle, pairs: NDArray[Any]) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """Cell numbers for ``[row, column]`` pairs, and which are off the board or on a block."""
    rows, columns = pairs[..., 0], pairs[..., 1]
    off = (rows < 0) | (rows >= puzzle.height) | (columns < 0) | (columns >= puzzle.width)
    cells = np.where(off, 0, rows.astype(np.int32) * puzzle.width + columns.astype(np.int32))
    blocked = np.frombuffer(puzzle.board.cells, dtype=np.uint8)[cells] & BLOCK != 0
    return np.ascontiguousarray(cells, dtype=np.int32), off | blocked
