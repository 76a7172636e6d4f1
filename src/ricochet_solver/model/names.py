"""Which robot a name means."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from .board import Board


def robot_named(name: str, robots: Collection[str]) -> str:
    """The name as these robots have it: the fifth is silver in some boxes, black in others."""
    other = {"black": "silver", "silver": "black"}.get(name, name)
    return other if name not in robots and other in robots else name


def robot_meant(word: str, robots: Collection[str]) -> str:
    """The same in any letter case, unless that is all that tells two such robots apart."""
    if word in robots:
        return word
    wanted = robot_named(word.lower(), [name.lower() for name in robots])
    alike = [name for name in robots if name.lower() == wanted]
    return alike[0] if len(alike) == 1 else word


def with_diagonals_for(board: Board, robots: Collection[str]) -> Board:
    """The board with its diagonals' robots named as these are, who would else bounce off them."""
    named = tuple((*rest, name and robot_meant(name, robots)) for *rest, name in board.diagonals)
    return board if named == board.diagonals else board.replace(diagonals=named)
