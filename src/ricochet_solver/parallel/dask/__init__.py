"""Dask clusters, with a bounded wait and one clear line for whatever goes wrong with them."""

from __future__ import annotations

import logging
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from ...model.errors import PuzzleError, quote
from .health import Health, first_line

CONNECT_SECONDS = 5
_CLOSE_SECONDS = 2


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """For the command: an executor on that scheduler, and the threads that its workers have."""
    # Dask has much to say, until the process ends, about each thing that our errors sum up.
    logging.disable()
    warnings.simplefilter("ignore")
    distributed = _import_dask()
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        cause = f"cannot reach the Dask scheduler at {quote(address)}: {first_line(error)}"
        raise PuzzleError(cause) from None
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
            client.status = "closed"  # or it would try again as it is collected


def _import_dask() -> Any:
    try:
        import distributed
    except ModuleNotFoundError:
        cause = "--scheduler needs Dask: install ricochet-solver with its [dask] extra"
        raise PuzzleError(cause) from None
    return distributed
