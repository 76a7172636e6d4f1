"""Make one move in each of many positions, in the compiled core or else in Python."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import engines
from ..engines.task import Task
from ..model.cells import AXES, BLOCK, DIRECTIONS
from ..model.errors import PuzzleError
from ..model.features import Supports
from ..model.puzzle import Puzzle, check_puzzle
from ..model.round import may_end, path
from ..solve import Problem
from .rows import cell_pairs, check_headings, check_rows, check_turned, integers, slices, within

NO_MOVE = -1
_SUPPORTS = Supports("walls oblong covered limit vortex turn diagonals no-rebound also")


class Steps(NamedTuple):
    """What ``step_array`` returns."""

    robots: NDArray[Any]
    moved: NDArray[np.bool_]


def step_array(
    puzzle: Puzzle,
    robots: ArrayLike,
    actions: ArrayLike,
    *,
    headings: NDArray[Any] | None = None,
    turned: NDArray[Any] | None = None,
) -> Steps:
    """Make one move in each of N positions on the puzzle's board.

    ``robots`` is as for ``solve_array``, and ``actions`` is ``(N,)``: each is
    ``4 * robot + direction``, with up, right, down, left from 0. The result has the new ``robots``
    and ``moved`` (bool ``(N,)``); an action that is not a move leaves its row as it was.

    What the rules remember from call to call is in two optional ``(N, robots)`` arrays, which are
    updated in place. ``headings`` has the direction in which each robot ended its last move, or -1.
    ``turned`` starts at 0, and gains the bit 1 for a horizontal move and 2 for a vertical one.
    """
    _SUPPORTS.check(check_puzzle(puzzle), "step_array")
    count, width = len(puzzle.robots), puzzle.width
    pairs = integers(robots, "robots", None, (count, 2)).copy()
    chosen = within(integers(actions, "actions", len(pairs), ()), "the action", 0, 4 * count - 1)
    for name, array in ("headings", headings), ("turned", turned):
        if array is not None and not (isinstance(array, np.ndarray) and array.flags.writeable):
            raise PuzzleError(f"{name} must be a NumPy array that can be changed in place")
    # These are copies, so that a bad row leaves the caller's arrays as they were.
    last = check_headings(headings, len(pairs), count)
    axes = check_turned(turned, len(pairs), count)

    terrains = terrain_of(Problem(puzzle, "python").task)[None]
    pair_of = cell_pairs(puzzle).astype(pairs.dtype)
    moved = np.empty(len(pairs), dtype=np.bool_)
    for part in slices(len(pairs)):
        some, tried = pairs[part], chosen[part]
        if some.min() < 0 or some[..., 0].max() >= puzzle.height or some[..., 1].max() >= width:
            check_rows(puzzle, robots)  # This names the bad row.
        cells = some[..., 0].astype(np.int32) * width + some[..., 1].astype(np.int32)
        ends, ways, are_positions = slide(terrains, width, np.zeros_like(tried), cells, tried)
        if not are_positions:
            check_rows(puzzle, robots)
        movers = np.arange(len(some)) * count + (tried >> 2)
        moved[part] = ends != NO_MOVE
        if last is not None and not puzzle.rebound:
            moved[part] &= last[part].take(movers) ^ 2 != tried & 3
        rows = np.flatnonzero(moved[part])
        some.reshape(-1, 2)[movers[rows]] = pair_of.take(ends[rows], axis=0)
        if last is not None:
            last[part].put(movers[rows], ways[rows] & 3)
        if axes is not None:
            axes[part].reshape(-1)[movers[rows]] |= ways[rows] >> 2
    for array, updated in (headings, last), (turned, axes):
        if array is not None:
            array[:] = updated
    return Steps(pairs, moved)


def terrain_of(task: Task) -> NDArray[np.uint16]:
    """Pack the walls and diagonals of each cell into one number, as ``slide_rows`` takes them."""
    terrain = np.frombuffer(task.cells, dtype=np.uint8).astype(np.uint16)
    if task.diagonals:
        terrain |= np.frombuffer(task.diagonals, dtype=np.uint8).astype(np.uint16) << 8
    return terrain


def slide(
    terrains: NDArray[np.uint16],
    width: int,
    boards: NDArray[np.int32],
    robots: NDArray[np.int32],
    actions: NDArray[np.int32],
) -> tuple[NDArray[np.int32], NDArray[np.uint8], bool]:
    """Try each row's action, and return the ends, the ways and the result of ``slide_rows``.

    engines/_core.pyi describes those. The caller has to keep every index within its range.
    """
    ends, ways = np.empty((len(robots), 1), np.int32), np.empty((len(robots), 1), np.uint8)
    are_positions = _slide_rows()(terrains, width, boards, robots, actions[:, None], ends, ways)
    return ends[:, 0], ways[:, 0], are_positions


def can_slide(
    terrains: NDArray[np.uint16],
    width: int,
    boards: NDArray[np.int32],
    robots: NDArray[np.int32],
    has_diagonals: bool,
) -> NDArray[np.bool_]:
    """Return for each row and action whether it is a move, if rebounds are allowed."""
    ends = np.empty((len(robots), 4 * robots.shape[1]), dtype=np.int32)
    ways = np.empty_like(ends, dtype=np.uint8) if has_diagonals else None
    _slide_rows()(terrains, width, boards, robots, None, ends, ways)
    return np.not_equal(ends, NO_MOVE)


def _slide_rows() -> Callable[..., bool]:
    return engines.core.slide_rows if engines.has_core() and engines.core else _slide_in_python


def _slide_in_python(
    terrains: NDArray[np.uint16],
    width: int,
    boards: NDArray[np.int32],
    robots: NDArray[np.int32],
    actions: NDArray[np.int32] | None,
    ends: NDArray[np.int32],
    ways: NDArray[np.uint8] | None,
) -> bool:
    """Do what the compiled ``slide_rows`` does, with the model's `path`."""

    @cache
    def unpack(board: int, robot: int) -> tuple[bytes, dict[int, int], set[int]]:
        """Return a terrain's grid, the mirrors that turn this robot, and all diagonals' cells."""
        passers, mirrors = np.divmod(terrains[board] >> 8, 4)
        turning = np.flatnonzero((mirrors > 0) & (passers != robot + 1)).tolist()
        grid = terrains[board].astype(np.uint8).tobytes()
        slanted = set(np.flatnonzero(mirrors).tolist())
        return grid, {cell: int(mirrors[cell]) for cell in turning}, slanted

    for row, (board, cells) in enumerate(zip(boards.tolist(), robots.tolist(), strict=True)):
        terrain = terrains[board].data
        if len(set(cells)) < len(cells) or any(terrain[cell] & BLOCK for cell in cells):
            return False
        for i, action in enumerate(range(ends.shape[1]) if actions is None else actions[row]):
            robot, first = divmod(int(action), 4)
            (grid, mirrors, slanted), start = unpack(board, robot), cells[robot]
            end, heading, axes = start, first, 0
            for cell, direction in path(grid, width, mirrors, start, first, cells):
                end, heading, axes = cell, direction, axes | AXES[DIRECTIONS[direction]]
            ends[row, i] = end if may_end(start, end, slanted) else NO_MOVE
            if ways is not None:
                ways[row, i] = 4 * axes + heading
    return True
