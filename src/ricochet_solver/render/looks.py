"""The letter and colour that each robot has in every drawing."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .names import shown

TARGET_LETTER = "X"
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWYZ0123456789"  # all but the target's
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
_SPARE_COLOURS = (
    *(GAME_COLOURS[name] for name in ("red", "green", "blue", "yellow")),
    Colour("#8a45c8", "#8a45c8", 93, 135),
    Colour("#45cbd6", "#0c919e", 44, 37, is_light=True),
    Colour("#ff9640", "#e0680b", 208, 208, is_light=True),
    Colour("#f79ac8", "#d6479a", 212, 205, is_light=True),
)
_GAME_LETTERS = dict(zip(GAME_COLOURS, "RGBYSK", strict=True))


class Look(NamedTuple):
    """How one robot is drawn. No two robots of a puzzle share a letter or a colour."""

    name: str  # safe to show, and fit for a sentence: "red", "robot 1"
    letter: str
    colour: Colour


Looks = Mapping[str, Look]


def robot_looks(robots: Iterable[str]) -> Looks:
    """The look of each robot, by its name and in the same order."""
    names = list(robots)
    letters, colours = _letters(names), _colours(names)
    return {name: Look(_called(name), letters[name], colours[name]) for name in names}


def _called(name: str) -> str:
    return ("robot " if len(name) == 1 else "") + shown(name, _NAME_COLUMNS)


def _colours(names: list[str]) -> dict[str, Colour]:
    colours: dict[str, Colour] = {}
    for name in sorted(names, key=lambda name: name.lower() not in GAME_COLOURS):
        wishes = GAME_COLOURS.get(name.lower()), *_SPARE_COLOURS
        colours[name] = next(wish for wish in wishes if wish and wish not in colours.values())
    return colours


def _letters(names: list[str]) -> dict[str, str]:
    """Names of one character choose first, then the game's colours, then the rest."""
    letters: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (len(name) > 1, name.lower() not in GAME_COLOURS)):
        own = unicodedata.normalize("NFKD", name[:_NAME_COLUMNS]).upper()
        number = name[-1] if name[-1].isdigit() else ""  # robot-1 and robot-2 differ at the end
        wishes = _GAME_LETTERS.get(name.lower(), number) + own + _LETTERS
        letters[name] = next(w for w in wishes if w in _LETTERS and w not in letters.values())
    return letters
