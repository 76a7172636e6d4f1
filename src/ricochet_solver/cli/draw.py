"""``ricochet draw``."""

from __future__ import annotations

from ..model import result as model
from ..model.errors import PuzzleError
from ..render.svg import draw_svg
from .inputs import read_one
from .notes import note_answer, note_board
from .output import drawing
from .progress import Progress
from .settings import ANSWERED, GAVE_UP, Settings
from .solve import prepare

_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".pdf")


def run(settings: Settings) -> int:
    """Draw one puzzle, solved if ``--show`` asks."""
    if settings.output and settings.output.lower().endswith(_OTHER_PICTURES):
        raise PuzzleError("draw writes SVG: name the file .svg", source=settings.output)
    case = read_one(settings)
    result = None
    with Progress() as progress:
        note_board(progress, case.puzzle)
        if settings.show:
            result = prepare(case, settings, progress).solve(settings.options(progress.watch))
            note_answer(progress, case.puzzle, result.moves)
        if settings.output is None:
            progress.print(drawing(case, result))
        elif settings.output == "-":
            progress.print(draw_svg(case.puzzle, result))
        else:
            svg = draw_svg(case.puzzle, result)
            with open(settings.output, "w", encoding="utf-8") as file:
                print(svg, file=file)
    return GAVE_UP if result and result.status == model.GAVE_UP else ANSWERED
