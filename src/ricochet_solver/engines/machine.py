"""How much of this machine or container the process may use."""

from __future__ import annotations

import os
import sys

_CGROUPS = "/sys/fs/cgroup"
_RESERVED_BY_A_THREAD = 120 << 20  # its stack, malloc's arena and the packed engine's tables


def usable_memory() -> int:
    """Bytes: the least of the physical memory, the container's limit and ``ulimit -v``."""
    if sys.platform == "win32":
        import ctypes

        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX, which begins with its own size
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return int(status[1])
    import resource

    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    limits.append(resource.getrlimit(resource.RLIMIT_AS)[0])
    for words in _cgroup_files("", "memory.max") + _cgroup_files("memory", "memory.limit_in_bytes"):
        limits += [int(word) for word in words if word.isdigit()]
    return min(limit for limit in limits if limit > 0)


def usable_cores() -> int:
    """The cores that the process may run on, or its container's share if that is less."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    for words in _cgroup_files("", "cpu.max"):
        if len(words) == 2 and words[0].isdigit():
            cores = min(cores, -(-int(words[0]) // int(words[1])))
    return max(cores, 1)


def room_for_threads(wanted: int) -> int:
    """How many to use. Under ``ulimit -v`` their reservations alone could use up the limit."""
    if sys.platform == "win32":
        return wanted
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return min(wanted, limit // 4 // _RESERVED_BY_A_THREAD or 1) if limit > 0 else wanted


def _cgroup_files(controller: str, name: str) -> list[list[str]]:
    """The words of a file in the process's control group and in each group above it."""
    found = []
    for line in _read("/proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if controller in controllers.split(","):
            parts = path.rstrip("/").split("/")
            for depth in range(len(parts)):
                folder = "/".join([_CGROUPS, controller, *parts[: depth + 1]])
                found.append(_read(f"{folder}/{name}").split())
    return found


def _read(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
