"""Solve every position of a board at once."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from math import comb
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING

from ..engines.options import Options
from ..engines.task import FOUND
from ..model import Frozen
from ..model.errors import PuzzleError, number_within
from ..model.labels import marked
from ..model.puzzle import Puzzle, check_puzzle
from ..model.result import GAVE_UP, SOLVED
from .tables import fill, new_table, obstacle

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ..arrays.labels import Labels
    from .tables import Table

FIELDS = ("status", "counts", "longest", "unsolvable", "seconds")


class Survey(Frozen):
    """The least number of moves from every position of a puzzle's robots, for its target.

    A position is the lead's cell and the set of the helpers' cells; for the vortex, the set of all.
    ``counts`` has the positions at each length, from 0. If the ``status`` is ``"gave_up"`` they
    are those found so far, and ``longest`` and ``unsolvable`` are ``None``.
    """

    status: str
    counts: tuple[int, ...]
    longest: int | None
    unsolvable: int | None
    seconds: float
    puzzle: Puzzle  # without its limit, name and meta
    ended: int  # the engine's status
    needs: int  # bytes, for lengths up to 30
    _table: Table | None

    def __init__(self, puzzle: Puzzle, options: Options) -> None:
        if cause := obstacle(check_puzzle(puzzle)):
            raise PuzzleError(cause)
        began, table = perf_counter(), new_table(puzzle, options.engine)
        ended = fill(table, options)
        counts, is_whole = tuple(table.counts), ended == FOUND
        self.__dict__.update(
            status=SOLVED if is_whole else GAVE_UP,
            counts=counts,
            longest=len(counts) - 1 if is_whole else None,
            unsolvable=count_positions(puzzle) - sum(counts) if is_whole else None,
            seconds=perf_counter() - began,
            puzzle=puzzle.replace(limit=None, name=None, meta=None),
            ended=ended,
            needs=table.usual_size(1),
            _table=table if is_whole else None,
        )

    def label(self, robots: ArrayLike, first_moves: bool = False) -> Labels:
        """What ``solve_array`` returns for these rows with no limit, by look-up."""
        from ..arrays.lookup import look_up

        return look_up(self._table, self.puzzle, robots, first_moves)

    def sample(self, length: int, count: int, seed: int | str | None = None) -> list[Puzzle]:
        """Distinct puzzles of that length, uniformly drawn; all of them if there are fewer."""
        length, count = number_within(length, "length", 0), number_within(count, "count", 0)
        if self._table is None:
            raise PuzzleError("the survey gave up, so it has no positions to draw from")
        if length >= len(self.counts):
            return []
        total = self.counts[length]
        rng = Random(None if seed is None else str(seed))
        puzzles = self._puzzles(length, sorted(rng.sample(range(total), min(count, total))))
        rng.shuffle(puzzles)
        return puzzles

    def hardest(self, count: int = 1) -> list[Puzzle]:
        """Up to this many puzzles of the longest length, always the same ones."""
        count = number_within(count, "count", 0)
        if self.longest is None:
            return []
        return self._puzzles(self.longest, range(min(count, self.counts[-1])))

    def _puzzles(self, length: int, ranks: Iterable[int]) -> list[Puzzle]:
        assert self._table is not None
        puzzle = self.puzzle
        names = sorted(puzzle.robots, key=lambda name: name != puzzle.lead)
        puzzles = []
        for cells in self._table.positions(length, array("q", ranks)):
            placed = {
                name: divmod(cell, puzzle.width) for name, cell in zip(names, cells, strict=True)
            }
            puzzles.append(
                puzzle.replace(robots={**puzzle.robots, **placed}).replace(
                    meta=marked({"length": length})
                )
            )
        return puzzles

    def _identity(self) -> tuple[object, ...]:
        puzzle = self.puzzle
        return puzzle.board, puzzle.target, self.status, self.counts

    def __reduce__(self) -> tuple[object, ...]:
        raise TypeError("a Survey cannot be pickled: keep its counts, labels or samples")

    def __repr__(self) -> str:
        return f"Survey({', '.join(f'{key}={getattr(self, key)!r}' for key in FIELDS)})"

    def _repr_svg_(self) -> str:
        from ..render.histogram import histogram_svg

        return histogram_svg(self.counts, self.unsolvable)


def survey(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
    jobs: int | None = None,
) -> Survey:
    """Solve every position of the puzzle's robots on its board, for its target and with no limit.

    It takes sides up to 16 and up to four robots, under the plain rule with or without the vortex.
    The options are those of ``solve``, but it uses all cores unless ``jobs`` is given.
    """
    return Survey(puzzle, Options(timeout, max_memory, engine, jobs))


def count_positions(puzzle: Puzzle) -> int:
    """How many a survey of the puzzle has."""
    cells, robots = puzzle.width * puzzle.height - len(puzzle.blocks), len(puzzle.robots)
    return comb(cells, robots) * (1 if puzzle.lead is None else robots)
