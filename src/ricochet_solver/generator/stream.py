"""Run attempts side by side, and hand on their puzzles in order and without repeats."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from hashlib import blake2b
from time import perf_counter

from ..batch.chunks import for_this_worker
from ..engines.options import FOREVER, Options, check_seconds
from ..engines.task import WATCH_STOP, new_watch
from ..model.limits import number_within
from ..model.puzzle import Puzzle
from .attempts import attempt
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
                digest = blake2b(puzzle._board.cells + pieces, digest_size=12).digest()
                if digest not in seen and len(seen) < count:
                    seen.add(digest)
                    fruitless = 0
                    yield puzzle


def _attempts(
    recipe: Recipe, wanted: int, seconds: float, options: Options, executor: Executor | None
) -> Generator[list[Puzzle], None, None]:
    deadline = perf_counter() + seconds
    # A search's memory is bounded by its states. Sharing a budget would let `jobs` change the list.
    watch = new_watch()
    local = options.replace(jobs=1, watch=watch)
    pool = executor or ThreadPoolExecutor(options.jobs)
    running: deque[Future[list[Puzzle]]] = deque()

    def run_here(number: int) -> list[Puzzle]:
        return attempt(recipe, number, wanted, local, deadline - perf_counter())

    try:
        for number in itertools.count():
            if (left := deadline - perf_counter()) <= 0:
                break
            if executor is None:
                running.append(pool.submit(run_here, number))
            else:
                remote = options.replace(watch=None, jobs=1)
                running.append(pool.submit(_run_on_worker, recipe, number, wanted, remote, left))
            while running and (len(running) > 4 * options.jobs or running[0].done()):
                try:
                    yield running[0].result(None if seconds == FOREVER else max(left, 0))
                except TimeoutError:
                    break
                running.popleft()
                left = deadline - perf_counter()
        for future in running:  # time is up: keep what the attempts under way have found
            if future.done() or executor is None:
                yield future.result()
    finally:
        watch[WATCH_STOP] = 1
        for future in running:
            future.cancel()
        if executor is None:
            pool.shutdown(wait=False)


def _run_on_worker(
    recipe: Recipe, number: int, wanted: int, options: Options, seconds: float
) -> list[Puzzle]:
    return attempt(recipe, number, wanted, for_this_worker(options), seconds)
