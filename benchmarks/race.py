"""Time every program that can take a set, and check each answer."""

import shlex
import sys
from dataclasses import dataclass, field
from pathlib import Path

from ricochet_solver import parse

from .processes import HERE, SCRATCH, Run, built, run
from .sets import Set, protocol_file, read_answers

OURS = "ricochet"
_INSTALLED = Path(sys.executable).with_name("ricochet")
COMMAND = [str(_INSTALLED)] if _INSTALLED.exists() else [sys.executable, "-m", "ricochet_solver"]
_SLOW = 15.0  # seconds; a program that takes longer runs only once


@dataclass
class Row:
    """One program on one set: its best round."""

    set: str
    program: str
    verdict: str = "ok"
    seconds: float | None = None
    ratio: float | None = None  # the baseline's time over this one
    states: int | None = None
    mebibytes: float = 0
    each: list[tuple[int, float]] = field(default_factory=list)  # length and seconds


@dataclass
class Entrant:
    name: str
    command: list[str]
    stdin: Path | None = None
    counter: list[str] | None = None  # a second command, for the states
    environment: dict[str, str] | None = None


class Peer:
    """Someone else's program. One small puzzle tells which kind of input it reads."""

    def __init__(self, text: str) -> None:
        self.name, _, command = text.partition("=")
        self.command = shlex.split(command)
        if not self.command:
            sys.exit(f"--peer takes NAME=COMMAND, not {text!r}")
        puzzle = protocol_file("probe", [parse("4235+40+D8AD65BB+63")])
        contest = SCRATCH / "probe.txt"
        contest.write_text("2 5 4 10\n.2...\n...W.\nWWW..\n.X.1.\n")
        self.reads_contest = read_answers(run(self.command, contest).lines) == [6]
        if not self.reads_contest and read_answers(run(self.command, puzzle).lines) != [10]:
            sys.exit(f"the peer {self.name} solves neither a contest case nor a protocol line")


def race(puzzles: Set, peers: list[Peer], rounds: int) -> list[Row]:
    """The programs take turns, so that noise falls on all of them. The first is the baseline."""
    entrants = _entrants(puzzles, peers)
    rows = [Row(puzzles.name, entrant.name) for entrant in entrants]
    for _ in range(rounds):
        for entrant, row in zip(entrants, rows, strict=True):
            if row.verdict == "ok" and (row.seconds or 0) < _SLOW:
                _record(row, run(entrant.command, entrant.stdin, entrant.environment), puzzles)
    for entrant, row in zip(entrants, rows, strict=True):
        if entrant.counter:
            row.states = sum(int(line.split()[2]) for line in run(entrant.counter).lines)
        if row.seconds:
            row.ratio = next(base.seconds for base in rows if base.seconds) / row.seconds
    return rows


def _record(row: Row, result: Run, puzzles: Set) -> None:
    if result.status or read_answers(result.lines) != puzzles.answers:
        row.verdict, row.seconds = f"exit {result.status}" if result.status else "WRONG", None
        return
    words = [line.split() for line in result.lines]
    each = [] if puzzles.whole_command else [(int(line[0]), float(line[1])) for line in words]
    seconds = sum(seconds for _, seconds in each) if each else result.seconds
    row.mebibytes = max(row.mebibytes, result.mebibytes)
    if row.seconds is None or seconds < row.seconds:
        row.seconds, row.each = seconds, each
    if each and row.program.startswith(OURS):
        row.states = sum(int(line[2]) for line in words)


def _entrants(puzzles: Set, peers: list[Peer]) -> list[Entrant]:
    files = [str(file) for file in puzzles.files]

    def ours(label: str = "", engine: str = "auto", jobs: int = 1, bounds: str = "on") -> Entrant:
        name = f"{OURS}, {label}" if label else OURS
        worker = [sys.executable, str(HERE / "worker.py"), engine, str(jobs), bounds, *files]
        if not puzzles.whole_command:
            return Entrant(name, worker)
        whole = [*COMMAND, "solve", "--jobs", str(jobs), "--engine", engine, *files]
        return Entrant(name, whole, counter=worker)

    portable = ours("without AVX2")
    portable.environment = {"RICOCHET_AVX2": "0"}
    if puzzles.contest:
        found = [Entrant("textbook.c", [built("baselines/textbook.c")], puzzles.files[0])]
        found += [ours(), ours("layered engine", "layered"), portable]
        found += [ours("Python engine", "python")] if len(puzzles.answers) < 100 else []
        return found + [
            Entrant(p.name, p.command, puzzles.files[0]) for p in peers if p.reads_contest
        ]
    if not puzzles.fits_protocol():
        return [ours("rook bound only", bounds="off"), ours()]
    lines = protocol_file(puzzles.name, puzzles.puzzles())
    others = [Entrant(p.name, p.command, lines) for p in peers if not p.reads_contest]
    if puzzles.whole_command:  # the baseline takes only 256 cells, and some IPC tasks have more
        return [*others, ours(), ours("2 threads", jobs=2)]
    found = [Entrant("layered.cpp", [built("baselines/layered.cpp")], lines), ours(), portable]
    if min(puzzles.answers) > 15:
        found.append(ours("2 threads", jobs=2))
    return found + (others if puzzles.for_peers else [])
