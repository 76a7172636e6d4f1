"""The size limits, and the checks of numbers that every format and option shares."""

from __future__ import annotations

from .errors import PuzzleError, quote

MAX_SIDE = 128
MAX_LIMIT = 1_000_000
MAX_ROBOTS = 8
MAX_TEXT_BYTES = 16 << 20


def whole_number(value: object, what: str) -> int:
    """The value as an ``int``. NumPy's integers count as whole numbers; booleans do not."""
    if type(value) is int:
        return value
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        try:
            return int(value.__index__())
        except TypeError:
            pass
    raise PuzzleError(f"{what} must be a whole number, not {quote(value)}")


def number_within(value: object, what: str, least: int, most: int | None = None) -> int:
    """The value as an ``int`` from ``least`` to ``most``."""
    number = whole_number(value, what)
    if number < least or (most is not None and number > most):
        allowed = f"at least {least}" if most is None else f"from {least} to {most:,}"
        raise PuzzleError(f"{what} is {quote(number)}, but must be {allowed}")
    return number


def check_size(width: object, height: object) -> tuple[int, int]:
    """The sides of a board, if they are within the limits."""
    return number_within(width, "width", 1, MAX_SIDE), number_within(height, "height", 1, MAX_SIDE)


def check_limit(limit: object) -> int | None:
    """A move limit, if it is within the limits."""
    return None if limit is None else number_within(limit, "limit", 0, MAX_LIMIT)


def check_robot_count(count: int) -> None:
    """Refuse a number of robots that a puzzle may not have."""
    if count < 1:
        raise PuzzleError("a puzzle needs at least 1 robot")
    if count > MAX_ROBOTS:
        raise PuzzleError(f"there are {quote(count)} robots, but the limit is {MAX_ROBOTS}")
