"""Puzzles from text and back: the table of formats, their detection, and the entry points.

A format is one module in this folder and one row in `FORMATS`, as docs/formats.md shows.
"""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from importlib import import_module
from operator import index
from typing import IO, Any

from ..model.cells import Cell
from ..model.errors import MAX_TEXT_BYTES, PuzzleError, quote
from ..model.features import Supports
from ..model.puzzle import Draft, Puzzle, check_puzzle
from ..model.round import rule_matters
from .text import (
    SAVE_AS_UTF8,
    TOO_LONG,
    Lines,
    Opening,
    decode,
    image_kind,
    is_comment,
    may_wait,
    read_head,
)

__all__ = [
    "FORMATS",
    "TOO_LONG",
    "Format",
    "decode",
    "dumps",
    "format_named",
    "image_kind",
    "load",
    "may_wait",
    "parse",
    "read_drafts",
    "write_all",
    "written_formats",
]

_IN_PYTHON = " (in Python: robots={NAME: (ROW, COL) or None}, target=NAME)"


class Format:
    """A row of the table.

    ``holds`` names the features that the format can be written with, and is ``None`` if it is only
    read. ``rule`` is its one rule, or ``None`` if it holds both. ``between`` is written between two
    puzzles, and is ``None`` if a file holds only one. A line that begins with one of ``starts`` is
    shown to this format before any other, even if the line is a comment to the others.
    """

    def __init__(
        self,
        module: str,
        holds: str | None,
        *,
        rule: str | None = "plain",
        between: str | None = "",
        starts: tuple[str, ...] = (),
        writer: str = "write",
    ) -> None:
        self._module_name = module
        self.holds = None if holds is None else Supports(holds)
        self.rule = rule
        self.between = between
        self.starts = starts
        self.writer = writer

    @cached_property
    def module(self) -> Any:
        """The format's module, which is imported when it is first needed."""
        return import_module(self._module_name, __name__)


_ANY_BOARD = "walls oblong covered"
_EVERYTHING = f"{_ANY_BOARD} vortex limit turn diagonals no-rebound also"

# A file is shown to each in this order, so a plain contest case imports no other format.
FORMATS = {
    "contest": Format(".contest", "oblong limit"),
    "asp": Format(".asp", "walls covered limit also", between=None, starts=("%*", "#")),
    "pddl": Format(".pddl", f"{_ANY_BOARD} also", starts=("(",)),
    "picture": Format(".picture", _EVERYTHING, rule=None, between="\n"),
    "json": Format(".json_format", _EVERYTHING, rule=None, starts=('{"', '[{"')),
    "id": Format(".game_id", f"{_ANY_BOARD} vortex turn diagonals", rule="turn"),
    "driftingdroids": Format(".driftingdroids", f"{_ANY_BOARD} vortex turn", rule="turn"),
    "roboyard": Format(
        ".roboyard", f"{_ANY_BOARD} vortex also", between="\n", starts=("#MAPNAME:", '"#MAPNAME:')
    ),
    "roboyard-link": Format(".roboyard", f"{_ANY_BOARD} vortex also", writer="write_link"),
    "ist": Format(".ist", None),
    "photo": Format("..photo", None, rule="turn"),
    "grid": Format(".grid", "oblong", between="\n"),
}


def format_named(name: object) -> Format:
    """Return the table's row for a format's name, and refuse an unknown name."""
    if not (isinstance(name, str) and name in FORMATS):
        raise PuzzleError(f"there is no format {quote(name)}: expected {', '.join(FORMATS)}")
    return FORMATS[name]


def written_formats() -> list[str]:
    """List the names of the formats that can be written."""
    return [name for name, format in FORMATS.items() if format.holds]


def parse(
    text: str | bytes,
    *,
    format: str | None = None,
    robots: Mapping[str, Cell | None] | None = None,
    target: str | None = None,
) -> Puzzle:
    """Return the puzzle of a text that holds exactly one. The format is recognised from it.

    ``robots`` and ``target`` correct it, as they do for `load`.
    """
    file: IO[Any]
    if isinstance(text, str):
        file = io.StringIO(text, newline="")
    elif isinstance(text, (bytes, bytearray, memoryview)):
        file = io.BytesIO(text)
    else:
        raise PuzzleError(f"parse() takes text, not {quote(text)}; load() takes a path or a file")
    found = _read_puzzles(file, None, format, _corrections(robots, target))
    _, puzzle = next(found)
    for line, _ in found:
        raise PuzzleError("a second puzzle starts here: parse() takes one, load() many", line)
    return puzzle


def load(
    source: str | os.PathLike[str] | IO[Any],
    *,
    format: str | None = None,
    robots: Mapping[str, Cell | None] | None = None,
    target: str | None = None,
) -> Iterator[Puzzle]:
    """Yield the puzzles of a path or an open file, as they are read. An open file is left open.

    ``robots`` moves or adds robots, or with ``None`` for a cell takes them off, and ``target`` is
    spelled as for ``--target``. They settle the doubts about a photo, which are errors otherwise.
    """
    changes = _corrections(robots, target)
    if format is not None:
        format_named(format)
    if isinstance(source, (str, os.PathLike)):
        return _load_path(source, format, changes)
    if not hasattr(source, "read"):
        raise PuzzleError(f"load() takes a path or an open file, not {quote(source)}")
    name = getattr(source, "name", None)
    found = _read_puzzles(source, name if isinstance(name, str) else None, format, changes)
    return (puzzle for _, puzzle in found)


def read_drafts(
    file: IO[Any], source: str | None, format: str | None = None
) -> Iterator[tuple[int, Puzzle | Draft]]:
    """Yield each puzzle or bare board of an open file with its first line, as soon as it is read.

    ``source`` names the file in errors.
    """
    if format is not None:
        format_named(format)
    try:
        head = read_head(file)
        if format == "photo" or (format is None and head and image_kind(head)):
            yield 1, _read_photo(file, head)
        else:
            yield from _read_text(
                Lines(file, head, _resembles_a_puzzle), format, not may_wait(file)
            )
    except PuzzleError as error:
        raise error.at(source=source) from None


def dumps(puzzle: Puzzle, format: str = "json") -> str:
    """Return a puzzle as text with no final line end. What the format cannot hold is an error."""
    row = format_named(format)
    if row.holds is None:
        raise PuzzleError(f"the {format} format can be read, but not written")
    if row.rule not in (check_puzzle(puzzle).rule, None) and not rule_matters(puzzle):
        puzzle = puzzle.replace(rule=row.rule)
    if lost := row.holds.first_unsupported(puzzle):
        fault = f"the {format} format cannot hold {lost.words}"
        if lost.remedy:
            raise PuzzleError(fault, remedy=f"{lost.remedy}, or use json")
        raise PuzzleError(f"{fault}; json can")
    text: str = getattr(row.module, row.writer)(puzzle)
    if row.rule not in (puzzle.rule, None):
        raise PuzzleError(
            f"the {format} format cannot hold the {puzzle.rule} rule",
            remedy=f"change it with --rule {row.rule}, or use json",
        )
    if len(text) >= MAX_TEXT_BYTES:
        raise PuzzleError(f"{TOO_LONG}, so it could not be read back: shorten its names or meta")
    return text


def write_all(puzzles: Iterable[Puzzle], format: str) -> Iterator[str]:
    """Yield the text of each puzzle in turn. Joined, the texts read back as the same puzzles."""
    between: str | None = ""
    row = format_named(format)
    for puzzle in puzzles:
        if between is None:
            raise PuzzleError(f"the {format} format holds only one puzzle: pick it with --case")
        yield f"{between}{dumps(puzzle, format)}\n"
        between = row.between


def _read_text(
    lines: Lines, format: str | None, looks_ahead: bool
) -> Iterator[tuple[int, Puzzle | Draft]]:
    """If it ``looks_ahead``, a puzzle is held back until the words after it have been checked."""
    taken_for = found = held = None
    try:
        if taken_for := _detect(lines, format):
            for line, found in FORMATS[taken_for].module.read(lines):
                lines.end_puzzle(found)
                ready, held = (held, (line, found)) if looks_ahead else ((line, found), None)
                if ready:
                    yield ready
            if found:
                ready, held = held, None
                lines.end_puzzle(found)  # The titles after the last puzzle belong to it.
                if ready:
                    yield ready
    except PuzzleError as error:
        if held:
            yield held
        cause = error.cause
        if lines.is_garbled(error):
            cause += SAVE_AS_UTF8
        elif taken_for and not found and not format:
            cause += f" (taken for the {taken_for} format; name another with --format)"
        raise PuzzleError(cause, error.line) from None
    if not found:
        cause = f"the input holds no puzzle in any of the formats {', '.join(FORMATS)}"
        raise PuzzleError(cause, 1)


def _detect(lines: Lines, format: str | None) -> str | None:
    """Skip the titles, and name the format of what follows, or return ``None`` if nothing does."""
    while line := lines.next_piece():
        opening = Opening(lines, line)
        if found := (format if format and not opening.is_title else _recognise(opening)):
            lines.unread(opening.seen)
            return format or found
        lines.unread(opening.seen[1:])
        lines.pass_over(line)
    return None


def _recognise(opening: Opening) -> str | None:
    """Name the format that claims a line, or return ``None`` for a title."""
    text = opening.text
    if not text.strip(";"):
        return None
    for name, row in FORMATS.items():
        if text.startswith(row.starts) and row.module.recognises(opening):
            return name
    if is_comment(text):
        return None
    for name, row in FORMATS.items():
        if name != "photo" and row.module.recognises(opening):
            return name
    # The contest's reader takes what nobody claims, and says what is wrong with it.
    return None if opening.is_title else "contest"


def _resembles_a_puzzle(text: str) -> bool:
    """Whether any format takes a line for one of its own, perhaps mistyped."""
    return any(row.module.resembles(text) for name, row in FORMATS.items() if name != "photo")


def _read_photo(file: IO[Any], head: bytes | None) -> Any:
    if head is None:
        raise PuzzleError("a photo is bytes, not text: open its file in binary mode")
    photo, data = FORMATS["photo"].module, bytearray(head)
    while len(data) <= photo.MAX_PHOTO_BYTES and (chunk := file.read(1 << 20)):
        data += chunk
    return photo.read_draft(bytes(data))


def _corrections(robots: Any, target: object) -> dict[str, Any]:
    """Spell the corrections of `load` and `parse` as the command's options."""
    if not (target is None or isinstance(target, str)):
        raise PuzzleError(f"target must be text, such as 'blue triangle', not {quote(target)}")
    changes: dict[str, Any] = {} if target is None else {"target": target}
    if robots is not None:
        try:
            changes["robot"] = [name + "@" + _place(cell) for name, cell in robots.items()]
        except (AttributeError, TypeError, ValueError):
            cause = f"robots must map each name to a cell or None, not {quote(robots)}"
            raise PuzzleError(cause) from None
    return changes


def _place(cell: Cell | None) -> str:
    if cell is None:
        return "none"
    row, column = map(index, cell)
    return f"{row},{column}"


def _read_puzzles(
    file: IO[Any], source: str | None, format: str | None, changes: dict[str, Any]
) -> Iterator[tuple[int, Puzzle]]:
    """Read as `read_drafts` does, apply the corrections, and refuse what is still not whole."""
    for line, found in read_drafts(file, source, format):
        try:
            if changes:
                from .changes import change

                puzzle = change(found, **changes)
            else:
                puzzle = found if isinstance(found, Puzzle) else found.finish()
        except PuzzleError as error:
            if hasattr(found, "reading"):  # A photo has no lines.
                raise PuzzleError(error.cause + _IN_PYTHON, source=source) from None
            raise error.at(line, source) from None
        yield line, puzzle


def _load_path(
    path: str | os.PathLike[str], format: str | None, changes: dict[str, Any]
) -> Iterator[Puzzle]:
    with open(path, "rb") as file:
        for _, puzzle in _read_puzzles(file, os.fsdecode(path), format, changes):
            yield puzzle
