"""Make puzzles of a chosen difficulty. The work is imported only when it is asked for."""

from __future__ import annotations

from ..engines.options import Options
from .values import USUAL_ROBOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from concurrent.futures import Executor

    from ..model.board import Board
    from ..model.puzzle import Puzzle


def generate(
    *,
    count: int = 1,
    length: int | tuple[int, int] | range | str | None = None,
    each: bool = False,
    unique: bool = False,
    seed: int | str | None = None,
    board: str = "classic",
    size: tuple[int, int] | str | None = None,
    on: Board | Puzzle | None = None,
    target: str | None = None,
    robots: int = USUAL_ROBOTS,
    min_robots: int | None = None,
    max_robots: int | None = None,
    rule: str = "plain",
    limit: int | None = None,
    rebound: bool = True,
    also: Mapping[str, Sequence[int]] | None = None,
    sides: str = "AB",
    diagonals: bool = True,
    total_time: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
) -> Iterator[Puzzle]:
    """Lazily yield ``count`` distinct puzzles, each with its optimum in ``meta["length"]``.

    ``length`` is a number or an inclusive ``(least, most)``, and ``each`` asks for ``count`` of
    every length, shortest first. A ``unique`` puzzle has one distinct solution. Every shortest
    solution moves at least ``min_robots`` robots, and some moves at most ``max_robots``. With any
    of these, ``meta`` has the simplest ``"solution"``, its ``"robots_moved"`` and the number of
    ``"distinct"`` solutions too. With none the deals are unfiltered: an unsolvable one has the
    length ``None``, and one too hard to settle has a ``"lower_bound"`` in place of a length.

    ``board`` is ``"classic"`` (those ``sides`` of the game's tiles, of which D has ``diagonals``),
    or ``"walls"`` or ``"contest"`` (blocks) of any ``size``, as ``(width, height)``. ``on`` deals
    on one board instead, for any of its targets or for one ``target`` such as ``"blue triangle"``;
    a puzzle brings its robots and rules too, but not its limit. ``rule``, ``limit``, ``rebound``
    and ``also`` are those of every puzzle.

    One seed gives one list, whatever ``jobs`` is. The list ends early when ``total_time`` seconds
    run out, or no more can be found.
    """
    from .recipe import Recipe
    from .stream import stream

    recipe = Recipe(
        length=length, seed=seed, board=board, size=size, robots=robots, min_robots=min_robots,
        rule=rule, limit=limit, rebound=rebound, also=also, sides=sides, diagonals=diagonals,
        each=each, unique=unique, max_robots=max_robots, on=on, target=target,
    )  # fmt: skip
    return stream(recipe, count, total_time, Options(timeout, max_memory, engine, jobs), executor)
