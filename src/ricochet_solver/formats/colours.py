"""Robots for the formats that know only the game's five."""

from __future__ import annotations

from ..model.errors import PuzzleError
from ..model.names import COLOURS, robot_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection


def colours_of(robots: Collection[str], format: str, *, gaps: bool = False) -> dict[str, str]:
    """Each robot's colour, in the game's order. Without ``gaps`` they are the first few."""
    if len(robots) > len(COLOURS):
        raise cannot_hold(format, f"more than {len(COLOURS)} robots")
    own = {robot_named(colour, robots): colour for colour in COLOURS[: 5 if gaps else len(robots)]}
    if own.keys() >= set(robots):
        return {name: colour for name, colour in own.items() if name in robots}
    return dict(zip(robots, COLOURS, strict=False))


def cannot_hold(format: str, what: str) -> PuzzleError:
    """The error for what the table of formats does not tell."""
    return PuzzleError(f"the {format} format cannot hold {what}; json can")
