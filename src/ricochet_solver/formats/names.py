"""Robots' names: what a typed word means, and how formats with fewer names spell them."""

from collections.abc import Callable, Collection
from functools import lru_cache

from ..model.names import COLOURS, robot_letters, robot_named
from .text import cannot_hold, fold_word

_DISCS = {"🔴": "red", "🟢": "green", "🔵": "blue", "🟡": "yellow", "⚪": "silver", "⚫": "black"}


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
