"""What ``solve``, ``hint`` and ``draw`` say of a photo with open doubts. See photo/answers.py."""

from collections.abc import Callable, Iterable

from ..engines.options import Options
from ..formats.results import length, with_moves
from ..model.errors import PuzzleError
from ..model.result import Result
from ..model.round import Round
from ..photo.answers import same_solutions, shared_result
from .inputs import Case
from .settings import Settings


def solutions_of(case: Case, settings: Settings, options: Options) -> Iterable[Result]:
    """Return the results that ``solve`` prints."""
    has_cells = settings.json or settings.show or settings.plan
    tell = in_full if has_cells else with_moves if settings.moves or settings.all else length
    if not settings.all:
        return [result_of(case, options, tell, None, settings.show, settings.simplest)]
    try:
        return same_solutions(case.puzzle, case.doubts, options, tell, settings.distinct)
    except PuzzleError as error:
        raise case.locate(error) from None


def result_of(
    case: Case,
    options: Options,
    tell: Callable[[Result], object],
    played: Round | None,
    simplify: bool,
    must_be_simplest: bool = False,
) -> Result:
    """Return a result, after the ``played`` moves, of which ``tell`` holds for every reading."""
    try:
        return shared_result(
            case.puzzle, case.doubts, options, tell, played, simplify, must_be_simplest
        )
    except PuzzleError as error:
        raise case.locate(error) from None


def in_full(result: Result) -> object:
    """Return all that a result says of its puzzle, with the cells of its moves."""
    return result.status, result.lower_bound, result.moves
