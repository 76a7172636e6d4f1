"""One attempt at finding puzzles: deal some, and if none fits, improve the most promising.

An attempt depends only on the recipe and its own number, and its searches are cut off by states
and not by the clock, so it finds the same puzzles on any thread or machine.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from ..engines import task as ended
from ..engines.options import Options
from ..engines.run import run
from ..engines.task import Outcome
from ..model.puzzle import Puzzle
from ..problem import Problem
from .deals import deal, vary
from .recipe import Recipe

_DEALS = 64
_PATIENCE = 120  # changes in a row that make a candidate no longer
_MAX_STATES = {"python": 300_000}  # about two seconds each
_MAX_COMPILED_STATES = 20_000_000
_UNSOLVABLE_LIMIT = 10  # where a puzzle must have one: any would be true


class Deadline:
    """Clocks differ between machines, so it is pickled as the time that is left."""

    def __init__(self, seconds: float) -> None:
        self.start(seconds)

    def start(self, seconds: float) -> None:
        self._at = perf_counter() + seconds

    def left(self) -> float:
        return max(self._at - perf_counter(), 0.0)

    def has_passed(self) -> bool:
        return not self.left()

    def __reduce__(self) -> tuple[Any, ...]:
        return Deadline, (self.left(),)


class Found(NamedTuple):
    """An attempt's answer to the pool. A second try starts afresh, with all its timeouts.

    ``longest`` is the length that it got to, if no deal fitted and it had to improve one.
    """

    puzzles: list[Puzzle]
    longest: int = 0
    status: int = ended.FOUND
    seconds: float = 0.0

    def after(self, first: Found) -> Found:
        return self


class _OutOfTime(Exception):
    pass


class _OutOfShare(Exception):
    pass


class Attempt:
    """``found`` holds its puzzles once it has run."""

    def __init__(self, recipe: Recipe, number: int, options: Options, deadline: Deadline) -> None:
        self._recipe = recipe
        self._rng = Random(f"{recipe.seed}/{number}")
        self._options = options
        self._deadline = deadline
        # The first attempts are small, so that a few puzzles do not wait for many.
        self._deals = min(2 ** min(number, 16), _DEALS) if recipe.lengths is None else _DEALS
        self.found: list[Puzzle] = []
        self.longest = 0

    def run(self, wanted: int) -> None:
        """Look for up to this many puzzles."""
        best, best_length = None, 0
        for _ in range(self._deals):
            puzzle = deal(self._recipe, self._rng)
            length = self.consider(puzzle)
            if length > best_length:
                best, best_length = puzzle, length
            if len(self.found) >= wanted:
                return
        if best and not self.found:
            self.longest = self._improve(best, best_length)

    def _improve(self, puzzle: Puzzle, length: int) -> int:
        """Keep each small change that makes the puzzle no shorter, until one fits."""
        patience = _PATIENCE
        while patience and not self.found:
            changed = vary(puzzle, self._recipe, self._rng)
            new_length = self.consider(changed)
            patience = _PATIENCE if new_length > length else patience - 1
            if new_length >= length:
                puzzle, length = changed, new_length
        return length

    def consider(self, puzzle: Puzzle) -> int:
        """Keep the puzzle if it fits. Returns its length, or 0 if that is too long or unknown."""
        lengths = self._recipe.lengths
        status, bound, steps, *_ = self._search(puzzle, lengths[-1] if lengths else puzzle.limit)
        length = 0 if steps is None else len(steps)
        if lengths is None:
            known = status in (ended.FOUND, ended.NOT_FOUND)
            meta = {"length": length or None} if known else {"lower_bound": bound}
            self._keep(puzzle, meta)
        elif length in lengths and self._needs_enough_robots(puzzle, length):
            self._keep(puzzle, {"length": length})
        return length

    def _keep(self, puzzle: Puzzle, labels: dict[str, int | None]) -> None:
        limit = puzzle.limit
        if limit is None and self._recipe.needs_limit:
            limit = labels.get("length") or labels.get("lower_bound") or _UNSOLVABLE_LIMIT
        self.found.append(puzzle.replace(meta=labels, limit=limit))

    def _needs_enough_robots(self, puzzle: Puzzle, length: int) -> bool:
        """Whether no smaller team solves it as fast."""
        for team in combinations(puzzle.robots, max(self._recipe.min_robots - 1, 0)):
            fewer = _left_to(team, puzzle)
            if fewer and self._search(fewer, length).status != ended.NOT_FOUND:
                return False
        return True

    def _search(self, puzzle: Puzzle, limit: int | None) -> Outcome:
        options = self._options
        task = Problem(puzzle, options.engine).task
        states = _MAX_STATES.get(task.engine, _MAX_COMPILED_STATES)
        if (left := self._deadline.left()) < math.inf:
            options = options.replace(timeout=min(options.timeout, left))
        outcome = run(task._replace(limit=limit, max_states=states), options)
        if self._deadline.has_passed() or (options.watch and options.watch.is_cancelled):
            raise _OutOfTime
        if outcome.status == ended.OUT_OF_MEMORY and options.is_share:
            raise _OutOfShare
        return outcome


def _left_to(team: tuple[str, ...], puzzle: Puzzle) -> Puzzle | None:
    """The puzzle in which only these robots move, or ``None`` if they plainly cannot solve it.

    A robot that stays put is just a block, as none is dealt onto a diagonal or the target.
    """
    if not team or puzzle.lead not in (*team, None):
        return None
    still = {cell: name for name, cell in puzzle.robots.items() if name not in team}
    for name, cell in puzzle.also.items():
        if still.get(cell) != (None if name in team else name):  # it is taken, or must be met now
            return None
    return puzzle.replace(
        robots={name: puzzle.robots[name] for name in team},
        also={name: cell for name, cell in puzzle.also.items() if name in team},
        blocks=[*puzzle.blocks, *still],
    )


def fitting(
    puzzles: Iterable[Puzzle], recipe: Recipe, deadline: Deadline, options: Options
) -> list[Puzzle]:
    """Those that fit the recipe, with their labels, as far as the deadline allows."""
    this = Attempt(recipe, 0, options.replace(jobs=1), deadline)
    with suppress(_OutOfTime):
        for puzzle in puzzles:
            this.consider(puzzle)
    return this.found


def attempt(
    recipe: Recipe, wanted: int, deadline: Deadline, number: int, options: Options
) -> Found:
    """The puzzles that one attempt finds by the deadline."""
    this = Attempt(recipe, number, options, deadline)
    try:
        this.run(wanted)
    except _OutOfTime:
        pass
    except _OutOfShare:
        return Found([], status=ended.OUT_OF_MEMORY)
    return Found(this.found, this.longest)
