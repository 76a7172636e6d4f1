"""The thread that draws progress, once work has lasted half a second."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import suppress
from functools import cache
from time import monotonic

from .settings import STDIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Protocol, TextIO

    from ..engines.watch import Watch

    class Progress(Protocol):
        """What the line is drawn from."""

        watch: Watch
        sources: Sequence[str]
        total: int | None
        done: int
        place: tuple[str, int] | None


_DELAY = 0.5
_INTERVAL = 0.1
_WITH_BAR = "{percentage:3.0f}%|{bar}| {desc}"


class Ticker:
    """One line on standard error, which makes way for output and is gone at the end."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._lock = threading.RLock()
        self._stopped = threading.Event()
        self._since: float | None = None
        self._bar: Any = None
        self._drawn = False
        with suppress(RuntimeError):  # no thread to be had: work on without progress
            threading.Thread(target=self._run, daemon=True).start()

    def write(self, text: str, stream: TextIO) -> None:
        """Write a line of real output."""
        with self._lock:
            self._clear()  # even for a pipe, whose reader may print to the same terminal
            print(text, file=stream, flush=True)

    def pause(self) -> None:
        """Take the line away, and stop the clock."""
        with self._lock:
            self._since = None
            self._clear()

    def resume(self) -> None:
        """Start the clock, unless it is running."""
        self._since = self._since or monotonic()

    def stop(self) -> None:
        """Take the line away for good."""
        self._stopped.set()
        with self._lock:
            if self._bar is not None:
                self._bar.close()

    def _clear(self) -> None:
        if self._drawn:
            self._bar.clear()
            self._drawn = False

    def _run(self) -> None:
        done_before = 0
        while not self._stopped.wait(_INTERVAL):
            since = self._since
            if since is None or monotonic() - since < _DELAY:
                continue
            from tqdm import tqdm

            progress = self._progress
            words = [f"{progress.done:,} done"] if progress.done or progress.total else []
            bound, states = progress.watch.bound, progress.watch.states
            if states and progress.done == done_before:  # one search has lasted the whole interval
                words.append(f"at least {bound} moves, {states:,} states so far")
            done_before = progress.done
            fraction = self._fraction()
            with self._lock:
                if self._stopped.is_set() or self._since is None:
                    continue
                if self._bar is None:
                    tqdm.monitor_interval = 0
                    tqdm.set_lock(threading.RLock())  # its own lock would start a helper process
                    self._bar = tqdm(total=1, file=sys.stderr, leave=False, bar_format=" ")
                elapsed = tqdm.format_interval(monotonic() - since)
                self._bar.bar_format = "{desc}" if fraction is None else _WITH_BAR
                self._bar.n = min(fraction or 0, 1)
                columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
                self._bar.ncols = max(columns - 3, 1)  # an echoed ^C must not wrap the line
                self._bar.set_description_str(f"{', '.join(words) or 'searching'} [{elapsed}]")
                self._drawn = True

    def _fraction(self) -> float | None:
        """How much is done, if that can be known: of the count, or of the files' lines."""
        progress = self._progress
        if progress.total:
            return progress.done / progress.total
        if progress.place is None:
            return None
        sources = [STDIN if name == "-" else name for name in progress.sources or ["-"]]
        lines, (source, line) = [*map(_count_lines, sources)], progress.place
        return (sum(lines[: sources.index(source)]) + line - 1) / sum(lines) if all(lines) else None


@cache
def _count_lines(source: str) -> int:
    path = "/proc/self/fd/0" if source == STDIN else source
    if not os.path.isfile(path):
        return 0
    try:
        with open(path, "rb") as file:
            return 1 + sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))
    except OSError:
        return 0
