"""Writes our own spelling of moves: ``2 right, 2 down``."""

from __future__ import annotations

from ...model.errors import printable
from .words import direction_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ...model.result import Move


def write_moves(moves: Iterable[Move]) -> str:
    """The moves on one line."""
    return ", ".join([f"{write_name(move.robot)} {move.direction}" for move in moves])


def write_name(name: str) -> str:
    """A robot's name, in quotes unless it is one word that reads back as a name."""
    is_word = all(part.isalnum() for part in name.replace("_", "-").split("-"))
    if is_word and (len(name) == 1 or direction_of(name) is None):
        return name
    return quoted(name)


def quoted(text: str) -> str:
    """The text in double quotes, with backslash escapes."""
    return '"' + printable(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'
