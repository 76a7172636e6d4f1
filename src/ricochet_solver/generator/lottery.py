"""Draw puzzles uniformly from surveys of the given board.

Only one target's survey fits the memory at a time. So every position of every target holds a random
ticket, and the lowest tickets among the positions that fit win. A survey's tickets are made
lazily, lowest first, and only until they can no longer win.
"""

from __future__ import annotations

from bisect import insort
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from heapq import merge
from itertools import takewhile
from operator import itemgetter
from random import Random

from ..engines import choose_engine
from ..model.puzzle import Puzzle
from ..surveys import Survey, count_positions
from ..surveys.tables import obstacle
from .attempts import confirm
from .deals import deal, deal_for
from .recipe import Recipe
from .workshop import Workshop

_POSITIONS_A_STATE = 30  # a compiled survey's, in the time that a search takes for one
_MOST_STATES = {"python": 3_000_000}  # about a minute of surveys
_MOST_COMPILED_STATES = 700_000_000
_MOST_MISFITS = 5000  # in a row, for one target
_FIRST_SAMPLE = 256

# Whether a helper starts on the target, which is the last resort; and the random number.
Ticket = tuple[bool, float]


def survey_cost(recipe: Recipe, engine: str) -> float | None:
    """What it takes to survey all targets, in a search's states; ``None`` if that is no way."""
    if not (recipe.given and recipe.lengths) or obstacle(puzzle := deal(recipe, Random(0))):
        return None
    engine = choose_engine("layered" if engine == "packed" else engine, puzzle)
    positions = count_positions(puzzle.replace(lead=recipe.names[0])) * len(recipe.given.targets)
    cost = positions if engine == "python" else positions / _POSITIONS_A_STATE
    return cost if cost <= _MOST_STATES.get(engine, _MOST_COMPILED_STATES) else None


class Lottery:
    """Draws ``count`` puzzles for each part of the recipe that reaches ``shortest`` moves.

    ``longest`` is the board's longest length, or ``None`` if a survey gave up.
    """

    def __init__(self, recipe: Recipe, shortest: int, count: int, workshop: Workshop) -> None:
        assert recipe.given
        self._count, self._workshop = count, workshop
        self._winners: dict[range | None, list[tuple[Ticket, Puzzle]]] = {}
        self._cut_short: set[range | None] = set()
        self.longest: int | None = 0
        for target, lead in recipe.given.targets:
            puzzle = deal_for(recipe, recipe.given.board, target, lead, Random(0))
            survey = Survey(puzzle, workshop.deadline.cap(workshop.options))
            if survey.longest is None:
                self.longest = None
                break
            self.longest = max(self.longest, survey.longest)
            for part in recipe.parts():
                assert part.lengths
                if part.lengths[0] > survey.longest:
                    break
                if part.lengths[0] >= shortest:
                    self._draw(part, survey)
            del survey  # before the next one takes as much memory

    def winners(self, part: Recipe) -> list[Puzzle]:
        """Its puzzles, in random order."""
        return [puzzle for _, puzzle in self._winners.get(part.lengths, ())]

    def missed_none(self, part: Recipe) -> bool:
        """Whether every position had its chance."""
        return self.longest is not None and part.lengths not in self._cut_short

    def _draw(self, part: Recipe, survey: Survey) -> None:
        winners, misfits = self._winners.setdefault(part.lengths, []), 0
        tickets: deque[Ticket] = deque()

        def can_win(ticket: Ticket) -> bool:
            return len(winners) < self._count or ticket < winners[-1][0]

        def entrants() -> Iterator[Puzzle]:
            for number, puzzle in takewhile(
                lambda e: can_win((False, e[0])), _entries(part, survey)
            ):
                is_covered = puzzle.target in puzzle.robots.values()
                if can_win((is_covered, number)) and (part.covered or not is_covered):
                    tickets.append((is_covered, number))
                    yield puzzle

        work = partial(confirm, part, self._workshop.deadline)
        with closing(self._workshop.map(work, entrants())) as answers:
            for found in answers:
                # Threads run ahead, so some were entered that can no longer win. Those count for
                # nothing, or the output would depend on how far they ran.
                if not can_win(ticket := tickets.popleft()):
                    continue
                misfits = 0 if found.puzzles else misfits + 1
                if misfits == _MOST_MISFITS:
                    self._cut_short.add(part.lengths)
                    return
                for puzzle in found.puzzles:
                    insort(winners, (ticket, puzzle), key=itemgetter(0))
                    del winners[self._count :]
        if not self._workshop.is_open():
            self._cut_short.add(part.lengths)


def _entries(part: Recipe, survey: Survey) -> Iterator[tuple[float, Puzzle]]:
    """The positions of the part's lengths, by rising ticket."""
    assert part.lengths
    lengths = range(part.lengths[0], min(part.lengths[-1] + 1, len(survey.counts)))
    return merge(*(_of_length(part, survey, length) for length in lengths), key=itemgetter(0))


def _of_length(part: Recipe, survey: Survey, length: int) -> Iterator[tuple[float, Puzzle]]:
    """Tickets are exponential, so the gap to the lowest of n more is too, at n times the rate."""
    target, lead, total = survey.puzzle.target, survey.puzzle.lead, survey.counts[length]
    rng = Random(f"{part.seed}/{target}/{lead}/{length}")
    rate = part.robots if lead is None else 1  # as in a deal, where any robot may be that one
    helpers = [name for name in part.names if name != lead]
    number, size, seen = 0.0, _FIRST_SAMPLE, set[Puzzle]()
    while len(seen) < total:
        for puzzle in survey.sample(length, size, rng.getrandbits(64)):
            if puzzle not in seen:
                number += rng.expovariate(rate * (total - len(seen)))
                seen.add(puzzle)
                cells = rng.sample([puzzle.robots[name] for name in helpers], len(helpers))
                robots = {**puzzle.robots, **dict(zip(helpers, cells, strict=True))}
                yield number, puzzle.replace(robots=robots, limit=part.limit)
        size *= 4
