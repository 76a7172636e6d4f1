"""The game around the puzzles: its robots, and what a puzzle keeps when it is changed."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from .board import Board
    from .puzzle import Puzzle

COLOURS = ("red", "green", "blue", "yellow", "silver")
LABELS = ("length", "lower_bound")  # the generator's keys in `meta`


def robot_named(name: str, robots: Collection[str]) -> str:
    """The name as these robots have it: the fifth is silver in some boxes, black in others."""
    other = {"black": "silver", "silver": "black"}.get(name, name)
    return other if name not in robots and other in robots else name


def robot_meant(word: str, robots: Collection[str]) -> str:
    """The same in any letter case, unless that is all that tells two of them apart."""
    names = {name.lower(): name for name in robots}
    if word in robots or len(names) < len(robots):
        return word
    return names.get(robot_named(word.lower(), names), word)


def with_diagonals_for(board: Board, robots: Collection[str]) -> Board:
    """The board with its diagonals' robots named as these are, who would else bounce off them."""
    named = tuple((*rest, name and robot_meant(name, robots)) for *rest, name in board.diagonals)
    return board if named == board.diagonals else board.replace(diagonals=named)


def without_stale_labels(changed: Puzzle, original: Puzzle | None) -> Puzzle:
    """The changed puzzle without the generator's labels, unless it is still the original."""
    meta = changed.meta
    if not isinstance(meta, dict) or meta.keys().isdisjoint(LABELS) or changed == original:
        return changed
    return changed.replace(meta={key: value for key, value in meta.items() if key not in LABELS})
