"""Dask clusters, with a bounded wait and one clear line for whatever goes wrong with them."""

from __future__ import annotations

import asyncio
import logging
import pickle
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar
from uuid import uuid4

from .. import __version__
from ..model.errors import PuzzleError, quote

T = TypeVar("T")

CONNECT_SECONDS = 5
SILENT_SECONDS = 20  # The longest wait for an answer from the scheduler.
DESERTED_SECONDS = 30  # The longest wait for a heartbeat from any worker.
_CLOSE_SECONDS = 2
_PING_SECONDS = 0.5
_LONGEST_STEP = 1.0


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect the command to a scheduler, and give an executor and its workers' threads."""
    # Dask has much to say, until the process ends, about each thing that our errors sum up.
    logging.disable()
    warnings.simplefilter("ignore")
    client = _client(address)
    try:
        health = Health(client)
        while not health.threads:
            time.sleep(0.01)
            health.check()
        yield client.get_executor(), health.threads
    finally:
        try:
            client.close(timeout=_CLOSE_SECONDS)
        except Exception:
            client.status = "closed"  # Otherwise it tries again as it is collected.


def _client(address: str) -> Any:
    try:
        import distributed
    except ModuleNotFoundError:
        cause = "--scheduler needs Dask: install ricochet-solver with its [dask] extra"
        raise PuzzleError(cause) from None
    # Dask's timeout does not cover its handshake, which a frozen scheduler never returns.
    client: Future[Any] = Future()
    new_client: Callable[..., Any] = distributed.Client

    def connect() -> None:
        try:
            client.set_result(new_client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            client.set_exception(error)

    threading.Thread(target=connect, daemon=True).start()
    try:
        return client.result(SILENT_SECONDS)
    except Exception as error:
        why = first_line(error) if client.done() else f"no answer in {SILENT_SECONDS} s"
    raise PuzzleError(f"cannot reach the Dask scheduler at {quote(address)}: {why}")


class ClusterExecutor(Executor):
    """Replaces Dask's executor, which leaves a future unsettled if fetching its result fails.

    It talks to the cluster only on the client's event loop, so no call waits. Nor does a call
    raise, which would lose the answers that have already come: a failure is a future's
    `PuzzleError`, or that of ``health.check()``.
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
        with suppress(InvalidStateError):  # The future was cancelled meanwhile.
            try:
                await self.health.greet()
                if not future.cancelled():
                    future.set_result(await self._run(future, job))
            except (Exception, asyncio.CancelledError) as error:
                future.set_exception(self.health.explain(error))

    async def _run(self, future: Future[T], job: Callable[[], T]) -> T:
        task = self._client.submit(job, key=f"ricochet-{uuid4().hex}", **self._options)

        def withdraw() -> None:
            if task.status == "pending":  # Dask would complain of a result gone in mid-fetch.
                task.release()

        future.add_done_callback(lambda _: future.cancelled() and self._on_loop(withdraw))
        try:
            return await task  # type: ignore[no-any-return]
        finally:
            task.release()

    def _on_loop(self, function: Callable[..., Any], *arguments: Any) -> bool:
        with suppress(RuntimeError):  # The loop has just been closed.
            if self._client.status == "running":
                self._client.loop.add_callback(function, *arguments)
                return True
        return False


class Health:
    """Watches whether a cluster will ever answer, as Dask itself would wait for ever.

    Its clock runs only while `check` keeps being called. So time in which the caller did something
    else, or was suspended, is not held against the cluster. ``threads`` counts its threads.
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
        self._clock = self._answered = self._last_heartbeat = 0.0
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
        """Refuse a scheduler that lacks this release. This runs on the client's event loop."""
        versions = versions_there()
        if self._greeting is None:
            self._greeting = asyncio.ensure_future(self._client.run_on_scheduler(versions))
        release, dask = await self._greeting
        if dask != (ours := versions()[1]):  # This often works, but is the first suspect.
            self._remark = f" (it has Dask {dask}, and this machine {ours})"
        if release != __version__:
            has = f"has ricochet-solver {release}" if release else "lacks ricochet-solver"
            raise PuzzleError(f"{self._where} {has}: install {__version__} there")

    def explain(self, error: BaseException) -> PuzzleError:
        """Turn anything that Dask or a job raised into an error of one line."""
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
        """A frozen worker stays on the list for minutes, but its ``last_seen`` stops advancing."""
        self._answered = self._clock
        self.threads = sum(worker["nthreads"] for worker in workers)
        heartbeats = {worker["last_seen"] for worker in workers}
        if heartbeats - self._heartbeats:
            self._last_heartbeat = self._clock
        elif self._clock - self._last_heartbeat > DESERTED_SECONDS:
            raise PuzzleError(
                f"{self._where} has no workers, or none that answered in {DESERTED_SECONDS} s:"
                " start one with `dask worker`"
            )
        self._heartbeats = heartbeats


def first_line(error: BaseException) -> str:
    """Return the first line of an error, as Dask's messages run to paragraphs."""
    return str(error).strip().partition("\n")[0] or type(error).__name__


# The nested functions below run on the cluster's machines. They are pickled with their code, so
# they run even where this package is missing or different. They must use no name of this module.


def versions_there() -> Callable[[], tuple[str | None, str]]:
    """Return a function that gives the release of this package, or None, and that of Dask."""

    def versions() -> tuple[str | None, str]:
        try:
            release = __import__("ricochet_solver").__version__
        except (ImportError, AttributeError):
            release = None
        return release, __import__("distributed").__version__

    return versions


def checked(job: Callable[[], Any]) -> Callable[[], Any]:
    """Wrap a job, so that only a worker with this release unpacks it."""
    packed, wanted, versions = pickle.dumps(job), __version__, versions_there()

    def run() -> Any:
        if (release := versions()[0]) != wanted:
            worker = __import__("distributed").get_worker().address
            has = f"has ricochet-solver {release}" if release else "lacks ricochet-solver"
            raise ImportError(f"the worker at {worker} {has}: install {wanted} there")
        return __import__("pickle").loads(packed)()

    return run


def worker_limits(memory: int, threads: int) -> tuple[int, int]:
    """Lower the memory and threads to this Dask worker's, if this process is one."""
    import distributed

    try:
        worker: Any = distributed.get_worker()
    except ValueError:
        return memory, threads
    if limit := worker.memory_manager.memory_limit:
        memory = min(memory, limit // 2)  # Dask kills a worker that comes near its limit
    return memory, min(threads, worker.state.nthreads)
