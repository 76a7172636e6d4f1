"""Many puzzles: on this thread, on several, or on an executor, and always in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..engines import has_core, run
from ..engines.options import Options
from ..engines.task import Outcome, Task
from ..model.puzzle import Puzzle
from ..model.result import Result
from ..solve import Problem
from .pool import Pool, start_threads

if TYPE_CHECKING:
    from concurrent.futures import Executor

_WORTH_THREADS = 0.002  # This many seconds of search are about what starting threads costs.
_LARGEST_CHUNK = 256


class Batch:
    """A context that takes problems, and gives each back with its outcome.

    The first are solved on this thread, so a small job never starts another. Only tasks go to an
    executor: they are quick to pickle, and free of users' objects.
    """

    def __init__(self, options: Options, executor: Executor | None = None) -> None:
        self._options = options
        self._pool = Pool(run, options)
        self._problems: deque[Problem] = deque()
        self._seconds = 0.0
        self._is_inline = executor is None
        if executor is not None:
            from .executors import Chunks

            self._pool.workers = Chunks(run_elsewhere, options, executor, _LARGEST_CHUNK)

    def __enter__(self) -> Batch:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.__exit__()

    def put(self, problem: Problem) -> Iterable[tuple[Problem, Outcome]]:
        """Add a problem, and return the outcomes that are ready. Take them before the next call."""
        if self._is_inline:
            # The Python engine holds the GIL, so threads would not help it.
            may_share = self._options.jobs > 1 and problem.task.engine != "python"
            if not (may_share and self._seconds > _WORTH_THREADS):
                outcome = run(problem.task, self._options)
                self._seconds += outcome.seconds
                return ((problem, outcome),)
            self._is_inline, self._pool.workers = False, start_threads(self._options)
        self._problems.append(problem)
        return self._paired(self._pool.put(problem.task))

    def drain(self) -> Iterable[tuple[Problem, Outcome]]:
        """Wait for the outcomes that are still to come."""
        return self._paired(self._pool.drain())

    def _paired(self, outcomes: Iterable[Outcome]) -> Iterator[tuple[Problem, Outcome]]:
        for outcome in outcomes:
            yield self._problems.popleft(), outcome


def run_elsewhere(task: Task, options: Options) -> Outcome:
    """Run a task on an executor's worker, which may lack the compiled core."""
    is_built = task.engine == "python" or has_core()
    return run(task if is_built else task._replace(engine="python"), options)


def solve_many(
    puzzles: Iterable[Puzzle],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
) -> Iterator[Result]:
    """Lazily yield each puzzle's result, in order, reading a bounded number of puzzles ahead.

    They are solved on ``jobs`` threads (by default, the usable cores), or sent in chunks to any
    ``concurrent.futures.Executor``, where ``jobs`` says how many chunks it can work on at once.
    ``timeout`` and ``max_memory`` are for each puzzle.
    """
    options = Options(timeout, max_memory, engine, jobs)
    batch = Batch(options, executor)  # It is made now, to record this process before any fork.
    return solved(iter(puzzles), batch, options.engine)


def solved(puzzles: Iterator[Puzzle], batch: Batch, engine: str) -> Iterator[Result]:
    """Lazily yield each puzzle's result from a batch, and close the batch."""
    return (problem.result(outcome) for problem, outcome in _outcomes(puzzles, batch, engine))


def _outcomes(
    puzzles: Iterator[Puzzle], batch: Batch, engine: str
) -> Iterator[tuple[Problem, Outcome]]:
    with batch:
        while True:
            try:
                problem = Problem(next(puzzles), engine)
            except StopIteration:
                break
            except Exception:
                yield from batch.drain()  # A bad puzzle loses none of the answers before it.
                raise
            yield from batch.put(problem)
        yield from batch.drain()
