"""What an observation shows: which planes it has, and how they are drawn."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..engines.task import NO_HEADING
from ..model.cells import AXES, DIRECTIONS
from ..model.errors import PuzzleError, counted
from ..model.features import FEATURES, Holds
from ..model.puzzle import Puzzle

_ALWAYS = ("walls", "oblong", "covered", "limit", "vortex", "also")
_IF_NEEDED = ("diagonals", "turn", "no-rebound")


def features_of(puzzles: Iterable[Puzzle]) -> set[str]:
    """Those of the puzzles' features that need planes of their own."""
    return {name for puzzle in puzzles for name in _IF_NEEDED if FEATURES[name].is_in(puzzle)}


class Planes:
    """For puzzles of the example's size and number of robots, with any of those features."""

    def __init__(self, example: Puzzle, features: set[str]) -> None:
        self.robots, self._size = len(example.robots), _size_of(example)
        self._features = [*_ALWAYS, *features]
        self.check(example)
        each = range(self.robots)
        names = ["closed below", "closed right", *(f"robot {i}" for i in each)]
        names += [*(f"target {i}" for i in each), "vortex"]
        if "diagonals" in features:
            names += ["diagonal /", "diagonal \\", *(f"passes {i}" for i in each)]
        if "turn" in features:
            names += ["moved horizontally", "moved vertically"]
        if "no-rebound" in features:
            names += [f"heading {direction}" for direction in DIRECTIONS]
        self.names = tuple(names)
        self.shape = len(names), example.height, example.width
        self._index = {name: index for index, name in enumerate(names)}

    def check(self, puzzle: Puzzle) -> None:
        """Refuse a puzzle that these planes cannot show in full."""
        if _size_of(puzzle) != self._size:
            raise PuzzleError(f"the environment takes {self._size}, not {_size_of(puzzle)}")
        if lost := Holds(" ".join(self._features)).first_lost(puzzle):
            raise PuzzleError(f"the environment has no planes for {lost.words}")

    def scenery(self, puzzle: Puzzle) -> NDArray[np.uint8]:
        """All that stays the same through an episode."""
        planes, index = np.zeros(self.shape, dtype=np.uint8), self._index
        planes[:2] = puzzle.board.wall_planes()[:2]
        numbers = {name: number for number, name in enumerate(puzzle.robots)}
        for name, cell in [(puzzle.lead, puzzle.target), *puzzle.also.items()]:
            planes[index["vortex" if name is None else f"target {numbers[name]}"], *cell] = 1
        for row, column, slant, name in puzzle.diagonals:
            planes[index[f"diagonal {slant}"], row, column] = 1
            if name in numbers:
                planes[index[f"passes {numbers[name]}"], row, column] = 1
        return planes

    def add_robots(
        self,
        planes: NDArray[np.uint8],
        robots: NDArray[np.int32],
        axes: NDArray[np.uint8],
        headings: NDArray[np.int8],
    ) -> None:
        """Draw on each row's scenery. What the rules remember of a robot is marked on its cell."""
        flat, cells, index = planes.reshape(-1), self.shape[1] * self.shape[2], self._index
        places = np.arange(0, flat.size, len(self.names) * cells)[:, None] + robots
        flat[places + (index["robot 0"] + np.arange(self.robots)) * cells] = 1
        if "moved vertically" in index:
            flat[places + index["moved horizontally"] * cells] = axes & AXES["left"] != 0
            flat[places + index["moved vertically"] * cells] = axes & AXES["up"] != 0
        if "heading up" in index:
            places += (index["heading up"] + headings.astype(np.intp)) * cells
            flat[places[headings != NO_HEADING]] = 1


def _size_of(puzzle: Puzzle) -> str:
    return f"{counted(len(puzzle.robots), 'robot')} on {puzzle.width} x {puzzle.height}"
