"""Texts of moves that are too long to be read word by word in good time."""

from __future__ import annotations

import re

from ...model.cells import DIRECTIONS
from ...model.errors import PuzzleError
from .intent import Intent, check_move_count
from .plain import write_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

LONG = 1 << 16  # characters
_LONGEST = 1 << 20
_MOST_LINES = 100_000
# A line that is neither blank nor a comment. One with %* or *% may open or close a block.
_CONTENT = re.compile(r"^[^\S\n]*+(?!\#(?!\d)|//|;|%(?!\*|.*?(?:\*%|%\*)))\S.*", re.MULTILINE)


def read_plain(text: str, robots: Collection[str]) -> list[Intent] | None:
    """The moves, if the text is nothing but ``red up, blue left`` or those on lines."""
    moves = {
        f"{write_name(name)} {way}": Intent(name, way) for name in robots for way in DIRECTIONS
    }
    move = "|".join(map(re.escape, moves))
    if not re.fullmatch(rf"\s*+(?:(?:{move})(?:[,\n][\s,]*+|\s*+\Z))++", text):
        return None
    intents = []
    for found in re.finditer(move, text):
        intents.append(moves[found[0]])
        check_move_count(len(intents))
    return intents


def without_idle_lines(text: str) -> tuple[str, list[int]]:
    """The text without blank lines and comments, and the number that each line had."""
    rows: list[str] = []
    numbers = []
    line, at, size = 1, 0, 0
    for found in _CONTENT.finditer(text):
        line, at = line + text.count("\n", at, found.start()), found.start()
        size += found.end() - at
        if size > _LONGEST or len(rows) == _MOST_LINES:
            cause = f"the moves are longer than the limit of 1 MiB or {_MOST_LINES:,} lines"
            raise PuzzleError(f"{cause}: spell so many as 'red up, blue left'", line)
        rows.append(found[0])
        numbers.append(line)
    return "\n".join(rows), numbers
