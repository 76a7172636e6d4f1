"""Drawing on a top view with a margin.

Points are complex numbers, column + row * 1j, in cells. Colours are blue, green and red, from 0 to
1 as a picture stores them. Every size and colour in a scene is drawn from a wide range, so that the
network cannot rely on any one edition, table or camera.
"""

import colorsys
from random import Random

import cv2
import numpy as np
from numpy.typing import ArrayLike

from ricochet_solver.photo.images import HALF, Array
from ricochet_solver.photo.network import CELLS, MARGIN

CELL = 36  # The side of a cell, in pixels.
SIZE = CELLS * CELL
ORIGIN = -MARGIN * (1 + 1j)  # The point at the top left of a top view.
CENTRE = HALF * (1 + 1j)
_WHITE = np.full(3, 255.0)
_STEPS = (np.arange(SIZE, dtype=np.float32) + 0.5) / CELL - MARGIN
POINTS = _STEPS + 1j * _STEPS[:, None]  # The point of each pixel.
SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
# The ranges of each paint's hue in degrees, its saturation and its value.
_PAINTS = {
    "red": ((-16, 9), (0.6, 1), (0.5, 0.95)),
    "green": ((88, 152), (0.5, 1), (0.35, 0.85)),
    "blue": ((207, 236), (0.6, 1), (0.36, 0.85)),
    "yellow": ((27, 56), (0.6, 1), (0.78, 1)),
    "silver": ((180, 420), (0, 0.06), (0.5, 0.92)),
    "black": ((200, 260), (0, 0.4), (0.03, 0.22)),
    "skin": ((5, 30), (0.2, 0.55), (0.35, 0.95)),
    "wood": ((18, 45), (0.3, 0.85), (0.3, 0.95)),
    "any": ((0, 360), (0, 0.9), (0.05, 1)),
}


class Dice(Random):
    """A source of random numbers, colours, points and textures."""

    def paint(self, name: str) -> Array:
        """Return a colour of this name."""
        hue, saturation, value = (self.uniform(*it) for it in _PAINTS[name])
        return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1], np.float32)

    def chance(self, probability: float) -> bool:
        """Return true with this probability."""
        return self.random() < probability

    def turn(self) -> complex:
        """Return a point of the unit circle."""
        return complex(np.exp(2j * np.pi * self.random()))

    def offset(self, sigma: float) -> complex:
        """Return a point near 0."""
        return complex(self.gauss(0, sigma), self.gauss(0, sigma))

    def point(self) -> complex:
        """Return any point of a top view."""
        return ORIGIN + CELLS * complex(self.random(), self.random())

    def noise(self, shape: tuple[int, ...], grain: float, streak: float = 1) -> Array:
        """Return smooth noise with spots of so many pixels, stretched across by ``streak``."""
        coarse = (int(shape[0] / grain) + 2, int(shape[1] / grain / streak) + 2, *shape[2:])
        spots = np.random.default_rng(self.getrandbits(32)).standard_normal(coarse, np.float32)
        return cv2.resize(spots, shape[1::-1], interpolation=cv2.INTER_CUBIC)


def ring(sides: int = 24) -> Array:
    """Return the corners of a regular polygon round 0."""
    return np.exp(2j * np.pi * np.arange(sides) / sides)


def stretched(points: Array, across: float, down: float) -> Array:
    """Scale points by one factor across and another down."""
    return np.asarray(points.real * across + 1j * points.imag * down)


def _as_bytes(colour: ArrayLike) -> list[float]:
    """Spell a colour or a grey as OpenCV takes it, opaque."""
    return [*(_WHITE * colour).tolist(), 255]


def fill(image: Array, points: Array, colour: ArrayLike, origin: complex = ORIGIN) -> None:
    """Fill a polygon in an image of bytes whose top left is at ``origin``."""
    cv2.fillPoly(image, [_fixed(points - origin)], _as_bytes(colour), cv2.LINE_AA, 4)


def stroke(
    image: Array, points: Array, colour: ArrayLike, width: float = 0, origin: complex = ORIGIN
) -> None:
    """Draw a line through points, so many cells wide."""
    pixels = max(1, round(width * CELL))
    cv2.polylines(
        image, [_fixed(points - origin)], False, _as_bytes(colour), pixels, cv2.LINE_AA, 4
    )


def closed(points: Array) -> Array:
    """Return a polygon's corners as a line that ends where it starts."""
    return np.append(points, points[0])


def window(points: Array, reach: float) -> tuple[tuple[slice, slice], Array]:
    """Return the part of a top view that is within ``reach`` of points, and its pixels' points."""
    down, across = (
        slice(
            min(max(0, int((it.min() - reach + MARGIN) * CELL)), SIZE - 4),
            max(min(SIZE, int((it.max() + reach + MARGIN) * CELL) + 1), 4),
        )
        for it in (points.imag, points.real)
    )
    return (down, across), POINTS[down, across]


def _fixed(points: Array) -> Array:
    """Turn points into pixels, with four bits after the binary point."""
    pixels = np.ascontiguousarray(points * (16 * CELL) - (8 + 8j), complex)
    return pixels.view(float).reshape(-1, 2).round().astype(np.int32)
