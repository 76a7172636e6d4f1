"""``ricochet survey``."""

from __future__ import annotations

import shutil
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

from ..batch.executors import Chunks
from ..batch.pool import Pool
from ..engines.task import FOUND
from ..formats.changes import ANY_PRINTED
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..surveys.reports import for_each_target, report
from ..surveys.tables import obstacle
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
            faults.append(error)  # a bad puzzle loses none of the answers before it

    with Progress() as progress:
        work, options = partial(report, settings.hardest), settings.options(progress.watch)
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
    if is_all:  # any one completes a file that holds just a board
        settings.target = ANY_PRINTED
    for case in read_cases(settings, progress.pause):
        if cause := obstacle(case.puzzle):
            raise case.blame(PuzzleError(cause))
        for puzzle in for_each_target(case.puzzle) if is_all else [case.puzzle]:
            yield case, puzzle
