"""The one table of formats. docs/extending.md says what a format's module has."""

from __future__ import annotations

from ..model.errors import PuzzleError, quote
from ..model.features import Holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Format:
    """``holds`` names the features that it can be written with, or is ``None`` if it is only read.

    ``between`` stands between the lines of two puzzles, or is ``None`` if a file holds only one.
    """

    def __init__(self, module: str, holds: str | None, between: str | None = "") -> None:
        self.holds = None if holds is None else Holds(holds)
        self.between = between
        self._name = module
        self._module: Any = None

    @property
    def module(self) -> Any:
        """It is imported only when it is needed."""
        if self._module is None:
            self._module = __import__(self._name, fromlist=["read"])
        return self._module


_TEXT = "ricochet_solver.formats"
_PUZZLES = _TEXT
_ALL = "walls oblong covered vortex limit turn diagonals no-rebound also"

# A file is offered to each in this order, so the contest's imports no other.
FORMATS = {
    "contest": Format(f"{_PUZZLES}.rows.contest", "oblong limit"),
    "asp": Format(f"{_TEXT}.asp", "walls covered limit also", between=None),
    "pddl": Format(f"{_TEXT}.pddl", "walls oblong covered also"),
    "picture": Format(f"{_PUZZLES}.picture", _ALL, "\n"),
    "json": Format(f"{_PUZZLES}.json_format", _ALL),
    "id": Format(f"{_PUZZLES}.game_id", "walls oblong covered vortex diagonals"),
    "driftingdroids": Format(f"{_PUZZLES}.driftingdroids", "walls oblong covered vortex"),
    "roboyard": Format(f"{_PUZZLES}.roboyard", "walls oblong covered vortex also", "\n"),
    "ist": Format(f"{_PUZZLES}.ist", None),
    "photo": Format("ricochet_solver.photo", None),
    "grid": Format(f"{_PUZZLES}.rows.grid", "oblong", between="\n"),
}


def format_named(name: object) -> Format:
    """The row of that name."""
    if not (isinstance(name, str) and name in FORMATS):
        raise PuzzleError(f"there is no format {quote(name)}: expected {', '.join(FORMATS)}")
    return FORMATS[name]


def written_formats() -> list[str]:
    """The names of those that can be written."""
    return [name for name, format in FORMATS.items() if format.holds]
