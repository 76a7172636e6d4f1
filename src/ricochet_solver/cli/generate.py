"""``ricochet generate``."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from itertools import islice
from time import perf_counter

from ..formats import write_all
from ..generator.formats import recipe_for
from ..generator.recipe import Recipe
from ..generator.stream import Stream
from ..generator.values import USUAL_ROBOTS
from ..model.errors import PuzzleError, counted
from ..model.names import COLOURS
from ..model.puzzle import Draft, Puzzle
from .inputs import read_found, report
from .output import Progress, complain
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings


def run(settings: Settings) -> int:
    """Write each puzzle as it is found."""
    if settings.suite:
        from .suite import write_suite

        return write_suite(settings)
    if settings.output is not None:
        raise PuzzleError("-o is for the files of --suite: redirect other output with >")
    count = 1 if settings.count is None else settings.count
    recipe = recipe_for(
        settings.to or "json",
        count,
        length=settings.length,
        each=settings.each,
        unique=settings.unique,
        seed=settings.seed,
        board=settings.board,
        size=settings.size,
        on=_given(settings),
        target=settings.target,
        robots=settings.robots or USUAL_ROBOTS,
        min_robots=settings.min_robots,
        max_robots=settings.max_robots,
        rule=settings.rule or "plain",
        limit=settings.limit,
        rebound=not settings.no_rebound,
        also=settings.also,
        sides=settings.sides,
        diagonals=not settings.no_diagonals,
    )
    with settings.cluster() as executor:
        return _write(recipe, count, settings, executor)


def _given(settings: Settings) -> Draft | None:
    """What ``--on`` names."""
    if not settings.inputs:
        if settings.case or settings.format:
            raise PuzzleError("--case and --format are for reading the board of --on")
        return None
    (found, source, _, _), *others = islice(read_found(settings), 2)
    for _, _, line, _ in others:
        cause = "a second puzzle starts here, but --on takes one: pick it with --case"
        raise PuzzleError(cause, line, source)
    if reading := getattr(found, "reading", None):
        report(reading, dict.fromkeys(["target", *COLOURS]), source)  # only the board matters
    draft = Draft.of(found) if isinstance(found, Puzzle) else found
    if settings.rule:
        draft.fields["rule"] = settings.rule
    return draft


def _write(recipe: Recipe, count: int, settings: Settings, executor: Executor | None) -> int:
    began, total = perf_counter(), recipe.total(count)
    stream = Stream(recipe, count, settings.total_time, settings.options(), executor)
    unsettled = 0

    def counting() -> Iterator[Puzzle]:
        nonlocal unsettled
        for puzzle in stream.puzzles():
            unsettled += "length" not in puzzle.meta
            yield puzzle

    with Progress(total=total) as progress:
        progress.resume()
        for text in write_all(counting(), settings.to or "json"):
            progress.print(text.removesuffix("\n"))
            progress.done += 1
    if unsettled:
        complain(f"gave up on the length of {counted(unsettled, 'puzzle')}")
    if progress.done == total:
        return EXIT_GAVE_UP if unsettled else EXIT_ANSWERED
    late = settings.total_time is not None and perf_counter() - began >= settings.total_time
    cause = "--total-time ran out" if late else "no more were found"
    cause += f", with {total - progress.done} of {counted(total, 'puzzle')} missing"
    if stream.longest is not None:
        cause += f"; the longest on this board has {counted(stream.longest, 'move')}"
    complain(cause)
    return EXIT_GAVE_UP
