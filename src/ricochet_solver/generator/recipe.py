"""What kind of puzzles to make, validated."""

from __future__ import annotations

import os
from collections.abc import Iterator
from copy import copy
from typing import Any

from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import (
    MAX_LIMIT,
    PuzzleError,
    check_limit,
    check_robot_count,
    counted,
    number_within,
    quote,
    whole_number,
)
from ..model.names import COLOURS
from ..model.puzzle import check_also, check_rebound, check_rule
from ..model.tiles import CENTRE, SIDE
from .given import MORE_COLOURS, Given, is_texts, read_option
from .values import USUAL_ROBOTS, check_flag, read_lengths, read_sides, read_size

_DEFAULT_SIDES = {"classic": SIDE, "walls": SIDE, "contest": 10}


class Recipe:
    """``lengths`` is ``None`` where the deals are not filtered at all.

    The last arguments suit it to a format. Without ``vortex`` every target has its robot, and
    without ``covered`` no robot ever starts on it. With ``needs_limit`` every puzzle gets a limit.
    Without ``has_meta`` no time is spent on labels.
    """

    def __init__(
        self,
        *,
        length: object = None,
        seed: object = None,
        board: object = "classic",
        size: object = None,
        on: object = None,
        target: object = None,
        robots: object = USUAL_ROBOTS,
        min_robots: object = None,
        max_robots: object = None,
        unique: object = False,
        each: object = False,
        rule: object = "plain",
        limit: object = None,
        rebound: object = True,
        also: object = None,
        sides: object = "AB",
        diagonals: object = True,
        vortex: bool = True,
        covered: bool = True,
        needs_limit: bool = False,
        has_meta: bool = True,
    ) -> None:
        self.vortex, self.covered = vortex, covered
        self.needs_limit, self.has_meta = needs_limit, has_meta
        self.sides = read_sides(sides)
        self.diagonals = check_flag(diagonals, "diagonals")
        self.rebound = check_rebound(rebound)
        self.rule = check_rule(rule)
        self.given: Given | None = None
        if on is None:
            self._choose_boards(board, size, robots, also)
            if target is not None:
                raise PuzzleError("a target can be chosen only on one board: give that with --on")
        elif board != "classic" or size is not None or self.sides != "AB":
            raise PuzzleError("--on gives the board: leave out --board, --size and --sides")
        else:
            count = None if robots is USUAL_ROBOTS else whole_number(robots, "robots")
            self._take(Given(on, count, target, also, self.diagonals, vortex))
        self.robots = len(self.names)
        if len(self.also) == self.robots:
            raise PuzzleError("also names every robot, which leaves none for the target")
        self.limit = check_limit(limit)
        self.seed = os.urandom(8).hex() if seed is None else str(seed)
        self.unique, self.each = check_flag(unique, "unique"), check_flag(each, "each")
        self.min_robots, self.max_robots = 0, self.robots
        if min_robots is not None:
            self.min_robots = number_within(min_robots, "min_robots", 0, self.robots)
        if max_robots is not None:
            self.max_robots = number_within(max_robots, "max_robots", 1)
        if self.min_robots > self.max_robots:
            raise PuzzleError(f"min_robots is {min_robots}, but max_robots is {max_robots}")
        if each and length is None:
            raise PuzzleError("--each needs the lengths: give them with --length, such as 3-14")
        self.lengths = None
        if length is not None or self.min_robots or unique or max_robots is not None:
            self.lengths = self._possible(
                (1, MAX_LIMIT) if length is None else read_lengths(length)
            )

    def parts(self) -> Iterator[Recipe]:
        """With ``each``, a recipe for each length; or else just this one."""
        if not (self.each and self.lengths):
            yield self
            return
        for length in self.lengths:
            part = copy(self)
            # With one seed for all, neighbouring lengths would be improved from the same deals.
            part.lengths, part.seed = range(length, length + 1), f"{self.seed}/length {length}"
            yield part

    def total(self, count: int) -> int:
        """The puzzles of all its parts, at this many each."""
        return count * len(self.lengths) if self.each and self.lengths else count

    def _take(self, given: Given) -> None:
        self.given, self.board, self.names, self.also = given, "given", given.names, given.also
        self.width, self.height = given.board.width, given.board.height
        self.diagonals = bool(given.board.diagonals)
        self.rebound &= given.rebound
        self.rule = given.rule if self.rule == "plain" else self.rule

    def _choose_boards(self, board: object, size: object, robots: object, also: object) -> None:
        if not (isinstance(board, str) and board in _DEFAULT_SIDES):
            raise PuzzleError(f"board must be classic, walls or contest, not {quote(board)}")
        self.board = board
        self.width, self.height = (_DEFAULT_SIDES[board],) * 2 if size is None else read_size(size)
        count = whole_number(robots, "robots")
        check_robot_count(count)
        if board == "classic" and (self.width, self.height) != (SIDE, SIDE):
            raise PuzzleError("the classic board is 16x16: choose the board walls for another size")
        if board == "classic" and count > len(COLOURS):
            raise PuzzleError("the classic box has 5 robots: choose the board walls for more")
        if count >= self.width * self.height:
            raise PuzzleError(
                f"a {self.width}x{self.height} board has no room for"
                f" {counted(count, 'robot')} and a target"
            )
        numbers = tuple(str(number + 1) for number in range(count))
        self.names = numbers if board == "contest" else MORE_COLOURS[:count]
        if board != "classic" and self.sides != "AB":
            raise PuzzleError(f"only the classic board has tiles with sides, and this is {board}")
        self.diagonals &= "D" in self.sides
        self.also = {} if also is None else self._further_targets(also)

    def _further_targets(self, also: Any) -> dict[str, Cell]:
        board = Board(self.width, self.height, CENTRE if self.board == "classic" else ())
        if is_texts(also):
            if named := [text for text in also if "@" not in text]:
                cause = f"expected ROBOT@ROW,COL, such as green@3,4, not {quote(named[0])}"
                raise PuzzleError(f"--also: {cause}, as each deal has another board")
            also = read_option(board, self.names, also=also).also
        lead = self.names[0] if self.board == "contest" else None
        return dict(check_also(also, board, self.names, lead, None))

    def _possible(self, lengths: tuple[int, int]) -> range:
        # No deal starts solved, and each robot that moves takes a move.
        must_turn = self.rule == "turn" and not self.diagonals  # a bounce is a turn
        if must_turn and 1 in (self.width, self.height):
            raise PuzzleError(f"no robot can turn on a {self.width}x{self.height} board")
        shortest = max(self.min_robots, 2 if must_turn else 1)
        longest = MAX_LIMIT if self.limit is None else self.limit
        # One puzzle may have any length of the range, but `each` promises them all.
        low, high = lengths[::-1] if self.each else lengths
        if shortest > high or max(low, shortest) > longest:
            cause = f"the length is {high}" if shortest > high else f"the limit is {longest}"
            need = counted(shortest if shortest > high else max(low, shortest), "move")
            raise PuzzleError(f"these puzzles need at least {need}, but {cause}")
        return range(max(lengths[0], shortest), min(lengths[1], longest) + 1)
