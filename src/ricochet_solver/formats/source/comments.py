"""Comments and ruled lines, which may stand anywhere. A row of cells is never one."""

from __future__ import annotations

from .characters import fold, split

_NO_MARKS = str.maketrans("", "", ".WXRGDwxrgd0123456789")
_TELLING = 1000  # characters: more than any row has, with its separators


def is_comment(text: str) -> bool:
    """Whether a line is a comment, which may also stand inside a puzzle."""
    text = fold(text.strip()[:_TELLING]).strip()
    if text.startswith(";"):  # unless it is a spreadsheet's row with an empty first column
        return text.lstrip(";")[:1].isspace()
    if text.lstrip('"').startswith("#"):  # unless it is a row that spells its blocks that way
        cells = "".join(split(text.replace("#", "")))
        return not ("." in cells and is_one_row(split(text)) and not strangers_in(cells))
    return text.startswith(("//", "%"))


def without_comment(text: str) -> str:
    """The line up to a ``#`` or ``//`` that follows white space, unless only cells follow."""
    if "#" in text or "//" in text:
        spaced = text.replace("\t", " ")
        at = min((at for mark in (" #", " //") if ~(at := spaced.find(mark))), default=0)
        rest = "".join(split(text[at : at + _TELLING])).replace("#", "")
        if at and (strangers_in(rest) or rest.isdigit()):
            return text[:at]
    return text


def is_ruled(text: str) -> bool:
    """Whether a line is the ``|---|---|`` under the first row of a Markdown table."""
    return "|" in text and "-" in text and not text.strip("|-: \t")


def is_one_row(words: list[str]) -> bool:
    """Whether the words are one word, or single characters."""
    return len(words) == 1 or all(len(word) == 1 for word in words)


def strangers_in(cells: str) -> str:
    """The characters that no row of cells has."""
    return cells.translate(_NO_MARKS)
