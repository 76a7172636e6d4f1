"""What the tests of ASP and PDDL share."""

import io
import random
from unittest import mock

from ricochet_solver import PuzzleError, legal_moves
from ricochet_solver.formats import read_drafts
from ricochet_solver.formats import text as text_module
from ricochet_solver.model.round import Round

ODD_NAMES = ["Red", "red", "not", "007", "7", "a-b", "robot-1", "robot_1", "north", "cell-1-1"]
ODD_NAMES += ["default", 'a"). b(', "a\\", "%*", "; (", "rød", "a\nb", "\x1b[0m", "9" * 12, "at"]


def read(format, text, piece=None):
    """Each line and puzzle of a text, which arrives whole or in pieces of that length."""
    with mock.patch.object(text_module, "PIECE", piece or text_module.PIECE):
        return list(read_drafts(io.StringIO(text), None, format))


def renamed(puzzle, names):
    new = dict(zip(puzzle.robots, names, strict=False))
    robots = {new[robot]: cell for robot, cell in puzzle.robots.items()}
    return puzzle.replace(robots=robots, lead=new[puzzle.lead])


def walled(puzzle):
    """The puzzle with four walls for each block."""
    walls = [(*cell, side) for cell in puzzle.blocks for side in ("up", "right", "down", "left")]
    return puzzle.replace(blocks=(), walls=[*puzzle.walls, *walls])


def wander(puzzle, count, seed=0):
    """A round of random moves."""
    rng, played = random.Random(seed), Round(puzzle)
    while len(played.moves) < count and (moves := legal_moves(played.position())):
        played.move(*rng.choice(moves)[:2])
    return played


def fuzz(format, sample, pieces, rounds):
    """Damage the sample at random: reading gives puzzles, or our error with a line."""
    rng = random.Random(1)
    pieces = [*pieces, *'()-.,;:=\n 0"²İ\x1b', "", "", "9" * 5000, "(" * 5000, "-" * 5000]
    for _ in range(rounds):
        text = sample
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 5, 40]) :]
        try:
            read(format, text, rng.choice([None, None, 50]))
        except PuzzleError as error:
            line, message = error.line, str(error)
            assert 1 <= line <= text.count("\n") + 1
            assert len(message) < 400
