"""Solve one puzzle: from names and cells to an engine's numbers, and back."""

from __future__ import annotations

from time import perf_counter

from .engines import task as ended
from .engines.options import Options
from .engines.run import choose_engine, run, run_all
from .model.board import DIRECTIONS
from .model.result import GAVE_UP, NO_SOLUTION, SOLVED, Move, Result
from .model.rules import BOTH_AXES, Round, check_puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .engines.task import Outcome, Task
    from .model.puzzle import Puzzle

    Moves = str | Iterable[object]

_STATUSES = {ended.SOLVED: SOLVED, ended.NO_SOLUTION: NO_SOLUTION}


class Problem:
    """A puzzle made ready for an engine, perhaps part-way through a round."""

    __slots__ = ("engine", "position", "task")

    def __init__(self, puzzle: Puzzle, engine: str, played: Round | None = None) -> None:
        limit, turn = check_puzzle(puzzle).limit, puzzle.rule == "turn"
        unused_axes = (BOTH_AXES,) * len(puzzle.robots) if turn else ()
        if played is not None:
            puzzle = played.position()
            unused_axes = tuple(BOTH_AXES & ~used for used in played.axes.values())
            limit = None if limit is None else limit - len(played.moves)
        cells, width, lead = puzzle._board.cells, puzzle._board.width, puzzle.lead
        robots = tuple([row * width + column for row, column in puzzle.robots.values()])
        self.position = puzzle
        self.engine = choose_engine(engine, len(cells), len(robots), lead is None, turn)
        self.task: Task = (
            cells,
            width,
            robots,
            unused_axes,
            -1 if lead is None else list(puzzle.robots).index(lead),
            puzzle.target[0] * width + puzzle.target[1],
            limit,
            None,
            self.engine == "packed",
        )

    def solve(self, options: Options) -> Result:
        """Search on this thread."""
        return self.result(run(self.task, self.engine, options))

    def solutions(self, options: Options) -> Iterator[Result]:
        """Every shortest solution, or one result for none; a last one if time runs out."""
        began = perf_counter()
        for number, outcome in enumerate(run_all(self.task, self.engine, options)):
            seconds = perf_counter() - began
            if number and seconds >= options.timeout:
                yield self.result((ended.OUT_OF_TIME, outcome[1], None, outcome[3], seconds))
                return
            yield self.result((*outcome[:4], seconds))

    def result(self, outcome: Outcome) -> Result:
        """Name the robots of an engine's steps, by following who stands where."""
        status, bound, steps, states, seconds = outcome
        moves = None
        if steps is not None:
            width, names = self.task[1], dict(zip(self.task[2], self.position.robots, strict=True))
            made = []
            for start, direction, end in steps:
                name = names[end] = names.pop(start)
                fields = name, DIRECTIONS[direction], divmod(start, width), divmod(end, width)
                made.append(tuple.__new__(Move, fields))  # twice as fast as Move(*fields)
            moves = tuple(made)
        verdict = _STATUSES.get(status, GAVE_UP)
        return Result(self.position, verdict, bound, moves, self.engine, states, seconds)


def problem_after(puzzle: Puzzle, engine: str, after: Moves) -> Problem:
    """The problem that is left once these moves are made."""
    is_start = after is None or (isinstance(after, tuple) and not after)
    return Problem(puzzle, engine, None if is_start else _replay(puzzle, after))


def solve(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
    after: Moves = (),
) -> Result:
    """Find a shortest solution.

    ``timeout`` is in seconds, and ``max_memory`` in bytes or as text such as ``"500M"``; running
    out of either gives the status ``"gave_up"``. A long search uses ``jobs`` threads, and finds
    the same moves with any number. ``after`` continues a round: those moves count for the turn
    rule and against the limit, and the result holds the remaining ones.
    """
    options = Options(timeout, max_memory, engine, jobs)
    return problem_after(puzzle, engine, after).solve(options)


def solutions(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
    after: Moves = (),
) -> Iterator[Result]:
    """Lazily yield a result for each shortest sequence of moves; nothing if there is none.

    If a budget cuts the list short, its last result has the status ``"gave_up"``. The timeout
    runs from the first result that is asked for to the last.
    """
    options = Options(timeout, max_memory, engine, jobs)
    results = problem_after(puzzle, engine, after).solutions(options)
    return (result for result in results if result.status != NO_SOLUTION)


def play(puzzle: Puzzle, moves: Moves) -> Puzzle:
    """The position that the moves reach, as a fresh puzzle.

    They may be ``Move`` values, ``(robot, direction)`` pairs, or text such as ``"red up, b-l"``.
    """
    return _replay(puzzle, moves).position()


def _replay(puzzle: Puzzle, moves: Moves) -> Round:
    from .notation import replay

    return replay(check_puzzle(puzzle), moves)
