"""A recipe: the checked options that say which puzzles to make."""

import os
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import product
from typing import Any, Self

from ..formats.changes import change
from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import (
    MAX_LIMIT,
    MAX_ROBOTS,
    PuzzleError,
    check_limit,
    check_robot_count,
    check_size,
    counted,
    number_within,
    quote,
    whole_number,
)
from ..model.features import Supports
from ..model.names import COLOURS, OTHER_COLOURS, lead_of, robot_meant
from ..model.puzzle import (
    Draft,
    Puzzle,
    assemble,
    check_also,
    check_rebound,
    check_rule,
    make_puzzle,
)
from ..model.tiles import CENTRE, SIDE, check_sides

Targets = list[tuple[Cell, str | None]]  # Each is a cell and its lead, or None for the vortex.

DEFAULT_ROBOTS = 4
_DEFAULT_SIDES = {"classic": SIDE, "walls": SIDE, "contest": 10}
_NUMBERS = tuple(str(number + 1) for number in range(MAX_ROBOTS))
ROBOT_NAMES = (*COLOURS, *OTHER_COLOURS, *_NUMBERS[len(COLOURS + OTHER_COLOURS) :])
_SUPPORTS = Supports("walls oblong covered vortex limit turn diagonals no-rebound also")
# A bare board is no puzzle that `_SUPPORTS` could check, so its fields are checked against
# these. They are not `puzzle.FIELDS`, so that a rule added there is refused.
_FIELDS = ("robots", "target", "lead", "limit", "rule", "name", "meta", "rebound", "also")


class Recipe:
    """Takes the arguments of `generate` that describe the puzzles, and some for the output format.

    Without ``vortex`` every target has a lead, and without ``covered`` no robot starts on it.
    ``either_rule`` keeps only puzzles with the same solutions under the plain and the turn rule.
    ``needs_limit`` gives every puzzle a limit. Without ``labels``, ``meta`` has only the length.
    """

    board: str  # The kind of board, which is "given" for the one of ``on``.
    given: Board | None = None
    targets: Targets  # Those to choose from on the given board.
    has_every_target = False  # None of the given board's targets is left out of `targets`.
    names: tuple[str, ...]
    also: dict[str, Cell]
    lengths: range | None = None  # None stands for unfiltered deals.

    def __init__(
        self,
        *,
        length: object = None,
        seed: object = None,
        board: object = "classic",
        size: object = None,
        on: object = None,
        target: object = None,
        robots: object = None,
        min_robots: object = None,
        max_robots: object = None,
        unique: object = False,
        each: object = False,
        rule: object = None,
        limit: object = None,
        rebound: object = True,
        also: object = None,
        sides: object = "AB",
        diagonals: object = True,
        vortex: bool = True,
        covered: bool = True,
        either_rule: bool = False,
        needs_limit: bool = False,
        labels: bool = True,
    ) -> None:
        self.vortex, self.covered, self.either_rule = vortex, covered, either_rule
        self.needs_limit, self.labels = needs_limit, labels
        self.seed = os.urandom(8).hex() if seed is None else str(seed)
        self.sides, self.diagonals = check_sides(sides), check_flag(diagonals, "diagonals")
        self.unique, self.each = check_flag(unique, "unique"), check_flag(each, "each")
        self.rebound, self.limit = check_rebound(rebound), check_limit(limit)

        count = None if robots is None else whole_number(robots, "robots")
        if on is None:
            self._use_random_boards(board, size, DEFAULT_ROBOTS if count is None else count, also)
            if target is not None:
                raise PuzzleError("a target can be chosen only on one board: give that with --on")
        elif board != "classic" or size is not None or self.sides != "AB":
            raise PuzzleError("--on gives the board: leave out --board, --size and --sides")
        else:
            draft = _as_draft(on)
            self._use_given_board(draft, count, target, also)
            rule = draft.fields.get("rule") if rule is None else rule
        self.rule = "plain" if rule is None else check_rule(rule)
        self.robots = len(self.names)
        if len(self.also) == self.robots:
            raise PuzzleError("also names every robot, which leaves none for the target")

        self.min_robots, self.max_robots = 0, self.robots
        if min_robots is not None:
            self.min_robots = number_within(min_robots, "min_robots", 0, self.robots)
        if max_robots is not None:
            self.max_robots = number_within(max_robots, "max_robots", 1)
        if self.min_robots > self.max_robots:
            raise PuzzleError(f"min_robots is {min_robots}, but max_robots is {max_robots}")
        if each and length is None:
            raise PuzzleError("--each needs the lengths: give them with --length, such as 3-14")
        if length is not None or self.min_robots or unique or max_robots is not None:
            self.lengths = self._possible_lengths(read_lengths(length))

    def replace(self, **changes: object) -> Self:
        """Return a copy with some attributes changed, unchecked."""
        changed = copy(self)
        vars(changed).update(changes)
        return changed

    def parts(self) -> Iterator[Self]:
        """Yield a recipe for every length if ``each`` is set, and otherwise just this recipe."""
        if not (self.each and self.lengths):
            yield self
            return
        for length in self.lengths:
            # With one seed for all, neighbouring lengths would start from the same deals.
            seed = f"{self.seed}/length {length}"
            yield self.replace(lengths=range(length, length + 1), seed=seed)

    def total(self, count: int) -> int:
        """Return the number of puzzles in all parts, at ``count`` for each part."""
        return count * len(self.lengths) if self.each and self.lengths else count

    def puzzle(
        self, board: Board, robots: dict[str, Cell], target: Cell, lead: str | None
    ) -> Puzzle:
        """Make a puzzle that has the recipe's rules, from parts that are known to be valid."""
        parts = board, robots, target, lead, self.limit, self.rule
        if board.diagonals or self.also:  # These name robots, and the model spells those names.
            return make_puzzle(*parts, rebound=self.rebound, also=self.also or None)
        return assemble(*parts, rebound=self.rebound)

    def free_targets(self, board: Board, targets: Targets) -> Targets:
        """Return the targets whose cell and lead no further target has taken.

        There are none if a further target is on a cell of this board where no move can end.
        """
        if not self.also:
            return targets
        taken = self.also.values()
        if not all(is_floor(board, cell) for cell in taken):
            return []
        return [(cell, lead) for cell, lead in targets if not (cell in taken or lead in self.also)]

    def _use_random_boards(self, kind: object, size: object, count: int, also: Any) -> None:
        if not (isinstance(kind, str) and kind in _DEFAULT_SIDES):
            raise PuzzleError(f"board must be classic, walls or contest, not {quote(kind)}")
        width, height = (_DEFAULT_SIDES[kind],) * 2 if size is None else read_size(size)
        check_robot_count(count)
        if kind == "classic" and (width, height) != (SIDE, SIDE):
            raise PuzzleError("the classic board is 16x16: choose the board walls for another size")
        if kind == "classic" and count > len(COLOURS):
            raise PuzzleError("the classic box has 5 robots: choose the board walls for more")
        if kind != "classic" and self.sides != "AB":
            raise PuzzleError(f"only the classic board has tiles with sides, and this is {kind}")
        _check_room(f"a {width}x{height} board", width * height, count)
        self.board, self.width, self.height = kind, width, height
        self.names = (_NUMBERS if kind == "contest" else ROBOT_NAMES)[:count]
        self.diagonals &= "D" in self.sides
        self.also = {}
        if also is not None:
            if _is_option(also) and (named := [text for text in also if "@" not in text]):
                cause = f"expected ROBOT@ROW,COL, such as green@3,4, not {quote(named[0])}"
                raise PuzzleError(f"--also: {cause}, as each deal has another board")
            bare = Board(width, height, CENTRE if kind == "classic" else ())
            self.also = self._read_also(also, bare, "1" if kind == "contest" else None)

    def _use_given_board(self, on: Draft, count: int | None, target: object, also: Any) -> None:
        board, fields = on.board, on.fields
        if unknown := [key for key, value in fields.items() if value and key not in _FIELDS]:
            raise PuzzleError(f"the generator does not take {unknown[0]}")
        if board.diagonals and not self.diagonals:
            board = board.replace(diagonals=())
        self.board, self.given, self.width, self.height = "given", board, board.width, board.height
        self.diagonals = bool(board.diagonals)
        self.rebound &= check_rebound(fields.get("rebound", True))
        self.names = _robot_names(fields["robots"] or {}, fields["lead"], count)
        _check_room("the board", len(floor_of(board)), len(self.names))
        self.also = self._read_also(fields.get("also") or {}, board)
        if also is not None:
            self.also = self._read_also(self.also | self._read_also(also, board), board)

        marked = [(cell, lead_of(name)) for name, cell in board.targets.items()]
        if fields["target"] is not None:
            marked.append((board.check_open(fields["target"], "the target"), fields["lead"]))
        marked = [(cell, lead and robot_meant(lead, self.names)) for cell, lead in marked]
        cells = list(dict(marked)) or floor_of(board)
        targets = [item for item in dict.fromkeys(marked) if item[1] in (*self.names, None)]
        if target is not None:
            targets = [self._read_target(target, board)]
        elif not targets:  # No target is for one of these robots, so the first free one leads.
            lead = next((name for name in self.names if name not in self.also), self.names[0])
            targets = [(cell, lead) for cell in cells]
        if not (targets := [item for item in targets if is_floor(board, item[0])]):
            raise PuzzleError("the target is on a diagonal, where no move can end")
        if not (targets := self.free_targets(board, targets)):
            raise PuzzleError("also leaves no target that another robot could take")
        # If the vortex is the only target, it stays, and a format without it then says so.
        self.targets = [item for item in targets if item[1] or self.vortex] or targets
        self.has_every_target = target is None and dict(self.targets).keys() >= set(cells)

    def _read_also(self, also: Any, board: Board, lead: str | None = None) -> dict[str, Cell]:
        if _is_option(also):
            also = _apply_option(board, self.names, also=also).also
        cells = dict(check_also(also, board, self.names, lead, None))
        for name, cell in cells.items():
            if not is_floor(board, cell):
                raise PuzzleError(f"also: {quote(name)} has a diagonal, where no move can end")
        return cells

    def _read_target(self, target: object, board: Board) -> tuple[Cell, str | None]:
        if not isinstance(target, str) or target.strip().lower() == "random":
            cause = f"expected one such as 'blue triangle' or red@3,4, not {quote(target)}"
            raise PuzzleError(f"--target: {cause}")
        chosen = _apply_option(board, self.names, target=target)
        return chosen.target, chosen.lead

    def _possible_lengths(self, lengths: range) -> range:
        """Cut the lengths down to those that the rules allow, or refuse them."""
        # A bounce off a diagonal is a turn, so with diagonals one move may do.
        must_turn = (self.rule == "turn" or self.either_rule) and not self.diagonals
        if must_turn and 1 in (self.width, self.height):
            raise PuzzleError(f"no robot can turn on a {self.width}x{self.height} board")
        shortest = max(self.min_robots, 2 if must_turn else 1)
        longest = MAX_LIMIT if self.limit is None else self.limit
        # One puzzle may have any length of the range, but `each` promises them all.
        low, high = (lengths[-1], lengths[0]) if self.each else (lengths[0], lengths[-1])
        if shortest > high:
            reason = " for the lead to turn" if must_turn and self.min_robots < 2 else ""
            need = counted(shortest, "move") + reason
            raise PuzzleError(f"these puzzles need at least {need}, but the length is {high}")
        if max(low, shortest) > longest:
            need = counted(max(low, shortest), "move")
            raise PuzzleError(f"these puzzles need at least {need}, but the limit is {longest}")
        return range(max(lengths[0], shortest), min(lengths[-1], longest) + 1)


def is_floor(board: Board, cell: Cell) -> bool:
    """Whether a move could end on the cell, which has neither a block nor a diagonal then."""
    has_diagonal = board.diagonals and any(diagonal[:2] == cell for diagonal in board.diagonals)
    return not (has_diagonal or board.is_block(cell))


def floor_of(board: Board) -> list[Cell]:
    """List the cells on which a move could end, in reading order."""
    cells = product(range(board.height), range(board.width))
    slanted = {diagonal[:2] for diagonal in board.diagonals}  # `is_floor` would scan them for each.
    return [cell for cell in cells if not board.is_block(cell) and cell not in slanted]


def check_flag(value: object, what: str) -> bool:
    """Return the value as a ``bool``, and refuse one that is neither true nor false."""
    if value not in (True, False):
        raise PuzzleError(f"{what} must be true or false, not {quote(value)}")
    return bool(value)


def read_size(size: Any) -> tuple[int, int]:
    """Read a width and a height from a pair, or from text such as ``12x8``."""
    try:
        sides = map(int, size.lower().replace("×", "x").split("x")) if type(size) is str else size
        width, height = sides
    except (TypeError, ValueError):
        cause = f"size must be a width and a height such as 12x8, not {quote(size)}"
        raise PuzzleError(cause) from None
    return check_size(width, height)


def read_lengths(length: Any) -> range:
    """Read a number, an inclusive pair, a range or text such as ``9-12``. ``None`` is any."""
    ends: Any = (1, MAX_LIMIT) if length is None else length
    try:
        if isinstance(ends, str):
            ends = [int(end) for end in ends.replace("–", "-").split("-")]
        elif isinstance(ends, range) and ends.step == 1:
            ends = [ends[0], ends[-1]]
        elif not isinstance(ends, (tuple, list)):
            ends = [ends]
        least, most = ends * 2 if len(ends) == 1 else ends
    except (ValueError, IndexError):
        cause = f"length must be a number or a range such as 9-12, not {quote(length)}"
        raise PuzzleError(cause) from None
    least = number_within(least, "length", 0, MAX_LIMIT)
    return range(least, number_within(most, "the end of the length's range", least, MAX_LIMIT) + 1)


def _check_room(board: str, cells: int, robots: int) -> None:
    if robots >= cells:
        raise PuzzleError(f"{board} has no room for {counted(robots, 'robot')} and a target")


def _as_draft(on: object) -> Draft:
    if isinstance(on, Puzzle):
        _SUPPORTS.check(on, "the generator")
        return Draft.of(on)
    if not isinstance(on, (Board, Draft)):
        raise PuzzleError(f"on must be a Board or a Puzzle, not {quote(on)}")
    return Draft(on, None) if isinstance(on, Board) else on


def _robot_names(own: Any, lead: object, count: int | None) -> tuple[str, ...]:
    """Name ``count`` robots: the input's own as far as they go, and always its lead."""
    if not (hasattr(own, "items") and all(isinstance(name, str) for name in own)):
        raise PuzzleError(f"robots must map each name to a cell, not {quote(own)}")
    count = len(own) or DEFAULT_ROBOTS if count is None else count
    check_robot_count(count)
    are_numbered = own and all(name.isdecimal() for name in own)
    spare = _NUMBERS if are_numbered else ROBOT_NAMES
    names = [*own, *(name for name in spare if robot_meant(name, own) not in own)]
    kept = sorted(names, key=lambda name: name != lead)[:count]
    return tuple(name for name in names if name in kept)


def _is_option(also: object) -> bool:
    """Whether further targets are spelled as on the command line, such as ``["green@3,4"]``."""
    return isinstance(also, list) and all(isinstance(text, str) for text in also)


def _apply_option(board: Board, names: Sequence[str], **option: Any) -> Puzzle:
    """Apply a command-line option to any puzzle with these robots, to see what the option means."""
    floor = floor_of(board)
    robots = dict(zip(names, floor, strict=False))
    return change(Draft(board, None, robots=robots, target=floor[0]), **option)
