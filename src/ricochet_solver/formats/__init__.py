"""Text to puzzles and back. table.py lists the formats."""

from __future__ import annotations

import io
import os

from ..model.errors import PuzzleError, quote
from ..model.puzzle import Puzzle, check_puzzle
from .detect import detect, resembles_a_puzzle
from .source.encoding import PictureError
from .source.lines import Lines
from .table import FORMATS, format_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import IO, Any

    from ..model.puzzle import Draft


def read_drafts(
    file: IO[Any], source: str | None, format: str | None = None
) -> Iterator[tuple[int, Puzzle | Draft]]:
    """Each puzzle or bare board of an open file with its first line, as soon as it is read."""
    if format is not None:
        format_named(format)
    lines = Lines(file, resembles_a_puzzle)
    taken_for, is_empty = None, True
    try:
        if format == "photo":
            yield 1, _read_photo(file, b"")
            return
        try:
            taken_for = detect(lines, format)
        except PictureError as picture:
            if format:
                raise
            yield 1, _read_photo(file, picture.head)
            return
        if taken_for:
            for found in FORMATS[taken_for].module.read(lines):
                is_empty = False
                lines.spent = 0
                yield found
    except PuzzleError as error:
        cause = error.cause
        if taken_for and is_empty and not format:
            cause += f" (taken for the {taken_for} format; name another with --format)"
        raise PuzzleError(cause, error.line, error.source or source) from None
    if is_empty:
        cause = f"the input holds no puzzle in any of the formats {', '.join(FORMATS)}"
        raise PuzzleError(cause, 1, source)


def read(
    file: IO[Any], source: str | None, format: str | None = None
) -> Iterator[tuple[int, Puzzle]]:
    """The same, where a bare board is an error, and what is unsure is a warning."""
    for line, found in read_drafts(file, source, format):
        try:
            puzzle = found if isinstance(found, Puzzle) else _finished(found, source)
        except PuzzleError as error:
            raise error.at(line, source) from None
        yield line, puzzle


def parse(text: str | bytes, *, format: str | None = None) -> Puzzle:
    """The puzzle of a text that holds exactly one. The format is recognised from the content."""
    file: IO[Any]
    if isinstance(text, str):
        file = io.StringIO(text, newline="")
    elif isinstance(text, (bytes, bytearray, memoryview)):
        file = io.BytesIO(text)
    else:
        raise PuzzleError(f"parse() takes text, not {quote(text)}; load() takes a path or a file")
    found = read(file, None, format)
    _, puzzle = next(found)
    for line, _ in found:
        raise PuzzleError("a second puzzle starts here: parse() takes one, load() many", line)
    return puzzle


def load(
    source: str | os.PathLike[str] | IO[Any], *, format: str | None = None
) -> Iterator[Puzzle]:
    """The puzzles of a path or an open file, read lazily. A file that it opened, it closes."""
    if format is not None:
        format_named(format)
    if isinstance(source, (str, os.PathLike)):
        return _load_path(source, format)
    if not hasattr(source, "read"):
        raise PuzzleError(f"load() takes a path or an open file, not {quote(source)}")
    name = getattr(source, "name", None)
    return (puzzle for _, puzzle in read(source, name if isinstance(name, str) else None, format))


def dumps(puzzle: Puzzle, format: str = "json") -> str:
    """The puzzle as text, with no final line end. What the format cannot hold is an error."""
    row = format_named(format)
    if row.holds is None:
        raise PuzzleError(f"the {format} format can be read, but not written")
    if lost := row.holds.first_lost(check_puzzle(puzzle)):
        remedy = f": {lost.remedy}, or use json" if lost.remedy else "; json can"
        raise PuzzleError(f"the {format} format cannot hold {lost.words}{remedy}")
    text: str = row.module.write(puzzle)
    return text.rstrip("\n")


def write_all(puzzles: Iterable[Puzzle], format: str) -> Iterator[str]:
    """A piece of text for each puzzle. Joined, they read back as the same puzzles."""
    between: str | None = ""
    row = format_named(format)
    for puzzle in puzzles:
        if between is None:
            raise PuzzleError(f"the {format} format holds only one puzzle: pick it with --case")
        yield f"{between}{dumps(puzzle, format)}\n"
        between = row.between


def _read_photo(file: IO[Any], head: bytes) -> Draft:
    from ..photo import MAX_PHOTO_BYTES, read_photo
    from ..photo.reading import PhotoDraft

    if isinstance(file.read(0), str):
        raise PuzzleError("a photo is bytes, not text: open its file in binary mode")
    data = bytearray(head)
    while len(data) <= MAX_PHOTO_BYTES and (chunk := file.read(1 << 20)):
        data += chunk
    return PhotoDraft(read_photo(bytes(data)))


def _finished(draft: Draft, source: str | None) -> Puzzle:
    puzzle = draft.finish()
    if reading := getattr(draft, "reading", None):
        import warnings

        for doubt in reading.doubts():
            warnings.warn(f"{source or 'the photo'}: {doubt}", stacklevel=4)
    return puzzle


def _load_path(path: str | os.PathLike[str], format: str | None) -> Iterator[Puzzle]:
    with open(path, "rb") as file:
        for _, puzzle in read(file, os.fsdecode(path), format):
            yield puzzle
