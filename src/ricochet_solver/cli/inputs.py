"""The puzzles and moves that the arguments name, with the overriding options applied."""

import io
import json
import os
import select
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from ..formats import TOO_LONG, decode, may_wait, read_drafts
from ..model.errors import MAX_TEXT_BYTES, PuzzleError, counted, printable
from ..model.puzzle import Draft, Puzzle
from ..model.round import Round
from ..solve import Problem
from .output import Progress, complain
from .settings import STDIN, Settings


class Case:
    """A puzzle, where it was read, and its number among all the inputs.

    A photo's puzzle is its likeliest reading, and may have open ``doubts`` (photo/reading.py).
    """

    __slots__ = ("doubts", "line", "number", "puzzle", "source")

    def __init__(
        self, puzzle: Puzzle, source: str, line: int, number: int, doubts: Any = ()
    ) -> None:
        self.doubts = doubts
        self.puzzle = puzzle
        self.source = source
        self.line = line
        self.number = number

    def locate(self, error: PuzzleError) -> PuzzleError:
        """Place an error at this puzzle."""
        return error.at(0 if self.doubts else self.line, self.source)  # A photo has no lines.

    def as_json(self, fields: dict[str, object]) -> str:
        """Write an answer as a line of JSON, which also says where its puzzle came from."""
        return json.dumps({**fields, "source": f"{self.source}:{self.line}", "case": self.number})


def read_cases(
    settings: Settings,
    before_wait: Callable[[], None] | None = None,
    allows: Callable[[Any], bool] | None = None,
) -> Iterator[Case]:
    """Yield every puzzle, or the one of ``--case``. ``before_wait`` runs when a pipe is empty.

    A doubt about a photo is an error, unless the command ``allows`` it.
    """
    changes = settings.changes()
    for found, source, line, number in read_found(settings, before_wait):
        if isinstance(found, Puzzle) and not changes:
            yield Case(found, source, line, number)
        else:
            puzzle = _changed(found, changes, source, line, before_wait, allows)
            yield Case(puzzle, source, line, number, getattr(found, "doubts", ()))


def any_doubt(doubt: object) -> bool:
    """Allow every doubt about a photo, for a command that tries or marks each reading."""
    return True


def read_found(
    settings: Settings, before_wait: Callable[[], None] | None = None
) -> Iterator[tuple[Puzzle | Draft, str, int, int]]:
    """Yield the puzzles and bare boards as they are written, with source, line and number."""
    number, source = 0, STDIN
    for name in settings.inputs or ["-"]:
        source = STDIN if name == "-" else name
        # A name such as this is a game ID, or the reader will say why not.
        is_id = "+" in name and not os.path.lexists(name) and set(name).isdisjoint("./\\")
        with io.StringIO(name) if is_id else open_input(name, before_wait) as file:
            for line, found in read_drafts(file, source, settings.format):
                number += 1
                if settings.case in (None, number):
                    yield found, source, line, number
                if settings.case == number:
                    return
    if settings.case:
        cause = f"--case is {settings.case}, but the input holds only {counted(number, 'puzzle')}"
        raise PuzzleError(cause, source=source)


def read_one(settings: Settings, allows: Callable[[Any], bool] | None = None) -> Case:
    """Return the only puzzle, and refuse a second."""
    first, *others = islice(read_cases(settings, None, allows), 2)
    for other in others:
        raise other.locate(second_puzzle(settings.command))
    return first


def second_puzzle(reader: str) -> PuzzleError:
    """Make the error for a command or an option that takes one puzzle, and got more."""
    return PuzzleError(f"a second puzzle starts here, but {reader} takes one: pick it with --case")


def prepare(
    case: Case, settings: Settings, progress: Progress, played: Round | None = None
) -> Problem:
    """Make a case ready for its engine, and start the progress bar."""
    progress.resume()
    try:
        return Problem(case.puzzle, settings.engine, played)
    except PuzzleError as error:
        raise case.locate(error) from None


def read_moves(argument: str) -> tuple[str, str | None]:
    """Return the text of a MOVES argument, and the file that it came from, if any."""
    if argument != "-" and not os.path.exists(argument):
        stem, extension = os.path.splitext(argument)
        if extension[1:].isalpha() and len(extension) > 2 and " " not in stem and "(" not in stem:
            raise PuzzleError("there is no such file of moves", source=argument)
        return argument, None
    source = STDIN if argument == "-" else argument
    with open_input(argument) as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise PuzzleError(TOO_LONG.replace("a puzzle's", "the moves'"), source=source)
    return decode(data), source


def replay_argument(puzzle: Puzzle, argument: str) -> Round:
    """Play a MOVES argument. An illegal move keeps its own kind of error."""
    from ..formats.moves import replay

    text, source = read_moves(argument)
    try:
        return replay(puzzle, text)
    except PuzzleError as error:
        error.source = source or "<moves>"
        raise


def _changed(
    found: Puzzle | Draft,
    changes: dict[str, Any],
    source: str,
    line: int,
    before_note: Callable[[], None] | None,
    allows: Callable[[Any], bool] | None,
) -> Puzzle:
    from ..formats.changes import change

    try:
        if hasattr(found, "reading"):
            line = 0  # A photo has no lines.
            if before_note:
                before_note()  # This takes the progress bar away.
            report(found, source, allows)
        return change(found, **changes)
    except PuzzleError as error:
        raise error.at(line, source) from None


def report(photo: Any, source: str, allows: Callable[[Any], bool] | None) -> None:
    """Say what was read from a photo's draft, in pipes too, and tell it which doubts to allow."""
    complain(f"{source}: read {photo.reading.summary()}")
    photo.allows = allows or photo.allows


def open_input(name: str, before_wait: Callable[[], None] | None = None) -> io.BufferedReader:
    """Open a file, or standard input for ``-``."""
    if name == "-":
        if sys.stdin is None:
            raise PuzzleError("standard input is closed", source=STDIN)
        # Unlike `FileIO`, this reads a Windows console as Unicode.
        raw = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
    else:
        if before_wait and os.path.exists(name) and not os.path.isfile(name):
            before_wait()  # Opening a named pipe waits for its writer.
        try:
            raw = io.FileIO(name)
        except (OSError, ValueError) as error:
            cause = str(getattr(error, "strerror", error))
            if os.path.isdir(name):  # Windows would say that permission is denied.
                cause = "Is a directory"
            raise PuzzleError(cause, source=printable(name)) from None
    return _Pipe(raw, before_wait) if before_wait and may_wait(raw) else io.BufferedReader(raw)


class _Pipe(io.BufferedReader):
    """Calls ``before_wait`` when it is empty: its writer may be waiting for the answers so far."""

    def __init__(self, raw: io.FileIO, before_wait: Callable[[], None]) -> None:
        super().__init__(raw)
        self._before_wait = before_wait

    def read1(self, size: int = -1, /) -> bytes:
        if not self._has_input():
            self._before_wait()
        return super().read1(size)

    def _has_input(self) -> bool:
        if sys.platform == "win32":
            from .windows import has_input

            return has_input(self.fileno())
        return bool(select.select([self], [], [], 0.001)[0])
