"""Puzzles sent in chunks to an executor: other processes, or other machines."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future

from ..engines.options import Options, default_memory
from ..engines.run import has_core, run
from ..engines.task import OUT_OF_MEMORY, Outcome, Task
from ..model.result import Result
from ..solver import Problem

_CHUNK_SECONDS = 0.1  # long beside a round trip, short beside a run
_LARGEST_CHUNK = 256

Answers = list[tuple[str, Outcome]]


class Chunks:
    """Only tasks travel: tuples of numbers, quick to pickle and free of users' objects."""

    def __init__(self, options: Options, executor: Executor) -> None:
        self._options = options.replace(watch=None)
        self._executor = executor
        self._size = 1
        self._unsent: list[Problem] = []
        self._sent: deque[tuple[list[Problem], Future[Answers]]] = deque()

    def put(self, problem: Problem) -> Iterator[Result]:
        """Add a problem, and wait if too many chunks are in flight."""
        self._unsent.append(problem)
        if len(self._unsent) >= self._size:
            self._send()
        return self._collect(leave=2 * self._options.jobs)

    def drain(self) -> Iterator[Result]:
        """Wait for every result."""
        if self._unsent:
            self._send()
        return self._collect(leave=0)

    def close(self) -> None:
        """Withdraw the chunks that have not started."""
        for _, future in self._sent:
            future.cancel()

    def _submit(self, problems: list[Problem], options: Options) -> Future[Answers]:
        tasks = [(problem.task, problem.engine) for problem in problems]
        return self._executor.submit(solve_chunk, tasks, options)

    def _send(self) -> None:
        self._sent.append((self._unsent, self._submit(self._unsent, self._options)))
        self._unsent = []

    def _collect(self, leave: int) -> Iterator[Result]:
        while self._sent and (len(self._sent) > leave or self._sent[0][1].done()):
            problems, answers = self._sent[0][0], self._sent[0][1].result()
            self._sent.popleft()
            each = sum(outcome[4] for _, outcome in answers) / len(answers) + 1e-6
            self._size = max(1, min(4 * self._size, int(_CHUNK_SECONDS / each), _LARGEST_CHUNK))
            for problem, (engine, outcome) in zip(problems, answers, strict=True):
                if outcome[0] == OUT_OF_MEMORY and self._options.shares_memory:
                    engine, outcome = self._alone(problem, spent=outcome[4])
                problem.engine = engine
                yield problem.result(outcome)

    def _alone(self, problem: Problem, spent: float) -> tuple[str, Outcome]:
        """Try again with a worker's whole budget, once nothing else of ours is running."""
        for _, future in self._sent:
            future.exception()
        options = self._options.replace(jobs=1, timeout=max(self._options.timeout - spent, 0.0))
        return self._submit([problem], options).result()[0]


def solve_chunk(tasks: list[tuple[Task, str]], options: Options) -> Answers:
    """Runs on a worker."""
    options = for_this_worker(options)
    engines = [engine if engine == "python" or has_core() else "python" for _, engine in tasks]
    pairs = zip(tasks, engines, strict=True)
    return [(engine, run(task, engine, options)) for (task, _), engine in pairs]


def for_this_worker(options: Options) -> Options:
    """One thread, and unless the user chose a budget, a share of this worker's own default."""
    memory, threads = default_memory(), options.jobs
    if distributed := sys.modules.get("distributed"):
        try:
            worker = distributed.get_worker()
        except ValueError:
            pass
        else:  # Dask kills a worker that comes near its own limit
            memory = min(memory, (worker.memory_manager.memory_limit or 2 * memory) // 2)
            threads = min(threads, worker.state.nthreads)
    share = memory // threads if options.shares_memory else options.max_memory
    return options.replace(jobs=1, max_memory=share)
