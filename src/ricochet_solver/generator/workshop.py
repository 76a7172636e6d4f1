"""Where the generator's work is done, and until when."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from itertools import takewhile
from typing import Any

from ..batch.executors import Chunks
from ..batch.pool import Pool
from ..engines.options import Options
from .attempts import Found
from .judge import Deadline


class Workshop:
    """The options, the deadline and the executor, if there is one."""

    def __init__(self, options: Options, deadline: Deadline, executor: Executor | None) -> None:
        self.options = options
        self.deadline = deadline
        self._executor = executor
        self._process = os.getpid()

    def is_open(self) -> bool:
        """Whether there is time, and the work is still wanted."""
        watch = self.options.watch
        return not (self.deadline.has_passed() or (watch and watch.is_cancelled))

    def map(
        self, work: Callable[[Any, Options], Found], items: Iterable[Any]
    ) -> Generator[Found, None, None]:
        """The answers in order, while it is open. Closing this stops the work that ran ahead."""
        # In a forked child, nothing would ever answer the parent's executor.
        executor = self._executor if os.getpid() == self._process else None
        with Pool(work, self.options) as pool:
            if executor is not None or self.options.jobs > 1:
                is_overdue = self.deadline.has_passed
                pool.workers = Chunks(work, self.options, executor, is_overdue=is_overdue)
            yield from pool.map(takewhile(lambda _: self.is_open(), items))
