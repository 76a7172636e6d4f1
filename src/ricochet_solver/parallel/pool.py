"""The one pool: items in, answers out in the same order, wherever they are worked on."""

from __future__ import annotations

import os
from collections import deque

from ..engines.task import OUT_OF_MEMORY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Protocol

    from ..engines.options import Options

    # From an item to an answer of the kind that retry.py describes.
    Work = Callable[[Any, Options], Any]

    class Workers(Protocol):
        """Threads or an executor, with a share of the memory each."""

        def put(self, item: Any) -> None: ...
        def is_full(self) -> bool: ...
        def take(self, wait: bool) -> Any:
            """The oldest item's answer, or ``None`` if it is neither there nor waited for."""

        def alone(self, item: Any, options: Options) -> Any:
            """Work on an item with all the memory, once the others are finished."""

        def close(self) -> None:
            """Stop what is running, and withdraw what is not."""


class Pool:
    """Without ``workers``, which may be set at any time, the caller does the work."""

    def __init__(self, work: Work, options: Options) -> None:
        self._workers: Workers | None = None
        self._work = work
        self._options = options
        self._items: deque[Any] = deque()
        self._process = 0

    @property
    def workers(self) -> Workers | None:
        """A forked child has none of its parent's threads, so nothing would ever answer it."""
        if self._workers is not None and os.getpid() != self._process:
            self._workers = None
        return self._workers

    @workers.setter
    def workers(self, workers: Workers | None) -> None:
        self._workers, self._process = workers, os.getpid()

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *error: object) -> None:
        if workers := self.workers:
            workers.close()

    def put(self, item: Any) -> Iterable[Any]:
        """Add an item. The answers that are ready must be taken before the next call."""
        if self._workers is None and not self._items:
            return (self._work(item, self._options),)
        self._items.append(item)
        if workers := self.workers:
            workers.put(item)
        return self._answers(everything=False)

    def drain(self) -> Iterator[Any]:
        """Wait for the answers that are still to come."""
        return self._answers(everything=True)

    def map(self, items: Iterable[Any]) -> Iterator[Any]:
        """The answer to each item."""
        for item in items:
            yield from self.put(item)
        yield from self.drain()

    def _answers(self, everything: bool) -> Iterator[Any]:
        while self._items:
            if not (workers := self.workers):
                yield self._work(self._items.popleft(), self._options)
                continue
            if (answer := workers.take(everything or workers.is_full())) is None:
                return
            item = self._items.popleft()
            if answer.status == OUT_OF_MEMORY:
                answer = self._retried(workers, item, answer)
            yield answer

    def _retried(self, workers: Workers, item: Any, first: Any) -> Any:
        from .retry import retried

        if not self._options.for_each_thread(None).is_share:
            return first
        return retried(first, lambda left: workers.alone(item, left), self._options)
