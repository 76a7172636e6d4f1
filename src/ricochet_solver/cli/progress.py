"""Standard output, and on a terminal the progress and notes that go to standard error beside it."""

from __future__ import annotations

import os
import sys

from ..engines.watch import Watch
from ..model.errors import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .ticker import Ticker


def complain(message: str) -> None:
    """One line on standard error, if that can be written to."""
    try:
        if sys.stderr is not None:
            print(f"ricochet: {printable(message)}", file=sys.stderr)
    except OSError:
        sys.stderr = None  # or Python would try again on its way out, and change the exit status


def _is_terminal() -> bool:
    """Whether standard error is one. On Windows ``NUL`` claims to be, but it has no size."""
    if sys.stderr is None or not sys.stderr.isatty():
        return False
    try:
        os.get_terminal_size(sys.stderr.fileno())
    except OSError:
        return False
    return True


class Progress:
    """A context for one command. Where standard error is not a terminal, it only prints."""

    def __init__(self, sources: Sequence[str] = (), total: int | None = None) -> None:
        self.watch = Watch()
        self.on_terminal = _is_terminal()
        self.sources = sources
        self.total = total
        self.done = 0  # puzzles
        self.place: tuple[str, int] | None = None  # the file and line of the last one
        self._noted: set[str] = set()
        self._ticker: Ticker | None = None

    def __enter__(self) -> Progress:
        if self.on_terminal:
            from . import ticker

            self._ticker = ticker.Ticker(self)
        return self

    def __exit__(self, *error: object) -> None:
        if self._ticker:
            self._ticker.stop()

    def print(self, text: str) -> None:
        """Write a line at once: the next one may be a long time coming."""
        if self._ticker:
            self._ticker.write(text, sys.stdout)
        else:
            sys.stdout.write(text + "\n")
            sys.stdout.flush()

    def note(self, text: str) -> None:
        """Tell a person at the terminal something, once."""
        if self._ticker and text not in self._noted:
            self._noted.add(text)
            self._ticker.write(f"ricochet: note: {text}", sys.stderr)

    def pause(self) -> None:
        """Show nothing until `resume`: waiting for a person to type is not work."""
        if self._ticker:
            self._ticker.pause()

    def resume(self) -> None:
        """Start the half second before anything shows, unless it has started."""
        if self._ticker:
            self._ticker.resume()
