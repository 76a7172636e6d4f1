"""Reads moves in any notation, and plays them on a puzzle.

Tables, JSON and Python values are read here, typed moves in typed_moves.py and plans in plans.py.
"""

import csv
import json
import re
from collections.abc import Callable, Container, Iterable, Mapping, Set
from functools import cache, lru_cache, partial
from typing import Any

from ..model.cells import DIRECTIONS, Cell
from ..model.errors import (
    MAX_LIMIT,
    MAX_TEXT_BYTES,
    PuzzleError,
    listed,
    located,
    quote,
    whole_number,
)
from ..model.puzzle import Puzzle, check_puzzle
from ..model.result import NO_SOLUTION, SOLVED, Move
from ..model.round import Round, Slide
from .names import direction_of, robots_called
from .plans import is_solver_output, read_asp_plan, read_pddl_plan
from .results import MOVE_KEYS, NOT_PROVEN, write_name
from .text import SAVE_AS_UTF8
from .typed_moves import WrittenMove, check_stated_count, read_typed

_LONGEST_NAME = 40
_OTHER_KEYS = {"start": "from", "end": "to"}
# A code fence, or a line of comment.
_SKIPPED = r"(?m)^[^\S\n]*+(?:(?:```|~~~)[\w \t-]*+$|(?:#(?!\d)|//).*)"
_JSON = r'(?m)^[^\S\n]*+(?:\{|\[\s*+(?:\{|\[\s*+["\d]|"))'
_ASP = r"(?i)\b(?:go|move)(?:\(| +\([^(),]*+,[^(),]*+,)"
_PDDL = r"(?i)\(\s*+(?:go|step)\s++[\w-]++\s++[\w-]|\bstop-at-\w++\s++[\w-]++\s++cell-"
_NO_MOVES = r"(?i)(?<![\w-])(no[ _]solution|gave[ _]up)(?![\w-]|\.\w)"
_NO_SOLUTION = (
    r"(?i)[\s*#`]*+(?:(?:the )?(?:final )?answer(?: is)?[\s*:]++)?(?:there is )?"
    r"no[\s_]++solution(?: exists| found)?[\s*`.!]*+"
)
# What DriftingDroids writes above its moves.
_SOLVER_HEADING = r"(?s)\A\s*+(?:options:|goal - ).*?found \d++ solutions? in \d++ seconds?\."
_LATEX_SIGNS = {"uparrow": "↑", "rightarrow": "→", "downarrow": "↓", "leftarrow": "←", "to": ","}
_LATEX_LAYOUT = (
    r"\\(?:begin|end)\{\w++\}(?:\{[lcr]++\})?|\\(?:left|right)(?=[][()])"
    r"|\\q?quad|\\displaystyle|\\[ ,;:!]|[~$]"
)
# The best solution of a search that gave up. What is left of the line is its length and moves.
_BEST = r"(?m)^[^\S\n]*+GAVE UP: \d++ to (?=\d++:)"
_TABLE_HEADER = r"(?im)^(?=.*?\brobot\b)(?=.*?\bdirection\b).*"


class IllegalMove(PuzzleError):
    """A move that cannot be made. ``number`` counts from 1; ``played`` is the round before it."""

    def __init__(self, cause: str, number: int, played: Round) -> None:
        super().__init__(cause)
        self.args = cause, number, played
        self.number = number
        self.played = played


class NoSolution(PuzzleError):
    """The text has no moves, because all that it says is that the puzzle has no solution."""


def final_answer(text: str) -> str:
    r"""Return what the last ``<answer>...</answer>`` or ``\boxed{...}`` holds, or else the text."""
    places, opened, tag = [], [], None
    for found in re.finditer(r"(?i)</?answer>|\\boxed\s*+\{|[{}]", text):
        if found[0][0] == "<":
            if found[0][1] == "/" and tag is not None:
                places.append((tag, found.start()))
            tag = None if found[0][1] == "/" else found.end()
        elif found[0] != "}":
            opened.append(None if found[0] == "{" else found.end())
        elif opened and (start := opened.pop()) is not None:
            places.append((start, found.start()))
    if not places:
        return text
    start, end = max(places)
    answer = text[start:end]
    is_latex = text[start - 1] == "{" or answer.lstrip().startswith(("$", "\\"))
    return _without_latex(answer) if is_latex else answer


def _without_latex(text: str) -> str:
    r"""Turn ``\text{red}\,\uparrow`` into ``red ↑``."""
    text = text.replace("\\\\", "\n").replace("\\_", "_")
    for _ in range(2):  # One style may be inside another.
        text = re.sub(r"\\(?:text|math)[a-z]*+\s*+\{([^{}]*+)\}", r" \1 ", text)
    text = re.sub(_LATEX_LAYOUT, " ", text)
    return re.sub(r"\\([a-z]++)", lambda word: _LATEX_SIGNS.get(word[1], word[0]), text)


def replay(puzzle: Puzzle, moves: object) -> Round:
    """Make the moves, whatever the limit and wherever they end.

    ``moves`` is text in any notation, or an iterable of ``Move`` values, ``(robot, direction)``
    pairs, moves as our JSON has them, or strings. The first that cannot be made raises
    ``IllegalMove``; what cannot be read as moves at all raises a plain ``PuzzleError``.
    """
    played = Round(check_puzzle(puzzle))
    try:
        found = _read_moves(moves, partial(_read_text, puzzle=puzzle))
    except PuzzleError as error:
        hint = SAVE_AS_UTF8 if "\\udc" in error.cause else ""
        raise type(error)(error.cause + hint, error.line) from None
    for number, written in enumerate(found, 1):
        robots = robots_called(written.robot, puzzle.robots)
        robot = robots[0] if len(robots) == 1 else written.robot
        if len(robots) == 1:
            slide = played.slide(robot, written.direction)
            cause = _objection(played, robot, written, slide)
        elif robots:
            cause = f"{quote(robot)} could be {_listed(robots, 'or')}: write the name in full"
        else:
            cause = f"there is no robot {quote(robot)}, only {_listed(list(puzzle.robots), 'and')}"
        if cause:
            label = f"move {number} ({_shown(robot)} {written.direction})"
            raise IllegalMove(f"{label}: {cause}", number, played)
        played.move(robot, written.direction, slide)
    return played


def _objection(played: Round, robot: str, written: WrittenMove, slide: Slide) -> str | None:
    """Say why a written move cannot be made, or return ``None``."""
    if slide.fault and (slide.stretches or not written.may_stand):
        return slide.fault
    if written.check is None:
        return None
    return written.check(
        Move(robot, written.direction, slide.start, slide.end), played.robots.values()
    )


def _shown(name: str) -> str:
    return write_name(name) if len(name) <= _LONGEST_NAME else quote(name)


def _listed(names: list[str], conjunction: str) -> str:
    return listed(map(_shown, names), conjunction)


def _read_text(text: str, puzzle: Puzzle) -> list[WrittenMove]:
    """Recognise the notation of a text, and read its moves."""
    if len(text) > MAX_TEXT_BYTES:
        raise PuzzleError(f"the moves are longer than the limit of {MAX_TEXT_BYTES >> 20} MiB")
    text = text.lstrip("\ufeff").rstrip("\x1a\r\n").replace("\r\n", "\n").replace("\r", "\n")
    # Our own spelling needs no more than a look-up for each move.
    spellings = _own_spellings(tuple(puzzle.robots))
    parts = list(filter(None, map(str.strip, text.replace("\n", ",").split(","))))
    if all(map(spellings.__contains__, parts)):
        _check_move_count(len(parts))
        return [spellings[part] for part in parts]
    above, _, last = text.rstrip().rpartition("\n")
    # Below other text, a line such as "# no solution" is a comment.
    if re.fullmatch(_NO_SOLUTION, last) and not (above.strip() and "#" in last):
        _check_only_titles(re.sub(_SKIPPED, "", f"{above}\n"), puzzle, "NO SOLUTION")
        raise NoSolution("there are no moves: the text says NO SOLUTION")
    text = re.sub(_SKIPPED, "", re.sub(r"\x1b\[[0-9;]*+m", "", text))
    text = re.sub(_SOLVER_HEADING, lambda heading: "\n" * heading[0].count("\n"), text)
    if "GAVE UP" in text:
        text = re.sub(_BEST, "", text).removesuffix(NOT_PROVEN)
    content = re.sub(r"(?m)^[^\S\n]*+[%;].*", "", text)
    bare = re.sub(r'"(?:[^"\\\n]|\\.)*+"?', '""', content)
    # Each plain test spares a long text the slower search for a pattern.
    if ("(" in bare or "stop-at" in bare.lower()) and re.search(_PDDL, bare):
        return read_pddl_plan(text, puzzle)
    if ("(" in bare and re.search(_ASP, bare)) or is_solver_output(text):
        return read_asp_plan(text, puzzle)
    if ("{" in content or "[" in content) and (found := re.search(_JSON, content)):
        return _read_json_text(content, found.start(), puzzle)
    if "direction" in content.lower() and (table := _find_header(content)):
        _check_only_titles(content[: table[0].start()].replace("sep=", ""), puzzle, "a table")
        return _read_table(content, *table)
    found = re.search(_NO_MOVES, bare if bare.strip() else text)
    if found and not (bare.strip() and robots_called(found[1].split()[0], puzzle.robots)):
        outcome = found[1].upper().replace("_", " ")
        # Code fences and comments are gone by now.
        fault = NoSolution if re.fullmatch(_NO_SOLUTION, text) else PuzzleError
        raise fault(f"there are no moves: the text says {outcome}")
    return read_typed(text, puzzle) if bare.strip() else []


@lru_cache(maxsize=16)
def _own_spellings(robots: tuple[str, ...]) -> dict[str, WrittenMove]:
    pairs = ((name, direction) for name in robots for direction in DIRECTIONS)
    return {f"{write_name(name)} {way}": WrittenMove(name, way) for name, way in pairs}


def _check_move_count(count: int) -> None:
    """Refuse more moves than any limit allows."""
    if count > MAX_LIMIT:
        raise PuzzleError(f"there are more moves than the limit of {MAX_LIMIT:,}")


def _check_only_titles(text: str, puzzle: Puzzle, notation: str) -> None:
    if read_typed(text, puzzle, more_follows=True):
        line = text.count("\n") + 1
        raise PuzzleError(f"{notation} cannot follow moves in another notation", line)


def _find_header(text: str) -> tuple[re.Match[str], str] | None:
    """Find a line with the cells ``robot`` and ``direction``, and the sign between its cells."""
    header = re.search(_TABLE_HEADER, text)
    for delimiter in ",;\t|":
        columns = _columns(header[0], delimiter) if header else []
        if header and {"robot", "direction"} <= set(columns) and not _is_move(columns[-1]):
            return header, delimiter
    return None


def _read_table(text: str, header: re.Match[str], delimiter: str) -> list[WrittenMove]:
    """Read a move from each row under a table's header. Other columns are ignored."""
    line = text.count("\n", 0, header.start()) + 1
    columns = _columns(header[0], delimiter)
    places = columns.index("robot"), columns.index("direction")
    rows = csv.reader(text[header.end() + 1 :].splitlines(), delimiter=delimiter)
    found = []
    try:
        for row in rows:
            if not "".join(row).strip("-: \t"):
                continue
            robot, word = ("".join(row[place : place + 1]).strip() for place in places)
            direction = direction_of(word)
            if not robot or direction is None:
                cause = f"expected a robot and a direction, not {quote(robot)} and {quote(word)}"
                raise PuzzleError(cause, line + rows.line_num)
            found.append(WrittenMove(robot, direction))
    except csv.Error as error:
        raise PuzzleError(f"the table is broken: {error}", line + rows.line_num) from None
    return found


def _is_move(cell: str) -> bool:
    return direction_of(cell.rpartition(" ")[2]) is not None and " " in cell


def _columns(header: str, delimiter: str) -> list[str]:
    cells = (cell.strip().lower() for cell in header.split(delimiter))
    return [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in cells]


def _read_json_text(text: str, start: int, puzzle: Puzzle) -> list[WrittenMove]:
    line = text.count("\n", 0, start) + 1
    _check_only_titles(text[:start], puzzle, "JSON")
    start = len(text) - len(text[start:].lstrip())
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise PuzzleError(f"the moves are not valid JSON: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError):
        raise PuzzleError("the JSON has too long a number or too many brackets", line) from None
    if rest := text[end:].lstrip():
        line = text.count("\n", 0, len(text) - len(rest)) + 1
        raise PuzzleError("more follows the first JSON value: give the moves of one result", line)
    says_none = isinstance(value, dict) and value.get("status") == NO_SOLUTION
    if says_none and not (value.get("moves") or value.get("best")):
        raise NoSolution(f"there are no moves: the result's status is {quote(NO_SOLUTION)}", line)
    with located(line):
        return _read_json(value, cache(partial(_read_text, puzzle=puzzle)))


def _read_json(value: Any, read_text: Callable[[str], list[WrittenMove]]) -> list[WrittenMove]:
    """Read a decoded result, its array of moves, or one move."""
    if isinstance(value, list) and len(value) == 1 and _is_result(value[0]):
        value = value[0]
    if not _is_result(value):
        return _read_moves([value] if isinstance(value, dict) else value, read_text)
    moves, length = ("moves", "length") if value.get("best") is None else ("best", "upper_bound")
    if value.get(moves) is None and value.get("status", SOLVED) != SOLVED:
        raise PuzzleError(f"there are no moves: the result's status is {quote(value['status'])}")
    found = _read_moves(value.get(moves), read_text)
    if value.get(length) is not None:
        check_stated_count(whole_number(value[length], length), len(found))
    return found


def _is_result(value: object) -> bool:
    return isinstance(value, dict) and ("moves" in value or "status" in value)


def _read_moves(moves: object, read_text: Callable[[str], list[WrittenMove]]) -> list[WrittenMove]:
    """Read a text, or an iterable of moves and texts."""
    if isinstance(moves, str):
        return read_text(moves)
    if isinstance(moves, (bytes, bytearray, Mapping, Set)) or not isinstance(moves, Iterable):
        raise PuzzleError(f"moves must be text or a list of moves, not {quote(moves)}")
    found: list[WrittenMove] = []
    for move in moves:
        try:
            found += read_text(move) if isinstance(move, str) else [_read_move(move)]
        except PuzzleError as error:
            raise PuzzleError(f"move {len(found) + 1}: {error.cause}") from None
        _check_move_count(len(found))
    return found


def _read_move(move: object) -> WrittenMove:
    fields: dict[object, object] = {}
    if isinstance(move, Mapping):
        fields = {_OTHER_KEYS.get(key, key): value for key, value in move.items()}
    elif isinstance(move, (tuple, list)) and len(move) in (2, 4):
        fields = dict(zip(MOVE_KEYS, move, strict=False))
    if not {"robot", "direction"} <= fields.keys() <= set(MOVE_KEYS):
        raise PuzzleError(f"expected a robot and a direction, not {quote(move)}")
    robot, word = fields["robot"], fields["direction"]
    if type(robot) is int and 0 <= robot <= MAX_LIMIT:
        robot = str(robot)
    if not isinstance(robot, str):
        raise PuzzleError(f"a robot's name is text, not {quote(robot)}")
    direction = direction_of(word) if isinstance(word, str) else None
    if direction is None:
        raise PuzzleError(f"a direction is up, right, down or left, not {quote(word)}")
    start, end = _read_cell(fields.get("from")), _read_cell(fields.get("to"))

    def check(real: Move, taken: Container[Cell]) -> str | None:
        if start not in (None, real.start):
            return f"the robot starts from {list(real.start)}, not from {quote(list(start or ()))}"
        if end not in (None, real.end):
            return f"the robot stops at {list(real.end)}, not at {quote(list(end or ()))}"
        return None

    return WrittenMove(robot, direction, check=check if start or end else None)


def _read_cell(value: Any) -> Cell | None:
    if value is None:
        return None
    try:
        row, column = value
    except (TypeError, ValueError):
        raise PuzzleError(f"a cell must be [row, column], not {quote(value)}") from None
    return whole_number(row, "a row"), whole_number(column, "a column")
