"""A pool's workers on an executor: threads of our own, other processes, or other machines."""

import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from ..engines.options import Options
from ..engines.task import Watch
from .pool import Work

T = TypeVar("T")

_CHUNK_SECONDS = 0.1  # This is long beside a round trip, and short beside a run.
_LONGEST_WAIT = 0.1  # The deadline, the watch and a cluster's health are checked this often.


class Chunks:
    """Workers that get their items in chunks of about a tenth of a second, and up to ``largest``.

    Without an ``executor`` they are threads of our own. Someone else's executor may not even have
    started when ``is_overdue()`` or the watch says to stop. The caller's thread then does the work
    that is left, which gives up at once.
    """

    def __init__(
        self,
        work: Work,
        options: Options,
        executor: futures.Executor | None,
        largest: int = 1,
        is_overdue: Callable[[], bool] = lambda: False,
    ) -> None:
        self._work = work
        self._options = options
        self._watch = Watch(options.watch)
        self._is_ours = executor is None
        self._executor, self._check_health = _guarded(executor or DaemonExecutor(options.jobs))
        self._is_overdue = is_overdue
        self._size, self._largest = 1, largest
        self._unsent: list[Any] = []
        self._sent: deque[tuple[list[Any], futures.Future[list[Any]]]] = deque()
        self._arrived: deque[Any] = deque()

    def put(self, item: Any) -> None:
        self._unsent.append(item)
        if len(self._unsent) >= self._size:
            self._send()

    def is_full(self) -> bool:
        # Two chunks a worker keep it busy. Single items vary more in their time, and need four.
        return len(self._sent) > (2 if self._largest > 1 else 4) * self._options.jobs

    def take(self, wait: bool) -> Any:
        if wait and not (self._arrived or self._sent):
            self._send()
        if not self._arrived and self._sent and (wait or self._sent[0][1].done()):
            self._arrived += self._answers(*self._sent[0])
            self._sent.popleft()
            each = sum(answer.seconds for answer in self._arrived) / len(self._arrived) + 1e-6
            self._size = max(1, min(4 * self._size, int(_CHUNK_SECONDS / each), self._largest))
        return self._arrived.popleft() if self._arrived else None

    def alone(self, item: Any, options: Options) -> Any:
        for _, future in self._sent:
            self._wait_for(future)
        return self._answers([item], self._submit([item], options.replace(jobs=1)))[0]

    def close(self) -> None:
        self._watch.cancel()
        for _, future in self._sent:
            future.cancel()
        if self._is_ours:
            self._executor.shutdown(wait=False)

    def _send(self) -> None:
        self._sent.append((self._unsent, self._submit(self._unsent, self._options)))
        self._unsent = []

    def _submit(self, items: list[Any], options: Options) -> futures.Future[list[Any]]:
        if self._is_ours:
            job = partial(_work_on, self._work, items, options.for_each_thread(self._watch))
        else:
            job = partial(work_elsewhere, self._work, items, options.replace(watch=None))
        return self._executor.submit(job)

    def _answers(self, items: list[Any], future: futures.Future[list[Any]]) -> list[Any]:
        if self._wait_for(future):
            return future.result()
        future.cancel()
        return _work_on(self._work, items, self._options)

    def _wait_for(self, future: futures.Future[list[Any]]) -> bool:
        """Return whether the future is done. Our own threads are always waited for: they stop."""
        while not future.done():
            if not self._is_ours and (self._is_overdue() or self._watch.is_cancelled):
                return False
            if not futures.wait([future], _LONGEST_WAIT).done:
                self._check_health()
        return True


def _guarded(executor: futures.Executor) -> tuple[futures.Executor, Callable[[], object]]:
    """Return the executor to use, and a function that raises once waiting for it is hopeless."""
    dask = sys.modules.get("distributed.cfexecutor")
    if dask is None or not isinstance(executor, dask.ClientExecutor):
        return executor, lambda: None
    from .dask import ClusterExecutor

    ours = ClusterExecutor(executor)
    return ours, ours.health.check


def work_elsewhere(work: Work, items: list[Any], options: Options) -> list[Any]:
    """Do a chunk on one thread of a worker, by default within a share of that worker's memory."""
    memory, threads = Options().max_memory, options.jobs
    if "distributed" in sys.modules:
        from .dask import worker_limits

        memory, threads = worker_limits(memory, threads)
    if options.has_default_memory:
        options = options.replace(jobs=threads, max_memory=memory)
    return _work_on(work, items, options.for_each_thread(None))


def _work_on(work: Work, items: list[Any], options: Options) -> list[Any]:
    return [work(item, options) for item in items]


class DaemonExecutor(futures.Executor):
    """A thread pool for work that may be abandoned.

    Unlike ``ThreadPoolExecutor``, it never holds up the program's exit, and it makes do with as
    many threads as the system gives. With none, or for one job, the caller does the work.
    """

    def __init__(self, jobs: int) -> None:
        self._queue: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._threads = 0
        with suppress(RuntimeError, MemoryError):
            for _ in range(jobs if jobs > 1 else 0):
                threading.Thread(target=self._work, daemon=True).start()
                self._threads += 1

    def submit(
        self, function: Callable[..., T], /, *arguments: Any, **options: Any
    ) -> futures.Future[T]:
        future: futures.Future[T] = futures.Future()
        job = partial(_fulfil, future, partial(function, *arguments, **options))
        if self._threads:
            self._queue.put(job)
        else:
            job()
        return future

    def shutdown(self, wait: bool = False, *, cancel_futures: bool = False) -> None:
        """Let the threads end after the work that they have. It does not wait for that."""
        for _ in range(self._threads):
            self._queue.put(None)

    def _work(self) -> None:
        while job := self._queue.get():
            job()


def _fulfil(future: futures.Future[T], call: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)
