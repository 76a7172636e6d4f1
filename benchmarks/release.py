"""This checkout beside the last release, in turns."""

import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from . import fresh
from .processes import HERE, SCRATCH, Run, best_of, run
from .sets import SETS, Set, read_answers, stored

RELEASE, COMMIT = "1.1.0", "aa9a997"
IN_PROCESS = ("hard", "long", "game4", "game5", "vortex", "rules", "large")
STORED = ("wide", "deep", "diagonals", "rebound", "several", "crowded", "record")
WHOLE = ("contest", "traps", "game4", "ipc")


@cache
def released() -> dict[str, str]:
    """The environment in which Python finds the release, built from the history."""
    source, library = SCRATCH / "release.tar.gz", SCRATCH / "release"
    subprocess.run(["git", "archive", "-o", source, COMMIT], cwd=HERE.parent, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", library, source], check=True)
    return {"PYTHONPATH": str(library)}


def timed(puzzles: Set, environment: dict[str, str] | None = None, jobs: int = 1) -> Run:
    """A run of the worker, whose seconds are those of the solves."""
    worker = [sys.executable, str(HERE / "worker.py"), "auto", str(jobs), "on"]
    result = _check(run([*worker, *map(str, puzzles.files)], None, environment), puzzles.answers)
    result.seconds = sum(float(line.split()[1]) for line in result.lines)
    return result


def release(seed: str, rounds: int) -> dict[str, float]:
    """The stored sets. `checks.startup` has the time of one small case."""
    figures = {}
    for name in filter(SETS.__contains__, WHOLE):
        figures |= _as_commands(SETS[name](seed), rounds)
    for puzzles in [*map(stored, STORED), *(SETS[name](seed) for name in IN_PROCESS)]:
        figures |= _compared(puzzles.name, partial(timed, puzzles), 2 * rounds)
    return figures


def unseen(seed: str, rounds: int) -> dict[str, float]:
    """The same on new puzzles of the slow kinds."""
    figures = _as_commands(fresh.contest(seed), rounds)
    for puzzles in (fresh.wide(seed), fresh.deep(seed), SETS["fresh-long"](seed)):
        figures |= _compared(puzzles.name, partial(timed, puzzles), rounds)
    return figures


def _as_commands(puzzles: Set, rounds: int) -> dict[str, float]:
    arguments = ["solve", "--jobs", "1", *map(str, puzzles.files)]
    whole = partial(_command, arguments, None, puzzles.answers)
    return _compared(f"{puzzles.name}, whole command", whole, 4 * rounds)


def _compared(name: str, once: Callable[[dict[str, str]], Run], rounds: int) -> dict[str, float]:
    this = {"PYTHONPATH": str(HERE.parent / "src")}
    ours, theirs = best_of(rounds, partial(once, this), partial(once, released()))
    return {
        f"{name}: speed over {RELEASE}": theirs.seconds / ours.seconds,
        f"{name}: seconds": ours.seconds,
        f"{name}: MiB": ours.mebibytes,
    }


def _command(
    arguments: list[str], stdin: Path | None, answers: list[int], environment: dict[str, str]
) -> Run:
    command = [sys.executable, "-m", "ricochet_solver", *arguments]
    return _check(run(command, stdin, environment), answers)


def _check(result: Run, answers: list[int]) -> Run:
    if result.status or read_answers(result.lines) != answers:
        sys.exit("a run gave wrong answers")
    return result
