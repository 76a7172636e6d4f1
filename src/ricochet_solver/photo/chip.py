"""Read the chip on the centre block: a bright symbol on a dark disc."""

from collections.abc import Iterator

import cv2
import numpy as np

from ..model.names import VORTEX
from .images import HUES, Array, blurred, disc, has_hue, hue_and_strength

CHIP_PIXELS = 80  # The side of a cell in the picture of the centre.
CHIP_CELLS = 2.2  # The side of the square that is searched for the chip.
# How much the outline of each shape bulges 3, 4 and 6 times a turn.
_BULGES = {
    "circle": (0, 0, 0),
    "triangle": (0.38, 0, 0.18),
    "square": (0, 0.19, 0),
    "hexagon": (0, 0, 0.055),
}


def find_chip(light: Array) -> list[str | None]:
    """List the targets that the chip may show, the likeliest first. ``None`` stands for no chip.

    ``light`` is the straightened centre of a board, divided by the colour of its floor.
    """
    bright = blurred(light.max(axis=2), 1)
    clearest = sorted(_symbols(bright), key=lambda symbol: -symbol[0])[:6]
    if not clearest or clearest[0][0] < 0.08:
        return [None]
    clarity, inside, shape, likeness = max(
        ((clarity, inside, *_shape(inside)) for clarity, inside in clearest),
        key=lambda symbol: symbol[0] * (0.5 + symbol[3]),
    )
    hues, strengths = hue_and_strength(blurred(light, 1.5))
    hue, strength = hues[inside], strengths[inside]
    amounts = {colour: float(np.mean(strength**3 * has_hue(hue, colour))) for colour in HUES}
    second, colour = sorted(amounts, key=amounts.__getitem__)[-2:]
    vividness = float(np.percentile(strength, 90))
    if vividness < 0.08 or np.percentile(bright[inside], 90) < 0.55:
        return [None]
    purity = 1 - 2 * amounts[second] / amounts[colour]
    # The vortex is an orange swirl that fades away: no outline, no shape, and no white.
    palest = np.percentile(strength[bright[inside] >= np.median(bright[inside])], 5)
    is_warm = "yellow" in (colour, second) and vividness > 0.25
    is_mixed, lacks_white = purity < 0.9, palest > 0.45 * vividness
    signs = (clarity < 0.45, likeness < 0.35, is_mixed, lacks_white)
    every = [f"{colour} {shape}" for colour in HUES for shape in _BULGES]
    # The table that shows between tiles may be as warm, but it is even in shade or in hue.
    dark, light_part = np.percentile(bright[inside], [10, 90])
    is_even = dark > 0.65 * light_part
    if is_warm and clarity < 0.7 and (count := sum(map(int, signs))) >= 2:
        has_one_hue = np.ptp(np.percentile((hue + 90) % 360, [10, 90])) < 15
        if lacks_white and (is_even or has_one_hue):
            return [None]
        is_sure = not has_one_hue and (count > 2 or (is_mixed and lacks_white))
        return [VORTEX] if is_sure else [VORTEX, *every, None]
    is_blur = clarity < 0.3 or (clarity < 0.4 and likeness < 0.1)
    if is_blur or (is_even and palest > 0.7 * vividness):
        return [None]
    has_colour, has_shape = min(purity, vividness / 0.3) > 0.5, likeness > 0.65
    if not has_shape and (not has_colour or likeness < 0.25):  # It may be a glint on the block.
        return [None]
    names: list[str | None] = [f"{colour} {shape}"]
    names += [
        name
        for name in every
        if (name.startswith(colour) or not has_colour) and (name.endswith(shape) or not has_shape)
    ]
    # The sheen of the block may have a shape too, but has less colour than a chip beside it.
    is_outshone = any(
        np.percentile(strengths[other], 90) > 1.5 * vividness
        for contrast, other in clearest
        if contrast > 0.2 and not (other & inside).any()
    )
    if is_outshone or not has_shape or (clarity <= 0.5 and likeness <= 0.7):
        names += [*every, VORTEX, None]  # If this is not the symbol, the chip may show anything.
    return list(dict.fromkeys(names))


def _shape(inside: Array) -> tuple[str, float]:
    """Name the shape whose outline is most like this mask's, and rate the likeness."""
    points = np.argwhere(inside) @ [1, 1j]
    points -= points.mean()
    waves = np.exp(1j * np.outer(np.angle(points), (3, 4, 6)))
    bulges = np.abs(np.abs(points) @ waves) / np.abs(points).sum()
    (near, shape), (far, _), *_ = sorted(
        (float(np.linalg.norm((bulges - own) * (1, 1, 2))), name) for name, own in _BULGES.items()
    )
    return shape, 1.25 * (1 - near / far)


def _symbols(bright: Array) -> Iterator[tuple[float, Array]]:
    """Yield the contrast and the mask of each bright thing of a symbol's size."""
    for level in np.geomspace(0.15, 1.1, 14):
        mask = cv2.morphologyEx((bright > level).astype(np.uint8), cv2.MORPH_OPEN, disc(3))
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(contour)
            area = cv2.contourArea(hull)
            if not 0.09 < area / CHIP_PIXELS**2 < 0.6:
                continue
            middle, radius = cv2.minEnclosingCircle(hull)
            is_central = np.abs(np.array(middle) - len(bright) / 2).max() < 0.75 * CHIP_PIXELS
            is_central &= np.abs(hull - len(bright) / 2).max() < CHIP_PIXELS  # It is on the block.
            if is_central and area > radius**2:
                inside = cv2.fillConvexPoly(np.zeros(bright.shape, np.uint8), hull, (1,))
                rim = inside > cv2.erode(inside, disc(7))
                around = cv2.dilate(inside, disc(11)) > cv2.dilate(inside, disc(3))
                step = bright[rim].mean() - bright[around].mean()
                darkness = np.percentile(bright[around], 75) + 0.1
                yield float(step / darkness * cv2.contourArea(contour) / area), inside > 0
