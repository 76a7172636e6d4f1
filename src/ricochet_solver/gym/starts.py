"""Where episodes start: in the generator's puzzles, in given ones, or anywhere on one board.

Every episode has a random 64-bit key, and its start depends on that key alone. So a member of a
vector environment has the same episodes whatever the other members do.
"""

from collections.abc import Sequence
from contextlib import suppress
from inspect import signature
from random import Random
from time import process_time
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from ..arrays.labels import GAVE_UP, Labels, label_task, length_of
from ..arrays.rows import Rows, cell_pairs
from ..batch.pool import Pool, start_threads
from ..engines import run
from ..engines.options import FOREVER, Options
from ..engines.task import Task
from ..formats import FORMATS, parse
from ..generator import Stream, generate
from ..generator.attempts import WORK_A_SECOND, Budget
from ..generator.deals import deal
from ..generator.recipe import Recipe, floor_of
from ..model.cells import items_of
from ..model.errors import MAX_LIMIT, PuzzleError, counted, quote
from ..model.puzzle import Puzzle, check_puzzle
from ..model.result import SOLVED
from ..solve import Problem
from ..surveys import SECONDS_A_BYTE, Survey, memory_needed, obstacle
from .observations import Planes

Keys = NDArray[np.uint64]
Cells = NDArray[np.int32]  # A row has the cell of each robot.

KEY_STEP = np.uint64(0x9E3779B97F4A7C15)  # SplitMix64 adds this to its state for each number.
# The arguments of `generate` that describe one puzzle.
_FOR_DEALS = {*signature(generate).parameters} & {*signature(Recipe).parameters} - {"each", "seed"}
_FEW_PUZZLES = 2048  # If a board has fewer of a length, they are listed once and not dealt.
_RARE_DRAWS = 4096  # A length that comes up less than twice in this many draws is rare.
_MOST_DRAWS = 1 << 16  # If none of this many fits and there is no survey, the length is refused.
_LARGEST_BATCH = 1 << 14  # This many draws stay in the processor's cache.
_CHEAP_DRAWS = 256  # Looking this many up in a survey costs little more than one.
_ROWS_FOR_THREADS = 256
_MANY_ENVIRONMENTS = 64  # This many repay a large survey within some thousand steps.
_SMALL_SURVEY = 32 << 20  # One of this many bytes takes a tenth of a second.
_QUICK_SEARCH = 2e-4  # This many seconds are no longer than the rest of a step.

# Environments on one board share its survey, for as long as any of them lives.
_surveys: WeakValueDictionary[object, Survey] = WeakValueDictionary()


class Starts(NamedTuple):
    """Puzzles, or the robots' cells in the source's ``example``; and the optimum of each."""

    positions: Sequence[Puzzle] | Cells
    lengths: NDArray[Any]


class Generated:
    """A new puzzle from the generator each time. ``recipe`` has arguments of `generate`."""

    def __init__(self, recipe: dict[str, Any], options: Options) -> None:
        if unknown := recipe.keys() - _FOR_DEALS:
            hint = ": give it to reset()" if min(unknown) == "seed" else ""
            raise PuzzleError(f"the environment has no option {quote(min(unknown))}{hint}")
        if isinstance(recipe.get("on"), str):
            recipe = recipe | {"on": read_puzzle(recipe["on"], None)}
        self._recipe, self._options = recipe, options
        self._streams: dict[range, Stream] = {}
        checked = Recipe(**recipe)
        self.example = deal(checked, Random(0))
        self.planes = Planes([self.example], checked.diagonals)

    def starts(self, keys: Keys, lengths: range) -> Starts:
        """Return a start for each key, whose optimum is among the lengths."""
        if lengths not in self._streams:
            # One try with a fixed seed tells whether there are any, so no later episode can fail.
            recipe = Recipe(length=lengths, seed=0, labels=False, **self._recipe)
            stream = Stream(recipe, 1, _for_rows(self._options, 1), reserve=_FEW_PUZZLES)
            if not list(stream):
                cause = f"no puzzle of {_in_words(lengths)} could be dealt"
                raise PuzzleError("; ".join([cause, *stream.explain()]))
            self._streams[lengths] = stream
        options = _for_rows(self._options, len(keys))
        puzzles = self._streams[lengths].one_for_each(keys.tolist(), options)
        return Starts(puzzles, np.array([puzzle.meta["length"] for puzzle in puzzles]))


class Listed:
    """The given puzzles as they are, each as likely as another."""

    def __init__(self, puzzles: list[Puzzle], options: Options) -> None:
        if not puzzles:
            raise PuzzleError("puzzles is empty")
        self._puzzles, self.example, self.planes = puzzles, puzzles[0], Planes(puzzles)
        lengths = optima(puzzles, options)
        self._order = np.argsort(lengths, kind="stable")
        self._lengths = lengths[self._order]

    def starts(self, keys: Keys, lengths: range) -> Starts:
        """Return a start for each key, whose optimum is among the lengths."""
        first, end = self._lengths.searchsorted([lengths.start, lengths.stop])
        if first == end:
            raise PuzzleError(f"none of the puzzles takes {_in_words(lengths)}")
        picks = first + (keys % int(end - first)).astype(np.intp)
        return Starts([self._puzzles[i] for i in self._order[picks]], self._lengths[picks])


class OneBoard:
    """One puzzle with its robots anywhere. All positions of the lengths are equally likely.

    This is rejection sampling, as in the generator, but on arrays: a key stands for an endless
    sequence of random positions, and its start is the first that fits. The positions of rare
    lengths are listed from the survey instead. The survey also gives the distances in mid-episode.
    ``use_survey`` may be ``None``, to have one where it pays and fits the memory.
    """

    def __init__(self, puzzle: Puzzle, count: int, use_survey: object, options: Options) -> None:
        self.example, self.planes, self._options = puzzle, Planes([puzzle]), options
        if use_survey not in (None, True, False):
            raise PuzzleError(f"survey must be True, False or None, not {quote(use_survey)}")
        if use_survey and (cause := obstacle(puzzle)):
            raise PuzzleError(cause)
        self._task = Problem(puzzle, options.engine).task._replace(limit=None)
        self._pairs, self._budget = cell_pairs(puzzle), Budget(len(puzzle.board.cells), options)
        floor = sorted({*floor_of(puzzle.board), *puzzle.robots.values()})
        self._floor = np.array([row * puzzle.width + column for row, column in floor], np.int32)
        self._lengths, self._drawn, self._fitted = range(0), 0, 0
        self._rare: Starts | None = None

        self.survey: Survey | None = None
        self._may_survey = self._must_survey = bool(use_survey)
        self._seconds_before_survey = 0.0  # Slow searches may take this long first.
        if use_survey is None and self._task.engine != "python" and not obstacle(puzzle):
            size = memory_needed(puzzle, options.engine)
            self._may_survey = size <= options.max_memory
            if count < _MANY_ENVIRONMENTS and size > _SMALL_SURVEY:
                self._seconds_before_survey = size * SECONDS_A_BYTE

    def starts(self, keys: Keys, lengths: range) -> Starts:
        """Return a start for each key, whose optimum is among the lengths."""
        if (limit := self.example.limit) is not None:
            if limit < lengths.start:
                raise PuzzleError(f"the length is {_in_words(lengths)}, but the limit is {limit}")
            lengths = lengths[: limit - lengths.start + 1]
        if lengths != self._lengths:
            self._rare, self._lengths = self._probe(lengths), lengths
        return self._pick(keys, self._rare) if self._rare else self._draw(keys)

    def distances(
        self, rows: NDArray[np.intp], robots: Cells, axes: Any, headings: Any, first_moves: bool
    ) -> Labels:
        """Label some rows in mid-episode, given the robots' axes so far and last directions."""
        axes = axes.take(rows, axis=0) if self._task.unused_axes else None
        headings = headings.take(rows, axis=0) if self._task.headings else None
        return self._label(self._task, robots.take(rows, axis=0), first_moves, axes, headings)

    def _label(
        self, task: Task, robots: Cells, first_moves: bool, axes: Any = None, headings: Any = None
    ) -> Labels:
        if self._seconds_before_survey <= 0 and (survey := self._get_survey()):
            return survey.label(self._pairs.take(robots, axis=0), first_moves, turned=axes)
        began, rows = process_time(), Rows.of(task, robots, axes, headings)
        labels = label_task(task, rows, first_moves, _for_rows(self._options, len(robots)))
        self._seconds_before_survey -= max(process_time() - began - _QUICK_SEARCH * len(robots), 0)
        return labels

    def _try(self, keys: Keys, first: int, size: int, lengths: range) -> tuple[Cells, Any, Any]:
        """Return some draws of each key, their lengths, and for each key which of them fit."""
        count, cells = self.planes.robots, len(self._floor)
        pairs = (count + 1) // 2  # The two halves of a random number place two robots.
        steps = np.arange(first * pairs, (first + size) * pairs, dtype=np.uint64) * KEY_STEP
        halves = mix(keys[:, None] + steps).view(np.uint32).reshape(-1, 2 * pairs)
        # Each robot takes the nth of the cells that the robots before it have left.
        picks = halves.T[:count].astype(np.int64, order="C")
        picks *= cells - np.arange(count)[:, None]
        picks >>= 32
        for i in reversed(range(count - 1)):
            picks[i + 1 :] += picks[i + 1 :] >= picks[i]
        robots = np.ascontiguousarray(self._floor.take(picks).T)
        task = self._task._replace(limit=lengths[-1], max_states=self._budget.small_cap)
        found = self._label(task, robots, False).lengths.astype(np.int32)
        fits = (found >= lengths.start) & (found < lengths.stop)
        self._drawn += len(fits)
        self._fitted += int(np.count_nonzero(fits))
        return robots, found, fits.reshape(len(keys), size)

    def _draw(self, keys: Keys) -> Starts:
        """Find each key's first draw that fits. The batches' sizes affect only the speed."""
        starts = np.empty((len(keys), self.planes.robots), np.int32)
        optima, left, first = np.empty(len(keys), np.int32), np.arange(len(keys)), 0
        while len(left):
            mean_wait = self._drawn // self._fitted
            cheap = min(_CHEAP_DRAWS // len(left), 8 * mean_wait) if self.survey else 0
            size = max(min(mean_wait // 4, _LARGEST_BATCH // len(left)), cheap, 1)
            robots, lengths, fits = self._try(keys[left], first, size, self._lengths)
            draws = fits.argmax(axis=1) + np.arange(0, fits.size, size)
            starts[left], optima[left] = robots.take(draws, axis=0), lengths[draws]
            left, first = left[~fits.take(draws)], first + size
        return Starts(starts, optima)

    def _probe(self, lengths: range) -> Starts | None:
        """See from a fixed key how common the lengths are. If rare, return all their positions."""
        self._lengths, self._drawn, self._fitted, gave_up = range(0), 0, 0, 0
        deadline = process_time() + self._budget.patience / WORK_A_SECOND
        while self._fitted < 2:
            if self._drawn >= _RARE_DRAWS and (survey := self._get_survey()):
                return self._list(survey, lengths)
            if self._drawn >= _MOST_DRAWS or (process_time() > deadline and not self.survey):
                break
            key, size = np.zeros(1, np.uint64), 1 + self._drawn // 4
            gave_up += (self._try(key, self._drawn, size, lengths)[1] == GAVE_UP).sum()
        if not self._fitted:
            tried = f"{self._drawn:,} random positions on this board"
            cause = f"; {gave_up:,} searches ran out of time, memory or states" if gave_up else ""
            raise PuzzleError(f"none of {tried} was solved in {_in_words(lengths)}{cause}")
        return None

    def _list(self, survey: Survey, lengths: range) -> Starts:
        counts = survey.counts[lengths.start : lengths.stop]
        if not any(counts):
            cause = f"the most is {survey.longest}" if survey.longest else "none has a solution"
            raise PuzzleError(f"no position takes {_in_words(lengths)} to this target: {cause}")
        cells = [
            np.array(survey.positions(length, range(count)), dtype=np.int32)
            for length, count in zip(lengths, counts, strict=False)
            if count
        ]
        return Starts(np.concatenate(cells), np.repeat(lengths[: len(counts)], counts))

    def _pick(self, keys: Keys, rare: Starts) -> Starts:
        """Pick from a survey's positions, which have the lead first and the helpers in order."""
        picks, count = keys % len(rare.lengths), self.planes.robots
        ranks = mix(keys[:, None] + np.arange(count, dtype=np.uint64) * KEY_STEP)
        if self.example.lead is not None:
            ranks[:, self._task.lead] = 0
        # A robot's random rank says which of the position's cells it gets.
        columns = ranks.argsort(axis=1).argsort(axis=1)
        return Starts(np.asarray(rare.positions)[picks[:, None], columns], rare.lengths[picks])

    def _get_survey(self) -> Survey | None:
        if self.survey is None and self._may_survey:
            puzzle, task = self.example, self._task
            key = puzzle.board, len(task.robots), task.target, task.lead, puzzle.rule
            survey = _surveys.get(key) or Survey(puzzle, self._options.replace(timeout=FOREVER))
            if survey.status == SOLVED:
                self.survey = _surveys[key] = survey
            elif self._must_survey:
                needs = (survey.needs >> 20) + 1
                raise PuzzleError(f"the survey ran out of memory: it needs {needs}M or more")
            self._may_survey, self._seconds_before_survey = survey.status == SOLVED, 0.0
        return self.survey

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"survey": None}


def mix(states: Keys) -> Keys:
    """Turn states of the random generator SplitMix64 into its numbers."""
    numbers = states ^ states >> np.uint64(30)
    numbers *= np.uint64(0xBF58476D1CE4E5B9)
    numbers ^= numbers >> np.uint64(27)
    numbers *= np.uint64(0x94D049BB133111EB)
    numbers ^= numbers >> np.uint64(31)
    return numbers


def read_puzzle(value: object, rule: str | None) -> Puzzle:
    """Read a puzzle or its text, and give it the ``rule``. A game ID or dump is otherwise plain."""
    if isinstance(value, str):
        for name in (name for name, format in FORMATS.items() if format.rule == "turn"):
            with suppress(PuzzleError):
                return parse(value, format=name).replace(rule=rule or "plain")
    puzzle = parse(value) if isinstance(value, str) else check_puzzle(value)
    return puzzle if rule in (None, puzzle.rule) else puzzle.replace(rule=rule)


def read_puzzles(values: object, rule: str | None) -> list[Puzzle]:
    """Read a list of puzzles or texts, as `read_puzzle` does."""
    return [read_puzzle(value, rule) for value in items_of(values, "puzzles")]


def optima(puzzles: Sequence[Puzzle], options: Options) -> NDArray[np.int32]:
    """Solve puzzles of one size. One that is solved already or has no solution gets 0."""
    cap = Budget(len(puzzles[0].board.cells), options).small_cap
    tasks = [Problem(puzzle, options.engine).task._replace(max_states=cap) for puzzle in puzzles]
    lengths = search_each(tasks, False, options).lengths.astype(np.int32)
    if GAVE_UP in lengths:
        cause = "ran out of time or memory"
        if cap:
            cause = f"gave up after {cap:,} states: set timeout to let it go on"
        raise PuzzleError(f"puzzle {lengths.argmin()}: the search {cause}")
    return lengths.clip(0)


def search_each(tasks: list[Task], first_moves: bool, options: Options) -> Labels:
    """Label tasks that need have nothing in common but their number of robots."""
    if first_moves:
        alone = options.replace(jobs=1)
        rows = [Rows.of(task, np.array([task.robots], dtype=np.int32)) for task in tasks]
        labels = [label_task(task, row, True, alone) for task, row in zip(tasks, rows, strict=True)]
        return Labels(*map(np.concatenate, zip(*labels, strict=True)))
    options = _for_rows(options, len(tasks))
    with Pool(run, options) as pool:
        if options.jobs > 1 and all(task.engine != "python" for task in tasks):
            pool.workers = start_threads(options)
        lengths = [length_of(outcome) for outcome in pool.map(tasks)]
    return Labels(np.array(lengths, dtype=np.int16), None)


def _for_rows(options: Options, count: int) -> Options:
    """Return the options for this many searches at once. A few do not repay starting threads."""
    return options if count >= _ROWS_FOR_THREADS else options.replace(jobs=1)


def _in_words(lengths: range) -> str:
    if lengths[-1] == MAX_LIMIT:
        return f"{counted(lengths[0], 'move')} or more"
    return counted(lengths[0], "move") if len(lengths) == 1 else f"{lengths[0]}-{lengths[-1]} moves"
