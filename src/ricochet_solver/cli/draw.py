"""``ricochet draw``."""

from __future__ import annotations

import os

from ..batch import Batch
from ..model.errors import PuzzleError
from ..model.result import GAVE_UP, NO_SOLUTION
from ..render.svg import draw_svg
from .inputs import read_cases, read_one, replay_argument
from .output import drawing, note_answer
from .progress import Progress, complain
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings
from .solve import prepare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..engines.task import Outcome
    from ..model.result import Result
    from ..problem import Problem
    from .inputs import Case

_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".pdf")
_LACKS = {
    NO_SOLUTION: "has no solution, and the pack says so",
    GAVE_UP: "has no par, hints or answer, as the search gave up",
}


def run(settings: Settings) -> int:
    """Draw one puzzle, with the moves of ``--after``, and solved from there if ``--show`` asks."""
    if settings.output and settings.output.lower().endswith(_OTHER_PICTURES):
        cause = "draw writes SVG: name the file .svg, or .html for a pack that a browser can print"
        raise PuzzleError(cause, source=settings.output)
    has_arrows = settings.show or settings.after is not None  # which only a drawing can hold
    if settings.output and settings.output.lower().endswith((".html", ".htm")) and not has_arrows:
        return _write_pack(settings, settings.output)
    case = read_one(settings)
    played = None if settings.after is None else replay_argument(case.puzzle, settings.after)
    result = None
    with Progress() as progress:
        if settings.show:
            problem = prepare(case, settings, progress, played)
            options = settings.options(progress.watch)
            result = problem.simplified(problem.solve(options), options)
        own = played.moves if played else []
        if result and result.moves is not None:
            note_answer(progress, case.puzzle, [*own, *result.moves])
        elif played and not played.fault():
            note_answer(progress, case.puzzle, own)
        if settings.output is None:
            progress.print(drawing(case, result, played))
        elif settings.output == "-":
            progress.print(draw_svg(case.puzzle, result, played))
        else:
            svg = draw_svg(case.puzzle, result, played)
            with open(settings.output, "w", encoding="utf-8") as file:
                print(svg, file=file)
    return EXIT_GAVE_UP if result and result.status == GAVE_UP else EXIT_ANSWERED


def _write_pack(settings: Settings, path: str) -> int:
    """Whatever can be refused is, before the searches. Until they end, an older file stays."""
    from ..web.pack import check_level, pack_html, title_of

    if not os.path.isdir(os.path.dirname(path) or "."):
        raise PuzzleError("there is no such folder", source=path)
    cases = list(read_cases(settings))
    for case in cases:
        try:
            check_level(case.puzzle)
        except PuzzleError as error:
            raise case.blame(error) from None
    results = _solved(cases, settings)
    html = pack_html(results, title_of(path))
    with open(path, "w", encoding="utf-8") as file:
        file.write(html)
    for number, (case, result) in enumerate(zip(cases, results, strict=True), 1):
        if lack := _LACKS.get(result.status):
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
