"""Tell a robot from what lies flat, by its surface: from a start marker, a chip or a shadow.

Ratings are log odds, written as in `pieces`.
"""

import cv2
import numpy as np

from ..model.cells import Cell
from .artwork import Artwork
from .floor import bare_floor
from .images import (
    FOOT,
    PIXELS,
    RADII,
    Array,
    area,
    blurred,
    by_cell,
    disc,
    hue_and_strength,
    middle_of,
    values_at,
)


class Surface:
    """The colour, the shading and the edges of a top view."""

    def __init__(self, light: Array, artwork: Artwork) -> None:
        self._artwork = artwork
        self.hue, self.strength = hue_and_strength(blurred(light, 1))
        blue, green, red = cv2.split(light)
        grey = (blue + green + red) / 3
        self.brightness = blurred(grey, 0.7)
        self._value = np.maximum(np.maximum(blue, green), red)
        shade, logs = np.log(self._value + 0.02), np.log(grey + 0.05)
        self._unlined = cv2.morphologyEx(shade, cv2.MORPH_CLOSE, disc(PIXELS / 6))
        # In a small picture, the lines of a marker's drawing run together into one dark spot.
        self._drawing = cv2.morphologyEx(shade, cv2.MORPH_BLACKHAT, disc(PIXELS / 3))
        self._logs, floor = logs, bare_floor(logs)
        self._edges, self._own_edges = _edges(logs, 1), _edges(logs - floor, 1.5)
        self._detail, self._floor_detail = (it - blurred(it, 1.5) for it in (logs, floor))
        self._floor_sharpness = self._floor_detail.std()

    def tint(self, patch: Array) -> complex:
        """Return the colour of the more vivid half of a patch, as `Thing.tint`."""
        # Dark things take a tint from the room, so their colour counts for less.
        strengths = self.strength[patch] * np.sqrt(self._value[patch] / 0.6).clip(0, 1)
        tints = strengths * np.exp(1j * np.radians(self.hue[patch]))
        along = (tints * np.conj(tints.mean())).real
        return complex(tints[along >= np.median(along)].mean())

    def relief(self, patch: Array) -> float:
        """Rate a patch as a robot rather than a marker, which is even, drawn on and square."""
        inside = cv2.erode(patch.view(np.uint8), disc(PIXELS / 4)) > 0
        if not inside.any():
            return 0
        variation = min(0.8, np.ptp(np.percentile(self._unlined[inside], [10, 90])))
        lines = min(0.24, np.percentile(self._drawing[inside], 80))
        sharpness = np.percentile(np.abs(self._edges[_near(patch, 0.58)]), 75) + 0.003
        signs = (
            (variation - 0.22) / 0.055,
            (0.128 - lines) / 0.017,
            self.roundness(patch),
            # A blur takes away a marker's corners and drawing, so the other signs must say more.
            np.clip(np.log(sharpness / 0.165) / 0.135, -4, 1.5),
            np.clip((self._floor_sharpness - 0.072) / 0.006, -3, 0),
        )
        return float(sum(signs))

    def roundness(self, patch: Array) -> float:
        """Rate a patch as round rather than square, by its outline and by its edges."""
        sides = np.add(cv2.minAreaRect(cv2.findNonZero(patch.view(np.uint8)))[1], 1)
        filling = patch.sum() / sides.prod()  # A disc fills 0.79 of its rectangle.
        squareness = _squareness(self._edges[_near(patch, 0.58)])
        return float((0.855 - filling) / 0.04 + (0.5 - squareness) / 0.065)

    def solidity(self, patch: Array, outline: Array) -> float:
        """Rate a grey patch, and the seen part of its outline, as a body rather than a shadow.

        A shadow is a streak with the floor's pattern in it, and is nowhere as light as the floor.
        """
        inside, body = (_inner(it) for it in (patch, outline | patch))
        own, bare = self._detail[inside], self._floor_detail[inside]
        pattern = own @ bare / np.sqrt((own @ own) * (bare @ bare) + 1e-9)
        lightest = np.clip(np.percentile(self._logs[inside], 98), -0.5, 0.4)
        one_way = _ways(self._own_edges[body])[0]
        return float((0.3 - one_way) / 0.06 + (0.2 - pattern) / 0.1 + (lightest - 0.05) / 0.105)

    def gleam(self, patch: Array, cell: Cell, unseen: Array) -> float:
        """Rate a grey thing as a robot rather than a marker. Its edge is too faint for `relief`.

        A robot is round, with highlights and shaded sides. A marker is square, even, and as light
        as the floor.
        """
        own, hidden = (by_cell(it, PIXELS)[cell] for it in (self.brightness, unseen))
        squareness = _squareness(_edges(np.log(own + 0.05), 0.8)[(RADII < 0.44) & ~hidden])
        around = np.log(_around(self.brightness, patch) + 0.05)
        seen = (RADII < 0.36) & (_around(unseen.astype(np.float32), patch) < 0.5)
        seen = seen if area(seen & FOOT) > 0.06 else FOOT
        *levels, highlight = np.percentile(around[seen], [30, 40, 50, 60, 70, 80, 97])
        evenness = max(np.mean(np.abs(around[seen] - level) < 0.05) for level in levels)
        unlined = cv2.morphologyEx(around, cv2.MORPH_CLOSE, disc(PIXELS / 5))
        variation = np.ptp(np.percentile(unlined[seen & (RADII < 0.28)], [10, 97]))
        signs = (
            highlight - levels[3] + variation - 0.5 * evenness + 0.4 * np.clip(-levels[3], 0, 0.35)
        )
        odds = (signs - 0.75 * squareness - 0.12) / 0.04
        return float(min(odds, max(0.5, (0.5 - squareness) / 0.04)))  # A robot may be on one.

    def is_chip(self, near: complex, reach: int = 6) -> bool:
        """Whether a chip lies near a point: a black rim round a coloured symbol with fine lines.

        Its middle is sought within ``reach`` pixels.
        """
        # The axes of these arrays are the middle, the angle and the radius.
        steps = np.arange(-reach, reach + 1) / PIXELS
        middles = (near + steps + 1j * steps[:, None]).reshape(-1, 1, 1)
        spokes = np.exp(2j * np.pi * np.arange(16) / 16)[:, None]
        rims = values_at(self._value, middles + spokes * np.linspace(0.28, 0.42, 4), 1).min(axis=2)
        symbols = middles + spokes * np.linspace(0.06, 0.19, 3)
        rim = np.percentile(rims, 85, axis=1)
        contrasts = np.percentile(values_at(self._value, symbols, 0), 60, axis=(1, 2)) / (
            rim + 0.05
        )
        best = contrasts.argmax()
        return bool(
            rim[best] < 0.44
            and contrasts[best] > 1.6
            and np.percentile(values_at(self.strength, symbols[best], 0), 80) > 0.2
            and values_at(self._artwork.detail, symbols[best], 0).std()
            > 0.6 * self._artwork.contrast
        )


def _edges(image: Array, sigma: float) -> Array:
    """Return an image's gradient, as across + down * 1j."""
    down, across = np.gradient(blurred(image, sigma))
    return np.asarray(across + 1j * down)


def _ways(edges: Array) -> tuple[float, float]:
    """Rate from 0 to 1 how far edges all run one way, and how far they all run as a square's do.

    Four times the angle of an edge is the same all round a square. Twice the angle is the same
    only where all edges run one way, as on a robot's shaded side.
    """
    weights = np.abs(edges) / (np.abs(edges).sum() + 1e-6)
    one_way, four_ways = (abs(weights @ np.exp(1j * n * np.angle(edges))) for n in (2, 4))
    return one_way, four_ways


def _squareness(edges: Array) -> float:
    """Rate from 0 to 1 how far edges run as a square's do, and not merely all one way."""
    one_way, four_ways = _ways(edges)
    return max(0, four_ways - one_way**2)


def _inner(patch: Array) -> Array:
    """Return a patch without its edge, unless that would leave next to nothing."""
    inner = cv2.erode(patch.view(np.uint8), disc(5)) > 0
    return inner if inner.sum() > 10 else patch


def _near(patch: Array, cells: float) -> Array:
    """Return the mask of the pixels within so many cells of the middle of a patch."""
    centre = np.round(middle_of(patch) * PIXELS - 0.5).astype(int).tolist()
    return cv2.circle(np.zeros(patch.shape, np.uint8), centre, round(cells * PIXELS), (1,), -1) > 0


def _around(image: Array, patch: Array) -> Array:
    """Cut out the square of a cell's size round the middle of a patch."""
    return cv2.getRectSubPix(image, (PIXELS, PIXELS), (middle_of(patch) * PIXELS - 0.5).tolist())
