"""The command's standard output, and its errors and progress on standard error."""

import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Self

from ..engines.task import Watch
from ..model.errors import printable
from .settings import STDIN

_DELAY = 0.5  # Work shows no progress until it has lasted this many seconds.
_INTERVAL = 0.1


def complain(message: str) -> None:
    """Print one line on standard error, if that can be written to."""
    try:
        if sys.stderr is not None:
            print(f"ricochet: {printable(message)}", file=sys.stderr)
    except OSError:
        sys.stderr = None  # Python would try again on its way out, and change the exit status.


def _is_terminal() -> bool:
    """Whether standard error is a terminal. On Windows ``NUL`` claims to be, but has no size."""
    with suppress(OSError):
        return bool(
            sys.stderr and sys.stderr.isatty() and os.get_terminal_size(sys.stderr.fileno())
        )
    return False


class Progress:
    """A context that prints a command's answers, with a tqdm bar where errors go to a terminal.

    The caller counts finished puzzles in ``done``. Without a ``total``, the bar goes by ``place``:
    the file among ``sources`` and the line of the last puzzle. A search reports to ``watch``.
    Work that ``is_steady`` shows how long the rest will take.
    """

    def __init__(
        self, sources: Sequence[str] = (), total: int | None = None, is_steady: bool = False
    ) -> None:
        self.watch = Watch()
        self.on_terminal = _is_terminal()
        self.total = total
        self.done = 0
        self.place: tuple[str, int] | None = None
        self._sources = [STDIN if name == "-" else name for name in sources or ["-"]]
        self._is_steady = is_steady
        self._bar: Any = None
        self._is_drawn = False
        self._lock, self._has_ended = threading.RLock(), threading.Event()

    def __enter__(self) -> Self:
        if self.on_terminal:  # A search keeps the main thread busy, so another one draws.
            with suppress(RuntimeError):
                threading.Thread(target=self._draw, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._has_ended.set()
        self.pause()

    def print(self, text: str) -> None:
        """Write a line of output at once, as the next one may be a long time coming."""
        with self._lock:
            if self._is_drawn:
                self._bar.clear()
                self._is_drawn = False
            sys.stdout.write(text + "\n")
            sys.stdout.flush()

    def resume(self) -> None:
        """Start the bar, unless it is running."""
        if self.on_terminal and self._bar is None:
            from tqdm import tqdm

            tqdm.set_lock(self._lock)  # Its own lock would start a helper process.
            self._bar = tqdm(total=1, delay=_DELAY, miniters=0, smoothing=0, leave=False)

    def pause(self) -> None:
        """Take the bar away until `resume`, as waiting for a person to type is not work."""
        with self._lock:
            if self._bar is not None:
                self._bar.close()
            self._bar, self._is_drawn = None, False

    def _draw(self) -> None:
        done_before = 0
        while not self._has_ended.wait(_INTERVAL):
            words = [f"{self.done:,} done"] if self.done or self.total else []
            if self.watch.states and self.done == done_before:  # One search has lasted this long.
                words.append(
                    f"at least {self.watch.bound} moves, {self.watch.states:,} states so far"
                )
            done_before, fraction = self.done, self._fraction()
            shape = "" if fraction is None else "{percentage:3.0f}%|{bar}| "
            shape += "{desc} [{elapsed}"
            shape += ", {remaining} left]" if self._is_steady and fraction else "]"
            # An echoed ^C must not wrap the line.
            columns = max((os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 3, 1)
            with self._lock:
                if bar := self._bar:
                    bar.bar_format, bar.ncols = shape, columns
                    bar.desc, bar.n = ", ".join(words) or "searching", min(fraction or 0, 1)
                    self._is_drawn |= bool(bar.update(max(bar.last_print_n - bar.n, 0)))

    def _fraction(self) -> float | None:
        """Return how much is done, if that can be known: of the total, or of the files' lines."""
        if self.total:
            return self.done / self.total
        if self.place is None or not all(lines := [*map(_count_lines, self._sources)]):
            return None
        source, line = self.place
        return (sum(lines[: self._sources.index(source)]) + line - 1) / sum(lines)


@cache
def _count_lines(source: str) -> int:
    """Count the lines of a file. A pipe cannot be read twice, and has 0."""
    path = "/proc/self/fd/0" if source == STDIN else source
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return 1 + sum(part.count(b"\n") for part in iter(lambda: file.read(1 << 20), b""))
    return 0
