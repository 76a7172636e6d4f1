"""Problems in, results out, in the same order; it decides where they are solved."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from concurrent.futures import Executor

    from ..engines.options import Options
    from ..model.result import Result
    from ..solver import Problem
    from .chunks import Chunks
    from .threads import Threads

_WORTH_THREADS = 0.002  # seconds of search: about what starting them costs


class Pipeline:
    """The first problems are solved on the spot, so a small job never starts a pool."""

    def __init__(self, options: Options, executor: Executor | None = None) -> None:
        self._options = options
        self._pool: Threads | Chunks | None = None
        self._seconds = 0.0
        self._may_start = options.jobs > 1
        if executor is not None:
            from . import chunks

            self._pool = chunks.Chunks(options, executor)

    def __enter__(self) -> Pipeline:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool is not None:
            self._pool.close()

    def put(self, problem: Problem) -> Iterable[Result]:
        """Add a problem. The results that are ready must be taken before the next call."""
        # Threads would not help the Python engine, which holds the GIL.
        if self._pool is None and self._may_start and self._seconds > _WORTH_THREADS:
            self._may_start = False
            if problem.engine != "python":
                from . import threads

                self._pool = threads.start(self._options)
        if self._pool is not None:
            return self._pool.put(problem)
        result = problem.solve(self._options)
        self._seconds += result.seconds
        return (result,)

    def drain(self) -> Iterable[Result]:
        """Wait for the results that are still to come."""
        return () if self._pool is None else self._pool.drain()
