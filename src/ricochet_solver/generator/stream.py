"""Run attempts side by side, and hand on their puzzles in order and without repeats."""

from __future__ import annotations

import itertools
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from hashlib import blake2b
from typing import TYPE_CHECKING

from ..engines.options import FOREVER, Options, check_seconds
from ..model.errors import number_within
from ..model.puzzle import Puzzle
from .attempts import Found, attempt, fitting
from .census import census
from .judge import Deadline
from .prospects import Prospects
from .recipe import Recipe
from .workshop import Workshop

if TYPE_CHECKING:
    from .lottery import Lottery


def stream(
    recipe: Recipe,
    count: int,
    total_time: float | None,
    options: Options,
    executor: Executor | None,
) -> Iterator[Puzzle]:
    """Check the arguments now, and make the puzzles as they are asked for."""
    return Stream(recipe, count, total_time, options, executor).puzzles()


class Stream:
    """``count`` is for each part of the recipe."""

    def __init__(
        self,
        recipe: Recipe,
        count: int,
        total_time: float | None,
        options: Options,
        executor: Executor | None,
    ) -> None:
        self._recipe, self._count = recipe, number_within(count, "count", 0)
        self._seconds = FOREVER if total_time is None else check_seconds(total_time, "total_time")
        self._workshop = Workshop(options, Deadline(self._seconds), executor)
        self._seen: set[bytes] = set()  # of the part at hand
        self._lottery: Lottery | None = None
        self._survey_cost = None
        if recipe.given:
            from .lottery import survey_cost

            self._survey_cost = survey_cost(recipe, options.engine)

    @property
    def longest(self) -> int | None:
        """The longest length that the given board has, if that has come to be known."""
        return self._lottery.longest if self._lottery else None

    def puzzles(self) -> Iterator[Puzzle]:
        """Make them. The total time starts with the first."""
        self._workshop.deadline.start(self._seconds)
        for part in self._recipe.parts():
            self._seen.clear()
            if not (self._wants_more() and (yield from self._puzzles_of(part))):
                return

    def _puzzles_of(self, part: Recipe) -> Generator[Puzzle, None, bool]:
        """Returns whether longer ones may be found."""
        if self._survey_cost is not None and not self._lottery:
            yield from self._dealt(part, self._survey_cost)
            if self._wants_more():
                from .lottery import Lottery

                self._lottery = Lottery(self._recipe, _least(part), self._count, self._workshop)
        if self._lottery:
            yield from self._unseen(self._lottery.winners(part))
            if self._lottery.missed_none(part):
                return _least(part) < (self.longest or 0)
        return (yield from self._dealt_or_improved(part)) if self._wants_more() else True

    def _dealt(self, part: Recipe, survey_cost: float) -> Iterator[Puzzle]:
        """Plain deals, which are uniform too, for as long as they promise to be quicker."""
        work = 0
        with closing(self._attempts(part, may_improve=False)) as attempts:
            for found in attempts:
                yield from self._unseen(found.puzzles)
                work, have = work + found.work, len(self._seen)
                # Where none has turned up yet, they are likely to be far rarer than one in `work`.
                if have == self._count or work * (self._count - have) > survey_cost * (have + 0.1):
                    return

    def _dealt_or_improved(self, part: Recipe) -> Generator[Puzzle, None, bool]:
        prospects = Prospects(_least(part), is_patient=self._seconds != FOREVER)
        everything: list[Puzzle] | None = None
        with closing(self._attempts(part, may_improve=True)) as attempts:
            for found in attempts:
                before = len(self._seen)
                yield from self._unseen(found.puzzles)
                prospects.note(found, len(self._seen) > before)
                if len(self._seen) == self._count:
                    return True
                if prospects.call_for_a_census():
                    everything = self._everything(part, varied=prospects.climbs > 0)
                if prospects.are_gone() or (
                    everything is not None and len(everything) < self._count
                ):
                    break
        yield from self._unseen(everything or ())
        return bool(self._seen) or not prospects.fall_short()

    def _attempts(self, part: Recipe, may_improve: bool) -> Generator[Found, None, None]:
        work = partial(attempt, part, self._count, may_improve, self._workshop.deadline)
        return self._workshop.map(work, itertools.count())

    def _wants_more(self) -> bool:
        return len(self._seen) < self._count and self._workshop.is_open()

    def _everything(self, part: Recipe, varied: bool) -> list[Puzzle] | None:
        """All the puzzles that there are to find, if the board is tiny."""
        if (candidates := census(part, varied)) is None:
            return None
        return fitting(candidates, part, self._workshop.deadline, self._workshop.options)

    def _unseen(self, puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
        for puzzle in puzzles:
            robots: object = dict(puzzle.robots)
            if self._survey_cost is not None:  # as in a survey, the helpers' names do not count
                robots = sorted((name == puzzle.lead, at) for name, at in puzzle.robots.items())
            pieces = repr((robots, puzzle.target, puzzle.lead)).encode()
            digest = blake2b(puzzle.board.cells + pieces, digest_size=12).digest()
            if digest not in self._seen and len(self._seen) < self._count:
                self._seen.add(digest)
                yield puzzle


def _least(part: Recipe) -> int:
    return part.lengths[0] if part.lengths else 0
