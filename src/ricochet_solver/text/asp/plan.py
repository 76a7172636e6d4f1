"""ASP plans: ``go(red,east,1).`` facts, or what clingo prints."""

from __future__ import annotations

import re

from ...model.errors import PuzzleError, quote
from ..moves.intent import Intent, check_move_count
from ..moves.names import asp_names, asp_term
from ..moves.words import COMPASS, FROM_COMPASS, FROM_OFFSET, direction_of
from .syntax import STRING, strip_comments, unquote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ...model.puzzle import Puzzle
    from ...model.result import Move

_ANSWER = re.compile(r"^[ \t]*+Answer: \d.*", re.MULTILINE)
_STATUS = re.compile(
    r"^[ \t]*+(?:(?:UN)?SATISFIABLE|UNKNOWN|OPTIMUM|Optimization|COST|Models)\b", re.MULTILINE
)
_FAILURE = re.compile(r"^[ \t]*+(UNSATISFIABLE|UNKNOWN)\b", re.MULTILINE)
_TITLES = re.compile(r"(?:[^\S\n]*+(?:[^\W\d][^(\n]*+(?: \(.*)?)?\n)*+")
_PART = re.compile(
    rf"[\s.,]*+(?:(-?\w++)\s*+\(((?:{STRING}|[^()\"]|\([^()]*+\))*+)\)|(\w++)(?!\s*\()|(\S.*)|$)"
)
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
    """The moves in order of time. Of several answers the last counts, as it is clingo's best."""
    start = max((answer.end() for answer in _ANSWER.finditer(text)), default=0)
    line = text.count("\n", 0, start) + 1
    text = strip_comments(text[start:], line)
    if status := _STATUS.search(text):
        if not start and (failure := _FAILURE.search(text)):
            raise PuzzleError(f"there are no moves: the solver says {failure[1]}")
        text = text[: status.start()]
    by_time: dict[int, tuple[str, str]] = {}
    for part in _PART.finditer(text, _first_atom(text)):
        try:
            _add_move(part, by_time)
        except PuzzleError as error:
            raise error.at(line + text.count("\n", 0, part.start(part.lastindex or 0))) from None
    originals = {spelled: name for name, spelled in asp_names(puzzle.robots).items()}
    return [
        Intent(originals.get(robot, robot), direction, may_stand=True)
        for _, (robot, direction) in sorted(by_time.items())
    ]


def _first_atom(text: str) -> int:
    """Skip the titles, and what a solver prints before its answer."""
    titles = _TITLES.match(text)
    end = titles.end() if titles else 0
    move = re.search(r"\b(?:go|move)\s*+\(", text[:end], re.IGNORECASE)
    return text.rfind("\n", 0, move.start()) + 1 if move else end


def _add_move(part: re.Match[str], by_time: dict[int, tuple[str, str]]) -> None:
    name, inside, _, junk = part.groups()
    if junk:
        raise PuzzleError(f"expected a fact such as go(red,east,1), not {quote(junk)}")
    if not name:
        return
    arguments = [argument.strip() for argument in _ARGUMENT.findall(inside)]
    timed = len(arguments) > 1 and _NUMBER.fullmatch(arguments[-1])
    if name.lower() in ("go", "move"):
        if timed and len(arguments) == 2:  # encodings derive move(R,T) from each move
            return
        direction = _direction(arguments[1:-1]) if timed else None
    elif name != "dir" and timed and len(arguments) == 3 and arguments[1] in FROM_COMPASS:
        direction = None
    else:
        return
    if direction is None:
        raise PuzzleError(
            "expected go(ROBOT,DIRECTION,TIME) or go(ROBOT,DX,DY,TIME),"
            f" not {quote(f'{name}({inside})')}"
        )
    move, time = (unquote(arguments[0]), direction), int(arguments[-1])
    if by_time.setdefault(time, move) != move:
        raise PuzzleError(f"there are two moves at time {time}: give one plan, with a move a step")
    check_move_count(len(by_time))


def _direction(arguments: list[str]) -> str | None:
    if len(arguments) == 2 and all(map(_NUMBER.fullmatch, arguments)):
        return FROM_OFFSET.get((int(arguments[0]), int(arguments[1])))
    return direction_of(unquote(arguments[0])) if len(arguments) == 1 else None
