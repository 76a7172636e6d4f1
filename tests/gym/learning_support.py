"""Making environments, and playing them beside the model's own rules."""

import gymnasium
import numpy as np
from support import DIRECTIONS

from ricochet_solver import Puzzle

NAME = "ricochet_solver.gym:Ricochet-v0"
SMALL = Puzzle(
    6,
    5,
    {"red": (0, 0), "green": (4, 5), "blue": (2, 2)},
    (3, 2),
    "green",
    blocks=[(1, 4)],
    walls=[(3, 2, "down"), (0, 2, "right"), (2, 0, "down")],
)
# Once it has left the middle, a robot never stops there again.
TRAP = Puzzle(3, 2, {"a": (0, 1)}, (1, 1), "a")
SOURCES = {
    "one board": {"puzzle": SMALL},
    "dealt": {"board": "walls", "size": "6x5", "robots": 3},
    "listed": {"puzzles": [SMALL.replace(target=(row, 1)) for row in range(5)]},
}


def make(**options):
    return gymnasium.make(NAME, **options)


def make_vec(count, /, **options):
    return gymnasium.make_vec(NAME, num_envs=count, **options)


def action_of(puzzle, move):
    return 4 * list(puzzle.robots).index(move.robot) + DIRECTIONS.index(move.direction)


def move_of(puzzle, action):
    return list(puzzle.robots)[action // 4], DIRECTIONS[action % 4]


def any_of(masks, rng):
    """A random marked action of each row."""
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


def marked(env, observation):
    """The cells of each plane but the walls', by its name."""
    planes = list(zip(env.unwrapped.planes, observation, strict=True))[2:]
    return {name: {*map(tuple, np.argwhere(on).tolist())} for name, on in planes if on.any()}
