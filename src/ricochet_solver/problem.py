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
from .model.cells import BOTH_AXES, DIRECTIONS
from .model.puzzle import check_puzzle
from .model.result import GAVE_UP, NO_SOLUTION, SOLVED, Move, Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from .engines.options import Options
    from .engines.task import Outcome
    from .model.puzzle import Puzzle
    from .model.round import Round

_new_tuple = tuple.__new__  # twice as fast as calling a named tuple's class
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
        board, lead, target = puzzle.board, puzzle.lead, puzzle.target
        width = board.width
        self.position, names, cells = puzzle, puzzle.robots, []
        for row, column in names.values():
            cells.append(row * width + column)
        fields = (
            choose_engine(engine, puzzle),
            board.cells,
            width,
            tuple(cells),
            ANY_ROBOT if lead is None else [*names].index(lead),
            target[0] * width + target[1],
            limit,
            _unused_axes(puzzle, played) if puzzle.rule == "turn" else (),
            _diagonals(puzzle) if board.diagonals else b"",
            () if puzzle.rebound else _headings(puzzle, played),
            _further_targets(puzzle) if puzzle.also else (),
            None,
        )
        self.task = _new_tuple(Task, fields)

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
            width, cells, names = self.task.width, [*self.task.robots], [*self.position.robots]
            made = []
            for start, direction, end in steps:
                robot = cells.index(start)
                cells[robot] = end
                fields = (
                    names[robot],
                    DIRECTIONS[direction],
                    divmod(start, width),
                    divmod(end, width),
                )
                made.append(_new_tuple(Move, fields))
            moves = tuple(made)
        verdict = _STATUSES.get(status, GAVE_UP)
        return Result(self.position, verdict, bound, moves, engine, states, seconds)


def _unused_axes(puzzle: Puzzle, played: Round | None) -> tuple[int, ...]:
    if played is None:
        return (BOTH_AXES,) * len(puzzle.robots)
    return tuple(BOTH_AXES & ~used for used in played.axes.values())


def _diagonals(puzzle: Puzzle) -> bytes:
    index, width = {name: i for i, name in enumerate(puzzle.robots)}, puzzle.width
    diagonals = bytearray(len(puzzle.board.cells))
    for row, column, slant, name in puzzle.diagonals:
        diagonals[row * width + column] = MIRRORS[slant] + 4 * (1 + index.get(name or "", NO_ROBOT))
    return bytes(diagonals)


def _headings(puzzle: Puzzle, played: Round | None) -> tuple[int, ...]:
    last = map((played.headings if played else {}).get, puzzle.robots)
    return tuple(NO_HEADING if way is None else DIRECTIONS.index(way) for way in last)


def _further_targets(puzzle: Puzzle) -> tuple[tuple[int, int], ...]:
    index, width = list(puzzle.robots).index, puzzle.width
    return tuple((index(name), row * width + column) for name, (row, column) in puzzle.also.items())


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
