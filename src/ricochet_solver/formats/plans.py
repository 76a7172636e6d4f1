"""Plans for ASP and PDDL tools: writing our solutions, and reading what solvers print."""

import json
import re
from collections.abc import Container, Iterable, Iterator
from functools import partial
from itertools import islice, zip_longest

from ..model.board import Board
from ..model.cells import Cell, cell_ahead
from ..model.errors import PuzzleError, counted, printable, quote
from ..model.puzzle import Puzzle
from ..model.result import Move, Result
from .asp import INSIDE, STRING, asp_names, asp_term, strip_comments, unquote
from .names import COMPASS, FROM_COMPASS, FROM_OFFSET, direction_of
from .pddl import ACTIONS, pddl_cell, pddl_names
from .results import with_bounds
from .text import UNDECODED
from .typed_moves import WrittenMove, check_only_prose

# The lines that clingo prints around its answers.
_LINE = r"(?m:^)[ \t]*+"
_FAILED = "UNSATISFIABLE|INCONSISTENT|UNKNOWN"
_SOLVER_LINE = (
    rf"(?m){_LINE}(?:(?:Answer: \d++(?: \(.*\))?|SATISFIABLE|OPTIMUM FOUND|{_FAILED}) *+$"
    r'|ANSWER *+\n(?:[a-z]\w*+\(| *+\n(?:COST|%))|\{\s*+"Solver"\s*+:)'
)
_LAST_HEADING = rf"(?m)(?s:.*){_LINE}(?:Answer: \d.*|ANSWER[ \t]*+$)"
_LAST_COST = rf"(?s:.*){_LINE}(?P<cost>Optimization:.*)"
_STATUS = rf"{_LINE}(?:(?P<failed>{_FAILED})|SATISFIABLE|OPTIMUM|Optimization|COST|Models)\b"

# The parts of an ASP plan: titles, and then atoms, bare words, or anything else as an error.
_LETTER = rf"(?:[^\W\d]|{UNDECODED})"
_TITLES = rf"(?:[^\S\n]*+(?:{_LETTER}[^(\n]*+(?: \(.*)?)?\n)*+"
_PART = rf"[\s.,]*+(?:(-?\w++)\s*+\(({INSIDE})\)|(\w++)(?!\s*\()|(\S.*)|$)"
# A solver shows whatever its encoding derives, so all that is no move is skipped in one match.
_HELPER = rf"(?!(?i:go|move)\s*+\()(?:[#-]?[\w']++(?:\({INSIDE}\))?+|-?\({INSIDE}\)|{STRING})"
_SHOWN_PART = rf"(?:[\s.,]++|{_HELPER})*+{_PART}"
_ARGUMENT = re.compile(rf'(?:{STRING}|[^,"])++')
_NUMBER = re.compile(r"-?[0-9]{1,9}")

# The parts of a line in a PDDL plan.
_COST_OR_COMMENT = re.compile(r"\[[^\[\]]*+\]|\([\d.]++\)|;.*")
_TIME = r"\s*+(?:(?:step\s++)?(\d{1,9}+(?:\.\d++)?)\s*+[:.)])?\s*+"
_ACTION = re.compile(_TIME + r"(?:\(([^()]*+)\)|((?:go|step|stop-at-\w++)\s[^()]*+$))\s*+")


def write_plan(result: Result, format: str, place: str) -> str:
    """Write a comment with the puzzle's place and outcome, and then a fact or an action a line."""
    if result.puzzle.diagonals and format == "pddl":
        raise PuzzleError("a pddl plan cannot hold diagonals: take them off with --no-diagonals")
    mark, write = {"asp": ("%", _asp_facts), "pddl": (";", _pddl_actions)}[format]
    outcome = with_bounds(result) if result.length is None else counted(result.length, "move")
    comment = f"{mark} {printable(place)}: {outcome}"
    return "\n".join([comment, *write(result.puzzle, result.moves or result.best or ())])


def is_solver_output(text: str) -> bool:
    """Whether a text has a line that only an ASP solver prints."""
    return bool(re.search(_SOLVER_LINE, text))


def read_asp_plan(text: str, puzzle: Puzzle) -> list[WrittenMove]:
    """Read ``go(red,east,1).`` facts, or the last answer that clingo printed, in order of time."""
    is_shown = is_solver_output(text)
    line, text, may_be_several = _last_answer(text)
    text = strip_comments(text, line)
    if not is_shown:
        prose = re.sub(r"\([^()]*+\)?", lambda found: "\n" * found[0].count("\n"), text)
        check_only_prose(prose, puzzle.robots, line)
    by_time: dict[int, tuple[str, str]] = {}
    stray: PuzzleError | None = None  # It is harmless if there are real moves beside it.
    row: dict[int, tuple[str, str]] = {}  # The moves of this line.
    is_several, at = False, 0
    for part in re.compile(_SHOWN_PART if is_shown else _PART).finditer(text, _first_atom(text)):
        if not part.lastindex:
            continue
        if breaks := text.count("\n", at, part.start(part.lastindex)):
            line, row = line + breaks, {}
        at = part.start(part.lastindex)
        try:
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
        WrittenMove(originals.get(robot, robot), direction, may_stand=True)
        for _, (robot, direction) in sorted(by_time.items())
    ]


def read_pddl_plan(text: str, puzzle: Puzzle) -> list[WrittenMove]:
    """Read a move for each ``go``. A plan that has any steps or stops must have them all."""
    slides: list[tuple[str, str, list[str]]] = []
    for line, words in _actions(text, puzzle):
        action = f"({' '.join(words)})"
        if not words or ACTIONS.get(words[0]) != len(words) - 1:
            raise _not_an_action(action, line)
        if words[0] == "go":
            direction = direction_of(words[2])
            if direction is None:
                cause = f"a direction is north, east, south or west, not {quote(words[2])}"
                raise PuzzleError(cause, line)
            slides.append((words[1], direction, []))
        elif slides:
            slides[-1][2].append(action)
        else:
            raise PuzzleError(f"a plan starts with a go action, not {quote(action)}", line)
    in_full = any(actions for _, _, actions in slides)
    originals = {spelled: name for name, spelled in pddl_names(puzzle.robots).items()}
    return [
        WrittenMove(
            originals.get(robot, robot),
            direction,
            may_stand=True,
            check=partial(_check_slide, puzzle.board, robot, actions) if in_full else None,
        )
        for robot, direction, actions in slides
    ]


def _asp_facts(puzzle: Puzzle, moves: Iterable[Move]) -> list[str]:
    names = asp_names(puzzle.robots)
    return [
        f"go({asp_term(names[move.robot])},{COMPASS[move.direction]},{time})."
        for time, move in enumerate(moves, 1)
    ]


def _last_answer(text: str) -> tuple[int, str, bool]:
    """Return the last answer's line and atoms, and whether each line may be an answer (-V0)."""
    if re.search(rf'{_LINE}\{{\s*+"Solver"\s*+:', text):
        return _last_witness(text)
    start = 0
    if head := re.match(_LAST_HEADING, text):
        start = head.end()
    elif (last := re.match(_LAST_COST, text)) and (
        before := re.match(_LAST_COST, text[: last.start("cost")])
    ):
        start = before.end()
    status = re.compile(_STATUS).search(text, start)
    if status and status["failed"] and not head:
        raise _no_answer(status["failed"])
    atoms = text[start : status.start() if status else None]
    return text.count("\n", 0, start) + 1, atoms, bool(status) and not head


def _last_witness(text: str) -> tuple[int, str, bool]:
    """Return the same for clingo's output in JSON."""
    start = text.rfind('"Value"')
    if start < 0 and (result := re.search(r'"Result"\s*+:\s*+"([A-Z ]{1,20})"', text)):
        raise _no_answer(result[1])
    line = text.count("\n", 0, max(start, 0)) + 1
    value = re.match(rf'"Value"\s*+:\s*+(\[(?:[\s,]++|{STRING})*+\])', text[max(start, 0) :])
    try:
        return line, " ".join(json.loads(value[1] if value else "")), False
    except ValueError:
        raise PuzzleError('expected the atoms of an answer, as "Value": [...]', line) from None


def _no_answer(status: str) -> PuzzleError:
    return PuzzleError(f"there are no moves: the solver says {status}, and shows no answer")


class _Stray(PuzzleError):
    """An atom that is named as a move, but has another shape."""


def _first_atom(text: str) -> int:
    """Return where the atoms start, after the titles and what a solver prints first."""
    titles = re.match(_TITLES, text)
    end = titles.end() if titles else 0
    move = re.search(r"\b(?:go|move)\s*+\(", text[:end], re.IGNORECASE)
    return text.rfind("\n", 0, move.start()) + 1 if move else end


def _read_atom(part: re.Match[str], is_shown: bool) -> tuple[int, tuple[str, str]] | None:
    """Return the time, robot and direction of an atom that is a move."""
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
    elif timed and len(arguments) == 2:  # Encodings derive move(R,T) from each move.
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


def _pddl_actions(puzzle: Puzzle, moves: Iterable[Move]) -> list[str]:
    names = pddl_names(puzzle.robots)
    lines = []
    for move in moves:
        robot = names[move.robot]
        lines.append(f"(go {robot} {COMPASS[move.direction]})")
        lines += _pddl_slide(puzzle.board, move, robot)
    return lines


def _pddl_slide(board: Board, move: Move, robot: str) -> list[str]:
    """List the actions that follow a ``go``: a step for each cell, and then a stop."""
    point = COMPASS[move.direction]
    cell = move.start
    actions = []
    for _ in range(abs(move.end[0] - cell[0]) + abs(move.end[1] - cell[1])):
        ahead = cell_ahead(cell, move.direction)
        actions.append(f"(step {robot} {pddl_cell(cell)} {pddl_cell(ahead)} {point})")
        cell = ahead
    if board.is_closed(cell, move.direction):
        return [*actions, f"(stop-at-barrier {robot} {pddl_cell(cell)} {point})"]
    return [*actions, _pddl_stop_at_robot(move, robot)]


def _pddl_stop_at_robot(move: Move, robot: str) -> str:
    """Write the action that ends a move against another robot."""
    cells = f"{pddl_cell(move.end)} {pddl_cell(cell_ahead(move.end, move.direction))}"
    return f"(stop-at-robot {robot} {cells} {COMPASS[move.direction]})"


def _actions(text: str, puzzle: Puzzle) -> Iterator[tuple[int, list[str]]]:
    """Yield the line and the words of each action. Prose may come before and after them all."""
    started, latest = False, 0.0
    prose: PuzzleError | None = None
    for line, written in enumerate(text.lower().split("\n"), 1):
        row, at = _COST_OR_COMMENT.sub(" ", written).strip(), 0
        while found := _ACTION.match(row, at):
            if prose:
                raise prose
            time = float(found[1]) if found[1] else latest
            if time < latest:
                raise PuzzleError(f"time goes back to {time:g}: give one plan, in order", line)
            started, latest, at = True, time, found.end()
            yield line, (found[2] or found[3] or "").split()
        if at < len(row):
            if at or not re.match(_LETTER, row) or "(go " in row:
                raise _not_an_action(row[at:], line)
            check_only_prose(row, puzzle.robots, line)
            if started and not prose:
                prose = _not_an_action(row, line)


def _not_an_action(text: str, line: int) -> PuzzleError:
    return PuzzleError(
        "expected a go, step, stop-at-barrier or stop-at-robot action with its arguments,"
        f" not {quote(text)}",
        line,
    )


def _check_slide(
    board: Board, robot: str, actions: list[str], move: Move, taken: Container[Cell]
) -> str | None:
    """Say how a plan's steps and stop differ from the real move, if they do."""
    expected = _pddl_slide(board, move, robot)
    # The domain also lets a robot stop at another one that stands behind a wall.
    at_robot = _pddl_stop_at_robot(move, robot)
    if actions[-1:] == [at_robot] and cell_ahead(move.end, move.direction) in taken:
        expected[-1] = at_robot
    for written, real in zip_longest(actions, expected):
        if written is None:
            return f"the plan lacks {real}"
        if written != real:
            return f"expected {real or 'the next go'}, not {quote(written)}"
    return None
