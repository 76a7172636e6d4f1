from array import array
from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from .task import Outcome, Step, Task, Watch

def has_avx2() -> bool:
    """Whether this processor can run `_core_avx2`."""

def slide_rows(
    terrains: NDArray[np.uint16],
    width: int,
    boards: NDArray[np.int32],
    robots: NDArray[np.int32],
    actions: NDArray[np.int32] | None,
    ends: NDArray[np.int32],
    ways: NDArray[np.uint8] | None,
) -> bool:
    """Try some actions, or all, from each row. Returns whether every row is a position.

    A terrain is a task's ``cells`` plus 256 times its ``diagonals``, and ``boards`` has each row's.
    An end is -1 for what is not a move. A move's way is 4 times its axes, plus its last direction.
    Without ``ways`` a slide ends after one cell, which tells the moves where there is no diagonal.
    """

class Searcher:
    """The tables and memory for one search at a time. It releases the GIL while it works."""

    def limit(self, timeout: float, max_memory: int, signals: bool, watch: Watch | None) -> None:
        """Set the budget of each search to come, and whether it runs signal handlers."""

    def solve(self, task: Task, jobs: int, exhaustive: bool = False) -> Outcome:
        """Search. One that is exhaustive and succeeds keeps its states until `forget`."""

    def goals(self) -> list[Hashable]:
        """The states in which the shortest solutions end."""

    def parents(self, state: Hashable) -> list[tuple[Hashable, Step]]:
        """The states one step before this one, on shortest ways to it. A start has none."""

    def forget(self) -> None: ...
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
        """Solve each row on the task's board. A length of -3 means out of memory."""

    def allocate_visited(self) -> None:
        """Get the packed engine's bytearray now. `TaskQueue.work` needs that done."""

    def tune(
        self,
        duet_cost: float = ...,
        pairs_cost: float = ...,
        trio_cost: float = ...,
        threads_after: int = ...,
        piece: int = ...,
        chunk: int = ...,
        key_bits: int = ...,
        failing_allocation: int = 0,
    ) -> None:
        """For tests: set `Tuning` (ext/base/structs.pxd), and make the nth allocation fail."""

    def bound_tables(
        self, task: Task, slacks: int
    ) -> tuple[list[int], list[tuple[bytes, bytes]], bytes, bytes]:
        """For tests: cells' numbers; each section's alone and last_blocker; duet; two_blockers."""

class TaskQueue:
    """A bounded queue of tasks, which one thread fills and empties and many work on."""

    def __init__(self, size: int) -> None: ...
    def put(self, task: Task) -> None: ...
    def take(self) -> Outcome | None:
        """The oldest task's outcome, if it is there yet."""

    def is_full(self) -> bool: ...
    def is_idle(self) -> bool:
        """Whether every task is finished."""

    def share_out(self, threads: int) -> None:
        """Until the next `put`, let the unfinished tasks have this many threads between them."""

    def work(self, searcher: Searcher) -> None:
        """Solve tasks until none is waiting."""

class Surveyor:
    """The length of every position of a task's robots on its board, once it has run."""

    counts: list[int]  # the positions at each length found so far

    def __init__(self, task: Task) -> None: ...
    def usual_size(self, jobs: int) -> int:
        """The bytes that it takes while it runs, for lengths up to 30."""

    def run(self, searcher: Searcher, jobs: int) -> int:
        """Sweep, once, within that searcher's budget. Returns ``FOUND``, or why it gave up."""

    def label(
        self,
        robots: NDArray[np.int64],
        lead: int,
        lengths: NDArray[np.int16],
        first_moves: NDArray[np.uint8] | None,
    ) -> bool:
        """Look up rows of ``[row, column]`` pairs. Returns whether all of them are positions."""

    def positions(self, length: int, ranks: array[int]) -> list[tuple[int, ...]]:
        """The lead's cell and the helpers', for these rising places among those of a length."""
