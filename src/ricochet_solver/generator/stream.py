"""Run attempts side by side, and hand on their puzzles in order and without repeats."""

from __future__ import annotations

import itertools
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from hashlib import blake2b

from ..engines.options import FOREVER, Options, check_seconds
from ..model.limits import number_within
from ..model.puzzle import Puzzle
from ..parallel.executors import Chunks
from ..parallel.pool import Pool
from .attempts import Deadline, attempt
from .recipe import Recipe

# After this many attempts in a row with nothing new, there is taken to be nothing more to find.
_FRUITLESS_ATTEMPTS = 2000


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
    return _distinct(_attempts(recipe, count, seconds, options, executor), count)


def _distinct(attempts: Generator[list[Puzzle], None, None], count: int) -> Iterator[Puzzle]:
    seen: set[bytes] = set()
    fruitless = 0
    with closing(attempts):
        while len(seen) < count and fruitless < _FRUITLESS_ATTEMPTS:
            if (found := next(attempts, None)) is None:
                return
            fruitless += 1
            for puzzle in found:
                pieces = repr((dict(puzzle.robots), puzzle.target, puzzle.lead)).encode()
                digest = blake2b(puzzle.board.cells + pieces, digest_size=12).digest()
                if digest not in seen and len(seen) < count:
                    seen.add(digest)
                    fruitless = 0
                    yield puzzle


def _attempts(
    recipe: Recipe, wanted: int, seconds: float, options: Options, executor: Executor | None
) -> Generator[list[Puzzle], None, None]:
    deadline = Deadline(seconds)
    work = partial(attempt, recipe, wanted, deadline)
    numbers = itertools.takewhile(lambda _: deadline.left(), itertools.count())
    with Pool(work, options) as pool:
        if executor or options.jobs > 1:
            pool.workers = Chunks(work, options, executor, is_overdue=deadline.has_passed)
        for found in pool.map(numbers):
            yield found.puzzles
