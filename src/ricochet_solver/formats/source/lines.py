"""An open file as numbered lines, read no further than its reader asks."""

from __future__ import annotations

import os
import stat
import sys

from ...model.errors import MAX_TEXT_BYTES, PuzzleError
from .characters import fold
from .comments import is_comment
from .encoding import decode_chunks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import IO, Any

Line = tuple[int, str]

PIECE = 1 << 16
MOST_LINES = 500_000
MOST_PASSED = 20_000  # lines; a long one counts as up to ten
_FLOOD = 100
_TELLING = 1000  # the characters that tell a title
TOO_LONG = f"a puzzle's text is longer than the limit of {MAX_TEXT_BYTES >> 20} MiB"
_RARE_LINE_ENDS = "\x85\u2028\u2029"


def decode(data: bytes) -> str:
    """The text of a whole file, with ``\\n`` for its line ends, and no marks of files' ends."""
    chunks = (data[at : at + PIECE] for at in range(0, len(data), PIECE))
    text = "".join(_plain_line_ends(decode_chunks(chunks)))
    text = text.replace("\ufeff", "\x1a").replace("\0", "\x1a").strip("\x1a")
    return text.replace("\n\x1a", "\n").replace("\x1a", " ")


class Lines:
    """Yields ``(number, text)`` without line ends. Markdown's code fences come as blank lines.

    A line longer than ``PIECE`` may come as several pieces with the same number, cut after a
    separator where there is one. ``resembles`` says whether a line could be part of a puzzle.
    """

    def __init__(self, file: IO[Any], resembles: Callable[[str], bool]) -> None:
        self._resembles = resembles
        self._chunks = _plain_line_ends(_text_chunks(file))
        self._texts: list[str] = []  # consecutive lines; the last may be only a piece
        self._first = 1  # the number of `_texts[0]`
        self._at = 0
        self._whole = 0  # how many of `_texts` reach their line's end
        self._rest = ""
        self._unread: list[Line] = []
        self._spent = self._passed = 0

    @property
    def spent(self) -> int:
        """The bytes read for the current puzzle. Whoever takes a puzzle resets it."""
        return self._spent

    @spent.setter
    def spent(self, size: int) -> None:
        self._spent, self._passed = size, 0

    def __iter__(self) -> Lines:
        return self

    def __next__(self) -> Line:
        if self._unread:
            return self._unread.pop()
        if self._at == len(self._texts) and not self._fill():
            raise StopIteration
        at = self._at
        self._at = at + 1
        return self._first + at, self._texts[at]

    def is_title(self, text: str) -> bool:
        """Whether a line between puzzles may be skipped, as it is no puzzle, whole or broken."""
        text = fold(text.strip()[:_TELLING]).strip()
        if not text or is_comment(text):
            return True
        first = next((char for char in text if char.isalnum() or char == "."), "")
        return not (first == "." or "0" <= first <= "9" or self._resembles(text))

    def next_content(self, is_own: Callable[[str], object] | None = None) -> Line | None:
        """The next line that is not blank or a title. ``is_own`` keeps more from being titles."""
        for line in self:
            text = line[1]
            if not self.is_title(text) or (is_own and is_own(text) and not is_comment(text)):
                return line
            if text.strip():
                self.rest_of(line[0])
            self.pass_over(titles=True)
        return None

    def pass_over(self, *, remarks: bool = False, titles: bool = False) -> None:
        """Count a line that gave its reader next to nothing, so that a flood of them ends soon.

        In a flood, the plain ones that follow are skipped at once, and not counted: blank lines
        and comments with ``remarks``, and those and titles with ``titles``.
        """
        self._passed += 1 + min(9, len(self._texts[self._at - 1]) // 100 if self._at else 0)
        if self._passed > MOST_PASSED:
            cause = f"more lines than the limit of {MOST_PASSED:,} stand before or inside a puzzle"
            raise PuzzleError(f"{cause} and are no part of it", self._first + self._at - 1)
        if self._passed > _FLOOD and (remarks or titles) and not self._unread:
            from .idle import count_idle

            self._at += count_idle(self._texts, self._at, self._whole, titles)

    def unread(self, lines: Sequence[Line]) -> None:
        """Put lines back, to be yielded again in this order."""
        self._unread += reversed(lines)

    def continues(self, number: int) -> bool:
        """Whether another piece of this line, the last one yielded, is to come."""
        if self._unread:
            return self._unread[-1][0] == number
        return self._at > self._whole and self._first + self._whole == number

    def rest_of(self, number: int) -> str:
        """The remaining pieces of this line, joined."""
        pieces = []
        while self.continues(number):
            pieces.append(next(self)[1])
        return "".join(pieces)

    def peek(self, count: int) -> list[str]:
        """The next lines if that many whole ones have arrived, else none. It never waits."""
        end = self._at + count
        return [] if self._unread or end > self._whole else self._texts[self._at : end]

    def skip(self, count: int) -> None:
        """Pass over lines that `peek` gave."""
        self._at += count

    def _fill(self) -> bool:
        mid_line = len(self._texts) > self._whole
        self._first += self._whole
        self._texts, self._at, self._whole = [], 0, 0
        parts, size = [self._rest], len(self._rest)
        while size < PIECE or len(parts) == 1:
            if self._spent > MAX_TEXT_BYTES + 2 * PIECE:  # two pieces may be the next puzzle's
                raise PuzzleError(TOO_LONG, self._first)
            chunk = next(self._chunks, "\n" if size or mid_line else "")
            if not chunk:
                return False
            self._spent += size_of(chunk)
            size += len(chunk)
            parts.append(chunk)
            if "\n" in chunk:
                break
        text = "".join(parts)
        *texts, self._rest = text.split("\n")
        self._whole = len(texts)
        if not texts:
            cut = max(map(text.rfind, " \t,;\xa0\u3000")) + 1
            cut = cut if len(text) - cut < PIECE // 2 else len(text)
            texts, self._rest = [text[:cut]], text[cut:]
        if any(mark in text for mark in "\ufeff\x1a\0`~"):
            plain = {line: _without_fence(_without_file_marks(line)) for line in set(texts)}
            texts = list(map(plain.__getitem__, texts))
        self._texts = texts
        return True


def check_length(size: int, count: int, line: int | None = None) -> None:
    """Refuse the text of one puzzle if it has too many bytes or lines."""
    if size > MAX_TEXT_BYTES:
        raise PuzzleError(TOO_LONG, line)
    if count > MOST_LINES:
        raise PuzzleError(f"a puzzle's text has more lines than the limit of {MOST_LINES:,}", line)


def size_of(text: str) -> int:
    """The bytes that the text takes in UTF-8."""
    return len(text) if text.isascii() else len(text.encode("utf-8", "replace"))


def may_wait(file: IO[Any]) -> bool:
    """Whether the rest may be yet to come, as from a pipe. On Windows that claims to seek too."""
    if sys.platform == "win32":
        try:
            return not stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        except (AttributeError, OSError):
            pass
    return not (hasattr(file, "seekable") and file.seekable())


def _text_chunks(file: IO[Any]) -> Iterator[str]:
    # `read` waits for a full chunk, which a pipe may never send.
    if not isinstance(file.read(0), str):
        read = getattr(file, "read1", file.read)
        yield from decode_chunks(iter(lambda: read(PIECE) or b"", b""))
        return
    by_line = hasattr(file, "readline") and may_wait(file)
    try:
        yield from iter(lambda: file.readline(PIECE) if by_line else file.read(PIECE), "")
    except UnicodeError:
        raise PuzzleError(
            "the file is not in the encoding that it was opened with: open it in binary mode"
        ) from None


def _plain_line_ends(chunks: Iterable[str]) -> Iterator[str]:
    """The chunks that are not empty, with ``\\n`` for every kind of line end."""
    after_return = False  # a "\r" ends its line at once, as the "\n" may never come
    for chunk in filter(None, chunks):
        text = chunk
        if after_return and text.startswith(("\n", "\r\n")):
            text = text.partition("\n")[2]
        after_return = chunk.endswith("\r")
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if not text.isascii() and any(end in text for end in _RARE_LINE_ENDS):
            text = "\n".join(map(_break_outside_quotes, text.split("\n")))
        if text:
            yield text


def _break_outside_quotes(line: str) -> str:
    """Unicode's own line ends are plain characters inside a JSON string."""
    table = dict.fromkeys(map(ord, _RARE_LINE_ENDS), "\n")
    parts, inside = [], False
    for part in line.split('"'):
        parts.append(part if inside else part.translate(table))
        escaped = (len(part) - len(part.rstrip("\\"))) % 2 == 1
        inside ^= not escaped
    return '"'.join(parts)


def _without_file_marks(line: str) -> str:
    """Drop what starts and ends a file. Within a line, two files meet: keep them apart."""
    return line.strip("\ufeff\x1a\0").replace("\ufeff", " ").replace("\x1a", " ")


def _without_fence(line: str) -> str:
    text = line.strip()
    language = text.lstrip("`~").strip()
    return "" if text.startswith(("```", "~~~")) and (not language or language.isalpha()) else line
