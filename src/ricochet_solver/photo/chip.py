"""The chip on the centre block: a bright symbol on a dark disc."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from ..model.names import VORTEX
from .colours import HUES, has_hue, hue_and_strength
from .plane import Array, blurred, disc
from .reading import Chip

PIXELS = 80  # a cell
CELLS = 2.2  # the side of the square that is looked at
_BULGES = {
    "circle": (0, 0, 0),
    "triangle": (0.38, 0, 0.18),
    "square": (0, 0.19, 0),
    "hexagon": (0, 0, 0.055),
}


def find_chip(light: Array) -> Chip | None:
    """The chip in the straightened centre of a board, in white light."""
    bright = blurred(light.max(axis=2), 1)
    clearest = sorted(_symbols(bright), key=lambda symbol: -symbol[0])[:6]
    if not clearest or clearest[0][0] < 0.08:
        return None
    clarity, inside, shape, likeness = max(
        ((clarity, inside, *_shape(inside)) for clarity, inside in clearest),
        key=lambda symbol: symbol[0] * (0.5 + symbol[3]),
    )
    hue, strength = (part[inside] for part in hue_and_strength(blurred(light, 1.5)))
    amounts = {colour: float(np.mean(strength**3 * has_hue(hue, colour))) for colour in HUES}
    second, colour = sorted(amounts, key=amounts.__getitem__)[-2:]
    vividness = float(np.percentile(strength, 90))
    if vividness < 0.08:
        return None
    purity = 1 - 2 * amounts[second] / amounts[colour]
    # The vortex is an orange swirl that fades away: no outline, no shape, and no white.
    palest = np.percentile(strength[bright[inside] >= np.median(bright[inside])], 5)
    is_warm = "yellow" in (colour, second) and vividness > 0.25
    signs = (clarity < 0.45, likeness < 0.35, purity < 0.9, palest > 0.45 * vividness)
    if is_warm and clarity < 0.7 and (count := sum(map(int, signs))) >= 2:
        return Chip(VORTEX, 0.8 if count > 2 else 0.4)
    if clarity < 0.3:
        return None
    return Chip(f"{colour} {shape}", max(0, min(1, likeness, purity, clarity, vividness / 0.3)))


def _shape(inside: Array) -> tuple[str, float]:
    """The nearest shape and how near it is, by how much it bulges 3, 4 and 6 times a turn."""
    points = np.argwhere(inside) @ [1, 1j]
    points -= points.mean()
    waves = np.exp(1j * np.outer(np.angle(points), (3, 4, 6)))
    bulges = np.abs(np.abs(points) @ waves) / np.abs(points).sum()
    (near, shape), (far, _), *_ = sorted(
        (float(np.linalg.norm((bulges - own) * (1, 1, 2))), name) for name, own in _BULGES.items()
    )
    return shape, 1.25 * (1 - near / far)


def _symbols(bright: Array) -> Iterator[tuple[float, Array]]:
    """How much each bright thing of a symbol's size stands out, and its pixels."""
    for level in np.geomspace(0.15, 1.1, 14):
        mask = cv2.morphologyEx((bright > level).astype(np.uint8), cv2.MORPH_OPEN, disc(3))
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(contour)
            area = cv2.contourArea(hull)
            if not 0.09 < area / PIXELS**2 < 0.6:
                continue
            middle, radius = cv2.minEnclosingCircle(hull)
            is_central = np.abs(np.array(middle) - len(bright) / 2).max() < 0.75 * PIXELS
            if is_central and area > radius**2:
                inside = cv2.fillConvexPoly(np.zeros(bright.shape, np.uint8), hull, (1,))
                rim = inside > cv2.erode(inside, disc(7))
                around = cv2.dilate(inside, disc(11)) > cv2.dilate(inside, disc(3))
                step = bright[rim].mean() - bright[around].mean()
                darkness = np.percentile(bright[around], 75) + 0.1
                yield float(step / darkness * cv2.contourArea(contour) / area), inside > 0
