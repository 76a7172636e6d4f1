"""The grid format: rows of marks with no header, as exercises and programs spell them."""

import re
from collections.abc import Iterator
from typing import Any

from ..model.board import Board
from ..model.errors import MAX_SIDE, PuzzleError, counted, located
from ..model.puzzle import Draft, Puzzle, make_puzzle
from .contest import (
    MARKS,
    NO_LEAD,
    NO_TARGET,
    check_marks,
    read_rows,
    starts_with_header,
    write_rows,
)
from .text import (
    Line,
    Lines,
    Opening,
    fold,
    is_comment,
    is_like_row,
    is_ruled,
    split,
    without_comment,
)

_LETTERS = "RGDrgd"
_FROM_LETTERS = str.maketrans(_LETTERS, "1XW1XW")
_LETTERS_LEGEND = ". (empty), D (blocked), G (goal) or R (robot), as elsewhere in this grid"
_BRACKETS = str.maketrans("({)}", "[[]]")
_TOO_LARGE = f"the grid is past the limit of {MAX_SIDE} rows and {MAX_SIDE} columns"
_UNNAMED = ""  # A lead that is not named yet. No robot is called so, and None would be the vortex.


class Sketch(Draft):
    """The draft of a grid or a picture, which marks its target without saying whose it is.

    Unless something names the lead, that is robot 1, or the only robot put on an empty board.
    """

    missing: PuzzleError

    def __init__(self, board: Board, missing: PuzzleError, **fields: Any) -> None:
        super().__init__(board, missing, **{"lead": _UNNAMED, **fields})
        self._was_empty = not self.fields["robots"]

    def finish(self) -> Puzzle:
        """Choose the lead, check the fields, and return the puzzle."""
        robots = self.fields["robots"]
        if self.fields["lead"] == _UNNAMED:
            lead = min(robots) if self._was_empty and len(robots) == 1 else "1"
            if lead not in robots:
                raise self.missing
            self.fields["lead"] = lead
        return super().finish()


def recognises(opening: Opening) -> bool:
    """Claim whatever is left, unless it is a title or starts with a contest case's header."""
    return not (opening.is_title or starts_with_header(opening))


def resembles(text: str) -> bool:
    """Whether a line is like a row, perhaps in a list."""
    return is_like_row(without_comment(_without_label(text)))


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Sketch]]:
    """Yield each grid. A grid ends at a blank line, a title or the end of the input."""
    while first := lines.next_content():
        lines.unread([first])
        with located(first[0]):
            rows = _rows(_paragraph(lines))
            puzzle = _puzzle(rows) if rows else None
        if puzzle:
            yield first[0], puzzle


def write(puzzle: Puzzle) -> str:
    """Write the rows, with the lead as robot 1."""
    return write_rows(puzzle, "grid", gaps=True)


def _paragraph(lines: Lines) -> list[Line]:
    """Take the lines of one grid, in plain characters and with ``[`` and ``]`` for all brackets."""
    paragraph: list[Line] = []
    marks: set[str] = set()
    size = width = 0
    cuts: set[int] = set()  # Where comments stand after the grid has its robot and target.
    for number, written in lines:
        text = fold(written)
        is_complete = marks >= {"1", "X"} or marks >= {"R", "G"}
        if is_ruled(text):
            continue
        if is_comment(text) and text.strip() != "#" * width:
            if is_complete:
                cuts.add(len(paragraph))
                size = 0
            continue
        text = without_comment(_without_label(text)).translate(_BRACKETS)
        words = split(text)
        cells = "".join(words)
        if not cells and "[" not in text and "]" not in text:
            break
        if cells and is_complete and lines.is_title(text) and not _may_be_row(words, width):
            lines.pass_over((number, written))
            break
        paragraph.append((number, text))
        if len(cuts) == 1 and ("X" in cells.upper() or "G" in cells.upper()):
            lines.unread(paragraph[min(cuts) :])  # That comment was the next grid's title.
            return paragraph[: min(cuts)]
        marks.update(cells.upper())
        size, width = size + len(cells), len(cells) or width
        if size > MAX_SIDE**2:
            raise PuzzleError(_TOO_LARGE, number)
    return paragraph


def _may_be_row(words: list[str], width: int) -> bool:
    """Whether what looks like a title under a grid could be a mistyped row of it."""
    cells = "".join(words)
    is_word = cells.istitle() or not cells.strip("-=_*")
    return len(cells) == width and len(words) in (1, width) and not is_word


def _rows(paragraph: list[Line]) -> list[Line]:
    """Cut a grid into rows: words, or single cells that share a line or inner brackets."""
    worded = [(number, words) for number, text in paragraph if (words := split(text))]
    is_spaced = all(len(word) == 1 for _, words in worded for word in words)
    if is_spaced and sum(text.count("[") for _, text in paragraph) > 1:
        return _bracketed_rows(paragraph)
    is_listed = len(worded) == 1 or any("'" in text or '"' in text for _, text in paragraph)
    rows: list[Line] = []
    for number, words in worded:
        if all(len(word) == 1 for word in words):
            rows.append((number, "".join(words)))
        elif len(words) == 1 or is_listed:
            rows += [(number, word) for word in words]
        else:
            check_marks("".join(words), len(rows) + 1, number, MARKS + _LETTERS)
            cause = f"row {len(rows) + 1} has gaps between some of its cells, but not between all"
            raise PuzzleError(cause, number)
    return rows


def _bracketed_rows(paragraph: list[Line]) -> list[Line]:
    rows: list[Line] = []
    first, row = 0, ""
    for number, text in paragraph:
        for index, part in enumerate(re.split(r"[\[\]][\[\]\s,]*+", text)):
            if index and row:
                rows.append((first, row))
                row = ""
            first = first if row else number
            row += "".join(split(part))
    return [*rows, (first, row)] if row else rows


def _puzzle(rows: list[Line]) -> Puzzle | Sketch:
    cells = "".join(row for _, row in rows).upper()
    in_letters = "R" in cells and "G" in cells and "X" not in cells
    in_letters |= set(cells).isdisjoint(MARKS[1:]) and not set(cells).isdisjoint(_LETTERS)
    width = len(rows[0][1])
    for index, (number, row) in enumerate(rows, 1):
        if in_letters:
            check_marks(row, index, number, "." + _LETTERS, _LETTERS_LEGEND)
        else:
            check_marks(row, index, number)
        if max(len(row), index) > MAX_SIDE:
            raise PuzzleError(_TOO_LARGE, number)
        if len(row) != width:
            cause = f"row {index} has {counted(len(row), 'cell')}, but row 1 has {width}"
            raise PuzzleError(cause, number)
    if not in_letters:
        return _marked(rows, NO_TARGET, NO_LEAD)
    causes = []
    for letter, what in (("G", "goal"), ("R", "robot")):
        found = counted(cells.count(letter), what)
        causes.append(f"the grid has {found} ({letter}), but needs exactly one")
        if (second := cells.find(letter, cells.find(letter) + 1)) >= 0:
            raise PuzzleError(causes[-1], rows[second // width][0])
    return _marked([(number, row.translate(_FROM_LETTERS)) for number, row in rows], *causes)


def _marked(rows: list[Line], no_target: str, no_lead: str) -> Puzzle | Sketch:
    board, robots, target = read_rows(rows)
    if target and "1" in robots:
        return make_puzzle(board, robots, target, "1")
    cause = f"{no_lead}; --robot" if target else f"{no_target}; --target"
    missing = PuzzleError(f"{cause} can also add one to a grid")
    return Sketch(board, missing, robots=robots, target=target)


def _without_label(text: str) -> str:
    """Drop the label of a line such as ``board = ["..R", "G.."]``."""
    label, _, rest = text.replace(":", "=").partition("=")
    is_list = rest.lstrip().startswith(("[", "{")) and split(rest[:1000])
    return text[len(label) + 1 :] if is_list and '"' not in label else text
