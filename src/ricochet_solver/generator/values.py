"""A recipe's single values, in each of their spellings."""

from __future__ import annotations

from typing import Any

from ..model.errors import MAX_LIMIT, PuzzleError, check_size, number_within, quote


class _Unsaid(int):
    """A default that can be told from the same number given by the caller."""


USUAL_ROBOTS: int = _Unsaid(4)


def check_flag(value: object, what: str) -> bool:
    """True or false."""
    if value not in (True, False):
        raise PuzzleError(f"{what} must be true or false, not {quote(value)}")
    return bool(value)


def read_size(size: Any) -> tuple[int, int]:
    """A width and a height, from a pair or from text such as ``12x8``."""
    try:
        if isinstance(size, str):
            size = [int(side) for side in size.lower().replace("×", "x").split("x")]
        width, height = size
    except (TypeError, ValueError):
        raise PuzzleError(
            f"size must be a width and a height such as 12x8, not {quote(size)}"
        ) from None
    return check_size(width, height)


def read_sides(sides: object) -> str:
    """Some of the letters ABCD, in order."""
    if not (isinstance(sides, str) and sides and set(sides.upper()) <= set("ABCD")):
        raise PuzzleError(f"sides must be some of the letters ABCD, not {quote(sides)}")
    return "".join(sorted(set(sides.upper())))


def read_lengths(length: Any) -> tuple[int, int]:
    """The least and the most, from a number, a pair, a range or text such as ``9-12``."""
    ends: Any = length
    try:
        if isinstance(length, str):
            ends = [int(end) for end in length.replace("–", "-").split("-")]
        elif isinstance(length, range) and length.step == 1:
            ends = [length[0], length[-1]]
        elif not isinstance(length, (tuple, list)):
            ends = [length]
        least, most = ends * 2 if len(ends) == 1 else ends
    except (ValueError, IndexError):
        raise PuzzleError(
            f"length must be a number or a range such as 9-12, not {quote(length)}"
        ) from None
    least = number_within(least, "length", 0, MAX_LIMIT)
    return least, number_within(most, "the end of the length's range", least, MAX_LIMIT)
