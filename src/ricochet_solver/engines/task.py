"""What engines take and give: numbers, with no robot's name in them.

A cell is ``row * width + column``, a robot is an index, and a direction counts from 0: up, right,
down, left. ext/base/structs.pxd has the same constants.
"""

from __future__ import annotations

from collections import namedtuple

FOUND, NOT_FOUND, OUT_OF_TIME, OUT_OF_MEMORY, OUT_OF_STATES, CANCELLED = range(1, 7)
ANY_ROBOT = NO_ROBOT = NO_HEADING = -1
MIRRORS = {"/": 1, "\\": 3}  # a direction XOR this is the way on

Step = tuple[int, int, int]  # start, direction, end

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple

    class Task(NamedTuple):
        engine: str
        cells: bytes  # as `Board.cells`
        width: int
        robots: tuple[int, ...]  # their cells
        lead: int  # or ANY_ROBOT
        target: int
        limit: int | None  # the most moves allowed; may be negative
        unused_axes: tuple[int, ...] = ()  # of each robot, under the turn rule
        # A byte a cell: 0, or one of `MIRRORS` plus 4 * (1 + the robot that passes through).
        diagonals: bytes = b""
        headings: tuple[int, ...] = ()  # of each robot's last move, where rebounds are forbidden
        also: tuple[tuple[int, int], ...] = ()  # a robot and its cell
        max_states: int | None = None  # give up after the layer that takes the search past this

    class _Outcome(NamedTuple):
        status: int
        bound: int | None  # the length or a lower bound; None if there is no solution at any length
        steps: list[Step] | None
        states: int
        seconds: float
        engine: str

else:  # importing `typing` would double the time that a small case takes
    Task = namedtuple(
        "Task",
        "engine cells width robots lead target limit"
        " unused_axes diagonals headings also max_states",
        defaults=[(), b"", (), (), None],
    )
    _Outcome = namedtuple("Outcome", "status bound steps states seconds engine")


class Outcome(_Outcome):
    """How a search ended."""

    __slots__ = ()

    def after(self, first: Outcome) -> Outcome:
        """The same, counting the time of an earlier search of the task, and what it proved."""
        bound = self.bound
        if self.status not in (FOUND, NOT_FOUND):
            bound = max(bound or 0, first.bound or 0)
        return self._replace(bound=bound, seconds=first.seconds + self.seconds)
