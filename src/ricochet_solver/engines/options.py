"""The options that every search takes, and their defaults on this machine or container."""

from __future__ import annotations

import os
import sys
from functools import cache

from ..model.errors import PuzzleError, number_within, quote
from .task import Watch

if sys.platform != "win32" and sys.platform != "emscripten":
    import resource

ENGINES = ("auto", "packed", "layered", "groups", "python")
MAX_JOBS = 1024
FOREVER = float("inf")
_UNITS = {"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40}
_CGROUPS = "/sys/fs/cgroup"
_RESERVED_BY_A_THREAD = 120 << 20  # Its stack, malloc's arena and the packed engine's tables.


class Options:
    """The time and memory budgets for each puzzle, the engine and the number of threads.

    With ``has_default_memory``, the memory budget is for all threads together. ``is_share`` says
    that ``max_memory`` is one thread's part of that.
    """

    __slots__ = (
        "engine",
        "has_default_memory",
        "is_share",
        "jobs",
        "max_memory",
        "timeout",
        "watch",
    )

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
        self.has_default_memory = max_memory is None
        self.max_memory = default_memory() if max_memory is None else check_memory(max_memory)
        self.jobs = 1 if type(jobs) is int and jobs == 1 else _threads(jobs)
        self.watch = watch
        self.is_share = False

    def replace(self, **changes: object) -> Options:
        """Return a copy with some attributes changed, unchecked."""
        copy = object.__new__(Options)
        for name in self.__slots__:
            setattr(copy, name, changes.get(name, getattr(self, name)))
        return copy

    def for_each_thread(self, watch: Watch | None) -> Options:
        """Return the options for one of `jobs` threads that solve different puzzles."""
        is_share = self.has_default_memory and self.jobs > 1
        memory = self.max_memory // self.jobs if is_share else self.max_memory
        return self.replace(jobs=1, max_memory=memory, watch=watch, is_share=is_share)

    def after(self, seconds: float) -> Options:
        """Return the options for more work on a puzzle that has used this much of its time."""
        return self.replace(timeout=max(self.timeout - seconds, 0.0))


def check_seconds(value: object, what: str) -> float:
    """Return a time in seconds, and refuse what is not a number of 0 or more."""
    try:
        if not isinstance(value, bool) and (seconds := float(value)) >= 0:  # type: ignore[arg-type]
            return seconds
    except (TypeError, ValueError, OverflowError):
        pass
    raise PuzzleError(f"{what} must be a number of seconds, 0 or more, not {quote(value)}")


def check_memory(value: object) -> int:
    """Return the bytes of a number or of text such as ``500M`` or ``1.5GiB``, in powers of 1024."""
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


def _threads(jobs: object) -> int:
    wanted = usable_cores() if jobs is None else number_within(jobs, "jobs", 1, MAX_JOBS)
    return room_for_threads(wanted) if wanted > 1 else 1


@cache
def default_memory() -> int:
    """Return the default budget: half of what the machine or container allows."""
    return usable_memory() // 2


def usable_memory() -> int:
    """Return the least of the physical memory, the container's limit and ``ulimit -v``."""
    if sys.platform == "win32":
        import ctypes

        status = (ctypes.c_uint64 * 8)(64)  # A MEMORYSTATUSEX begins with its own size.
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return int(min(status[1], status[5]))  # The physical memory and the address space.
    if sys.platform == "emscripten":
        return 2 << 30  # Every browser lets WebAssembly address this much.
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    limits.append(resource.getrlimit(resource.RLIMIT_AS)[0])
    version, folders = _cgroups("memory")
    # Above `memory.high` a process is not killed, but slowed to a crawl.
    for name in ["memory.max", "memory.high"] if version == 2 else ["memory.limit_in_bytes"]:
        limits += [limit for folder in folders for limit in _numbers(f"{folder}/{name}")]
    return min(limit for limit in limits if limit > 0)


def usable_cores() -> int:
    """Count the cores that the process may run on, or its container's share if that is less."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    cores = len(os.sched_getaffinity(0))
    version, folders = _cgroups("cpu") if cores > 1 else (2, [])
    for folder in folders:
        share = _numbers(f"{folder}/{'cpu.max' if version == 2 else 'cpu.cfs_quota_us'}")
        if share and version == 1:
            share += _numbers(f"{folder}/cpu.cfs_period_us")
        if len(share) == 2 and all(share):  # The quota is so much time in each period.
            cores = min(cores, -(-share[0] // share[1]))
    return max(cores, 1)


def room_for_threads(wanted: int) -> int:
    """Lower a number of threads whose reservations alone would use up ``ulimit -v``."""
    if sys.platform == "win32":
        return wanted
    if sys.platform == "emscripten":  # It has no threads.
        return 1
    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return min(wanted, limit // 4 // _RESERVED_BY_A_THREAD or 1) if limit > 0 else wanted


def _cgroups(controller: str) -> tuple[int, list[str]]:
    """Return the version of a cgroup controller, and the folders of our group and its parents.

    A container may show only the top one, which is then its own.
    """
    paths = {}
    for line in _read("/proc/self/cgroup").splitlines():
        names, _, path = line.partition(":")[2].partition(":")
        paths.update(dict.fromkeys(names.split(","), path))
    version, mount = (1, controller) if controller in paths else (2, "")
    parts = paths[mount].rstrip("/").split("/") if mount in paths else []
    return version, ["/".join([_CGROUPS, mount, *parts[: end + 1]]) for end in range(len(parts))]


def _numbers(path: str) -> list[int]:
    """Read the numbers of a file, leaving out ``max`` and ``-1``, which mean no limit."""
    return [int(word) for word in _read(path).split() if word.isdigit()]


def _read(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
