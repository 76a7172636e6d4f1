"""Results, hints and moves as lines of text, and as JSON objects."""

from collections.abc import Iterable
from typing import Protocol

from ..model.errors import printable
from ..model.result import STATUS_WORDS, Move
from .names import direction_of

MOVE_KEYS = ("robot", "direction", "from", "to")  # Those of a move in JSON.
NOT_PROVEN = "(not proven shortest)"


class Answer(Protocol):
    """A result or a hint."""

    status: str
    length: int | None
    lower_bound: int | None
    upper_bound: int | None
    moves: tuple[Move, ...] | None
    best: tuple[Move, ...] | None


def length(result: Answer) -> str:
    """Write an answer's length: ``6``, ``NO SOLUTION`` or ``GAVE UP``."""
    return STATUS_WORDS.get(result.status) or str(result.length)


def with_bounds(result: Answer) -> str:
    """Write an answer's length, or ``GAVE UP: 14 to 17`` if that has a best solution."""
    if result.upper_bound is None:
        return length(result)
    return f"{length(result)}: {result.lower_bound} to {result.upper_bound}"


def with_moves(result: Answer) -> str:
    """Write an answer's length or bounds, and then its moves: ``6: 2 right, 2 down, ...``."""
    if (moves := result.best or result.moves) is None:
        return with_bounds(result)
    return f"{with_bounds(result)}: {write_moves(moves)}".rstrip()


def fields_of(result: Answer, names: Iterable[str]) -> dict[str, object]:
    """Return the fields with these names as an answer's JSON object."""
    fields = {name: getattr(result, name) for name in names}
    for name in ("moves", "best"):
        if fields[name] is not None:
            fields[name] = [dict(zip(MOVE_KEYS, move, strict=True)) for move in fields[name]]
    if "seconds" in fields:
        fields["seconds"] = round(fields["seconds"], 7)
    return fields


def write_moves(moves: Iterable[Move]) -> str:
    """Write moves on one line: ``2 right, 2 down``."""
    return ", ".join([f"{write_name(move.robot)} {move.direction}" for move in moves])


def write_name(name: str) -> str:
    """Write a robot's name, in quotes unless it is one word that reads back as a name."""
    is_word = all(part.isalnum() for part in name.replace("_", "-").split("-"))
    if is_word and (len(name) == 1 or direction_of(name) is None):
        return name
    return quoted(name)


def quoted(text: str) -> str:
    """Put a text in double quotes, with backslash escapes."""
    return '"' + printable(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'
