"""The names of robots and printed targets, and what a typed word means by them."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from .board import Board
from .cells import Cell
from .errors import PuzzleError, quote

T = TypeVar("T")

COLOURS = ("red", "green", "blue", "yellow", "silver")
OTHER_COLOURS = ("orange", "purple", "teal", "pink")  # These are for robots beyond the fifth.
SHAPES = ("circle", "triangle", "square", "hexagon")
COLOUR_LETTERS = dict(zip([*COLOURS, "black"], "RGBYSK", strict=True))
VORTEX = "vortex"
TARGET_LETTER = "X"


def robot_named(name: str, robots: Collection[str]) -> str:
    """Spell a name as ``robots`` does: the fifth is silver in some boxes and black in others."""
    other = {"black": "silver", "silver": "black"}.get(name, name)
    return other if name not in robots and other in robots else name


def robot_meant(word: str, robots: Collection[str]) -> str:
    """Return the one robot that the word names in any letter case, or else the word itself."""
    if word in robots:
        return word
    # Long names are skipped: they cannot match, and lower-casing a huge one is slow.
    lowered = {name: name.lower() for name in robots if len(name) <= 2 * len(word)}
    wanted = robot_named(word.lower(), lowered.values())
    alike = [name for name, lower in lowered.items() if lower == wanted]
    return alike[0] if len(alike) == 1 else word


def printed_target(board: Board, text: str) -> tuple[Cell, str | None]:
    """Return the cell and the lead of a printed target such as ``blue triangle`` or ``vortex``."""
    targets, wanted = board.targets, _words(text)
    names = [text] if text in targets else [name for name in targets if _words(name) == wanted]
    names = names or [name for name in targets if _is_numbered(name, wanted)]
    if len(names) == 1:
        return targets[names[0]], lead_of(names[0])
    if names:
        cause = f"the target {quote(text)} is printed {len(names)} times"
        raise PuzzleError(f"{cause}: give its cell, or a name such as {quote(names[0])}")
    if not targets:
        raise PuzzleError(
            f"{quote(text)} names no cell, as this board is not made of the game's tiles"
            " and has no printed targets: give a robot and a cell"
        )
    expected = quote(list(targets))
    if board.tiles and "targets" not in board.spelling():
        expected = (
            "vortex, or red, green, blue or yellow and then circle, triangle, square or hexagon"
        )
    raise PuzzleError(f"there is no target {quote(text)} on this board: expected {expected}")


def lead_of(target: str) -> str | None:
    """Return a printed target's robot, which is its first word, or ``None`` for the vortex."""
    word = target.split()[0]
    return None if word.lower() == VORTEX else word


def robot_for(target: str, robots: Collection[str]) -> str | None:
    """Return a printed target's robot as ``robots`` spell it, or ``None`` for the vortex."""
    lead = lead_of(target)
    return lead and robot_meant(lead, robots)


def respelled(cells: Mapping[str, T], robots: Collection[str]) -> Mapping[str, T]:
    """Spell a mapping's robots as ``robots`` do, unless two of its keys would become one."""
    named = {robot_meant(name, robots): cell for name, cell in cells.items()}
    return named if len(named) == len(cells) else cells


def _words(name: str) -> list[str]:
    return name.lower().replace("-", " ").replace("_", " ").split()


def _is_numbered(name: str, wanted: list[str]) -> bool:
    words = _words(name)
    return bool(wanted) and words[:-1] == wanted and words[-1].isdigit()
