"""What the single and the vector environment share."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ..model.errors import MAX_LIMIT, PuzzleError, quote
from ..render.terminal import draw_text
from .dealers import episode_lengths
from .episodes import Episodes
from .rounds import Indices

Observation = NDArray[np.uint8]
Info = dict[str, Any]

METADATA: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 4}


class Common:
    """``planes`` has the name of each plane of an observation."""

    render_mode: str | None

    def __init__(self, count: int, render_mode: str | None, settings: dict[str, Any]) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise PuzzleError(f"render_mode must be ansi or None, not {quote(render_mode)}")
        self.render_mode = render_mode
        self._episodes = Episodes(count, **settings)
        self._has_begun = False
        self.planes = self._episodes.dealer.planes.names

    @property
    def length(self) -> tuple[int, int] | None:
        """The least and the greatest optimum of episodes to come. Set it for a curriculum."""
        ends = self._episodes.lengths[0], self._episodes.lengths[-1]
        return None if ends == (1, MAX_LIMIT) else ends

    @length.setter
    def length(self, length: object) -> None:
        self._episodes.lengths = episode_lengths(length)

    def _spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        planes = self._episodes.dealer.planes
        return spaces.Box(0, 1, planes.shape, np.uint8), spaces.Discrete(4 * planes.robots)

    def _begin(
        self, rows: Indices, rng: np.random.Generator, is_seeded: bool, options: Info, given: object
    ) -> None:
        """Reset these rows, to the ``given`` puzzles unless that is ``None``."""
        if unknown := options.keys() - {"length"}:
            raise PuzzleError(f"reset has no option {quote(min(unknown))}")
        if "length" in options:
            self.length = options["length"]
        episodes = self._episodes
        if is_seeded:
            episodes.dealer.forget()
        if len(rows):
            count = len(rows)
            starts = episodes.deal(count, rng) if given is None else episodes.given(count, given)
            episodes.start(rows, starts)
            episodes.settle(rows)
        self._has_begun = True

    def _begun(self) -> Episodes:
        if not self._has_begun:
            raise ResetNeeded("call reset() first")
        return self._episodes

    def _frame(self, row: int) -> str:
        return draw_text(self._begun().rounds.position(row), colour=False) + "\n"
