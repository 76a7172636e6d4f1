"""Episodes side by side: their starts, rewards and ends. Both forms of the environment use this."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays.labels import NO_SOLUTION, Labels
from ..engines.options import Options
from ..generator.values import check_flag
from ..model.cells import items_of
from ..model.errors import PuzzleError, counted, quote
from ..model.puzzle import Puzzle
from .dealers import Dealer, Generated, Listed, Starts, episode_lengths, optima, read_puzzle
from .distances import Distances, search_each
from .rounds import Indices, Rounds
from .scatter import Scattered


class Episodes:
    """The keywords are the environment's: see docs/environment.md."""

    def __init__(
        self,
        count: int,
        /,
        *,
        puzzle: Puzzle | str | None = None,
        puzzles: Iterable[Puzzle | str] | None = None,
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
        self.lengths = episode_lengths(length)
        self._is_sparse, self._dead_end_reward = reward == "sparse", float(dead_end_reward)
        self._tells_moves = check_flag(optimal_moves, "optimal_moves")
        self._is_exact = self._tells_moves or not self._is_sparse
        self._options = Options(timeout, max_memory, engine, jobs)
        self._home: Distances | None = None
        self.dealer = self._choose_dealer(count, puzzle, puzzles, survey, recipe)
        self.rounds = Rounds(count, self.dealer.planes, self.dealer.example, engine)
        self._optima = np.zeros(count, dtype=np.int32)
        self._distances = np.zeros(count, dtype=np.int32)
        self._last_known = np.zeros(count, dtype=np.int32)  # distance, should a search give up
        self._optimal = np.zeros_like(self.rounds.legal)
        self._solved = np.zeros(count, dtype=np.bool_)

    def deal(self, count: int, rng: np.random.Generator) -> Starts:
        """The dealer's next starts."""
        return self.dealer.deal(count, self.lengths, rng)

    def given(self, count: int, values: object) -> Starts:
        """These puzzles as starts, whatever their lengths."""
        puzzles = [read_puzzle(value) for value in items_of(values, "puzzles")]
        if len(puzzles) != count:
            raise PuzzleError(f"expected {counted(count, 'puzzle')}, not {len(puzzles)}")
        lengths = optima(puzzles, self.dealer.planes, self._options)
        if not lengths.all():
            raise PuzzleError(f"puzzle {lengths.argmin()}: it has no solution, or starts solved")
        return Starts(puzzles, lengths)

    def start(self, rows: Indices, starts: Starts) -> None:
        """Begin new episodes in these rows. `settle` has to follow."""
        self.rounds.start(rows, starts.positions)
        self._optima[rows] = self._last_known[rows] = starts.lengths

    def settle(self, rows: Indices) -> None:
        """Work out what has changed, now that these rows have started or moved."""
        self.rounds.find_moves()
        self._solved = self.rounds.are_solved()
        if not self._is_exact:
            return
        robots, is_alike = self.rounds.robots, self.rounds.are_like_starts(rows)
        if self._home and len(alike := rows[is_alike]):
            self._note(alike, self._home.label(robots.take(alike, axis=0), self._tells_moves, None))
        if len(others := rows[~is_alike]):
            tasks = [self.rounds.task(row) for row in others.tolist()]
            self._note(others, search_each(tasks, self._tells_moves, self._options))

    def judge(self) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """The rewards since the last call, what has terminated, and what has used up its limit."""
        terminated = self._solved.copy()
        if self._is_sparse:
            rewards = terminated.astype(np.float64)
        else:
            known = np.where(self._distances >= 0, self._distances, self._last_known)
            known[terminated] = 0
            rewards, self._last_known = (self._last_known - known).astype(np.float64), known
            is_dead = self._distances == NO_SOLUTION
            rewards[is_dead] = self._dead_end_reward
            terminated |= is_dead
        return rewards, terminated, self.rounds.are_at_the_limit() & ~terminated

    def info(self) -> dict[str, NDArray[Any]]:
        """New arrays, with a row for each episode."""
        info: dict[str, NDArray[Any]] = {
            "action_mask": self.rounds.legal.astype(np.int8),
            "is_success": self._solved.copy(),
            "moves": self.rounds.moves.copy(),
            "optimum": self._optima.copy(),
        }
        if self._is_exact:
            info["distance"] = self._distances.copy()
        if self._tells_moves:
            info["optimal_moves"] = self._optimal.astype(np.int8)
        return info

    def _note(self, rows: Indices, labels: Labels) -> None:
        self._distances[rows] = labels.lengths
        if labels.first_moves is not None:
            self._optimal[rows] = labels.first_moves.reshape(-1, self._optimal.shape[1])

    def _choose_dealer(
        self, count: int, puzzle: object, puzzles: object, survey: object, recipe: dict[str, Any]
    ) -> Dealer:
        if puzzle is not None and puzzles is not None:
            raise PuzzleError("give puzzle or puzzles, not both")
        if recipe and not (puzzle is None and puzzles is None):
            cause = "a given puzzle has its own board, robots and rules"
            raise PuzzleError(f"{min(recipe)} is not an option here: {cause}")
        if puzzle is not None:
            home = read_puzzle(puzzle)
            self._home = Distances(home, count, survey, self._options)
            return Scattered(home, count, self._home)
        if survey:
            raise PuzzleError("a survey is of one board and target: give puzzle")
        return (
            Generated(recipe, self._options) if puzzles is None else Listed(puzzles, self._options)
        )
