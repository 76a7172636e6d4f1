"""The one board that the user has given to deal on, with its robots, targets and rules."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Any

from ..formats.changes import change
from ..model.board import Board
from ..model.cells import Cell
from ..model.errors import MAX_ROBOTS, PuzzleError, check_robot_count, counted, quote
from ..model.names import COLOURS, lead_of, robot_meant
from ..model.puzzle import Draft, Puzzle, check_also, check_rebound, check_rule
from .values import USUAL_ROBOTS

Targets = list[tuple[Cell, str | None]]

MORE_COLOURS = (*COLOURS, "orange", "purple", "teal")


class Given:
    """``on`` is a board, a puzzle or a draft. Without a ``count`` it keeps the robots that it has.

    ``targets`` are never empty, and go with the further targets.
    """

    def __init__(
        self, on: Any, count: int | None, target: object, also: Any, diagonals: bool, vortex: bool
    ) -> None:
        if not isinstance(on, (Board, Puzzle, Draft)):
            raise PuzzleError(f"on must be a Board or a Puzzle, not {quote(on)}")
        draft = Draft(on, None) if isinstance(on, Board) else on
        draft = Draft.of(draft) if isinstance(draft, Puzzle) else draft
        fields, board = draft.fields, draft.board
        self.board = board.replace(diagonals=()) if board.diagonals and not diagonals else board
        self.rule = check_rule(fields.get("rule", "plain"))
        self.rebound = check_rebound(fields.get("rebound", True))
        self.names = self._names(fields["robots"] or {}, fields["lead"], count)
        self.also = self._further_targets(fields.get("also") or {})
        if also is not None:
            self.also = self._further_targets(self.also | self._further_targets(also))
        self.targets = self._usable(self._marked(fields) if target is None else self._one(target))
        if not vortex:  # if it is the only one, the format has to say that it cannot hold it
            self.targets = [item for item in self.targets if item[1]] or self.targets

    def _names(self, own: Any, lead: object, count: int | None) -> tuple[str, ...]:
        if not (hasattr(own, "items") and all(isinstance(name, str) for name in own)):
            raise PuzzleError(f"robots must map each name to a cell, not {quote(own)}")
        count = len(own) or int(USUAL_ROBOTS) if count is None else count
        check_robot_count(count)
        if count >= len(floor_of(self.board)):
            raise PuzzleError(f"the board has no room for {counted(count, 'robot')} and a target")
        are_numbered = own and all(name.isdecimal() for name in own)
        spare = map(str, range(1, MAX_ROBOTS + 1)) if are_numbered else MORE_COLOURS
        names = [*own, *(name for name in spare if robot_meant(name, own) not in own)]
        kept = sorted(names, key=lambda name: name != lead)[:count]
        return tuple(name for name in names if name in kept)

    def _further_targets(self, also: Any) -> dict[str, Cell]:
        if is_texts(also):
            also = read_option(self.board, self.names, also=also).also
        cells = dict(check_also(also, self.board, self.names, None, None))
        for name, cell in cells.items():
            if not is_floor(self.board, cell):
                raise PuzzleError(f"also: {quote(name)} has a diagonal, where no move can end")
        return cells

    def _marked(self, fields: dict[str, Any]) -> Targets:
        """The printed targets of these robots, and the puzzle's own; with neither, every cell."""
        board, names = self.board, self.names
        marked = [(cell, lead_of(name)) for name, cell in board.targets.items()]
        if fields["target"] is not None:
            marked.append((board.check_open(fields["target"], "the target"), fields["lead"]))
        marked = [(cell, lead and robot_meant(lead, names)) for cell, lead in marked]
        if ours := [item for item in dict.fromkeys(marked) if item[1] in (*names, None)]:
            return ours
        lead = next((name for name in names if name not in self.also), names[0])
        return [(cell, lead) for cell in dict(marked) or floor_of(board)]

    def _one(self, target: object) -> Targets:
        if not isinstance(target, str) or target.strip().lower() == "random":
            cause = f"expected one such as 'blue triangle' or red@3,4, not {quote(target)}"
            raise PuzzleError(f"--target: {cause}")
        chosen = read_option(self.board, self.names, target=target)
        return [(chosen.target, chosen.lead)]

    def _usable(self, targets: Targets) -> Targets:
        if not (targets := [item for item in targets if is_floor(self.board, item[0])]):
            raise PuzzleError("the target is on a diagonal, where no move can end")
        if not (targets := beside(self.also, targets)):
            raise PuzzleError("also leaves no target that another robot could take")
        return targets


def beside(also: dict[str, Cell], targets: Targets) -> Targets:
    """Those whose cell and robot are not a further target's."""
    cells = also.values()
    return [(cell, lead) for cell, lead in targets if cell not in cells and lead not in also]


def is_texts(also: object) -> bool:
    """Whether further targets are spelled as the option's, such as ``["green@3,4"]``."""
    return isinstance(also, list) and all(isinstance(text, str) for text in also)


def read_option(board: Board, names: Sequence[str], **option: Any) -> Puzzle:
    """Some puzzle of these robots with the option applied, to read its meaning from."""
    floor = floor_of(board)
    robots = dict(zip(names, floor, strict=False))
    return change(Draft(board, None, robots=robots, target=floor[0]), **option)


def is_floor(board: Board, cell: Cell) -> bool:
    """Whether a move could end there."""
    is_mirror = board.diagonals and any(diagonal[:2] == cell for diagonal in board.diagonals)
    return not (is_mirror or board.is_block(cell))


def floor_of(board: Board) -> list[Cell]:
    """All such cells, in order."""
    mirrors = {diagonal[:2] for diagonal in board.diagonals}
    cells = product(range(board.height), range(board.width))
    return [cell for cell in cells if not board.is_block(cell) and cell not in mirrors]
