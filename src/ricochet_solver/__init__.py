"""An exact solver of Ricochet Robots. Only the names in ``__all__`` are public."""

from .arrays import solve_array
from .batch import solve_many
from .formats import dumps, load, parse
from .generator import generate
from .hints import hint
from .model.errors import PuzzleError
from .model.puzzle import Puzzle
from .model.result import Move, Result
from .model.rules import legal_moves
from .solver import play, solutions, solve

__version__ = "1.0.0"
__all__ = [
    "Move",
    "Puzzle",
    "PuzzleError",
    "Result",
    "dumps",
    "generate",
    "hint",
    "legal_moves",
    "load",
    "parse",
    "play",
    "solutions",
    "solve",
    "solve_array",
    "solve_many",
]
