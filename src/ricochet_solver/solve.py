"""Solve one puzzle. A puzzle becomes an engine's task, and the engine's outcome a result."""

from collections.abc import Iterable, Iterator

from .engines import choose_engine, run
from .engines.options import Options
from .engines.task import ANY_ROBOT, FOUND, NO_HEADING, NO_ROBOT, NOT_FOUND, Outcome, Task
from .model.cells import BOTH_AXES, DIRECTIONS, MIRRORS
from .model.puzzle import Puzzle, check_puzzle
from .model.result import GAVE_UP, NO_SOLUTION, SOLVED, Move, Result
from .model.round import Round

Moves = str | Iterable[object]

_new_tuple = tuple.__new__  # This is twice as fast as calling a named tuple's class.
_STATUSES = {FOUND: SOLVED, NOT_FOUND: NO_SOLUTION}
# These cap the optional search for the simplest solution, which hints and drawings make, at a
# second or two each. They are counts and not times, so that every run shows the same.
_SIMPLIFY_MAX_ITEMS = 1_000_000
_SIMPLIFY_MAX_STATES = {
    "python": 100_000,
    "packed": 2_000_000,
    "layered": 2_000_000,
    "groups": 500_000,
}


def solve(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
    after: Moves = (),
    simplest: bool = False,
) -> Result:
    """Find a shortest solution.

    ``timeout`` is in seconds, and ``max_memory`` in bytes or as text such as ``"500M"``; running
    out of either gives the status ``"gave_up"``, with any solution that was found as ``best``. A
    long search uses ``jobs`` threads, and finds the same moves with any number. ``after`` continues
    a round: those moves count for the rules and against the limit, and the result holds the
    remaining ones. The ``simplest`` solution moves the fewest robots, and then changes robot least
    often.
    """
    options = Options(timeout, max_memory, engine, jobs)
    problem = Problem(puzzle, engine, round_after(puzzle, after))
    result = problem.solve(options)
    return problem.simplified(result, options, required=True) if simplest else result


def solutions(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
    jobs: int | None = 1,
    after: Moves = (),
    distinct: bool = False,
) -> Iterator[Result]:
    """Lazily yield a result for each shortest sequence of moves; nothing if there is none.

    ``distinct`` gives one of each kind, simplest first: two are of one kind if every robot makes
    the same moves, directions included, in the same order.

    If a budget cuts the list short, its last result has the status ``"gave_up"``. The timeout
    runs from the first result that is asked for to the last.
    """
    options = Options(timeout, max_memory, engine, jobs)
    results = Problem(puzzle, engine, round_after(puzzle, after)).solutions(options, distinct)
    return (result for result in results if result.status != NO_SOLUTION)


def play(puzzle: Puzzle, moves: Moves) -> Puzzle:
    """Return the position that the moves reach, as a fresh puzzle.

    They may be ``Move`` values, ``(robot, direction)`` pairs, or text such as ``"red up, b-l"``.
    """
    from .formats.moves import replay

    return replay(puzzle, moves).position()


def round_after(puzzle: Puzzle, moves: Moves | None) -> Round | None:
    """Play the ``after`` argument of a search, or return ``None`` if it was left out."""
    if moves is None or (isinstance(moves, tuple) and not moves):
        return None
    from .formats.moves import replay

    return replay(puzzle, moves)


class Problem:
    """A puzzle together with its engine's ``task``.

    ``position`` is the puzzle itself, or with ``played`` the position that the round has reached.
    """

    __slots__ = ("position", "task")

    def __init__(self, puzzle: Puzzle, engine: str, played: Round | None = None) -> None:
        limit = check_puzzle(puzzle).limit
        if played is not None:
            puzzle = played.position()
            limit = None if limit is None else limit - len(played.moves)
        board, lead, target = puzzle.board, puzzle.lead, puzzle.target
        width, cells = board.width, []
        for row, column in puzzle.robots.values():
            cells.append(row * width + column)
        fields = (
            choose_engine(engine, puzzle),
            board.cells,
            width,
            tuple(cells),
            ANY_ROBOT if lead is None else [*puzzle.robots].index(lead),
            target[0] * width + target[1],
            limit,
            _unused_axes(puzzle, played) if puzzle.rule == "turn" else (),
            _diagonals(puzzle) if board.diagonals else b"",
            () if puzzle.rebound else _headings(puzzle, played),
            _further_targets(puzzle) if puzzle.also else (),
            None,
        )
        self.position, self.task = puzzle, _new_tuple(Task, fields)

    def solve(self, options: Options) -> Result:
        """Find any shortest solution."""
        return self.result(run(self.task, options))

    def solutions(self, options: Options, distinct: bool = False) -> Iterator[Result]:
        """Yield every shortest solution. If there is none, or time runs out, the last says so."""
        from .engines.shortest import list_solutions

        return (self.result(outcome) for outcome in list_solutions(self.task, options, distinct))

    def simplified(self, result: Result, options: Options, *, required: bool = False) -> Result:
        """Replace the moves of a result with those of the simplest solution.

        If the budget runs out first, the moves are kept. With ``required`` the result then gives
        up, and has them as its ``best``.
        """
        from .engines.shortest import list_solutions

        if not result.length:
            return result
        # The engine that has solved the puzzle is the one that is known to get this far.
        states = None if required else _SIMPLIFY_MAX_STATES[result.engine] + 2 * result.states
        task = self.task._replace(engine=result.engine, limit=result.length, max_states=states)
        most = None if required else _SIMPLIFY_MAX_ITEMS
        outcomes = list_solutions(task, options.after(result.seconds), True, most)
        outcome = next(outcomes)
        outcomes.close()
        seconds = result.seconds + outcome.seconds
        if outcome.status == FOUND:
            return self.result(outcome._replace(seconds=seconds))
        if not required:
            return result
        effort = outcome.engine, outcome.states, seconds
        return Result(self.position, GAVE_UP, result.length, result.moves, *effort)

    def result(self, outcome: Outcome) -> Result:
        """Turn an outcome into a result. A step's robot is the one that stands on its start."""
        status, bound, steps, states, seconds, engine = outcome
        moves = None
        if steps is not None:
            width, cells, names = self.task.width, [*self.task.robots], [*self.position.robots]
            made = []
            for start, direction, end in steps:
                robot = cells.index(start)
                cells[robot] = end
                move = names[robot], DIRECTIONS[direction], divmod(start, width), divmod(end, width)
                made.append(_new_tuple(Move, move))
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
