"""``ricochet draw``."""

import os
import sys
from collections.abc import Iterable
from shutil import get_terminal_size

from ..batch import Batch
from ..engines.task import Outcome
from ..model.errors import PuzzleError
from ..model.result import GAVE_UP, NO_SOLUTION, Result
from ..model.round import Round
from ..render.svg import draw_svg
from ..render.terminal import draw_text
from ..solve import Problem
from ..web.pack import pack_html, title_of
from ..web.positions import check_playable
from .doubts import in_full, result_of
from .files import check_output, write_file
from .inputs import Case, any_doubt, prepare, read_cases, read_one, replay_argument
from .output import Progress, complain
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings

_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".pdf")
_WARNINGS = {
    NO_SOLUTION: "has no solution, and the pack says so",
    GAVE_UP: "has no par, as the search gave up",
}


def run(settings: Settings) -> int:
    """Draw one puzzle, with the moves of ``--after``, and solved from there if ``--show`` asks."""
    if settings.output and settings.output.lower().endswith(_OTHER_PICTURES):
        cause = "draw writes SVG: name the file .svg, or .html for a pack that a browser can print"
        raise PuzzleError(cause, source=settings.output)
    if settings.output not in (None, "-"):
        check_output(str(settings.output), settings)
    has_arrows = settings.show or settings.after is not None  # A pack cannot hold those.
    if settings.output and settings.output.lower().endswith((".html", ".htm")) and not has_arrows:
        return _write_pack(settings, settings.output)
    case = read_one(settings, any_doubt)
    played = None if settings.after is None else replay_argument(case.puzzle, settings.after)
    result = None
    with Progress() as progress:
        if settings.show:
            problem = prepare(case, settings, progress, played)
            options = settings.options(progress.watch)
            if case.doubts:
                result = result_of(case, options, in_full, played, simplify=True)
            else:
                result = problem.simplified(problem.solve(options), options)
        if settings.output is None:
            progress.print(drawing(case, result, played))
        elif settings.output == "-":
            progress.print(draw_svg(case.puzzle, result, played, case.doubts))
        else:
            write_file(settings.output, draw_svg(case.puzzle, result, played, case.doubts) + "\n")
    return EXIT_GAVE_UP if result and result.status == GAVE_UP else EXIT_ANSWERED


def drawing(case: Case, result: Result | None, played: Round | None = None) -> str:
    """Draw a case as text that fits the terminal."""
    size = {}
    # Not in a pipe, even with LINES set: any parent process that uses readline exports that.
    if sys.stdout.isatty():
        columns, lines = get_terminal_size()
        size = {"columns": columns, "lines": lines - 1}  # The prompt takes one.
    return draw_text(case.puzzle, result, played, case.doubts, colour=wants_colour(), **size)


def wants_colour() -> bool:
    """Whether to print in colour: on a terminal or with ``FORCE_COLOR``, unless ``NO_COLOR``."""
    if os.environ.get("NO_COLOR"):
        return False
    shows_it = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if sys.platform == "win32" and shows_it:
        from .windows import turn_on_colour

        shows_it = turn_on_colour()
    if forced := os.environ.get("FORCE_COLOR"):
        return forced.lower() not in ("0", "false")
    return shows_it


def _write_pack(settings: Settings, path: str) -> int:
    """Check every puzzle, then solve them all, and only then write the pack."""
    cases = list(read_cases(settings))
    for case in cases:
        try:
            check_playable(case.puzzle, "a pack")
        except PuzzleError as error:
            raise case.locate(error) from None
    results = _solved(cases, settings)
    write_file(path, pack_html(results, title_of(path)))
    for number, (case, result) in enumerate(zip(cases, results, strict=True), 1):
        if lack := _WARNINGS.get(result.status):
            complain(f"{case.source}:{case.line}: level {number} {lack}")
    return EXIT_GAVE_UP if any(it.status == GAVE_UP for it in results) else EXIT_ANSWERED


def _solved(cases: list[Case], settings: Settings) -> list[Result]:
    results: list[Result] = []
    with Progress(total=len(cases)) as progress:
        options = settings.options(progress.watch)

        def keep(found: Iterable[tuple[Problem, Outcome]]) -> None:
            for problem, outcome in found:
                results.append(problem.simplified(problem.result(outcome), options))
                progress.done += 1

        with Batch(options) as batch:
            for case in cases:
                keep(batch.put(prepare(case, settings, progress)))
            keep(batch.drain())
    return results
