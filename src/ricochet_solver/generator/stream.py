"""Run attempts side by side, and hand on their puzzles in order and without repeats."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from hashlib import blake2b

from ..engines.options import FOREVER, Options, check_seconds
from ..model.limits import number_within
from ..model.puzzle import Puzzle
from ..parallel.executors import Chunks
from ..parallel.pool import Pool
from .attempts import Deadline, attempt, fitting
from .census import census
from .prospects import Prospects
from .recipe import Recipe


def stream(
    recipe: Recipe,
    count: int,
    total_time: float | None,
    options: Options,
    executor: Executor | None,
) -> Iterator[Puzzle]:
    """Check the arguments now, and make the puzzles as they are asked for."""
    count = number_within(count, "count", 0)
    seconds = FOREVER if total_time is None else check_seconds(total_time, "total_time")
    return _Stream(recipe, count, seconds, options, executor).puzzles()


class _Stream:
    def __init__(
        self,
        recipe: Recipe,
        count: int,
        seconds: float,
        options: Options,
        executor: Executor | None,
    ) -> None:
        self._recipe, self._count, self._seconds, self._options = recipe, count, seconds, options
        self._seen: set[bytes] = set()
        self._deadline = Deadline(seconds)
        self._work = partial(attempt, recipe, count, self._deadline)
        self._pool = Pool(self._work, options)
        self._has_threads = executor is None and options.jobs > 1
        if executor is not None:  # now, so that the pool knows the process that has it
            is_overdue = self._deadline.has_passed
            self._pool.workers = Chunks(self._work, options, executor, is_overdue=is_overdue)

    def puzzles(self) -> Iterator[Puzzle]:
        self._deadline.start(self._seconds)
        lengths = self._recipe.lengths
        # Whoever says how long to look is not told that a length seems out of reach.
        prospects = Prospects(lengths[0] if lengths and self._seconds == FOREVER else 0)
        everything: list[Puzzle] | None = None
        with self._pool as pool:
            if self._has_threads:
                pool.workers = Chunks(self._work, self._options, None)
            numbers = itertools.takewhile(lambda _: self._may_go_on(), itertools.count())
            for found in pool.map(numbers):
                before = len(self._seen)
                yield from self._unseen(found.puzzles)
                prospects.note(found, len(self._seen) > before)
                if len(self._seen) == self._count:
                    return
                if prospects.call_for_a_census():
                    everything = self._everything(varied=prospects.climbs > 0)
                if prospects.are_gone() or (
                    everything is not None and len(everything) < self._count
                ):
                    break
        yield from self._unseen(everything or ())

    def _may_go_on(self) -> bool:
        is_cancelled = self._options.watch and self._options.watch.is_cancelled
        return self._count > 0 and not (is_cancelled or self._deadline.has_passed())

    def _everything(self, varied: bool) -> list[Puzzle] | None:
        """All the puzzles that there are to find, if the board is tiny."""
        if (candidates := census(self._recipe, varied)) is None:
            return None
        return fitting(candidates, self._recipe, self._deadline, self._options)

    def _unseen(self, puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
        for puzzle in puzzles:
            pieces = repr((dict(puzzle.robots), puzzle.target, puzzle.lead)).encode()
            digest = blake2b(puzzle.board.cells + pieces, digest_size=12).digest()
            if digest not in self._seen and len(self._seen) < self._count:
                self._seen.add(digest)
                yield puzzle
