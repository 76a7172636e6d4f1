"""The base of the package's immutable values; `dataclasses` is too slow to import."""

from __future__ import annotations

set_attribute = object.__setattr__  # to give a new value its whole `__dict__` at once


class Frozen:
    """Refuses assignment. Subclasses fill ``__dict__`` once, and say what equality looks at."""

    def _identity(self) -> tuple[object, ...]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable: cannot set {name!r}")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable: cannot delete {name!r}")
