"""``ricochet verify``."""

from __future__ import annotations

from ..notation import IllegalMove
from ..verdicts import QUICK_SECONDS, Verdict
from .inputs import read_one, replay_argument
from .notes import note_answer
from .output import as_json
from .progress import Progress
from .settings import ANSWERED, NOT_VERIFIED, Settings
from .solve import prepare


def run(settings: Settings) -> int:
    """Print one line about the moves."""
    case = read_one(settings)
    try:
        verdict = Verdict(replay_argument(case.puzzle, settings.solution))
    except IllegalMove as error:
        verdict = Verdict(error.played, error)
    with Progress() as progress:
        prepare(case, settings, progress)
        if verdict.valid:
            note_answer(progress, case.puzzle, tuple(verdict.played.moves))
            if settings.timeout is None:
                settings.timeout = QUICK_SECONDS
            verdict.compare(settings.options(progress.watch))
        progress.print(as_json(verdict.fields(), case) if settings.json else verdict.message())
    return ANSWERED if verdict.valid else NOT_VERIFIED
