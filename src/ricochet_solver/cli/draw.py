"""``ricochet draw``."""

from __future__ import annotations

from ..model.errors import PuzzleError
from ..model.result import GAVE_UP
from ..render.svg import draw_svg
from .inputs import read_one, replay_argument
from .output import drawing, note_answer
from .progress import Progress
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings
from .solve import prepare

_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".pdf")


def run(settings: Settings) -> int:
    """Draw one puzzle, with the moves of ``--after``, and solved from there if ``--show`` asks."""
    if settings.output and settings.output.lower().endswith(_OTHER_PICTURES):
        raise PuzzleError("draw writes SVG: name the file .svg", source=settings.output)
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
