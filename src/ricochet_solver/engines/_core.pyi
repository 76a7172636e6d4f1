from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from .task import Outcome, Step, Task
from .watch import Watch

def has_avx2() -> bool:
    """Whether this processor can run `_core_avx2`."""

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
        threads_after: int = ...,
        chunk: int = ...,
        key_bits: int = ...,
        failing_allocation: int = 0,
    ) -> None:
        """For tests: set `Tuning` (ext/base/structs.pxd), and make the nth allocation fail."""

    def bound_tables(self, task: Task, slacks: int) -> tuple[bytes, bytes, bytes, bytes]:
        """For tests: alone, duet, last_blocker and two_blockers, at 32 bytes a set."""

class TaskQueue:
    """A bounded queue of tasks, which one thread fills and empties and many work on."""

    def __init__(self, size: int) -> None: ...
    def put(self, task: Task) -> None: ...
    def take(self) -> Outcome | None:
        """The oldest task's outcome, if it is there yet."""

    def is_full(self) -> bool: ...
    def is_idle(self) -> bool:
        """Whether every task is finished."""

    def work(self, searcher: Searcher) -> None:
        """Solve tasks until none is waiting."""
