"""What a player at the terminal would want to be told about a board from the game."""

from __future__ import annotations

from ..model.rules import AXES, BOTH_AXES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.puzzle import Puzzle
    from ..model.result import Move
    from .progress import Progress


def note_board(progress: Progress, puzzle: Puzzle) -> None:
    """Say so if the board has a tile with diagonal barriers."""
    if progress.on_terminal and any(name.endswith("D") for name in _tiles(puzzle)):
        progress.note("the diagonal barriers of tiles 1D-4D are ignored")


def note_answer(progress: Progress, puzzle: Puzzle, moves: tuple[Move, ...] | None) -> None:
    """Say so if a game board's solution would not count at the table."""
    if progress.on_terminal and moves is not None and puzzle.rule == "plain":
        lead = moves[-1].robot if moves else None
        axes = sum({AXES[move.direction] for move in moves if move.robot == lead})
        if axes != BOTH_AXES and _tiles(puzzle):
            progress.note("the rulebook wants the robot to turn on its way: use --rule turn")


def _tiles(puzzle: Puzzle) -> tuple[str, ...]:
    from ..model.tiles import find_tiles

    return puzzle._board.tiles or find_tiles(puzzle._board) or ()
