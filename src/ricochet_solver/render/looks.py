"""The letter and colour that each robot has in every drawing."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from .names import shown

TARGET_LETTER = "X"
_SPARE_LETTERS = "ABCFGHIJKMOPQTYZ0123456789"  # none that is typed for a direction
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
_GAME_LETTERS = dict(zip(GAME_COLOURS, "RGBYSK", strict=True))


class Look(NamedTuple):
    """How one robot is drawn. No two robots of a puzzle share a letter or a colour."""

    name: str  # safe to show, and fit for a sentence: "red", "robot 1"
    letter: str  # the reader of typed moves takes it for the robot
    colour: Colour


Looks = Mapping[str, Look]
GAME_LOOKS = {name: Look(name, _GAME_LETTERS[name], GAME_COLOURS[name]) for name in GAME_COLOURS}


def robot_looks(robots: Iterable[str], spell: Callable[[str], str] = str) -> Looks:
    """The look of each robot, by its name and in the same order. ``spell`` writes a name."""
    names = list(robots)
    letters, colours = _letters(names), _colours(names)
    return {name: Look(_called(name, spell), letters[name], colours[name]) for name in names}


def _called(name: str, spell: Callable[[str], str]) -> str:
    return ("robot " if len(name) == 1 else "") + shown(spell(name), _NAME_COLUMNS)


def _colours(names: list[str]) -> dict[str, Colour]:
    colours: dict[str, Colour] = {}
    for name in sorted(names, key=lambda name: name.lower() not in _NAMED_COLOURS):
        wishes = _NAMED_COLOURS.get(name.lower()), *_SPARE_COLOURS
        colours[name] = next(wish for wish in wishes if wish and wish not in colours.values())
    return colours


def _letters(names: list[str]) -> dict[str, str]:
    """Names of one character choose first, then the game's colours, then the rest."""
    folded = {name: unicodedata.normalize("NFKC", name).strip().casefold() for name in names}
    letters: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (len(name) > 1, name.lower() not in GAME_COLOURS)):
        # Typed, these would mean another robot: "a" and "robot-a" both answer to A.
        others = [folded[other] for other in names if other != name]
        taken = {other.removeprefix("robot").lstrip("-_ ").upper() for other in others} - {name}
        taken |= {TARGET_LETTER, *letters.values()}
        own = unicodedata.normalize("NFKD", name[:_NAME_COLUMNS]).upper()
        taken |= {other[:1].upper() for other in others} - {own[0]}
        number = name[-1] if name[-1].isdigit() else ""  # robot-1 and robot-2 differ at the end
        first = _GAME_LETTERS.get(name.lower(), number) + own[0]
        wishes = [wish for wish in first if wish.isascii() and wish.isalnum()]
        wishes += [wish for wish in own + _SPARE_LETTERS if wish in _SPARE_LETTERS]
        letters[name] = next(wish for wish in wishes if wish not in taken)
    return letters
