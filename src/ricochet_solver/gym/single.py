"""One episode at a time."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..model.errors import number_within
from ..model.puzzle import Puzzle
from .common import METADATA, Common, Info, Observation

_ROWS = np.zeros(1, dtype=np.intp)


class RicochetEnv(Common, gymnasium.Env[Observation, Any]):
    """An action is ``4 * robot + direction``. docs/environment.md has the keywords."""

    metadata = METADATA

    def __init__(self, *, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(1, render_mode, settings)
        self.metadata = dict(METADATA)  # Gymnasium's vector environments write to it
        self.observation_space, self.action_space = self._spaces()

    @property
    def puzzle(self) -> Puzzle:
        """The position reached, as a fresh puzzle."""
        return self._begun().rounds.position(0)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """``options`` may have a new ``length``, or a ``puzzle`` to play as it is."""
        super().reset(seed=seed)
        options = dict(options or {})
        given = [options.pop("puzzle")] if "puzzle" in options else None
        self._begin(_ROWS, self.np_random, seed is not None, options, given)
        return self._episodes.rounds.observe()[0], self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """An action that is not a move changes nothing."""
        episodes, rounds = self._begun(), self._episodes.rounds
        action = number_within(action, "the action", 0, rounds.legal.size - 1)
        episodes.settle(rounds.move(_ROWS, np.array([action], dtype=np.int32)))
        reward, terminated, truncated = (array.item() for array in episodes.judge())
        return rounds.observe()[0], reward, bool(terminated), bool(truncated), self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are moves, under the name that sb3-contrib looks for."""
        return self._begun().rounds.legal.flatten()

    def render(self) -> Any:
        """The position as text, if the render mode is ``ansi``."""
        return self._frame(0) if self.render_mode else None

    def _info(self) -> Info:
        arrays = self._episodes.info().items()
        return {key: rows[0] if rows.ndim > 1 else rows.item() for key, rows in arrays}
