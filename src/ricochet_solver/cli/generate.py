"""``ricochet generate``."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from time import perf_counter

from ..generator.recipe import Recipe, read_size
from ..generator.stream import stream
from ..model.errors import PuzzleError, counted
from ..model.puzzle import Puzzle
from ..text.puzzles import write_all
from ..text.puzzles.table import FORMATS
from .progress import Progress, complain
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings

_CONTEST_ROBOTS, _CONTEST_SIDE, _CONTEST_LIMIT = 4, 10, 10


def run(settings: Settings) -> int:
    """Write each puzzle as it is found."""
    if settings.to == "contest":
        _keep_to_the_statement(settings)
    if settings.to in ("contest", "grid"):
        settings.board = settings.board or "contest"
    if FORMATS[settings.to or "json"].between is None and settings.count > 1:
        raise PuzzleError(f"the {settings.to} format holds only one puzzle: leave out --count")
    if settings.scheduler is None:
        return _write(settings, None)
    from ..parallel.dask import connect

    with connect(settings.scheduler) as (executor, threads):
        settings.jobs = settings.jobs or threads
        return _write(settings, executor)


def _keep_to_the_statement(settings: Settings) -> None:
    """Only someone who names the board as well gets cases that a contest solution may not read."""
    limit = settings.limit = _CONTEST_LIMIT if settings.limit is None else settings.limit
    side = max(read_size(settings.size)) if settings.size else _CONTEST_SIDE
    within = isinstance(limit, int) and 1 <= limit <= _CONTEST_LIMIT and side <= _CONTEST_SIDE
    if settings.board is None and not (within and settings.robots <= _CONTEST_ROBOTS):
        raise PuzzleError(
            "--to contest keeps to the statement: 1-4 robots, sides up to 10 and a limit of 1-10;"
            " add --board contest to go beyond it"
        )


def _write(settings: Settings, executor: Executor | None) -> int:
    began = perf_counter()
    recipe = Recipe(
        length=settings.length,
        seed=settings.seed,
        board=settings.board or "classic",
        size=settings.size,
        robots=settings.robots,
        min_robots=settings.min_robots,
        rule=settings.rule or "plain",
        limit=settings.limit if isinstance(settings.limit, int) else None,
        vortex=settings.to not in ("asp", "pddl"),  # they cannot say "any robot"
    )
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
    cause = "--total-time ran out" if late else "no more were found in a long search"
    missing = f"{settings.count - progress.done} of {counted(settings.count, 'puzzle')} missing"
    complain(f"{cause}, with {missing}")
    return EXIT_GAVE_UP
