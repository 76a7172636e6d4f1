"""``ricochet solve``, which is also what a judge's ``ricochet < FILE`` runs."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING

from .. import engines
from ..engines.task import FOUND, NOT_FOUND, Outcome
from ..model.errors import PuzzleError
from ..model.result import FIELDS, GAVE_UP, NO_SOLUTION, STATUS_WORDS, Result
from ..solve import Problem
from .inputs import Case, any_doubt, prepare, read_cases
from .output import Progress
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Reading and searching push each other out of the processor's caches, so small puzzles are read
# some dozens at a time, as far as they have arrived. Reading these takes about a millisecond.
_CELLS_READ_AHEAD = 1 << 13


def run(settings: Settings) -> int:
    """Answer each puzzle as it is read."""
    if settings.all and settings.simplest and not settings.distinct:
        raise PuzzleError(
            "--simplest gives one solution: --all --distinct lists them simplest first"
        )
    settings.all |= settings.distinct
    if settings.all and settings.scheduler is not None:
        raise PuzzleError("--all lists its solutions on this machine: leave out --scheduler")
    with settings.cluster() as executor, Progress(settings.inputs) as progress:
        printer = _Printer(settings, progress)
        if settings.all:
            for case in read_cases(settings, progress.pause, any_doubt):
                problem = prepare(case, settings, progress)
                if case.doubts:
                    printer.print_doubted(case)
                    continue
                for result in problem.solutions(printer.options, settings.distinct):
                    printer.print_result(case, result)
        else:
            _solve_each(settings, printer, executor)
    return printer.status


def _solve_each(settings: Settings, printer: _Printer, executor: Executor | None) -> None:
    """Solve the first puzzle here. From the second on, a batch may spread them over threads."""
    options, batch, is_first = printer.options, None, True
    unsolved: list[tuple[Case, Problem]] = []
    in_batch = deque[Case]()

    def solve_unsolved() -> None:
        nonlocal batch, is_first, unsolved
        taken, unsolved = unsolved, []
        for case, problem in taken:
            if executor is None and (is_first or options.jobs == 1):
                is_first = False
                printer.print_outcome(case, problem, engines.run(problem.task, options))
                continue
            if batch is None:
                from ..batch import Batch

                batch = stack.enter_context(Batch(options, executor))
            in_batch.append(case)
            print_all(batch.put(problem))

    def print_all(outcomes: Iterable[tuple[Problem, Outcome]]) -> None:
        for problem, outcome in outcomes:
            printer.print_outcome(in_batch.popleft(), problem, outcome)

    def catch_up() -> None:
        solve_unsolved()
        print_all(batch.drain() if batch else ())
        printer.progress.pause()

    def problems() -> Iterator[tuple[Case, Problem]]:
        try:
            for case in read_cases(settings, catch_up, any_doubt):
                if case.doubts:
                    catch_up()
                    printer.print_doubted(case)
                else:
                    yield case, prepare(case, settings, printer.progress)
        except (PuzzleError, OSError):
            catch_up()  # A bad puzzle loses none of the answers before it.
            raise

    with ExitStack() as stack:
        for case, problem in problems():
            unsolved.append((case, problem))
            if len(unsolved) * len(problem.task.cells) >= _CELLS_READ_AHEAD:
                solve_unsolved()
        catch_up()


class _Printer:
    """Prints answers in the style that the options ask for, and keeps the exit status."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self.progress = progress
        self.options = settings.options(progress.watch)
        self.status = EXIT_ANSWERED
        self._settings = settings
        self._last: Case | None = None
        self._needs_moves = bool(
            settings.json or settings.show or settings.plan or settings.moves or settings.simplest
        )

    def print_outcome(self, case: Case, problem: Problem, outcome: Outcome) -> None:
        """Print the answer of one search."""
        # In most contest cases, naming the moves would take about as long as finding them.
        if outcome.status in (FOUND, NOT_FOUND) and not self._needs_moves:
            is_solved = outcome.status == FOUND
            self._print(case, str(outcome.bound) if is_solved else STATUS_WORDS[NO_SOLUTION])
            return
        result, simplest = problem.result(outcome), self._settings.simplest
        if simplest or self._settings.show:
            result = problem.simplified(result, self.options, required=simplest)
        self.print_result(case, result)

    def print_doubted(self, case: Case) -> None:
        """Print the answer for a photo with open doubts, if it holds for every reading."""
        from .doubts import solutions_of

        self.progress.resume()
        for result in solutions_of(case, self._settings, self.options):
            self.print_result(case, result)

    def print_result(self, case: Case, result: Result) -> None:
        """Print one result. A blank line parts drawings, and the lists of ``--all``."""
        settings = self._settings
        is_new_list = settings.all and not settings.json and case is not self._last
        gap = "\n" if self._last and (settings.show or is_new_list) else ""
        self._print(case, gap + self._spell(case, result))
        if result.status == GAVE_UP:
            self.status = EXIT_GAVE_UP

    def _print(self, case: Case, text: str) -> None:
        self.progress.print(text)
        if case is not self._last:
            self._last = case
            self.progress.done += 1
            self.progress.place = case.source, case.line

    def _spell(self, case: Case, result: Result) -> str:
        from ..formats.results import fields_of, length, with_moves

        settings = self._settings
        if settings.json:
            return case.as_json(fields_of(result, FIELDS))
        if settings.show:
            from .draw import drawing

            return drawing(case, result)
        if settings.plan:
            from ..formats.plans import write_plan

            try:
                return write_plan(result, settings.plan, f"{case.source}:{case.line}")
            except PuzzleError as error:
                raise case.locate(error) from None
        return with_moves(result) if settings.moves or settings.all else length(result)
