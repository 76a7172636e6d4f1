"""A window on running searches, and the way to stop them from another thread."""

from __future__ import annotations

_STOP, _BOUND, _STATES = range(3)  # ext/base/structs.pxd has the same


class Watch:
    """``numbers`` is memory that it shares with the searches."""

    def __init__(self, parent: Watch | None = None) -> None:
        self.numbers = memoryview(bytearray(24)).cast("q")
        self._children: list[Watch] = []
        if parent is not None:
            parent._children.append(self)
            if parent.is_cancelled:  # writing a False could undo another thread's `cancel`
                self.cancel()

    def cancel(self) -> None:
        """Make its searches and its children's give up: those that run, and those to come."""
        self.numbers[_STOP] = True
        for child in self._children.copy():  # its lock orders this with a child's `append`
            child.cancel()

    @property
    def is_cancelled(self) -> bool:
        return bool(self.numbers[_STOP])

    @property
    def bound(self) -> int:
        """No solution is shorter."""
        return self.numbers[_BOUND]

    @property
    def states(self) -> int:
        return self.numbers[_STATES]

    def report(self, bound: int, states: int) -> None:
        """For a search in Python. The core writes to ``numbers``."""
        self.numbers[_BOUND], self.numbers[_STATES] = bound, states
