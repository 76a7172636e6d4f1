"""``ricochet stress``: find a contest case that another program fails, and shrink it."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..formats import dumps
from ..formats.results import with_moves
from ..generator.suite import stress_cases
from ..model.errors import PuzzleError, counted, printable, quote
from ..model.result import NO_SOLUTION
from ..solve import solve
from ..stress import CRASH, FLOOD, MOST_OUTPUT, TIME_OUT, UNREADABLE, Judge, Run
from .output import Progress, complain
from .settings import EXIT_ANSWERED, EXIT_NOT_VERIFIED, Settings

DEFAULT_COUNT, DEFAULT_TIMEOUT = 2000, 5.0
_SHRINKING_SECONDS = 30  # A time-out is shrunk for only this long, as each step waits for another.
_REPEATS = 4  # The last case is run this often again, to show up a program whose answers vary.
_ERROR_LINES = 5  # So many lines are shown from the end of the program's standard error.


def run(settings: Settings) -> int:
    """Print the shrunk case as contest input, and all else on standard error."""
    count = settings.count or DEFAULT_COUNT
    seed = os.urandom(3).hex() if settings.seed is None else settings.seed
    timeout = DEFAULT_TIMEOUT if settings.timeout is None else settings.timeout
    if not timeout:
        raise PuzzleError("--timeout must be more than 0")
    judge = Judge(settings.program, timeout, settings.options().jobs)
    with _signals_as_interrupts():
        with _counting(judge, count) as progress:
            try:
                failure = judge.first_failure(stress_cases(count, seed))
            except OSError as error:
                raise _cannot_run(settings.program[0], error) from None
        if failure is None:
            complain(f"passed {counted(progress.done, 'case')} (--seed {seed})")
            return EXIT_ANSWERED
        place = f"case {progress.done + 1} ({failure.case.name}, --seed {seed})"
        complain(f"{failure.fault} on {place}; shrinking it")
        _shrink_and_report(judge, failure)
    return EXIT_NOT_VERIFIED


def _shrink_and_report(judge: Judge, first: Run) -> None:
    """Report the smallest case that was found, even after Ctrl-C."""
    found, note = [first], "shrinking was cut short, so a smaller case may fail too"
    try:
        with _counting(judge, None):
            if first.fault == TIME_OUT:
                with suppress(TimeoutError):
                    for run in judge.shrink(first, _SHRINKING_SECONDS):
                        found.append(run)
                    note = ""
                # A case that is barely too slow among other runs may be quick enough alone.
                while len(found) > 1 and not judge.first([found[-1].case], first.is_like):
                    found.pop()
            else:
                for run in judge.shrink(first):
                    found.append(run)
                note = ""
                if judge.first([found[-1].case] * _REPEATS, lambda run: not run.is_like(first)):
                    note = "the program does not always fail in this way on this case"
                    if judge.jobs > 1:
                        note += "; if its runs share a file, give --jobs 1"
    finally:
        print(dumps(found[-1].case, "contest"), flush=True)
        if sys.stderr:
            print(*map(printable, _report(found[-1], judge.timeout)), sep="\n", file=sys.stderr)
        if note:
            complain(note)


def _report(failure: Run, timeout: float) -> Iterator[str]:
    output = failure.output.decode(errors="replace").strip()
    came = quote(output) if output else "no output"
    if failure.fault == CRASH:
        came += f", and then {_ending(failure.status)}"
    elif failure.fault == TIME_OUT:
        came += f", and it was still running after {timeout:g} s (--timeout)"
    elif failure.fault == FLOOD:
        came += f", and it was ended after {MOST_OUTPUT >> 20} MiB"
    elif failure.fault == UNREADABLE:
        came += ", but a judge takes only one number or NO SOLUTION"
    yield f"expected: {failure.expected}"
    yield f"got:      {came}"
    result = solve(failure.case.replace(limit=None), timeout=1, simplest=True)
    if result.length:
        over = "" if failure.expected.isdigit() else f" (over the limit of {failure.case.limit})"
        yield f"shortest: {with_moves(result)}{over}"
    elif result.status == NO_SOLUTION:
        yield "shortest: none, whatever the limit"
    for line in failure.errors.decode(errors="replace").strip().splitlines()[-_ERROR_LINES:]:
        yield f"stderr:   {line[:200]}"


def _ending(status: int) -> str:
    if status < 0:
        return f"signal {-status} ({signal.strsignal(-status)})"
    return f"exit status {status if status < 1 << 16 else hex(status)}"  # Windows' codes are hex.


def _cannot_run(name: str, error: OSError) -> PuzzleError:
    cause = f"cannot run {quote(name)}: {error.strerror}"
    if os.path.isfile(name):
        remedy = "give an executable, or a script after its interpreter, as in python3 solve.py"
        if isinstance(error, FileNotFoundError) and not os.path.dirname(name):
            remedy = f"write {os.path.join(os.curdir, name)} for the file in this folder"
        return PuzzleError(cause, remedy=remedy)
    if " " in name and isinstance(error, FileNotFoundError):
        return PuzzleError(cause, remedy="there is no shell, so give each word as an argument")
    return PuzzleError(cause)


@contextmanager
def _counting(judge: Judge, total: int | None) -> Iterator[Progress]:
    """Show the judge's runs as progress."""

    def count() -> None:
        progress.done += 1

    with Progress(total=total) as progress:
        judge.count = count
        progress.resume()
        yield progress


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """Let `kill` or a closed terminal act as Ctrl-C, which ends the program's runs too."""
    names = "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
