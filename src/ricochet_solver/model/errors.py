"""The package's one error, and safe ways to show input inside a message."""

from __future__ import annotations

_LONGEST_QUOTE = 60


class PuzzleError(ValueError):
    """Bad input. The message is one line: ``FILE:LINE: cause``, as far as the place is known."""

    def __init__(self, cause: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(cause, line, source)
        self.cause = cause
        self.line = line
        self.source = source

    def at(self, line: int | None = None, source: str | None = None) -> PuzzleError:
        """The same error, with whichever parts of its place were still unknown."""
        return PuzzleError(self.cause, self.line or line, self.source or source)

    def __str__(self) -> str:
        if self.source is None:
            place = f"line {self.line}: " if self.line else ""
        else:
            place = f"{self.source}:{self.line}: " if self.line else f"{self.source}: "
        return printable(place + self.cause)


def printable(text: str) -> str:
    """The text with its control codes and line breaks spelled as escapes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def quote(value: object) -> str:
    """A short one-line spelling of an offending value."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # thousands of digits, or of brackets
        return "a huge value"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def counted(number: int, noun: str) -> str:
    """``1 move``, ``2 moves``."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
