"""What the command line asked for, with every default, and the exit statuses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..engines.options import Options
from ..engines.task import Watch

if TYPE_CHECKING:
    from concurrent.futures import Executor

EXIT_ANSWERED, EXIT_NOT_VERIFIED, EXIT_BAD_INPUT, EXIT_GAVE_UP = range(4)
EXIT_INTERRUPTED, EXIT_CLOSED_PIPE = 130, 141  # A shell reports these for SIGINT and SIGPIPE.
STDIN = "<stdin>"  # What messages call standard input.
# The options that `formats.changes.change` takes.
CHANGES = ("robot", "target", "also", "limit", "rule", "no_rebound", "no_diagonals")


class Settings:
    """``ricochet < FILE`` runs on these defaults; the argument parser overrides them."""

    command = "solve"
    inputs: Sequence[str] = ()
    format: str | None = None
    case: int | None = None
    limit: int | str | None = None  # "none" removes the puzzle's own.
    rule: str | None = None
    target: str | None = None
    robot: list[str] | None = None
    also: list[str] | None = None
    no_rebound: bool | None = None
    no_diagonals: bool | None = None

    timeout: float | None = None
    max_memory: int | None = None
    engine = "auto"
    jobs: int | None = None
    scheduler: str | None = None

    moves = False
    json = False
    show = False
    plan: str | None = None
    all = False
    distinct = False
    simplest = False

    solution: str | None = None
    answers: str | None = None
    program: Sequence[str] = ()
    after: str | None = None
    to: str | None = None
    strict = False
    output: str | None = None
    level = 1
    hardest = 1
    resume: str | None = None
    boards: str | None = None

    port: int | None = None
    no_browser = False
    lan = False

    count: int | None = None
    length: str | None = None
    each = False
    unique = False
    suite = False
    seed: str | None = None
    board: str | None = None
    sides = "AB"
    size: str | None = None
    robots: int | None = None
    min_robots: int | None = None
    max_robots: int | None = None
    total_time: float | None = None

    def changes(self) -> dict[str, Any]:
        """Return the options that change a puzzle, as far as they are given."""
        return {name: value for name in CHANGES if (value := getattr(self, name)) is not None}

    def options(self, watch: Watch | None = None) -> Options:
        """Return the options of a search."""
        return Options(self.timeout, self.max_memory, self.engine, self.jobs, watch)

    @contextmanager
    def cluster(self) -> Iterator[Executor | None]:
        """Give the executor of ``--scheduler``, if any. Its threads are the default jobs."""
        if self.scheduler is None:
            yield None
            return
        from ..batch.dask import connect

        with connect(self.scheduler) as (executor, threads):
            self.jobs = self.jobs or threads
            yield executor
