"""Many episodes, stepped together as arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..arrays.rows import integers
from ..arrays.steps import within
from ..model.errors import PuzzleError, number_within, quote
from ..model.puzzle import Puzzle
from .common import METADATA, Common, Info, Observation

Flags = NDArray[np.bool_]

MAX_EPISODE_STEPS = 100
_MODES = NEXT_STEP, SAME_STEP, DISABLED = "NextStep", "SameStep", "Disabled"


class RicochetVectorEnv(Common, gymnasium.vector.VectorEnv[Observation, Any, Any]):
    """``num_envs`` episodes with one random generator. docs/environment.md has the keywords."""

    metadata = METADATA

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        autoreset_mode: object = NEXT_STEP,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.num_envs = number_within(num_envs, "num_envs", 1)
        self._most_steps = np.iinfo(np.int64).max
        if max_episode_steps not in (None, -1):  # which is how `gymnasium.make` spells no limit
            self._most_steps = number_within(max_episode_steps, "max_episode_steps", 1)
        self._mode = getattr(autoreset_mode, "value", autoreset_mode)
        if self._mode not in _MODES:
            modes = ", ".join(_MODES)
            raise PuzzleError(f"autoreset_mode must be one of {modes}, not {quote(autoreset_mode)}")
        spell = getattr(gymnasium.vector, "AutoresetMode", str)  # Gymnasium 1.0 has no such type
        self.metadata = METADATA | {"autoreset_mode": spell(self._mode)}
        super().__init__(self.num_envs, render_mode, settings)
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._steps = np.zeros(self.num_envs, dtype=np.int64)
        self._ended = np.zeros(self.num_envs, dtype=np.bool_)

    @property
    def puzzles(self) -> list[Puzzle]:
        """The positions reached, as fresh puzzles."""
        return [self._begun().rounds.position(row) for row in range(self.num_envs)]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """``options`` may have a new ``length``, a ``reset_mask``, and the ``puzzles`` to play."""
        listed = seed if isinstance(seed, (Sequence, np.ndarray)) else [seed]
        seeds = [number_within(each, "the seed", 0) for each in listed if each is not None]
        if len(seeds) > 1:
            self.np_random = np.random.default_rng(seeds)
        else:
            super().reset(seed=seeds[0] if seeds else None)
        options, chosen = dict(options or {}), np.ones(self.num_envs, dtype=np.bool_)
        if "reset_mask" in options:
            chosen = np.asarray(options.pop("reset_mask"))
            if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
                raise PuzzleError(f"reset_mask must be an array of {self.num_envs} booleans")
            if not chosen.all():
                self._begun()
        given = options.pop("puzzles", None)
        self._begin(np.flatnonzero(chosen), self.np_random, bool(seeds), options, given)
        self._steps[chosen], self._ended[chosen] = 0, False
        return self._episodes.rounds.observe(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """An action that is not a move changes nothing."""
        episodes, rounds = self._begun(), self._episodes.rounds
        chosen = integers(actions, "actions", self.num_envs, ())
        chosen = within(chosen, "the action", 0, rounds.legal.shape[1] - 1)
        ended, going = np.flatnonzero(self._ended), np.flatnonzero(~self._ended)
        if len(ended):
            if self._mode == DISABLED:
                raise ResetNeeded(f"episode {ended[0]} has ended: reset it, with a reset_mask")
            episodes.start(ended, episodes.deal(len(ended), self.np_random))
        episodes.settle(np.concatenate([ended, rounds.move(going, chosen[going])]))
        self._steps += 1
        self._steps[ended] = 0
        rewards, terminated, truncated = episodes.judge()
        truncated |= self._steps >= self._most_steps
        self._ended = terminated | truncated
        observation, info = rounds.observe(), self._info()
        if self._mode == SAME_STEP and self._ended.any():
            observation, info = self._restart(observation, info)
        return observation, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Which actions are moves, for each episode."""
        return self._begun().rounds.legal.copy()

    def render(self) -> Any:
        """Each position as text, if the render mode is ``ansi``."""
        return tuple(map(self._frame, range(self.num_envs))) if self.render_mode else None

    def _info(self) -> Info:
        info = self._episodes.info()
        return info | {f"_{key}": np.ones(self.num_envs, dtype=np.bool_) for key in info}

    def _restart(self, last: Observation, last_info: Info) -> tuple[Observation, Info]:
        """Reset what has just ended, and keep its last observation and info beside the new."""
        ended, finals = self._ended.copy(), np.full(self.num_envs, None, dtype=object)
        for row in np.flatnonzero(ended).tolist():
            finals[row] = last[row].copy()
        last_info |= {key: ended.copy() for key in last_info if key.startswith("_")}
        observation, info = self.reset(options={"reset_mask": ended})
        info |= {"final_obs": finals, "_final_obs": ended}
        return observation, info | {"final_info": last_info, "_final_info": ended.copy()}
