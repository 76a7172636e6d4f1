"""Episodes side by side, a row each: their moves, rewards and ends. Both environments use this."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays.labels import NO_SOLUTION, Labels
from ..arrays.steps import can_slide, slide, terrain_of
from ..engines.options import Options
from ..engines.task import ANY_ROBOT, NO_HEADING, Task
from ..generator.recipe import check_flag, read_lengths
from ..model.cells import BOTH_AXES
from ..model.errors import PuzzleError, counted, quote
from ..model.puzzle import Puzzle, check_rule
from ..solve import Problem
from .observations import Planes
from .starts import (
    KEY_STEP,
    Cells,
    Generated,
    Listed,
    OneBoard,
    Starts,
    mix,
    optima,
    read_puzzle,
    read_puzzles,
    search_each,
)

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

_NOWHERE = -1
_AHEAD = 16  # A row has up to this many starts drawn ahead.
_NO_LIMIT = np.iinfo(np.int32).max


class Rounds:
    """Many rounds at once, as arrays. For one round, the same rules are in `model.round.Round`.

    A slot holds a puzzle, apart from its robots' cells. Each row has a slot of its own, and one
    more slot has the ``shared`` puzzle, for the rows that start from cells alone.
    """

    def __init__(self, count: int, planes: Planes, shared: Puzzle, engine: str) -> None:
        self._planes, self._engine, self._width = planes, engine, shared.width
        slots, robots = count + 1, planes.robots
        self._puzzles: dict[int, tuple[Puzzle, Task]] = {}
        self._terrains = np.zeros((slots, len(shared.board.cells)), dtype=np.uint16)
        self._backgrounds = np.zeros((slots, *planes.shape), dtype=np.uint8)
        self._goals = np.zeros((slots, robots), dtype=np.int32)  # For each robot that may lead.
        self._further = np.zeros((slots, robots), dtype=np.int32)
        self._limits = np.zeros(slots, dtype=np.int32)
        self._first_axes = np.zeros((slots, 1), dtype=np.uint8)  # The plain rule counts both done.
        self._rebounds = np.zeros(slots, dtype=np.bool_)
        # These say whether any slot has had the feature, so that steps without it are quicker.
        self._has_diagonals = self._has_further = self._has_history = False

        self.slots = np.full(count, count, dtype=np.int32)
        self.robots = np.tile(np.array(self._fill_slot(count, shared).robots, np.int32), (count, 1))
        self.moves = np.zeros(count, dtype=np.int32)
        self.axes = np.full((count, robots), BOTH_AXES, dtype=np.uint8)
        self.headings = np.full((count, robots), NO_HEADING, dtype=np.int8)
        self.find_moves()

    def start(self, rows: Indices, starts: Sequence[Puzzle] | Cells) -> None:
        """Begin these rows afresh, with puzzles or with the robots' cells in the shared puzzle."""
        if isinstance(starts, np.ndarray):
            self.slots[rows], self.robots[rows] = len(self.robots), starts
        else:
            self.slots[rows] = rows
            for row, puzzle in zip(rows.tolist(), starts, strict=True):
                self.robots[row] = self._fill_slot(row, puzzle).robots
        self.moves[rows] = 0
        if self._has_history:
            self.axes[rows], self.headings[rows] = self._first_axes[self.slots[rows]], NO_HEADING

    def find_moves(self) -> None:
        """Mark every row's ``legal`` actions. Call this when robots have started or moved."""
        boards = self._terrains, self._width, self.slots
        self.legal = can_slide(*boards, self.robots, self._has_diagonals)
        if self._has_history:  # A direction XOR 2 is its opposite, which would be a rebound.
            self.legal &= (self.headings[..., None] ^ 2 != np.arange(4)).reshape(self.legal.shape)

    def move(self, rows: Indices, actions: NDArray[np.int32]) -> Indices:
        """Make those of the rows' actions that are moves, and return the rows that moved."""
        is_move: Flags = self.legal.take(rows * self.legal.shape[1] + actions)
        rows, actions = rows[is_move], actions[is_move]
        slots, movers = self.slots[rows], rows * self.robots.shape[1] + (actions >> 2)
        robots = self.robots.take(rows, axis=0)
        ends, ways, _ = slide(self._terrains, self._width, slots, robots, actions)
        self.robots.put(movers, ends)
        self.moves[rows] += 1
        if self._has_history:
            remembers = ~self._rebounds[slots]
            self.axes.reshape(-1)[movers] |= ways >> 2
            self.headings.put(movers[remembers], ways[remembers] & 3)
        return rows

    def are_solved(self) -> Flags:
        """Tell for each row whether it has met its puzzle's goal."""
        takes = self.robots == self._goals.take(self.slots, axis=0)
        if self._has_history:
            takes &= self.axes == BOTH_AXES
        solved = np.zeros(len(takes), dtype=np.bool_)
        solved[np.flatnonzero(takes) // takes.shape[1]] = True  # `any` is slow along a short axis.
        if self._has_further:
            further = self._further.take(self.slots, axis=0)
            solved &= ((further == self.robots) | (further == _NOWHERE)).all(axis=1)
        return solved

    def are_at_the_limit(self) -> Flags:
        """Tell for each row whether it has made all the moves that its puzzle allows."""
        return self.moves >= self._limits.take(self.slots)

    def observe(self) -> NDArray[np.uint8]:
        """Return a new array with every row's planes."""
        planes = self._backgrounds.take(self.slots, axis=0)
        self._planes.add_robots(planes, self.robots, self.axes, self.headings)
        return planes

    def task(self, row: int) -> Task:
        """Return what is left to solve in a row, with no limit."""
        task = self._puzzles[int(self.slots[row])][1]
        task = task._replace(robots=tuple(self.robots[row].tolist()))
        if task.unused_axes:
            task = task._replace(unused_axes=tuple((self.axes[row] ^ BOTH_AXES).tolist()))
        if task.headings:
            task = task._replace(headings=tuple(self.headings[row].tolist()))
        return task

    def position(self, row: int) -> Puzzle:
        """Return the position that a row has reached, as a fresh puzzle."""
        puzzle = self._puzzles[int(self.slots[row])][0]
        cells = [divmod(cell, self._width) for cell in self.robots[row].tolist()]
        return puzzle.replace(robots=dict(zip(puzzle.robots, cells, strict=True)))

    def _fill_slot(self, slot: int, puzzle: Puzzle) -> Task:
        task = Problem(puzzle, self._engine).task._replace(limit=None)
        self._puzzles[slot] = puzzle, task
        self._terrains[slot] = terrain_of(task)
        self._backgrounds[slot] = self._planes.background(puzzle)
        self._goals[slot] = self._further[slot] = _NOWHERE
        self._goals[slot, slice(None) if task.lead == ANY_ROBOT else task.lead] = task.target
        for robot, cell in task.also:
            self._further[slot, robot] = cell
        self._limits[slot] = _NO_LIMIT if puzzle.limit is None else puzzle.limit
        self._first_axes[slot] = 0 if task.unused_axes else BOTH_AXES
        self._rebounds[slot] = puzzle.rebound
        self._has_diagonals |= bool(task.diagonals)
        self._has_further |= bool(task.also)
        self._has_history |= bool(task.unused_axes or task.headings)
        return task


class Episodes:
    """The rounds with their starts, distances and rewards. docs/researchers.md has the keywords."""

    source: Generated | Listed | OneBoard

    def __init__(
        self,
        count: int,
        /,
        *,
        puzzle: Puzzle | str | None = None,
        puzzles: Iterable[Puzzle | str] | None = None,
        rule: str | None = None,
        length: object = None,
        reward: str = "sparse",
        dead_end_reward: float = -10.0,
        optimal_moves: bool = False,
        survey: bool | None = None,
        timeout: float | None = None,
        max_memory: int | str | None = None,
        engine: str = "auto",
        jobs: int | None = None,
        **recipe: Any,
    ) -> None:
        if reward not in ("sparse", "distance"):
            raise PuzzleError(f"reward must be sparse or distance, not {quote(reward)}")
        if not isinstance(dead_end_reward, (int, float, np.number)):
            raise PuzzleError(f"dead_end_reward must be a number, not {quote(dead_end_reward)}")
        if puzzle is not None and puzzles is not None:
            raise PuzzleError("give puzzle or puzzles, not both")
        if recipe and not (puzzle is None and puzzles is None):
            cause = "a given puzzle has its own board and robots, and only its rule can be changed"
            raise PuzzleError(f"{min(recipe)} is not an option here: {cause}")
        if survey and puzzle is None:
            raise PuzzleError("a survey is of one board and target: give puzzle")
        self.lengths = _episode_lengths(length)
        self._rule = None if rule is None else check_rule(rule)
        self._is_sparse, self._dead_end_reward = reward == "sparse", float(dead_end_reward)
        self._tells_moves = check_flag(optimal_moves, "optimal_moves")
        self._tells_distance = self._tells_moves or not self._is_sparse
        self._options = options = Options(timeout, max_memory, engine, jobs)

        if puzzle is not None:
            self.source = OneBoard(read_puzzle(puzzle, rule), count, survey, options)
        elif puzzles is not None:
            self.source = Listed(read_puzzles(puzzles, rule), options)
        else:
            self.source = Generated(recipe | {"rule": rule}, options)
        self.rounds = Rounds(count, self.source.planes, self.source.example, engine)
        self.seeds = np.zeros(count, dtype=np.uint64)  # The state of each row's random generator.
        self._forget_starts()
        self._optima = np.zeros(count, dtype=np.int32)
        self._distances = np.zeros(count, dtype=np.int32)
        self._last_known = np.zeros(count, dtype=np.int32)  # It stands in if a search gives up.
        self._optimal = np.zeros_like(self.rounds.legal)
        self._solved = np.zeros(count, dtype=np.bool_)

    def set_lengths(self, length: object) -> None:
        """Set the optima of the starts to come, spelled as for `generate`."""
        if (lengths := _episode_lengths(length)) != self.lengths:
            self.lengths = lengths
            self._forget_starts()

    def start(self, rows: Indices, given: object = None, is_reseeded: bool = False) -> None:
        """Begin new episodes in these rows, in any ``given`` puzzles. `update` has to follow."""
        if given is None:
            starts = self._next_starts(rows, is_reseeded)
        else:
            starts = self._read_starts(given, len(rows))
        self.rounds.start(rows, starts.positions)
        self._optima[rows] = self._last_known[rows] = starts.lengths

    def update(self, rows: Indices) -> None:
        """Work out what has changed, now that these rows have started or moved."""
        rounds = self.rounds
        rounds.find_moves()
        self._solved = rounds.are_solved()
        if not self._tells_distance:
            return
        is_shared = rounds.slots[rows] == len(rounds.slots)
        if isinstance(self.source, OneBoard) and len(shared := rows[is_shared]):
            state = rounds.robots, rounds.axes, rounds.headings
            self._store(shared, self.source.distances(shared, *state, self._tells_moves))
        if len(others := rows[~is_shared]):
            tasks = [rounds.task(row) for row in others.tolist()]
            self._store(others, search_each(tasks, self._tells_moves, self._options))

    def outcomes(self) -> tuple[NDArray[np.float64], Flags, Flags]:
        """Return the rewards since the last call, what has terminated, and what is at its limit."""
        terminated = self._solved.copy()
        if self._is_sparse:
            rewards = terminated.astype(np.float64)
        else:
            known = np.where(self._distances >= 0, self._distances, self._last_known)
            known[terminated] = 0
            rewards, self._last_known = (self._last_known - known).astype(np.float64), known
            is_dead_end = self._distances == NO_SOLUTION
            rewards[is_dead_end] = self._dead_end_reward
            terminated |= is_dead_end
        return rewards, terminated, self.rounds.are_at_the_limit() & ~terminated

    def info(self) -> dict[str, NDArray[Any]]:
        """Return Gymnasium's ``info`` as new arrays, with a row for each episode."""
        info: dict[str, NDArray[Any]] = {
            "action_mask": self.rounds.legal.astype(np.int8),
            "is_success": self._solved.copy(),
            "moves": self.rounds.moves.copy(),
            "optimum": self._optima.copy(),
        }
        if self._tells_distance:
            info["distance"] = self._distances.copy()
        if self._tells_moves:
            info["optimal_moves"] = self._optimal.astype(np.int8)
        return info

    def _next_starts(self, rows: Indices, is_reseeded: bool) -> Starts:
        """Advance the rows' random generators, and return the starts of their next keys.

        With a survey, many starts cost little more than a few, so each row's next ones are drawn
        ahead. `KEY_STEP` is odd, so a row's next states all differ modulo `_AHEAD`.
        """
        self.seeds[rows] = states = self.seeds[rows] + KEY_STEP
        if is_reseeded or not (isinstance(self.source, OneBoard) and self.source.survey):
            return self.source.starts(mix(states), self.lengths)
        known_states, cells, lengths = self._ahead
        places = rows * _AHEAD + (states % _AHEAD).astype(np.intp)
        if (known_states[places] != states).any():
            coming = self.seeds[:, None] + np.arange(_AHEAD, dtype=np.uint64) * KEY_STEP
            order = (coming % _AHEAD).astype(np.intp)
            np.put_along_axis(coming, order, coming.copy(), axis=1)
            new = np.flatnonzero(coming.ravel() != known_states)
            drawn = self.source.starts(mix(coming.take(new)), self.lengths)
            cells[new], lengths[new] = np.asarray(drawn.positions), drawn.lengths
            known_states[:] = coming.ravel()
        return Starts(cells.take(places, axis=0), lengths[places])

    def _forget_starts(self) -> None:
        """Empty the cache of starts. Place i gets the state i + 1, which belongs elsewhere."""
        size = len(self.seeds) * _AHEAD
        cells = np.zeros((size, self.source.planes.robots), dtype=np.int32)
        self._ahead = np.arange(1, size + 1, dtype=np.uint64), cells, np.zeros(size, np.int32)

    def _read_starts(self, given: object, count: int) -> Starts:
        puzzles = read_puzzles(given, self._rule)
        if len(puzzles) != count:
            raise PuzzleError(f"expected {counted(count, 'puzzle')}, not {len(puzzles)}")
        self.source.planes.check(puzzles)
        lengths = optima(puzzles, self._options)
        if not lengths.all():
            raise PuzzleError(f"puzzle {lengths.argmin()}: it has no solution, or starts solved")
        return Starts(puzzles, lengths)

    def _store(self, rows: Indices, labels: Labels) -> None:
        self._distances[rows] = labels.lengths
        if labels.first_moves is not None:
            self._optimal[rows] = labels.first_moves.reshape(-1, self._optimal.shape[1])


def _episode_lengths(length: object) -> range:
    lengths = read_lengths(length)
    if lengths[-1] == 0:
        raise PuzzleError("an episode needs at least 1 move, but the length is 0")
    return range(max(lengths.start, 1), lengths.stop)
