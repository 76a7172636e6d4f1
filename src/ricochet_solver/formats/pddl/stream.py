"""Cuts a stream of PDDL into its ``(define ...)`` forms."""

from __future__ import annotations

from itertools import chain

from ...model.errors import MAX_TEXT_BYTES, PuzzleError, quote
from ..source.lines import MOST_LINES, check_length, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

# The largest board has 9 facts a cell, of up to 6 words with their brackets.
_MOST_BRACKETS, _MOST_WORDS = 200_000, 1_000_000


def read_forms(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The first line and the text of each form, without comments, as soon as it closes."""
    rest = iter(lines)
    skipped = 0  # a line whose further pieces belong to a comment or a title
    last = 0  # where the last form ended
    for line, text in rest:
        check_length(0, line - (last := last or line), line)
        while line != skipped and (start := text.lstrip()):
            if start[0] != "(":
                _check_is_prose(start, line)
                skipped = line
                break
            first = line
            form, line, text = _take_form(line, start, rest)
            if form.count("(") > _MOST_BRACKETS or len(form.split(None, _MOST_WORDS)) > _MOST_WORDS:
                limits = f"{_MOST_BRACKETS:,} brackets or {_MOST_WORDS:,} words"
                raise PuzzleError(f"what starts here is past the limit of {limits}", first)
            if "problem" in form[:1000].lower():
                last = line
            yield first, form


def _check_is_prose(text: str, line: int) -> None:
    if text[0] == ")":
        raise PuzzleError("this ')' closes nothing", line)
    if text[0].isdigit() or (text[0] not in ";#" and "(define" in text.lower()):
        raise PuzzleError(f"expected (define (problem ...) ...), not {quote(text)}", line)


def _take_form(first: int, start: str, rest: Iterator[tuple[int, str]]) -> tuple[str, int, str]:
    """The form that starts here, the line that it ends on, and what is left of that line."""
    parts: list[str] = []
    last, commented, size, depth, counted = first, 0, 0, 0, 0
    # Nearly all of a problem lies between (:init and (:goal, where it cannot end. There, brackets
    # are counted in bulk, once the next keyword comes.
    skimming = has_goal = False
    for line, text in chain([(first, start)], rest):
        size += len(text) + 1 if text.isascii() else size_of(text) + 1
        if size > MAX_TEXT_BYTES or line - first > MOST_LINES:
            check_length(size, line - first, line)
        if line != last:
            parts.append("\n")
            last = line
        elif line == commented:
            continue
        if skimming and ":" not in text and ";" not in text:
            parts.append(text)
            continue
        code, mark, _ = text.partition(";")
        commented = line if mark else 0
        if counted < len(parts):
            skimmed = "".join(parts[counted:])
            depth += skimmed.count("(") - skimmed.count(")")
        end, depth = _find_end(code, depth)
        parts.append(code[:end])
        counted = len(parts)
        if depth <= 0:
            return "".join(parts), line, text[end:]
        if ":" in code:
            keywords = code.lower()
            has_goal = has_goal or ":g" in keywords or keywords.endswith(":")
            skimming = not has_goal and keywords[keywords.rindex(":") :].startswith(":init")
    raise PuzzleError("the '(' that starts here is never closed", first)


def _find_end(text: str, depth: int) -> tuple[int, int]:
    """Where the open brackets close, or else the length of the text; and the depth there."""
    closing = text.count(")")
    if closing < depth or not closing:
        return len(text), depth + text.count("(") - closing
    end = 0
    for part in text.split(")")[:-1]:
        depth += part.count("(") - 1
        end += len(part) + 1
        if depth <= 0:
            return end, depth
    return len(text), depth + text.count("(", end)
