"""An exact solver of Ricochet Robots. Only the names in ``__all__`` are public."""

from .model.errors import PuzzleError
from .model.puzzle import Puzzle
from .model.result import Move, Result
from .model.rules import legal_moves

__version__ = "1.0.0"
__all__ = ["Move", "Puzzle", "PuzzleError", "Result", "legal_moves"]
