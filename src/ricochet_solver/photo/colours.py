"""The game's four colours, judged against the floor so that the light's own plays no part."""

from __future__ import annotations

import cv2
import numpy as np

from .plane import Array, by_cell

# Each colour's hues, in degrees. Yellow plastic is nearly orange.
HUES = {"red": (-50, 17), "yellow": (17, 68), "green": (68, 175), "blue": (175, 270)}


def haze_of(flat: Array) -> float:
    """How much white lies over all of a straightened board, whose walls have black in them."""
    darkest, floor = np.percentile(flat[::2, ::2].min(axis=2), [0.3, 50])
    return float(max(0, (darkest - 0.3 * floor) / 0.7))


def floor_colours(flat: Array, pixels: int) -> Array:
    """The colour of the bare floor round each cell of a straightened board, as [row, column]."""
    own = np.median(by_cell(flat, pixels)[:, :, ::3, ::3], axis=(2, 3)).astype(np.float32)
    mirrored = np.pad(own, ((2, 2), (2, 2), (0, 0)), "reflect")
    return np.asarray(cv2.medianBlur(mirrored, 5)[2:-2, 2:-2] + 1)


def hue_and_strength(light: Array) -> tuple[Array, Array]:
    """Of an image divided by the floor's colour.

    The strength is the saturation, less in the dark, where that is mostly noise.
    """
    hue, saturation, value = cv2.split(cv2.cvtColor(light, cv2.COLOR_BGR2HSV))
    return hue, saturation * value / (value + 0.08)


def has_hue(hue: Array, colour: str) -> Array:
    """Where the hue is that colour's."""
    low, high = HUES[colour]
    return np.asarray((hue - low) % 360 < high - low)
