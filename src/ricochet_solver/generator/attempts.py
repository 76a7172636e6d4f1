"""An attempt solves some candidates on one thread, and keeps and labels those that fit a recipe.

An attempt depends only on the recipe and its own number, and its searches are cut off by states and
not by the clock. So it finds the same puzzles on any thread or machine. Work is counted in states
of a compiled search with four robots under the plain rule.
"""

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import combinations, islice, takewhile
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from ..batch.executors import Chunks
from ..batch.pool import Pool
from ..engines import run
from ..engines.options import FOREVER, Options
from ..engines.shortest import list_solutions
from ..engines.task import FOUND, NOT_FOUND, OUT_OF_MEMORY, Outcome, Task
from ..formats.results import write_moves
from ..model.board import marked_board
from ..model.cells import BLOCK
from ..model.labels import marked
from ..model.puzzle import Puzzle, assemble
from ..model.round import rule_matters
from ..solve import Problem
from .deals import deal, mutate
from .recipe import Recipe

Kind = Callable[["Attempt", Any], None]  # A method of `Attempt` that takes one item.

WORK_A_SECOND = 10_000_000
PYTHON_SLOWDOWN = 67  # A state of the Python engine takes as long as this many compiled ones.
_MOST_STATES = 20_000_000  # A search of a large board is cut off here, after about two seconds.
_MOST_ITEMS = 1_000_000  # A graph of shortest solutions with this many takes a second or two.
_OVERHEAD = 200  # The work of making a candidate, and again of beginning a search.
_SMALL_BOARD = 20  # A board of up to this many cells is worth about a second of work.
_DEALS = 64
_MOST_STALE_STEPS = 120  # Hill climbing ends after this many mutations that gain no length.
_UNSOLVABLE_LIMIT = 10  # This is for a format that needs a limit, where any would be true.


class Budget:
    """The deadline, and how much work boards of this many cells are worth.

    ``patience`` is the work that may go by before the first puzzle. It is a second's on a small
    board, and grows as the positions of four robots do. A ``total_time`` makes it endless.
    ``small_cap`` is the most states of one search on a small board, unless the user set a budget.
    """

    def __init__(self, cells: int, options: Options, total_time: float = FOREVER) -> None:
        worth = WORK_A_SECOND * max(cells / _SMALL_BOARD, 1) ** 4
        is_default = options.timeout == FOREVER and options.has_default_memory
        self.small_cap = int(worth / 30) if is_default and worth / 30 < _MOST_STATES else None
        self.patience = worth if total_time == FOREVER else FOREVER
        self._total_time = total_time
        self.start()

    def start(self) -> None:
        """Let the total time run from now."""
        self._deadline = perf_counter() + self._total_time

    def time_left(self) -> float:
        return max(self._deadline - perf_counter(), 0.0)

    def is_over(self, options: Options) -> bool:
        """Whether the time has run out, or the options' watch has been cancelled."""
        return not self.time_left() or bool(options.watch and options.watch.is_cancelled)

    def within(self, options: Options) -> Options:
        """Return the options with a timeout that ends by the deadline."""
        left = self.time_left()
        return options if left >= options.timeout else options.replace(timeout=left)

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the time that is left, since clocks differ between machines."""
        return vars(self) | {"_total_time": self.time_left()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.start()


class Found(NamedTuple):
    """What an attempt gives back. ``status``, ``seconds`` and ``after`` are for the thread pool."""

    puzzles: list[Puzzle]
    searches: Counter[int]  # How many searches ended with each status.
    work: int = 0
    climbed_to: int = 0  # The length that hill climbing reached, if there was any.
    status: int = FOUND
    seconds: float = 0.0

    def after(self, first: "Found") -> "Found":
        """Ignore a first try that ran out of memory: the second does all its work again."""
        return self


def cut_off(searches: Counter[int]) -> int:
    """Count the searches that gave up."""
    return searches.total() - searches[FOUND] - searches[NOT_FOUND]


def mostly_gave_up(searches: Counter[int], evidence: int) -> bool:
    """Whether no search has solved a puzzle, and most have given up, at least this many."""
    return not searches[FOUND] and cut_off(searches) >= max(evidence, searches[NOT_FOUND])


class _OutOfTime(Exception):
    """The deadline has passed, or the work was cancelled."""


class _OutOfShare(Exception):
    """A search needs more than one thread's share of the memory."""


class Attempt:
    """`deal`, `sift` and `confirm` are the three kinds of attempt, and `perform` runs one."""

    def __init__(self, recipe: Recipe, budget: Budget, options: Options) -> None:
        self._recipe, self._budget, self._options = recipe, budget, options
        self._puzzles: list[Puzzle] = []
        self._searches = Counter[int]()
        self._work = self._climbed_to = 0
        # More robots have more moves to try, and these rules make the search take longer ways.
        has_slow_rules = recipe.diagonals or recipe.also or not recipe.rebound
        self._state_cost = max(recipe.robots / 4, 1) * (3 if has_slow_rules else 1)

    def deal(self, number: int, wanted: int, may_climb: bool) -> None:
        """Deal until ``wanted`` puzzles fit. If none does, climb from the longest deal."""
        recipe, rng = self._recipe, Random(f"{self._recipe.seed}/{number}")
        best, best_length = None, 0
        # The first unfiltered attempts are small, so that a few puzzles do not wait for many.
        for _ in range(_DEALS if recipe.lengths else min(2 ** min(number, 16), _DEALS)):
            length = self._consider(puzzle := deal(recipe, rng))
            if length > best_length:
                best, best_length = puzzle, length
            if len(self._puzzles) >= wanted or self._is_spent():
                break
        if best and may_climb and not self._puzzles:
            self._climb(best, best_length, rng)

    def sift(self, puzzles: Iterable[Puzzle]) -> None:
        """Consider all the puzzles, unless the budget's patience runs out before one fits."""
        for puzzle in puzzles:
            self._consider(puzzle)
            if not self._puzzles and self._work > self._budget.patience:
                return

    def confirm(self, candidate: tuple[Puzzle, int]) -> None:
        """Apply the other filters to a puzzle, which comes with its known length."""
        self._work += _OVERHEAD
        self._filter(*candidate, self._recipe.robots)

    def perform(self, kind: Kind, item: Any) -> Found:
        """Call one kind of attempt on its item, and return what it found by the deadline."""
        try:
            with suppress(_OutOfTime):
                kind(self, item)
        except _OutOfShare:
            return Found([], Counter(), status=OUT_OF_MEMORY)
        return Found(self._puzzles, self._searches, self._work, self._climbed_to)

    def _is_spent(self) -> bool:
        return self._work > self._budget.patience / 3 or mostly_gave_up(self._searches, _DEALS // 4)

    def _climb(self, puzzle: Puzzle, length: int, rng: Random) -> None:
        """Hill climbing: keep each mutation that makes the puzzle no shorter, until one fits."""
        stale = 0
        while stale < _MOST_STALE_STEPS and not (self._puzzles or self._is_spent()):
            new_length = self._consider(mutated := mutate(puzzle, self._recipe, rng))
            stale = 0 if new_length > length else stale + 1
            if new_length >= length:
                puzzle, length = mutated, new_length
        self._climbed_to = length

    def _consider(self, puzzle: Puzzle) -> int:
        """Solve a puzzle, and keep it if it fits.

        Returns its length, or 0 if that is unknown or too long, or it needs too many robots.
        """
        recipe, lengths = self._recipe, self._recipe.lengths
        self._work += _OVERHEAD
        if recipe.either_rule and rule_matters(puzzle):
            return 0
        if puzzle.also and _must_move(puzzle) > recipe.max_robots:
            return 0
        status, bound, steps, *_ = self._solve(puzzle, lengths[-1] if lengths else puzzle.limit)
        steps = steps if status == FOUND else None  # The best so far may not be a shortest.
        length = len(steps or ())
        if lengths is None:
            is_known = status in (FOUND, NOT_FOUND)
            self._keep(puzzle, {"length": length or None} if is_known else {"lower_bound": bound})
        elif steps:
            moved: set[int] = set()  # The cells on which the robots that have moved now stand.
            for start, _, end in steps:
                moved = moved - {start} | {end}
            return self._filter(puzzle, length, len(moved))
        return length

    def _filter(self, puzzle: Puzzle, length: int, enough_robots: int) -> int:
        """Go on as `_consider` does, given the length and a number of robots that achieves it."""
        recipe = self._recipe
        most, too_few = recipe.max_robots, recipe.min_robots - 1
        if enough_robots > most and FOUND not in self._solve_with(most, puzzle, length):
            return 0
        if length not in (recipe.lengths or ()) or enough_robots <= too_few:
            return length
        if all(status == NOT_FOUND for status in self._solve_with(too_few, puzzle, length)):
            labels = self._label_solutions(puzzle, length) if recipe.unique or recipe.labels else {}
            if labels or not recipe.unique:
                self._keep(puzzle, {"length": length, **labels})
        return length

    def _keep(self, puzzle: Puzzle, labels: dict[str, Any]) -> None:
        parts: dict[str, Any] = dict(vars(puzzle), robots=dict(puzzle.robots), meta=marked(labels))
        if puzzle.limit is None and self._recipe.needs_limit:
            parts["limit"] = labels.get("length") or labels.get("lower_bound") or _UNSOLVABLE_LIMIT
        self._puzzles.append(assemble(**parts))

    def _solve_with(self, count: int, puzzle: Puzzle, length: int) -> Iterator[int]:
        """Yield the status of a search of this length for each choice of ``count`` movers."""
        for movers in combinations(puzzle.robots, max(count, 0)):
            if smaller := _with_only(movers, puzzle):
                yield self._solve(smaller, length).status

    def _label_solutions(self, puzzle: Puzzle, length: int) -> dict[str, Any]:
        """Return no labels if there are too many solutions to count, or to be unique."""
        problem, unique = Problem(puzzle, self._options.engine), self._recipe.unique
        task, options = self._capped(problem.task, length), self._budget.within(self._options)
        listed = list_solutions(task, options, True, _MOST_ITEMS)
        kinds = list(islice(listed, 2 if unique else None))
        self._count(kinds[-1])
        if kinds[-1].status != FOUND or (unique and len(kinds) > 1):
            return {}
        moves = problem.result(kinds[0]).moves or ()
        moved = len({move.robot for move in moves})
        return {"solution": write_moves(moves), "robots_moved": moved, "distinct": len(kinds)}

    def _solve(self, puzzle: Puzzle, limit: int | None) -> Outcome:
        task = self._capped(Problem(puzzle, self._options.engine).task, limit)
        outcome = run(task, self._budget.within(self._options))
        self._count(outcome)
        return outcome

    def _capped(self, task: Task, limit: int | None) -> Task:
        if task.engine == "python":
            return task._replace(limit=limit, max_states=_MOST_STATES // PYTHON_SLOWDOWN)
        return task._replace(limit=limit, max_states=self._budget.small_cap or _MOST_STATES)

    def _count(self, outcome: Outcome) -> None:
        if self._budget.is_over(self._options):
            raise _OutOfTime
        if outcome.status == OUT_OF_MEMORY and self._options.is_share:
            raise _OutOfShare
        self._searches[outcome.status] += 1
        slowdown = PYTHON_SLOWDOWN if outcome.engine == "python" else 1
        self._work += int(outcome.states * slowdown * self._state_cost) + _OVERHEAD


class Runner:
    """Runs attempts side by side, on the options' threads or on an executor.

    ``searches`` counts how the searches ended, in the attempts whose results were taken.
    """

    def __init__(self, options: Options, budget: Budget, executor: Executor | None) -> None:
        self.options, self.budget = options, budget
        self.searches = Counter[int]()
        self._executor, self._process = executor, os.getpid()

    def is_over(self) -> bool:
        """Whether the time has run out, or the work has been cancelled."""
        return self.budget.is_over(self.options)

    def map(
        self, recipe: Recipe, kind: Kind, items: Iterable[Any], largest_chunk: int = 1
    ) -> Generator[Found, None, None]:
        """Yield each item's result in order, until time is up. Closing this stops all work."""
        work = partial(_perform, recipe, self.budget, kind)
        # In a forked child, nothing would ever answer the parent's executor.
        executor = self._executor if os.getpid() == self._process else None
        with Pool(work, self.options) as pool:
            if executor is not None or self.options.jobs > 1:
                pool.workers = Chunks(work, self.options, executor, largest_chunk, self.is_over)
            for found in pool.map(takewhile(lambda _: not self.is_over(), items)):
                self.searches.update(found.searches)
                yield found


def _perform(recipe: Recipe, budget: Budget, kind: Kind, item: Any, options: Options) -> Found:
    return Attempt(recipe, budget, options).perform(kind, item)


def _must_move(puzzle: Puzzle) -> int:
    """Count the robots that have a target of their own, and are not on it."""
    goals = [(puzzle.lead, puzzle.target), *puzzle.also.items()]
    return sum(name is not None and puzzle.robots[name] != cell for name, cell in goals)


def _with_only(movers: tuple[str, ...], puzzle: Puzzle) -> Puzzle | None:
    """Return the puzzle in which only these robots move, or None if they plainly cannot solve it.

    A robot that stays put is just a block, as none is dealt onto a diagonal.
    """
    still = {cell: name for name, cell in puzzle.robots.items() if name not in movers}
    if not movers or puzzle.lead not in (*movers, None) or puzzle.target in still:
        return None
    for name, cell in puzzle.also.items():
        # A mover's further target has to be free, and any other robot has to be on its own.
        if still.get(cell) != (None if name in movers else name):
            return None
    marks = bytearray(puzzle.board.cells)
    for row, column in still:
        marks[row * puzzle.width + column] = BLOCK
    return puzzle.replace(
        board=marked_board(puzzle.width, puzzle.height, marks, puzzle.diagonals),
        robots={name: puzzle.robots[name] for name in movers},
        also={name: cell for name, cell in puzzle.also.items() if name in movers},
    )
