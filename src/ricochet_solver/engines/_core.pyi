"""The interface of the compiled core, which is built from ext/."""

from array import array
from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from .task import Outcome, Step, Task, Watch

def has_avx2() -> bool:
    """Whether this processor can run `_core_avx2`."""

def scopes() -> dict[str, tuple[int, int, str]]:
    """Return the most cells and robots that each engine takes, and its rules, the fastest first."""

def slide_rows(
    terrains: NDArray[np.uint16],
    width: int,
    boards: NDArray[np.int32],
    robots: NDArray[np.int32],
    actions: NDArray[np.int32] | None,
    ends: NDArray[np.int32],
    ways: NDArray[np.uint8] | None,
) -> bool:
    """Try each row's actions, or all actions for ``None``. Return whether every row is a position.

    A terrain is a task's ``cells`` plus 256 times its ``diagonals``, and ``boards`` has the number
    of each row's terrain. ``ends`` gets the cell where each move ends, or -1 if it is not a move.
    ``ways`` gets 4 times the axes that the move used, plus its last direction. Without ``ways`` a
    slide ends after one cell, which is enough to tell the moves on a board without diagonals.
    """

class Searcher:
    """The tables and memory for one search at a time. It releases the GIL while it works."""

    def limit(self, timeout: float, max_memory: int, signals: bool, watch: Watch | None) -> None:
        """Set the budget of each later search, and whether it runs Python's signal handlers."""

    def solve(self, task: Task, jobs: int, exhaustive: bool = False) -> Outcome:
        """Find a shortest solution. An exhaustive search that does so keeps its states."""

    def goals(self) -> list[Hashable]:
        """After an exhaustive search, return the states in which the shortest solutions end."""

    def parents(self, state: Hashable) -> list[tuple[Hashable, Step]]:
        """Return each state one move earlier on a shortest way to this one, with that move."""

    def forget(self) -> None:
        """Free the states that an exhaustive search has kept."""

    def label(
        self,
        task: Task,
        robots: NDArray[np.int32],
        targets: NDArray[np.int32],
        leads: NDArray[np.int32],
        lengths: NDArray[np.int16],
        seconds: NDArray[np.float32],
        first_moves: NDArray[np.uint8] | None,
    ) -> None:
        """Solve the task with each row's robots, target and lead, and fill in the other arrays.

        A length is -1 for no solution, -3 for running out of memory, and -2 for any other stop.
        """

    def allocate_visited(self) -> None:
        """Allocate the 28-bit search's visited bytearray, which `TaskQueue.work` cannot do."""

    def tune(self, failing_allocation: int = 0, **changes: float) -> None:
        """For tests: set the fields of `Tuning` in ext/tuning.pxi, and fail the nth allocation."""

    def bound_tables(
        self, task: Task, slacks: int
    ) -> tuple[list[int], list[tuple[bytes, bytes]], bytes, bytes]:
        """For tests: build the tables of the A* search's heuristics.

        Return the cells' numbers, each section's ``alone`` and ``last_blocker``, and the tables
        ``endgame2`` and ``pairs``.
        """

    def passing_leads(
        self, task: Task, moves: int, placements: list[tuple[int, int, int]]
    ) -> list[bytes]:
        """For tests: return the lead cells that the 28-bit search keeps, 128 bits a placement."""

class TaskQueue:
    """A bounded queue of tasks, which one thread fills and empties while many solve them."""

    def __init__(self, size: int) -> None: ...
    def put(self, task: Task) -> None:
        """Add a task. The queue must not be full."""

    def take(self) -> Outcome | None:
        """Return the oldest task's outcome, or ``None`` if that task is not finished."""

    def is_full(self) -> bool: ...
    def is_idle(self) -> bool:
        """Whether every task is finished."""

    def share_out(self, threads: int) -> None:
        """Until the next `put`, let the unfinished tasks have this many threads between them."""

    def work(self, searcher: Searcher) -> None:
        """Solve tasks until none is waiting."""

class Surveyor:
    """Finds and holds the length of every position of a task's robots on its board."""

    counts: list[int]  # The fresh starts of each length that have been found so far.

    def __init__(self, task: Task) -> None: ...
    def expected_size(self, jobs: int) -> int:
        """Return the bytes that `run` takes, if no lead needs more than 30 moves."""

    def run(self, searcher: Searcher, jobs: int) -> int:
        """Survey once, within the searcher's budget. Return ``FOUND``, or why it gave up."""

    def label(
        self,
        robots: NDArray[np.int64],
        lead: int,
        lengths: NDArray[np.int16],
        first_moves: NDArray[np.uint8] | None,
        turned: NDArray[np.uint8] | None,
    ) -> bool:
        """Look up rows of ``[row, column]`` pairs, and return whether all of them are positions.

        ``turned`` has the axes that each robot has moved along, or is ``None`` for fresh starts.
        """

    def positions(self, length: int, ranks: array[int]) -> list[tuple[int, ...]]:
        """Return the cells, lead first, of this length's positions at these rising indices."""
