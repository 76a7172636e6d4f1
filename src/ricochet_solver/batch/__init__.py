"""Many puzzles: on this thread, on several, or on an executor, and always in order."""

from __future__ import annotations

from ..engines.options import Options
from ..solver import Problem
from .pipeline import Pipeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from concurrent.futures import Executor

    from ..model.puzzle import Puzzle
    from ..model.result import Result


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
    return _results(iter(puzzles), Options(timeout, max_memory, engine, jobs), executor)


def _results(
    puzzles: Iterator[Puzzle], options: Options, executor: Executor | None
) -> Iterator[Result]:
    with Pipeline(options, executor) as pipeline:
        while True:
            try:
                problem = Problem(next(puzzles), options.engine)
            except StopIteration:
                break
            except Exception:
                yield from pipeline.drain()  # a bad puzzle loses none of the answers before it
                raise
            yield from pipeline.put(problem)
        yield from pipeline.drain()
