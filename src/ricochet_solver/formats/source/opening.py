"""What a format's recogniser is shown of a file."""

from __future__ import annotations

from .characters import fold
from .comments import is_comment, is_ruled, without_comment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .lines import Line, Lines

_MOST_AHEAD = 10_000  # lines
_LONGEST_AHEAD = 1 << 19  # characters


class Opening:
    """A line that is not blank, with only titles above it. ``text`` is it in plain characters."""

    def __init__(self, lines: Lines, line: Line) -> None:
        self.line = line[0]
        self.text = fold(line[1]).strip()
        self.is_title = lines.is_title(self.text)
        self.seen = [line]  # taken from the lines so far
        self._lines = lines

    def ahead(self) -> Iterator[str]:
        """This line and the next, without comments. Take no more than one puzzle has."""
        size = 0
        for at in range(_MOST_AHEAD):
            if at == len(self.seen):
                if size > _LONGEST_AHEAD or (line := next(self._lines, None)) is None:
                    return
                self.seen.append(line)
            size += len(self.seen[at][1])
            text = fold(self.seen[at][1])
            if not (is_comment(text) or is_ruled(text)):
                yield without_comment(text)
