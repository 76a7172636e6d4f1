"""A puzzle made ready for an engine: from names and cells to numbers, and back."""

from __future__ import annotations

from time import perf_counter

from .engines.choice import choose_engine
from .engines.run import Exhaustive, run
from .engines.task import (
    ANY_ROBOT,
    FOUND,
    MIRRORS,
    NO_HEADING,
    NO_ROBOT,
    NOT_FOUND,
    OUT_OF_MEMORY,
    Task,
)
from .model.cells import DIRECTIONS
from .model.puzzle import check_puzzle
from .model.result import GAVE_UP, NO_SOLUTION, SOLVED, Move, Result
from .model.round import BOTH_AXES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

    from .engines.options import Options
    from .engines.task import Outcome
    from .model.puzzle import Puzzle
    from .model.round import Round

_STATUSES = {FOUND: SOLVED, NOT_FOUND: NO_SOLUTION}
# What a hint or a drawing may spend on a simpler solution: a second or two each. They are counts,
# so that every run shows the same.
_ITEMS_FOR_SHOW = 1_000_000
_STATES_FOR_SHOW = {"python": 100_000, "packed": 2_000_000, "layered": 2_000_000}


class Problem:
    """``position`` is the puzzle, or with ``played`` the position that its round has reached."""

    __slots__ = ("position", "task")

    def __init__(self, puzzle: Puzzle, engine: str, played: Round | None = None) -> None:
        limit = check_puzzle(puzzle).limit
        if played is not None:
            puzzle = played.position()
            limit = None if limit is None else limit - len(played.moves)
        board, lead, (row, column) = puzzle.board, puzzle.lead, puzzle.target
        width = board.width
        self.position = puzzle
        self.task = Task(
            choose_engine(engine, puzzle),
            board.cells,
            width,
            tuple([row * width + column for row, column in puzzle.robots.values()]),
            ANY_ROBOT if lead is None else list(puzzle.robots).index(lead),
            row * width + column,
            limit,
            *(() if _is_plain(puzzle) else _rules(puzzle, played)),
        )

    def solve(self, options: Options) -> Result:
        """Any shortest solution."""
        return self.result(run(self.task, options))

    def simplified(self, result: Result, options: Options, *, at_all_costs: bool = False) -> Result:
        """A result of `solve` with the simplest solution, if the rest of the budget finds that.

        If it does not, the result stays as it is, or ``at_all_costs`` becomes one that gave up.
        """
        if not result.length:
            return result
        states = _STATES_FOR_SHOW[self.task.engine] + 2 * result.states
        task = self.task._replace(limit=result.length, max_states=None if at_all_costs else states)
        most = None if at_all_costs else _ITEMS_FOR_SHOW
        outcomes = _listed(task, options.after(result.seconds), True, most)
        outcome = next(outcomes)
        outcomes.close()
        if outcome.status != FOUND and not at_all_costs:
            return result
        seconds = result.seconds + outcome.seconds
        return self.result(outcome._replace(bound=result.length, seconds=seconds))

    def solutions(self, options: Options, distinct: bool = False) -> Iterator[Result]:
        """Every shortest solution, or one result for none; a last one if a budget runs out."""
        return (self.result(outcome) for outcome in _listed(self.task, options, distinct))

    def result(self, outcome: Outcome) -> Result:
        """Name the robots of an engine's steps, by following who stands where."""
        status, bound, steps, states, seconds, engine = outcome
        moves = None
        if steps is not None:
            width = self.task.width
            names = dict(zip(self.task.robots, self.position.robots, strict=True))
            made = []
            for start, direction, end in steps:
                name = names[end] = names.pop(start)
                fields = name, DIRECTIONS[direction], divmod(start, width), divmod(end, width)
                made.append(tuple.__new__(Move, fields))  # twice as fast as Move(*fields)
            moves = tuple(made)
        verdict = _STATUSES.get(status, GAVE_UP)
        return Result(self.position, verdict, bound, moves, engine, states, seconds)


def _is_plain(puzzle: Puzzle) -> bool:
    return puzzle.rule == "plain" and puzzle.rebound and not (puzzle.also or puzzle.board.diagonals)


def _rules(puzzle: Puzzle, played: Round | None) -> tuple[Any, Any, Any, Any]:
    """A task's unused axes, diagonals, headings and further targets."""
    index, width = {name: i for i, name in enumerate(puzzle.robots)}, puzzle.width
    used, headings = (played.axes, played.headings) if played else ({}, {})
    unused_axes = tuple(BOTH_AXES & ~used.get(name, 0) for name in index)
    last = tuple(
        DIRECTIONS.index(headings[name]) if name in headings else NO_HEADING for name in index
    )
    diagonals = bytearray(len(puzzle.board.cells) if puzzle.diagonals else 0)
    for row, column, slant, name in puzzle.diagonals:
        diagonals[row * width + column] = MIRRORS[slant] + 4 * (1 + index.get(name or "", NO_ROBOT))
    also = tuple((index[name], row * width + column) for name, (row, column) in puzzle.also.items())
    return (
        unused_axes if puzzle.rule == "turn" else (),
        bytes(diagonals),
        () if puzzle.rebound else last,
        also,
    )


def _listed(
    task: Task, options: Options, distinct: bool, most_items: int | None = None
) -> Generator[Outcome, None, None]:
    from .engines.shortest import Budget, CutShort, distinct_solutions, every_solution

    began, budget = perf_counter(), Budget(options, most_items)
    with Exhaustive(task, options) as search:
        outcome = search.outcome
        if outcome.status != FOUND:
            yield outcome
            return
        searcher = search.searcher
        listed = (
            distinct_solutions(searcher, task, budget)
            if distinct
            else every_solution(searcher, budget)
        )
        try:
            for steps in listed:
                yield outcome._replace(steps=steps, seconds=perf_counter() - began)
        except (CutShort, MemoryError) as error:
            status = getattr(error, "status", OUT_OF_MEMORY)
            yield outcome._replace(status=status, steps=None, seconds=perf_counter() - began)
