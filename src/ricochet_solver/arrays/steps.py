"""Make one move in each of many positions."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engines.task import NO_HEADING
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..solve import Problem
from .rows import Rows, integers
from .slides import NO_MOVE, slide, terrain_of

_SLICE = 1 << 13  # rows: their copies stay in the cache, and Ctrl-C gets a turn


class Steps(NamedTuple):
    """What ``step_array`` returns."""

    robots: NDArray[Any]
    moved: NDArray[np.bool_]


def step(puzzle: Puzzle, robots: ArrayLike, actions: ArrayLike, headings: Any) -> Steps:
    """Check everything before the caller's ``headings`` change."""
    count, width = len(puzzle.robots), puzzle.width
    pairs = integers(robots, "robots", None, (count, 2)).copy()
    chosen = within(integers(actions, "actions", len(pairs), ()), "the action", 0, 4 * count - 1)
    last = None if headings is None else _check_headings(headings, len(pairs), count)
    terrains = terrain_of(Problem(puzzle, "python").task)[None]
    pair_of = cell_pairs(puzzle).astype(pairs.dtype)
    moved = np.empty(len(pairs), dtype=np.bool_)
    for first in range(0, len(pairs), _SLICE):
        part = slice(first, first + _SLICE)
        some, tried = pairs[part], chosen[part]
        if some.min() < 0 or some[..., 0].max() >= puzzle.height or some[..., 1].max() >= width:
            Rows(puzzle, robots, None, None)  # which names the bad row
        cells = some[..., 0].astype(np.int32) * width + some[..., 1].astype(np.int32)
        slides = slide(terrains, width, np.zeros_like(tried), cells, tried)
        if not slides.are_positions:
            Rows(puzzle, robots, None, None)
        ends, movers = slides.ends, np.arange(len(some)) * count + (tried >> 2)
        moved[part] = ends != NO_MOVE
        if last is not None and not puzzle.rebound:
            moved[part] &= last[part].take(movers) ^ 2 != tried & 3
        rows = np.flatnonzero(moved[part])
        some.reshape(-1, 2)[movers[rows]] = pair_of.take(ends[rows], axis=0)
        if last is not None:
            last[part].put(movers[rows], slides.ways[rows] & 3)
    if last is not None:
        headings[:] = last
    return Steps(pairs, moved)


def cell_pairs(puzzle: Puzzle) -> NDArray[np.int64]:
    """The ``[row, column]`` of each cell number."""
    cells = np.arange(puzzle.width * puzzle.height, dtype=np.int64)
    return np.stack(np.divmod(cells, puzzle.width), axis=-1)


def within(values: NDArray[Any], what: str, least: int, most: int) -> NDArray[np.int32]:
    """A copy of the values, if they are all in that range."""
    if values.size and (values.min() < least or values.max() > most):
        place = np.argwhere((values < least) | (values > most))[0]
        raise PuzzleError(
            f"row {place[0]}: {what} is {values[tuple(place)]}, but must be from {least} to {most}"
        )
    return values.astype(np.int32, order="C")


def _check_headings(headings: Any, rows: int, robots: int) -> NDArray[np.int32]:
    if not (isinstance(headings, np.ndarray) and headings.flags.writeable):
        raise PuzzleError("headings must be a NumPy array that can be changed in place")
    return within(integers(headings, "headings", rows, (robots,)), "a heading", NO_HEADING, 3)
