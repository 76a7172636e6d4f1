"""The engines: choosing one for a puzzle, and running a task on it.

``packed`` is the 28-bit breadth-first search in ext/bfs28/, and ``layered`` is the A* search in
ext/astar/. ``groups`` is the search for many robots in ext/groups/. A task for ``auto`` runs those
two in turns. All are in the compiled core. ``python`` is the breadth-first search in python.py.
"""

from __future__ import annotations

import os
import sys
import threading
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from ..model.errors import MAX_ROBOTS, MAX_SIDE, PuzzleError
from ..model.features import Supports
from ..model.puzzle import Puzzle
from .options import Options
from .task import OUT_OF_MEMORY, Outcome, Task, out_of_memory

if TYPE_CHECKING:
    from ._core import Searcher
    from .python import PythonSearcher

_AMPLE_MEMORY = 1 << 30  # With this much for each thread, trying again on one would not help.
_MOST_IDLE = 4


def _load(name: str) -> ModuleType | None:
    """Import an extension, or return ``None`` if it was not built. A broken one is an error."""
    return import_module(name, __name__) if find_spec(name, __name__) else None


core = _load("._core")
if core and core.has_avx2() and os.environ.get("RICOCHET_AVX2") != "0":
    core = _load("._core_avx2") or core

# The most cells and robots that each engine takes, and its rules. The fastest is first.
_SCOPES = {
    engine: (cells, robots, Supports(f"walls oblong covered limit {rules}"))
    for engine, (cells, robots, rules) in {
        **(core.scopes() if core else {}),
        "python": (MAX_SIDE**2, MAX_ROBOTS, "vortex turn diagonals no-rebound also"),
    }.items()
}

# Idle searchers keep their tables, so puzzles on one board build them once. They keep no answers.
_idle: list[Searcher] = []


def describe() -> str:
    """List the engines that this install has, for ``--version``."""
    if core is None:
        return "python; the compiled engines were not built"
    build = "AVX2" if "avx2" in core.__name__ else "portable"
    return f"packed, layered, groups, python; {build} build"


def has_core() -> bool:
    """Whether the compiled engines are there. If they are not, the user is told once."""
    if core is None:
        _warn_once()
    return core is not None


@cache
def _warn_once() -> None:
    message = "the compiled engines were not built, so the much slower Python engine is in use"
    if sys.stderr is not None:
        print(f"ricochet: {message}", file=sys.stderr)


def choose_engine(wanted: str, puzzle: Puzzle) -> str:
    """Return a task's engine. ``auto`` is the fastest that fits; any other has to fit."""
    cells, robots = len(puzzle.board.cells), len(puzzle.robots)
    if wanted == "auto":
        for engine in _SCOPES if core or has_core() else ():
            most_cells, most_robots, supports = _SCOPES[engine]
            fits = cells <= most_cells and robots <= most_robots
            if fits and not supports.first_unsupported(puzzle):
                return "auto" if engine == "layered" else engine
        wanted = "python"
    elif wanted != "python" and core is None:
        raise PuzzleError(f"the {wanted} engine was not built: reinstall with a C compiler")
    most_cells, most_robots, supports = _SCOPES[wanted]
    if lost := supports.first_unsupported(puzzle):
        cause = f"does not take {lost.words}"
    elif cells > most_cells:
        cause = f"takes up to {most_cells} cells, not {cells}"
    elif robots > most_robots:
        cause = f"takes up to {most_robots} robots, not {robots}"
    else:
        return wanted
    raise PuzzleError(f"the {wanted} engine {cause}: use the engine auto")


def run(task: Task, options: Options) -> Outcome:
    """Search for one shortest solution. A failed allocation is an outcome, not an error."""
    try:
        searcher = open_searcher(task.engine)
        outcome = search(searcher, task, options)
    except MemoryError:
        return out_of_memory(task)
    close_searcher(searcher)
    return outcome


def search(
    searcher: Searcher | PythonSearcher, task: Task, options: Options, exhaustive: bool = False
) -> Outcome:
    """Run a task on an open searcher, which keeps every shortest solution if ``exhaustive``.

    Each thread needs buffers of its own, so a search that runs out of memory on several threads
    is tried again on one.
    """
    set_budgets(searcher, options)
    outcome = searcher.solve(task, options.jobs, exhaustive)
    if (
        outcome.status == OUT_OF_MEMORY
        and task.engine not in ("packed", "python")
        and options.jobs > 1
        and options.max_memory < options.jobs * _AMPLE_MEMORY
    ):
        alone = options.replace(jobs=1).after(outcome.seconds)
        return search(searcher, task, alone, exhaustive).after(outcome)
    return outcome


def open_searcher(engine: str) -> Searcher | PythonSearcher:
    """Return a searcher for the caller alone, to be passed to `close_searcher` afterwards."""
    if engine != "python":
        return borrow()
    from .python import PythonSearcher

    return PythonSearcher()


def borrow() -> Searcher:
    """Return a compiled searcher for the caller alone: an idle one, or else a new one."""
    try:
        return _idle.pop()
    except IndexError:
        assert core is not None
        searcher: Searcher = core.Searcher()
        return searcher


def close_searcher(searcher: Searcher | PythonSearcher) -> None:
    """Keep a compiled searcher for the next caller."""
    if core and isinstance(searcher, core.Searcher) and len(_idle) < _MOST_IDLE:
        _idle.append(searcher)


def set_budgets(searcher: Searcher | PythonSearcher, options: Options) -> None:
    """Give a searcher the budgets for its searches on this thread."""
    # Signal handlers run on the main thread only, so the others need not take the GIL to look.
    signals = threading.current_thread() is threading.main_thread()
    searcher.limit(options.timeout, options.max_memory, signals, options.watch)
