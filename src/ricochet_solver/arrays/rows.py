"""Check the arrays that users give, and turn their cells into the engines' cell numbers."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engines.task import NO_HEADING, Task
from ..model.cells import BLOCK, BOTH_AXES
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle


class Rows(NamedTuple):
    """N valid positions on one board. ``targets`` and ``leads`` are ``(N,)``.

    The others are ``(N, robots)``: each robot's cell, the `AXES` that it has moved along, and its
    last direction. Where one of the last two is ``None``, every row has the task's own.
    """

    robots: NDArray[np.int32]
    targets: NDArray[np.int32]
    leads: NDArray[np.int32]
    turned: NDArray[Any] | None = None
    headings: NDArray[Any] | None = None

    @classmethod
    def of(
        cls,
        task: Task,
        robots: NDArray[np.int32],
        turned: NDArray[Any] | None = None,
        headings: NDArray[Any] | None = None,
    ) -> "Rows":
        """Give positions that need no check the task's target and lead."""
        targets = np.full(len(robots), task.target, dtype=np.int32)
        leads = np.full(len(robots), task.lead, dtype=np.int32)
        return cls(robots, targets, leads, turned, headings)

    def only(self, where: NDArray[np.intp] | slice) -> "Rows":
        """Return the rows with these numbers."""
        parts: list[Any] = [None if array is None else array[where] for array in self]
        return Rows(*parts)


def check_rows(
    puzzle: Puzzle,
    robots: ArrayLike,
    targets: ArrayLike | None = None,
    leads: ArrayLike | None = None,
) -> Rows:
    """Check those arguments of ``solve_array``. An error names the first bad row."""
    names = list(puzzle.robots)
    robots = integers(robots, "robots", None, (len(names), 2))
    count = len(robots)
    if targets is None:
        targets = np.broadcast_to(puzzle.target, (count, 2))
    if leads is None:
        leads = np.full(count, -1 if puzzle.lead is None else names.index(puzzle.lead))
    targets = integers(targets, "targets", count, (2,))
    leads = integers(leads, "leads", count, ())

    robot_cells, bad_robots = _cells(puzzle, robots)
    target_cells, bad_targets = _cells(puzzle, targets)
    bad_leads = (leads < -1) | (leads >= len(names))
    overlap = np.diff(np.sort(robot_cells, axis=1), axis=1) == 0
    bad = bad_robots.any(axis=1) | overlap.any(axis=1) | bad_targets | bad_leads
    for name, cell in puzzle.also.items():  # No lead may have two targets, or share one.
        shares = (targets == cell).all(axis=1) & (leads >= 0)
        bad |= shares | (leads == names.index(name))
    if not bad.any():
        return Rows(robot_cells, target_cells, np.ascontiguousarray(leads, dtype=np.int32))

    row = int(bad.argmax())
    try:  # The model has the words for what is wrong.
        cells = dict(zip(names, robots[row].tolist(), strict=True))
        lead = None if bad_leads[row] or leads[row] < 0 else names[leads[row]]
        puzzle.replace(robots=cells, target=targets[row].tolist(), lead=lead)
    except PuzzleError as error:
        raise PuzzleError(f"row {row}: {error.cause}") from None
    raise PuzzleError(
        f"row {row}: the lead is {leads[row]}, but must be from 0 to {len(names) - 1},"
        " or -1 for any robot"
    )


def check_turned(turned: ArrayLike | None, count: int, robots: int) -> NDArray[np.int32] | None:
    """Return a checked copy of the argument ``turned``, if it was given."""
    if turned is None:
        return None
    return within(integers(turned, "turned", count, (robots,)), "a value of turned", 0, BOTH_AXES)


def check_headings(headings: ArrayLike | None, count: int, robots: int) -> NDArray[np.int32] | None:
    """Return a checked copy of the argument ``headings``, if it was given."""
    if headings is None:
        return None
    return within(integers(headings, "headings", count, (robots,)), "a heading", NO_HEADING, 3)


def integers(value: Any, what: str, count: int | None, shape: tuple[int, ...]) -> NDArray[Any]:
    """Return the value as an integer array with rows of that shape: ``count``, or any number."""
    wanted = str((count if count is not None else "N", *shape)).replace("'", "")
    try:
        array = np.asarray(value)
    except ValueError:
        row = next((row for row, item in enumerate(value) if _shape(item) != shape), 0)
        raise PuzzleError(
            f"row {row}: {what} must have the shape {wanted}, but is ragged"
        ) from None
    if array.shape == (0,):  # An empty list says nothing of its rows.
        array = np.empty((0, *shape), dtype=np.int32)
    if array.ndim == 0 or array.shape[1:] != shape:
        raise PuzzleError(f"row 0: {what} must have the shape {wanted}, not {array.shape}")
    if count not in (None, len(array)):
        row = min(len(array), count or 0)
        raise PuzzleError(f"row {row}: {what} must have the shape {wanted}, not {array.shape}")
    if array.dtype.kind not in "iu":
        raise PuzzleError(f"row 0: {what} must have an integer dtype, not {array.dtype}")
    return array


def within(values: NDArray[Any], what: str, least: int, most: int) -> NDArray[np.int32]:
    """Return a copy of the values, and refuse any that is out of that range."""
    if values.size and (values.min() < least or values.max() > most):
        place = np.argwhere((values < least) | (values > most))[0]
        raise PuzzleError(
            f"row {place[0]}: {what} is {values[tuple(place)]}, but must be from {least} to {most}"
        )
    return values.astype(np.int32, order="C")


def cell_pairs(puzzle: Puzzle) -> NDArray[np.int64]:
    """Return the ``[row, column]`` of each cell number."""
    cells = np.arange(puzzle.width * puzzle.height, dtype=np.int64)
    return np.stack(np.divmod(cells, puzzle.width), axis=-1)


def _shape(item: Any) -> tuple[int, ...] | None:
    try:
        return tuple(np.shape(item))
    except ValueError:
        return None


def _cells(puzzle: Puzzle, pairs: NDArray[Any]) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """Return the cell numbers of ``[row, column]`` pairs, and which of them are not open cells."""
    rows, columns = pairs[..., 0], pairs[..., 1]
    off = (rows < 0) | (rows >= puzzle.height) | (columns < 0) | (columns >= puzzle.width)
    cells = np.where(off, 0, rows.astype(np.int32) * puzzle.width + columns.astype(np.int32))
    blocked = np.frombuffer(puzzle.board.cells, dtype=np.uint8)[cells] & BLOCK != 0
    return np.ascontiguousarray(cells, dtype=np.int32), off | blocked


def slices(count: int, size: int = 1 << 13) -> list[slice]:
    """Split rows into parts, by default small enough to stay in the cache and let Ctrl-C in."""
    return [slice(first, first + size) for first in range(0, count, size)]
