"""The game as a Gymnasium environment. Importing this package registers ``Ricochet-v0``.

An action is ``4 * robot + direction``. docs/researchers.md has the keywords.
"""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..arrays.rows import integers, within
from ..model.errors import MAX_LIMIT, PuzzleError, counted, number_within, quote
from ..model.puzzle import Puzzle
from ..render.terminal import draw_text
from .episodes import Episodes, Flags, Indices
from .observations import picture

__all__ = ["RicochetEnv", "RicochetVectorEnv"]

Observation = NDArray[np.uint8]
Info = dict[str, Any]

_METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
_MAX_EPISODE_STEPS = 100
_MODES = _NEXT_STEP, _SAME_STEP, _DISABLED = "NextStep", "SameStep", "Disabled"
_ONE_ROW = np.zeros(1, dtype=np.intp)


class _Base:
    """What the two forms share. ``planes`` has the name of each plane of an observation."""

    render_mode: str | None

    def __init__(self, count: int, render_mode: str | None, settings: dict[str, Any]) -> None:
        if render_mode not in (None, *_METADATA["render_modes"]):
            cause = f"render_mode must be ansi, rgb_array or None, not {quote(render_mode)}"
            raise PuzzleError(cause)
        self.render_mode = render_mode
        self._episodes = Episodes(count, **settings)
        self._seeded_from: np.random.Generator | None = None
        self._has_begun = False
        self.planes = self._episodes.source.planes.names

    @property
    def length(self) -> tuple[int, int] | None:
        """The least and the greatest optimum of episodes to come. Set it for a curriculum."""
        ends = self._episodes.lengths[0], self._episodes.lengths[-1]
        return None if ends == (1, MAX_LIMIT) else ends

    @length.setter
    def length(self, length: object) -> None:
        self._episodes.set_lengths(length)

    def _spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        planes = self._episodes.source.planes
        return spaces.Box(0, 1, planes.shape, np.uint8), spaces.Discrete(4 * planes.robots)

    def _reset(
        self,
        rows: Indices,
        rng: np.random.Generator,
        seeds: dict[int, int],
        options: Info,
        given: object,
    ) -> None:
        """Reset these rows, to the ``given`` puzzles unless that is ``None``.

        ``seeds`` are by row. The other rows are seeded from ``rng`` if that is a new generator.
        """
        if unknown := options.keys() - {"length"}:
            raise PuzzleError(f"reset has no option {quote(min(unknown))}")
        if "length" in options:
            self.length = options["length"]
        episodes = self._episodes
        if rng is not self._seeded_from:
            episodes.seeds[rows], self._seeded_from = rng.bit_generator.random_raw(len(rows)), rng
        if seeds:
            episodes.seeds[list(seeds)] = [seed % (1 << 64) for seed in seeds.values()]
        if len(rows):
            episodes.start(rows, given, is_reseeded=bool(seeds))
            episodes.update(rows)
        self._has_begun = True

    def _begun(self) -> Episodes:
        if not self._has_begun:
            raise ResetNeeded("call reset() first")
        return self._episodes

    def _frame(self, row: int) -> Any:
        puzzle = self._begun().rounds.position(row)
        is_text = self.render_mode == "ansi"
        return draw_text(puzzle, colour=False) + "\n" if is_text else picture(puzzle)


class RicochetEnv(_Base, gymnasium.Env[Observation, Any]):
    """One episode at a time."""

    metadata = _METADATA

    def __init__(self, *, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(1, render_mode, settings)
        self.metadata = dict(_METADATA)  # Gymnasium's vector environments write to it.
        self.observation_space, self.action_space = self._spaces()

    @property
    def puzzle(self) -> Puzzle:
        """The position reached, as a fresh puzzle."""
        return self._begun().rounds.position(0)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Begin an episode. ``options`` may have a new ``length``, or a ``puzzle`` to play."""
        super().reset(seed=seed)
        options = dict(options or {})
        given = [options.pop("puzzle")] if "puzzle" in options else None
        self._reset(_ONE_ROW, self.np_random, {} if seed is None else {0: seed}, options, given)
        return self._episodes.rounds.observe()[0], self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Make a move. An action that is not a move changes nothing."""
        episodes, rounds = self._begun(), self._episodes.rounds
        action = number_within(action, "the action", 0, rounds.legal.size - 1)
        episodes.update(rounds.move(_ONE_ROW, np.array([action], dtype=np.int32)))
        reward, terminated, truncated = (array.item() for array in episodes.outcomes())
        return rounds.observe()[0], reward, bool(terminated), bool(truncated), self._info()

    def action_masks(self) -> Flags:
        """Tell which actions are moves. This is the name that sb3-contrib looks for."""
        return self._begun().rounds.legal.flatten()

    def render(self) -> Any:
        """Return the position as text or as RGB pixels, according to the render mode."""
        return self._frame(0) if self.render_mode else None

    def _info(self) -> Info:
        arrays = self._episodes.info().items()
        return {key: rows[0] if rows.ndim > 1 else rows.item() for key, rows in arrays}


class RicochetVectorEnv(_Base, gymnasium.vector.VectorEnv[Observation, Any, Any]):
    """``num_envs`` episodes, stepped together as arrays."""

    metadata = _METADATA

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = _MAX_EPISODE_STEPS,
        autoreset_mode: object = _NEXT_STEP,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.num_envs = number_within(num_envs, "num_envs", 1)
        self._most_steps = np.iinfo(np.int64).max
        if max_episode_steps not in (None, -1):  # `gymnasium.make` spells no limit as -1.
            self._most_steps = number_within(max_episode_steps, "max_episode_steps", 1)
        self._mode = getattr(autoreset_mode, "value", autoreset_mode)
        if self._mode not in _MODES:
            modes = ", ".join(_MODES)
            raise PuzzleError(f"autoreset_mode must be one of {modes}, not {quote(autoreset_mode)}")
        spell = getattr(gymnasium.vector, "AutoresetMode", str)  # Gymnasium 1.0 has no such type.
        self.metadata = _METADATA | {"autoreset_mode": spell(self._mode)}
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
        """Begin episodes. ``options`` may have a new ``length``, a ``reset_mask`` and ``puzzles``.

        A list has a seed for each member, and one number seeds member i with ``seed + i``.
        """
        options, chosen = dict(options or {}), np.ones(self.num_envs, dtype=np.bool_)
        if "reset_mask" in options:
            chosen = np.asarray(options.pop("reset_mask"))
            if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
                raise PuzzleError(f"reset_mask must be an array of {self.num_envs} booleans")
            if not chosen.all():
                self._begun()
        rows, seeds = np.flatnonzero(chosen), {}
        if isinstance(seed, (Sequence, np.ndarray)):
            if len(seed) != self.num_envs:
                raise PuzzleError(f"expected {counted(self.num_envs, 'seed')}, not {len(seed)}")
            seeded = [row for row in rows.tolist() if seed[row] is not None]
            seeds = {row: number_within(seed[row], "the seed", 0) for row in seeded}
        elif seed is not None:
            super().reset(seed=(first := number_within(seed, "the seed", 0)))
            seeds = {row: first + row for row in rows.tolist()}
        given = options.pop("puzzles", None)
        self._reset(rows, self.np_random, seeds, options, given)
        self._steps[chosen], self._ended[chosen] = 0, False
        return self._episodes.rounds.observe(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """Make a move in each episode. An action that is not a move changes nothing."""
        episodes, rounds = self._begun(), self._episodes.rounds
        chosen = integers(actions, "actions", self.num_envs, ())
        chosen = within(chosen, "the action", 0, rounds.legal.shape[1] - 1)
        ended, going = np.flatnonzero(self._ended), np.flatnonzero(~self._ended)
        if len(ended):
            if self._mode == _DISABLED:
                raise ResetNeeded(f"episode {ended[0]} has ended: reset it, with a reset_mask")
            episodes.start(ended)
        episodes.update(np.concatenate([ended, rounds.move(going, chosen[going])]))
        self._steps += 1
        self._steps[ended] = 0
        rewards, terminated, truncated = episodes.outcomes()
        truncated |= self._steps >= self._most_steps
        self._ended = terminated | truncated
        observation, info = rounds.observe(), self._info()
        if self._mode == _SAME_STEP and self._ended.any():
            observation, info = self._restart(observation, info)
        return observation, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Tell for each episode which actions are moves."""
        return self._begun().rounds.legal.copy()

    def render(self) -> Any:
        """Return each position as text or as RGB pixels, according to the render mode."""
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


gymnasium.register(
    "Ricochet-v0",
    entry_point=f"{__name__}:RicochetEnv",
    vector_entry_point=f"{__name__}:RicochetVectorEnv",
    max_episode_steps=_MAX_EPISODE_STEPS,
)
