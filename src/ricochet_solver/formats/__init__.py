"""Text to puzzles and back: a module for each format, and the one table of them."""

from __future__ import annotations

import io
import os

from ..model.errors import PuzzleError, quote
from ..model.rules import check_puzzle
from .detect import detect
from .lines import Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import IO, Any

    from ..model.puzzle import Puzzle


class Format:
    """A row of the table. Its module has ``read(lines)`` and ``write(puzzle)``.

    ``between`` stands between the lines of two puzzles, or is ``None`` if a file holds only one.
    """

    def __init__(self, module: str, between: str | None) -> None:
        self.module = module
        self.between = between

    def load(self) -> Any:
        """The module, which is imported only when it is needed."""
        return __import__(f"{__name__}.{self.module}", fromlist=["read"])


FORMATS = {
    "contest": Format("contest", between=""),
    "grid": Format("grid", between="\n"),
    "picture": Format("picture", between="\n"),
    "id": Format("game_id", between=""),
    "json": Format("json_puzzle", between=""),
    "asp": Format("asp", between=None),
    "pddl": Format("pddl", between=""),
}


def read(
    file: IO[Any], source: str | None, format: str | None = None
) -> Iterator[tuple[int, Puzzle]]:
    """Each puzzle of an open binary or text file with its first line, as soon as it is read."""
    if format is not None:
        _row(format)
    lines = Lines(file)
    is_empty = True
    try:
        if format := detect(lines, format):
            for found in FORMATS[format].load().read(lines):
                is_empty = False
                lines.spent = 0
                yield found
        if is_empty:
            expected = ", ".join(FORMATS)
            raise PuzzleError(f"the input holds no puzzle in any of the formats {expected}", 1)
    except PuzzleError as error:
        raise error.at(source=source) from None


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
        _row(format)
    if isinstance(source, (str, os.PathLike)):
        return _load_path(source, format)
    if not hasattr(source, "read"):
        raise PuzzleError(f"load() takes a path or an open file, not {quote(source)}")
    name = getattr(source, "name", None)
    return (puzzle for _, puzzle in read(source, name if isinstance(name, str) else None, format))


def dumps(puzzle: Puzzle, format: str = "json") -> str:
    """The puzzle as text, with no final line end. What the format cannot hold is an error."""
    text: str = _row(format).load().write(check_puzzle(puzzle))
    return text.rstrip("\n")


def write_all(puzzles: Iterable[Puzzle], format: str) -> Iterator[str]:
    """A piece of text for each puzzle. Joined, they read back as the same puzzles."""
    between: str | None = ""
    row = _row(format)
    for puzzle in puzzles:
        if between is None:
            raise PuzzleError(f"the {format} format holds only one puzzle: pick it with --case")
        yield f"{between}{dumps(puzzle, format)}\n"
        between = row.between


def _load_path(path: str | os.PathLike[str], format: str | None) -> Iterator[Puzzle]:
    with open(path, "rb") as file:
        for _, puzzle in read(file, os.fsdecode(path), format):
            yield puzzle


def _row(format: object) -> Format:
    if not (isinstance(format, str) and format in FORMATS):
        raise PuzzleError(f"there is no format {quote(format)}: expected {', '.join(FORMATS)}")
    return FORMATS[format]
