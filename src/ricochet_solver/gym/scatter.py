"""Starts on one board: every position of the wanted lengths is as likely as another."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..model.cells import BLOCK
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..surveys import Survey
from .dealers import Dealer, Starts, in_words
from .distances import Distances
from .planes import Planes, features_of

Stock = NDArray[np.int32]  # in each row the robots' cells, and then the optimum

_RARE = 2048  # draws for one that fits; beyond this a survey picks them out sooner
_MOST_DRAWS = 1 << 16
_FEWEST_PICKS = 1024  # picking any number reads the whole survey


class Scattered(Dealer):
    """It draws positions and keeps those that fit, so that a seed deals the same with a survey."""

    def __init__(self, puzzle: Puzzle, count: int, distances: Distances) -> None:
        self.example, self.planes = puzzle, Planes(puzzle, features_of([puzzle]))
        self._count, self._distances = count, distances
        is_open = np.frombuffer(puzzle.board.cells, dtype=np.uint8) & BLOCK == 0
        for row, column, *_ in puzzle.diagonals:
            is_open[row * puzzle.width + column] = (row, column) in puzzle.robots.values()
        self._floor = np.flatnonzero(is_open).astype(np.int32)
        self._lengths = range(0)
        self.forget()

    def forget(self) -> None:
        self._stock: Stock = np.empty((0, self.planes.robots + 1), dtype=np.int32)
        self._drawn = self._kept = 0

    def deal(self, count: int, lengths: range, rng: np.random.Generator) -> Starts:
        if (limit := self.example.limit) is not None:
            if limit < lengths.start:
                raise PuzzleError(f"the length is {in_words(lengths)}, but the limit is {limit}")
            lengths = lengths[: limit - lengths.start + 1]
        if lengths != self._lengths:
            self._lengths = lengths
            self.forget()
        while len(self._stock) < count:
            self._stock = np.concatenate([self._stock, self._more(rng)])
        dealt, self._stock = self._stock[:count], self._stock[count:]
        return Starts(dealt[:, :-1], dealt[:, -1])

    def _more(self, rng: np.random.Generator) -> Stock:
        if self._drawn > _RARE * (self._kept + 1) and (survey := self._distances.survey()):
            return self._picked(survey, rng)
        if self._drawn >= _MOST_DRAWS and not self._kept:
            tried = f"{self._drawn:,} random positions on this board"
            raise PuzzleError(f"none of {tried} was solved in {in_words(self._lengths)}")
        enough = self._count * (self._drawn + 2) // (self._kept + 1)
        size = min(enough, self._drawn + 2 * self._count, _MOST_DRAWS)
        robots = self._positions(size, rng)
        lengths = self._distances.label(robots, False, self._lengths[-1]).lengths.astype(np.int32)
        fits = (lengths >= self._lengths.start) & (lengths < self._lengths.stop)
        self._drawn, self._kept = self._drawn + size, self._kept + int(fits.sum())
        return np.column_stack([robots, lengths]).compress(fits, axis=0)

    def _positions(self, count: int, rng: np.random.Generator) -> NDArray[np.int32]:
        """Each robot takes the nth of the cells that those before it have left."""
        cells = len(self._floor)
        picks = np.stack([rng.integers(cells - i, size=count) for i in range(self.planes.robots)])
        for i in reversed(range(len(picks) - 1)):
            picks[i + 1 :] += picks[i + 1 :] >= picks[i]
        return np.ascontiguousarray(self._floor[picks.T])

    def _picked(self, survey: Survey, rng: np.random.Generator) -> Stock:
        counts = np.array(survey.counts[self._lengths.start : self._lengths.stop])
        if not len(counts):
            cause = f"no position on this board takes {in_words(self._lengths)}"
            raise PuzzleError(f"{cause}: the most is {survey.longest}")
        shares = rng.multinomial(max(4 * self._count, _FEWEST_PICKS), counts / counts.sum())
        rows, width = [], self.example.width
        for length, share in zip(self._lengths, shares.tolist(), strict=False):
            puzzles = survey.sample(length, share, int(rng.integers(1 << 63))) if share else []
            if len(puzzles) < share:
                puzzles = [puzzles[i] for i in rng.integers(len(puzzles), size=share)]
            rows += [[*(r * width + c for r, c in p.robots.values()), length] for p in puzzles]
        stock = rng.permutation(np.array(rows, dtype=np.int32))
        # A survey does not tell helpers apart, and lists their cells in order.
        helpers = [i for i, name in enumerate(self.example.robots) if name != self.example.lead]
        stock[:, helpers] = rng.permuted(stock[:, helpers], axis=1)
        return stock
