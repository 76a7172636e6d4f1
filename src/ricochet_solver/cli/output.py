"""Which way to print an answer."""

from __future__ import annotations

import os
import sys

from ..model.errors import PuzzleError
from ..model.result import FIELDS
from ..text.results import fields_of, length, with_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ..model.puzzle import Puzzle
    from ..model.result import Move, Result
    from ..model.round import Round
    from .inputs import Case
    from .progress import Progress
    from .settings import Settings


def choose_style(settings: Settings) -> Callable[[Result, Case], str]:
    """The function that spells a result as the options ask."""
    if settings.json:
        return lambda result, case: as_json(fields_of(result, FIELDS), case)
    if settings.show:
        return lambda result, case: drawing(case, result)
    if plan := settings.plan:
        return lambda result, case: _as_plan(result, case, plan)
    if settings.moves or settings.all:
        return lambda result, case: with_moves(result)
    return lambda result, case: length(result)


def as_json(fields: dict[str, object], case: Case) -> str:
    """One line, which also says where the puzzle came from."""
    import json

    return json.dumps({**fields, "source": f"{case.source}:{case.line}", "case": case.number})


def drawing(case: Case, result: Result | None, played: Round | None = None) -> str:
    """The board, to fit the terminal."""
    from shutil import get_terminal_size

    from ..render.terminal import draw_text

    size = {}
    # Not in a pipe, even with LINES set: any parent process that uses readline exports that.
    if sys.stdout.isatty():
        columns, lines = get_terminal_size()
        size = {"columns": columns, "lines": lines - 1}  # the prompt takes one
    return draw_text(case.puzzle, result, played, colour=wants_colour(), **size)


def wants_colour() -> bool:
    """Colour is for terminals. ``NO_COLOR`` turns it off, and else ``FORCE_COLOR`` on."""
    if os.environ.get("NO_COLOR"):
        return False
    shows_it = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if sys.platform == "win32" and shows_it:
        from .windows import turn_on_colour

        shows_it = turn_on_colour()
    if forced := os.environ.get("FORCE_COLOR"):
        return forced.lower() not in ("0", "false")
    return shows_it


def note_answer(progress: Progress, puzzle: Puzzle, moves: Iterable[Move] | None) -> None:
    """Tell a player at the terminal if a solution would not count at the table."""
    if not progress.on_terminal or moves is None:
        return
    from ..model.round import breaks_the_rulebook

    if breaks_the_rulebook(puzzle, moves):
        progress.note("the rulebook wants the robot to turn on its way: use --rule turn")


def _as_plan(result: Result, case: Case, format: str) -> str:
    from ..text.plans import write_plan

    try:
        return write_plan(result, format, f"{case.source}:{case.line}")
    except PuzzleError as error:
        raise case.blame(error) from None
