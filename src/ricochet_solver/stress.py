"""Stress testing: run someone's program on contest cases as a judge would, and shrink a failure."""

import os
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from math import inf
from threading import TIMEOUT_MAX, Event, Thread
from time import monotonic
from typing import IO, NamedTuple

from .formats import dumps, parse
from .formats.results import length
from .model.puzzle import Puzzle
from .model.result import GAVE_UP
from .solve import solve

WRONG, UNREADABLE = "wrong answer", "unreadable output"
CRASH, TIME_OUT, FLOOD = "crash", "time-out", "too much output"
MOST_OUTPUT = 1 << 20  # A program is ended once it has printed this many bytes.
_KEPT_ERRORS = 1 << 12  # So many bytes are kept from the end of its standard error.
_QUEUED = 4  # Cases for each job. The other jobs go on with them while one case takes long.
_LONGEST_WAIT = 0.1  # On Windows, Ctrl-C is noticed only between waits.


class Run(NamedTuple):
    """What a program did on a case. The ``fault`` is ``None`` if it passed.

    The exit ``status`` is that of a crash, and 0 otherwise.
    """

    case: Puzzle
    expected: str
    fault: str | None
    status: int
    output: bytes
    errors: bytes

    def is_like(self, other: "Run") -> bool:
        """Whether two runs went the same way."""
        return (self.fault, self.status) == (other.fault, other.status)


class Judge:
    """Runs a ``command`` on one case at a time, ``jobs`` at once, for ``timeout`` seconds each.

    It calls ``count`` after each run that it does not return.
    """

    def __init__(self, command: Sequence[str], timeout: float, jobs: int) -> None:
        self.command, self.timeout, self.jobs = command, timeout, jobs
        self.count: Callable[[], object] = lambda: None

    def first_failure(self, cases: Iterable[Puzzle]) -> Run | None:
        """Return the run of the first case that fails, if any does.

        A time-out counts only if it happens again with no other run to compete with.
        """
        cases, unjudged = iter(cases), deque[Puzzle]()

        def remaining() -> Iterator[Puzzle]:
            yield from [*unjudged]
            for case in cases:
                unjudged.append(case)
                yield case

        def has_failed(run: Run) -> bool:
            unjudged.popleft()
            return run.fault is not None

        while run := self.first(remaining(), has_failed):
            if run.fault != TIME_OUT:
                return run
            if run := self.first([run.case], lambda again: again.fault is not None):
                return run
        return None

    def shrink(self, run: Run, seconds: float = inf) -> Iterator[Run]:
        """Yield runs that fail in the same way on ever smaller cases, until no step gives one.

        It raises `TimeoutError` if that takes longer than ``seconds``.
        """
        deadline = monotonic() + seconds

        def is_alike(other: Run) -> bool:
            if monotonic() > deadline:
                raise TimeoutError
            return other.is_like(run)

        at = 0
        while True:
            # The steps before the last that worked have been tried just now, so they come last.
            cases = smaller(run.case)
            found = self.first(cases[at:] + cases[:at], is_alike)
            if found is None:
                return
            run, at = found, cases.index(found.case)
            yield run

    def first(self, cases: Iterable[Puzzle], is_wanted: Callable[[Run], bool]) -> Run | None:
        """Return the first wanted run, in the order of the cases. No program outlives the call."""
        cases = iter(cases)
        queue, stops = deque[Future[Run]](), deque[Event]()
        pool = ThreadPoolExecutor(self.jobs)
        try:
            while True:
                has_room = len(queue) < _QUEUED * self.jobs and not (queue and queue[0].done())
                if has_room and (case := next(cases, None)):
                    stops.append(Event())
                    queue.append(pool.submit(self._run, case, _answer(case), stops[-1]))
                elif not queue:
                    return None
                elif wait(islice(queue, 1), _LONGEST_WAIT).done:
                    stops.popleft()
                    if is_wanted(run := queue.popleft().result()):
                        return run
                    self.count()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for stop in stops:
                stop.set()
            pool.shutdown()

    def _run(self, case: Puzzle, expected: str, stop: Event) -> Run:
        """Run the program until it exits, floods or times out, or until ``stop`` is set."""
        process, output, errors = _start(self.command, case), bytearray(), bytearray()

        def read_output(data: bytes) -> None:
            output.extend(data[: MOST_OUTPUT - len(output)])
            if len(output) == MOST_OUTPUT:
                stop.set()

        def read_errors(data: bytes) -> None:
            errors[:] = (errors + data)[-_KEPT_ERRORS:]

        def await_exit() -> None:
            process.wait()
            stop.set()

        try:
            threads = [
                Thread(target=_read, args=(process.stdout, read_output), daemon=True),
                Thread(target=_read, args=(process.stderr, read_errors), daemon=True),
                Thread(target=await_exit, daemon=True),
            ]
            for thread in threads:
                thread.start()
            is_in_time = stop.wait(min(self.timeout, TIMEOUT_MAX))
        finally:
            _end(process)
        for thread in threads:
            thread.join(1)  # A child that has escaped may hold a pipe open for ever.

        fault, words = None, output.split()
        if len(output) == MOST_OUTPUT:
            fault = FLOOD
        elif not is_in_time:
            fault = TIME_OUT
        elif process.returncode:
            fault = CRASH
        elif words != expected.encode().split():
            is_number = len(words) == 1 and words[0].removeprefix(b"-").isdigit()
            fault = WRONG if is_number or words == [b"NO", b"SOLUTION"] else UNREADABLE
        status = process.returncode if fault == CRASH else 0
        return Run(case, expected, fault, status, bytes(output), bytes(errors))


def smaller(case: Puzzle) -> list[Puzzle]:
    """List the cases that are one step smaller, all within the statement's bounds.

    A step takes away a helper, a row, a column or a block, or lowers the limit. A helper may also
    turn into a block, as many a helper only stands in the way.
    """
    rows = dumps(case, "contest").split()[4:]
    text, columns = " ".join(rows), range(case.width)
    helpers = [mark for mark in "432" if mark in text]
    boards = [text.replace(helper, mark) for mark in ".W" for helper in helpers]
    boards += [" ".join(rows[:at] + rows[at + 1 :]) for at in range(case.height)]
    boards += [" ".join(row[:at] + row[at + 1 :] for row in rows) for at in columns]
    boards += [f"{text[:at]}.{text[at + 1 :]}" for at, mark in enumerate(text) if mark == "W"]
    steps = [(text, limit) for limit in range(1, case.limit or 1)]
    steps += [(board, case.limit or 1) for board in boards if "1" in board and "X" in board]
    return [_case(board, limit) for board, limit in dict.fromkeys(steps)]


def _case(board: str, limit: int) -> Puzzle:
    """Make a case of rows with spaces between them, numbering its robots without gaps."""
    robots, rows = "".join(sorted(filter(str.isdigit, board))), board.split()
    board = board.translate(str.maketrans(robots, "1234"[: len(robots)]))
    return parse(f"{len(robots)} {len(rows[0])} {len(rows)} {limit} {board}", format="contest")


def _answer(case: Puzzle) -> str:
    """Return the line that a right program prints."""
    if (result := solve(case)).status == GAVE_UP:
        raise MemoryError  # The search has no other budget.
    return length(result)


def _start(command: Sequence[str], case: Puzzle) -> subprocess.Popen[bytes]:
    """Start the program in a process group of its own, with the whole case waiting for it."""
    theirs, ours = os.pipe()
    with open(theirs, "rb") as stdin:
        with open(ours, "wb") as pipe:  # A case is far smaller than any pipe's buffer.
            pipe.write(f"{dumps(case, 'contest')}\n".encode())
        return subprocess.Popen(
            command,
            bufsize=0,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=sys.platform != "win32",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )


def _read(pipe: IO[bytes], take: Callable[[bytes], None]) -> None:
    with pipe:
        while data := pipe.read(1 << 16):
            take(data)


def _end(process: subprocess.Popen[bytes]) -> None:
    """End a program and its children. Windows knows those only while their parent lives."""
    with suppress(OSError):  # All may have ended already.
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()
