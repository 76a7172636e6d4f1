"""A dump's text: a checksum, and in base64 a length and zlib data."""

from __future__ import annotations

import base64
import re
import zlib

from ...model.errors import PuzzleError, quote
from ..source.characters import fold
from ..source.comments import is_comment
from .record import LONGEST, read_record, write_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...model.puzzle import Draft, Puzzle
    from ..source.lines import Lines

_NAME = "DriftingDroids_game"
_START = "!Drifting"
_EXPECTED = f"expected a dump, !{_NAME}!CRC!DATA!"
# What mail, spreadsheets and Markdown put into a long line or around its parts.
_PADDING = str.maketrans("", "", " \t\v\f>\"',;|\\`")
_REMNANT = re.compile(r"Droids_game!|(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{40,}+=*+!")


def read(lines: Lines) -> Iterator[tuple[int, Puzzle | Draft]]:
    """Each dump. Words may stand before and after one, on its lines too."""
    while line := lines.next_content(_REMNANT.search):
        number, text = line[0], fold(line[1] + lines.rest_of(line[0]))
        if _START not in text:
            raise PuzzleError(f"{_EXPECTED}, not {quote(text.strip())}", number)
        at = 0
        while (at := text.find(_START, at)) >= 0:
            first = number
            try:
                dump, number, text, at = _take(lines, number, text, at)
                found = read_record(_unwrap(dump))
            except PuzzleError as error:
                raise error.at(first) from None
            yield first, found


def write(puzzle: Puzzle) -> str:
    """One line."""
    record = write_record(puzzle)
    data = base64.b64encode(len(record).to_bytes(4) + zlib.compress(record, 9))
    return f"!{_NAME}!{zlib.crc32(data):08X}!{data.decode()}!"


def _take(lines: Lines, number: int, text: str, at: int) -> tuple[list[str], int, str, int]:
    """The three parts of the dump that starts here, and the line and the place where it ends."""
    parts: list[list[str]] = [[]]
    at += 1
    while len(parts) < 4:
        if (end := text.find("!", at)) >= 0:
            parts[-1].append(text[at:end])
            parts.append([])
            at = end + 1
            continue
        parts[-1].append(text[at:])
        if (line := next(lines, None)) is None:
            raise PuzzleError("the dump that starts here is cut short: it has no closing !")
        lines.pass_over()
        number, text, at = line[0], fold(line[1] + lines.rest_of(line[0])), 0
        if is_comment(text) and text.lstrip()[:2] != "//":  # base64 has slashes
            text = ""
    return ["".join(part).translate(_PADDING) for part in parts[:3]], number, text, at


def _unwrap(dump: list[str]) -> bytes:
    name, checksum, text = dump
    if name != _NAME:
        raise PuzzleError(f"{_EXPECTED}, not {quote('!' + name)}")
    if checksum.upper() != (real := f"{zlib.crc32(text.encode(errors='replace')):08X}"):
        cause = f"the dump's checksum is {quote(checksum)}, but that of its data is {real}"
        raise PuzzleError(f"{cause}: it was changed or cut short, so copy it again")
    try:
        data = base64.b64decode(text, validate=True)
        record = zlib.decompressobj().decompress(data[4:], LONGEST + 1)
    except (ValueError, zlib.error):
        raise PuzzleError("the dump's data is not zlib data in base64") from None
    length = int.from_bytes(data[:4])
    if max(length, len(record)) > LONGEST:
        raise PuzzleError(f"the dump unpacks to more than the limit of {LONGEST:,} bytes")
    if length != len(record):
        raise PuzzleError(f"the dump says that it has {length} bytes, but has {len(record)}")
    return record
