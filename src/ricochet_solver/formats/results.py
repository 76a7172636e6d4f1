"""Results and hints as lines of text, and as JSON objects."""

from __future__ import annotations

from ..model.result import GAVE_UP, NO_SOLUTION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Protocol

    from ..model.result import Move

    class Answer(Protocol):
        """A result or a hint."""

        status: str
        length: int | None
        moves: tuple[Move, ...] | None


_WORDS = {NO_SOLUTION: "NO SOLUTION", GAVE_UP: "GAVE UP"}


def length(result: Answer) -> str:
    """``6``, ``NO SOLUTION`` or ``GAVE UP``."""
    return _WORDS.get(result.status) or str(result.length)


def with_moves(result: Answer) -> str:
    """``6: 2 right, 2 down, ...``."""
    from .moves.plain import write_moves

    if result.moves is None:
        return length(result)
    return f"{result.length}: {write_moves(result.moves)}".rstrip()


def fields_of(result: Answer, names: Iterable[str]) -> dict[str, object]:
    """The JSON object of a result or a hint."""
    fields = {name: getattr(result, name) for name in names}
    if result.moves is not None:
        keys = ("robot", "direction", "from", "to")
        fields["moves"] = [dict(zip(keys, move, strict=True)) for move in result.moves]
    if "seconds" in fields:
        fields["seconds"] = round(fields["seconds"], 7)
    return fields
