"""``ricochet survey``."""

import shutil
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

from ..batch.executors import Chunks
from ..batch.pool import Pool
from ..engines.options import Options
from ..engines.task import FOUND, OUT_OF_MEMORY
from ..formats import dumps
from ..formats.changes import ANY_PRINTED
from ..formats.json_format import as_object
from ..model.errors import PuzzleError, counted, printable
from ..model.names import robot_for
from ..model.puzzle import Puzzle
from ..render.histogram import histogram_text
from ..surveys import FIELDS, Survey, count_positions, obstacle
from .inputs import Case, read_cases
from .output import Progress
from .settings import EXIT_ANSWERED, EXIT_GAVE_UP, Settings


def run(settings: Settings) -> int:
    """Print each survey as it is finished."""
    with settings.cluster() as executor:
        return _survey_each(settings, executor)


def _survey_each(settings: Settings, executor: Executor | None) -> int:
    status, waiting, faults = EXIT_ANSWERED, deque[Case](), list[PuzzleError]()

    def puzzles() -> Iterator[Puzzle]:
        try:
            for case, puzzle in _puzzles(settings, progress):
                waiting.append(case)
                progress.resume()
                yield puzzle
        except PuzzleError as error:
            faults.append(error)  # The answers before a bad puzzle are still printed.

    with Progress() as progress:
        work, options = partial(_report, settings.hardest), settings.options(progress.watch)
        with Pool(work, options) as pool:
            pool.workers = None if executor is None else Chunks(work, options, executor)
            for found in pool.map(puzzles()):
                case = waiting.popleft()
                if settings.json:
                    progress.print(case.as_json(found.as_object()))
                else:
                    text = found.as_text(shutil.get_terminal_size().columns)
                    progress.print(f"\n{text}" if progress.done else text)
                progress.done += 1
                status = status if found.status == FOUND else EXIT_GAVE_UP
    if faults:
        raise faults[0]
    return status


def _puzzles(settings: Settings, progress: Progress) -> Iterator[tuple[Case, Puzzle]]:
    is_all = (settings.target or "").strip().lower() == "all"
    if is_all:  # Any one of them completes a file that holds just a board.
        settings.target = ANY_PRINTED
    # A survey puts the robots everywhere, so it matters only how many there are, and the target.
    for case in read_cases(settings, progress.pause, lambda it: it.cells and not it.changes_count):
        if cause := obstacle(case.puzzle):
            raise case.locate(PuzzleError(cause))
        for puzzle in _for_each_target(case.puzzle) if is_all else [case.puzzle]:
            yield case, puzzle


class Report(NamedTuple):
    """What is printed of a survey. It has no tables, so it can come back from a cluster."""

    status: int  # The engine's status.
    seconds: float
    fields: dict[str, Any]
    puzzle: Puzzle
    hardest: list[Puzzle]
    needs: int  # What `memory_needed` returns.

    def after(self, first: "Report") -> "Report":
        """Add the time of an earlier try, which ran out of memory."""
        return self._replace(seconds=first.seconds + self.seconds)

    def as_object(self) -> dict[str, Any]:
        """Return the keys of ``--json``."""
        hardest = list(map(as_object, self.hardest))
        seconds = round(self.seconds, 7)
        return self.fields | {"seconds": seconds, "target": self._target(), "hardest": hardest}

    def as_text(self, columns: int) -> str:
        """Return a heading, the histogram, and each hardest position on a line of its own."""
        puzzle, fields, target = self.puzzle, self.fields, self._target()
        if not isinstance(target, str):
            target = f"{puzzle.lead or 'any'}@{puzzle.target[0]},{puzzle.target[1]}"
        robots = counted(len(puzzle.robots), "robot")
        lines = [printable(f"{target}: {count_positions(puzzle):,} positions of {robots}")]
        if fields["counts"] or fields["unsolvable"]:
            lines.append(histogram_text(fields["counts"], fields["unsolvable"], columns))
        if self.status == OUT_OF_MEMORY:
            lines.append(f"GAVE UP: out of memory; it needs {(self.needs >> 20) + 1}M or more")
        elif self.status != FOUND:
            lines.append("GAVE UP: out of time")
        elif self.hardest:
            which = f"{len(self.hardest):,} of {fields['counts'][-1]:,}"
            lines.append(f"hardest, with {counted(fields['longest'], 'move')} ({which}):")
        return "\n".join([*lines, *map(_one_line, self.hardest)])

    def _target(self) -> object:
        """Return the name of the printed target, or else its cell and robot."""
        puzzle = self.puzzle
        named = (name for name, cell in puzzle.board.targets.items() if cell == puzzle.target)
        fitting = [name for name in named if _lead_for(name, puzzle) == puzzle.lead]
        fitting.sort(key=lambda name: name != puzzle.name)  # A cell may have several.
        return next(iter(fitting), {"cell": puzzle.target, "robot": puzzle.lead})


def _report(hardest: int, puzzle: Puzzle, options: Options) -> Report:
    """Survey a puzzle, here or on a worker of the cluster."""
    found = Survey(puzzle, options)
    fields = {name: getattr(found, name) for name in FIELDS}
    return Report(
        found.ended,
        found.seconds,
        fields,
        found.puzzle.replace(name=puzzle.name),
        found.hardest(hardest),
        found.needs,
    )


def _for_each_target(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Yield the puzzle with each of its board's printed targets, and named after that target."""
    for name, cell in puzzle.board.targets.items():
        yield puzzle.replace(target=cell, lead=_lead_for(name, puzzle), name=name)


def _lead_for(target: str, puzzle: Puzzle) -> str | None:
    """Return a target's robot, or the first if that is absent: any lead gives the same survey."""
    lead = robot_for(target, puzzle.robots)
    return lead if lead is None or lead in puzzle.robots else next(iter(puzzle.robots))


def _one_line(puzzle: Puzzle) -> str:
    """Write a game ID if one stands for the same solutions, and otherwise JSON."""
    try:
        return dumps(puzzle, "id")
    except PuzzleError:
        return dumps(puzzle)
