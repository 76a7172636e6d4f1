"""Make puzzles of a chosen length. `generate`, the page and the environment all use `Stream`.

It deals at random and keeps what fits. Where that is too slow, it samples from a given board's
surveys, or lengthens deals by hill climbing, or on a tiny board lists every deal.
"""

import itertools
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from math import sqrt

from ..engines.options import FOREVER, Options, check_seconds
from ..engines.task import FOUND, OUT_OF_MEMORY, OUT_OF_STATES, OUT_OF_TIME
from ..model.board import Board
from ..model.errors import PuzzleError, counted, number_within
from ..model.puzzle import Puzzle
from .attempts import Attempt, Budget, Found, Runner, cut_off, mostly_gave_up
from .deals import every_deal, fingerprint
from .recipe import Recipe
from .sampling import Sample, survey_work

_MOST_FRUITLESS = 2000  # Attempts in a row that give nothing new.
_LIST_AFTER, _LIST_AFTER_FRUITLESS = 128, 32  # Attempts before a tiny board's deals are listed.
_MOST_GIVEN_UP, _MOST_CUT_OFF = 32, 1000  # Searches that give up before any is solved, or any fits.
_LARGEST_CHUNK = 16  # A thread gets up to this many attempts at a time, if each wants one puzzle.
_FEWEST_CLIMBS = 3
# After n climbs, the longest length found grew by less than 4 / sqrt(n) of itself in hundreds
# more, on nine kinds of board. This leaves a margin.
_GROWTH = 6
_NEAR, _NEAR_PATIENCE = 1.5, 30
_CAUSES = {
    OUT_OF_MEMORY: "ran out of memory (--max-memory)",
    OUT_OF_TIME: "ran out of time (--timeout)",
    OUT_OF_STATES: "reached the cap on states",
}


def generate(
    *,
    count: int = 1,
    length: int | tuple[int, int] | range | str | None = None,
    each: bool = False,
    unique: bool = False,
    seed: int | str | None = None,
    board: str = "classic",
    size: tuple[int, int] | str | None = None,
    on: Board | Puzzle | None = None,
    target: str | None = None,
    robots: int | None = None,
    min_robots: int | None = None,
    max_robots: int | None = None,
    rule: str | None = None,
    limit: int | None = None,
    rebound: bool = True,
    also: Mapping[str, Sequence[int]] | None = None,
    sides: str = "AB",
    diagonals: bool = True,
    total_time: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    engine: str = "auto",
) -> Iterator[Puzzle]:
    """Lazily yield ``count`` puzzles, each with its optimum in ``meta["length"]``.

    No puzzle is a rotation, reflection or renaming of another. ``length`` is a number or an
    inclusive ``(least, most)``, and ``each`` asks for ``count`` of every length, shortest first. A
    ``unique`` puzzle has one distinct solution. Every shortest solution moves at least
    ``min_robots`` robots, and some shortest solution at most ``max_robots``. With any of these,
    ``meta`` also has the simplest ``"solution"``, its ``"robots_moved"`` and the number of
    ``"distinct"`` solutions. With none the deals are unfiltered: an unsolvable one has the length
    ``None``, and one too hard to settle has a ``"lower_bound"`` in place of a length.

    ``board`` is ``"classic"`` (those ``sides`` of the game's tiles, of which D has ``diagonals``),
    or ``"walls"`` or ``"contest"`` (blocks) of any ``size``, as ``(width, height)``. ``on`` deals
    on one board instead, for any of its targets or for one ``target`` such as ``"blue triangle"``.
    By default there are 4 ``robots`` and the ``rule`` is ``"plain"``, but a puzzle given as ``on``
    brings its own robots and rules, apart from its limit.

    One seed gives one list, whatever ``jobs`` is. The list ends early when ``total_time`` seconds
    run out, or no more can be found.
    """
    recipe = Recipe(
        length=length, seed=seed, board=board, size=size, robots=robots, min_robots=min_robots,
        rule=rule, limit=limit, rebound=rebound, also=also, sides=sides, diagonals=diagonals,
        each=each, unique=unique, max_robots=max_robots, on=on, target=target,
    )  # fmt: skip
    options = Options(timeout, max_memory, engine, jobs)
    return iter(Stream(recipe, count, options, total_time, executor))


class Stream:
    """An iterable of ``count`` distinct puzzles for each part of a recipe.

    The arguments are checked at once, and the total time starts with the iteration. ``reserve``
    is for `one_for_each`: if surveys show that fewer puzzles than that exist, all are remembered.
    """

    def __init__(
        self,
        recipe: Recipe,
        count: int,
        options: Options,
        total_time: float | None = None,
        executor: Executor | None = None,
        reserve: int = 0,
    ) -> None:
        seconds = FOREVER if total_time is None else check_seconds(total_time, "total_time")
        budget = Budget(recipe.width * recipe.height, options, seconds)
        self.runner = Runner(options, budget, executor)
        self._recipe, self._count, self._reserve = recipe, number_within(count, "count", 0), reserve
        self._survey_work = survey_work(recipe, options.engine)
        self._all: list[Puzzle] = []  # Every puzzle of the last part, if they are known.
        self._seen: set[bytes] = set()  # The fingerprints of the current part's puzzles.
        self._sample: Sample | None = None
        self._summary = ""  # What dealing came to, if it was stopped although more may exist.
        self.may_find_more = False  # With a total time, dealing would have gone on.

    def __iter__(self) -> Iterator[Puzzle]:
        self.runner.budget.start()
        for part in self._recipe.parts():
            self._seen.clear()
            if not (self._wants_more() and (yield from self._puzzles_of(part))):
                return

    def one_for_each(self, seeds: list[int], options: Options) -> list[Puzzle]:
        """Return a puzzle for each seed, which depends on that seed alone. They may repeat.

        Call this after the iteration has shown that puzzles exist, as it takes a long time to fail.
        """
        if self._all:
            return [self._all[seed % len(self._all)] for seed in seeds]
        may_climb = self._survey_work is None or self._sample is not None
        kind = partial(Attempt.deal, wanted=1, may_climb=may_climb)
        runner, puzzles = Runner(options, self.runner.budget, None), dict[int, Puzzle]()
        for number in range(_MOST_FRUITLESS):
            if not (missing := [seed for seed in seeds if seed not in puzzles]):
                return [puzzles[seed] for seed in seeds]
            numbers = [seed * _MOST_FRUITLESS + number for seed in missing]
            results = runner.map(self._recipe, kind, numbers, _LARGEST_CHUNK)
            for seed, found in zip(missing, results, strict=True):
                puzzles.update((seed, puzzle) for puzzle in found.puzzles)
        raise PuzzleError(f"no puzzle turned up in {_MOST_FRUITLESS:,} rounds of deals")

    def explain(self) -> list[str]:
        """List what is known of why puzzles are missing, as clauses for a message."""
        sample, searches = self._sample, self.runner.searches
        clauses = [
            f"{searches[status]:,} of {searches.total():,} searches {cause}"
            for status, cause in _CAUSES.items()
            if searches[status]
        ]
        if sample and sample.failure in _CAUSES and not self.runner.is_over():
            clauses.append(f"a survey {_CAUSES[sample.failure]}")
        if sample and sample.surveyed:
            if sample.failure:
                where = f"for the first {sample.surveyed} of {len(self._recipe.targets)} targets"
            elif self._recipe.has_every_target:
                where = "on this board"
            elif sample.surveyed == 1:
                where = "for this target"
            else:
                where = f"for these {sample.surveyed} targets"
            longest = f"the longest {where} has {counted(sample.longest, 'move')}"
            clauses.append(longest if sample.longest else f"no position {where} has a solution")
        return clauses + [self._summary] * bool(self._summary)

    def _puzzles_of(self, part: Recipe) -> Generator[Puzzle, None, bool]:
        """Yield the puzzles of one part, and return whether to go on to the next length."""
        least = part.lengths[0] if part.lengths else 0
        if self._survey_work is not None and not self._sample:
            yield from self._deal_while_quicker(part, self._survey_work)
            if self._wants_more():
                most = max(self._count, self._reserve)
                self._sample = Sample(self._recipe, least, most, self.runner)
        if self._sample:
            yield from self._unseen(sampled := self._sample.puzzles(part))
            if self._sample.is_whole(part):
                self._all = sampled if len(sampled) < self._reserve else []
                return least < self._sample.longest
        if not self._wants_more():
            return True
        history = _History(least, self.runner.budget.patience)
        yield from self._deal_and_climb(part, history)
        return bool(self._seen) or history.record >= least or self._has_longer(part, history)

    def _deal_while_quicker(self, part: Recipe, work_to_survey: float) -> Iterator[Puzzle]:
        """Yield plain deals, which are uniform too, while that promises to beat surveying."""
        work = 0
        with closing(self._attempts(part, may_climb=False)) as attempts:
            for found in attempts:
                yield from self._unseen(found.puzzles)
                work, have = work + found.work, len(self._seen)
                # Where none has turned up yet, they are likely to be far rarer than one in `work`.
                is_slower = work * (self._count - have) > work_to_survey * (have + 0.1)
                if (
                    have == self._count
                    or is_slower
                    or mostly_gave_up(self.runner.searches, _MOST_GIVEN_UP)
                ):
                    return

    def _deal_and_climb(self, part: Recipe, history: "_History") -> Iterator[Puzzle]:
        """Yield deals and climbs until there are enough, or more seem not to be coming."""
        listed: Found | None = None
        has_tried_listing = False
        with closing(self._attempts(part, may_climb=True)) as attempts:
            for found in attempts:
                before = len(self._seen)
                yield from self._unseen(found.puzzles)
                if len(self._seen) == self._count:
                    return
                history.add(found, is_new=len(self._seen) > before)
                if history.is_slow() and not has_tried_listing:
                    has_tried_listing, listed = True, self._list_all(part, history.climbs > 0)
                if listed and len(listed.puzzles) < self._count:
                    if not listed.puzzles and listed.work > history.patience:
                        self._stop(history, lost_patience=True)
                    break
                if history.is_hopeless():
                    self._stop(history, lost_patience=not self._seen)
                    break
        self._all = listed.puzzles if listed else []
        yield from self._unseen(self._all)

    def _stop(self, history: "_History", lost_patience: bool) -> None:
        """Record why dealing was stopped. Only a total time makes the patience endless."""
        self._summary = history.summary()
        self.may_find_more = lost_patience and bool(self._summary) and history.patience != FOREVER

    def _list_all(self, part: Recipe, mutated: bool) -> Found | None:
        """Find every puzzle that fits, or return None unless the board is tiny."""
        if (puzzles := every_deal(part, mutated)) is None:
            return None
        attempt = Attempt(part, self.runner.budget, self.runner.options.replace(jobs=1))
        found = attempt.perform(Attempt.sift, puzzles)
        self.runner.searches.update(found.searches)
        return found

    def _has_longer(self, part: Recipe, history: "_History") -> bool:
        """Whether to go on after a length that nothing reached.

        If no deal was solved at all, they may all be too long. One attempt at any length tells.
        """
        if history.record or part is self._recipe:
            return False
        any_length = part.replace(lengths=self._recipe.lengths)
        with closing(self._attempts(any_length, may_climb=False)) as attempts:
            return any(found.searches[FOUND] for found in itertools.islice(attempts, 1))

    def _attempts(self, part: Recipe, may_climb: bool) -> Generator[Found, None, None]:
        kind = partial(Attempt.deal, wanted=self._count, may_climb=may_climb)
        return self.runner.map(part, kind, itertools.count())

    def _wants_more(self) -> bool:
        return len(self._seen) < self._count and not self.runner.is_over()

    def _unseen(self, puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
        for puzzle in puzzles:
            if len(self._seen) < self._count and (key := fingerprint(puzzle)) not in self._seen:
                self._seen.add(key)
                yield puzzle


class _History:
    """The results of the attempts at one length, which say when to stop. The clock never does.

    With endless ``patience``, nothing is given up on an estimate.
    """

    def __init__(self, least: int, patience: float) -> None:
        self.patience = patience
        self.climbs = self.record = 0  # The record is the greatest length that was reached.
        self._least = least
        self._attempts = self._fruitless = self._ties = self._work = 0
        self._searches = Counter[int]()
        self._has_found = False

    def add(self, found: Found, is_new: bool) -> None:
        """Take in one more attempt. ``is_new`` says that it gave a puzzle not seen before."""
        self._attempts += 1
        self._fruitless = 0 if is_new else self._fruitless + 1
        self._has_found |= bool(found.puzzles)
        self._work += found.work
        self._searches.update(found.searches)
        self.climbs += found.climbed_to > 0
        length = self._least if found.puzzles else found.climbed_to
        self._ties = 0 if length > self.record else self._ties + (0 < length == self.record)
        self.record = max(self.record, length)

    def is_slow(self) -> bool:
        """Whether it has become worth seeing if there are enough puzzles at all."""
        is_late = self._attempts >= _LIST_AFTER or self._fruitless >= _LIST_AFTER_FRUITLESS
        return is_late or (not self._has_found and self._work > self.patience / 4)

    def is_hopeless(self) -> bool:
        """Whether it is time to stop."""
        if self._fruitless >= _MOST_FRUITLESS:
            return True
        if self._has_found or self.patience == FOREVER:
            return False
        if (
            mostly_gave_up(self._searches, _MOST_GIVEN_UP)
            or cut_off(self._searches) >= _MOST_CUT_OFF
        ):
            return True
        # A length that is not far above the record may well exist, and deserves a longer search.
        if self._work > self.patience * (
            _NEAR_PATIENCE if self._least <= _NEAR * self.record else 1
        ):
            return True
        if self.climbs < _FEWEST_CLIMBS or self._least <= self.record + 1:
            return False
        evidence = self.climbs + self._ties**2 / 4  # A record that is often tied is a ceiling.
        return self._least > self.record * (1 + _GROWTH / sqrt(evidence))

    def summary(self) -> str:
        """Say what the attempts came to, unless the searches' budgets explain it."""
        if mostly_gave_up(self._searches, 1):
            return ""
        if self._has_found or self.record >= self._least:
            return f"the last {counted(self._fruitless, 'round')} of deals gave no new one"
        if self.record:
            return f"the longest that turned up has {counted(self.record, 'move')}"
        if self._searches[FOUND]:
            return "no deal passed the filters"
        return "no deal had a solution as short as that"
