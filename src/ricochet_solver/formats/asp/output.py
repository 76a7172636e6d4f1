"""Finds the last answer in what clingo prints, which is its best."""

from __future__ import annotations

import re

from ...model.errors import PuzzleError
from .syntax import STRING

_LINE = r"^[ \t]*+"
_HEAD = r"(?:Answer: \d.*|ANSWER[ \t]*+$)"
_FAILED = "UNSATISFIABLE|INCONSISTENT|UNKNOWN"
_SIGN = re.compile(
    rf"{_LINE}(?:(?:Answer: \d++(?: \(.*\))?|SATISFIABLE|OPTIMUM FOUND|{_FAILED}) *+$"
    r'|ANSWER *+\n(?:[a-z]\w*+\(| *+\n(?:COST|%))|\{\s*+"Solver"\s*+:)',
    re.MULTILINE,
)
_LAST_HEAD = re.compile(rf"(?s:.*){_LINE}{_HEAD}", re.MULTILINE)
_LAST_COST = re.compile(rf"(?s:.*){_LINE}(?P<cost>Optimization:.*)", re.MULTILINE)
_STATUS = re.compile(
    rf"{_LINE}(?:(?P<failed>{_FAILED})|SATISFIABLE|OPTIMUM|Optimization|COST|Models)\b",
    re.MULTILINE,
)
_JSON = re.compile(rf'{_LINE}\{{\s*+"Solver"\s*+:', re.MULTILINE)
_VALUE = re.compile(rf'"Value"\s*+:\s*+(\[(?:[\s,]++|{STRING})*+\])')
_RESULT = re.compile(r'"Result"\s*+:\s*+"([A-Z ]{1,20})"')


def is_solver_output(text: str) -> bool:
    """Whether the text has a line that only a solver prints."""
    return bool(_SIGN.search(text))


def last_answer(text: str) -> tuple[int, str, bool]:
    """Its line and its atoms, and whether those may be several answers, one a line, as with -V0."""
    if _JSON.search(text):
        return _last_witness(text)
    start = 0
    if head := _LAST_HEAD.match(text):
        start = head.end()
    elif (last := _LAST_COST.match(text)) and (
        before := _LAST_COST.match(text, 0, last.start("cost"))
    ):
        start = before.end()
    status = _STATUS.search(text, start)
    if status and status["failed"] and not head:
        raise _no_answer(status["failed"])
    atoms = text[start : status.start() if status else None]
    return text.count("\n", 0, start) + 1, atoms, bool(status) and not head


def _last_witness(text: str) -> tuple[int, str, bool]:
    import json

    start = text.rfind('"Value"')
    if start < 0 and (result := _RESULT.search(text)):
        raise _no_answer(result[1])
    line = text.count("\n", 0, max(start, 0)) + 1
    value = _VALUE.match(text, start)
    try:
        return line, " ".join(json.loads(value[1] if value else "")), False
    except ValueError:
        raise PuzzleError('expected the atoms of an answer, as "Value": [...]', line) from None


def _no_answer(status: str) -> PuzzleError:
    return PuzzleError(f"there are no moves: the solver says {status}, and shows no answer")
