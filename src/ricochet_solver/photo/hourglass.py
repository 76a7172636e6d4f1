"""Find the hourglass, whose ends look like the black robot and whose glass like the silver one.

It leans away from the camera as a robot does, but much further:

    camera ..  (( sand ==glass== (cap)
               heel

The heel is the black rim of its foot, on the side that the glass does not hide. A robot is like
one of these parts at most, so a place is rated by the parts that fit worst. Points are complex
numbers, column + row * 1j, in cells.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ..model.tiles import SIDE
from .images import CLEAR, HALF, PIXELS, Array, blurred, disc, grown, values_at

_LOWEST, _TALLEST = 2, 6  # Its height in cells, as the camera's own is only roughly known.
_STEP = 1 / 16
_AXIS = np.arange(0, 5, _STEP)  # How far the cap may seem from the foot.
_HEEL = -0.31 * np.exp(1j * np.linspace(-1.7, 1.7, 19))  # Its points, if the lean is to the right.
_SAND = np.maximum(4, np.arange(len(_AXIS)) // 4)  # The sand starts in the axis's first quarter.
_CAP = disc(0.66 * PIXELS)
_MOST = 3  # There is one hourglass, but a chip is much like its foot.


class Hourglass(NamedTuple):
    """A place where the hourglass may stand."""

    odds: float
    ends: float  # The log odds that both its heel and its cap are there.
    foot: complex
    cap: complex
    mask: Array


def find_hourglasses(
    brightness: Array, covered: Array, bare: Array, hidden: Array, camera: Array
) -> Iterator[Hourglass]:
    """Yield the places that are not clearly wrong, the likeliest first.

    The maps are of where something lies, where nothing does, and where a cap would not show.
    """
    # The rows of the arrays below are places for the foot, and their columns go along the axis.
    near_black = cv2.erode(brightness, disc(0.8 * PIXELS)) < 0.3
    rows, columns = np.nonzero((covered & near_black)[::2, ::2])
    feet = (2 * (columns + 1j * rows) + 0.5 + 0.5j)[:, None] / PIXELS
    leans = (feet - complex(*camera[:2])) / camera[2] + 1e-6
    heels = values_at(cv2.erode(brightness, disc(3)), feet + leans / np.abs(leans) * _HEEL, 1)
    is_dark = heels.mean(axis=1) < 0.4
    feet, leans, heels = feet[is_dark], leans[is_dark], heels[is_dark, None]
    ways = leans / np.abs(leans)
    axes = feet + ways * _AXIS

    def in_cap(image: Array) -> Array:
        means = cv2.filter2D(image, -1, _CAP / _CAP.sum(), borderType=cv2.BORDER_CONSTANT)
        return values_at(means, axes, 0)

    shown = in_cap((~hidden).astype(np.float32))
    # A strip of floor between a black robot and a wall is narrower than the glass.
    glass = cv2.morphologyEx(brightness, cv2.MORPH_OPEN, disc(0.15 * PIXELS)) * covered
    lights = np.maximum.accumulate(values_at(glass, axes, 0), axis=1)
    gaps = values_at(blurred(bare.astype(np.float32), 2), axes, 0).cumsum(axis=1) * _STEP
    # Where no cap can be seen, the heel must be black all the way round the sand. A robot's outline
    # bulges everywhere, so it has nothing light between two black sides.
    sand = np.where(shown > 0.5, lights[:, _SAND], lights[:, :1])
    heel = np.where(shown > 0.5, 0.38 - heels.mean(axis=2), 0.33 - heels.max(axis=2)) / 0.025
    cap = (0.1 + 0.22 * shown - in_cap(brightness * ~hidden)) / 0.025
    # What is only fairly light may be the floor between a black robot and something else dark.
    sand_odds = np.minimum((sand - 0.6) / 0.04, ((sand - 0.7) / 0.04).clip(2.5))
    parts = np.sort([heel, cap, sand_odds, (0.32 - gaps) / 0.05], axis=0)
    odds = parts[0] + parts[1].clip(max=0)
    # A corner of walls is much like a heel, and a black robot in it much like the cap.
    uncovered = ~covered & ~hidden
    on_walls = values_at(uncovered, feet + ways * _HEEL, 0).mean(axis=1, keepdims=True)
    limit = np.where(_AXIS > 0.9, ((0.8 - on_walls) / 0.06).clip(1), (0.72 - on_walls) / 0.06)
    odds = np.minimum(odds, limit.clip(-CLEAR))
    # Clear glass looks like the floor, and the sand may be in its upper half. So two black things
    # in line are enough, if the first is no wall or block. With nothing light they are a doubt.
    is_thing = values_at(covered, feet + ways * _HEEL, 0).mean(axis=1, keepdims=True)
    ends = np.minimum(np.minimum(heel, cap), ((lights - 0.7) / 0.04).clip(1))
    ends = np.minimum(ends, (is_thing - 0.7) / 0.06)
    # The centre block is dark, so it passes for a cap unless something leads up to it.
    is_over_block = np.maximum(np.abs(axes.real - HALF), np.abs(axes.imag - HALF)) < 1
    ends = np.where(is_over_block, np.minimum(ends, (0.4 - gaps) / 0.1), ends)
    odds = np.where((shown > 0.5) & (_AXIS > 0.9), np.maximum(odds, ends), odds)
    # With more black before it, this foot may be the cap, and this cap a robot.
    before = values_at(covered & (blurred(brightness, 2) < 0.25), feet - 0.7 * ways, 0)
    odds = np.where(before & (_AXIS > 0.9), np.minimum(odds, 2), odds)
    # Dark walls may pass for a cap that is not quite black, and then this foot is a robot.
    is_wall = (in_cap(uncovered.astype(np.float32)) > 0.4) & (cap < 5)
    odds = np.where(is_wall, np.minimum(odds, 2), odds)
    # A low camera makes the lean least certain, so a long axis needs no least height.
    heights = _AXIS / np.abs(leans)
    is_possible = (_AXIS > 0.45) & (heights < _TALLEST) & ((heights > _LOWEST) | (_AXIS > 2))
    # The first cap on the axis is the hourglass's own, and anything behind it is a robot.
    has_ended = np.maximum.accumulate(is_possible & (shown > 0.5) & (cap > CLEAR), axis=1)
    is_possible[:, 12:] &= ~has_ended[:, :-12]
    odds[~is_possible] = -np.inf
    # Of the places that are beyond doubt, the best has the blackest cap.
    merits = np.minimum(odds, CLEAR + 1) + 0.01 * (parts.sum(axis=0) + 3 * cap)
    for _ in range(_MOST):
        if merits.max(initial=-np.inf) < -CLEAR:
            return
        at = np.unravel_index(merits.argmax(), merits.shape)
        foot, top = complex(axes[at[0], 0]), complex(axes[at])
        mask = np.zeros((SIDE * PIXELS,) * 2, np.uint8)
        start, end = ((round(it.real * PIXELS), round(it.imag * PIXELS)) for it in (foot, top))
        cv2.line(mask, start, end, (1,), round(0.85 * PIXELS))
        cv2.circle(mask, end, round(0.52 * PIXELS), (1,), -1)
        black = grown(mask > 0, 0.25) & (brightness < 0.3)
        weaker_end = float(min(heel[at], cap[at]))
        yield Hourglass(float(odds[at]), weaker_end, foot, top, grown(black, 0.05) | (mask > 0))
        merits[np.abs(feet[:, 0] - foot) < 0.6] = -np.inf


def weighed(places: list[Hourglass]) -> list[Hourglass]:
    """Weigh the places against each other, as a game has only one hourglass."""
    # Of three black things in line, either the first or the last is a robot.
    caps = [it.cap for it in places if it.odds > 0 and abs(it.cap - it.foot) > 0.9]
    places = [
        it._replace(odds=min(it.odds, 2)) if any(abs(it.foot - at) < 0.3 for at in caps) else it
        for it in places
    ]
    best = max(places, key=lambda it: it.odds, default=None)
    if best is None or best.odds <= CLEAR:
        return places
    return [it if it is best else it._replace(odds=min(it.odds - CLEAR, 2)) for it in places]
