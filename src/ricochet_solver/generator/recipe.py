"""What kind of puzzles to make, validated."""

from __future__ import annotations

import os
from typing import Any

from ..model.errors import PuzzleError, counted, quote
from ..model.game import COLOURS
from ..model.goal import check_rule
from ..model.limits import (
    MAX_LIMIT,
    check_limit,
    check_robot_count,
    check_size,
    number_within,
    whole_number,
)
from ..model.tiles import SIDE

_DEFAULT_SIDES = {"classic": SIDE, "walls": SIDE, "contest": 10}


class Recipe:
    """``lengths`` is ``None`` where the deals are not filtered at all."""

    def __init__(
        self,
        length: object,
        seed: object,
        board: object,
        size: object,
        robots: object,
        min_robots: object,
        rule: object,
        limit: object,
        vortex: bool = True,
    ) -> None:
        if not (isinstance(board, str) and board in _DEFAULT_SIDES):
            raise PuzzleError(f"board must be classic, walls or contest, not {quote(board)}")
        self.board = board
        self.vortex = vortex
        self.width, self.height = (_DEFAULT_SIDES[board],) * 2 if size is None else read_size(size)
        self.robots = whole_number(robots, "robots")
        check_robot_count(self.robots, self.width * self.height)
        if board == "classic" and (self.width, self.height) != (SIDE, SIDE):
            raise PuzzleError("the classic board is 16x16: choose the board walls for another size")
        if board == "classic" and self.robots > len(COLOURS):
            raise PuzzleError("the classic box has 5 robots: choose the board walls for more")
        if self.robots >= self.width * self.height:
            raise PuzzleError(
                f"a {self.width}x{self.height} board has no room for"
                f" {counted(self.robots, 'robot')} and a target"
            )
        self.rule = check_rule(rule)
        self.limit = check_limit(limit)
        self.seed = os.urandom(8).hex() if seed is None else str(seed)
        self.min_robots = 0
        if min_robots is not None:
            self.min_robots = number_within(min_robots, "min_robots", 0, self.robots)
        self.lengths = None
        if length is not None or self.min_robots:
            self.lengths = self._possible(
                (1, MAX_LIMIT) if length is None else _read_lengths(length)
            )

    def _possible(self, lengths: tuple[int, int]) -> range:
        # No deal starts solved, and each robot that moves takes a move.
        least = max(lengths[0], self.min_robots, 2 if self.rule == "turn" else 1)
        most = lengths[1] if self.limit is None else min(lengths[1], self.limit)
        if least > most:
            cause = "the length" if most == lengths[1] else "the limit"
            raise PuzzleError(
                f"these puzzles need at least {counted(least, 'move')}, but {cause} is {most}"
            )
        return range(least, most + 1)


def read_size(size: Any) -> tuple[int, int]:
    """A width and a height, from a pair or from text such as ``12x8``."""
    try:
        if isinstance(size, str):
            size = [int(side) for side in size.lower().replace("×", "x").split("x")]
        width, height = size
    except (TypeError, ValueError):
        raise PuzzleError(
            f"size must be a width and a height such as 12x8, not {quote(size)}"
        ) from None
    return check_size(width, height)


def _read_lengths(length: Any) -> tuple[int, int]:
    ends: Any = length
    try:
        if isinstance(length, str):
            ends = [int(end) for end in length.replace("–", "-").split("-")]
        elif isinstance(length, range) and length.step == 1:
            ends = [length[0], length[-1]]
        elif not isinstance(length, (tuple, list)):
            ends = [length]
        least, most = ends * 2 if len(ends) == 1 else ends
    except (ValueError, IndexError):
        raise PuzzleError(
            f"length must be a number or a range such as 9-12, not {quote(length)}"
        ) from None
    least = number_within(least, "length", 0, MAX_LIMIT)
    return least, number_within(most, "the end of the length's range", least, MAX_LIMIT)
