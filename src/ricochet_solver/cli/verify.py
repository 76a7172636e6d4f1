"""``ricochet verify``."""

from ..formats.moves import IllegalMove, replay
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..photo.answers import same_answer
from ..verdicts import FIELDS, QUICK_SECONDS, Verdict, judge, refusal
from .inputs import Case, any_doubt, prepare, read_moves, read_one, replay_argument
from .output import Progress
from .settings import EXIT_ANSWERED, EXIT_NOT_VERIFIED, Settings


def run(settings: Settings) -> int:
    """Print one line about the moves."""
    if settings.solution is None:
        raise PuzzleError("give the MOVES to verify")
    case = read_one(settings, any_doubt)
    if settings.timeout is None:
        settings.timeout = QUICK_SECONDS
    if case.doubts:
        return _verify_doubted(case, settings)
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


def _verify_doubted(case: Case, settings: Settings) -> int:
    """Print the line for a photo with open doubts, if it is the same for every reading."""
    moves, _ = read_moves(settings.solution or "")

    def told(puzzle: Puzzle) -> tuple[str, bool]:
        try:
            verdict = judge(replay(puzzle, moves), settings.options(progress.watch))
        except IllegalMove as error:
            verdict = refusal(puzzle, error)
        return _line(verdict, case, settings), verdict.valid

    with Progress() as progress:
        prepare(case, settings, progress)
        try:
            line, is_valid = same_answer(case.puzzle, case.doubts, told)
        except PuzzleError as error:
            raise case.locate(error) from None
        progress.print(line)
    return EXIT_ANSWERED if is_valid else EXIT_NOT_VERIFIED


def _line(verdict: Verdict, case: Case, settings: Settings) -> str:
    fields = {name: getattr(verdict, name) for name in FIELDS}
    return case.as_json(fields) if settings.json else verdict.message
