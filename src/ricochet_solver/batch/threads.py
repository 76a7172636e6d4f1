"""A pool of threads that solve different puzzles, through the compiled core's ring of tasks."""

from __future__ import annotations

import threading
import time
from collections import deque

from ..engines import compiled
from ..engines.run import run_again
from ..engines.task import OUT_OF_MEMORY, WATCH_STOP, new_watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..engines._core import Ring, Searcher
    from ..engines.options import Options
    from ..model.result import Result
    from ..solver import Problem

# Enough to keep the other threads busy while one works on a puzzle a hundred times the average.
_IN_FLIGHT_A_THREAD = 128
_SHORTEST_NAP, _LONGEST_NAP = 0.0002, 0.01


class Threads:
    """The workers hold the GIL only to go to sleep and to wake up."""

    def __init__(self, options: Options) -> None:
        assert compiled.core is not None
        self._options = options
        self._watch = new_watch()
        self._size = _IN_FLIGHT_A_THREAD * options.jobs
        self._ring: Ring = compiled.core.Ring(self._size)
        self._problems: deque[Problem] = deque()
        self.workers: list[tuple[threading.Thread, threading.Event]] = []

    def add_worker(self) -> None:
        """Start one more thread."""
        share = self._options.for_each_thread(self._watch)
        searcher = compiled.borrow()
        searcher.allocate_visited()
        searcher.limit(share.timeout, share.max_memory, False, share.watch)
        wake = threading.Event()
        thread = threading.Thread(target=self._work, args=(searcher, wake), daemon=True)
        thread.start()
        self.workers.append((thread, wake))

    def put(self, problem: Problem) -> Iterator[Result]:
        """Add a problem, and wait if too many are in flight."""
        self._problems.append(problem)
        self._ring.put(problem.task)
        for _, wake in self.workers:
            if not wake.is_set():
                wake.set()
        return self._collect(leave=self._size - 1)

    def drain(self) -> Iterator[Result]:
        """Wait for every result."""
        return self._collect(leave=0)

    def close(self) -> None:
        """Stop the searches that are running, and the threads."""
        self._watch[WATCH_STOP] = 1
        for _, wake in self.workers:
            wake.set()
        for thread, _ in self.workers:
            if thread is not threading.current_thread():  # the collector may close us from there
                thread.join()

    def _collect(self, leave: int) -> Iterator[Result]:
        nap = _SHORTEST_NAP
        while (outcome := self._ring.take()) or len(self._problems) > leave:
            if outcome is None:
                time.sleep(nap)
                nap = min(1.5 * nap, _LONGEST_NAP)
                continue
            problem, nap = self._problems.popleft(), _SHORTEST_NAP
            if outcome[0] == OUT_OF_MEMORY and self._options.shares_memory:
                while not self._ring.is_idle():
                    time.sleep(_LONGEST_NAP)
                outcome = run_again(outcome, problem.task, problem.engine, self._options)
            yield problem.result(outcome)

    def _work(self, searcher: Searcher, wake: threading.Event) -> None:
        while not self._watch[WATCH_STOP]:
            wake.wait()
            wake.clear()
            self._ring.work(searcher)
        compiled.give_back(searcher)


def start(options: Options) -> Threads | None:
    """A pool of as many of the threads as the system will give, or None if it gives none."""
    pool = Threads(options)
    try:
        for _ in range(options.jobs):
            pool.add_worker()
    except (MemoryError, RuntimeError):
        pass
    return pool if pool.workers else None
