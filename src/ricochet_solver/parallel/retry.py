"""The one second try: alone, after threads have left a search too little memory."""

from __future__ import annotations

from ..engines.task import OUT_OF_MEMORY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol, TypeVar

    from ..engines.options import Options

    class Answer(Protocol):
        """An `Outcome`, or the like of it from other work than one search."""

        @property
        def status(self) -> int: ...
        @property
        def seconds(self) -> float: ...
        def after(self, first: Any) -> Any: ...

    A = TypeVar("A", bound=Answer)


def retried(first: A, alone: Callable[[Options], A], options: Options) -> A:
    """The answer, or if it ran out of memory, that of both tries within the one timeout."""
    if first.status != OUT_OF_MEMORY:
        return first
    both: A = alone(options.after(first.seconds)).after(first)
    return both
