"""Decide which thing is which robot, and keep every reading that is nearly as likely as the best.

A reading gives each of the five names one thing and cell, or none. Its score is a sum of log odds,
so a doubtful red patch is the red robot if nothing else can be, and a marker if something else is.
"""

import cmath
import math
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ..model.cells import Cell
from ..model.names import COLOURS
from .floor import BLACK
from .images import CLEAR, HUES
from .pieces import Thing

_GREY = COLOURS[-1]  # The name of the fifth robot, which may be silver or black.
_MISSING = -6  # The log odds that a coloured robot is not to be seen while others are.
_HIDDEN = (-3.5, 0)  # Those that a coloured robot, or the fifth, is what nothing explains.
_SPARE = -6.5  # Those that a thing of any colour is the fifth robot.
_MOST_CHOICES = 6  # So many choices of each name are weighed against those of the other names.


class _Choice(NamedTuple):
    score: float
    thing: int | None
    cell: Cell | None


def name_robots(things: Sequence[Thing], has_few_colours: bool) -> dict[str, list[Cell | None]]:
    """List for each robot the cells that it may be on, the likeliest first.

    ``None`` stands for a game without the fifth robot. A coloured robot that may have been missed
    could be anywhere, and has an empty list. A bare board has no robots. ``has_few_colours`` says
    that the picture's colours are coarse, as with a palette.
    """
    if _is_bare(things):
        return {}
    rate = _rate_in_few_colours if has_few_colours else _rate
    choices = [_choices(name, things, rate) for name in COLOURS]
    readings = _readings(choices)
    places: dict[str, list[Cell | None]] = {}
    for name, own, *chosen in zip(COLOURS, choices, *readings, strict=True):
        cells = [choice.cell for choice in chosen]
        cells += [it.cell for it in own[_MOST_CHOICES:] if it.score > chosen[0].score - CLEAR]
        # Of two things that both look like the fifth robot, one is not, and so neither need be.
        if name == _GREY and len({choice.thing for choice in chosen}) > 1:
            cells.append(None)
        if name == _GREY and None in cells:  # Then whatever else may be it is worth a look.
            first, *others = (set(enumerate(it.thing for it in one[:-1])) for one in readings)
            taken = {thing for _, thing in first.intersection(*others)} - {None}
            cells += [it.cell for it in own if it.score > -CLEAR and it.thing not in taken]
        is_missed = name != _GREY and None in cells
        places[name] = [] if is_missed else list(dict.fromkeys(cells))
    return places


def _is_bare(things: Sequence[Thing]) -> bool:
    """Whether nothing looks like a robot, or there is a set of start markers and little else."""
    odds = [thing.odds for thing in things if abs(thing.tint or 0) > 0.2 or thing.odds > CLEAR]
    total = sum(thing.odds for thing in things if thing.tint is not None)
    return max(odds, default=-1) < 0 or (max(odds) < CLEAR + 1.5 and total < -CLEAR)


def _choices(
    name: str, things: Sequence[Thing], rate: Callable[[str, Thing], float]
) -> list[_Choice]:
    """List where a robot may be, the best first, after the choice that it is nowhere."""
    absent = _Choice(0 if name == _GREY else _MISSING, None, None)
    choices = [
        _Choice(thing.odds + rate(name, thing) + odds, number, cell)
        for number, thing in enumerate(things)
        for cell, odds in thing.cells.items()
    ]
    choices = [choice for choice in choices if choice.score > absent.score - CLEAR]
    return [absent, *sorted(choices, key=lambda choice: -choice.score)]


def _rate(name: str, thing: Thing) -> float:
    """Return the log odds of a name for a thing, by its colour. A perfect match has 0."""
    if thing.tint is None:
        return _HIDDEN[name == _GREY]
    strength = abs(thing.tint)
    if name == _GREY:
        # Black plastic mirrors the room. And what is surely a robot must not go without a name.
        palest = 0.27 if thing.brightness > BLACK else 0.36
        return min(0, max(_SPARE, (palest - strength) / 0.035))
    return min(0, (strength - 0.38) / 0.035) - 0.6 * _off_hue(name, thing.tint, 3) * min(
        strength, 0.5
    )


def _rate_in_few_colours(name: str, thing: Thing) -> float:
    """Rate as `_rate` does, in a picture whose few colours have mostly gone to the floor.

    There green may be grey, blue is dull, and red and yellow meet in brown.
    """
    if thing.tint is None:
        return _HIDDEN[name == _GREY]
    strength, hue = abs(thing.tint), math.degrees(cmath.phase(thing.tint))
    if name == _GREY:
        return min(0, (0.15 - strength) / 0.035)
    if name == "green":  # Where it has lost its hue, it is never as light as silver.
        grey = max(0, strength - 0.13) / 0.025 + max(0, thing.brightness - 0.57) / 0.03
        hued = _off_hue(name, thing.tint, 0) / 3 + max(0, 0.08 - strength) / 0.01
        return -min(grey, hued) - max(0, 0.25 - strength) / 0.1
    if name == "blue":
        return min(0, (strength - 0.2) / 0.05) - _off_hue(name, thing.tint, 10) * min(strength, 0.2)
    if not -50 < hue < 68:
        return -math.inf
    wrong = hue - 15 + 110 * max(0, thing.brightness - 0.6) if name == "red" else 25 - hue
    return min(0, (strength - 0.25) / 0.03) - 0.22 * max(0, wrong)


def _off_hue(colour: str, tint: complex, margin: float) -> float:
    """Measure how many degrees a tint is from being ``margin`` inside the hues of a colour."""
    low, high = HUES[colour]
    from_middle = abs((math.degrees(cmath.phase(tint)) - (low + high) / 2 + 180) % 360 - 180)
    return max(0, from_middle - (high - low) / 2 + margin)


def _readings(choices: Sequence[Sequence[_Choice]]) -> list[tuple[_Choice, ...]]:
    """List the readings that come near the best, in order. No thing or cell is taken twice.

    This is a best-first search: a part of a reading is rated as if each name still to come got its
    best choice, so whole readings leave the heap in the order of their scores.
    """
    bests = [max(choice.score for choice in own) for own in choices]
    order = count()
    heap: list[tuple[float, int, tuple[_Choice, ...]]] = [(0, next(order), ())]
    readings, limit = [], math.inf
    while heap and heap[0][0] < limit:
        loss, _, made = heappop(heap)
        if len(made) == len(choices):
            readings.append(made)
            limit = min(limit, loss + CLEAR)
            continue
        for choice in choices[len(made)][:_MOST_CHOICES]:
            is_free = all(choice.thing != it.thing and choice.cell != it.cell for it in made)
            if is_free or choice.cell is None:
                more = bests[len(made)] - choice.score
                heappush(heap, (loss + more, next(order), (*made, choice)))
    return readings
