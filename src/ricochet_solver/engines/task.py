"""What engines take and give: numbers, with no robot's name in them.

A cell is ``row * width + column``, a robot is an index, and a direction counts from 0: up, right,
down, left. The compiled core has the same constants.
"""

from typing import NamedTuple

FOUND, NOT_FOUND, OUT_OF_TIME, OUT_OF_MEMORY, OUT_OF_STATES, CANCELLED = range(1, 7)
ANY_ROBOT = NO_ROBOT = NO_HEADING = -1
_STOP, _BOUND, _STATES = range(3)  # The places in `Watch.numbers`.

Step = tuple[int, int, int]  # A move as its start, direction and end.


class Task(NamedTuple):
    """A puzzle, and what the rules remember of the moves that were made before it."""

    engine: str
    cells: bytes  # The grid, as model/cells.py describes it.
    width: int
    robots: tuple[int, ...]  # The cell of each robot.
    lead: int  # A robot, or ANY_ROBOT.
    target: int
    limit: int | None  # The most moves allowed. It may be negative.
    unused_axes: tuple[int, ...] = ()  # Under the turn rule, those that each robot has yet to use.
    # A byte a cell: 0, or one of `MIRRORS` plus 4 * (1 + the robot that passes through).
    diagonals: bytes = b""
    headings: tuple[int, ...] = ()  # Without rebounds, each robot's last direction.
    also: tuple[tuple[int, int], ...] = ()  # Each further target, as a robot and its cell.
    max_states: int | None = None  # Give up after the layer that takes the search past this.


class Outcome(NamedTuple):
    """How a search ended."""

    status: int
    bound: int | None  # The length or a lower bound; None if there is no solution at any length.
    steps: list[Step] | None  # A shortest solution, or on giving up the best that was found.
    states: int
    seconds: float
    engine: str

    def after(self, first: "Outcome") -> "Outcome":
        """Add the time of an earlier search of the same task, and what it proved and found."""
        bound, steps = self.bound, self.steps
        if self.status not in (FOUND, NOT_FOUND):
            bound = max(bound or 0, first.bound or 0)
            steps = shorter(steps, first.steps)
        return self._replace(bound=bound, steps=steps, seconds=first.seconds + self.seconds)


def shorter(steps: list[Step] | None, other: list[Step] | None) -> list[Step] | None:
    """Return the shorter of two solutions, either of which may be missing."""
    return min((it for it in (steps, other) if it is not None), key=len, default=None)


def out_of_memory(task: Task) -> Outcome:
    """Return the outcome of a search whose allocation failed, and so proved nothing."""
    return Outcome(OUT_OF_MEMORY, 0, None, 0, 0.0, task.engine.replace("auto", "layered"))


class Watch:
    """Lets another thread read the progress of searches, and cancel them.

    ``numbers`` is memory that is shared with the compiled core. Cancelling a watch also cancels
    the watches that have it as their ``parent``.
    """

    def __init__(self, parent: "Watch | None" = None) -> None:
        self.numbers = memoryview(bytearray(24)).cast("q")
        self._children: list[Watch] = []
        if parent is not None:
            parent._children.append(self)
            if parent.is_cancelled:  # Writing a False could undo another thread's `cancel`.
                self.cancel()

    def cancel(self) -> None:
        """Make the running searches give up, and those to come."""
        self.numbers[_STOP] = True
        for child in self._children.copy():  # The list's lock orders this with an `append`.
            child.cancel()

    @property
    def is_cancelled(self) -> bool:
        return bool(self.numbers[_STOP])

    @property
    def bound(self) -> int:
        """The lower bound that the running search has proved."""
        return self.numbers[_BOUND]

    @property
    def states(self) -> int:
        """The states that the running search has expanded, or in Python has visited."""
        return self.numbers[_STATES]

    def report(self, bound: int, states: int) -> None:
        """Record the progress of a search in Python. The core writes to ``numbers`` itself."""
        self.numbers[_BOUND], self.numbers[_STATES] = bound, states
