"""The letter and colour that each robot has in every drawing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..text.moves.plain import write_name
from ..text.moves.words import robots_called
from .names import shown, text_width

TARGET_LETTER = "X"
# For robots that no one letter names. The reader of moves refuses these, rather than skip them.
_SIGNS = "§†‡¶$£¥¤+~?±÷¢©®"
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
    letter: str  # one that stands for it in typed moves too, or else a sign
    colour: Colour

    @property
    def typed(self) -> str:
        """What to type for this robot in a move."""
        return self.letter if self.letter.isalnum() else self.name


Looks = Mapping[str, Look]
GAME_LOOKS = {name: Look(name, _GAME_LETTERS[name], GAME_COLOURS[name]) for name in GAME_COLOURS}


def robot_looks(robots: Iterable[str]) -> Looks:
    """The look of each robot, by its name and in the same order."""
    names = list(robots)
    colours = _colours(names)
    signs = (sign for sign in _SIGNS if not robots_called(sign, names))
    return {
        name: Look(_called(name), _letter(name, names) or next(signs), colours[name])
        for name in names
    }


def _called(name: str) -> str:
    return ("robot " if len(name) == 1 else "") + shown(write_name(name), _NAME_COLUMNS)


def _colours(names: list[str]) -> dict[str, Colour]:
    colours: dict[str, Colour] = {}
    for name in sorted(names, key=lambda name: name.lower() not in GAME_COLOURS):
        wishes = GAME_COLOURS.get(name.lower()), *_SPARE_COLOURS
        colours[name] = next(wish for wish in wishes if wish and wish not in colours.values())
    return colours


def _letter(name: str, names: list[str]) -> str | None:
    """A character that the reader of moves takes for this robot, if there is one."""
    number = name[-1] if name[-1].isdigit() else ""  # robot-1 and robot-2 differ at the end
    wishes = _GAME_LETTERS.get(name.lower(), number), name[0].upper(), name[0].lower(), name[-1]
    for wish in wishes:
        fits = len(wish) == text_width(wish) == 1 and wish.isalnum() and wish != TARGET_LETTER
        if fits and robots_called(wish, names) == [name]:
            return wish
    return None
