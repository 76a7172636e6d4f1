"""Many rounds at once, as arrays: what `model.round.Round` is for one."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..arrays.slides import can_slide, slide, terrain_of
from ..engines.task import ANY_ROBOT, NO_HEADING, Task
from ..model.cells import BOTH_AXES
from ..model.puzzle import Puzzle, without_stale_labels
from ..solve import Problem
from .planes import Planes

Indices = NDArray[np.intp]

_NOWHERE = -1
_NO_LIMIT = np.iinfo(np.int32).max


class Rounds:
    """A *scene* is a puzzle, its robots' cells aside. Each row has a place for a scene of its own.

    One more place has the ``home`` puzzle, which rows on a fixed board share.
    """

    def __init__(self, count: int, planes: Planes, home: Puzzle, engine: str) -> None:
        self._planes, self._engine, self._width = planes, engine, home.width
        scenes, robots = count + 1, planes.robots
        self._given: dict[int, tuple[Puzzle, Task]] = {}
        self._terrains = np.zeros((scenes, len(home.board.cells)), dtype=np.uint16)
        self._sceneries = np.zeros((scenes, *planes.shape), dtype=np.uint8)
        self._targets = np.zeros((scenes, robots), dtype=np.int32)  # of those that may take it
        self._further = np.zeros((scenes, robots), dtype=np.int32)
        self._limits = np.zeros(scenes, dtype=np.int32)
        self._free_axes = np.zeros((scenes, 1), dtype=np.uint8)  # those that nobody has to use
        self._rebounds = np.zeros(scenes, dtype=np.bool_)
        self._has_diagonals = self._has_further = self._has_history = False  # in any scene so far
        self._set_scene(count, home)

        self._scenes = np.full(count, count, dtype=np.int32)
        self.robots = np.tile(np.array(self._given[count][1].robots, dtype=np.int32), (count, 1))
        self.moves = np.zeros(count, dtype=np.int32)
        self._axes = np.full((count, robots), BOTH_AXES, dtype=np.uint8)
        self._headings = np.full((count, robots), NO_HEADING, dtype=np.int8)
        self.find_moves()

    def start(self, rows: Indices, starts: Sequence[Puzzle] | NDArray[np.int32]) -> None:
        """Begin these rows afresh, with puzzles or with the robots' cells in the home puzzle."""
        if isinstance(starts, np.ndarray):
            self._scenes[rows], self.robots[rows] = len(self.robots), starts
        else:
            self._scenes[rows] = rows
            for row, puzzle in zip(rows.tolist(), starts, strict=True):
                self.robots[row] = self._set_scene(row, puzzle).robots
        self.moves[rows] = 0
        if self._has_history:
            self._axes[rows], self._headings[rows] = self._free_axes[self._scenes[rows]], NO_HEADING

    def find_moves(self) -> None:
        """Mark every row's ``legal`` actions, once robots have started or moved."""
        self.legal = can_slide(
            self._terrains, self._width, self._scenes, self.robots, self._has_diagonals
        )
        if self._has_history:
            self.legal &= (self._headings[..., None] ^ 2 != np.arange(4)).reshape(self.legal.shape)

    def move(self, rows: Indices, actions: NDArray[np.int32]) -> Indices:
        """Make those of the rows' actions that are moves, and return their rows."""
        is_move: NDArray[np.bool_] = self.legal.take(rows * self.legal.shape[1] + actions)
        rows, actions = rows[is_move], actions[is_move]
        scenes, movers = self._scenes[rows], rows * self.robots.shape[1] + (actions >> 2)
        robots = self.robots.take(rows, axis=0)
        ends, ways, _ = slide(self._terrains, self._width, scenes, robots, actions)
        self.robots.put(movers, ends)
        self.moves[rows] += 1
        if self._has_history:
            is_bound = ~self._rebounds[scenes]
            self._axes.reshape(-1)[movers] |= ways >> 2
            self._headings.put(movers[is_bound], ways[is_bound] & 3)
        return rows

    def are_solved(self) -> NDArray[np.bool_]:
        """Whether each row has met its puzzle's goal."""
        takes = self.robots == self._targets.take(self._scenes, axis=0)
        if self._has_history:
            takes &= self._axes == BOTH_AXES
        solved = np.zeros(len(takes), dtype=np.bool_)
        solved[np.flatnonzero(takes) // takes.shape[1]] = True  # `any` is slow along a short axis
        if self._has_further:
            further = self._further.take(self._scenes, axis=0)
            solved &= ((further == self.robots) | (further == _NOWHERE)).all(axis=1)
        return solved

    def are_at_the_limit(self) -> NDArray[np.bool_]:
        """Whether each row has made all the moves that its puzzle allows."""
        return self.moves >= self._limits.take(self._scenes)

    def are_like_starts(self, rows: Indices) -> NDArray[np.bool_]:
        """Whether each of these is in the home puzzle, under rules that remember nothing."""
        home = len(self.robots)
        task = self._given[home][1]
        is_home: NDArray[np.bool_] = self._scenes[rows] == home
        return is_home & (not (task.unused_axes or task.headings))

    def observe(self) -> NDArray[np.uint8]:
        """A new array of every row's planes."""
        planes = self._sceneries.take(self._scenes, axis=0)
        self._planes.add_robots(planes, self.robots, self._axes, self._headings)
        return planes

    def task(self, row: int) -> Task:
        """What is left to solve, with no limit."""
        task = self._given[int(self._scenes[row])][1]
        task = task._replace(robots=tuple(self.robots[row].tolist()))
        if task.unused_axes:
            task = task._replace(unused_axes=tuple((self._axes[row] ^ BOTH_AXES).tolist()))
        if task.headings:
            task = task._replace(headings=tuple(self._headings[row].tolist()))
        return task

    def position(self, row: int) -> Puzzle:
        """The position reached, as a fresh puzzle."""
        puzzle = self._given[int(self._scenes[row])][0]
        cells = [divmod(cell, self._width) for cell in self.robots[row].tolist()]
        moved = puzzle.replace(robots=dict(zip(puzzle.robots, cells, strict=True)))
        return without_stale_labels(moved, puzzle)

    def _set_scene(self, scene: int, puzzle: Puzzle) -> Task:
        task = Problem(puzzle, self._engine).task._replace(limit=None)
        self._given[scene] = puzzle, task
        self._terrains[scene] = terrain_of(task)
        self._sceneries[scene] = self._planes.scenery(puzzle)
        self._targets[scene] = self._further[scene] = _NOWHERE
        self._targets[scene, slice(None) if task.lead == ANY_ROBOT else task.lead] = task.target
        for robot, cell in task.also:
            self._further[scene, robot] = cell
        self._limits[scene] = _NO_LIMIT if puzzle.limit is None else puzzle.limit
        self._free_axes[scene] = 0 if task.unused_axes else BOTH_AXES
        self._rebounds[scene] = puzzle.rebound
        self._has_diagonals |= bool(task.diagonals)
        self._has_further |= bool(task.also)
        self._has_history |= bool(task.unused_axes or task.headings)
        return task
