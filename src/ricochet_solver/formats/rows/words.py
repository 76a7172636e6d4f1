"""Lines as a stream of words, for a format whose line breaks may be any white space."""

from __future__ import annotations

from ..source.characters import fold, split
from ..source.comments import is_comment, is_ruled, without_comment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..source.lines import Line, Lines


class Words:
    """Holds one line, or one piece of a long line. ``line`` is its number."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._words: list[str] = []
        self._at = 0
        self._is_whole = False
        self.line = 0

    def start(self, line: Line) -> None:
        """Take up a line between puzzles. A title has no words."""
        self._load(line, skipped=self._lines.is_title(line[1]))
        if not self._words:
            self._lines.pass_over(titles=True)

    def more_on_line(self) -> bool:
        """Whether this line has another word."""
        while self._at == len(self._words):
            if not self._lines.continues(self.line):
                return False
            self._load(next(self._lines), skipped=False)
        return True

    def more(self) -> bool:
        """Whether the input has another word. If not, ``line`` stays that of the last one."""
        last = self.line
        while not self.more_on_line():
            line = next(self._lines, None)
            if line is None:
                self.line = last
                return False
            self._load(line, skipped=is_comment(line[1]) or is_ruled(line[1]))
            if not self._words:
                self._lines.pass_over(remarks=True)
        return True

    def peek(self) -> str:
        """The next word, once `more` has said that there is one."""
        return self._words[self._at]

    def take(self) -> str:
        """The same, and move past it."""
        self._at += 1
        return self._words[self._at - 1]

    def rest(self) -> list[str]:
        """Take the remaining words of this line or piece."""
        words, self._at = self._words[self._at :], len(self._words)
        return words

    def whole_line(self) -> list[str]:
        """The words of this line if none is taken yet, else none."""
        return self._words if self._at == 0 and self._is_whole else []

    def _load(self, line: Line, *, skipped: bool) -> None:
        number, text = line[0], fold(line[1])
        kept = "" if skipped else without_comment(text)
        if kept != text and text.strip():
            self._lines.rest_of(number)
        self._is_whole = number != self.line and not self._lines.continues(number)
        self._words, self._at, self.line = split(kept), 0, number
