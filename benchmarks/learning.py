"""The vector environment with exact rewards, beside a loop round the first release."""

import json
import sys
from itertools import chain
from time import perf_counter
from typing import Any

import numpy as np

from ricochet_solver import Puzzle, dumps, load

from .processes import SCRATCH, run
from .release import RELEASE, released
from .sets import CASES

_ENVIRONMENTS, _STEPS, _REPLAYED = 1024, 400, 32
_LOOP = """
import json, sys, time, ricochet_solver as r
board, episodes = r.parse(sys.argv[1]), json.load(sys.stdin)
names, ways, rewards = list(board.robots), ["up", "right", "down", "left"], []
r.solve(r.play(board, []))
began = time.perf_counter()
for cells, actions in episodes:
    puzzle = board.replace(robots=dict(zip(names, cells)))
    before = r.solve(puzzle).length
    for action in actions:
        puzzle = r.play(puzzle, [(names[action // 4], ways[action % 4])])
        after = r.solve(puzzle).length
        rewards.append(before - after)
        before = after
print(time.perf_counter() - began, *rewards)
"""


def learning(seed: str, rounds: int) -> dict[str, float]:
    """On an easy board, where searching does best. The loop replays some of the same episodes."""
    puzzle = list(load(CASES / "boards" / "surveys.jsonl"))[6]
    began = perf_counter()
    plain = _made(puzzle=puzzle)
    making = perf_counter() - began
    telling, dealt = _made(puzzle=puzzle, optimal_moves=True), _made()
    rng, path = np.random.default_rng([*seed.encode()]), SCRATCH / "episodes.json"
    ours, theirs = [], []
    for _ in range(rounds):
        speed, episodes, rewards = _play(plain, rng, _STEPS)
        path.write_text(json.dumps(episodes))
        command = [sys.executable, "-c", _LOOP, dumps(puzzle)]
        seconds, *replayed = run(command, path, released()).lines[0].split()
        if [*map(float, replayed)] != rewards:
            sys.exit("the environment and the loop disagree on a reward")
        ours.append(speed)
        theirs.append(len(rewards) / float(seconds))
    return {
        "environment: seconds to its first step": making,
        "environment: steps a second": max(ours),
        f"environment over a loop round {RELEASE}": max(ours) / max(theirs),
        "environment with optimal moves: steps a second": _play(telling, rng, _STEPS)[0],
        "environment on dealt boards: steps a second": _play(dealt, rng, 10)[0],
    }


def _made(**options: Puzzle | bool) -> Any:
    import gymnasium  # here, so that the other parts run without it

    name = "ricochet_solver.gym:Ricochet-v0"
    envs = gymnasium.make_vec(name, _ENVIRONMENTS, reward="distance", **options)
    envs.reset()
    return envs


def _play(envs: Any, rng: np.random.Generator, steps: int) -> tuple[float, list, list[float]]:
    """Random moves: those made a second, and the episodes and rewards of the first few rows."""
    planes, info = envs.reset(seed=int(rng.integers(1 << 32)))
    robots = [i for i, name in enumerate(envs.planes) if name.startswith("robot")]
    episodes, rewards = [[] for _ in range(_REPLAYED)], [[] for _ in range(_REPLAYED)]
    seconds, moves, ended = 0.0, 0, np.zeros(_ENVIRONMENTS, dtype=bool)
    for _ in range(steps):
        for row in np.flatnonzero(info["moves"][:_REPLAYED] == 0):
            episodes[row].append((np.argwhere(planes[row, robots])[:, 1:].tolist(), []))
        actions = (rng.random(info["action_mask"].shape) * info["action_mask"]).argmax(axis=1)
        began = perf_counter()
        planes, reward, terminated, truncated, info = envs.step(actions)
        seconds += perf_counter() - began
        for row in np.flatnonzero(~ended[:_REPLAYED]):  # a step that resets is not counted
            episodes[row][-1][1].append(int(actions[row]))
            rewards[row].append(float(reward[row]))
        moves, ended = moves + int((~ended).sum()), terminated | truncated
    return moves / seconds, [*chain(*episodes)], [*chain(*rewards)]
