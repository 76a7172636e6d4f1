"""Validated values and the rules of the game. Nothing here parses a format or searches.

Pickles name these modules, so a class that is here keeps its path.
"""


class Frozen:
    """The base of the package's immutable values.

    A subclass fills its ``__dict__`` once, and says in ``_identity`` what equality compares.
    Unless it has a ``repr`` of its own, ``_shown`` names the fields to show.
    """

    _shown: tuple[str, ...] = ()

    def _identity(self) -> tuple[object, ...]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        fields = ", ".join(f"{key}={getattr(self, key)!r}" for key in self._shown)
        return f"{type(self).__name__}({fields})"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable: cannot set {name!r}")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable: cannot delete {name!r}")
