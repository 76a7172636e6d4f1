"""Whether a cluster will ever answer. Dask itself would wait for ever."""

from __future__ import annotations

import asyncio
from concurrent.futures import CancelledError, Future
from time import monotonic
from typing import Any

from ...model.errors import PuzzleError, quote
from ...version import VERSION
from .remote import versions_there

SILENT_SECONDS = 20  # without an answer from the scheduler
DESERTED_SECONDS = 30  # without a heartbeat from any worker
_PING_SECONDS = 0.5
_LONGEST_STEP = 1.0


class Health:
    """Its clock runs only while `check` keeps being called.

    So time in which the caller did something else, or was suspended, is not held against the
    cluster. ``threads`` are those of the workers at the last look.
    """

    def __init__(self, client: Any) -> None:
        self.threads = 0
        self._client = client
        self._where = f"the Dask scheduler at {quote(getattr(client.scheduler, 'address', '?'))}"
        self._remark = ""
        self._greeting: asyncio.Future[tuple[str | None, str]] | None = None
        self._ping: Future[Any] | None = None
        self._heartbeats: set[float] = set()
        self._looked = monotonic()
        self._clock = self._answered = self._manned = 0.0
        self._fault: PuzzleError | None = None

    def check(self) -> None:
        """Raise a `PuzzleError` if it is no use waiting any longer. This itself never waits."""
        if self._fault is None:
            try:
                self._look()
            except Exception as error:
                self._fault = self.explain(error)
        if self._fault is not None:
            raise self._fault

    async def greet(self) -> None:
        """On the client's loop: refuse a scheduler that lacks this release."""
        versions = versions_there()
        if self._greeting is None:
            self._greeting = asyncio.ensure_future(self._client.run_on_scheduler(versions))
        release, dask = await self._greeting
        if dask != (ours := versions()[1]):  # which often works, but is the first suspect
            self._remark = f" (it has Dask {dask}, and this machine {ours})"
        if release != VERSION:
            has = f"has ricochet-solver {release}" if release else "lacks ricochet-solver"
            raise PuzzleError(f"{self._where} {has}: install {VERSION} there")

    def explain(self, error: BaseException) -> PuzzleError:
        """One line for anything that Dask or a job raised."""
        import distributed

        if isinstance(error, PuzzleError):
            return error
        is_lost = isinstance(error, (OSError, CancelledError, asyncio.CancelledError))
        if is_lost or self._client.status != "running":
            cause = f"lost the connection to {self._where}"
        elif isinstance(error, distributed.KilledWorker):
            cause = f"the workers of {self._where} keep dying: they may need a lower --max-memory"
        else:
            cause = f"the work failed on {self._where}: {first_line(error)}"
        fault = PuzzleError(cause + self._remark)
        fault.__cause__ = error
        return fault

    def _look(self) -> None:
        now = monotonic()
        self._clock += min(now - self._looked, _LONGEST_STEP)
        self._looked = now
        if self._client.status != "running":
            raise ConnectionError
        if self._ping is None:
            if not self._answered or self._clock - self._answered > _PING_SECONDS:
                loop = self._client.loop.asyncio_loop
                self._ping = asyncio.run_coroutine_threadsafe(self._workers(), loop)
        elif self._ping.done():
            workers, self._ping = self._ping.result(), None
            self._note(workers)
        elif self._clock - self._answered > SILENT_SECONDS:
            cause = f"{self._where} has not answered for {SILENT_SECONDS} s"
            raise PuzzleError(cause + self._remark)

    async def _workers(self) -> list[dict[str, Any]]:
        await self.greet()
        return list((await self._client.scheduler.identity())["workers"].values())

    def _note(self, workers: list[dict[str, Any]]) -> None:
        """A frozen worker stays on the list for minutes, but its time of last contact stands."""
        self._answered = self._clock
        self.threads = sum(worker["nthreads"] for worker in workers)
        heartbeats = {worker["last_seen"] for worker in workers}
        if heartbeats - self._heartbeats:
            self._manned = self._clock
        elif self._clock - self._manned > DESERTED_SECONDS:
            raise PuzzleError(
                f"{self._where} has no workers, or none that answered in {DESERTED_SECONDS} s:"
                " start one with `dask worker`"
            )
        self._heartbeats = heartbeats


def first_line(error: BaseException) -> str:
    """Dask's messages run to paragraphs."""
    return str(error).strip().partition("\n")[0] or type(error).__name__
