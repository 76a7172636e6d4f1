"""Solve one puzzle."""

from __future__ import annotations

from .engines.options import Options
from .model.result import NO_SOLUTION
from .problem import Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .model.puzzle import Puzzle
    from .model.result import Result
    from .model.round import Round

    Moves = str | Iterable[object]


def problem_after(puzzle: Puzzle, engine: str, after: Moves) -> Problem:
    """The problem that is left once these moves are made."""
    is_start = after is None or (isinstance(after, tuple) and not after)
    return Problem(puzzle, engine, None if is_start else _replay(puzzle, after))


def solve(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
    after: Moves = (),
    simplest: bool = False,
) -> Result:
    """Find a shortest solution.

    ``timeout`` is in seconds, and ``max_memory`` in bytes or as text such as ``"500M"``; running
    out of either gives the status ``"gave_up"``. A long search uses ``jobs`` threads, and finds
    the same moves with any number. ``after`` continues a round: those moves count for the rules
    and against the limit, and the result holds the remaining ones. The ``simplest`` solution moves
    the fewest robots, and then changes robot least often.
    """
    options = Options(timeout, max_memory, engine, jobs)
    problem = problem_after(puzzle, engine, after)
    result = problem.solve(options)
    return problem.simplified(result, options, at_all_costs=True) if simplest else result


def solutions(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
    after: Moves = (),
    distinct: bool = False,
) -> Iterator[Result]:
    """Lazily yield a result for each shortest sequence of moves; nothing if there is none.

    ``distinct`` gives one of each kind, simplest first: two are of one kind if every robot makes
    the same moves in the same order.

    If a budget cuts the list short, its last result has the status ``"gave_up"``. The timeout
    runs from the first result that is asked for to the last.
    """
    options = Options(timeout, max_memory, engine, jobs)
    results = problem_after(puzzle, engine, after).solutions(options, distinct)
    return (result for result in results if result.status != NO_SOLUTION)


def play(puzzle: Puzzle, moves: Moves) -> Puzzle:
    """The position that the moves reach, as a fresh puzzle.

    They may be ``Move`` values, ``(robot, direction)`` pairs, or text such as ``"red up, b-l"``.
    """
    return _replay(puzzle, moves).position()


def _replay(puzzle: Puzzle, moves: Moves) -> Round:
    from .text.moves.playback import replay

    return replay(puzzle, moves)
