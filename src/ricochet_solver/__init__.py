"""An exact solver of Ricochet Robots. Only the names in ``__all__`` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from .formats import dumps, load, parse
from .model.board import Board
from .model.errors import PuzzleError
from .model.puzzle import Puzzle
from .model.result import Move, Result
from .model.round import legal_moves
from .solve import play, solutions, solve

if TYPE_CHECKING:
    from .arrays import step_array
    from .batch import solve_many
    from .generator import generate
    from .hints import hint
    from .render.svg import draw
    from .surveys import survey
    from .surveys.shortcut import solve_array
    from .verdicts import Verdict, verify, verify_many

__version__ = "2.0.0"
__all__ = [
    "Board",
    "Move",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Verdict",
    "draw",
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
    "step_array",
    "survey",
    "verify",
    "verify_many",
]

# The solver needs none of the features, so each is imported when its name is first used (PEP 562).
_FEATURES = {
    "Verdict": ".verdicts",
    "draw": ".render.svg",
    "generate": ".generator",
    "hint": ".hints",
    "solve_array": ".surveys.shortcut",
    "solve_many": ".batch",
    "step_array": ".arrays",
    "survey": ".surveys",
    "verify": ".verdicts",
    "verify_many": ".verdicts",
}

if not TYPE_CHECKING:  # With this function in sight, a type checker would accept any name.

    def __getattr__(name: str) -> object:
        if name not in _FEATURES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_FEATURES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
