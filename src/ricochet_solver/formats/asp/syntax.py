"""ASP's strings and comments, which are the same in problems and in plans."""

from __future__ import annotations

import re

from ...model.errors import PuzzleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

STRING = r'"(?:[^"\\\n]|\\.)*+"'

MOST_STATEMENTS = 150_000  # twice every side of every cell, and an encoding

_OPENING = re.compile(rf"{STRING}?|%\*|%.*+(?:\s*+%(?!\*).*+)*+|#script\b")
_IN_BLOCK = re.compile(r"%\*|\*%")
_SCRIPT_END = re.compile(r"#end\s*+\.")
_ESCAPE = re.compile(r'\\(["\\n])')


def unquote(term: str) -> str:
    """The text of a string; any other term as it is."""
    if len(term) < 2 or not term[0] == term[-1] == '"':
        return term
    return _ESCAPE.sub(lambda escape: escape[1].replace("n", "\n"), term[1:-1])


def strip_comments(text: str, line: int) -> str:
    """The text, which starts on that line, without comments or scripts but with their lines."""
    kept = []
    done = at = 0
    marks = iter(range(4 * MOST_STATEMENTS))
    while found := _OPENING.search(text, at):
        _count(marks, line)
        at = found.end()
        if found[0][0] == '"':
            continue
        if found[0] in ("%*", "#script"):
            at = _block_end(text, at, marks, line) if found[0] == "%*" else _script_end(text, at)
            if not at:
                line += text.count("\n", 0, found.start())
                raise PuzzleError(f"this {found[0]} is never closed", line)
        kept += [text[done : found.start()], " ", "\n" * text.count("\n", found.start(), at)]
        done = at
    return "".join([*kept, text[done:]])


def _count(marks: Iterator[int], line: int) -> None:
    if next(marks, None) is None:
        cause = f"there are more strings and comments than the limit of {4 * MOST_STATEMENTS:,}"
        raise PuzzleError(cause, line)


def _block_end(text: str, start: int, marks: Iterator[int], line: int) -> int:
    depth = 1
    for mark in _IN_BLOCK.finditer(text, start):
        _count(marks, line)
        depth += 1 if mark[0] == "%*" else -1
        if not depth:
            return mark.end()
    return 0


def _script_end(text: str, start: int) -> int:
    found = _SCRIPT_END.search(text, start)
    return found.end() if found else 0
