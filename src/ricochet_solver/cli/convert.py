"""``ricochet convert``."""

from collections.abc import Iterator

from ..formats import contest as statement
from ..formats import write_all
from ..formats.changes import without_stale_name
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from .inputs import Case, read_cases, read_one, replay_argument
from .output import Progress
from .settings import EXIT_ANSWERED, Settings


def run(settings: Settings) -> int:
    """Write each puzzle as it is read."""
    if settings.strict and settings.to != "contest":
        raise PuzzleError("--strict checks the contest's bounds: use it with --to contest")
    current: Case | None = None  # An error is about the case that is being written.

    def puzzles() -> Iterator[Puzzle]:
        nonlocal current
        one = settings.after is not None
        for case in [read_one(settings)] if one else read_cases(settings, progress.pause):
            progress.resume()
            puzzle = case.puzzle
            if settings.after is not None:
                puzzle = replay_argument(puzzle, settings.after).position()
            if settings.after or settings.target or settings.robot:
                puzzle = without_stale_name(puzzle)
            current = case
            yield statement.check(puzzle) if settings.strict else puzzle
            current = None
            progress.done, progress.place = progress.done + 1, (case.source, case.line)

    with Progress(settings.inputs) as progress:
        try:
            for text in write_all(puzzles(), settings.to or "json"):
                progress.print(text.removesuffix("\n"))
        except PuzzleError as error:
            raise current.locate(error) if current else error from None
    return EXIT_ANSWERED
