"""``ricochet hint``."""

from __future__ import annotations

from .. import hints
from ..model.result import GAVE_UP
from ..text.moves.plain import write_moves, write_name
from ..text.results import fields_of, length, with_moves
from .inputs import read_one, replay_argument
from .output import as_json, note_answer
from .progress import Progress
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings
from .solve import prepare


def run(settings: Settings) -> int:
    """Print one line, which tells only what its level should."""
    case = read_one(settings)
    played = None if settings.after is None else replay_argument(case.puzzle, settings.after)
    with Progress() as progress:
        problem = prepare(case, settings, progress, played)
        result = hints.solve_for_hint(problem, settings.level, settings.options(progress.watch))
        hint = hints.Hint(result, settings.level)
        progress.print(
            as_json(fields_of(hint, hints.FIELDS), case) if settings.json else _line(hint)
        )
        if result.moves is not None:
            note_answer(progress, case.puzzle, (*(played.moves if played else ()), *result.moves))
    return EXIT_GAVE_UP if hint.status == GAVE_UP else EXIT_ANSWERED


def _line(hint: hints.Hint) -> str:
    if hint.robots is None:
        return length(hint)
    if hint.level == hints.ALL_MOVES:
        return with_moves(hint)
    if hint.length == 0:
        return "already solved"
    return write_moves(hint.moves) if hint.moves else ", ".join(map(write_name, hint.robots))
