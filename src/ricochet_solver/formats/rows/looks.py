"""Whether lines look like rows of marks, and whether like a grid or a contest case."""

from __future__ import annotations

from ...model.errors import MAX_SIDE
from ..source.characters import number, split
from ..source.comments import is_one_row, strangers_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..source.opening import Opening


def is_marks(word: str) -> bool:
    """Whether a word holds nothing but the marks of cells."""
    return not strangers_in(word)


def is_like_row(text: str) -> bool:
    """Whether a line is a row of marks, perhaps mistyped, rather than words."""
    words = split(text)
    cells = "".join(words)
    strangers = strangers_in(cells)
    if not strangers:
        return bool(cells)
    if not (is_one_row(words) or len(set(map(len, words))) == 1):
        return False
    if ".." in cells:
        return 2 * len(strangers) <= len(cells)
    if len(strangers) > 1 or strangers in ":*":
        return False
    if "." in cells:
        return not (cells[0].isupper() and cells[1].islower())  # "Ex.1"
    return len(cells) >= 3 and cells.isupper() and cells != "GRID"


def starts_with_header(opening: Opening) -> bool:
    """Whether the first words are a contest case's numbers, and not a row of a grid."""
    rows = (split(text) for text in opening.ahead())
    first = next(filter(None, rows), [])
    numbers = sum(number(word) is not None for word in first[:4])
    if numbers < min(len(first), 2) or (numbers < 3 and "." in "".join(first[:4])):
        return False
    return not _is_grid(first, rows)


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
