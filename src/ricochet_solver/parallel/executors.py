"""A pool's workers on an executor: threads of our own, other processes, or other machines."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable
from concurrent import futures
from functools import partial
from typing import TYPE_CHECKING, Any

from ..engines.options import Options, default_memory
from ..engines.watch import Watch
from .daemons import DaemonExecutor

if TYPE_CHECKING:
    from .pool import Work

_CHUNK_SECONDS = 0.1  # long beside a round trip, short beside a run
_LONGEST_WAIT = 0.1  # between two looks at the deadline, the watch and a cluster's health


class Chunks:
    """Items travel in chunks of up to ``largest``, as many as take about a tenth of a second.

    Someone else's executor may not even have started when ``is_overdue()`` or the watch says to
    stop. The caller then does what is left itself, which is to give up at once.
    """

    def __init__(
        self,
        work: Work,
        options: Options,
        executor: futures.Executor | None,
        largest: int = 1,
        is_overdue: Callable[[], bool] = bool,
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
        """Whether it is done. Our own threads stop by themselves, and keep what they have found."""
        while not future.done():
            if not self._is_ours and (self._is_overdue() or self._watch.is_cancelled):
                return False
            if not futures.wait([future], _LONGEST_WAIT).done:
                self._check_health()
        return True


def _guarded(executor: futures.Executor) -> tuple[futures.Executor, Callable[[], object]]:
    """The executor to use, and a function that raises if waiting for it has become hopeless."""
    dask = sys.modules.get("distributed.cfexecutor")
    if dask is None or not isinstance(executor, dask.ClientExecutor):
        return executor, bool
    from .dask.executor import ClusterExecutor

    ours = ClusterExecutor(executor)
    return ours, ours.health.check


def work_elsewhere(work: Work, items: list[Any], options: Options) -> list[Any]:
    """Runs on a worker: one thread and, unless the user chose a budget, a share of its own."""
    memory, threads = default_memory(), options.jobs
    if "distributed" in sys.modules:
        from .dask.remote import worker_limits

        memory, threads = worker_limits(memory, threads)
    if options.shares_memory:
        options = options.replace(jobs=threads, max_memory=memory)
    return _work_on(work, items, options.for_each_thread(None))


def _work_on(work: Work, items: list[Any], options: Options) -> list[Any]:
    return [work(item, options) for item in items]
