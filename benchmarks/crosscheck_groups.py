"""Hold the search by groups to an exhaustive search, on many small crowded puzzles.

    python -m benchmarks.crosscheck_groups [COUNT [SEED]]

COUNT puzzles are solved under each rule. Every tuning that changes the search's course is used.
"""

import math
import sys
from collections import Counter
from itertools import product
from random import Random

from ricochet_solver import Puzzle, dumps, engines
from ricochet_solver.engines.task import FOUND, NOT_FOUND
from ricochet_solver.solve import Problem, round_after

RULES = ("plain", "turn", "vortex", "turn vortex", "limit")
_MOST_STATES = 100_000  # A puzzle that takes either search more is dealt again, and counted.


def deal(random: Random, rule: str) -> Puzzle:
    """Return a puzzle of 3 to 8 cells a side, with 2 to 8 robots and some walls and blocks."""
    width, height = random.randint(3, 8), random.randint(3, 8)
    cells = list(product(range(height), range(width)))
    random.shuffle(cells)
    count, blocks = random.randint(2, 8), random.randint(0, len(cells) // 8)
    blocked, free = cells[: min(blocks, len(cells) - count)], cells[-count:]
    walls = [
        (*random.choice(cells), random.choice(["up", "right", "down", "left"]))
        for _ in range(random.randint(0, len(cells) // 3))
    ]
    return Puzzle(
        width=width,
        height=height,
        blocks=blocked,
        walls=walls,
        robots={str(number): cell for number, cell in enumerate(free, 1)},
        target=random.choice(cells[len(blocked) :]),
        lead=None if "vortex" in rule else "1",
        rule="turn" if "turn" in rule else "plain",
        limit=random.randint(1, 8) if rule == "limit" else None,
    )


def check(count: int, seed: str, rule: str) -> Counter[str]:
    """Compare this many puzzles, and exit at the first on which the searches differ."""
    assert engines.core is not None
    exhaustive, by_groups = engines.core.Searcher(), engines.core.Searcher()
    exhaustive.tune(endgame2_cost=math.inf)  # This leaves only the rook distance.
    for searcher in (exhaustive, by_groups):
        searcher.limit(math.inf, 2 << 30, True, None)
    random, tally = Random(f"{seed} {rule}"), Counter[str]()
    while tally["agree"] < count:
        puzzle = deal(random, rule)
        problem = Problem(puzzle, "groups")
        task = problem.task._replace(max_states=_MOST_STATES)
        tuning = {
            "cells_a_loose_robot": random.choice([0, 0, 0, 0, 0, 0, 0, 1000]),
            "horizon_cost": random.choice([0.5, 32]),
            "guess_after": random.choice([0, 1 << 40, 1 << 40]),
        }
        by_groups.tune(**tuning)
        expected, found = exhaustive.solve(task._replace(engine="layered"), 1), None
        if expected.status in (FOUND, NOT_FOUND):
            found = by_groups.solve(task, 1)
        if found is None or found.status not in (FOUND, NOT_FOUND):
            tally["too long for the A* search" if found is None else "too long by groups"] += 1
            continue
        moves = problem.result(found).moves
        played = round_after(puzzle, moves)
        if found.status != expected.status or (
            moves and (len(moves) != expected.bound or not played or played.fault())
        ):
            sys.exit(f"{found} with {tuning}, but {expected}, on\n{dumps(puzzle)}")
        tally.update(["agree", "solved" if found.status == FOUND else "no solution"])
    return tally


def main(count: str = "100000", seed: str = "1") -> None:
    for rule in RULES:
        print(f"{rule}: {dict(check(int(count), seed, rule))}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
