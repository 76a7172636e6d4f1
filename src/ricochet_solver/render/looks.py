"""The letter and colour that each robot has in every drawing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ..model.names import COLOUR_LETTERS, robot_letters
from ..model.names import TARGET_LETTER as TARGET_LETTER
from .names import shown

_NAME_COLUMNS = 20


class Colour(NamedTuple):
    """A colour's shades for patches and for lines, in SVG and among a terminal's 256."""

    fill: str
    line: str  # dark enough for a thin line on white paper
    xterm_fill: int
    xterm_line: int  # a mid-tone, to show on dark and on light
    is_light: bool = False  # a letter on it has to be dark


GAME_COLOURS = {
    "red": Colour("#d92d2d", "#d02626", 160, 196),
    "green": Colour("#1c8c46", "#188240", 28, 34),
    "blue": Colour("#1f66d6", "#1f66d6", 27, 33),
    "yellow": Colour("#f9c823", "#c08a00", 220, 136, is_light=True),
    "silver": Colour("#c6cbd2", "#737b86", 251, 246, is_light=True),
    "black": Colour("#22262c", "#22262c", 236, 242),
}
_NAMED_COLOURS = GAME_COLOURS | {
    "purple": Colour("#8a45c8", "#8a45c8", 93, 135),
    "teal": Colour("#45cbd6", "#0c919e", 44, 37, is_light=True),
    "orange": Colour("#ff9640", "#e0680b", 208, 208, is_light=True),
    "pink": Colour("#f79ac8", "#d6479a", 212, 205, is_light=True),
}
_SPARE_COLOURS = [
    _NAMED_COLOURS[name] for name in _NAMED_COLOURS if name not in ("silver", "black")
]


class Look(NamedTuple):
    """How one robot is drawn. No two robots of a puzzle share a letter or a colour."""

    name: str  # safe to show, and fit for a sentence: "red", "robot 1"
    letter: str  # the reader of typed moves takes it for the robot
    colour: Colour


Looks = Mapping[str, Look]
GAME_LOOKS = {name: Look(name, COLOUR_LETTERS[name], GAME_COLOURS[name]) for name in GAME_COLOURS}


def robot_looks(robots: Iterable[str], spell: Callable[[str], str] = str) -> Looks:
    """The look of each robot, by its name and in the same order. ``spell`` writes a name."""
    names = list(robots)
    letters, colours = robot_letters(names), _colours(names)
    return {name: Look(_called(name, spell), letters[name], colours[name]) for name in names}


def _called(name: str, spell: Callable[[str], str]) -> str:
    return ("robot " if len(name) == 1 else "") + shown(spell(name), _NAME_COLUMNS)


def _colours(names: list[str]) -> dict[str, Colour]:
    colours: dict[str, Colour] = {}
    for name in sorted(names, key=lambda name: name.lower() not in _NAMED_COLOURS):
        wishes = _NAMED_COLOURS.get(name.lower()), *_SPARE_COLOURS
        colours[name] = next(wish for wish in wishes if wish and wish not in colours.values())
    return colours
