"""ASP's strings and comments, which are the same in problems and in plans."""

from __future__ import annotations

import re

from ...model.errors import PuzzleError

STRING = r'"(?:[^"\\\n]|\\.)*+"'

_OPENING = re.compile(rf"{STRING}?|%\*|%.*|#script\b")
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
    while found := _OPENING.search(text, at):
        at = found.end()
        if found[0][0] == '"':
            continue
        if found[0] in ("%*", "#script"):
            at = _block_end(text, at) if found[0] == "%*" else _script_end(text, at)
            if not at:
                line += text.count("\n", 0, found.start())
                raise PuzzleError(f"this {found[0]} is never closed", line)
        kept += [text[done : found.start()], " ", "\n" * text.count("\n", found.start(), at)]
        done = at
    return "".join([*kept, text[done:]])


def _block_end(text: str, start: int) -> int:
    depth = 1
    for mark in _IN_BLOCK.finditer(text, start):
        depth += 1 if mark[0] == "%*" else -1
        if not depth:
            return mark.end()
    return 0


def _script_end(text: str, start: int) -> int:
    found = _SCRIPT_END.search(text, start)
    return found.end() if found else 0
