"""What a puzzle asks for: its lead and target, its further targets, and the rules on moves."""

from __future__ import annotations

from types import MappingProxyType

from .errors import PuzzleError, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping
    from typing import Any

    from .board import Board
    from .cells import Cell

RULES = ("plain", "turn")
VORTEX = "vortex"
NO_FURTHER_TARGETS: Mapping[str, Cell] = MappingProxyType({})


def check_rule(rule: object) -> str:
    """The name of a rule, if there is such a rule."""
    if not (isinstance(rule, str) and rule in RULES):
        raise PuzzleError(f"rule must be plain or turn, not {quote(rule)}")
    return rule


def check_rebound(rebound: object) -> bool:
    """Whether robots may slide straight back."""
    if type(rebound).__name__ not in ("bool", "bool_"):  # NumPy has its own
        raise PuzzleError(f"rebound must be true or false, not {quote(rebound)}")
    return bool(rebound)


def check_lead(lead: object, robots: Collection[str]) -> None:
    """Refuse a lead that is neither one of the robots nor ``None``."""
    if lead is not None and not (isinstance(lead, str) and lead in robots):
        raise PuzzleError(
            f"the target's robot {quote(lead)} is not one of the robots: {quote(list(robots))}"
        )


def check_also(
    also: Any, board: Board, robots: Collection[str], lead: object, target: Cell | None
) -> Mapping[str, Cell]:
    """The further targets, if their robots could all stand on them while the lead is on its own."""
    if not hasattr(also, "items"):
        raise PuzzleError(f"also must map robots' names to cells, not {quote(also)}")
    owners = {} if lead is None else {target: lead}
    cells = {}
    for name, value in also.items():
        if not (isinstance(name, str) and name in robots):
            raise PuzzleError(
                f"also: {quote(name)} is not one of the robots: {quote(list(robots))}"
            )
        if name == lead:
            raise PuzzleError(f"also: {quote(name)} is the lead, which has its target already")
        cells[name] = cell = board.check_open(value, f"also: {quote(name)}")
        if owners.setdefault(cell, name) != name:
            both = f"{quote(owners[cell])} and {quote(name)}"
            raise PuzzleError(f"also: {both} cannot both end on {list(cell)}")
    return MappingProxyType(cells)


def printed_target(board: Board, text: str) -> tuple[Cell, str | None]:
    """The cell and the lead of a printed target such as ``blue triangle`` or ``vortex``."""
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
    """The robot that a printed target asks for: the first word of its name."""
    word = target.split()[0]
    return None if word.lower() == VORTEX else word


def _words(name: str) -> list[str]:
    return name.lower().replace("-", " ").replace("_", " ").split()


def _is_numbered(name: str, wanted: list[str]) -> bool:
    words = _words(name)
    return bool(wanted) and words[:-1] == wanted and words[-1].isdigit()
