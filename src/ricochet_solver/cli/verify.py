"""``ricochet verify``."""

from ..formats.moves import IllegalMove
from ..model.errors import PuzzleError
from ..verdicts import FIELDS, QUICK_SECONDS, Verdict, judge, refusal
from .inputs import Case, prepare, read_one, replay_argument
from .output import Progress
from .settings import EXIT_ANSWERED, EXIT_NOT_VERIFIED, Settings


def run(settings: Settings) -> int:
    """Print one line about the moves."""
    case = read_one(settings)
    if settings.timeout is None:
        settings.timeout = QUICK_SECONDS
    try:
        played = replay_argument(case.puzzle, settings.solution)
    except PuzzleError as error:
        if settings.json or isinstance(error, IllegalMove):
            print(_line(refusal(case.puzzle, error), case, settings))
        if isinstance(error, IllegalMove):
            return EXIT_NOT_VERIFIED
        raise
    with Progress() as progress:
        prepare(case, settings, progress)
        verdict = judge(played, settings.options(progress.watch))
        progress.print(_line(verdict, case, settings))
    return EXIT_ANSWERED if verdict.valid else EXIT_NOT_VERIFIED


def _line(verdict: Verdict, case: Case, settings: Settings) -> str:
    fields = {name: getattr(verdict, name) for name in FIELDS}
    return case.as_json(fields) if settings.json else verdict.message
