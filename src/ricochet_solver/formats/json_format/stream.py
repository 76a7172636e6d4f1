"""JSON objects from JSON Lines, arrays or both, one at a time and in constant memory."""

from __future__ import annotations

import json
import re

from ...model.errors import MAX_TEXT_BYTES, PuzzleError, quote
from ..source.characters import fold
from ..source.comments import is_comment
from ..source.lines import TOO_LONG, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..source.lines import Lines

_DEEPEST = 200
_MOST_VALUES = 600_000
_NOT_CLOSED = "the object that starts on this line has no closing }"
_BLANK = r"[\s\u200b-\u200f\u2060]*"
# A string (perhaps unfinished, or in a word processor's quotes), a brace, a comment, or the rest.
_TOKEN = (
    r'(?P<string>"(?:[^"\\]++|\\.?)*+(?P<end>")?)'
    r'|[“”„＂](?P<curly>(?:[^"“”＂\\]++|\\.?)*+)(?P<curly_end>["“”＂])?'
    r'|(?P<brace>[{}｛｝])|(?P<comment>//|#)|[^"“”„＂{}｛｝/#]+|/'
)


def objects(lines: Lines) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, with the line that it starts on."""
    cursor = _Cursor(lines)
    while char := cursor.next_char(titles=True):
        if char == "[":
            yield from _array(cursor)
        else:
            yield cursor.line, cursor.read_object()
            if cursor.char_on_line() == ",":  # lines that were cut out of an array
                cursor.at += 1


def _array(cursor: _Cursor) -> Iterator[tuple[int, dict[str, Any]]]:
    first = cursor.line
    cursor.at += 1
    char = cursor.next_char()
    if char == "]":
        cursor.lines.pass_over()
    while char != "]":
        if not char:
            raise PuzzleError(f"the array that starts on line {first} has no ]", cursor.line)
        yield cursor.line, cursor.read_object()
        char = cursor.next_char()
        if char == ",":
            cursor.at += 1
            char = cursor.next_char()
        elif char not in ("]", ""):
            raise cursor.unexpected("a comma or ] after a puzzle")
    cursor.at += 1


class _Cursor:
    """A place in the input: ``at`` in ``text``, which is a line or a piece of one."""

    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.line, self.text, self.at = 0, "", 0

    def advance(self) -> bool:
        line = next(self.lines, None)
        if line is not None:
            self.line, self.text, self.at = *line, 0
        return line is not None

    def char_on_line(self) -> str:
        """The next character of this piece that is not blank, if any."""
        char = self.text[self.at : self.at + 1]
        if char not in "{[,]":
            self.at = re.compile(_BLANK).match(self.text, self.at).end()  # type: ignore[union-attr]
            char = fold(self.text[self.at : self.at + 1])
        return char

    def next_char(self, *, titles: bool = False) -> str:
        """The next character that is not blank or in a comment; none at the end of the input."""
        starts_line = False
        while True:
            char = self.char_on_line()
            if char and char in "{[,]" and not (char in "[," and starts_line and titles):
                return char
            if char:
                rest = self.text[self.at : self.at + 1000]
                is_skipped = self.lines.is_title if titles and starts_line else is_comment
                if not is_skipped(rest):
                    return char
                self.lines.rest_of(self.line)
            starts_line = not self.lines.continues(self.line)
            if starts_line:
                self.lines.pass_over(remarks=True, titles=titles)
            if not self.advance():
                self.at = len(self.text)
                return ""

    def unexpected(self, expected: str) -> PuzzleError:
        found = quote(self.text[self.at : self.at + 100].strip())
        return PuzzleError(f"expected {expected}, not {found}", self.line)

    def read_object(self) -> dict[str, Any]:
        if self.char_on_line() != "{":
            raise self.unexpected("a puzzle as a JSON object")
        first = self.line
        try:
            try:
                value, self.at = _DECODER.raw_decode(self.text, self.at)
            except json.JSONDecodeError:
                value = _decode(self._gather(), first)
        except PuzzleError as error:
            raise error.at(first) from None
        except RecursionError:
            raise PuzzleError("the JSON is nested too deeply", first) from None
        except ValueError:
            raise PuzzleError("a number has thousands of digits", first) from None
        return value  # type: ignore[no-any-return]

    def _gather(self) -> str:
        """The object's text in plain characters, up to its closing brace or an evident fault."""
        parts: list[str] = []
        depth = size = values = 0
        previous, first, has_meta = "", self.line, False
        for token in self._tokens():
            size += size_of(token)
            has_meta |= depth == 1 and token == '"meta"'
            if not (has_meta and self.line == first):  # whatever `write` has stored must open
                values += 1 if token[:1] == '"' else 1 + token.count(",") + token.count("[")
            if size > MAX_TEXT_BYTES:
                raise PuzzleError(TOO_LONG)
            if values > _MOST_VALUES:
                cause = f"the object has more values and lines than the limit of {_MOST_VALUES:,}"
                raise PuzzleError(cause)
            if token == "{" and depth == 1 and previous not in ":,[":
                raise PuzzleError(_NOT_CLOSED)
            parts.append(token)
            depth += (token == "{") - (token == "}")
            if depth > _DEEPEST:
                raise RecursionError
            if depth == 0 or (token[:1] == '"' and token[-1] == "\n"):
                break
            previous = token.rstrip()[-1:] or previous
        return "".join(parts)

    def _tokens(self) -> Iterator[str]:
        pattern = re.compile(_TOKEN)
        while True:
            token = pattern.match(self.text, self.at)
            if token is None:
                if not self.lines.continues(self.line):
                    yield "\n"
                if not self.advance():
                    return
                continue
            is_string = token["string"] or token["curly"] is not None
            is_open = is_string and not (token["end"] or token["curly_end"])
            may_be_cut = token.end() == len(self.text) and (is_open or token[0] == "/")
            if may_be_cut and self._extend():
                continue
            self.at = token.end()
            if token["comment"]:
                self.lines.rest_of(self.line)
                self.at = len(self.text)
            elif is_open:
                yield '"' + token[0][1:] + "\n"
            elif is_string:
                yield token["string"] or f'"{token["curly"]}"'
            else:
                yield fold(token[0])

    def _extend(self) -> bool:
        """Double what is held of a long line, so that a long string is scanned in linear time."""
        parts = [self.text[self.at :]]
        wanted = len(parts[0])
        while wanted > 0 and self.lines.continues(self.line):
            parts.append(next(self.lines)[1])
            wanted -= len(parts[-1])
        self.text, self.at = "".join(parts), 0
        return len(parts) > 1


def _decode(text: str, first: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        before, after = text[: error.pos].rstrip(), text[error.pos :].strip()
        line = first + error.lineno - 1
        found = quote(after[:30].partition("\n")[0])
        if error.msg.startswith(("Invalid control", "Unterminated")):
            cause = "a string is not closed, or holds a control character"
        elif not after:
            raise PuzzleError(_NOT_CLOSED) from None
        elif "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
            cause, line = "a comma has nothing after it", first + before.count("\n")
        else:
            cause = f"{error.msg[0].lower()}{error.msg[1:]} at {found}"
        raise PuzzleError(f"invalid JSON: {cause}", line) from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise PuzzleError(f"the key {quote(key)} appears twice in one object")
            seen.add(key)
    return value


_DECODER = json.JSONDecoder(object_pairs_hook=_unique)
