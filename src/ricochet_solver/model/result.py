"""What a search gives back."""

from typing import NamedTuple

from . import Frozen
from .cells import Cell
from .puzzle import Puzzle

SOLVED, NO_SOLUTION, GAVE_UP = "solved", "no_solution", "gave_up"
STATUS_WORDS = {NO_SOLUTION: "NO SOLUTION", GAVE_UP: "GAVE UP"}  # These stand in for a length.
FIELDS = (
    *("name", "status", "length", "lower_bound", "rule", "moves"),
    *("engine", "states", "seconds", "upper_bound", "best"),
)


class Move(NamedTuple):
    """One slide of one robot, from the cell ``start`` to the cell ``end``."""

    robot: str
    direction: str
    start: Cell
    end: Cell


class Result(Frozen):
    """The outcome of a search. Immutable, hashable and picklable.

    ``status`` is ``"solved"``, ``"no_solution"`` or ``"gave_up"``; ``length`` and ``moves`` are
    ``None`` unless solved. No solution is shorter than ``lower_bound``, which is ``None`` where
    none exists at any length. If the search gave up, ``best`` has the moves of the shortest
    solution that it found, if any, and ``upper_bound`` their number; otherwise both are ``None``.
    Equality ignores ``engine``, ``states`` and ``seconds``.
    """

    name: str | None
    status: str
    length: int | None
    lower_bound: int | None
    rule: str
    moves: tuple[Move, ...] | None
    engine: str
    states: int
    seconds: float
    upper_bound: int | None = None
    best: tuple[Move, ...] | None = None
    _puzzle: Puzzle
    _shown = FIELDS

    def __init__(
        self,
        puzzle: Puzzle,
        status: str,
        lower_bound: int | None,
        moves: tuple[Move, ...] | None,
        engine: str,
        states: int,
        seconds: float,
    ) -> None:
        fields: dict[str, object] = {
            "name": puzzle.name,
            "status": status,
            "length": None if moves is None else len(moves),
            "lower_bound": lower_bound,
            "rule": puzzle.rule,
            "moves": moves,
            "engine": engine,
            "states": states,
            "seconds": seconds,
            "_puzzle": puzzle,
        }
        if status == GAVE_UP:
            fields.update(length=None, moves=None, upper_bound=fields["length"], best=moves)
        object.__setattr__(self, "__dict__", fields)

    @property
    def puzzle(self) -> Puzzle:
        """The position that ``moves`` and ``best`` start from."""
        return self._puzzle

    def _identity(self) -> tuple[object, ...]:
        return self.name, self.status, self.lower_bound, self.rule, self.moves, self.best

    def _repr_svg_(self) -> str:
        from ..render.svg import draw_svg

        return draw_svg(self.puzzle, self)
