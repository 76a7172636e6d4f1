"""Many positions on one board, as NumPy arrays. NumPy is imported only when they are used."""

from __future__ import annotations

from ..engines import has_core
from ..engines.options import Options
from ..model.puzzle import check_puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from numpy.typing import ArrayLike, NDArray

    from ..model.puzzle import Puzzle
    from .labels import Labels
    from .steps import Steps


def solve_array(
    puzzle: Puzzle,
    robots: ArrayLike,
    targets: ArrayLike | None = None,
    leads: ArrayLike | None = None,
    *,
    first_moves: bool = False,
    jobs: int | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
) -> Labels:
    """Solve N fresh starts on the puzzle's board, under its rules and limit.

    ``robots`` is ``(N, robots, 2)`` in the order of ``puzzle.robots``. ``targets`` is ``(N, 2)``
    and ``leads`` is ``(N,)`` indices, with -1 for any robot; both default to the puzzle's own.
    The result has ``lengths`` (int16; -1 no solution, -2 gave up) and, if asked for,
    ``first_moves`` (bool ``(N, robots, 4)``: up, right, down, left), which marks every move that
    begins some shortest solution. ``timeout`` and ``max_memory`` are for each row.

    With the engine ``"auto"``, many rows for one target are looked up in a survey if that is
    cheaper and fits ``max_memory``.
    """
    from .labels import label
    from .rows import Rows
    from .shortcut import label_cheaply

    options = Options(timeout, max_memory, engine, jobs)
    rows = Rows(check_puzzle(puzzle), robots, targets, leads)
    is_auto = engine == "auto" and has_core()
    return (label_cheaply if is_auto else label)(puzzle, rows, first_moves, options)


def step_array(
    puzzle: Puzzle, robots: ArrayLike, actions: ArrayLike, *, headings: NDArray[Any] | None = None
) -> Steps:
    """Make one move in each of N positions on the puzzle's board.

    ``robots`` is as for ``solve_array``, and ``actions`` is ``(N,)``: each is
    ``4 * robot + direction``, with up, right, down, left from 0. The result has the new ``robots``
    and ``moved`` (bool ``(N,)``); an action that is not a move leaves its row as it was.

    Each row is a fresh round, as ``play`` gives. For the rule against rebounds to bind from call to
    call, pass ``headings``: the direction in which each robot ended its last move, or -1, as an
    ``(N, robots)`` array that is updated in place.
    """
    from .steps import step

    return step(check_puzzle(puzzle), robots, actions, headings)
