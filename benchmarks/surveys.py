"""Surveys beside sweep.cpp, and their look-ups beside the first release's searches."""

import json
import sys
from functools import partial
from time import perf_counter

import numpy as np

from ricochet_solver import Puzzle, dumps, load, survey

from .crosscheck import random_rows
from .processes import SCRATCH, Run, best_of, built, run
from .race import COMMAND
from .release import RELEASE, released
from .sets import CASES, protocol_file

_ROWS, _SEARCHED_ROWS = 1_000_000, 50_000
_SEARCH = """
import sys, time, numpy, ricochet_solver as r
puzzle, rows = r.parse(sys.argv[1]), numpy.load(sys.argv[2])
r.solve_array(puzzle, rows[:100])
began = time.perf_counter()
lengths = r.solve_array(puzzle, rows).lengths
print(time.perf_counter() - began, *lengths)
"""


def surveys(seed: str, rounds: int) -> dict[str, float]:
    boards = list(load(CASES / "boards" / "surveys.jsonl"))
    game, small = boards[7], boards[2]
    three = game.replace(robots=dict(list(game.robots.items())[:3]), meta=None)
    ours = [partial(_ours, *each) for each in ((game, 1), (game, 2), (small, 1), (three, 1))]
    sketch, one, two, ten, few = best_of(rounds, partial(_baseline, game), *ours)
    return {
        "survey: seconds": one.seconds,
        "survey: sweep.cpp over one thread": sketch.seconds / one.seconds,
        "survey: sweep.cpp over two threads": sketch.seconds / two.seconds,
        "survey: MiB": max(one.mebibytes, two.mebibytes),
        "survey: 10 x 10 over 16 x 16": ten.seconds / one.seconds,
        "survey of three robots: seconds": few.seconds,
        **_look_ups(boards[6], rounds),
    }


def _baseline(puzzle: Puzzle) -> Run:
    program = built("baselines/sweep.cpp", "-mavx2", "-mpopcnt")
    result = run([program], protocol_file("survey", [puzzle]))
    _, seconds, counts, *_ = result.lines[0].split()
    return _checked(result, puzzle, float(seconds), [*map(int, counts.split(","))])


def _ours(puzzle: Puzzle, jobs: int) -> Run:
    path = SCRATCH / "survey.json"
    path.write_text(dumps(puzzle))
    result = run([*COMMAND, "survey", "--json", "--jobs", str(jobs), str(path)])
    found = json.loads(result.lines[0])
    return _checked(result, puzzle, found["seconds"], found["counts"])


def _checked(result: Run, puzzle: Puzzle, seconds: float, counts: list[int]) -> Run:
    if result.status or (puzzle.meta and counts != puzzle.meta["counts"]):
        sys.exit("a survey gave wrong counts")
    result.seconds = seconds
    return result


def _look_ups(puzzle: Puzzle, rounds: int) -> dict[str, float]:
    """The release searches on all cores, and for fewer of the rows."""
    found, rows = survey(puzzle), random_rows(puzzle, _ROWS, np.random.default_rng(0))
    np.save(path := SCRATCH / "rows.npy", rows[:_SEARCHED_ROWS])
    ours, theirs = [], []
    for _ in range(rounds):
        began = perf_counter()
        lengths = found.label(rows).lengths
        ours.append((perf_counter() - began) / _ROWS)
        command = [sys.executable, "-c", _SEARCH, dumps(puzzle), str(path)]
        seconds, *searched = run(command, None, released()).lines[0].split()
        theirs.append(float(seconds) / _SEARCHED_ROWS)
        if [*map(int, searched)] != lengths[:_SEARCHED_ROWS].tolist():
            sys.exit("a survey and the search disagree")
    return {
        "label: positions a second": 1 / min(ours),
        f"label over {RELEASE}'s solve_array": min(theirs) / min(ours),
    }
