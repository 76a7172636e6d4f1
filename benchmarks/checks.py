"""Measurements that are not races: start-up, streams, threads, arrays and budgets."""

import signal
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter, sleep

import numpy as np

from ricochet_solver import Puzzle, dumps, parse, solve, solve_array

from .grading import grading
from .learning import learning
from .many import many
from .processes import SCRATCH, Run, best_of, run
from .race import COMMAND
from .release import release, timed, unseen
from .sets import CASES, SETS, Set, baseline_answers, known, read_answers, stored, written
from .stress import stress
from .surveys import surveys
from .variants import variants

Figures = dict[str, float]


def _solving(arguments: list[str], path: Path, answers: list[int]) -> Callable[[], Run]:
    def once() -> Run:
        result = run([*COMMAND, *arguments], path)
        if result.status or read_answers(result.lines) != answers:
            sys.exit(f"wrong answers for {path.name}")
        return result

    return once


def _repeated(puzzles: Set, times: int, *arguments: str) -> Callable[[], Run]:
    path = SCRATCH / f"{puzzles.name}-{times}"
    path.write_bytes(puzzles.files[0].read_bytes() * times)
    return _solving(list(arguments), path, puzzles.answers * times)


def startup(seed: str, rounds: int) -> Figures:
    path = SCRATCH / "sample.txt"
    path.write_text("2 5 4 10 .2... ...W. WWW.. .X.1.\n")
    bare, piped, parsed = best_of(
        10 * rounds,
        lambda: run([sys.executable, "-c", "pass"]),
        _solving([], path, [6]),
        _solving(["solve"], path, [6]),
    )
    return {
        "one case, `ricochet`, ms": 1000 * piped.seconds,
        "one case, `ricochet`, over bare Python": piped.seconds / bare.seconds,
        "one case, `ricochet solve`, over bare Python": parsed.seconds / bare.seconds,
    }


def stream(seed: str, rounds: int) -> Figures:
    contest, mixed = SETS["contest"](seed), known("mixed", CASES / "contest" / "mixed.txt")
    one, ten = best_of(rounds, *(_repeated(contest, n, "solve", "--jobs", "1") for n in (1, 10)))
    few, million = best_of(1, _repeated(mixed, 10), _repeated(mixed, 500))
    return {
        "ten times the cases: time": ten.seconds / one.seconds,
        "ten times the cases: memory": ten.mebibytes / one.mebibytes,
        "a million cases: seconds": million.seconds,
        "a million cases: memory over 20,000": million.mebibytes / few.mebibytes,
    }


def jobs(seed: str, rounds: int) -> Figures:
    game5 = SETS["game5"](seed)
    one, two = best_of(
        rounds, *(_repeated(game5, 40, "solve", "--moves", "--jobs", n) for n in "12")
    )
    if one.lines != two.lines:
        sys.exit("one job and two give different moves")
    return {"8,000 game5 puzzles: two jobs over one": one.seconds / two.seconds}


def threads(seed: str, rounds: int) -> Figures:
    deep, figures = stored("deep"), {}
    for number, (puzzle, answer) in enumerate(zip(deep.puzzles(), deep.answers, strict=True), 1):
        alone = written("deep-alone", [puzzle], [answer])
        one, two = best_of(2 * rounds, *(partial(timed, alone, None, n) for n in (1, 2)))
        figures[f"deep {number}: two threads over one"] = one.seconds / two.seconds
    easy = stored("game4")
    late = written("late", [*easy.puzzles(), deep.puzzles()[2]], [*easy.answers, deep.answers[2]])
    one, two = best_of(rounds, *(_repeated(late, 1, "solve", "--jobs", n) for n in "12"))
    return figures | {"game4 and then deep 3: two jobs over one": one.seconds / two.seconds}


def array(seed: str, rounds: int) -> Figures:
    puzzle, rng = SETS["game4"](seed).puzzles()[0].replace(limit=4), Random(seed)
    cells = sorted({(row, column) for row in range(16) for column in range(16)} - {*puzzle.blocks})
    rows = [rng.sample(cells, len(puzzle.robots)) for _ in range(100_000)]
    robots, loop, batch = np.array(rows), [], []
    for _ in range(rounds):
        began = perf_counter()
        starts = (puzzle.replace(robots=dict(zip(puzzle.robots, r, strict=True))) for r in rows)
        lengths = [solve(start).length for start in starts]
        loop.append(perf_counter() - began)
        began = perf_counter()
        labels = solve_array(puzzle, robots, jobs=1, engine="layered")
        batch.append(perf_counter() - began)
        if labels.lengths.tolist() != [-1 if length is None else length for length in lengths]:
            sys.exit("solve_array and solve disagree")
    return {
        "solve_array: positions a second": len(rows) / min(batch),
        "solve_array over a loop": min(loop) / min(batch),
    }


def budgets(seed: str, rounds: int) -> Figures:
    """The worst round of a search that cannot finish, on all cores."""
    robots = {"1": (3, 5), "2": (20, 100), "3": (90, 7), "4": (110, 115), "5": (40, 30)}
    path = SCRATCH / "endless.json"
    path.write_text(dumps(Puzzle(128, 128, robots, (64, 64), "1")))
    solving = [*COMMAND, "solve", str(path)]
    timed = [run([*solving, "--timeout", "1"]) for _ in range(rounds)]
    bounded = [run([*solving, "--max-memory", "200M"]) for _ in range(rounds)]
    if any(result.lines != ["GAVE UP"] for result in timed + bounded):
        sys.exit("a search that cannot finish did not give up")
    # A shell's background job ignores Ctrl-C, and so would the command.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    waits = []
    for _ in range(rounds):
        with subprocess.Popen(solving) as process:
            sleep(2)
            began = perf_counter()
            process.send_signal(signal.SIGINT)
            if process.wait() != 130:
                sys.exit("Ctrl-C did not give the status 130")
            waits.append(perf_counter() - began)
    return {
        "--timeout 1: seconds": max(result.seconds for result in timed),
        "--max-memory 200M: MiB": max(result.mebibytes for result in bounded),
        "Ctrl-C: seconds": max(waits),
    }


def generator(seed: str, rounds: int) -> Figures:
    figures = {}
    for count, length in ((100, "9-10"), (1, "20")):
        options = ["--count", str(count), "--length", length]
        result = run([*COMMAND, "generate", *options, "--seed", seed])
        _confirm(result, count, length)
        figures[f"generate {' '.join(options)}: seconds"] = result.seconds
    return figures


def _confirm(result: Run, count: int, length: str) -> None:
    """The baseline has to agree with every length. It takes the vortex one robot at a time."""
    puzzles = [parse(line) for line in result.lines]
    ends = [int(end) for end in length.split("-")]
    for puzzle in puzzles:
        leads = [puzzle.lead] if puzzle.lead else list(puzzle.robots)
        least = min(baseline_answers([puzzle.replace(lead=lead) for lead in leads]))
        if least != puzzle.meta["length"] or not ends[0] <= least <= ends[-1]:
            sys.exit("the baseline disagrees with a generated puzzle's length")
    if result.status or len(puzzles) != count:
        sys.exit("generate did not make all its puzzles")


_CHECKS = (startup, stream, jobs, threads, array, budgets, generator)
_CHECKS += (many, variants, surveys, learning, grading, stress, release, unseen)
CHECKS = {check.__name__: check for check in _CHECKS}
