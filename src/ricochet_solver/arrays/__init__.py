"""Many positions on one board, as NumPy arrays. NumPy is imported only when they are used."""

from __future__ import annotations

from ..engines.choice import has_core
from ..engines.options import Options
from ..model.puzzle import check_puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ..model.puzzle import Puzzle
    from .labels import Labels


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
