"""Slide the robots of many rows at once, in the compiled core or else in Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import engines
from ..engines import has_core
from ..engines.task import Task
from ..model.cells import AXES, BLOCK, BOTH_AXES, DIRECTIONS

NO_MOVE = -1


class Slides(NamedTuple):
    """For each row. `slide_rows` in engines/_core.pyi says what the arrays hold."""

    ends: NDArray[np.int32]
    ways: NDArray[np.uint8]
    are_positions: bool  # no two robots share a cell, and none is on a block


def terrain_of(task: Task) -> NDArray[np.uint16]:
    """All that a slide depends on, but for the robots."""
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
) -> Slides:
    """Try each row's action. The caller answers for every index being within its range."""
    ends, ways = np.empty((len(robots), 1), np.int32), np.empty((len(robots), 1), np.uint8)
    are_positions = _slide_rows()(terrains, width, boards, robots, actions[:, None], ends, ways)
    return Slides(ends[:, 0], ways[:, 0], are_positions)


def can_slide(
    terrains: NDArray[np.uint16],
    width: int,
    boards: NDArray[np.int32],
    robots: NDArray[np.int32],
    has_diagonals: bool,
) -> NDArray[np.bool_]:
    """For each row and action, whether it is a move, rebounds aside."""
    ends = np.empty((len(robots), 4 * robots.shape[1]), dtype=np.int32)
    ways = np.empty_like(ends, dtype=np.uint8) if has_diagonals else None
    _slide_rows()(terrains, width, boards, robots, None, ends, ways)
    return np.not_equal(ends, NO_MOVE)


def _slide_rows() -> Callable[..., bool]:
    return engines.core.slide_rows if has_core() and engines.core else _slide_slowly


def _slide_slowly(
    terrains: NDArray[np.uint16],
    width: int,
    boards: NDArray[np.int32],
    robots: NDArray[np.int32],
    actions: NDArray[np.int32] | None,
    ends: NDArray[np.int32],
    ways: NDArray[np.uint8] | None,
) -> bool:
    """What the compiled `slide_rows` does, but it follows every slide to its end."""
    for row, cells in enumerate(robots.tolist()):
        terrain = terrains[boards[row]].data
        if len(set(cells)) < len(cells) or any(terrain[cell] & BLOCK for cell in cells):
            return False
        tried = range(ends.shape[1]) if actions is None else actions[row].tolist()
        for i, action in enumerate(tried):
            ends[row, i], way = _walk(terrain, width, cells, *divmod(action, 4))
            if ways is not None:
                ways[row, i] = way
    return True


def _walk(
    terrain: memoryview, width: int, cells: list[int], robot: int, first: int
) -> tuple[int, int]:
    start, strides = cells[robot], (-width, 1, width, -1)
    cell, direction, axes, others = start, first, AXES[DIRECTIONS[first]], {*cells} - {start}
    while not (terrain[cell] >> direction & 1 or cell + strides[direction] in others):
        cell += strides[direction]
        passer, mirror = divmod(terrain[cell] >> 8, 4)
        if mirror and passer != robot + 1:
            direction, axes = direction ^ mirror, BOTH_AXES
        if (cell, direction) == (start, first):
            break
    return NO_MOVE if cell == start or terrain[cell] >> 8 else cell, 4 * axes + direction
