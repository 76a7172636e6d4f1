"""ASP plans: ``go(red,east,1).`` facts, or what clingo prints."""

from __future__ import annotations

import re
from functools import reduce
from itertools import islice

from ...model.errors import PuzzleError, quote
from ..moves.intent import Intent
from ..moves.names import asp_names, asp_term
from ..moves.words import COMPASS, FROM_COMPASS, FROM_OFFSET, direction_of
from .output import is_solver_output, last_answer
from .syntax import STRING, strip_comments, unquote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ...model.puzzle import Puzzle
    from ...model.result import Move

_TITLES = re.compile(r"(?:[^\S\n]*+(?:[^\W\d][^(\n]*+(?: \(.*)?)?\n)*+")
_INSIDE = reduce(lambda inner, _: rf'(?:[^()"]++|{STRING}|\({inner}\))*+', range(8), "(?!)")
_ATOM = rf"(-?\w++)\s*+\(({_INSIDE})\)"
_PART = re.compile(rf"[\s.,]*+(?:{_ATOM}|(\w++)(?!\s*\()|(\S.*)|$)")
# A solver shows whatever its encoding derives, so all that is no move is passed in one match.
_HELPER = rf"(?!(?i:go|move)\s*+\()(?:[#-]?[\w']++(?:\({_INSIDE}\))?+|-?\({_INSIDE}\)|{STRING})"
_SHOWN = re.compile(rf"(?:[\s.,]++|{_HELPER})*+{_PART.pattern}")
_MOST_ATOMS = 150_000
_ARGUMENT = re.compile(rf'(?:{STRING}|[^,"])++')
_NUMBER = re.compile(r"-?[0-9]{1,9}")


def write_plan(puzzle: Puzzle, moves: Iterable[Move]) -> list[str]:
    """A fact a line."""
    names = asp_names(puzzle.robots)
    return [
        f"go({asp_term(names[move.robot])},{COMPASS[move.direction]},{time})."
        for time, move in enumerate(moves, 1)
    ]


def read_asp_plan(text: str, puzzle: Puzzle) -> list[Intent]:
    """The moves in order of time."""
    is_shown = is_solver_output(text)
    line, text, may_be_several = last_answer(text)
    text = strip_comments(text, line)
    by_time: dict[int, tuple[str, str]] = {}
    stray: PuzzleError | None = None  # an atom that is a helper, if there are real moves beside it
    row: dict[int, tuple[str, str]] = {}  # the moves of this line
    is_several, at = False, 0
    for count, part in enumerate((_SHOWN if is_shown else _PART).finditer(text, _first_atom(text))):
        if not part.lastindex:
            continue
        if breaks := text.count("\n", at, part.start(part.lastindex)):
            line, row = line + breaks, {}
        at = part.start(part.lastindex)
        try:
            if count > _MOST_ATOMS:
                raise PuzzleError(f"the plan has more atoms than the limit of {_MOST_ATOMS:,}")
            found = _read_atom(part, is_shown)
        except _Stray as error:
            stray = stray or error.at(line)
            continue
        except PuzzleError as error:
            raise error.at(line) from None
        if found:
            time, move = found
            if may_be_several and time not in row and (is_several or time in by_time):
                is_several, by_time = True, row
            if by_time.setdefault(time, move) != move:
                cause = f"there are two moves at time {time}: give one plan, with a move a step"
                raise PuzzleError(cause, line)
            row[time] = move
    if stray and not by_time:
        raise stray
    originals = {spelled: name for name, spelled in asp_names(puzzle.robots).items()}
    return [
        Intent(originals.get(robot, robot), direction, may_stand=True)
        for _, (robot, direction) in sorted(by_time.items())
    ]


class _Stray(PuzzleError):
    """An atom that is named as a move, but has another shape."""


def _first_atom(text: str) -> int:
    """Skip the titles, and what a solver prints before its answer."""
    titles = _TITLES.match(text)
    end = titles.end() if titles else 0
    move = re.search(r"\b(?:go|move)\s*+\(", text[:end], re.IGNORECASE)
    return text.rfind("\n", 0, move.start()) + 1 if move else end


def _read_atom(part: re.Match[str], is_shown: bool) -> tuple[int, tuple[str, str]] | None:
    """The time, the robot and the direction of a move."""
    name, inside, _, junk = part.groups()
    if junk:
        raise PuzzleError(f"expected a fact such as go(red,east,1), not {quote(junk)}")
    if not name:
        return None
    arguments = [found[0].strip() for found in islice(_ARGUMENT.finditer(inside), 9)]
    timed = len(arguments) > 1 and _NUMBER.fullmatch(arguments[-1])
    if name.lower() not in ("go", "move"):
        if name == "dir" or not (timed and len(arguments) == 3 and arguments[1] in FROM_COMPASS):
            return None
    elif timed and len(arguments) == 2:  # encodings derive move(R,T) from each move
        return None
    elif timed and (direction := _direction(arguments[1:-1])):
        return int(arguments[-1]), (unquote(arguments[0]), direction)
    may_help = is_shown or (timed and len(arguments) > 3 and arguments[1] in FROM_COMPASS)
    raise (_Stray if may_help else PuzzleError)(
        "expected go(ROBOT,DIRECTION,TIME) or go(ROBOT,DX,DY,TIME),"
        f" not {quote(f'{name}({inside[:100]})')}"
    )


def _direction(arguments: list[str]) -> str | None:
    if len(arguments) == 2 and all(map(_NUMBER.fullmatch, arguments)):
        return FROM_OFFSET.get((int(arguments[0]), int(arguments[1])))
    return direction_of(unquote(arguments[0])) if len(arguments) == 1 else None
