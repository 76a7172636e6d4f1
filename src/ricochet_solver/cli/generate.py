"""``ricochet generate``."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from time import perf_counter

from ..generator.formats import recipe_for
from ..generator.recipe import Recipe
from ..generator.stream import stream
from ..model.errors import counted
from ..model.puzzle import Puzzle
from ..text.puzzles import write_all
from .progress import Progress, complain
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings


def run(settings: Settings) -> int:
    """Write each puzzle as it is found."""
    recipe = recipe_for(
        settings.to or "json",
        settings.count,
        length=settings.length,
        seed=settings.seed,
        board=settings.board,
        size=settings.size,
        robots=settings.robots,
        min_robots=settings.min_robots,
        rule=settings.rule or "plain",
        limit=settings.limit,
        rebound=not settings.no_rebound,
        also=settings.also,
        sides=settings.sides,
        diagonals=not settings.no_diagonals,
    )
    if settings.scheduler is None:
        return _write(recipe, settings, None)
    from ..parallel.dask import connect

    with connect(settings.scheduler) as (executor, threads):
        settings.jobs = settings.jobs or threads
        return _write(recipe, settings, executor)


def _write(recipe: Recipe, settings: Settings, executor: Executor | None) -> int:
    began = perf_counter()
    puzzles = stream(recipe, settings.count, settings.total_time, settings.options(), executor)
    unsettled = 0

    def counting() -> Iterator[Puzzle]:
        nonlocal unsettled
        for puzzle in puzzles:
            unsettled += "length" not in puzzle.meta
            yield puzzle

    with Progress(total=settings.count) as progress:
        progress.resume()
        for text in write_all(counting(), settings.to or "json"):
            progress.print(text.removesuffix("\n"))
            progress.done += 1
    if unsettled:
        complain(f"gave up on the length of {counted(unsettled, 'puzzle')}")
    if progress.done == settings.count:
        return EXIT_GAVE_UP if unsettled else EXIT_ANSWERED
    late = settings.total_time is not None and perf_counter() - began >= settings.total_time
    cause = "--total-time ran out" if late else "no more were found"
    missing = f"{settings.count - progress.done} of {counted(settings.count, 'puzzle')} missing"
    complain(f"{cause}, with {missing}")
    return EXIT_GAVE_UP
