"""A Dask cluster for the command line, with one clear line for whatever goes wrong with it."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from ..model.errors import PuzzleError, quote

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 30


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on the scheduler at this address, and the threads that its workers have."""
    distributed = _import_dask()
    logging.disable()  # Dask logs a traceback for each thing that the errors below sum up
    where = f"the Dask scheduler at {quote(address)}"
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise PuzzleError(f"cannot reach {where}: {_first_line(error)}") from None
    try:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise PuzzleError(f"{where} has no workers: start one with `dask worker`") from None
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)
    except (distributed.KilledWorker, ImportError) as error:
        cause = f"a worker of {where} cannot run the work; is this package installed there?"
        raise PuzzleError(f"{cause} ({_first_line(error)})") from None
    except (CancelledError, distributed.comm.CommClosedError, distributed.client.ClosedClientError):
        raise PuzzleError(f"lost the connection to {where}") from None
    finally:
        client.close()


def _import_dask() -> Any:
    try:
        import distributed
    except ModuleNotFoundError:
        cause = "--scheduler needs Dask: install ricochet-solver with its [dask] extra"
        raise PuzzleError(cause) from None
    return distributed


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or type(error).__name__
