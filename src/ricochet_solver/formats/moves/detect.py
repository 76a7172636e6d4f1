"""Recognises the notation of a text, and hands it to its reader."""

from __future__ import annotations

import re

from ...model.errors import MAX_TEXT_BYTES, PuzzleError
from ..asp.output import is_solver_output
from ..asp.plan import read_asp_plan
from ..pddl.plan import read_pddl_plan
from .long import LONG, read_plain, without_idle_lines
from .table import find_header, read_table
from .typed import read_typed
from .values import read_json
from .words import robots_called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...model.puzzle import Puzzle
    from .intent import Intent

_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")
_FENCE = re.compile(r"^[^\S\n]*+(?:```|~~~)[\w \t-]*+$", re.MULTILINE)
_REMARK = re.compile(r"^[^\S\n]*+(?:#(?!\d)|//).*", re.MULTILINE)
_COMMENT = re.compile(r"^[^\S\n]*+[%;].*", re.MULTILINE)
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_JSON = re.compile(r'^[^\S\n]*+(?:\{|\[\s*+(?:\{|\[\s*+["\d]|"))', re.MULTILINE)
_ASP = re.compile(r"\b(?i:go|move)\(|\b(?i:go|move) +\([^(),]*+,[^(),]*+,")
_PDDL = re.compile(
    r"\(\s*+(?:go|step)\s++[\w-]++\s++[\w-]|\bstop-at-\w++\s++[\w-]++\s++cell-", re.IGNORECASE
)
_NO_MOVES = re.compile(r"(?<![\w-])(no[ _]solution|gave[ _]up)(?![\w-]|\.\w)", re.IGNORECASE)
_MOST_TEXTS = 2000  # different ones, in a JSON array


def read_text(text: str, puzzle: Puzzle) -> list[Intent]:
    """The moves that a text holds."""
    if len(text) > MAX_TEXT_BYTES:
        raise PuzzleError(f"the moves are longer than the limit of {MAX_TEXT_BYTES >> 20} MiB")
    text = text.lstrip("\ufeff").rstrip("\x1a\r\n").replace("\r\n", "\n").replace("\r", "\n")
    if len(text) <= LONG:
        return _read_notation(text, puzzle)
    if intents := read_plain(text, puzzle.robots):
        return intents
    if is_solver_output(text):
        return read_asp_plan(text, puzzle)
    text, numbers = without_idle_lines(text)
    try:
        return _read_notation(text, puzzle)
    except PuzzleError as error:
        raise PuzzleError(error.cause, error.line and numbers[error.line - 1]) from None


def _read_notation(text: str, puzzle: Puzzle) -> list[Intent]:
    text = _REMARK.sub("", _FENCE.sub("", _COLOUR.sub("", text)))
    content = _COMMENT.sub("", text)
    bare = _STRING.sub('""', content)
    if _PDDL.search(bare):
        return read_pddl_plan(text, puzzle)
    if _ASP.search(bare) or is_solver_output(text):
        return read_asp_plan(text, puzzle)
    if found := _JSON.search(content):
        return _read_json_text(content, found.start(), puzzle)
    if table := find_header(content):
        _check_only_titles(content[: table[0].start()].replace("sep=", ""), puzzle, "a table")
        return read_table(content, *table)
    found = _NO_MOVES.search(bare if bare.strip() else text)
    if found and not (bare.strip() and robots_called(found[1].split()[0], puzzle.robots)):
        outcome = found[1].upper().replace("_", " ")
        raise PuzzleError(f"there are no moves: the text says {outcome}")
    return read_typed(text, puzzle) if bare.strip() else []


def _check_only_titles(text: str, puzzle: Puzzle, notation: str) -> None:
    if read_typed(text, puzzle, more_follows=True):
        line = text.count("\n") + 1
        raise PuzzleError(f"{notation} cannot follow moves in another notation", line)


def _read_json_text(text: str, start: int, puzzle: Puzzle) -> list[Intent]:
    import json

    items: dict[str, list[Intent]] = {}

    def read_item(item: str) -> list[Intent]:
        if item not in items:
            if len(items) == _MOST_TEXTS or sum(map(len, items)) + len(item) > LONG:
                raise PuzzleError("the array's texts are past the limit: give pairs, or one text")
            items[item] = read_text(item, puzzle)
        return items[item]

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
    try:
        return read_json(value, read_item)
    except PuzzleError as error:
        raise error.at(line) from None
