"""What ``-o`` names is written whole or not at all, and never over an input."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ..model.errors import PuzzleError
from .settings import Settings


def check_output(path: str, settings: Settings) -> None:
    """Refuse, before any work, a file that has no folder or is one of the command's inputs."""
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise PuzzleError("there is no such folder", source=path)
    inputs = [*(settings.inputs or ["-"]), *filter(None, [settings.after])]
    sources = (sys.stdin if name == "-" else name for name in inputs)
    if os.path.isfile(path) and any(is_same_file(source, path) for source in sources):
        raise PuzzleError("this file is an input of the command: give -o another name", source=path)


def is_same_file(file: str | TextIO, path: str) -> bool:
    """Whether a name or a stream leads to the file at ``path``."""
    try:
        return os.path.samestat(
            os.stat(file if isinstance(file, str) else file.fileno()), os.stat(path)
        )
    except (OSError, ValueError, AttributeError):  # It is a game ID, moves or a closed stream.
        return False


def write_file(path: str, text: str) -> None:
    """Write the text beside the file, and only then put it in the file's place."""
    with _naming(path):
        if is_same_file(sys.stdout, path):  # The name is one such as /dev/stdout.
            sys.stdout.write(text)
            return
        if os.path.exists(path) and not os.path.isfile(path):  # A pipe or device is not replaced.
            Path(path).write_text(text, encoding="utf-8")
            return
        file = Path(path).resolve()
        with tempfile.TemporaryDirectory(prefix=".ricochet-", dir=file.parent) as scratch:
            new = Path(scratch, file.name)
            new.write_text(text, encoding="utf-8")
            if file.exists():
                file.open("a").close()  # A file that is protected from writing stays as it is.
                shutil.copymode(file, new)
            new.replace(file)


def append_line(path: str, line: str) -> None:
    """Add a line to a file, and close it, so that an interruption does not lose the line."""
    with _naming(path), open(path, "a", encoding="utf-8") as file:
        file.write(f"{line}\n")


def write_folder(path: str, files: Iterable[tuple[str, str]]) -> None:
    """Add files, as new names and their texts, to a folder that is made if it is not there.

    They are moved in only when all are written. After a failure the folder is as it was.
    """
    with _naming(path):
        folder = Path(path).resolve()
        base = next(parent for parent in (folder, *folder.parents) if parent.exists())
        with tempfile.TemporaryDirectory(prefix=".ricochet-", dir=base) as scratch:
            staged = Path(scratch, folder.relative_to(base))
            staged.mkdir(parents=True, exist_ok=True)
            for name, text in files:
                (staged / name).write_text(text, encoding="utf-8", newline="\n")
            # This is the one new folder, or each file for a folder that was there.
            entries = list(Path(scratch).iterdir())
            if taken := [entry.name for entry in entries if os.path.lexists(base / entry.name)]:
                raise PuzzleError(f"it has {min(taken)} already: remove that first", source=path)
            try:
                for entry in entries:
                    entry.rename(base / entry.name)
            except BaseException:
                for entry in entries:
                    if not entry.exists():
                        (base / entry.name).rename(entry)
                raise


@contextmanager
def _naming(path: str) -> Iterator[None]:
    """Report a failure under the name that the user gave, and not that of a temporary file."""
    try:
        yield
    except OSError as error:
        raise PuzzleError(f"cannot be written: {error.strerror or error}", source=path) from None
