"""Hold surveys and the forward search against each other, on random boards and positions."""

import argparse
import os
import sys
from random import Random
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from ricochet_solver import Puzzle, dumps, generate, solve_array, survey
from ricochet_solver.surveys import Survey

_SECONDS_A_BOARD = 0.5  # A board gets three times as long as its survey took, if that is more.


def random_rows(puzzle: Puzzle, count: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Draw positions of the puzzle's robots uniformly."""
    cells = np.array([*filter(puzzle.board.is_open, np.ndindex(puzzle.height, puzzle.width))])
    rows = np.empty((0, len(puzzle.robots)), dtype=np.int64)
    while len(rows) < count:
        picks = rng.integers(len(cells), size=(count, len(puzzle.robots)))
        rows = np.concatenate([rows, picks[(np.diff(np.sort(picks)) > 0).all(axis=1)]])
    return cells[rows[:count]]


def random_puzzle(rng: Random) -> Puzzle:
    """Deal on the game's tiles, on walls or on blocks, under either rule, some with the vortex."""
    board = rng.choice(["classic", "walls", "walls", "contest", "contest"])
    size = None if board == "classic" else (rng.randint(5, 16), rng.randint(5, 16))
    robots = rng.choice([2, 3, 3, 4, 4, 4])
    (puzzle,) = generate(seed=rng.getrandbits(64), board=board, size=size, robots=robots, limit=0)
    lead = None if rng.random() < 0.3 else puzzle.lead
    return puzzle.replace(
        limit=None, meta=None, lead=lead, rule=rng.choice(["plain", "turn", "turn"])
    )


def rows_to_check(puzzle: Puzzle, count: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Draw positions, half of them with a robot in line with the target that may take it."""
    rows = random_rows(puzzle, 8 * count, rng)
    takers = [puzzle.lead in (name, None) for name in puzzle.robots]
    in_line = rows[(rows[:, takers] == puzzle.target).any(axis=(1, 2))]
    return np.concatenate([in_line[: count // 2], rows])[:count]


def check_samples(found: Survey, seed: int) -> None:
    """Check that the positions which are counted under a length have that label too."""
    for length, count in enumerate(found.counts):
        rows = [list(puzzle.robots.values()) for puzzle in found.sample(length, 20, seed)]
        if found.label(rows).lengths.tolist() != [length] * min(count, 20):
            sys.exit(f"the samples of length {length} are wrong on {dumps(found.puzzle)}")


def check_board(puzzle: Puzzle, rng: np.random.Generator) -> int:
    """Compare lengths and first moves for a while, and return how many positions agreed."""
    found, agreed, batch = survey(puzzle), 0, 2
    if found.status != "solved":
        sys.exit(f"the survey gave up on {dumps(puzzle)}")
    check_samples(found, int(rng.integers(1 << 32)))
    deadline = perf_counter() + max(_SECONDS_A_BOARD, 3 * found.seconds)
    while perf_counter() < deadline and agreed < sum(found.counts):
        rows = rows_to_check(puzzle, batch, rng)
        # Half of the rows are fresh starts, and the others have any turns already made.
        turned = rng.integers(4, size=rows.shape[:2]) * rng.integers(2, size=(batch, 1))
        looked_up = found.label(rows, first_moves=True, turned=turned)
        searched = solve_array(
            puzzle, rows, first_moves=True, turned=turned, engine="layered", timeout=1
        )
        known = searched.lengths != -2
        for ours, theirs in zip(looked_up, searched, strict=True):
            for row in np.flatnonzero((ours != theirs).reshape(batch, -1).any(axis=1) & known):
                robots = dict(zip(puzzle.robots, rows[row].tolist(), strict=True))
                position = dumps(puzzle.replace(robots=robots))
                sys.exit(f"they disagree on {position} with turned {turned[row].tolist()}")
        agreed, batch = agreed + int(known.sum()), min(2 * batch, 4096)
    return agreed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python dev.py crosscheck", description=__doc__)
    parser.add_argument("--minutes", type=float, default=1, help="how long to go on (default: 1)")
    parser.add_argument("--seed", default=os.urandom(3).hex())
    options = parser.parse_args()
    rng, deadline = Random(options.seed), perf_counter() + 60 * options.minutes
    boards = positions = 0
    while perf_counter() < deadline:
        positions += check_board(random_puzzle(rng), np.random.default_rng(rng.getrandbits(64)))
        boards += 1
        if sys.stderr.isatty():
            print(f"\r{positions:,} positions on {boards:,} boards", end="", file=sys.stderr)
    print(f"\r{positions:,} positions on {boards:,} boards agree (seed {options.seed})")


if __name__ == "__main__":
    main()
