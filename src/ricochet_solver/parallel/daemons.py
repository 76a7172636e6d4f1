"""An executor for work that may be abandoned."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class DaemonExecutor(Executor):
    """Unlike ``ThreadPoolExecutor``, it never holds up the program's exit, and it makes do with as
    many threads as the system gives. With none, or for one job, the caller does the work.
    """

    def __init__(self, jobs: int) -> None:
        self._queue: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._threads = 0
        with suppress(RuntimeError, MemoryError):
            for _ in range(jobs if jobs > 1 else 0):
                threading.Thread(target=self._work, daemon=True).start()
                self._threads += 1

    def submit(self, function: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        future: Future[T] = Future()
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


def _fulfil(future: Future[T], call: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)
