"""The Gymnasium environment's steps and resets, beside the last release.

Run as a script, this file times the package that Python finds, and prints the figures as JSON.
"""

import json
import sys
from time import perf_counter
from typing import Any

import numpy as np

from ricochet_solver import load, solve

_NAME = "ricochet_solver.gym:Ricochet-v0"
_ENVIRONMENTS, _CHECKED = 1024, 32


def learning(seed: str, rounds: int) -> dict[str, float]:
    """Time both releases in turns, on an easy board and on new deals."""
    from .processes import HERE, run  # The script has no package.
    from .release import RELEASE, released
    from .sets import CASES

    command = [sys.executable, __file__, str(CASES / "boards" / "surveys.jsonl"), seed]
    versions = {"PYTHONPATH": str(HERE.parent / "src")}, released()
    runs = [[run(command, None, version) for version in versions] for _ in range(rounds)]
    if any(one.status for pair in runs for one in pair):
        sys.exit("the environment failed, or disagreed with solve on a distance")
    ours, theirs = ([json.loads(one.lines[0]) for one in side] for side in zip(*runs, strict=True))
    figures = {}
    for what in ours[0]:
        speed, before = (max(speeds[what] for speeds in side) for side in (ours, theirs))
        figures[f"{what} a second"] = speed
        figures[f"{what}: speed over {RELEASE}"] = speed / before
    return figures


def _measure(path: str, seed: str) -> dict[str, float]:
    import gymnasium  # The other benchmarks run without it.

    puzzle, rng = list(load(path))[6].replace(rule="plain"), np.random.default_rng([*seed.encode()])

    def vector(**options: object) -> Any:
        return gymnasium.make_vec(_NAME, _ENVIRONMENTS, reward="distance", **options)

    one_board = vector(puzzle=puzzle)  # The others share its survey.
    telling = vector(puzzle=puzzle, optimal_moves=True)
    short = vector(puzzle=puzzle, optimal_moves=True, length=(1, 6))
    return {
        "environment: steps": _steps(one_board, rng, 400, "action_mask"),
        "environment with optimal moves: steps": _steps(telling, rng, 400, "action_mask"),
        "environment with short episodes: steps": _steps(short, rng, 400, "optimal_moves"),
        "environment on dealt boards: steps": _steps(vector(), rng, 10, "action_mask"),
        "environment: resets": _resets(one_board, 200) * _ENVIRONMENTS,
        "environment on dealt boards: resets": _resets(vector(), 2) * _ENVIRONMENTS,
        "one environment on dealt boards: resets": _resets(gymnasium.make(_NAME), 1000),
    }


def _steps(envs: Any, rng: np.random.Generator, steps: int, among: str) -> float:
    """Return the moves a second, each chosen at random from those that ``info[among]`` marks."""
    _, info = envs.reset(seed=int(rng.integers(1 << 32)))
    seconds, moves, ended = 0.0, 0, np.zeros(_ENVIRONMENTS, dtype=bool)
    for _ in range(steps):
        actions = (rng.random(info[among].shape) * info[among]).argmax(axis=1)
        began = perf_counter()
        _, _, terminated, truncated, info = envs.step(actions)
        seconds += perf_counter() - began
        moves, ended = moves + int((~ended).sum()), terminated | truncated  # A reset is no move.
    lengths = [solve(puzzle).length for puzzle in envs.puzzles[:_CHECKED]]
    if info["distance"][:_CHECKED].tolist() != [-1 if it is None else it for it in lengths]:
        sys.exit(1)
    return moves / seconds


def _resets(env: Any, count: int) -> float:
    """Return the calls of ``reset`` a second."""
    env.reset(seed=0)
    began = perf_counter()
    for _ in range(count):
        env.reset()
    return count / (perf_counter() - began)


if __name__ == "__main__":
    print(json.dumps(_measure(*sys.argv[1:])))
