"""The words for directions and robots that every notation accepts."""

from __future__ import annotations

from functools import lru_cache

from ...model.names import robot_letters, robot_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

COMPASS = {"up": "north", "right": "east", "down": "south", "left": "west"}
FROM_COMPASS = {point: direction for direction, point in COMPASS.items()}
FROM_OFFSET = {(0, -1): "up", (1, 0): "right", (0, 1): "down", (-1, 0): "left"}  # by (DX, DY)
ARROWS = {
    arrow: direction
    for direction, arrows in (
        ("up", "↑⬆⇧⇑▲🔼👆^"),
        ("right", "→➡⮕➔➜⇨⇒▶►👉>"),
        ("down", "↓⬇⇩⇓▼🔽👇v"),
        ("left", "←⬅⇦⇐◀◄👈<"),
    )
    for arrow in arrows
} | {"->": "right", "<-": "left"}

_NAMES = FROM_COMPASS | {direction: direction for direction in COMPASS}
_DIRECTIONS = _NAMES | {word[0]: direction for word, direction in _NAMES.items()} | ARROWS
_DISCS = {"🔴": "red", "🟢": "green", "🔵": "blue", "🟡": "yellow", "⚪": "silver", "⚫": "black"}


def direction_of(word: str) -> str | None:
    """The direction that a word, its initial or an arrow stands for."""
    return _DIRECTIONS.get(_fold(word).removesuffix("\ufe0f"))


def robots_called(word: str, robots: Collection[str]) -> list[str]:
    """The robots that a word could mean, by the closest kind of match that finds any."""
    if word in robots:
        return [word]
    folded = {name: _fold(name) for name in robots}
    wanted = robot_named(_DISCS.get(word, _fold(word)), folded.values())
    numbered = [f"robot{joint}{wanted}" for joint in ("", "-", "_", " ")]
    return (
        [name for name in robots if folded[name] == wanted]
        or [name for name in robots if folded[name] in numbered]
        or [name for name, letter in _drawn(tuple(robots)) if letter == wanted]
        or [name for name in robots if folded[name][:1] == wanted and wanted.isalpha()]
    )


@lru_cache(maxsize=16)
def _drawn(robots: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each robot with the letter that drawings give it."""
    return [(name, letter.casefold()) for name, letter in robot_letters(robots).items()]


def _fold(word: str) -> str:
    """The word without its letter case, the spaces around it, or the width of its letters."""
    if not word.isascii():
        from unicodedata import normalize

        word = normalize("NFKC", word)
    return word.strip().casefold()
