"""Threads that solve different tasks, through the compiled core's queue."""

from __future__ import annotations

import threading
import time

from ..engines import compiled
from ..engines.run import run
from ..engines.watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..engines._core import Searcher, TaskQueue
    from ..engines.options import Options
    from ..engines.task import Outcome, Task

# Enough to keep the other threads busy while one works on a puzzle a hundred times the average.
_IN_FLIGHT_A_THREAD = 128
_SHORTEST_NAP, _LONGEST_NAP = 0.0002, 0.01


class Threads:
    """A pool's workers. They hold the GIL only to go to sleep and to wake up."""

    def __init__(self, options: Options) -> None:
        assert compiled.core is not None
        self._watch = Watch(options.watch)
        self._share = options.for_each_thread(self._watch)
        self._queue: TaskQueue = compiled.core.TaskQueue(_IN_FLIGHT_A_THREAD * options.jobs)
        self._is_closed = False
        self.started: list[tuple[threading.Thread, threading.Event]] = []

    def add_thread(self) -> None:
        """Start one more."""
        searcher = compiled.borrow()
        searcher.allocate_visited()
        searcher.limit(self._share.timeout, self._share.max_memory, False, self._watch)
        wake = threading.Event()
        thread = threading.Thread(target=self._work, args=(searcher, wake), daemon=True)
        thread.start()
        self.started.append((thread, wake))

    def put(self, item: Task) -> None:
        self._queue.put(item)
        for _, wake in self.started:
            if not wake.is_set():
                wake.set()

    def is_full(self) -> bool:
        return self._queue.is_full()

    def take(self, wait: bool) -> Outcome | None:
        nap = _SHORTEST_NAP
        while (outcome := self._queue.take()) is None and wait:
            # Nothing new comes while we wait, so long searches may have the threads that are idle.
            self._queue.share_out(len(self.started))
            time.sleep(nap)
            nap = min(1.5 * nap, _LONGEST_NAP)
        return outcome

    def alone(self, item: Task, options: Options) -> Outcome:
        while not self._queue.is_idle():
            time.sleep(_LONGEST_NAP)
        return run(item, options)

    def close(self) -> None:
        self._is_closed = True
        self._watch.cancel()
        for _, wake in self.started:
            wake.set()
        for thread, _ in self.started:
            if thread is not threading.current_thread():  # the collector may close us from there
                thread.join()

    def _work(self, searcher: Searcher, wake: threading.Event) -> None:
        while not self._is_closed:
            wake.wait()
            wake.clear()
            self._queue.work(searcher)
        compiled.give_back(searcher)


def start_threads(options: Options) -> Threads | None:
    """As many of them as the system will give, or ``None`` if it gives none."""
    threads = Threads(options)
    try:
        for _ in range(options.jobs):
            threads.add_thread()
    except (MemoryError, RuntimeError):
        pass
    return threads if threads.started else None
