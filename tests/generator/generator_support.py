"""Tools for the generator's tests."""

from ricochet_solver.engines.options import Options
from ricochet_solver.generator.attempts import Attempt, Budget


def sift(puzzles, recipe):
    """Return those of the puzzles that fit the recipe, with their labels."""
    return Attempt(recipe, Budget(256, Options()), Options()).perform(Attempt.sift, puzzles).puzzles
