"""Learn the bare floor from the picture itself, and measure where something covers it.

All plain cells of a tile are printed alike, so their median is the bare floor in this picture's
light and focus. Two measures then tell a thing from a trick of the light:

                    the floor's pattern     contrast of its own
    a shadow        still shows             yes, at its edge
    glare           is lost                 no
    a thing         is lost                 yes, or it is black
"""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from .images import CLEAR, HALF, ORIGINS, PIXELS, Array, blurred, by_cell, disc, grown

BLACK = 0.33  # No ordinary shadow leaves less of the floor's brightness.


class Cover(NamedTuple):
    """Measures, for each pixel of the top view, of whether something lies on the floor."""

    mask: Array  # The pixel itself seems covered.
    unseen: Array  # The pixels that say nothing, which include any writing.
    odds: Array  # The log odds that a disc as large as a robot's foot is covered round it.


def bare_floor(image: Array) -> Array:
    """Replace each cell with the median cell of its tile, as each tile lies another way."""
    floor = image.copy()
    for left, top in ORIGINS:
        cells = by_cell(floor, PIXELS)[top : top + HALF, left : left + HALF]
        cells[:] = np.median(cells, axis=(0, 1))
    return floor


def _per_cell(image: Array) -> Array:
    """Average an image over each cell."""
    return cv2.resize(image, (2 * HALF, 2 * HALF), interpolation=cv2.INTER_AREA)


def _per_pixel(cells: Array) -> Array:
    return cv2.resize(cells, None, fx=PIXELS, fy=PIXELS, interpolation=cv2.INTER_NEAREST)


def _detail(image: Array, fine: float, coarse: float) -> Array:
    """Keep the detail between two sizes, clipped so that a strong edge counts as faint print."""
    detail = blurred(image, fine) - blurred(image, coarse)
    return np.asarray(np.tanh(detail / (np.median(np.abs(detail[::3, ::3])) + 0.001)))


def registered(light: Array) -> Array:
    """Shift each cell by the pixel or two that a lens or a warped tile has moved it."""
    own = _detail(np.log(light.mean(axis=2) + 0.05), 0.7, 2)
    bare, shifts = bare_floor(own), np.array(list(product(range(-2, 3), repeat=2)))
    fits = np.dstack([_per_cell(np.roll(own, -shift, (1, 0)) * bare) for shift in shifts])
    for left, top in ORIGINS:
        tile = fits[top : top + HALF, left : left + HALF]
        tile[:] = cv2.blur(tile, (3, 3))
    weights = (fits - 0.7 * fits.max(axis=2, keepdims=True)).clip(1e-6)
    flow = (weights @ shifts / weights.sum(axis=2, keepdims=True)).astype(np.float32)
    places = _per_pixel(flow) + np.indices(own.shape, np.float32).T
    return cv2.remap(light, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def find_cover(light: Array, unseen: Array) -> Cover:
    """Measure what covers the floor, anywhere but on the ``unseen`` pixels."""
    logs = np.log(light + 0.05)
    bare = bare_floor(logs)
    change = logs - bare
    # Thin dark strokes with floor on both sides are writing, a hair or a crack, and hide no robot.
    shade = change.mean(axis=2)
    unlined = cv2.morphologyEx(shade, cv2.MORPH_CLOSE, disc(PIXELS / 4))
    unseen = unseen | grown((shade < -0.6) & (unlined > -0.17), 0.05)
    seen = (~unseen).astype(np.float32)
    # Walls and the like are painted over with floor, or their edges would spoil what is near.
    nearby = blurred(change * seen[..., None], 3) / (blurred(seen, 3)[..., None] + 1e-4)
    change = np.where(unseen[..., None], nearby, change)
    blue, green, red = cv2.split(bare + change)
    agreement, expected = _pattern(blue, green, red)
    shade = change.mean(axis=2)
    # An edge counts if it is in the picture and not in the floor. Glare has none, but lacks some.
    edges = np.minimum(
        *(np.abs(blurred(it, 1) - blurred(it, 2.5)) for it in (shade, (blue + green + red) / 3))
    )
    foot = disc(0.66 * PIXELS).astype(np.float32)
    foot /= foot.sum()
    weight = cv2.filter2D(seen, -1, foot)

    def in_foot(image: Array) -> Array:
        return np.asarray(cv2.filter2D(image * seen, -1, foot) / (weight + 1e-4))

    # A floor with no pattern gives 0 here, which leaves it to the contrast.
    pattern = in_foot(agreement) / (in_foot(expected) + 0.1)
    plain = max(0.5, float(np.median(pattern[PIXELS // 2 :: PIXELS, PIXELS // 2 :: PIXELS])))
    darkness = -in_foot(shade)
    soft = blurred(shade, 1.5)
    spread = np.sqrt((in_foot(soft * soft) - in_foot(soft) ** 2).clip(0))
    contrast = np.maximum((in_foot(edges) - 0.024) / 0.003, (darkness - 0.6) / 0.1)
    contrast = np.maximum(contrast, (spread - 0.075) / 0.012)
    odds = np.minimum((0.55 - pattern / plain) / 0.05, contrast)
    # The edge of a hard shadow spoils the pattern too, but runs one way, and a thing's goes round.
    odds = np.minimum(odds, (0.82 - _straightness(soft, seen)) / 0.03)
    odds = np.maximum(odds, (darkness - 1.3) / 0.1)
    odds[weight < 0.35] = -9

    is_lost = blurred(agreement * seen, 2.5) < 0.55 * plain * blurred((expected + 0.1) * seen, 2.5)
    stands_out = (blurred(edges * seen, 4) > 0.018 * blurred(seen, 4)) | (shade < -0.5)
    stands_out |= blurred(np.abs(soft - blurred(shade, 8)), 4) > 0.05
    is_black = blurred(light.mean(axis=2), 1) < BLACK
    mask = (is_lost & stands_out) | is_black | grown(odds > CLEAR + 1, 0.12)
    return Cover(mask & ~unseen, unseen, odds)


def _pattern(blue: Array, green: Array, red: Array) -> tuple[Array, Array]:
    """Return how well each pixel's detail agrees with the floor's, and how well it could.

    The pattern has fine lines, broader plates, and a yellow middle. Any may survive a poor JPEG.
    """
    agreement = expected = np.zeros_like(blue)
    bands = (blue + green, 0.6, 1.6), (blue + green + red, 1.2, 3), (green + red - 2 * blue, 1, 4)
    for image, fine, coarse in bands:
        own = _detail(image, fine, coarse)
        typical = bare_floor(own)
        agreement, expected = agreement + own * typical, expected + typical * typical
    return agreement, expected


def _straightness(image: Array, seen: Array) -> Array:
    """Rate from 0 to 1 how far the edges near each pixel run one way (the structure tensor)."""
    dy, dx = np.gradient(image)
    xx, xy, yy = (blurred(it * seen, PIXELS / 4) for it in (dx * dx, dx * dy, dy * dy))
    return np.asarray(np.hypot(xx - yy, 2 * xy) / (xx + yy + 1e-7))


def find_cover_on_block(light: Array) -> Array:
    """Return the mask of what lies on the centre block, which is alike from all four sides."""
    block = np.s_[(HALF - 1) * PIXELS - 4 : (HALF + 1) * PIXELS + 4]
    logs = np.log(blurred(light[block, block], 1.5) + 0.05)
    typical = np.median([np.rot90(logs, turns) for turns in range(4)], axis=0)
    mask = np.zeros(light.shape[:2], bool)
    mask[block, block] = blurred(np.abs(logs - typical).max(axis=2), 2) > 0.22
    return mask
