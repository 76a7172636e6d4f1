"""Sample puzzles uniformly from the surveys of a given board.

Only one target's survey fits in memory at a time, so this is bottom-k sampling: every position of
every target has a random priority, and the lowest priorities among the positions that fit are
kept. A survey's priorities are drawn lazily, lowest first, until they are too high to be kept.
"""

from bisect import insort
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import closing
from heapq import merge
from math import inf
from operator import itemgetter
from random import Random

from ..engines import choose_engine
from ..model.puzzle import Puzzle
from ..model.result import SOLVED
from ..model.round import rule_matters
from ..surveys import Survey, count_positions, obstacle
from .attempts import PYTHON_SLOWDOWN, Attempt, Runner
from .deals import deal, deal_robots, fingerprint
from .recipe import Recipe

_POSITIONS_A_STATE = 30  # A compiled survey does this many in the time of a search's one state.
_MOST_WORK, _MOST_PYTHON_WORK = 700_000_000, 200_000_000  # Each is about a minute of surveys.
_MOST_MISFITS = 5000  # This many in a row end the sampling of one target.
_FIRST_BATCH = 256

# Whether a robot starts on the target, which is the last resort; and then the random number.
Priority = tuple[bool, float]


def survey_work(recipe: Recipe, engine: str) -> float | None:
    """Estimate the work of surveying every target, or return None if they cannot be surveyed."""
    if not (recipe.given and recipe.lengths) or obstacle(puzzle := deal(recipe, Random(0))):
        return None
    positions = count_positions(puzzle.replace(lead=recipe.names[0])) * len(recipe.targets)
    if choose_engine("layered" if engine == "packed" else engine, puzzle) == "python":
        work, most = positions * PYTHON_SLOWDOWN, _MOST_PYTHON_WORK
    else:
        work, most = positions // _POSITIONS_A_STATE, _MOST_WORK
    return work if work <= most else None


class Sample:
    """Up to ``count`` distinct puzzles for each part of a recipe, from ``shortest`` moves on.

    ``surveyed`` counts the targets whose surveys finished, and ``longest`` is the greatest length
    in those. ``failure`` is the engine's status for the survey that gave up, if one did.
    """

    def __init__(self, recipe: Recipe, shortest: int, count: int, runner: Runner) -> None:
        assert recipe.given
        self.surveyed = self.longest = 0
        self.failure: int | None = None
        self._count, self._runner = count, runner
        # These are by a part's lengths. A kept puzzle has its priority and fingerprint before it.
        self._kept = defaultdict[range | None, list[tuple[Priority, bytes, Puzzle]]](list)
        self._work = Counter[range | None]()
        self._cut_short: set[range | None] = set()
        for target, lead in recipe.targets:
            puzzle = deal_robots(recipe, recipe.given, target, lead, Random(0))
            survey = Survey(puzzle, runner.budget.within(runner.options))
            if survey.status != SOLVED:
                self.failure = survey.ended
                break
            self.surveyed, self.longest = self.surveyed + 1, max(self.longest, survey.longest or 0)
            for part in recipe.parts():
                assert part.lengths
                if part.lengths[0] >= len(survey.counts):
                    break
                if part.lengths[0] >= shortest:
                    self._draw(part, survey)
            del survey  # The next one needs as much memory.

    def puzzles(self, part: Recipe) -> list[Puzzle]:
        """List the puzzles that were drawn for a part, in random order."""
        return [puzzle for *_, puzzle in self._kept[part.lengths]]

    def is_whole(self, part: Recipe) -> bool:
        """Whether every position of the part's lengths had its chance."""
        return self.failure is None and part.lengths not in self._cut_short

    def _draw(self, part: Recipe, survey: Survey) -> None:
        """Let one survey's positions compete with the puzzles that are kept so far."""
        kept, misfits = self._kept[part.lengths], 0
        lowest = {key: priority for priority, key, _ in kept}
        priorities: deque[Priority] = deque()

        def is_low(priority: Priority) -> bool:
            return len(kept) < self._count or priority < kept[-1][0]

        def candidates() -> Iterator[tuple[Puzzle, int]]:
            assert part.lengths
            lengths = range(part.lengths[0], min(part.lengths.stop, len(survey.counts)))
            positions = (_by_priority(part, survey, length) for length in lengths)
            for number, puzzle, length in merge(*positions, key=itemgetter(0)):
                if not is_low((False, number)):
                    return
                is_covered = puzzle.target in puzzle.robots.values()
                if (is_covered and not part.covered) or (part.either_rule and rule_matters(puzzle)):
                    continue
                if is_low((is_covered, number)):
                    priorities.append((is_covered, number))
                    yield puzzle, length

        with closing(self._runner.map(part, Attempt.confirm, candidates())) as results:
            for found in results:
                # Threads run ahead, so some candidates are no longer low enough. Those count for
                # nothing, or the output would depend on how far the threads ran.
                if not is_low(priority := priorities.popleft()):
                    continue
                for puzzle in found.puzzles:
                    # Of a puzzle's rotations and reflections, the one of lowest priority stays.
                    if priority < lowest.get(key := fingerprint(puzzle), (True, inf)):
                        if key in lowest:
                            kept[:] = [entry for entry in kept if entry[1] != key]
                        lowest[key] = priority
                        insort(kept, (priority, key, puzzle), key=itemgetter(0))
                        del kept[self._count :]
                misfits = 0 if found.puzzles else misfits + 1
                self._work[part.lengths] += found.work
                is_futile = not kept and self._work[part.lengths] > self._runner.budget.patience / 4
                if is_futile or misfits == _MOST_MISFITS:
                    self._cut_short.add(part.lengths)
                    return
        if self._runner.is_over():
            self._cut_short.add(part.lengths)


def _by_priority(part: Recipe, survey: Survey, length: int) -> Iterator[tuple[float, Puzzle, int]]:
    """Yield a survey's positions of one length in random order, with their rising priorities.

    Priorities are exponential, so the gap to the lowest of n more is too, at n times the rate.
    """
    target, lead, total = survey.puzzle.target, survey.puzzle.lead, survey.counts[length]
    rng = Random(f"{part.seed}/{target}/{lead}/{length}")
    # A position of the vortex stands for more deals, as any of its robots might have been the lead.
    rate = part.robots if lead is None else 1
    helpers = [name for name in part.names if name != lead]
    number, size, seen = 0.0, _FIRST_BATCH, set[Puzzle]()
    while len(seen) < total:
        for puzzle in survey.sample(length, size, rng.getrandbits(64)):
            if puzzle not in seen:
                number += rng.expovariate(rate * (total - len(seen)))
                seen.add(puzzle)
                # A survey does not tell helpers apart, so their cells are shuffled here.
                cells = rng.sample([puzzle.robots[name] for name in helpers], len(helpers))
                robots = {**puzzle.robots, **dict(zip(helpers, cells, strict=True))}
                yield number, part.puzzle(puzzle.board, robots, target, lead), length
        size *= 4
