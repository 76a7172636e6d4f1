"""``ricochet draw``."""

from __future__ import annotations

from ..model.errors import PuzzleError
from ..model.result import GAVE_UP
from ..render.svg import draw_svg
from .inputs import read_one
from .output import drawing, note_answer
from .progress import Progress
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings
from .solve import prepare

_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".pdf")


def run(settings: Settings) -> int:
    """Draw one puzzle, solved if ``--show`` asks."""
    if settings.output and settings.output.lower().endswith(_OTHER_PICTURES):
        raise PuzzleError("draw writes SVG: name the file .svg", source=settings.output)
    case = read_one(settings)
    result = None
    with Progress() as progress:
        if settings.show:
            problem, options = prepare(case, settings, progress), settings.options(progress.watch)
            result = problem.simplified(problem.solve(options), options)
            note_answer(progress, case.puzzle, result.moves)
        if settings.output is None:
            progress.print(drawing(case, result))
        elif settings.output == "-":
            progress.print(draw_svg(case.puzzle, result))
        else:
            svg = draw_svg(case.puzzle, result)
            with open(settings.output, "w", encoding="utf-8") as file:
                print(svg, file=file)
    return EXIT_GAVE_UP if result and result.status == GAVE_UP else EXIT_ANSWERED
