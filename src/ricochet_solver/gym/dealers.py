"""Where episodes start: on dealt boards, in given puzzles, or anywhere on one board."""

from __future__ import annotations

from collections.abc import Sequence
from inspect import signature
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays.labels import GAVE_UP
from ..engines.options import Options
from ..formats import parse
from ..generator import generate
from ..generator.recipe import Recipe
from ..generator.stream import stream
from ..generator.values import read_lengths
from ..model.cells import items_of
from ..model.errors import MAX_LIMIT, PuzzleError, counted, quote
from ..model.puzzle import Puzzle, check_puzzle
from ..solve import Problem
from .distances import for_rows, search_each
from .planes import Planes, features_of

# The arguments of `generate` that describe one puzzle.
_FOR_DEALS = {*signature(generate).parameters} & {*signature(Recipe).parameters} - {"each", "seed"}


class Starts(NamedTuple):
    """Puzzles, or the robots' cells in the dealer's example; and the optimum of each."""

    positions: Sequence[Puzzle] | NDArray[np.int32]
    lengths: NDArray[Any]


class Dealer:
    """Its ``planes`` show whatever it deals, such as its ``example``."""

    example: Puzzle
    planes: Planes

    def deal(self, count: int, lengths: range, rng: np.random.Generator) -> Starts:
        """Starts whose optimum is among these lengths."""
        raise NotImplementedError

    def forget(self) -> None:
        """From now on, deal as a new dealer would."""


class Generated(Dealer):
    """A new board each time. ``recipe`` has arguments of `generate`."""

    def __init__(self, recipe: dict[str, Any], options: Options) -> None:
        if unknown := recipe.keys() - _FOR_DEALS:
            hint = ": give it to reset()" if min(unknown) == "seed" else ""
            raise PuzzleError(f"the environment has no option {quote(min(unknown))}{hint}")
        if isinstance(recipe.get("on"), str):
            recipe = recipe | {"on": parse(recipe["on"])}
        self._recipe, self._options = recipe, options
        self.example = self._generate(1, episode_lengths(None), 0)[0]
        features = features_of([self.example])
        if Recipe(**recipe).diagonals:  # which the example may lack
            features.add("diagonals")
        self.planes = Planes(self.example, features)

    def deal(self, count: int, lengths: range, rng: np.random.Generator) -> Starts:
        puzzles = self._generate(count, lengths, int(rng.integers(1 << 63)))
        # A tiny board may have fewer distinct puzzles than that.
        puzzles += [puzzles[i] for i in rng.integers(len(puzzles), size=count - len(puzzles))]
        return Starts(puzzles, np.array([puzzle.meta["length"] for puzzle in puzzles]))

    def _generate(self, count: int, lengths: range, seed: int) -> list[Puzzle]:
        recipe = Recipe(length=lengths, seed=seed, has_meta=False, **self._recipe)
        if not (puzzles := list(stream(recipe, count, None, for_rows(self._options, count), None))):
            raise PuzzleError(f"no puzzle of {in_words(lengths)} could be dealt")
        return puzzles


class Listed(Dealer):
    """The given puzzles as they are, each as likely as another."""

    def __init__(self, puzzles: object, options: Options) -> None:
        self._puzzles = [read_puzzle(puzzle) for puzzle in items_of(puzzles, "puzzles")]
        if not self._puzzles:
            raise PuzzleError("puzzles is empty")
        self.example = self._puzzles[0]
        self.planes = Planes(self.example, features_of(self._puzzles))
        lengths = optima(self._puzzles, self.planes, options)
        self._order = np.argsort(lengths, kind="stable")
        self._lengths = lengths[self._order]

    def deal(self, count: int, lengths: range, rng: np.random.Generator) -> Starts:
        first, end = self._lengths.searchsorted([lengths.start, lengths.stop])
        if first == end:
            raise PuzzleError(f"none of the puzzles takes {in_words(lengths)}")
        picks = rng.integers(first, end, size=count)
        return Starts([self._puzzles[i] for i in self._order[picks]], self._lengths[picks])


def optima(puzzles: Sequence[Puzzle], planes: Planes, options: Options) -> NDArray[np.int32]:
    """Of puzzles that have to fit the planes. It is 0 for one that cannot be an episode."""
    for number, puzzle in enumerate(puzzles):
        try:
            planes.check(puzzle)
        except PuzzleError as error:
            raise PuzzleError(f"puzzle {number}: {error.cause}") from None
    tasks = [Problem(puzzle, options.engine).task for puzzle in puzzles]
    lengths = search_each(tasks, False, options).lengths.astype(np.int32)
    if GAVE_UP in lengths:
        raise PuzzleError(f"puzzle {lengths.argmin()}: the search ran out of time or memory")
    return lengths.clip(0)


def read_puzzle(value: object) -> Puzzle:
    """From a puzzle, or from text such as a game ID."""
    return parse(value) if isinstance(value, str) else check_puzzle(value)


def episode_lengths(length: object) -> range:
    """As `generate` reads them. No episode starts solved."""
    least, most = (1, MAX_LIMIT) if length is None else read_lengths(length)
    if most == 0:
        raise PuzzleError("an episode needs at least 1 move, but the length is 0")
    return range(max(least, 1), most + 1)


def in_words(lengths: range) -> str:
    """For a message."""
    if lengths[-1] == MAX_LIMIT:
        return f"{counted(lengths[0], 'move')} or more"
    return counted(lengths[0], "move") if len(lengths) == 1 else f"{lengths[0]}-{lengths[-1]} moves"
