"""Whether a puzzle fits a recipe, and its labels.

Searches are cut off by states and not by the clock, so every thread and machine judges alike.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations, islice
from time import perf_counter
from typing import Any

from ..engines import run
from ..engines import task as ended
from ..engines.options import Options
from ..engines.shortest import list_solutions
from ..engines.task import Outcome, Task
from ..formats.moves import write_moves
from ..model.board import marked_board
from ..model.cells import BLOCK
from ..model.labels import marked
from ..model.puzzle import Puzzle
from ..solve import Problem
from .recipe import Recipe

_MAX_STATES = {"python": 300_000}  # about two seconds each
_MAX_COMPILED_STATES = 20_000_000
_MAX_ITEMS = 1_000_000  # of the graph of shortest solutions: a second or two
_STATES_A_SEARCH = {"python": 10}  # what it costs to deal a puzzle and begin
_COMPILED_STATES_A_SEARCH = 1000
_UNSOLVABLE_LIMIT = 10  # where a puzzle must have one: any would be true


class Deadline:
    """Clocks differ between machines, so it is pickled as the time that is left."""

    def __init__(self, seconds: float) -> None:
        self.start(seconds)

    def start(self, seconds: float) -> None:
        self._at = perf_counter() + seconds

    def left(self) -> float:
        return max(self._at - perf_counter(), 0.0)

    def has_passed(self) -> bool:
        return not self.left()

    def cap(self, options: Options) -> Options:
        """The options, with a timeout that ends by then."""
        left = self.left()
        return options if left == math.inf else options.replace(timeout=min(options.timeout, left))

    def __reduce__(self) -> tuple[Any, ...]:
        return Deadline, (self.left(),)


class OutOfTime(Exception):
    """The deadline has passed, or the work was cancelled."""


class OutOfShare(Exception):
    """A search needs more than one thread's part of the memory."""


class Judge:
    """``found`` holds the puzzles that fitted, and ``work`` what all of them cost, in states."""

    def __init__(self, recipe: Recipe, options: Options, deadline: Deadline) -> None:
        self._recipe = recipe
        self._options = options
        self._deadline = deadline
        self.found: list[Puzzle] = []
        self.work = 0

    def consider(self, puzzle: Puzzle) -> int:
        """Keep the puzzle if it fits.

        Returns its length, or 0 if that is too long, is unknown or takes too many robots.
        """
        lengths = self._recipe.lengths
        if _must_move(puzzle) > self._recipe.max_robots:
            return 0
        status, bound, steps, *_ = self._search(puzzle, lengths[-1] if lengths else puzzle.limit)
        length = 0 if steps is None else len(steps)
        if lengths is None:
            known = status in (ended.FOUND, ended.NOT_FOUND)
            self._keep(puzzle, {"length": length or None} if known else {"lower_bound": bound})
        elif steps:
            moved: set[int] = set()  # where those that have moved now stand
            for start, _, end in steps:
                moved = moved - {start} | {end}
            return self.consider_known(puzzle, length, len(moved))
        return length

    def consider_known(self, puzzle: Puzzle, length: int, enough_robots: int) -> int:
        """The same for a puzzle whose length is known, with a number of robots that achieves it."""
        least, most = self._recipe.min_robots, self._recipe.max_robots
        if enough_robots > most and ended.FOUND not in self._teams(puzzle, most, length):
            return 0
        if length not in (self._recipe.lengths or ()):
            return length
        if all(status == ended.NOT_FOUND for status in self._teams(puzzle, least - 1, length)):
            unique = self._recipe.unique
            labels = self._solutions(puzzle, length) if unique or self._recipe.has_meta else {}
            if labels or not unique:
                self._keep(puzzle, {"length": length, **labels})
        return length

    def _keep(self, puzzle: Puzzle, labels: dict[str, Any]) -> None:
        limit = puzzle.limit
        if limit is None and self._recipe.needs_limit:
            limit = labels.get("length") or labels.get("lower_bound") or _UNSOLVABLE_LIMIT
        self.found.append(puzzle.replace(limit=limit).replace(meta=marked(labels)))

    def _teams(self, puzzle: Puzzle, size: int, length: int) -> Iterator[int]:
        """How the search ends for each team of that size that might solve it as fast."""
        for team in combinations(puzzle.robots, max(size, 0)):
            if fewer := _left_to(team, puzzle):
                yield self._search(fewer, length).status

    def _solutions(self, puzzle: Puzzle, length: int) -> dict[str, Any]:
        """Their labels; or none, if they are too many to count or more than the recipe allows."""
        problem, options = Problem(puzzle, self._options.engine), self._deadline.cap(self._options)
        task, unique = _bounded(problem.task, length), self._recipe.unique
        outcomes = list(
            islice(list_solutions(task, options, True, _MAX_ITEMS), 2 if unique else None)
        )
        outcome = outcomes[-1]
        self._note(outcome)
        kinds = [it.steps for it in outcomes] if outcome.status == ended.FOUND else []
        if not kinds or (unique and len(kinds) > 1):
            return {}
        moves = problem.result(outcome._replace(steps=kinds[0])).moves or ()
        moved = len({move.robot for move in moves})
        return {"solution": write_moves(moves), "robots_moved": moved, "distinct": len(kinds)}

    def _search(self, puzzle: Puzzle, limit: int | None) -> Outcome:
        task = _bounded(Problem(puzzle, self._options.engine).task, limit)
        outcome = run(task, self._deadline.cap(self._options))
        self._note(outcome)
        return outcome

    def _note(self, outcome: Outcome) -> None:
        options = self._options
        if self._deadline.has_passed() or (options.watch and options.watch.is_cancelled):
            raise OutOfTime
        if outcome.status == ended.OUT_OF_MEMORY and options.is_share:
            raise OutOfShare
        self.work += outcome.states
        self.work += _STATES_A_SEARCH.get(outcome.engine, _COMPILED_STATES_A_SEARCH)


def _bounded(task: Task, limit: int | None) -> Task:
    return task._replace(limit=limit, max_states=_MAX_STATES.get(task.engine, _MAX_COMPILED_STATES))


def _must_move(puzzle: Puzzle) -> int:
    """How many robots have a target of their own, and are not on it."""
    goals = [(puzzle.lead, puzzle.target), *puzzle.also.items()]
    return sum(name is not None and puzzle.robots[name] != cell for name, cell in goals)


def _left_to(team: tuple[str, ...], puzzle: Puzzle) -> Puzzle | None:
    """The puzzle in which only these robots move, or ``None`` if they plainly cannot solve it.

    A robot that stays put is just a block, as none is dealt onto a diagonal.
    """
    still = {cell: name for name, cell in puzzle.robots.items() if name not in team}
    if not team or puzzle.lead not in (*team, None) or puzzle.target in still:
        return None
    for name, cell in puzzle.also.items():
        if still.get(cell) != (None if name in team else name):  # it is taken, or must be met now
            return None
    marks = bytearray(puzzle.board.cells)
    for row, column in still:
        marks[row * puzzle.width + column] = BLOCK
    return puzzle.replace(
        board=marked_board(puzzle.width, puzzle.height, marks, puzzle.diagonals),
        robots={name: puzzle.robots[name] for name in team},
        also={name: cell for name, cell in puzzle.also.items() if name in team},
    )
