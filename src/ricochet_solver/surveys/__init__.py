"""Solve every position of a board at once."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from math import comb
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING

from .. import engines
from ..engines.options import Options
from ..engines.task import FOUND, OUT_OF_MEMORY
from ..model import Frozen
from ..model.errors import PuzzleError, number_within
from ..model.features import Supports
from ..model.labels import marked
from ..model.puzzle import Puzzle, check_puzzle, make_puzzle
from ..model.result import GAVE_UP, SOLVED
from ..render.histogram import histogram_svg
from ..solve import Problem
from .python import PythonSurveyor

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ..arrays.labels import Labels
    from ..engines._core import Surveyor

FIELDS = ("status", "counts", "longest", "unsolvable", "seconds")
MAX_SIDE = 16
MAX_ROBOTS = 4
SECONDS_A_BYTE = 4e-9  # A compiled survey on one thread takes about this long, for its memory.
_SUPPORTS = Supports("walls oblong covered limit vortex turn")


class Survey(Frozen):
    """The least number of moves from every position of a puzzle's robots, for its target.

    A position is the lead's cell and the set of the helpers' cells; for the vortex, the set of all.
    ``counts`` has the fresh starts of each length, from 0 to ``longest``, which is ``None`` if no
    position has a solution. If the ``status`` is ``"gave_up"``, the counts are those found so far,
    and ``longest`` and ``unsolvable`` are ``None``.
    """

    status: str
    counts: tuple[int, ...]
    longest: int | None
    unsolvable: int | None
    seconds: float
    puzzle: Puzzle  # It has no limit, name or meta.
    ended: int  # The engine's status.
    needs: int  # What `memory_needed` returns.
    table: Surveyor | PythonSurveyor | None  # There is none if the survey gave up.
    _shown = FIELDS

    def __init__(self, puzzle: Puzzle, options: Options) -> None:
        if cause := obstacle(check_puzzle(puzzle)):
            raise PuzzleError(cause)
        began, table = perf_counter(), _new_surveyor(puzzle, options.engine)
        ended = _run(table, options)
        counts, is_whole = tuple(table.counts), ended == FOUND
        self.__dict__.update(
            status=SOLVED if is_whole else GAVE_UP,
            counts=counts,
            longest=len(counts) - 1 if is_whole and counts else None,
            unsolvable=count_positions(puzzle) - sum(counts) if is_whole else None,
            seconds=perf_counter() - began,
            puzzle=puzzle.replace(limit=None, name=None, meta=None),
            ended=ended,
            needs=table.expected_size(1),
            table=table if is_whole else None,
        )

    def label(
        self, robots: ArrayLike, first_moves: bool = False, *, turned: ArrayLike | None = None
    ) -> Labels:
        """Look up what ``solve_array`` returns for these rows when there is no limit."""
        # Only this method needs NumPy, which takes longer to import than a small survey takes.
        from ..arrays.labels import look_up

        return look_up(self.table, self.puzzle, robots, first_moves, turned)

    def sample(self, length: int, count: int, seed: int | str | None = None) -> list[Puzzle]:
        """Draw distinct puzzles of that length uniformly, or return all if there are fewer."""
        length, count = number_within(length, "length", 0), number_within(count, "count", 0)
        if self.table is None:
            raise PuzzleError("the survey gave up, so it has no positions to draw from")
        if length >= len(self.counts):
            return []
        total = self.counts[length]
        rng = Random(None if seed is None else str(seed))
        puzzles = self._puzzles(length, sorted(rng.sample(range(total), min(count, total))))
        rng.shuffle(puzzles)
        return puzzles

    def hardest(self, count: int = 1) -> list[Puzzle]:
        """Return up to this many puzzles of the longest length, always the same ones."""
        count = number_within(count, "count", 0)
        if self.longest is None:
            return []
        return self._puzzles(self.longest, range(min(count, self.counts[-1])))

    def positions(self, length: int, ranks: Iterable[int]) -> list[tuple[int, ...]]:
        """Return the cell numbers, lead first, for these rising ranks within ``counts[length]``."""
        assert self.table is not None
        return self.table.positions(length, array("q", ranks))

    def _puzzles(self, length: int, ranks: Iterable[int]) -> list[Puzzle]:
        puzzle, puzzles = self.puzzle, []
        board, goal = puzzle.board, (puzzle.target, puzzle.lead)
        names = sorted(puzzle.robots, key=lambda name: name != puzzle.lead)
        for cells in self.positions(length, ranks):
            cell_of = dict(zip(names, cells, strict=True))
            robots = {name: divmod(cell_of[name], board.width) for name in puzzle.robots}
            meta = marked({"length": length})
            puzzles.append(make_puzzle(board, robots, *goal, rule=puzzle.rule, meta=meta))
        return puzzles

    def _identity(self) -> tuple[object, ...]:
        puzzle = self.puzzle
        return puzzle.board, puzzle.target, puzzle.rule, self.status, self.counts

    def __reduce__(self) -> tuple[object, ...]:
        raise TypeError("a Survey cannot be pickled: keep its counts, labels or samples")

    def _repr_svg_(self) -> str:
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

    It takes sides up to 16 and up to four robots, under either rule, with or without the vortex.
    The options are those of ``solve``, but it uses all cores unless ``jobs`` is given.
    """
    return Survey(puzzle, Options(timeout, max_memory, engine, jobs))


def count_positions(puzzle: Puzzle) -> int:
    """Count the positions that a survey of the puzzle has."""
    cells, robots = puzzle.width * puzzle.height - len(puzzle.blocks), len(puzzle.robots)
    return comb(cells, robots) * (1 if puzzle.lead is None else robots)


def obstacle(puzzle: Puzzle) -> str | None:
    """Say why the puzzle cannot be surveyed, or return ``None``."""
    if max(puzzle.width, puzzle.height) > MAX_SIDE:
        return f"a survey takes sides up to {MAX_SIDE}, not {puzzle.width} x {puzzle.height}"
    if len(puzzle.robots) > MAX_ROBOTS:
        return f"a survey takes up to {MAX_ROBOTS} robots, not {len(puzzle.robots)}"
    return _SUPPORTS.objection(puzzle, "a survey")


def memory_needed(puzzle: Puzzle, engine: str) -> int:
    """Return the bytes that a survey needs for lengths up to 30. There must be no `obstacle`."""
    return _new_surveyor(puzzle, engine).expected_size(1)


def _new_surveyor(puzzle: Puzzle, engine: str) -> Surveyor | PythonSurveyor:
    """Return a surveyor that has not run. All compiled engines have the same one."""
    task = Problem(puzzle, "layered" if engine == "packed" else engine).task
    if task.engine == "python":
        return PythonSurveyor(task)
    assert engines.core is not None
    surveyor: Surveyor = engines.core.Surveyor(task)
    return surveyor


def _run(surveyor: Surveyor | PythonSurveyor, options: Options) -> int:
    """Fill the surveyor's tables, and return its status."""
    try:
        if isinstance(surveyor, PythonSurveyor):
            return surveyor.run(options)
        searcher = engines.borrow()
        engines.set_budgets(searcher, options)
        # Each thread needs a small table of its own, so one thread may fit where many do not.
        fits = surveyor.expected_size(options.jobs) <= options.max_memory
        status = surveyor.run(searcher, options.jobs if fits else 1)
    except MemoryError:
        return OUT_OF_MEMORY
    engines.close_searcher(searcher)
    return status
