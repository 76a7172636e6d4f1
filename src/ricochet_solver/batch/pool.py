"""A pool that takes items and gives their answers in order, and its thread pool for searches."""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol

from .. import engines
from ..engines import borrow, close_searcher, run
from ..engines.options import Options
from ..engines.task import OUT_OF_MEMORY, Outcome, Task, Watch

if TYPE_CHECKING:
    from ..engines._core import Searcher, TaskQueue

# A function from an item to its answer. Like an `Outcome`, an answer has a ``status``, its
# ``seconds``, and a method ``after`` that adds an earlier try to it.
Work = Callable[[Any, Options], Any]

# Enough to keep the other threads busy while one works on a puzzle a hundred times the average.
_IN_FLIGHT_A_THREAD = 128
_SHORTEST_NAP, _LONGEST_NAP = 0.0002, 0.01


class Workers(Protocol):
    """Threads or an executor, with a share of the memory each."""

    def put(self, item: Any) -> None:
        """Queue an item."""

    def is_full(self) -> bool:
        """Whether an answer should be taken before another item is put."""

    def take(self, wait: bool) -> Any:
        """Return the oldest item's answer, or ``None`` if it is not there and not waited for."""

    def alone(self, item: Any, options: Options) -> Any:
        """Work on an item with all the memory, once the other items are finished."""

    def close(self) -> None:
        """Stop what is running, and withdraw what is not."""


class Pool:
    """A context that does ``work`` on items, and gives the answers in the same order.

    Until ``workers`` is set, which may be at any time, the caller's thread does the work. An item
    that outgrows its share of the memory is tried again alone, in the time that it has left.
    """

    def __init__(self, work: Work, options: Options) -> None:
        self._workers: Workers | None = None
        self._work = work
        self._options = options
        self._items: deque[Any] = deque()
        self._process = 0

    @property
    def workers(self) -> Workers | None:
        """The workers, or ``None`` in a forked child, which has none of its parent's threads."""
        if self._workers is not None and os.getpid() != self._process:
            self._workers = None
        return self._workers

    @workers.setter
    def workers(self, workers: Workers | None) -> None:
        self._workers, self._process = workers, os.getpid()

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *error: object) -> None:
        if workers := self.workers:
            workers.close()

    def put(self, item: Any) -> Iterable[Any]:
        """Add an item, and return the answers that are ready. Take them before the next call."""
        if self._workers is None and not self._items:
            return (self._work(item, self._options),)
        self._items.append(item)
        if workers := self.workers:
            workers.put(item)
        return self._answers(everything=False)

    def drain(self) -> Iterator[Any]:
        """Wait for the answers that are still to come."""
        return self._answers(everything=True)

    def map(self, items: Iterable[Any]) -> Iterator[Any]:
        """Yield the answer to each item."""
        for item in items:
            yield from self.put(item)
        yield from self.drain()

    def _answers(self, everything: bool) -> Iterator[Any]:
        while self._items:
            if not (workers := self.workers):
                yield self._work(self._items.popleft(), self._options)
                continue
            if (answer := workers.take(everything or workers.is_full())) is None:
                return
            item = self._items.popleft()
            if answer.status == OUT_OF_MEMORY and self._options.for_each_thread(None).is_share:
                answer = workers.alone(item, self._options.after(answer.seconds)).after(answer)
            yield answer


class ThreadPool:
    """Workers that solve tasks from the core's queue, and hold the GIL only to sleep and wake."""

    def __init__(self, options: Options) -> None:
        assert engines.core is not None
        self._watch = Watch(options.watch)
        self._share = options.for_each_thread(self._watch)
        self._queue: TaskQueue = engines.core.TaskQueue(_IN_FLIGHT_A_THREAD * options.jobs)
        self._is_closed = False
        self.started: list[tuple[threading.Thread, threading.Event]] = []

    def add_thread(self) -> None:
        """Start one more thread."""
        searcher = borrow()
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
            # Garbage collection may run this on a worker, which cannot join itself.
            if thread is not threading.current_thread():
                thread.join()

    def _work(self, searcher: Searcher, wake: threading.Event) -> None:
        while not self._is_closed:
            wake.wait()
            wake.clear()
            self._queue.work(searcher)
        close_searcher(searcher)


def start_threads(options: Options) -> ThreadPool | None:
    """Start as many of the options' threads as the system gives, or return ``None`` for none."""
    threads = ThreadPool(options)
    try:
        for _ in range(options.jobs):
            threads.add_thread()
    except (MemoryError, RuntimeError):
        pass
    return threads if threads.started else None
