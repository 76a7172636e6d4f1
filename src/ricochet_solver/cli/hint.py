"""``ricochet hint``."""

from .. import hints
from ..formats.results import fields_of, length, with_moves, write_moves, write_name
from ..model.result import GAVE_UP
from .inputs import prepare, read_one, replay_argument
from .output import Progress
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings


def run(settings: Settings) -> int:
    """Print one line, which tells only what its level should."""
    case = read_one(settings)
    played = None if settings.after is None else replay_argument(case.puzzle, settings.after)
    with Progress() as progress:
        problem = prepare(case, settings, progress, played)
        hint = hints.find_hint(problem, settings.level, settings.options(progress.watch))
        progress.print(
            case.as_json(fields_of(hint, hints.FIELDS)) if settings.json else _line(hint)
        )
    return EXIT_GAVE_UP if hint.status == GAVE_UP else EXIT_ANSWERED


def _line(hint: hints.Hint) -> str:
    if hint.robots is None:
        return length(hint)
    if hint.level == hints.ALL_MOVES:
        return with_moves(hint)
    if hint.length == 0:
        return "already solved"
    return write_moves(hint.moves) if hint.moves else ", ".join(map(write_name, hint.robots))
