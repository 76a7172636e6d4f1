"""Run attempts side by side, and hand on their puzzles in order and without repeats."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import closing
from hashlib import blake2b
from threading import TIMEOUT_MAX
from time import perf_counter

from ..batch.chunks import for_this_worker
from ..batch.executor import DaemonExecutor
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
    watch = new_watch()
    pool = executor or DaemonExecutor(options.jobs)
    running: deque[tuple[int, Future[list[Puzzle] | None]]] = deque()

    def start(number: int, jobs: int) -> Future[list[Puzzle] | None]:
        sharing = options.replace(jobs=jobs, watch=None)
        if executor is None:  # the time left is read when a thread gets to it
            share = sharing.for_each_thread(watch)
            return pool.submit(lambda: attempt(recipe, number, wanted, share, left(), jobs > 1))
        return pool.submit(_run_on_worker, recipe, number, wanted, sharing, left())

    def left() -> float:
        return max(deadline - perf_counter(), 0.0)

    def finish(futures: list[Future[list[Puzzle] | None]]) -> bool:
        # Our own threads stop at the deadline. Someone else's may not even have started by then.
        patience = None if executor is None or left() > TIMEOUT_MAX else left()
        return not wait(futures, patience).not_done

    numbers = itertools.count()
    try:
        while running or left():
            while len(running) <= 4 * options.jobs and left():
                number = next(numbers)
                running.append((number, start(number, options.jobs)))
                if running[0][1].done():
                    break
            if not running:
                break
            number, future = running.popleft()
            found = future.result() if finish([future]) else []
            if found is None and finish([other for _, other in running]):
                future = start(number, 1)  # alone, with all the memory
                found = future.result() if finish([future]) else []
            yield found or []
    finally:
        watch[WATCH_STOP] = 1
        for _, future in running:
            future.cancel()
        if executor is None:
            pool.shutdown(wait=False)


def _run_on_worker(
    recipe: Recipe, number: int, wanted: int, options: Options, seconds: float
) -> list[Puzzle] | None:
    return attempt(recipe, number, wanted, for_this_worker(options), seconds, options.jobs > 1)
