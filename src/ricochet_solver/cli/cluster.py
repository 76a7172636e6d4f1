"""``--scheduler``."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor

    from .settings import Settings


def on_cluster(settings: Settings, command: Callable[[Settings, Executor | None], int]) -> int:
    """Run a command with the cluster's executor, if there is one."""
    if settings.scheduler is None:
        return command(settings, None)
    from ..parallel.dask import connect

    with connect(settings.scheduler) as (executor, threads):
        settings.jobs = settings.jobs or threads
        return command(settings, executor)
