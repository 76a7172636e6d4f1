"""Build the C programs, and run any command with its time and peak memory."""

import os
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
_SCRATCH = tempfile.TemporaryDirectory(prefix="ricochet-benchmark-")
SCRATCH = Path(_SCRATCH.name)
# These two would time compiling the package at every start, and writing a line in pieces.
_DISTORTING = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")


@dataclass
class Run:
    status: int
    lines: list[str]
    seconds: float
    mebibytes: float


@cache
def built(source: str, *flags: str) -> str:
    """The path of the program built from this source file, with -O2."""
    program = SCRATCH / Path(source).stem
    compiler = os.environ.get("CC", "cc") if source.endswith(".c") else os.environ.get("CXX", "c++")
    subprocess.run([*compiler.split(), "-O2", *flags, "-o", program, HERE / source], check=True)
    return str(program)


def run(command: list[str], stdin: Path | None = None, extra: dict[str, str] | None = None) -> Run:
    """Run a command to its end. Its output goes to a file, so no reader competes for a core."""
    report, output = SCRATCH / "report", SCRATCH / "output"
    environment = {key: value for key, value in os.environ.items() if key not in _DISTORTING}
    with open(stdin or os.devnull, "rb") as source, output.open("wb") as sink:
        status = subprocess.run(
            [built("measure.c"), report, *command],
            stdin=source,
            stdout=sink,
            stderr=subprocess.DEVNULL,
            env=environment | (extra or {}),
        ).returncode
    seconds, kibibytes = report.read_text().split()
    lines = output.read_text(errors="replace").splitlines()
    return Run(status, lines, float(seconds), int(kibibytes) / 1024)


def best_of(rounds: int, *runs: Callable[[], Run]) -> list[Run]:
    """The fastest round of each, taking turns."""
    results = [[one() for one in runs] for _ in range(rounds)]
    return [min(column, key=lambda result: result.seconds) for column in zip(*results, strict=True)]
