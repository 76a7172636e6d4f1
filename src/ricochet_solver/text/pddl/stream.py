"""Cuts a stream of PDDL into its ``(define ...)`` forms."""

from __future__ import annotations

from itertools import chain

from ...model.errors import PuzzleError, quote
from ...model.limits import MAX_TEXT_BYTES
from ..source.lines import TOO_LONG, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator


def read_forms(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The first line and the text of each form, without comments, as soon as it closes."""
    rest = iter(lines)
    skipped = 0  # a line whose further pieces belong to a comment or a title
    for line, text in rest:
        while line != skipped and (start := text.lstrip()):
            if start[0] != "(":
                _check_is_prose(start, line)
                skipped = line
                break
            first = line
            form, line, text = _take_form(line, start, rest)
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
        if size > MAX_TEXT_BYTES:
            raise PuzzleError(TOO_LONG, line)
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
