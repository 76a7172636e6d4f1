"""Run a task on its engine."""

from __future__ import annotations

import sys

from . import compiled
from .task import FOUND, OUT_OF_MEMORY, Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._core import Searcher
    from .options import Options
    from .python import PythonSearcher
    from .task import Task

    AnySearcher = Searcher | PythonSearcher

_ROOMY = 1 << 30  # bytes a thread: beside this, its buffers are a few parts in a hundred


def run(task: Task, options: Options) -> Outcome:
    """One shortest solution."""
    try:
        if task.engine == "python":
            return _search(open_searcher("python"), task, options, False)
        searcher = compiled.borrow()
        outcome = _search(searcher, task, options, False)
    except MemoryError:
        return out_of_memory(task)
    compiled.give_back(searcher)
    return outcome


class Exhaustive:
    """A context in which a search is kept. If it succeeded, ``searcher`` knows every solution."""

    def __init__(self, task: Task, options: Options) -> None:
        try:
            self.searcher = open_searcher(task.engine)
            self.outcome = _search(self.searcher, task, options, True)
        except MemoryError:
            self.outcome = out_of_memory(task)

    def __enter__(self) -> Exhaustive:
        return self

    def __exit__(self, *error: object) -> None:
        if self.outcome.status == FOUND:
            self.searcher.forget()
        if self.outcome.status != OUT_OF_MEMORY:
            close_searcher(self.searcher)


def out_of_memory(task: Task, seconds: float = 0.0) -> Outcome:
    """The outcome of a search that has learnt nothing."""
    return Outcome(OUT_OF_MEMORY, 0, None, 0, seconds, task.engine)


def open_searcher(engine: str) -> AnySearcher:
    """A searcher for the caller alone. Pass it to `close_searcher` afterwards."""
    if engine != "python":
        return compiled.borrow()
    from . import python

    return python.PythonSearcher()


def set_limits(searcher: AnySearcher, options: Options) -> None:
    """Give it the budgets for searches on this thread."""
    # Signal handlers run on the main thread only, so the others need not take the GIL to look.
    threading = sys.modules.get("threading")
    signals = threading is None or threading.get_ident() == threading.main_thread().ident
    searcher.limit(options.timeout, options.max_memory, signals, options.watch)


def close_searcher(searcher: AnySearcher) -> None:
    """Let the next search reuse a compiled searcher."""
    if compiled.core and isinstance(searcher, compiled.core.Searcher):
        compiled.give_back(searcher)


def _search(searcher: AnySearcher, task: Task, options: Options, exhaustive: bool) -> Outcome:
    """Threads need buffers of their own, so a search that runs out with them is tried without."""
    set_limits(searcher, options)
    first = searcher.solve(task, options.jobs, exhaustive)
    if first.status != OUT_OF_MEMORY or options.jobs == 1 or task.engine != "layered":
        return first
    if options.max_memory >= options.jobs * _ROOMY:
        return first
    from ..parallel.retry import retried

    alone = options.replace(jobs=1)
    return retried(first, lambda left: _search(searcher, task, left, exhaustive), alone)
