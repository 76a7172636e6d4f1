"""What every notation is read into, and how many of them there may be."""

from __future__ import annotations

from ...model.errors import MAX_LIMIT, PuzzleError, counted, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container

    from ...model.cells import Cell
    from ...model.result import Move

    Check = Callable[[Move, Container[Cell]], str | None]


class Intent:
    """A move as it was written, not yet tried.

    ``robot`` is the name as it was spelled. Where the notation says more than the robot and the
    direction, ``check`` is given the real move and the cells taken before it, and returns what
    disagrees, if anything does.
    """

    __slots__ = ("check", "direction", "may_stand", "robot")

    def __init__(
        self, robot: str, direction: str, *, may_stand: bool = False, check: Check | None = None
    ) -> None:
        self.robot = robot
        self.direction = direction
        self.may_stand = may_stand
        self.check = check


def check_stated_count(stated: int, found: int, line: int | None = None) -> None:
    """Refuse moves that are more or fewer than the text says."""
    if stated != found:
        cause = f"the stated length is {quote(stated)}, but the text has {counted(found, 'move')}"
        raise PuzzleError(cause, line)


def check_move_count(count: int) -> None:
    """Refuse more moves than any limit allows."""
    if count > MAX_LIMIT:
        raise PuzzleError(f"there are more moves than the limit of {MAX_LIMIT:,}")
