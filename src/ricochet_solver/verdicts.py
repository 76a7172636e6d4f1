"""Judge a player's moves: whether they solve the puzzle, and how far they are from the shortest."""

from .engines.options import Options
from .formats.moves import IllegalMove, replay
from .formats.results import write_name
from .model import Frozen
from .model.cells import Cell
from .model.errors import MAX_LIMIT, PuzzleError, counted, printable
from .model.puzzle import Puzzle, check_puzzle
from .model.result import GAVE_UP
from .model.round import Round
from .solve import Moves, Problem

QUICK_SECONDS = 3.0
FIELDS = ("name", "valid", "length", "shortest", "lower_bound", "failed_move", "robots", "message")


class Verdict(Frozen):
    """What ``verify`` found. Immutable, hashable and picklable.

    ``length`` counts the moves that could be made, ``robots`` is where they lead, and
    ``failed_move`` is the first that could not, from 1. For ``valid`` moves no solution is shorter
    than ``lower_bound``, which is also ``shortest`` unless the search gave up.
    """

    name: str | None
    valid: bool
    length: int
    shortest: int | None
    lower_bound: int | None
    failed_move: int | None
    message: str
    _robots: tuple[tuple[str, Cell], ...]
    _shown = FIELDS

    def __init__(self, played: Round, message: str, **known: object) -> None:
        fields = dict.fromkeys(FIELDS) | {"name": played.puzzle.name, "valid": False}
        fields |= {"length": len(played.moves), "_robots": tuple(played.robots.items())}
        self.__dict__.update(fields, message=printable(message), **known)

    @property
    def robots(self) -> dict[str, Cell]:
        """The cell of each robot, in a new dictionary."""
        return dict(self._robots)

    def _identity(self) -> tuple[object, ...]:
        return self.name, self.failed_move, self.message, frozenset(self._robots)


def verify(
    puzzle: Puzzle,
    moves: Moves,
    *,
    timeout: float | None = QUICK_SECONDS,
    max_memory: int | str | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
) -> Verdict:
    """Replay moves in any notation, and if they solve the puzzle, search for fewer.

    Moves that cannot be read or made give a verdict that is not ``valid``. The options are those
    of ``solve``.
    """
    options = Options(timeout, max_memory, engine, jobs)
    check_puzzle(puzzle)
    try:
        played = replay(puzzle, moves)
    except PuzzleError as error:
        return refusal(puzzle, error)
    return judge(played, options)


def refusal(puzzle: Puzzle, error: PuzzleError) -> Verdict:
    """Return the verdict on moves that could not be read or made."""
    if isinstance(error, IllegalMove):
        return Verdict(error.played, f"not solved: {error.cause}", failed_move=error.number)
    return Verdict(Round(puzzle), f"cannot read the moves: {error}")


def judge(played: Round, options: Options) -> Verdict:
    """Return the verdict on moves that have been made, searching for fewer if they solve it."""
    if fault := played.fault(write_name):
        return Verdict(played, f"not solved: {fault}")
    length = len(played.moves)
    shortest, bound, best = _shortest(played.puzzle, length, options) if length else (0, 0, None)
    if shortest is None and best is not None:
        rest = f"the shortest has {bound} to {best}; the search gave up there"
    elif shortest is None:
        rest = f"the shortest has at least {bound}; the search gave up there"
    elif shortest == length:
        rest = "no solution is shorter"
    else:
        rest = f"{length - shortest} more than the shortest, which has {shortest}"
    message = f"solved in {counted(length, 'move')}: {rest}"
    return Verdict(played, message, valid=True, shortest=shortest, lower_bound=bound)


def _shortest(puzzle: Puzzle, length: int, options: Options) -> tuple[int | None, ...]:
    """Search below a solution of this length. Return the optimum, if it is found, and bounds."""
    shorter = puzzle.replace(limit=min(length - 1, MAX_LIMIT))
    result = Problem(shorter, options.engine).solve(options)
    if result.status == GAVE_UP:
        return None, result.lower_bound, result.upper_bound
    shortest = length if result.length is None else result.length
    return shortest, shortest, None
