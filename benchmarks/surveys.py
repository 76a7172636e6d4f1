"""Surveys beside sweep.cpp and beside the last release, and the turn rule beside the plain one."""

import json
import sys
from functools import partial
from typing import Any

import numpy as np

from ricochet_solver import Puzzle, dumps, load, solve_array

from .crosscheck import random_rows
from .processes import SCRATCH, Run, best_of, built, run
from .release import RELEASE, released
from .sets import CASES, protocol_file

_ROWS, _SEARCHED_ROWS = 1_000_000, 5000
_LOOK_UP = """
import sys, time, numpy, ricochet_solver as r
found, rows = r.survey(r.parse(sys.argv[1])), numpy.load(sys.argv[2])
began = time.perf_counter()
lengths = found.label(rows).lengths
print(time.perf_counter() - began, *lengths[: int(sys.argv[3])])
"""


def surveys(seed: str, rounds: int) -> dict[str, float]:
    boards = [board.replace(rule="plain") for board in load(CASES / "boards" / "surveys.jsonl")]
    game, small = boards[7], boards[2]
    three = game.replace(robots=dict(list(game.robots.items())[:3]), meta=None)
    turning = game.replace(rule="turn", meta=None)
    cases: list[tuple[Any, ...]] = [
        (game, 1),
        (game, 2),
        (small, 1),
        (three, 1),
        (game, 1, released()),
    ]
    cases += [(turning, 1), (turning.replace(lead=None), 1)]
    sketch, one, two, ten, few, release, turn, vortex = best_of(
        rounds, partial(_baseline, game), *(partial(_ours, *case) for case in cases)
    )
    ratios = [_turn_over_plain(board, rounds) for board in boards]
    return {
        "survey: seconds": one.seconds,
        f"survey: speed over {RELEASE}": release.seconds / one.seconds,
        "survey: sweep.cpp over one thread": sketch.seconds / one.seconds,
        "survey: sweep.cpp over two threads": sketch.seconds / two.seconds,
        "survey: MiB": max(one.mebibytes, two.mebibytes, turn.mebibytes),
        "survey: turn rule over plain": max(ratios),
        **{f"survey of board {i}: turn rule over plain": ratio for i, ratio in enumerate(ratios)},
        "survey: vortex and turn rule over plain": vortex.seconds / one.seconds,
        "survey, vortex and turn rule: MiB": vortex.mebibytes,
        "survey: 10 x 10 over 16 x 16": ten.seconds / one.seconds,
        "survey of three robots: seconds": few.seconds,
        **_look_ups(boards[6], rounds),
    }


def _turn_over_plain(board: Puzzle, rounds: int) -> float:
    """How many times as long a board's survey takes under the turn rule, on one thread."""
    turning = board.replace(rule="turn", meta=None)
    rounds *= 1 if board.width * board.height > 128 else 5  # Short runs vary more.
    plain, turn = best_of(rounds, partial(_ours, board, 1), partial(_ours, turning, 1))
    return turn.seconds / plain.seconds


def _baseline(puzzle: Puzzle) -> Run:
    program = built("baselines/sweep.cpp", "-mavx2", "-mpopcnt")
    result = run([program], protocol_file("survey", [puzzle]))
    _, seconds, counts, *_ = result.lines[0].split()
    return _checked(result, puzzle, float(seconds), [*map(int, counts.split(","))])


def _ours(puzzle: Puzzle, jobs: int, environment: dict[str, str] | None = None) -> Run:
    path = SCRATCH / "survey.json"
    path.write_text(dumps(puzzle))
    command = [sys.executable, "-m", "ricochet_solver", "survey"]  # The release runs this way too.
    result = run([*command, "--json", "--jobs", str(jobs), str(path)], None, environment)
    found = json.loads(result.lines[0])
    return _checked(result, puzzle, found["seconds"], found["counts"])


def _checked(result: Run, puzzle: Puzzle, seconds: float, counts: list[int]) -> Run:
    if result.status or (puzzle.meta and counts != puzzle.meta["counts"]):
        sys.exit("a survey gave wrong counts")
    result.seconds = seconds
    return result


def _look_ups(puzzle: Puzzle, rounds: int) -> dict[str, float]:
    """Time `Survey.label` here and in the release, and check its first rows by searching."""
    rows = random_rows(puzzle, _ROWS, np.random.default_rng(0))
    np.save(path := SCRATCH / "rows.npy", rows)
    searched = solve_array(puzzle, rows[:_SEARCHED_ROWS], engine="layered").lengths.tolist()
    command = [sys.executable, "-c", _LOOK_UP, dumps(puzzle), str(path), str(_SEARCHED_ROWS)]

    def timed(environment: dict[str, str] | None) -> Run:
        result = run(command, None, environment)
        seconds, *lengths = result.lines[0].split()
        if [*map(int, lengths)] != searched:
            sys.exit("a survey and the search disagree")
        result.seconds = float(seconds)
        return result

    ours, theirs = best_of(rounds, partial(timed, None), partial(timed, released()))
    return {
        "label: positions a second": _ROWS / ours.seconds,
        f"label: speed over {RELEASE}": theirs.seconds / ours.seconds,
    }
