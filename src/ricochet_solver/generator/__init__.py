"""Make puzzles of a chosen difficulty. The work is imported only when it is asked for."""

from __future__ import annotations

from ..engines.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from concurrent.futures import Executor

    from ..model.puzzle import Puzzle


def generate(
    *,
    count: int = 1,
    length: int | tuple[int, int] | range | str | None = None,
    seed: int | str | None = None,
    board: str = "classic",
    size: tuple[int, int] | str | None = None,
    robots: int = 4,
    min_robots: int | None = None,
    rule: str = "plain",
    limit: int | None = None,
    total_time: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
) -> Iterator[Puzzle]:
    """Lazily yield ``count`` distinct puzzles, each with its optimum in ``meta["length"]``.

    ``length`` is a number or an inclusive ``(least, most)``; without it the deals are unfiltered,
    an unsolvable one has the length ``None``, and one too hard to settle has a ``"lower_bound"`` in
    place of a length. ``board`` is ``"classic"`` (the game's tiles),
    or ``"walls"`` or ``"contest"`` (blocks) of any ``size``, as ``(width, height)``. Every shortest
    solution moves at least ``min_robots`` robots. One seed gives one list, whatever ``jobs`` is.
    The list ends early when ``total_time`` seconds run out, or no more can be found.
    """
    from .recipe import Recipe
    from .stream import stream

    recipe = Recipe(length, seed, board, size, robots, min_robots, rule, limit)
    return stream(recipe, count, total_time, Options(timeout, max_memory, engine, jobs), executor)
