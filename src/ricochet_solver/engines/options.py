"""The options that every search takes, validated once."""

from __future__ import annotations

from ..model.errors import PuzzleError, quote
from ..model.limits import number_within
from .machine import room_for_threads, usable_cores, usable_memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .watch import Watch

ENGINES = ("auto", "packed", "layered", "python")
MAX_JOBS = 1024
FOREVER = float("inf")
_UNITS = {"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40}
_default_memory = 0


class Options:
    """Budgets for each puzzle, the engine and the threads."""

    __slots__ = ("engine", "is_share", "jobs", "max_memory", "shares_memory", "timeout", "watch")

    def __init__(
        self,
        timeout: float | None = None,
        max_memory: int | str | None = None,
        engine: str = "auto",
        jobs: int | None = 1,
        watch: Watch | None = None,
    ) -> None:
        if engine not in ENGINES:
            raise PuzzleError(f"engine must be one of {', '.join(ENGINES)}, not {quote(engine)}")
        self.engine = engine
        self.timeout = FOREVER if timeout is None else check_seconds(timeout, "timeout")
        self.shares_memory = max_memory is None  # the default budget is for all threads together
        self.max_memory = default_memory() if max_memory is None else check_memory(max_memory)
        self.jobs = 1 if type(jobs) is int and jobs == 1 else _threads(jobs)
        self.watch = watch
        self.is_share = False  # whether `max_memory` is one thread's part of a larger budget

    def replace(self, **changes: object) -> Options:
        """A copy with some attributes changed, unchecked."""
        copy = object.__new__(Options)
        for name in self.__slots__:
            setattr(copy, name, changes.get(name, getattr(self, name)))
        return copy

    def for_each_thread(self, watch: Watch | None) -> Options:
        """The options for one of `jobs` threads that solve different puzzles."""
        is_share = self.shares_memory and self.jobs > 1
        memory = self.max_memory // self.jobs if is_share else self.max_memory
        return self.replace(jobs=1, max_memory=memory, watch=watch, is_share=is_share)

    def after(self, seconds: float) -> Options:
        """The options for more work on a puzzle that has had this much of its time."""
        return self.replace(timeout=max(self.timeout - seconds, 0.0))


def _threads(jobs: object) -> int:
    wanted = usable_cores() if jobs is None else number_within(jobs, "jobs", 1, MAX_JOBS)
    return room_for_threads(wanted) if wanted > 1 else 1


def default_memory() -> int:
    """Half of what the machine or container allows."""
    global _default_memory
    _default_memory = _default_memory or usable_memory() // 2
    return _default_memory


def check_seconds(value: object, what: str) -> float:
    """A time of 0 seconds or more."""
    try:
        if not isinstance(value, bool) and (seconds := float(value)) >= 0:  # type: ignore[arg-type]
            return seconds
    except (TypeError, ValueError, OverflowError):
        pass
    raise PuzzleError(f"{what} must be a number of seconds, 0 or more, not {quote(value)}")


def check_memory(value: object) -> int:
    """Bytes, from a number or from text such as ``500M`` or ``1.5GiB``, in powers of 1024."""
    try:
        text = str(value).strip().upper().removesuffix("IB").removesuffix("B")
        unit = text[-1:] if text[-1:] in _UNITS else ""
        size = float(text.removesuffix(unit)) * _UNITS[unit]
    except ValueError:
        size = 0
    if not size >= 1:
        raise PuzzleError(
            f"the memory budget must be a size such as 500M or 2G, not {quote(value)}"
        )
    return int(min(size, 1 << 62))
