"""Which format a file is in, from no more lines than its first puzzle has."""

from __future__ import annotations

from ..model.errors import PuzzleError, quote
from ..model.limits import MAX_SIDE
from .characters import fold, number, split
from .titles import (
    is_comment,
    is_like_id,
    is_like_json,
    is_like_row,
    is_marks,
    is_ruled,
    is_setting,
    is_title,
    without_comment,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .lines import Line, Lines

_MOST_HELD = 10_000  # lines
_ASP_FACTS = ("dim", "barrier", "pos", "initial_pos", "target", "available_target", "length")
_ASP_DIRECTIVES = ("#const", "#show", "#program", "#include", "#external", "#script", "#minimize")


def detect(lines: Lines, format: str | None = None) -> str | None:
    """Skip the titles, and name the format of what follows. ``None`` if nothing does."""
    comments: list[Line] = []  # in ASP's or PDDL's own spelling, so they are part of the content
    for line in lines:
        text = fold(line[1]).strip()
        if not text:
            continue
        planning = "pddl" if _is_pddl(text) else "asp" if _is_asp(text) else None
        if planning or not is_title(text):
            lines.unread([line])
            format = format or planning or _tell(line[0], text, lines)
            own = {"asp": "%", "pddl": ";"}.get(format)
            lines.unread([comment for comment in comments if comment[1].lstrip()[:1] == own])
            return format
        whole = line[1] + lines.rest_of(line[0])
        if text[0] in "%;" and len(comments) < _MOST_HELD:
            comments.append((line[0], whole))
    return None


def _is_pddl(text: str) -> bool:
    return text[0] == "(" and text[1:].lstrip()[:6].lower() in ("define", "")


def _is_asp(text: str) -> bool:
    """Whether a line starts a block comment, a directive, a fact or a rule."""
    if text.startswith(("%*", ":~")):
        return True
    if text[0] == "#":
        return text.startswith(_ASP_DIRECTIVES) and ("." in text or text[1] in "sc")
    if text[0].isupper() or text[0] in "%;/|[\"'" or '"' in text.partition("(")[0]:
        return False
    head, bracket, _ = text.partition("(")
    if bracket and head.rstrip() in _ASP_FACTS:
        return True
    if ":-" in text:
        return not any(other in text for other in (":-)", ":--"))
    if bracket and head[-1:].isalnum() and head.islower() and "#" not in head:
        return "." in text.rpartition(")")[2] or text.count("(") > text.count(")") or "{" in head
    return "}" in text and text.endswith(".")


def _tell(line: int, text: str, lines: Lines) -> str:
    if text.lstrip("\"' ").startswith("+-"):
        return "picture"
    if is_like_json(text):
        return "json"
    if is_setting(text):
        raise PuzzleError(f"{quote(text)} must come after the picture that it belongs to", line)
    seen: list[Line] = []
    try:
        if text[0] in "[{" and _is_json(_ahead(lines, seen)):
            return "json"
        lines.unread(seen)
        seen.clear()
        return _tell_rows(_ahead(lines, seen))
    finally:
        lines.unread(seen)


def _ahead(lines: Lines, seen: list[Line]) -> Iterator[str]:
    """The coming lines without their comments; each is noted in ``seen``, to be put back."""
    for line in lines:
        seen.append(line)
        text = fold(line[1])
        if not (is_comment(text) or is_ruled(text)):
            yield without_comment(text)
        if len(seen) == _MOST_HELD:
            return


def _is_json(texts: Iterator[str]) -> bool:
    """Brackets and braces also stand around the rows of a grid."""
    braces = False
    for text in texts:
        inside = text.lstrip("[{ \t")
        braces |= "{" in text[: len(text) - len(inside)]
        if inside:
            words = split(inside[:200])
            if not words:
                return True
            if braces:
                return ":" in inside or not (is_marks(words[0]) or is_like_row(words[0]))
            return not (is_like_row(words[0]) or is_like_id(words[0]))
    return True


def _tell_rows(texts: Iterator[str]) -> str:
    rows = (split(text) for text in texts)
    first = next(filter(None, rows), [])
    joined = " ".join(first)
    if "." not in joined and not is_marks("".join(first)) and is_like_id(joined):
        return "id"
    numbers = sum(number(word) is not None for word in first[:4])
    if numbers < min(len(first), 2) or (numbers < 3 and "." in "".join(first[:4])):
        return "grid"
    return "grid" if _is_grid(first, rows) else "contest"


def _is_grid(first: list[str], rows: Iterator[list[str]]) -> bool:
    """Whether a first line of numbers is a row of robots, and not (part of) a header.

    A case never passes for a grid, and fails by its own last row: the number of robots in its
    header comes again as a robot, and no grid has the same robot twice.
    """
    shape = [len(word) for word in first]
    cells, words, height = "", first, 0
    while words and height <= MAX_SIDE:
        cells += "".join(words)
        digits = [char for char in cells if char.isdigit()]
        repeats = len(set(digits)) < len(digits) or "0" in digits or "9" in digits
        if repeats or len(set(shape)) > 1 or [len(word) for word in words] != shape:
            # A broken grid, if it has one robot after another and then a row like it.
            return height > 0 and shape[0] > 1 and len(shape) == 1
        words, height = next(rows, []), height + 1
        if len(words) != len(shape) and "X" in cells.upper() and not all(map(is_marks, words)):
            break  # a title follows
    return not cells.isdigit() and (len(shape) == 1 or "X" in cells.upper())
