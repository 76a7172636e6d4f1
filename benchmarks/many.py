"""Many robots on large boards: the stored set beside its baseline, and new deals in 2 s each."""

import sys
from functools import partial
from itertools import product
from random import Random

from ricochet_solver import Puzzle, Result, solve
from ricochet_solver.solve import round_after

from .processes import best_of, built, run
from .release import timed
from .sets import protocol_file, read_answers, stored

_SECONDS = 2
_CELLS_A_CORNER = 15
_DEALS = [(64, 8, 100), (128, 8, 100), (128, 32, 30)]  # The side, the robots and how many.


def deal(side: int, robots: int, random: Random) -> Puzzle:
    """Return a board with an L-shaped wall in one cell in 15, and the target in one of those."""
    cells = list(product(range(side), repeat=2))
    corners = random.sample(cells, len(cells) // _CELLS_A_CORNER)
    sides = [("up", "down"), ("left", "right")]
    walls = [(*cell, random.choice(pair)) for cell in corners for pair in sides]
    starts = {str(number): cell for number, cell in enumerate(random.sample(cells, robots), 1)}
    return Puzzle(side, side, starts, random.choice(corners), "1", walls=walls)


def many(seed: str, rounds: int) -> dict[str, float]:
    puzzles = stored("many")
    baseline = run([built("baselines/groups.cpp")], protocol_file("many", puzzles.puzzles()))
    if read_answers(baseline.lines) != puzzles.answers:
        sys.exit("groups.cpp gave wrong answers")
    one, two = best_of(3 * rounds, *(partial(timed, puzzles, None, jobs) for jobs in (1, 2)))
    theirs = sum(float(line.split()[1]) for line in baseline.lines)
    figures = {
        "many: seconds": one.seconds,
        "many: groups.cpp over one thread": theirs / one.seconds,
        "many: two threads over one": one.seconds / two.seconds,
        "many: MiB": max(one.mebibytes, two.mebibytes),
    }
    given_up = []
    for side, robots, count in _DEALS:
        random = Random(f"{seed} {side} {robots}")
        results = [_solved(deal(side, robots, random)) for _ in range(count)]
        name = f"{count} deals of {robots} robots at {side} x {side}"
        figures[f"{name}: solved"] = sum(result.status != "gave_up" for result in results)
        given_up += [result for result in results if result.status == "gave_up"]
    figures["deals given up"] = len(given_up)
    if given_up:
        with_best = sum(result.best is not None for result in given_up)
        figures["deals given up: share with a best"] = with_best / len(given_up)
    return figures


def _solved(puzzle: Puzzle) -> Result:
    """Solve a deal within the time, and replay its solution or its best."""
    result = solve(puzzle, timeout=_SECONDS)
    played = round_after(puzzle, result.moves or result.best)
    if played and played.fault():
        sys.exit("a solution does not replay")
    return result
