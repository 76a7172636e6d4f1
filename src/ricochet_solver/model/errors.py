"""Bad input: the package's one error, the size limits, and the checks of numbers."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

MAX_SIDE = 128
MAX_LIMIT = 1_000_000
MAX_ROBOTS = 32
MAX_TEXT_BYTES = 16 << 20
_LONGEST_QUOTE = 60


class PuzzleError(ValueError):
    """Bad input. The message is one line: ``FILE:LINE: cause``, as far as the place is known.

    A ``remedy`` names options of the command. It ends the ``cause``, and ``fault`` is the rest.
    """

    def __init__(
        self, cause: str, line: int | None = None, source: str | None = None, *, remedy: str = ""
    ) -> None:
        self.fault = cause
        self.cause = f"{cause}: {remedy}" if remedy else cause
        super().__init__(self.cause, line, source)
        self.line = line
        self.source = source

    def at(self, line: int | None = None, source: str | None = None) -> "PuzzleError":
        """Return a copy with this line and source, where the error has none of its own."""
        return PuzzleError(self.cause, self.line or line, self.source or source)

    def __str__(self) -> str:
        if self.source is None:
            place = f"line {self.line}: " if self.line else ""
        else:
            place = f"{self.source}:{self.line}: " if self.line else f"{self.source}: "
        return printable(place + self.cause)


@contextmanager
def located(line: int | None, source: str | None = None) -> Iterator[None]:
    """Give this line and source to a `PuzzleError` from the block, where it has none of its own."""
    try:
        yield
    except PuzzleError as error:
        raise error.at(line, source) from None


def printable(text: str) -> str:
    """Spell the control codes and line breaks of a text as backslash escapes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def quote(value: object) -> str:
    """Spell an offending value for a message, on one short line."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # It has thousands of digits or brackets.
        return "a huge value"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def counted(number: int, noun: str) -> str:
    """Spell a number with its noun: ``1 move``, ``2 moves``."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Join words for a sentence: ``red, green and blue``."""
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def whole_number(value: object, what: str) -> int:
    """Return the value as an ``int``. NumPy's integers are taken, and booleans are not."""
    if type(value) is int:
        return value
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        try:
            return int(value.__index__())
        except TypeError:
            pass
    raise PuzzleError(f"{what} must be a whole number, not {quote(value)}")


def number_within(value: object, what: str, least: int, most: int | None = None) -> int:
    """Return the value as an ``int``, and refuse one outside ``least`` to ``most``."""
    number = whole_number(value, what)
    if number < least or (most is not None and number > most):
        allowed = f"at least {least}" if most is None else f"from {least} to {most:,}"
        raise PuzzleError(f"{what} is {quote(number)}, but must be {allowed}")
    return number


def check_size(width: object, height: object) -> tuple[int, int]:
    """Return the sides of a board, and refuse any outside the size limits."""
    return number_within(width, "width", 1, MAX_SIDE), number_within(height, "height", 1, MAX_SIDE)


def check_limit(limit: object) -> int | None:
    """Return a move limit or ``None``, and refuse one that is out of range."""
    return None if limit is None else number_within(limit, "limit", 0, MAX_LIMIT)


def check_robot_count(count: int) -> None:
    """Refuse a number of robots that a puzzle may not have."""
    if count < 1:
        raise PuzzleError("a puzzle needs at least 1 robot")
    if count > MAX_ROBOTS:
        raise PuzzleError(f"there are {quote(count)} robots, but the limit is {MAX_ROBOTS}")
