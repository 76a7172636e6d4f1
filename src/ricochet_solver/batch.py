"""Many puzzles: on this thread, on several, or on an executor, and always in order."""

from __future__ import annotations

from collections import deque

from .engines.choice import has_core
from .engines.options import Options
from .engines.run import run
from .problem import Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from concurrent.futures import Executor

    from .engines.task import Outcome, Task
    from .model.puzzle import Puzzle
    from .model.result import Result
    from .parallel.pool import Pool, Workers

_WORTH_THREADS = 0.002  # seconds of search: about what starting them costs
_LARGEST_CHUNK = 256


class Batch:
    """A context that takes problems, and gives each back with its outcome.

    The first are solved on the spot, so a small job never starts a thread. Only tasks go to an
    executor: they are quick to pickle, and free of users' objects.
    """

    def __init__(self, options: Options, executor: Executor | None = None) -> None:
        self._options = options
        self._pool: Pool | None = None
        self._problems: deque[Problem] = deque()
        self._seconds = 0.0
        self._may_start = options.jobs > 1 and executor is None
        if executor is not None:
            from .parallel.executors import Chunks

            self._start(Chunks(run_elsewhere, options, executor, _LARGEST_CHUNK))

    def __enter__(self) -> Batch:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.__exit__()

    def put(self, problem: Problem) -> Iterable[tuple[Problem, Outcome]]:
        """Add a problem. The outcomes that are ready must be taken before the next call."""
        if self._may_start and self._seconds > _WORTH_THREADS:
            self._may_start = False
            if problem.task.engine != "python":  # which holds the GIL
                from .parallel.threads import start_threads

                self._start(start_threads(self._options))
        if self._pool:
            self._problems.append(problem)
            return self._paired(self._pool.put(problem.task))
        outcome = run(problem.task, self._options)
        self._seconds += outcome.seconds
        return ((problem, outcome),)

    def drain(self) -> Iterable[tuple[Problem, Outcome]]:
        """Wait for the outcomes that are still to come."""
        return self._paired(self._pool.drain()) if self._pool else ()

    def _start(self, workers: Workers | None) -> None:
        from .parallel.pool import Pool

        self._pool = Pool(run, self._options)
        self._pool.workers = workers

    def _paired(self, outcomes: Iterable[Outcome]) -> Iterator[tuple[Problem, Outcome]]:
        for outcome in outcomes:
            yield self._problems.popleft(), outcome


def run_elsewhere(task: Task, options: Options) -> Outcome:
    """Runs on a worker, which may lack the compiled core."""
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
    batch = Batch(options, executor)  # now, so that it knows the process that has the executor
    solved = _solved(iter(puzzles), batch, options.engine)
    return (problem.result(outcome) for problem, outcome in solved)


def _solved(
    puzzles: Iterator[Puzzle], batch: Batch, engine: str
) -> Iterator[tuple[Problem, Outcome]]:
    with batch:
        while True:
            try:
                problem = Problem(next(puzzles), engine)
            except StopIteration:
                break
            except Exception:
                yield from batch.drain()  # a bad puzzle loses none of the answers before it
                raise
            yield from batch.put(problem)
        yield from batch.drain()
