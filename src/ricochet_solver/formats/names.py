"""Robots and directions in words: what a typed word means, and how the formats spell them."""

import unicodedata
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import chain

from ..model.names import COLOUR_LETTERS, COLOURS, TARGET_LETTER, robot_named
from .text import cannot_hold

COMPASS = {"up": "north", "right": "east", "down": "south", "left": "west"}
FROM_COMPASS = {point: direction for direction, point in COMPASS.items()}
FROM_OFFSET = {(0, -1): "up", (1, 0): "right", (0, 1): "down", (-1, 0): "left"}  # By (DX, DY).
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
_WORDS = FROM_COMPASS | {direction: direction for direction in COMPASS}
_DIRECTIONS = _WORDS | {word[0]: direction for word, direction in _WORDS.items()} | ARROWS

# None of these is typed for a direction. Only a puzzle with many robots needs the Greek ones.
_SPARE_LETTERS = "ABCFGHIJKMOPQTYZ0123456789ΓΔΘΛΞΠΣΦΨΩ"
_DISCS = {"🔴": "red", "🟢": "green", "🔵": "blue", "🟡": "yellow", "⚪": "silver", "⚫": "black"}


def fold_word(word: str) -> str:
    """Return a word without its letter case, the spaces around it or the width of its letters."""
    return unicodedata.normalize("NFKC", word).strip().casefold()


def direction_of(word: str) -> str | None:
    """Return the direction that a word, its initial or an arrow stands for, if any."""
    return _DIRECTIONS.get(fold_word(word).removesuffix("\ufe0f"))


def robot_letters(robots: Iterable[str]) -> dict[str, str]:
    """Give each robot a letter of its own, which drawings show and typed moves may use.

    Names of one character choose first, then the game's colours, then the rest.
    """
    names = list(robots)
    folded = {name: fold_word(name) for name in names}
    letters: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (len(name) > 1, name.lower() not in COLOUR_LETTERS)):
        # Typed, these would mean another robot: "a" and "robot-a" both answer to A.
        others = [folded[other] for other in names if other != name]
        taken = {other.removeprefix("robot").lstrip("-_ ").upper() for other in others} - {name}
        taken |= {TARGET_LETTER, *letters.values()}
        own = unicodedata.normalize("NFKD", name[:20]).upper()
        taken |= {other[:1].upper() for other in others} - {own[0]}
        number = name[-1] if name[-1].isdigit() else ""  # robot-1 and robot-2 differ at the end.
        first = COLOUR_LETTERS.get(name.lower(), number) + own[0]
        wishes = [wish for wish in first if wish.isascii() and wish.isalnum()]
        wishes += [wish for wish in own + _SPARE_LETTERS if wish in _SPARE_LETTERS]
        unused = (letter for letter in _SPARE_LETTERS if letter not in letters.values())
        letters[name] = next(chain((wish for wish in wishes if wish not in taken), unused))
    return letters


def robots_called(word: str, robots: Collection[str]) -> list[str]:
    """List the robots that a word could mean, by the closest kind of match that finds any."""
    if word in robots:
        return [word]
    folded = {name: fold_word(name) for name in robots}
    wanted = robot_named(_DISCS.get(word, fold_word(word)), folded.values())
    numbered = [f"robot{joint}{wanted}" for joint in ("", "-", "_", " ")]
    return (
        [name for name in robots if folded[name] == wanted]
        or [name for name in robots if folded[name] in numbered]
        or [name for name, letter in _drawn(tuple(robots)) if letter == wanted]
        or [name for name in robots if folded[name][:1] == wanted and wanted.isalpha()]
    )


def colours_of(robots: Collection[str], format: str, *, gaps: bool = False) -> dict[str, str]:
    """Give the robots the game's colours, in order. Without ``gaps`` those are the first few."""
    if len(robots) > len(COLOURS):
        raise cannot_hold(format, f"more than {len(COLOURS)} robots")
    own = {robot_named(colour, robots): colour for colour in COLOURS[: 5 if gaps else len(robots)]}
    if own.keys() >= set(robots):
        return {name: colour for name, colour in own.items() if name in robots}
    return dict(zip(robots, COLOURS, strict=False))


def renamed(robots: Collection[str], fits: Callable[[str], bool], prefix: str) -> dict[str, str]:
    """Give each robot a name that ``fits``: its own, that in lower case, or a numbered one.

    A name that fits is never changed. So a plan suits both a puzzle and the copy that is read back
    from the problem written for it.
    """
    taken = set(robots)
    names = {}
    for place, name in enumerate(robots, 1):
        spelled = name
        if not fits(name):
            numbers = range(place, place + len(taken) + 1)
            choices = [prefix + name if name.isdigit() else name.lower()]
            choices += [f"{prefix}{number}" for number in numbers]
            spelled = next(choice for choice in choices if fits(choice) and choice not in taken)
            taken.add(spelled)
        names[name] = spelled
    return names


@lru_cache(maxsize=16)
def _drawn(robots: tuple[str, ...]) -> list[tuple[str, str]]:
    """List each robot with the letter that drawings give it."""
    return [(name, letter.casefold()) for name, letter in robot_letters(robots).items()]
