"""Plays written moves on a puzzle, and says which one fails."""

from __future__ import annotations

from ...model.errors import PuzzleError, quote
from ...model.puzzle import check_puzzle
from ...model.result import Move
from ...model.round import Round
from .detect import read_text
from .plain import write_name
from .values import read_moves
from .words import robots_called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.puzzle import Puzzle
    from ...model.round import Slide
    from .intent import Intent

_LONGEST_NAME = 40


class IllegalMove(PuzzleError):
    """A move that cannot be made. ``number`` counts from 1; ``played`` is the round before it."""

    def __init__(self, cause: str, number: int, played: Round) -> None:
        super().__init__(cause)
        self.args = cause, number, played
        self.number = number
        self.played = played


def replay(puzzle: Puzzle, moves: object) -> Round:
    """Make the moves, whatever the limit and wherever they end.

    ``moves`` is text in any notation, or an iterable of ``Move`` values, ``(robot, direction)``
    pairs, moves as our JSON has them, or strings. The first that cannot be made raises
    ``IllegalMove``; what cannot be read as moves at all raises a plain ``PuzzleError``.
    """
    played = Round(check_puzzle(puzzle))
    for number, intent in enumerate(read_moves(moves, lambda text: read_text(text, puzzle)), 1):
        robots = robots_called(intent.robot, puzzle.robots)
        robot = robots[0] if len(robots) == 1 else intent.robot
        if len(robots) == 1:
            slide = played.slide(robot, intent.direction)
            cause = _objection(played, robot, intent, slide)
        elif robots:
            cause = f"{quote(robot)} could be {_listed(robots, 'or')}: write the name in full"
        else:
            cause = f"there is no robot {quote(robot)}, only {_listed(list(puzzle.robots), 'and')}"
        if cause:
            label = f"move {number} ({_shown(robot)} {intent.direction})"
            raise IllegalMove(f"{label}: {cause}", number, played)
        played.move(robot, intent.direction, slide)
    return played


def _objection(played: Round, robot: str, intent: Intent, slide: Slide) -> str | None:
    if slide.fault and (slide.stretches or not intent.may_stand):
        return slide.fault
    if intent.check is None:
        return None
    return intent.check(
        Move(robot, intent.direction, slide.start, slide.end), played.robots.values()
    )


def _shown(name: str) -> str:
    return write_name(name) if len(name) <= _LONGEST_NAME else quote(name)


def _listed(names: list[str], conjunction: str) -> str:
    *others, last = map(_shown, names)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
