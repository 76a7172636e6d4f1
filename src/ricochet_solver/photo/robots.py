"""The coloured robots, each on the cell where its base stands.

Seen from above, a robot leans away from the camera, often over the next cell:

    camera ..  | (base)==)top) |  ..

So each patch of colour is compared with the outline that a robot would have on the cells nearby.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from ..model.board import Board
from ..model.cells import Cell
from .colours import HUES, has_hue, hue_and_strength
from .plane import HALF, Array, blurred, by_cell, disc
from .reading import Robot

PIXELS = 32  # a cell
_BODY = ((0, 0.35), (0.45, 0.4), (1.05, 0.22))  # heights and radii, in cells
_AROUND = 4 * PIXELS  # how far an outline may reach from its patch's middle
_EVEN = 0.33  # the most that a flat thing's shade varies
_VIVID = 0.22  # the least strength of a robot's colour in good light
_FLAT = 3  # signs that make a marker


class _Patch(NamedTuple):
    colour: str
    mask: Array
    flatness: int
    faintest: float


def find_robots(light: Array, board: Board, camera: Array) -> tuple[dict[str, Robot], Array]:
    """The robots of a straightened board in white light, and the pixels accounted for."""
    hue, strength = hue_and_strength(blurred(light, 1))
    hidden = np.zeros(hue.shape, bool)
    centre = slice((HALF - 1) * PIXELS, (HALF + 1) * PIXELS)
    strength[centre, centre], hidden[centre, centre] = 0, True
    areas = by_cell(strength > _VIVID, PIXELS).sum(axis=(2, 3))
    symbol = float(np.median([areas[cell] for cell in board.targets.values()]))
    patches: list[_Patch] = []
    for colour in HUES:
        own = has_hue(hue, colour) * strength
        for faintest in (_VIVID, _VIVID / 2):  # glare makes a robot pale
            masks = [mask for mask in _masks(own, faintest) if not _is_printed(mask, board, symbol)]
            for mask in masks:
                patches.append(_Patch(colour, mask, _flatness(mask, light, camera), faintest))
                hidden |= mask
            if masks:
                break
    patches = _without_a_set_of_markers(patches)
    robots: dict[str, Robot] = {}
    for colour in HUES:
        taken = [robot.cell for robot in robots.values()]
        rivals = [patch for patch in patches if patch.colour == colour]
        if robot := _place(rivals, hidden, camera, board, taken):
            robots[colour] = robot
    return robots, hidden


def _without_a_set_of_markers(patches: list[_Patch]) -> list[_Patch]:
    """Robots are put out together, so among robots a pale or flat-looking patch may be one too."""
    vivid = [patch for patch in patches if patch.faintest == _VIVID]
    if sum(patch.flatness < _FLAT - 1 for patch in vivid) >= 2:
        return patches
    if any(patch.flatness >= _FLAT for patch in vivid):
        return [patch for patch in vivid if not patch.flatness]
    return vivid


def _place(
    patches: list[_Patch], hidden: Array, camera: Array, board: Board, taken: list[Cell]
) -> Robot | None:
    """The best cell for a robot of these patches' colour. It is sure if no other comes near."""
    fits = [
        (fit * (1, 0.9, 0.65, 0.4, 0.3)[patch.flatness], cell, fit, patch)
        for patch in patches
        for cell, fit in _fits(patch.mask, hidden & ~patch.mask, camera).items()
        if fit > 0.2 and board.is_open(cell) and cell not in taken
    ]
    if not fits:
        return None
    best, cell, fit, patch = max(fits, key=lambda found: found[0])
    lead = best - max((rival for rival, at, *_ in fits if at != cell), default=0)
    most = 1 if patch.flatness < _FLAT - 1 and patch.faintest == _VIVID else 0.4
    return Robot(cell, float(np.clip(min(lead / 0.3, 2.5 * fit - 0.9), 0, most)))


def shading(light: Array, inside: Array) -> tuple[float, float]:
    """How much the shade varies over these pixels, and how deep the lines drawn on them are."""
    shade = np.log(light.max(axis=2) + 0.02)
    unlined = cv2.morphologyEx(shade, cv2.MORPH_CLOSE, disc(PIXELS / 6))
    low, high = np.percentile(unlined[inside], [10, 90])
    return float(high - low), float(np.percentile((unlined - shade)[inside], 85))


def _masks(strength: Array, faintest: float) -> Iterator[Array]:
    """The thick patches of one colour. Each ends where its colour has faded by half."""
    cores = _thick(strength > faintest, 0.4)
    count, labels = cv2.connectedComponents(cores)
    for label in np.argsort(-np.bincount(labels.ravel(), minlength=count)[1:])[:12] + 1:
        core = labels == label
        patch = _thick(core & (strength > 0.5 * np.percentile(strength[core], 80)), 0.4)
        if patch.sum() > 0.22 * PIXELS**2:
            yield patch > 0


def _thick(mask: Array, width: float) -> Array:
    whole = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, disc(PIXELS / 7))
    return cv2.morphologyEx(whole, cv2.MORPH_OPEN, disc(width * PIXELS))


def _middle(patch: Array) -> Array:
    """In cells, as (column, row)."""
    return np.asarray((np.argwhere(patch).mean(axis=0)[::-1] + 0.5) / PIXELS)


def _is_printed(patch: Array, board: Board, symbol: float) -> bool:
    """A robot on a target is larger than the usual symbol, which has so many pixels."""
    column, row = map(int, _middle(patch))
    printed = [*board.targets.values(), *(diagonal[:2] for diagonal in board.diagonals)]
    return (row, column) in printed and bool(patch.sum() < max(0.4 * PIXELS**2, 1.5 * symbol))


def _flatness(patch: Array, light: Array, camera: Array) -> int:
    """The signs of a start marker: it is evenly lit, square, drawn on, and does not lean."""
    mask = patch.astype(np.uint8)
    left, top, width, height = cv2.boundingRect(mask)
    box = np.s_[top : top + height, left : left + width]
    inside = cv2.erode(mask, disc(PIXELS / 4))[box] > 0
    variation, lines = shading(light[box], inside)
    sides = np.add(cv2.minAreaRect(np.argwhere(patch).astype(np.float32))[1], 1)
    lean = np.hypot(*(_middle(patch) - camera[:2])) / camera[2]
    squareness = patch.sum() / sides.prod()  # a disc has 0.79
    is_drawn = lines > max(0.12, 0.5 * variation)
    is_cut = min(left, top) == 0 or max(left + width, top + height) == len(patch)
    is_short = not is_cut and sides.max() / PIXELS < 0.6 + 0.5 * lean
    signs = sum(map(int, (variation < _EVEN, squareness > 0.845, is_drawn, is_short)))
    return max(0, signs - int(squareness < 0.81 or sides.max() > 1.05 * PIXELS))


def _fits(patch: Array, hidden: Array, camera: Array) -> dict[Cell, float]:
    """How much the patch overlaps the outline of a robot on each cell nearby, where it is seen."""
    middle = _middle(patch)
    left, top = (middle * PIXELS).astype(int)
    window = np.s_[top : top + 2 * _AROUND, left : left + 2 * _AROUND]
    own = np.pad(patch, _AROUND)[window].astype(np.float32)
    seen = np.pad(~hidden, _AROUND)[window].astype(np.float32)
    lean = np.clip((middle - camera[:2]) / camera[2], -1.7, 1.7)
    overlaps = []
    for height, odds in ((0.6, 0.95), (1, 1), (1.4, 0.95)):
        outline, base = _outline(lean * height)
        both, area = (cv2.filter2D(image, -1, outline, anchor=base) for image in (own, seen))
        overlaps.append(odds * both / (area + patch.sum() - both))
    overlap = np.max(overlaps, axis=0)
    ys, xs = (np.indices(own.shape) + np.reshape([top, left], (2, 1, 1)) - _AROUND + 0.5) / PIXELS
    overlap *= 1 - 1.5 * ((xs % 1 - 0.5) ** 2 + (ys % 1 - 0.5) ** 2)  # players aim for the middle
    columns, rows = (range(int(at) - 2, int(at) + 3) for at in middle)
    ys, xs = np.floor(ys[:, 0]), np.floor(xs[0])
    fits = {
        (row, column): float(overlap[ys == row][:, xs == column].max())
        for row, column in product(rows, columns)
    }
    return {cell: fit for cell, fit in fits.items() if fit > 0.05}


def _outline(lean: Array) -> tuple[Array, tuple[int, int]]:
    """A robot that leans so many cells for each cell of height, and the pixel of its base."""
    turn = np.linspace(0, 2 * np.pi, 24)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    points = np.vstack([lean * height + radius * circle for height, radius in _BODY])
    points = np.round(points * PIXELS).astype(np.int32)
    x, y = -points.min(axis=0)
    points += (x, y)
    outline = np.zeros(points.max(axis=0)[::-1] + 1, np.float32)
    cv2.fillConvexPoly(outline, cv2.convexHull(points), (1,))
    return outline, (int(x), int(y))
