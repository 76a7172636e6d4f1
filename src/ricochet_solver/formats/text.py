"""What the formats share: plain characters, comments, titles, and a file as numbered lines."""

import codecs
import json
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import IO, Any

from ..model.errors import MAX_TEXT_BYTES, PuzzleError, quote
from ..model.puzzle import Draft, Puzzle

Line = tuple[int, str]  # Its number from 1, and its text without the line end.

# A line costs far more time than a character, and a title more still, since every format is asked
# about it. They count towards the cap as this many characters, so that reaching it is quick.
LINE_SIZE, TITLE_SIZE = 64, 512
TOO_LONG = f"a puzzle's text is longer than the limit of {MAX_TEXT_BYTES >> 20} MiB"
PIECE = 1 << 16  # How much is read at a time.
_HEAD_CHARACTERS = 1000  # The characters that tell what a line is. No row of cells has more.

# What editors, spreadsheets and web pages put in place of plain characters. A byte that does not
# decode becomes U+DC00 plus its value; those here are Windows' space, quotes and dashes.
_LOOK_ALIKES = {
    "": "\xad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff",
    " ": "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u202f\u205f\u3000\udca0",
    ".": "·․‧•∙⋅。｡・･﹒",
    "..": "‥",
    "...": "…⋯",
    ",": "、‚",
    '"': "“”„‟«»″\udc93\udc94",
    "'": "‘’‛′´\udc91\udc92",
    "-": "‐‑‒–—―−\udc96\udc97",
    "|": "¦∣",
    "X": "ХΧ×✕✖✗Ⅹ",
    "x": "хχⅹ",
    "W": "Ԝ",
    "w": "ԝ",
    "A": "АΑ",
    "B": "ВΒ",
    "C": "С",
    "E": "ЕΕ",
    "a": "а",
    "c": "с",
    "e": "е",
    "y": "у",
}
_FOLDED = {ord(char): plain for plain, chars in _LOOK_ALIKES.items() for char in chars}
_FOLDED |= {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}  # The full-width forms.
_FOLDED |= {zero + n: str(n) for zero in (0x660, 0x6F0, 0x966) for n in range(10)}
_SEPARATORS = str.maketrans(dict.fromkeys(",;|\"'`[](){}", " "))
_WITHOUT_MARKS = str.maketrans("", "", ".WXRGDwxrgd0123456789")
_MOST_DIGITS = 30
UNDECODED = "[\udc80-\udcff]"  # As a regular expression.
SAVE_AS_UTF8 = "; some of the text did not decode: save the file as UTF-8"

_NOT_TEXT = {
    b"PK\3\4": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x1f\x8b": "a gzip archive",
    b"\xfd7zXZ": "an xz archive",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text document",
}
_PICTURES = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG": "PNG",
    b"GIF87a": "GIF",
    b"GIF89a": "GIF",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
}
_HEAD_BYTES = 11  # Enough to tell any picture, and no more than the shortest contest case has.

# Words in a title that state a part of the puzzle. Each group is named for what it states.
_COLOUR = "red|green|blue|yellow|silver|black"
_ROBOT = rf"(?:{_COLOUR}|(?<=robot\ )\d)"
_COUNT = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_SETTING_IN_WORDS = rf"""(?x) \b(?:
      (?:time|memory|output|source|code|stack|size)\ limit    # A judge's limits are not ours.
    | (?:solvable|needs?|helpers?\ (?:must|has\ to)|can\ you)\ .*    # These only describe.
    | ^.*\ needed$
    | (?P<rebound>(?:no|not|never|without|cannot|forbid\w*)(?:\ [a-z]+)?\ ?(?:rebound|bounc)\w*
        | rebound\w*\ (?:is\ |are\ )?(?:no|not|off|false|forbidden|banned|disallowed))
    | (?P<plain>(?:no|without)\ (?:the\ )?turn\ rule | plain\ rules? | rules?\ (?:is\ )?plain)
    | (?P<turn>turn\ rule | rules?\ (?:is\ )?turn | (?:must|has\ to)\ (?:turn|ricochet))
    | (?:limit(?:ed)?|max(?:imum)?\ moves)\ (?:is\ |of\ |to\ )?(?P<limit>{_COUNT})
    | (?:at\ most|max|maximum|maximum\ of|within|up\ to|no\ more\ than)
        \ (?P<limit_2>{_COUNT})\ moves?
    | (?P<limit_3>{_COUNT})\ moves?
        \ (?:or\ less|or\ fewer|at\ most|max|maximum|(?:are\ |is\ )?allowed)
    | lead(?:er)?\ (?:robot\ )?(?:is\ )?(?P<lead>{_COLOUR}|any|\d)
    | (?P<lead_2>{_ROBOT})\ (?:leads|is\ the\ lead|must\ reach)
    | ^(?:target|goal)\ (?:is\ )?(?P<lead_3>{_COLOUR}|vortex)
    | (?P<cell>(?:also|walls?|block(?:s|ed)?|diagonals?|targets?|goal|robot|{_COLOUR})
        (?:(?:\ \w+){{0,2}}\ (?:at|on|to|in|of|cell|below|above|under|between|\d))?\ CELL
        (?!\ robots|\ moves))
)\b"""
_HOW_TO_SET = {
    "rebound": "'rebound: no' under a picture, or --no-rebound",
    "plain": "'rule: plain' under a picture, or --rule plain",
    "turn": "'rule: turn' under a picture, or --rule turn",
    "limit": "'limit: N' under a picture, or --limit",
    "lead": "'lead: ROBOT' under a picture, or --target",
    "cell": "the format's own marks, or --robot, --target or --also",
}


def fold(text: str) -> str:
    """Return the text with look-alikes made plain and invisible characters dropped."""
    return text if text.isascii() else text.translate(_FOLDED)


def split(text: str) -> list[str]:
    """Return the words between white space, commas, semicolons, bars, quotes and brackets."""
    return fold(text).translate(_SEPARATORS).split()


def number(word: str) -> int | None:
    """Return the whole number that a word spells, if any. Spreadsheets write 10 as ``10.0``."""
    whole, point, fraction = word.partition(".")
    digits = whole[1:] if whole.startswith(("+", "-")) else whole
    if not (digits.isascii() and digits.isdigit() and len(digits) <= _MOST_DIGITS):
        return None
    return None if point and (not fraction or fraction.strip("0")) else int(whole)


def is_marks(word: str) -> bool:
    """Whether a word holds nothing but the marks of cells."""
    return not word.translate(_WITHOUT_MARKS)


def is_one_row(words: list[str]) -> bool:
    """Whether the words are one word, or all single characters."""
    return len(words) == 1 or set(map(len, words)) <= {1}


def is_like_row(text: str) -> bool:
    """Whether a line is a row of marks, perhaps mistyped, rather than words."""
    words = split(text)
    cells = "".join(words)
    strangers = cells.translate(_WITHOUT_MARKS)
    if not strangers:
        return bool(cells)
    if not (is_one_row(words) or len(set(map(len, words))) == 1):
        return False
    if ".." in cells:
        return 2 * len(strangers) <= len(cells)
    if len(strangers) > 1 or strangers in ":*":
        return False
    if "." in cells:
        return not (cells[0].isupper() and cells[1].islower())  # That is a title, such as "Ex.1".
    return len(cells) >= 3 and cells.isupper() and cells != "GRID"


def is_comment(text: str) -> bool:
    """Whether a line is a comment, which may also stand inside a puzzle."""
    text = fold(text.strip()[:_HEAD_CHARACTERS]).strip()
    if text.startswith(";"):  # A spreadsheet's row with an empty first column starts so too.
        return text.lstrip(";")[:1].isspace()
    if text.lstrip('"').startswith("#"):  # So does a row that spells its blocks that way.
        words = split(text) if "." in text else []
        return not (words and is_one_row(words) and is_marks("".join(words).replace("#", "")))
    return text.startswith(("//", "%"))


def without_comment(text: str) -> str:
    """Cut a line at a ``#`` or ``//`` that follows white space, unless only cells follow."""
    if "#" in text or "//" in text:
        spaced = text.replace("\t", " ")
        at = min((at for mark in (" #", " //") if (at := spaced.find(mark)) >= 0), default=0)
        rest = "".join(split(text[at : at + _HEAD_CHARACTERS])).replace("#", "")
        if at and (rest.isdigit() or not is_marks(rest)):
            return text[:at]
    return text


def is_ruled(text: str) -> bool:
    """Whether a line is the ``|---|---|`` under the first row of a Markdown table."""
    return "|" in text and "-" in text and not text.strip("|-: \t")


def cannot_hold(format: str, what: str) -> PuzzleError:
    """Make the error for something that a format cannot hold, and `FORMATS` does not declare."""
    return PuzzleError(f"the {format} format cannot hold {what}; json can")


def image_kind(data: bytes) -> str | None:
    """Name the kind of picture that starts with these bytes, if any does."""
    if data.startswith(b"RIFF") and data[8:11] == b"WEB":
        return "WebP"
    if data.startswith(b"\0\0") and data[4:8] == b"ftyp":
        brands = {b"avi": "AVIF", b"hei": "HEIC", b"hev": "HEIC", b"mif": "HEIC", b"msf": "HEIC"}
        return brands.get(data[8:11])
    if data.startswith(b"BM") and data[6:10] == bytes(4):
        return "BMP"
    return _PICTURES.get(data[:3]) or _PICTURES.get(data[:4]) or _PICTURES.get(data[:6])


def may_wait(file: IO[Any]) -> bool:
    """Whether the rest of a file may be yet to come. A pipe on Windows claims that it can seek."""
    if sys.platform == "win32":
        try:
            return not stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        except (AttributeError, OSError):
            pass
    return not (hasattr(file, "seekable") and file.seekable())


def read_head(file: IO[Any]) -> bytes | None:
    """Read the first bytes of a binary file. A file in text mode gives ``None``."""
    if isinstance(file.read(0), str):
        return None
    head = b""
    for chunk in _byte_chunks(file):
        head += chunk
        if len(head) >= _HEAD_BYTES:
            break
    return head


def decode(data: bytes) -> str:
    """Return the text of a whole file, with plain line ends and no marks of a file's end."""
    text = "".join(_plain_line_ends(_decoded(data, ())))
    text = text.replace("\ufeff", "\x1a").replace("\0", "\x1a").strip("\x1a")
    return text.replace("\n\x1a", "\n").replace("\x1a", " ")


class Lines:
    """An open file as numbered lines, read no further than its reader asks.

    Iterating yields whole lines. Markdown's code fences come as blank lines. ``head`` is from
    `read_head`, and ``resembles`` says whether a line could be part of a puzzle.
    """

    def __init__(self, file: IO[Any], head: bytes | None, resembles: Callable[[str], bool]) -> None:
        chunks = _text_chunks(file) if head is None else _decoded(head, _byte_chunks(file))
        self._chunks = _plain_line_ends(chunks)
        self._resembles = resembles
        self._texts: list[str] = []  # The lines that have arrived. The last may be only a piece.
        self._first = 1  # The number of the first of them.
        self._whole = 0  # How many of them reach their line's end.
        self._at = 0  # How many of them have been taken.
        self._rest = ""  # What has arrived after them.
        self._unread: list[Line] = []
        self._size = 0  # Of the current puzzle's text so far.
        self._titles: list[Line] = []  # Those that were skipped since the last puzzle.

    def __iter__(self) -> Iterator[Line]:
        while line := self.next_piece():
            yield line[0], line[1] + self.rest_of(line[0])

    def next_piece(self) -> Line | None:
        """Take the next line, or the next piece of a very long one, cut after a separator.

        A reader that takes pieces needs constant memory for any number of puzzles on one line.
        """
        if self._unread:
            return self._unread.pop()
        if self._at == len(self._texts) and not self._fill():
            return None
        at = self._at
        self._at = at + 1
        return self._first + at, self._texts[at]

    def continues(self, number: int) -> bool:
        """Whether another piece of the line that was taken last, of this number, is to come."""
        if self._unread:
            return self._unread[-1][0] == number
        return self._at > self._whole and self._first + self._whole == number

    def rest_of(self, number: int) -> str:
        """Take the remaining pieces of the line that was taken last, joined."""
        pieces = []
        while self.continues(number) and (line := self.next_piece()):
            pieces.append(line[1])
        return "".join(pieces)

    def blocks(self) -> Iterator[Line]:
        """Yield all the lines that have arrived as one text, with their line ends, each time."""
        while line := self.next_piece():
            texts = [line[1]]
            if not self._unread:
                texts += self._texts[self._at :]
                self._at = len(self._texts)
            yield line[0], "\n".join(texts) + ("" if self.continues(line[0]) else "\n")

    def peek(self, count: int) -> list[str]:
        """Return the next lines if that many whole ones have arrived, and else none."""
        end = self._at + count
        return [] if self._unread or end > self._whole else self._texts[self._at : end]

    def skip(self, count: int) -> None:
        """Take the lines that `peek` returned."""
        self._at += count

    def unread(self, lines: Sequence[Line]) -> None:
        """Put lines back, to be taken again in this order."""
        self._unread += reversed(lines)

    def is_title(self, text: str) -> bool:
        """Whether a line between puzzles may be skipped: it is no puzzle, whole or broken."""
        text = fold(text.strip()[:_HEAD_CHARACTERS]).strip()
        if not text or is_comment(text):
            return True
        if "\0" in text or not text.isascii():
            if _is_in_another_encoding(text):
                return False
            # Bytes that did not decode are letters, unless all are Windows' dots and crosses.
            is_row = set(re.findall(UNDECODED, text)) <= set("\udc85\udc95\udcb7\udcd7")
            text = re.sub(UNDECODED, "." if is_row else "é", text)
        first = re.search(r"[^\W_]|\.", text)
        return not ((first and first[0] in ".0123456789") or self._resembles(text))

    def next_content(self, is_own: Callable[[str], object] | None = None) -> Line | None:
        """Take the next line that is not a title. ``is_own`` keeps further lines from being one."""
        for line in self:
            text = line[1]
            if not self.is_title(text) or (is_own and is_own(text) and not is_comment(text)):
                return line
            self.pass_over(line)
        return None

    def pass_over(self, line: Line) -> None:
        """Skip the line that was taken last, which is blank, a comment or a title."""
        self.rest_of(line[0])
        if not is_comment(line[1]):
            self.keep_title(line)

    def keep_title(self, line: Line) -> None:
        """Keep words that a reader skips until `end_puzzle`, in case they state a setting."""
        if line[1].strip():
            self._titles.append((line[0], line[1][:_HEAD_CHARACTERS]))
            self._size += TITLE_SIZE
            self._check_size(line[0])

    def count_as_lines(self, count: int) -> None:
        """Count this many more lines towards the cap, for a format with many items on a line."""
        self._size += LINE_SIZE * count
        self._check_size(self._first)

    def end_puzzle(self, found: Puzzle | Draft) -> None:
        """Refuse a skipped title that contradicts this puzzle, and start to measure the next."""
        self._size = 0
        if self._titles:
            titles, self._titles = self._titles, []
            fields = found.fields if isinstance(found, Draft) else vars(found)
            for title in titles:
                _check_title(title, fields)

    def is_garbled(self, error: PuzzleError) -> bool:
        """Whether an error is about text that did not decode."""
        at = (error.line or 0) - self._first
        text = fold(self._texts[at]) if 0 <= at < len(self._texts) else ""
        is_quoted = "\\udc" in error.cause or "\\x00" in error.cause
        return is_quoted or _is_in_another_encoding(text) or bool(re.search(UNDECODED, text))

    def _check_size(self, line: int) -> None:
        if self._size > MAX_TEXT_BYTES:
            sizes = f"a line counts as at least {LINE_SIZE} bytes, and a title as {TITLE_SIZE} more"
            raise PuzzleError(f"{TOO_LONG}, where {sizes}", line)

    def _fill(self) -> bool:
        """Read on to a line end, or until a piece is full. Return whether anything was left."""
        is_mid_line = len(self._texts) > self._whole
        self._first += self._whole
        self._texts, self._at, self._whole = [], 0, 0
        parts, size = [self._rest], len(self._rest)
        while size < PIECE or len(parts) == 1:
            self._check_size(self._first)
            chunk = next(self._chunks, "\n" if size or is_mid_line else "")
            if not chunk:
                return False
            self._size += max(len(chunk), LINE_SIZE * chunk.count("\n"))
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
        if any(mark in text for mark in "\ufeff\x1a\0"):
            texts = list(map(_without_file_marks, texts))
        if "```" in text or "~~~" in text:
            whole = slice(is_mid_line, self._whole)
            texts[whole] = map(_without_fence, texts[whole])
        self._texts = texts
        return True


class Opening:
    """What a format is shown of a file: a line with only titles above it, in plain characters."""

    def __init__(self, lines: Lines, line: Line) -> None:
        self.line = line[0]
        self.text = fold(line[1]).strip()
        self.seen = [line]  # All that has been taken from the file, to be put back.
        self._lines = lines

    @cached_property
    def is_title(self) -> bool:
        """Whether the line will be skipped if no format claims it."""
        return self._lines.is_title(self.text)

    def ahead(self) -> Iterator[str]:
        """Yield this line and the next without comments. Take no more than one puzzle has."""
        for _, text in chain(self.seen.copy(), self._further()):
            if not (is_comment(text) or is_ruled(text := fold(text))):
                yield without_comment(text)

    def _further(self) -> Iterator[Line]:
        while line := self._lines.next_piece():
            self.seen.append(line)
            yield line


def _check_title(title: Line, fields: dict[str, Any]) -> None:
    """Refuse a title such as ``no rebounds``, unless the puzzle has that setting anyway."""
    line, text = title
    words = re.sub(r"\b[a-z]{0,2}\d{1,3} ?, ?\d{1,3}\b", " CELL ", fold(text).lower())
    words = words.replace("n't", " not")
    lead, rule = fields["lead"], fields.get("rule", "plain")
    leads = ("any", "vortex") if lead is None else (str(lead).lower().removeprefix("robot-"),)
    for found in re.finditer(_SETTING_IN_WORDS, " ".join(re.findall(r"[^\W_]+", words))):
        if found.lastgroup:
            kind, value = found.lastgroup.partition("_")[0], found[found.lastgroup]
            agreeing = {
                rule: True,
                "rebound": not fields.get("rebound", True),
                "limit": value == str(fields.get("limit")),
                "lead": value in leads,
            }
            if not agreeing.get(kind):
                cause = f"{quote(text.strip())} would change the puzzle, but words are not read"
                remedy = f"in its place use {_HOW_TO_SET[kind]}; or put # before a remark"
                raise PuzzleError(f"{cause}: {remedy}", line)


def _is_in_another_encoding(text: str) -> bool:
    """Whether a line is UTF-16 that was appended to UTF-8, or ASCII that was appended to UTF-16."""
    data = re.sub(r"[\0-~\ufffd]", "", text[:_HEAD_CHARACTERS]).encode("utf-16-le", "replace")
    return "\0" in text or bool(re.fullmatch(rb"(?=.*[\n +])[ -~\s]{10,}", data))


def _byte_chunks(file: IO[Any]) -> Iterator[bytes]:
    read = getattr(file, "read1", file.read)  # `read` waits for more than a pipe may ever send.
    return iter(lambda: read(PIECE) or b"", b"")


def _decoded(head: bytes, chunks: Iterable[bytes]) -> Iterator[str]:
    """Decode a file. Bytes that are not UTF-8 are kept apart, so that two names stay two."""
    kinds = [kind for signature, kind in _NOT_TEXT.items() if head.startswith(signature)]
    if kinds or image_kind(head):
        kind = kinds[0] if kinds else "an image"
        raise PuzzleError(f"this is {kind}, but puzzles must be plain text", 1)
    encoding = json.detect_encoding(head)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    return codecs.iterdecode(chain([head], chunks), encoding, errors)


def _text_chunks(file: IO[Any]) -> Iterator[str]:
    by_line = hasattr(file, "readline") and may_wait(file)
    try:
        yield from iter(lambda: file.readline(PIECE) if by_line else file.read(PIECE), "")
    except UnicodeError:
        raise PuzzleError(
            "the file is not in the encoding that it was opened with: open it in binary mode"
        ) from None


def _plain_line_ends(chunks: Iterable[str]) -> Iterator[str]:
    """Yield the chunks that are not empty, with a line feed for every kind of line end."""
    after_return = False  # A carriage return ends its line at once, as no line feed may come.
    for chunk in filter(None, chunks):
        text = chunk
        if after_return and text.startswith(("\n", "\r\n")):
            text = text.partition("\n")[2]
        after_return = chunk.endswith("\r")
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if any(end in text for end in "\x85\u2028\u2029"):  # In a JSON string they are characters.
            pattern = r'("(?:[^"\\\n]|\\.)*+"?)|[\x85\u2028\u2029]'
            text = re.sub(pattern, lambda found: found[1] or "\n", text)
        if text:
            yield text


def _without_file_marks(line: str) -> str:
    """Drop the marks that start and end a file. Where two files meet in a line, leave a space."""
    return line.strip("\ufeff\x1a\0").replace("\ufeff", " ").replace("\x1a", " ")


def _without_fence(line: str) -> str:
    text = line.strip()
    language = text.lstrip("`~").strip()
    return "" if text.startswith(("```", "~~~")) and (not language or language.isalpha()) else line
