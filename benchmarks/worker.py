"""Time `solve` on each puzzle of some files, in a process of its own.

Prints what a peer prints, "moves seconds", and then the states. Every move list is replayed.
"""

import math
import sys
from time import perf_counter

from ricochet_solver import engines, load, solve


def main(engine: str, jobs: str, bounds: str, *paths: str) -> None:
    if bounds == "off":
        searcher = engines.borrow()
        searcher.tune(endgame2_cost=math.inf, small_nodes=1 << 60)
        engines.close_searcher(searcher)
    timed = []
    for puzzle in [puzzle for path in paths for puzzle in load(path)]:
        began = perf_counter()
        result = solve(puzzle, engine=engine, jobs=int(jobs))
        timed.append((perf_counter() - began, puzzle, result))
    for seconds, puzzle, result in timed:
        if result.status == "gave_up":
            sys.exit("gave up")
        if result.moves and solve(puzzle, after=result.moves).length != 0:
            sys.exit("a solution does not replay")
        print(-1 if result.length is None else result.length, f"{seconds:.7f}", result.states)


if __name__ == "__main__":
    main(*sys.argv[1:])
