"""``ricochet generate``: puzzles of a chosen length, or with ``--suite`` a judge's tests."""

from collections.abc import Iterator
from concurrent.futures import Executor
from itertools import chain, islice
from pathlib import Path
from random import Random

from ..formats import contest, dumps, format_named, write_all
from ..formats.results import length
from ..generator import Stream
from ..generator.deals import deal, deal_robots
from ..generator.recipe import DEFAULT_ROBOTS, Recipe, read_size
from ..generator.suite import full_count, suite
from ..model.errors import PuzzleError, counted
from ..model.puzzle import Draft, Puzzle
from ..photo.reading import PhotoDraft
from ..solve import solve
from .files import write_folder
from .inputs import read_found, report, second_puzzle
from .output import Progress, complain
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings

_SUITE_OPTIONS = ("command", "suite", "to", "count", "seed", "output", "jobs")
# These options go to the recipe as they are.
_RECIPE_OPTIONS = "length each unique seed size target robots min_robots max_robots also sides"


def run(settings: Settings) -> int:
    """Write each puzzle as it is found."""
    if settings.suite:
        return _write_suite(settings)
    if settings.output is not None:
        raise PuzzleError("-o is for the files of --suite: redirect other output with >")
    count, format = 1 if settings.count is None else settings.count, settings.to or "json"
    recipe = _recipe_for(format, settings)
    if format_named(format).between is None and recipe.total(count) > 1:
        option = "--count" if count > 1 else "--each"
        raise PuzzleError(f"the {format} format holds only one puzzle: leave out {option}")
    _try_format(recipe, format)
    with settings.cluster() as executor:
        return _write_puzzles(recipe, count, format, settings, executor)


def _recipe_for(format: str, settings: Settings) -> Recipe:
    """Make the recipe. What the options leave open is chosen to suit the output format."""
    row, on, limit = format_named(format), _read_board(settings), settings.limit
    holds = row.holds.names if row.holds else ()
    if format == "contest":
        limit = contest.LIMIT if limit is None else limit
        if settings.board is None and on is None:
            _check_statement(limit, settings)
    if row.rule and settings.rule not in (None, row.rule):
        cause = f"the {format} format holds only the {row.rule} rule"
        raise PuzzleError(f"{cause}: leave out --rule {settings.rule}, or use json")
    # A plain input stays plain in a format of the turn rule, so its levels have to hold under both.
    stays_plain = not settings.rule and row.rule == "turn" and _has_plain_rule(on)
    return Recipe(
        **{name: getattr(settings, name) for name in _RECIPE_OPTIONS.split()},
        on=on,
        board=settings.board or ("classic" if "walls" in holds or on else "contest"),
        rule="plain" if stays_plain else settings.rule or row.rule,
        either_rule=stays_plain,
        limit=None if limit == "none" else limit,
        rebound=not settings.no_rebound,
        diagonals=not settings.no_diagonals,
        vortex="vortex" in holds,
        covered="covered" in holds,
        labels=format == "json",
        # Without a horizon, the ASP Competition's encoding takes the empty plan for a solution.
        needs_limit=format == "asp" and limit is None,
    )


def _has_plain_rule(on: Puzzle | Draft | None) -> bool:
    rule = on.fields.get("rule") if isinstance(on, Draft) else on and on.rule
    return rule == "plain"


def _read_board(settings: Settings) -> Puzzle | Draft | None:
    """Read the puzzle or bare board that ``--on`` names."""
    if not settings.inputs:
        if settings.case or settings.format:
            raise PuzzleError("--case and --format are for reading the board of --on")
        return None
    (found, source, _, _), *others = islice(read_found(settings), 2)
    for _, _, line, _ in others:
        raise second_puzzle("--on").at(line, source)
    if isinstance(found, PhotoDraft):
        report(found, source, None)
        found.take_likeliest()  # Of the pieces, only the number of robots matters.
        if settings.robots is None and (unsure := [it for it in found.doubts if it.changes_count]):
            cause = "; ".join(map(str, unsure))
            raise PuzzleError(f"{cause}: give their number with --robots", source=source)
    return found


def _check_statement(limit: int | str, settings: Settings) -> None:
    side = max(read_size(settings.size)) if settings.size else contest.SIDE
    fits = isinstance(limit, int) and 1 <= limit <= contest.LIMIT and side <= contest.SIDE
    if not fits or (settings.robots or DEFAULT_ROBOTS) > contest.ROBOTS:
        raise PuzzleError(
            "--to contest keeps to the statement: 1-4 robots, sides up to 10 and a limit of 1-10;"
            " add --board contest to go beyond it"
        )


def _try_format(recipe: Recipe, format: str) -> None:
    """Let the format refuse now, and not after a long search or half-way through the output."""
    # Only side D has diagonals, and it is the last of the sides where it is allowed.
    hardest = recipe.replace(sides=recipe.sides[-1], rule=format_named(format).rule or recipe.rule)
    dumps(deal(hardest, Random(0)), format)
    if recipe.given:  # The last target may be the only one that is not printed.
        dumps(deal_robots(hardest, recipe.given, *recipe.targets[-1], Random(0)), format)


def _write_puzzles(
    recipe: Recipe, count: int, format: str, settings: Settings, executor: Executor | None
) -> int:
    stream = Stream(recipe, count, settings.options(), settings.total_time, executor)
    total, unsettled = recipe.total(count), 0

    def puzzles() -> Iterator[Puzzle]:
        nonlocal unsettled
        for puzzle in stream:
            unsettled += "length" not in puzzle.meta
            yield puzzle

    with Progress(total=total) as progress:
        progress.resume()
        for text in write_all(puzzles(), format):
            progress.print(text.removesuffix("\n"))
            progress.done += 1
    faults = [f"gave up on the length of {counted(unsettled, 'puzzle')}"] if unsettled else []
    if missing := total - progress.done:
        cause = "--total-time ran out" if stream.runner.is_over() else "no more were found"
        faults.append(f"{cause}, with {missing} of {counted(total, 'puzzle')} missing")
    if faults:
        advice = ["--total-time makes it look for longer"] if stream.may_find_more else []
        complain("; ".join(faults + stream.explain() + advice))
    return EXIT_GAVE_UP if faults else EXIT_ANSWERED


def _write_suite(settings: Settings) -> int:
    """Print the cases, or with ``-o`` write each beside its answer and print the files' names."""
    for name in vars(settings):  # These are the options that were given.
        if name not in _SUITE_OPTIONS:
            option = "on" if name == "inputs" else name.replace("_", "-")
            raise PuzzleError(f"--suite chooses its own cases: leave out --{option}")
    if settings.to not in (None, "contest"):
        raise PuzzleError(f"--suite is for --to contest, not {settings.to}")
    folder = None if settings.output in (None, "-") else settings.output
    if folder is not None and any(chain(Path(folder).glob("*.in"), Path(folder).glob("*.ans"))):
        raise PuzzleError("the folder has tests already: remove them first", source=folder)
    count = full_count() if settings.count is None else settings.count
    names = []

    def files(progress: Progress) -> Iterator[tuple[str, str]]:
        for number, case in enumerate(suite(count, settings.seed), 1):
            names.append(f"{number:0{len(str(count))}}-{case.name}")
            yield f"{names[-1]}.in", f"{dumps(case, 'contest')}\n"
            yield f"{names[-1]}.ans", f"{length(solve(case))}\n"
            progress.done += 1

    with Progress(total=count) as progress:
        progress.resume()
        if folder is None:
            for case in suite(count, settings.seed):
                progress.print(dumps(case, "contest"))
                progress.done += 1
        else:
            write_folder(folder, files(progress))
            for name in names:
                progress.print(str(Path(folder, f"{name}.in")))
    return EXIT_ANSWERED
