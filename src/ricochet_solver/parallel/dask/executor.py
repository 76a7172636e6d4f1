"""A stand-in for Dask's executor, which leaves a future unsettled if fetching its result fails."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

from .health import Health
from .remote import checked

T = TypeVar("T")


class ClusterExecutor(Executor):
    """It uses the client and options of Dask's, and talks to the cluster only on the client's loop.

    So no call waits. Nor does one raise, which would lose the answers that have already come: a
    failure is a future's `PuzzleError`, or that of ``health.check()``.
    """

    def __init__(self, theirs: Any) -> None:
        self._client = theirs._client
        self._options = theirs._kwargs
        self.health = Health(self._client)

    def submit(self, function: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        future: Future[T] = Future()
        job = checked(partial(function, *arguments, **options))
        if not self._on_loop(self._settle, future, job):
            future.set_exception(self.health.explain(ConnectionError()))
        return future

    async def _settle(self, future: Future[T], job: Callable[[], T]) -> None:
        with suppress(InvalidStateError):  # it was cancelled meanwhile
            try:
                await self.health.greet()
                if not future.cancelled():
                    future.set_result(await self._run(future, job))
            except (Exception, asyncio.CancelledError) as error:
                future.set_exception(self.health.explain(error))

    async def _run(self, future: Future[T], job: Callable[[], T]) -> T:
        task = self._client.submit(job, key=f"ricochet-{uuid4().hex}", **self._options)

        def withdraw() -> None:
            if task.status == "pending":  # Dask would complain of a result gone in mid-fetch
                task.release()

        future.add_done_callback(lambda _: future.cancelled() and self._on_loop(withdraw))
        try:
            return await task  # type: ignore[no-any-return]
        finally:
            task.release()

    def _on_loop(self, function: Callable[..., Any], *arguments: Any) -> bool:
        with suppress(RuntimeError):  # the loop has just been closed
            if self._client.status == "running":
                self._client.loop.add_callback(function, *arguments)
                return True
        return False
