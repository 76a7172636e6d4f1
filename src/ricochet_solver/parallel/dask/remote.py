"""What runs on a cluster's machines.

A nested function is pickled with its code, so it runs even where this package is missing or
different. It must use no name of this module.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable
from typing import Any

from ...version import VERSION


def versions_there() -> Callable[[], tuple[str | None, str]]:
    """A function that gives the release of this package, if there is one, and that of Dask."""

    def versions() -> tuple[str | None, str]:
        try:
            release = __import__("ricochet_solver").__version__
        except (ImportError, AttributeError):
            release = None
        return release, __import__("distributed").__version__

    return versions


def checked(job: Callable[[], Any]) -> Callable[[], Any]:
    """The job, unpacked only by a worker that has this release. Workers may join at any time."""
    packed, wanted, versions = pickle.dumps(job), VERSION, versions_there()

    def run() -> Any:
        if (release := versions()[0]) != wanted:
            worker = __import__("distributed").get_worker().address
            has = f"has ricochet-solver {release}" if release else "lacks ricochet-solver"
            raise ImportError(f"the worker at {worker} {has}: install {wanted} there")
        return __import__("pickle").loads(packed)()

    return run


def worker_limits(memory: int, threads: int) -> tuple[int, int]:
    """No more of either than this Dask worker has, if this is one."""
    import distributed

    try:
        worker: Any = distributed.get_worker()
    except ValueError:
        return memory, threads
    if limit := worker.memory_manager.memory_limit:
        memory = min(memory, limit // 2)  # Dask kills a worker that comes near its limit
    return memory, min(threads, worker.state.nthreads)
