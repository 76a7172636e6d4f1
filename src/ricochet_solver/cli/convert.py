"""``ricochet convert``."""

from __future__ import annotations

from collections.abc import Iterator

from ..formats import write_all
from ..formats.game_id import is_game_id
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from .inputs import Case, read_cases, read_one, replay_argument
from .notes import note_board
from .progress import Progress
from .settings import ANSWERED, Settings


def run(settings: Settings) -> int:
    """Write each puzzle as it is read."""
    current: Case | None = None  # the one being written, which an error is about

    def puzzles() -> Iterator[Puzzle]:
        nonlocal current
        one = settings.after is not None
        for case in [read_one(settings)] if one else read_cases(settings, progress.pause):
            progress.resume()
            note_board(progress, case.puzzle)
            puzzle = _next_round(case.puzzle, settings)
            current = case
            yield puzzle
            current = None
            progress.done, progress.place = progress.done + 1, (case.source, case.line)

    with Progress(settings.inputs) as progress:
        try:
            for text in write_all(puzzles(), settings.to or "json"):
                progress.print(text.removesuffix("\n"))
        except PuzzleError as error:
            raise current.blame(error) if current else error from None
    return ANSWERED


def _next_round(puzzle: Puzzle, settings: Settings) -> Puzzle:
    if settings.after is not None:
        puzzle = replay_argument(puzzle, settings.after).position()
    if (settings.after or settings.target) and is_game_id(puzzle.name or ""):
        return puzzle.replace(name=None)  # it would name the round before
    return puzzle
