"""``ricochet solve``."""

from __future__ import annotations

from collections import deque

from ..batch import Batch
from ..engines.task import FOUND
from ..model.errors import PuzzleError
from ..model.result import GAVE_UP
from ..problem import Problem
from .inputs import Case, read_cases
from .output import choose_style, note_answer
from .progress import Progress
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from concurrent.futures import Executor

    from ..engines.task import Outcome
    from ..model.result import Result
    from ..model.round import Round


def run(settings: Settings) -> int:
    """Answer each puzzle as it is read."""
    if settings.all and settings.simplest and not settings.distinct:
        raise PuzzleError(
            "--simplest gives one solution: --all --distinct lists them simplest first"
        )
    settings.all |= settings.distinct
    if settings.scheduler is None:
        return _answer(settings, None)
    if settings.all:
        raise PuzzleError("--all lists its solutions on this machine: leave out --scheduler")
    from .cluster import on_cluster

    return on_cluster(settings, _answer)


def _answer(settings: Settings, executor: Executor | None) -> int:
    with Progress(settings.inputs) as progress:
        printer = _Printer(settings, progress)
        if settings.all:
            _list_all(settings, printer)
        else:
            _solve_each(settings, printer, executor)
    return printer.status


class _Printer:
    def __init__(self, settings: Settings, progress: Progress) -> None:
        self.progress = progress
        self.status = EXIT_ANSWERED
        self._style = choose_style(settings)
        self._parts_puzzles = settings.all and not settings.json
        self._parts_results = settings.show
        self._last: Case | None = None
        # In most contest cases, naming the moves takes about as long as finding them.
        self.needs_moves = progress.on_terminal or bool(
            settings.json or settings.show or settings.plan or settings.moves or settings.simplest
        )

    def print(self, result: Result, case: Case) -> None:
        text = self._style(result, case)
        if self._last and (self._parts_results or (self._parts_puzzles and case is not self._last)):
            text = "\n" + text
        self.progress.print(text)
        if case is not self._last:
            self._last = case
            self.progress.done += 1
            self.progress.place = case.source, case.line
        if result.status == GAVE_UP:
            self.status = EXIT_GAVE_UP
        note_answer(self.progress, case.puzzle, result.moves)


def prepare(
    case: Case, settings: Settings, progress: Progress, played: Round | None = None
) -> Problem:
    """Make a case ready for its engine, and start the clock of the progress line."""
    progress.resume()
    try:
        return Problem(case.puzzle, settings.engine, played)
    except PuzzleError as error:
        raise case.blame(error) from None


def _list_all(settings: Settings, printer: _Printer) -> None:
    options = settings.options(printer.progress.watch)
    for case in read_cases(settings, printer.progress.pause):
        for result in prepare(case, settings, printer.progress).solutions(
            options, settings.distinct
        ):
            printer.print(result, case)


def _solve_each(settings: Settings, printer: _Printer, executor: Executor | None) -> None:
    waiting: deque[Case] = deque()
    options = settings.options(printer.progress.watch)

    def print_all(outcomes: Iterable[tuple[Problem, Outcome]]) -> None:
        for problem, outcome in outcomes:
            case = waiting.popleft()
            if outcome.status == FOUND and not printer.needs_moves:
                printer.progress.print(str(outcome.bound))
                continue
            result = problem.result(outcome)
            if settings.simplest or settings.show:
                result = problem.simplified(result, options, at_all_costs=settings.simplest)
            printer.print(result, case)

    def catch_up() -> None:
        print_all(batch.drain())
        printer.progress.pause()

    def problems() -> Iterator[Problem]:
        try:
            for case in read_cases(settings, catch_up):
                waiting.append(case)
                yield prepare(case, settings, printer.progress)
        except PuzzleError:
            catch_up()  # a bad puzzle loses none of the answers before it
            raise

    with Batch(options, executor) as batch:
        for problem in problems():
            print_all(batch.put(problem))
        catch_up()
