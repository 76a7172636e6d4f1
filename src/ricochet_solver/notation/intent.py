"""What every notation is read into."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container

    from ..model.board import Cell
    from ..model.result import Move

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
