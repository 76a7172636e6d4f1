"""Hints: as much of a shortest solution as the player asks for, and no more."""

from .engines.options import Options
from .model import Frozen
from .model.errors import number_within
from .model.puzzle import Puzzle
from .model.result import Move, Result
from .solve import Moves, Problem, round_after

LENGTH, ROBOTS, NEXT_MOVE, ALL_MOVES = 1, 2, 3, 4
FIELDS = (
    *("name", "level", "status", "length", "lower_bound", "rule"),
    *("robots", "moves", "upper_bound", "best"),
)


class Hint(Frozen):
    """What a hint of one level tells. Whatever it keeps back is ``None``.

    Level 1 has the ``length``; level 2 adds the ``robots`` that move, in the puzzle's order; at
    level 3 ``moves`` holds the next move, and at level 4 all of them. The rest is as in a result.
    So if the search gave up, ``upper_bound`` and ``best`` stand in for ``length`` and ``moves``.
    """

    name: str | None
    level: int
    status: str
    length: int | None
    lower_bound: int | None
    rule: str
    robots: tuple[str, ...] | None
    moves: tuple[Move, ...] | None
    upper_bound: int | None = None
    best: tuple[Move, ...] | None = None
    _shown = FIELDS

    def __init__(self, result: Result, level: int) -> None:
        shown = {key: value for key, value in vars(result).items() if key in FIELDS}
        self.__dict__.update(shown, level=level, robots=None, moves=None, best=None)
        field = "moves" if result.best is None else "best"
        if (moves := getattr(result, field)) is not None and level >= ROBOTS:
            moving = {move.robot for move in moves}
            self.__dict__["robots"] = tuple(name for name in result.puzzle.robots if name in moving)
            if level >= NEXT_MOVE:
                self.__dict__[field] = moves if level == ALL_MOVES else moves[:1]

    def _identity(self) -> tuple[object, ...]:
        return tuple(getattr(self, key) for key in FIELDS)


def hint(
    puzzle: Puzzle,
    *,
    level: int = LENGTH,
    after: Moves = (),
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
) -> Hint:
    """Give a hint: 1 the length, 2 the robots that move, 3 the next move, 4 all moves.

    All levels speak of one solution: the simplest, if the budgets allow. If the search gives up,
    it is the best that was found, which is not proven shortest. The other options are those of
    ``solve``.
    """
    level = number_within(level, "level", LENGTH, ALL_MOVES)
    options = Options(timeout, max_memory, engine, jobs)
    return find_hint(Problem(puzzle, engine, round_after(puzzle, after)), level, options)


def find_hint(problem: Problem, level: int, options: Options) -> Hint:
    """Solve a problem, and return the hint of that level."""
    result = problem.solve(options)
    return Hint(result if level == LENGTH else problem.simplified(result, options), level)
