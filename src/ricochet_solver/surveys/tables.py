"""Old import paths, until generator/ and gym/ have moved off them."""

from functools import partial
from types import SimpleNamespace

from ..engines.options import Options
from ..model.puzzle import Puzzle
from . import memory_needed, obstacle

__all__ = ["new_table", "obstacle"]


def new_table(puzzle: Puzzle, engine: str) -> SimpleNamespace:
    size = partial(memory_needed, puzzle, Options(engine=engine))
    return SimpleNamespace(usual_size=lambda jobs: size())
