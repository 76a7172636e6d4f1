"""Containers' limits, from stand-ins for the files of a machine with 64 cores."""

import os
import sys

import pytest

from ricochet_solver.engines import options as machine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="control groups are Linux's")

V1 = "4:memory:/pod/ours\n2:cpu,cpuacct:/pod/ours\n1:name=systemd:/pod/ours\n0::/pod/ours\n"
V2 = "0::/pod/ours\n"


@pytest.fixture
def container(monkeypatch):
    """A function that sets the files, and gives the list of those that get read."""

    def set_up(groups, files):
        files = {f"/sys/fs/cgroup/{name}": text for name, text in files.items()}
        files["/proc/self/cgroup"] = groups
        paths = []

        def read(path):
            paths.append(os.path.normpath(path))
            return files.get(paths[-1], "")

        monkeypatch.setattr(machine, "_read", read)
        monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
        return paths

    return set_up


@pytest.mark.parametrize("folder", ["cpu", "cpu/pod", "cpu/pod/ours"])
@pytest.mark.parametrize(("quota", "cores"), [(25_000, 1), (100_000, 2), (125_000, 3), (-1, 64)])
def test_a_version_1_quota_limits_the_cores(container, folder, quota, cores):
    files = {"cpu.cfs_quota_us": f"{quota}\n", "cpu.cfs_period_us": "50000\n"}
    container(V1, {f"{folder}/{name}": text for name, text in files.items()})
    assert machine.usable_cores() == cores


@pytest.mark.parametrize(("text", "cores"), [("300000 100000", 3), ("max 100000", 64), ("1 0", 64)])
def test_a_version_2_quota_limits_the_cores(container, text, cores):
    container(V2, {"pod/cpu.max": text, "pod/ours/cpu.max": "max 100000\n"})
    assert machine.usable_cores() == cores


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        (V2, {"pod/ours/memory.high": "4096\n", "pod/ours/memory.max": "max\n"}),
        (V2, {"pod/memory.high": "4096\n", "pod/ours/memory.max": "8192\n"}),
        (V2, {"pod/ours/memory.high": "8192\n", "memory.max": "4096\n"}),
        ("0::/\n", {"memory.high": "4096\n"}),
        (V1, {"memory/memory.limit_in_bytes": "4096\n"}),
    ],
)
def test_the_least_memory_limit_counts(container, groups, files):
    container(groups, files)
    assert machine.usable_memory() == 4096


@pytest.mark.parametrize("groups", ["", "nonsense\n", V1, V2])
def test_without_limits_the_whole_machine_is_usable(container, groups):
    container(groups, {"pod/memory.high": "max\n"})
    assert machine.usable_cores() == 64
    assert machine.usable_memory() > 100 << 20


def test_only_the_files_of_the_version_in_use_are_read(container):
    paths = container("2:memory:/\n1:cpu:/\n0::/\n", {"cpu/cpu.cfs_quota_us": "-1\n"})
    machine.usable_cores(), machine.usable_memory()
    names = [os.path.basename(path) for path in paths]
    assert names == ["cgroup", "cpu.cfs_quota_us", "cgroup", "memory.limit_in_bytes"]
