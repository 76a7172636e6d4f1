"""``ricochet survey``."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any

from ..batch.executors import Chunks
from ..batch.pool import Pool
from ..engines import has_core
from ..engines.options import Options
from ..engines.task import FOUND
from ..formats import decode
from ..formats.changes import ANY_PRINTED
from ..model.errors import PuzzleError, counted
from ..model.puzzle import Puzzle
from ..model.result import SOLVED
from ..surveys import FIELDS, memory_needed, obstacle
from ..surveys.reports import Report, digest, lead_for, one_line, report, restored
from .files import append_line, is_same_file, write_file
from .inputs import Case, read_cases
from .output import Progress, complain
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings

# Puzzles are read as far as they have arrived, so that the progress bar knows their number.
_SURVEYS_READ_AHEAD = 1 << 15
_OPENING = '{"status": '  # Every line of ``--json`` begins with this.


def run(settings: Settings) -> int:
    """Print each survey as it is finished, and for several boards the longest length of all."""
    with settings.cluster() as executor, Progress(is_steady=True) as progress:
        surveys = _Surveys(settings, progress, executor)
        try:
            for case, puzzle in _puzzles(settings, surveys):
                surveys.waiting.append((case, puzzle))
                if len(surveys.waiting) == _SURVEYS_READ_AHEAD:
                    surveys.catch_up()
        except PuzzleError:
            surveys.catch_up()  # The answers before a bad puzzle are still printed.
            raise
        surveys.catch_up()
    if len(surveys.boards) > 1 and surveys.longest:
        complain(surveys.record())
    return EXIT_ANSWERED if surveys.finished == surveys.printed else EXIT_GAVE_UP


class _Surveys:
    """Makes the ``waiting`` surveys, or finds them in the file of ``--resume``, and prints them."""

    def __init__(self, settings: Settings, progress: Progress, executor: Executor | None) -> None:
        self.waiting: list[tuple[Case, Puzzle]] = []
        self.printed = self.finished = 0
        self.boards: set[int] = set()  # The numbers of the cases that are printed.
        self.longest: list[Report] = []  # Those with the longest length so far.
        self._settings, self._progress, self._executor = settings, progress, executor
        self._saved = {} if settings.resume is None else _read_saved(settings.resume)

    def catch_up(self) -> None:
        """Print all that are waiting, in order."""
        taken, self.waiting = self.waiting, []
        earlier = [self._earlier(puzzle) for _, puzzle in taken]
        new = [puzzle for (_, puzzle), found in zip(taken, earlier, strict=True) if not found]
        self._progress.total = self._progress.done + len(new)
        self._progress.resume()
        with self._pool(new) as pool:
            made = pool.map(new)
            for (case, _), found in zip(taken, earlier, strict=True):
                self._print(case, found or self._kept(case, next(made)))
        self._progress.pause()

    def record(self) -> str:
        """Say what the longest length is, and how many positions have it."""
        moves = counted(self.longest[0].fields["longest"], "move")
        count = counted(sum(found.fields["counts"][-1] for found in self.longest), "position")
        hardest = [puzzle for found in self.longest for puzzle in found.hardest]
        examples = " ".join(map(one_line, hardest[: self._settings.hardest]))
        surveys = counted(self.finished, "finished survey")
        return f"the longest in {surveys} is {moves}, from {count}: {examples}".removesuffix(": ")

    def _earlier(self, puzzle: Puzzle) -> Report | None:
        saved = self._saved.get(digest(puzzle))
        return restored(saved, puzzle, self._settings.hardest) if saved else None

    def _pool(self, puzzles: list[Puzzle]) -> Pool:
        """Put as many surveys side by side as fit the memory: that beats sharing threads."""
        options, together = self._settings.options(self._progress.watch), 1
        if self._executor is None and len(puzzles) > 1 and _is_compiled(options):
            needs = max(memory_needed(puzzle, options.engine) for puzzle in puzzles)
            together = max(min(options.jobs, len(puzzles), options.max_memory // needs), 1)
        threads = 1 if self._executor else options.jobs // together
        work = partial(report, self._settings.hardest, threads)
        options = options if self._executor else options.replace(jobs=together)
        pool = Pool(work, options)
        if self._executor or together > 1:
            pool.workers = Chunks(work, options, self._executor)
        return pool

    def _kept(self, case: Case, found: Report) -> Report:
        self._progress.done += 1
        if self._settings.resume is not None and found.status == FOUND:
            append_line(self._settings.resume, case.as_json(found.as_object()))
        return found

    def _print(self, case: Case, found: Report) -> None:
        if self._settings.json:
            self._progress.print(case.as_json(found.as_object()))
        else:
            text = found.as_text(shutil.get_terminal_size().columns)
            self._progress.print(f"\n{text}" if self.printed else text)
        self.boards.add(case.number)
        self.printed += 1
        self.finished += found.status == FOUND
        if (length := found.fields["longest"]) is not None:
            record = self.longest[0].fields["longest"] if self.longest else length
            if length > record:
                self.longest.clear()
            if length >= record:
                self.longest.append(found)


def _is_compiled(options: Options) -> bool:
    """Whether threads can help, which they cannot while the Python engine holds the GIL."""
    return has_core() and options.engine != "python"


def _read_saved(path: str) -> dict[str, dict[str, Any]]:
    """Return the finished surveys of a file by their digests, and make it ready for more lines."""
    if is_same_file(sys.stdout, path):
        raise PuzzleError(
            "--resume adds to this file itself: send the output elsewhere", source=path
        )
    text = decode(Path(path).read_bytes()) if os.path.isfile(path) else ""
    saved, lines = {}, [line.strip() for line in text.rstrip().split("\n")]
    if _OPENING.startswith(lines[-1][: len(_OPENING)]) and not _is_json(lines[-1]):
        lines.pop()  # The interruption cut this line short.
    for number, line in enumerate(lines, 1):
        if not line or line.startswith(("ricochet: ", "nohup: ")):  # Errors went to the file too.
            continue
        try:
            data = json.loads(line)
            found = {key: data[key] for key in FIELDS} | {"hardest": [*data["hardest"]]}
            if found["status"] == SOLVED:
                saved[data.get("digest")] = found
        except (ValueError, TypeError, KeyError, RecursionError):
            raise PuzzleError("expected a line of `survey --json`", number, path) from None
    write_file(path, "".join(f"{line}\n" for line in lines))
    return saved


def _is_json(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _puzzles(settings: Settings, surveys: _Surveys) -> Iterator[tuple[Case, Puzzle]]:
    is_all = (settings.target or "").strip().lower() == "all"
    if is_all:  # Any one of them completes a file that holds just a board.
        settings.target = ANY_PRINTED
    # A survey puts the robots everywhere, so it matters only how many there are, and the target.
    for case in read_cases(
        settings, surveys.catch_up, lambda it: it.cells and not it.changes_count
    ):
        if cause := obstacle(case.puzzle):
            raise case.locate(PuzzleError(cause))
        for puzzle in _for_each_target(case.puzzle) if is_all else [case.puzzle]:
            yield case, puzzle


def _for_each_target(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Yield the puzzle with each of its board's printed targets, and named after that target."""
    for name, cell in puzzle.board.targets.items():
        yield puzzle.replace(target=cell, lead=lead_for(name, puzzle), name=name)
