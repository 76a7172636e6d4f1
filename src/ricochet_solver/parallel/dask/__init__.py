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
from ..daemons import DaemonExecutor
from .health import SILENT_SECONDS, Health, first_line

CONNECT_SECONDS = 5
_CLOSE_SECONDS = 2


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """For the command: an executor on that scheduler, and the threads that its workers have."""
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
            client.status = "closed"  # or it would try again as it is collected


def _client(address: str) -> Any:
    try:
        import distributed
    except ModuleNotFoundError:
        cause = "--scheduler needs Dask: install ricochet-solver with its [dask] extra"
        raise PuzzleError(cause) from None
    # Dask's timeout does not cover its handshake, which a frozen scheduler never returns.
    with DaemonExecutor(2) as thread:
        client = thread.submit(
            distributed.Client, address, timeout=CONNECT_SECONDS, set_as_default=False
        )
        try:
            return client.result(SILENT_SECONDS)
        except Exception as error:
            why = first_line(error) if client.done() else f"no answer in {SILENT_SECONDS} s"
    raise PuzzleError(f"cannot reach the Dask scheduler at {quote(address)}: {why}")
