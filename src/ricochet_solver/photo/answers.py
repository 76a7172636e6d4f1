"""Answer for a photo with open doubts, if the answer holds however they are read.

Each function takes the likeliest puzzle and its doubts, and raises their error otherwise.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from typing import TypeVar

from ..engines.options import Options
from ..model.errors import PuzzleError
from ..model.puzzle import Puzzle
from ..model.result import GAVE_UP, Move, Result
from ..model.round import Round
from ..solve import Problem
from .reading import Doubt, doubt_error, readings_of

T = TypeVar("T")
_MOST_READINGS = 24  # Each takes a search.
_MOST_SOLUTIONS = 500  # So many of a reading's solutions are compared with another's hint.


def same_answer(puzzle: Puzzle, doubts: list[Doubt], answer: Callable[[Puzzle], T]) -> T:
    """Return what ``answer`` gives, if that is the same for every reading."""
    others = _other_readings(puzzle, doubts)
    first = answer(puzzle)
    with _as_doubt(doubts):
        is_same = all(answer(other) == first for other in others)
    if not is_same:
        raise doubt_error(doubts)
    return first


def same_solutions(
    puzzle: Puzzle,
    doubts: list[Doubt],
    options: Options,
    tell: Callable[[Result], object],
    distinct: bool,
) -> list[Result]:
    """List the shortest solutions, if ``tell`` gives the same of them in every reading."""
    listed: list[list[Result]] = []

    def told(reading: Puzzle) -> set[object]:
        listed.append(list(Problem(reading, options.engine).solutions(options, distinct)))
        return set(map(tell, listed[-1]))

    same_answer(puzzle, doubts, told)
    return listed[0]


def shared_result(
    puzzle: Puzzle,
    doubts: list[Doubt],
    options: Options,
    tell: Callable[[Result], object],
    played: Round | None,
    simplify: bool,
    must_be_simplest: bool,
) -> Result:
    """Return a result of which all that ``tell`` gives is true of every reading.

    The ``played`` moves come before the search. If a search gives up and no two others
    differ, the result gives up, with a lower bound that holds for all.
    """
    before = tuple(played.moves) if played else ()
    readings = [puzzle, *_other_readings(puzzle, doubts)]
    rounds = [_after(reading, before) for reading in readings]
    if None in rounds:
        raise doubt_error(doubts)
    problems = [Problem(it.puzzle, options.engine, it) for it in rounds if it]
    results = []
    for problem in problems:
        result = problem.solve(options)
        if simplify or must_be_simplest:
            result = problem.simplified(result, options, required=must_be_simplest)
        results.append(result)
        if len({(it.status, it.length) for it in results if it.status != GAVE_UP}) > 1:
            raise doubt_error(doubts)
    if unfinished := next((it for it in results if it.status == GAVE_UP), None):
        bound = min(it.lower_bound for it in results if it.lower_bound is not None)
        effort = unfinished.engine, unfinished.states, unfinished.seconds
        return Result(problems[0].position, GAVE_UP, bound, None, *effort)

    def solutions(number: int, moves: tuple[Move, ...]) -> Iterator[Result]:
        """Yield the results of one reading that may tell the same as these moves."""
        own = results[number]
        yield own
        if not moves or (must_be_simplest and _effort(moves) != _effort(own.moves or ())):
            return
        if (whole := _after(readings[number], before + moves)) and not whole.fault():
            made = tuple(whole.moves[len(before) :])
            yield Result(own.puzzle, own.status, len(made), made, own.engine, 0, 0)
        if not must_be_simplest:  # A hint tells only a part, which other solutions may share.
            yield from islice(problems[number].solutions(options), _MOST_SOLUTIONS)

    for result in results:
        told = tell(result)
        if all(
            any(tell(it) == told for it in solutions(number, result.moves or ()))
            for number in range(len(results))
        ):
            return result
    raise doubt_error(doubts)


def _other_readings(puzzle: Puzzle, doubts: list[Doubt]) -> list[Puzzle]:
    """List the readings besides the likeliest, unless they are too many to try."""
    if not 0 < math.prod(len(doubt.readings) for doubt in doubts) <= _MOST_READINGS:
        raise doubt_error(doubts)
    with _as_doubt(doubts):
        return [other for other in readings_of(puzzle, doubts) if other != puzzle]


@contextmanager
def _as_doubt(doubts: list[Doubt]) -> Iterator[None]:
    """Blame the doubts for an error that only another reading has."""
    try:
        yield
    except PuzzleError:
        raise doubt_error(doubts) from None


def _after(puzzle: Puzzle, moves: tuple[Move, ...]) -> Round | None:
    """Move the same robots the same ways in another reading, if its rules allow that."""
    played = Round(puzzle)
    for robot, direction, _, _ in moves:
        if robot not in played.robots or played.slide(robot, direction).fault:
            return None
        played.move(robot, direction)
    return played


def _effort(moves: tuple[Move, ...]) -> tuple[int, int]:
    """Count what the simplest solution has least of: robots, and then changes of robot."""
    robots = [move.robot for move in moves]
    return len(set(robots)), len(list(groupby(robots)))
