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
        return int(min(status[1], status[5]))  # physical, and the process's address space
    if sys.platform == "emscripten":
        return 2 << 30  # what every browser lets WebAssembly address
    import resource

    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    limits.append(resource.getrlimit(resource.RLIMIT_AS)[0])
    version, folders = _cgroups("memory")
    # Above `memory.high` a process is not killed, but slowed to a crawl.
    for name in ["memory.max", "memory.high"] if version == 2 else ["memory.limit_in_bytes"]:
        limits += [limit for folder in folders for limit in _numbers(f"{folder}/{name}")]
    return min(limit for limit in limits if limit > 0)


def usable_cores() -> int:
    """The cores that the process may run on, or its container's share if that is less."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    cores = len(os.sched_getaffinity(0))
    version, folders = _cgroups("cpu") if cores > 1 else (2, [])
    for folder in folders:
        share = _numbers(f"{folder}/{'cpu.max' if version == 2 else 'cpu.cfs_quota_us'}")
        if share and version == 1:
            share += _numbers(f"{folder}/cpu.cfs_period_us")
        if len(share) == 2 and all(share):  # so much time in each period
            cores = min(cores, -(-share[0] // share[1]))
    return max(cores, 1)


def room_for_threads(wanted: int) -> int:
    """How many to use. Under ``ulimit -v`` their reservations alone could use up the limit."""
    if sys.platform == "win32":
        return wanted
    if sys.platform == "emscripten":  # it has neither threads nor `resource`
        return 1
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return min(wanted, limit // 4 // _RESERVED_BY_A_THREAD or 1) if limit > 0 else wanted


def _cgroups(controller: str) -> tuple[int, list[str]]:
    """The cgroup version that has the controller, and the folders of our group and those above.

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
    """Those in the file. No limit is spelled ``max`` or ``-1``, which are left out."""
    return [int(word) for word in _read(path).split() if word.isdigit()]


def _read(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
