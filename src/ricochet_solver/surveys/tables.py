"""Which puzzles can be surveyed, and running either engine's survey."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import engines
from ..engines import choose_engine, set_limits
from ..engines.options import Options
from ..engines.task import OUT_OF_MEMORY
from ..model.features import Holds
from ..model.puzzle import Puzzle
from ..solve import Problem
from .python import PythonSurveyor

if TYPE_CHECKING:
    from ..engines._core import Surveyor

    Table = Surveyor | PythonSurveyor

MAX_SIDE = 16
MAX_ROBOTS = 4
_HOLDS = Holds("walls oblong covered limit vortex")


def obstacle(puzzle: Puzzle) -> str | None:
    """Why the puzzle cannot be surveyed, if it cannot."""
    if max(puzzle.width, puzzle.height) > MAX_SIDE:
        return f"a survey takes sides up to {MAX_SIDE}, not {puzzle.width} x {puzzle.height}"
    if len(puzzle.robots) > MAX_ROBOTS:
        return f"a survey takes up to {MAX_ROBOTS} robots, not {len(puzzle.robots)}"
    lost = _HOLDS.first_lost(puzzle)
    return (
        None
        if lost is None
        else ": ".join(filter(None, [f"a survey does not take {lost.words}", lost.remedy]))
    )


def new_table(puzzle: Puzzle, engine: str) -> Table:
    """An empty one. The two compiled engines have the same survey."""
    engine = choose_engine("layered" if engine == "packed" else engine, puzzle)
    task = Problem(puzzle, engine).task
    if engine == "python":
        return PythonSurveyor(task)
    assert engines.core is not None
    table: Surveyor = engines.core.Surveyor(task)
    return table


def fill(table: Table, options: Options) -> int:
    """Run it, and return its status."""
    try:
        if isinstance(table, PythonSurveyor):
            return table.run(options)
        searcher = engines.borrow()
        set_limits(searcher, options)
        fits = table.usual_size(options.jobs) <= options.max_memory  # each thread needs a little
        status = table.run(searcher, options.jobs if fits else 1)
    except MemoryError:
        return OUT_OF_MEMORY
    engines.close_searcher(searcher)
    return status
