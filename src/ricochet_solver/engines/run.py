"""Choose an engine for a task, and run it."""

from __future__ import annotations

import sys

from ..model.errors import PuzzleError
from . import compiled
from .task import NO_SOLUTION, OUT_OF_MEMORY, SOLVED, Outcome, Step, Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Iterator

    from ._core import Searcher
    from .options import Options
    from .python import PythonSearcher

PACKED_CELLS = 127
PACKED_ROBOTS = 4
_NO_MEMORY: Outcome = (OUT_OF_MEMORY, 0, None, 0, 0.0)
_ROOMY = 1 << 30  # bytes a thread: beside this, its buffers are a few parts in a hundred
_warned = False


def choose_engine(wanted: str, cells: int, robots: int, vortex: bool, turn: bool) -> str:
    """The engine for a puzzle of this kind. Asking for one that cannot take it is an error."""
    if wanted == "python" or (wanted == "auto" and not has_core()):
        return "python"
    if compiled.core is None:
        raise PuzzleError(f"the {wanted} engine was not built: reinstall with a C compiler")
    fits = cells <= PACKED_CELLS and robots <= PACKED_ROBOTS and not vortex and not turn
    if wanted == "packed" and not fits:
        if cells > PACKED_CELLS:
            reason = f"takes up to {PACKED_CELLS} cells, not {cells}"
        elif robots > PACKED_ROBOTS:
            reason = f"takes up to {PACKED_ROBOTS} robots, not {robots}"
        else:
            reason = f"does not take the {'vortex' if vortex else 'turn rule'}"
        raise PuzzleError(f"the packed engine {reason}: use the engine auto or layered")
    return "packed" if fits and wanted != "layered" else "layered"


def has_core() -> bool:
    """Whether the compiled engines are there. Says so once if they are not."""
    global _warned
    if compiled.core is None and not _warned:
        _warned = True
        message = "the compiled engines were not built, so the much slower Python engine is in use"
        if sys.stderr is not None:
            print(f"ricochet: {message}", file=sys.stderr)
    return compiled.core is not None


def open_searcher(engine: str, options: Options) -> Searcher | PythonSearcher:
    """A searcher with the options' budgets. Pass it to `close_searcher` afterwards."""
    searcher: Searcher | PythonSearcher
    if engine == "python":
        from . import python

        searcher = python.PythonSearcher()
    else:
        searcher = compiled.borrow()
    _set_limits(searcher, options)
    return searcher


def _set_limits(searcher: Searcher | PythonSearcher, options: Options) -> None:
    # Signal handlers run on the main thread only, so the others need not take the GIL to look.
    threading = sys.modules.get("threading")
    signals = threading is None or threading.get_ident() == threading.main_thread().ident
    searcher.limit(options.timeout, options.max_memory, signals, options.watch)


def close_searcher(searcher: Searcher | PythonSearcher) -> None:
    """Let the next search reuse a compiled searcher."""
    if compiled.core and isinstance(searcher, compiled.core.Searcher):
        compiled.give_back(searcher)


def run(task: Task, engine: str, options: Options) -> Outcome:
    """One shortest solution."""
    try:
        searcher = open_searcher(engine, options)
        outcome = _search(searcher, task, engine, options, False)
    except MemoryError:
        return _NO_MEMORY
    close_searcher(searcher)
    return outcome


def run_all(task: Task, engine: str, options: Options) -> Iterator[Outcome]:
    """An outcome for each shortest solution, or just one that says why there is none to give."""
    try:
        searcher = open_searcher(engine, options)
        outcome = _search(searcher, task, engine, options, True)
    except MemoryError:
        yield _NO_MEMORY
        return
    try:
        if outcome[0] != SOLVED:
            yield outcome
            return
        for goal in searcher.goals():
            for steps in _ways_to(searcher, goal):
                yield SOLVED, outcome[1], steps, outcome[3], outcome[4]
    finally:
        searcher.forget()
        close_searcher(searcher)


def run_again(first: Outcome, task: Task, engine: str, options: Options) -> Outcome:
    """A second try in the time left, after the first ran out of its share of memory."""
    return _combined(first, run(task, engine, _with_time_left(options, first)))


def _search(
    searcher: Searcher | PythonSearcher, task: Task, engine: str, options: Options, exhaustive: bool
) -> Outcome:
    """Threads need buffers of their own, so a search that runs out with them is tried without."""
    first = searcher.solve(task, options.jobs, exhaustive)
    threaded = options.jobs > 1 and engine == "layered"
    if first[0] != OUT_OF_MEMORY or not threaded or options.max_memory >= options.jobs * _ROOMY:
        return first
    _set_limits(searcher, _with_time_left(options, first))
    return _combined(first, searcher.solve(task, 1, exhaustive))


def _with_time_left(options: Options, first: Outcome) -> Options:
    return options.replace(timeout=max(options.timeout - first[4], 0.0))


def _combined(first: Outcome, second: Outcome) -> Outcome:
    status, bound, steps, states, seconds = second
    if status not in (SOLVED, NO_SOLUTION):
        bound = max(bound or 0, first[1] or 0)
    return status, bound, steps, states, seconds + first[4]


def _ways_to(searcher: Searcher | PythonSearcher, goal: Hashable) -> Iterator[list[Step]]:
    """Walk back from the goal. Every parent leads to a start, so there are no dead ends."""
    backwards: list[Step] = []
    stack: list[tuple[Hashable, Step | None, int]] = [(goal, None, 0)]
    while stack:
        state, step, depth = stack.pop()
        if step is not None:
            backwards[depth - 1 :] = [step]
        parents = searcher.parents(state)
        if not parents:
            yield backwards[::-1]
        stack += [(parent, step, depth + 1) for parent, step in reversed(parents)]
