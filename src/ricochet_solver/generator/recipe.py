"""What kind of puzzles to make, validated."""

from __future__ import annotations

import os
from typing import Any

from ..model.board import Board
from ..model.cells import Cell
from ..model.draft import Draft
from ..model.errors import PuzzleError, counted, quote
from ..model.game import COLOURS
from ..model.goal import check_also, check_rebound, check_rule
from ..model.limits import (
    MAX_LIMIT,
    check_limit,
    check_robot_count,
    check_size,
    number_within,
    whole_number,
)
from ..model.tiles import CENTRE, SIDE
from ..text.changes import change

_DEFAULT_SIDES = {"classic": SIDE, "walls": SIDE, "contest": 10}
_MORE_COLOURS = (*COLOURS, "orange", "purple", "teal")


class Recipe:
    """``lengths`` is ``None`` where the deals are not filtered at all.

    Without ``vortex`` every target has its robot. With ``needs_limit`` every puzzle gets a limit.
    """

    def __init__(
        self,
        *,
        length: object = None,
        seed: object = None,
        board: object = "classic",
        size: object = None,
        robots: object = 4,
        min_robots: object = None,
        rule: object = "plain",
        limit: object = None,
        rebound: object = True,
        also: object = None,
        sides: object = "AB",
        diagonals: object = True,
        vortex: bool = True,
        needs_limit: bool = False,
    ) -> None:
        if not (isinstance(board, str) and board in _DEFAULT_SIDES):
            raise PuzzleError(f"board must be classic, walls or contest, not {quote(board)}")
        self.board = board
        self.vortex = vortex
        self.needs_limit = needs_limit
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
        numbers = tuple(str(number + 1) for number in range(self.robots))
        self.names = numbers if board == "contest" else _MORE_COLOURS[: self.robots]
        self.sides = _read_sides(sides)
        if board != "classic" and self.sides != "AB":
            raise PuzzleError(f"only the classic board has tiles with sides, and this is {board}")
        if diagonals not in (True, False):
            raise PuzzleError(f"diagonals must be true or false, not {quote(diagonals)}")
        self.diagonals = bool(diagonals) and "D" in self.sides
        self.also = {} if also is None else self._further_targets(also)
        self.rebound = check_rebound(rebound)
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

    def _further_targets(self, also: Any) -> dict[str, Cell]:
        """From a mapping, or from a list of texts such as ``green@3,4``."""
        board = Board(self.width, self.height, CENTRE if self.board == "classic" else ())
        if isinstance(also, list) and all(isinstance(text, str) for text in also):
            if named := [text for text in also if "@" not in text]:
                cause = f"expected ROBOT@ROW,COL, such as green@3,4, not {quote(named[0])}"
                raise PuzzleError(f"--also: {cause}, as each deal has another board")
            anywhere = {name: divmod(i, self.width) for i, name in enumerate(self.names)}
            also = change(Draft(board, None, robots=anywhere, target=(0, 0)), also=also).also
        lead = self.names[0] if self.board == "contest" else None
        cells = dict(check_also(also, board, self.names, lead, None))
        if len(cells) == self.robots:
            raise PuzzleError("also names every robot, which leaves none for the target")
        return cells

    def _possible(self, lengths: tuple[int, int]) -> range:
        # No deal starts solved, and each robot that moves takes a move.
        must_turn = self.rule == "turn" and not self.diagonals  # a bounce is a turn
        if must_turn and 1 in (self.width, self.height):
            raise PuzzleError(f"no robot can turn on a {self.width}x{self.height} board")
        least = max(lengths[0], self.min_robots, 2 if must_turn else 1)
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


def _read_sides(sides: object) -> str:
    if not (isinstance(sides, str) and sides and set(sides.upper()) <= set("ABCD")):
        raise PuzzleError(f"sides must be some of the letters ABCD, not {quote(sides)}")
    return "".join(sorted(set(sides.upper())))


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
