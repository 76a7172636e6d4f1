"""This checkout beside the first release, which it may not fall behind."""

import subprocess
import sys
from functools import cache
from pathlib import Path

from .processes import HERE, SCRATCH, Run, best_of, run
from .sets import SETS, Set, read_answers

RELEASE, COMMIT = "1.0.0", "efb555b"
IN_PROCESS = ("hard", "long", "game4", "game5", "vortex", "rules", "large")
WHOLE = ("contest", "traps", "game4", "ipc")
STARTS = {"`ricochet`": [], "`ricochet solve`": ["solve"]}


@cache
def released() -> dict[str, str]:
    """The environment in which Python finds the release, built from the history."""
    source, library = SCRATCH / "release.tar.gz", SCRATCH / "release"
    subprocess.run(["git", "archive", "-o", source, COMMIT], cwd=HERE.parent, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", library, source], check=True)
    return {"PYTHONPATH": str(library)}


def timed(puzzles: Set, environment: dict[str, str] | None = None) -> Run:
    """A run of the worker, whose seconds are those of the solves."""
    files = map(str, puzzles.files)
    result = run(
        [sys.executable, str(HERE / "worker.py"), "auto", "1", "on", *files], None, environment
    )
    _check(result, puzzles.answers)
    result.seconds = sum(float(line.split()[1]) for line in result.lines)
    return result


def release(seed: str, rounds: int) -> dict[str, float]:
    """Each figure is this checkout's time over the release's."""
    both = {"PYTHONPATH": str(HERE.parent / "src")}, released()
    figures = {}

    def command(arguments: list[str], stdin: Path | None, answers: list[int], rounds: int) -> float:
        line = [sys.executable, "-m", "ricochet_solver", *arguments]
        runs = [lambda each=each: _check(run(line, stdin, each), answers) for each in both]
        ours, theirs = best_of(rounds, *runs)
        return ours.seconds / theirs.seconds

    sample = SCRATCH / "case.txt"
    sample.write_text("2 5 4 10\n.2...\n...W.\nWWW..\n.X.1.\n")
    for name, arguments in STARTS.items():
        figures[f"one case, {name}"] = command(arguments, sample, [6], 20 * rounds)
    for name in filter(SETS.__contains__, WHOLE):
        puzzles = SETS[name](seed)
        arguments = ["solve", "--jobs", "1", *map(str, puzzles.files)]
        figures[f"{name}, whole command"] = command(arguments, None, puzzles.answers, 4 * rounds)
    for name in IN_PROCESS:
        puzzles = SETS[name](seed)
        runs = [lambda each=each, puzzles=puzzles: timed(puzzles, each) for each in both]
        ours, theirs = best_of(3 * rounds, *runs)
        figures[name] = ours.seconds / theirs.seconds
    return {f"{name}: time over {RELEASE}": ratio for name, ratio in figures.items()}


def _check(result: Run, answers: list[int]) -> Run:
    if result.status or read_answers(result.lines) != answers:
        sys.exit("a run gave wrong answers")
    return result
