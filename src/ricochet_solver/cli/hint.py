"""``ricochet hint``."""

from .. import hints
from ..formats.results import (
    NOT_PROVEN,
    fields_of,
    with_bounds,
    with_moves,
    write_moves,
    write_name,
)
from ..model.result import GAVE_UP
from .doubts import result_of
from .inputs import any_doubt, prepare, read_one, replay_argument
from .output import Progress
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings


def run(settings: Settings) -> int:
    """Print one line, which tells only what its level should."""
    case = read_one(settings, any_doubt)
    played = None if settings.after is None else replay_argument(case.puzzle, settings.after)
    with Progress() as progress:
        problem = prepare(case, settings, progress, played)
        level, options = settings.level, settings.options(progress.watch)

        def line(hint: hints.Hint) -> str:
            return case.as_json(fields_of(hint, hints.FIELDS)) if settings.json else _line(hint)

        if case.doubts:
            result = result_of(
                case, options, lambda it: line(hints.Hint(it, level)), played, level > hints.LENGTH
            )
            hint = hints.Hint(result, level)
        else:
            hint = hints.find_hint(problem, level, options)
        progress.print(line(hint))
    return EXIT_GAVE_UP if hint.status == GAVE_UP else EXIT_ANSWERED


def _line(hint: hints.Hint) -> str:
    moves = hint.moves or hint.best
    told = write_moves(moves) if moves else ", ".join(map(write_name, hint.robots or ()))
    if hint.upper_bound is not None:
        return ": ".join(filter(None, [with_bounds(hint), told])) + f" {NOT_PROVEN}"
    if hint.robots is None or hint.level == hints.ALL_MOVES:
        return with_moves(hint)
    return told or "already solved"
