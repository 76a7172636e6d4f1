"""How one robot slides, a cell at a time. The engines share no code with this."""

from __future__ import annotations

from .cells import BOUNCES, cell_ahead

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from .board import Board
    from .cells import Cell


class Slide:
    """A robot's way from ``start`` to ``end``, among robots that stand on the ``taken`` cells.

    ``stretches`` are its straight parts, each as a direction and the cells at its two ends. There
    are none if it cannot set off. ``fault`` says why it is not a move, if it is not.
    """

    def __init__(
        self, board: Board, robot: str, start: Cell, direction: str, taken: Container[Cell]
    ) -> None:
        self.start = self.end = start
        self.stretches: list[tuple[str, Cell, Cell]] = []
        self.fault = self._follow(board, robot, direction, taken)

    def _follow(self, board: Board, robot: str, first: str, taken: Container[Cell]) -> str | None:
        diagonals = {diagonal[:2]: diagonal[2:] for diagonal in board.diagonals}
        start, corner, direction = self.start, self.start, first
        while not board.is_closed(self.end, direction):
            ahead = cell_ahead(self.end, direction)
            if ahead in taken and ahead != start:
                break
            self.end = ahead
            if ahead in diagonals and diagonals[ahead][1] != robot:
                self.stretches.append((direction, corner, ahead))
                corner, direction = ahead, BOUNCES[diagonals[ahead][0]][direction]
            # A way can be followed backwards too, so an endless one has to repeat its first step.
            if (ahead, direction) == (start, first):
                return "the diagonals would send it round for ever"
        if self.end != corner:
            self.stretches.append((direction, corner, self.end))
        if not self.stretches:
            obstacle = "a wall" if board.is_closed(start, first) else "another robot"
            return f"it goes nowhere, as the robot at {list(start)} is already against {obstacle}"
        if self.end in diagonals:
            return f"it would end on the diagonal at {list(self.end)}"
        return "it would end where it began" if self.end == start else None
