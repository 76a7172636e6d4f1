"""Judge an answer: whether its moves solve the puzzle, and how far they are from the shortest."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import TYPE_CHECKING

from .batch import Batch, solved
from .engines.options import Options
from .formats.moves import IllegalMove, NoSolution, final_answer, replay
from .formats.results import write_name
from .model import Frozen
from .model.cells import Cell
from .model.errors import MAX_LIMIT, PuzzleError, counted, printable, quote
from .model.puzzle import Puzzle, check_puzzle
from .model.result import GAVE_UP, NO_SOLUTION, Result
from .model.round import Round
from .solve import Moves, Problem

if TYPE_CHECKING:
    from concurrent.futures import Executor

QUICK_SECONDS = 3.0
FIELDS = ("name", "valid", "length", "shortest", "lower_bound", "failed_move", "robots", "message")
_UNREADABLE, _UNDECIDED = "cannot read the moves", "undecided"  # These begin their messages.
_MISSING = object()


class Verdict(Frozen):
    """What ``verify`` found. Immutable, hashable and picklable.

    ``length`` counts the moves that could be made, ``robots`` is where they lead, and
    ``failed_move`` is the first that could not, from 1. For ``valid`` moves, no solution is shorter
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

    @property
    def grade(self) -> str:
        """One word for the verdict.

        A valid answer is ``"shortest"``, or else just ``"valid"``. Any other is ``"illegal"``,
        ``"unsolved"``, ``"unreadable"`` or ``"undecided"``.
        """
        if self.valid:
            return (
                "shortest" if self.lower_bound is None or self.length == self.shortest else "valid"
            )
        if self.failed_move is not None:
            return "illegal"
        grades = {_UNREADABLE: "unreadable", _UNDECIDED: "undecided"}
        return grades.get(self.message.partition(":")[0], "unsolved")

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

    Moves that cannot be read or made give a verdict that is not ``valid``. ``NO SOLUTION`` is
    valid if the search proves it. The options are those of ``solve``.
    """
    options = Options(timeout, max_memory, engine, jobs)
    return Attempt(puzzle, moves).judge(options)


def verify_many(
    puzzles: Iterable[Puzzle],
    answers: Iterable[Moves | Mapping[str, object]],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = QUICK_SECONDS,
    max_memory: int | str | None = None,
    engine: str = "auto",
) -> Iterator[Verdict]:
    """Lazily yield what ``verify`` says of each puzzle's answer, in order.

    An answer may also be the value of ``"answer"`` in a dictionary. It is an error if puzzles or
    answers are left over. The options are those of ``solve_many``.
    """
    if isinstance(answers, (str, bytes, Mapping)):
        raise PuzzleError(f"answers must have one for each puzzle, but is {quote(answers)}")
    options = Options(timeout, max_memory, engine, jobs)
    judged = judge_all(attempts(puzzles, answers), options, Batch(options, executor))
    return (verdict for verdict, _ in judged)


class Attempt:
    """An answer that has been read and replayed. Its verdict is known, or waits for a search.

    ``answer`` may be a round that has been played, or the error that came of getting the answer.
    """

    def __init__(self, puzzle: Puzzle, answer: object) -> None:
        self.puzzle = check_puzzle(puzzle)
        self.verdict: Verdict | None = None
        self.unreadable: PuzzleError | None = None
        self.played: Round | None = None  # There is none for ``NO SOLUTION``.
        try:
            if isinstance(answer, PuzzleError):
                raise answer
            moves = final_answer(answer) if isinstance(answer, str) else answer
            self.played = moves if isinstance(moves, Round) else replay(puzzle, moves)
            if fault := self.played.fault(write_name):
                self.verdict = Verdict(self.played, f"not solved: {fault}")
        except NoSolution:
            pass
        except IllegalMove as error:
            message = f"not solved: {error.cause}"
            self.verdict = Verdict(error.played, message, failed_move=error.number)
        except PuzzleError as error:
            self.verdict, self.unreadable = Verdict(Round(puzzle), f"{_UNREADABLE}: {error}"), error

    def question(self) -> Puzzle:
        """Return the puzzle to search: for a solution, the one that allows only shorter ones."""
        if self.verdict or self.played is None:
            return self.puzzle
        return self.puzzle.replace(limit=min(max(len(self.played.moves) - 1, 0), MAX_LIMIT))

    def judge(self, options: Options) -> Verdict:
        """Return the verdict, searching if it needs that."""
        return self.verdict or self.given(Problem(self.question(), options.engine).solve(options))

    def given(self, result: Result) -> Verdict:
        """Return the verdict, given the result of the `question`."""
        if self.verdict:
            return self.verdict
        if self.played is None:
            return _on_no_solution(Round(self.puzzle), result)
        length, shortest, bound = len(self.played.moves), None, result.lower_bound
        if result.status == GAVE_UP:
            rest = _gave_up(result)
        else:
            shortest = bound = length if result.length is None else result.length
            more = f"{length - shortest} more than the shortest, which has {shortest}"
            rest = "no solution is shorter" if shortest == length else more
        message = f"solved in {counted(length, 'move')}: {rest}"
        return Verdict(self.played, message, valid=True, shortest=shortest, lower_bound=bound)


def _on_no_solution(start: Round, result: Result) -> Verdict:
    if result.status == NO_SOLUTION:
        return Verdict(start, "right: there is no solution", valid=True)
    if result.length is not None:
        message = f"not solved: there is a solution, and the shortest has {result.length}"
    elif result.best is not None:
        message = f"not solved: there is a solution, and {_gave_up(result)}"
    else:
        message = f"{_UNDECIDED}: if there is a solution, {_gave_up(result)}"
    return Verdict(start, message, shortest=result.length, lower_bound=result.lower_bound)


def _gave_up(result: Result) -> str:
    low, high = result.lower_bound, result.upper_bound
    length = f"at least {low}" if high is None else f"{low} to {high}"
    return f"the shortest has {length}; the search gave up there"


def attempts(puzzles: Iterable[Puzzle], answers: Iterable[object]) -> Iterator[Attempt]:
    """Replay each puzzle's answer, which may be in a dictionary."""
    for count, (puzzle, answer) in enumerate(zip_longest(puzzles, answers, fillvalue=_MISSING)):
        if puzzle is _MISSING:
            raise Unpaired(f"there are more answers than the {counted(count, 'puzzle')}")
        if answer is _MISSING:
            raise Unpaired(f"there are more puzzles than the {counted(count, 'answer')}")
        if isinstance(answer, Mapping):
            answer = answer.get("answer", PuzzleError('the object has no key "answer"'))
        yield Attempt(check_puzzle(puzzle), answer)


class Unpaired(PuzzleError):
    """The puzzles and the answers differ in number."""


def judge_all(
    attempts: Iterable[Attempt], options: Options, batch: Batch, solve_all: bool = False
) -> Iterator[tuple[Verdict, Result]]:
    """Yield each verdict, with the result of its question.

    Without ``solve_all``, a verdict that needs no search keeps its place with one of no moves.
    """
    waiting = deque[Attempt]()

    def questions() -> Iterator[Puzzle]:
        for attempt in attempts:
            waiting.append(attempt)
            is_needed = solve_all or not attempt.verdict
            yield attempt.question() if is_needed else attempt.puzzle.replace(limit=0)

    for result in solved(questions(), batch, options.engine):
        yield waiting.popleft().given(result), result
