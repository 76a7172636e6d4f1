"""One attempt at finding puzzles: deal some, and if none fits, improve the most promising.

An attempt depends only on the recipe and its own number, so it finds the same puzzles on any thread
or machine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from ..engines import task as ended
from ..engines.options import Options
from ..model.puzzle import Puzzle
from .deals import deal, vary
from .judge import Deadline, Judge, OutOfShare, OutOfTime
from .recipe import Recipe

_DEALS = 64
_PATIENCE = 120  # changes in a row that make a candidate no longer


class Found(NamedTuple):
    """An attempt's answer to the pool. A second try starts afresh, with all its timeouts.

    ``longest`` is the length that it got to, if no deal fitted and it had to improve one.
    ``work`` is the judge's.
    """

    puzzles: list[Puzzle]
    longest: int = 0
    work: int = 0
    status: int = ended.FOUND
    seconds: float = 0.0

    def after(self, first: Found) -> Found:
        return self


def attempt(
    recipe: Recipe,
    wanted: int,
    may_improve: bool,
    deadline: Deadline,
    number: int,
    options: Options,
) -> Found:
    """Up to ``wanted`` puzzles that one attempt finds by the deadline."""
    judge, rng = Judge(recipe, options, deadline), Random(f"{recipe.seed}/{number}")

    def look() -> int:
        # The first attempts are small, so that a few puzzles do not wait for many.
        deals = min(2 ** min(number, 16), _DEALS) if recipe.lengths is None else _DEALS
        best, best_length = None, 0
        for _ in range(deals):
            puzzle = deal(recipe, rng)
            length = judge.consider(puzzle)
            if length > best_length:
                best, best_length = puzzle, length
            if len(judge.found) >= wanted:
                return 0
        is_due = may_improve and not judge.found
        return _improve(best, best_length, recipe, judge, rng) if best and is_due else 0

    return _found_by(judge, look)


def confirm(recipe: Recipe, deadline: Deadline, puzzle: Puzzle, options: Options) -> Found:
    """The puzzle with its labels, if it fits. Its length is already in its ``meta``."""
    judge = Judge(recipe, options, deadline)
    return _found_by(
        judge, lambda: judge.consider_known(puzzle, puzzle.meta["length"], recipe.robots)
    )


def fitting(
    puzzles: Iterable[Puzzle], recipe: Recipe, deadline: Deadline, options: Options
) -> list[Puzzle]:
    """Those that fit the recipe, with their labels, as far as the deadline allows."""
    judge = Judge(recipe, options.replace(jobs=1), deadline)
    with suppress(OutOfTime):
        for puzzle in puzzles:
            judge.consider(puzzle)
    return judge.found


def _improve(puzzle: Puzzle, length: int, recipe: Recipe, judge: Judge, rng: Random) -> int:
    """Keep each small change that makes the puzzle no shorter, until one fits."""
    patience = _PATIENCE
    while patience and not judge.found:
        changed = vary(puzzle, recipe, rng)
        new_length = judge.consider(changed)
        patience = _PATIENCE if new_length > length else patience - 1
        if new_length >= length:
            puzzle, length = changed, new_length
    return length


def _found_by(judge: Judge, look: Callable[[], int]) -> Found:
    try:
        longest = look()
    except OutOfTime:
        longest = 0
    except OutOfShare:
        return Found([], status=ended.OUT_OF_MEMORY)
    return Found(judge.found, longest, judge.work)
