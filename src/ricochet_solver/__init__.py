"""An exact solver of Ricochet Robots. Only the names in ``__all__`` are public."""

TYPE_CHECKING = False  # importing `typing` would double the time that a small case takes
if TYPE_CHECKING:
    from .arrays import solve_array as solve_array
    from .arrays import step_array as step_array
    from .batch import solve_many as solve_many
    from .drawings import draw as draw
    from .generator import generate as generate
    from .hints import hint as hint
    from .model.board import Board as Board
    from .model.errors import PuzzleError as PuzzleError
    from .model.puzzle import Puzzle as Puzzle
    from .model.result import Move as Move
    from .model.result import Result as Result
    from .model.round import legal_moves as legal_moves
    from .solver import play as play
    from .solver import solutions as solutions
    from .solver import solve as solve
    from .surveys import survey as survey
    from .text.puzzles import dumps as dumps
    from .text.puzzles import load as load
    from .text.puzzles import parse as parse
    from .verdicts import Verdict as Verdict
    from .verdicts import verify as verify

    __version__: str

# A name's module is imported when the name is first used, so a contest case pays for no other.
_MODULES = {
    "Board": "model.board",
    "Move": "model.result",
    "Puzzle": "model.puzzle",
    "PuzzleError": "model.errors",
    "Result": "model.result",
    "Verdict": "verdicts",
    "draw": "drawings",
    "dumps": "text.puzzles",
    "generate": "generator",
    "hint": "hints",
    "legal_moves": "model.round",
    "load": "text.puzzles",
    "parse": "text.puzzles",
    "play": "solver",
    "solutions": "solver",
    "solve": "solver",
    "solve_array": "arrays",
    "solve_many": "batch",
    "step_array": "arrays",
    "survey": "surveys",
    "verify": "verdicts",
}

if not TYPE_CHECKING:  # type checkers go by the imports above
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return __import__(f"{__name__}.version", fromlist=["VERSION"]).VERSION
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = __import__(f"{__name__}.{_MODULES[name]}", fromlist=[name])
        return globals().setdefault(name, getattr(module, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES, "__version__"})
