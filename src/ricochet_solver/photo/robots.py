"""The coloured robots, each on the cell where its base stands.

Seen from above, a robot leans away from the camera, often over the next cell:

    camera ..  | (base)==)top) |  ..

So each patch of colour is compared with the outline that a robot would have on the cells nearby.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from ..model.board import Board
from ..model.cells import Cell
from .colours import HUES, has_hue, hue_and_strength
from .plane import HALF, Array, blurred, disc
from .reading import Robot

PIXELS = 32  # a cell
_BODY = ((0, 0.35), (0.45, 0.4), (1.05, 0.22))  # heights and radii, in cells
_AROUND = 4 * PIXELS  # how far an outline may reach from its patch's middle
EVEN = 0.22  # the most that a flat thing's shade varies


def find_robots(light: Array, board: Board, camera: Array) -> tuple[dict[str, Robot], Array]:
    """The robots of a straightened board in white light, and the pixels of them and of markers."""
    hue, strength = hue_and_strength(blurred(light, 1))
    centre = slice((HALF - 1) * PIXELS, (HALF + 1) * PIXELS)
    strength[centre, centre] = 0
    patches = {colour: list(_patches(has_hue(hue, colour) * strength)) for colour in HUES}
    coloured = np.zeros(hue.shape, bool)
    for patch in (patch for found in patches.values() for patch in found):
        coloured |= patch
    hidden = coloured.copy()
    hidden[centre, centre] = True
    robots: dict[str, Robot] = {}
    for colour, found in patches.items():
        fits: dict[Cell, float] = {}
        for patch in found:
            if not _is_printed(patch, board) and not _is_marker(patch, light, camera):
                fits |= _fits(patch, hidden & ~patch, camera)
        taken = [robot.cell for robot in robots.values()]
        fits = {cell: fit for cell, fit in fits.items() if board.is_open(cell)}
        if free := [(fit, cell) for cell, fit in fits.items() if fit > 0.2 and cell not in taken]:
            fit, cell = max(free)
            lead = fit - max((rival for at, rival in fits.items() if at != cell), default=0)
            robots[colour] = Robot(cell, float(np.clip(min(lead / 0.3, 2.5 * fit - 0.9), 0, 1)))
    return robots, coloured


def shading(light: Array, inside: Array) -> tuple[float, float]:
    """How much the shade varies over these pixels, and how deep the lines drawn on them are."""
    shade = np.log(light.max(axis=2) + 0.02)
    unlined = cv2.morphologyEx(shade, cv2.MORPH_CLOSE, disc(PIXELS / 6))
    low, high = np.percentile(unlined[inside], [10, 90])
    return float(high - low), float(np.percentile((unlined - shade)[inside], 85))


def _patches(strength: Array) -> Iterator[Array]:
    """The thick patches of one colour. Each ends where its colour has faded by half."""
    cores = _thick(strength > 0.22, 0.4)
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


def _is_printed(patch: Array, board: Board) -> bool:
    """A target's symbol is smaller than any robot, and the vortex's colours are no larger."""
    column, row = map(int, _middle(patch))
    printed = [*board.targets.values(), *(diagonal[:2] for diagonal in board.diagonals)]
    return (row, column) in printed and bool(patch.sum() < 0.4 * PIXELS**2)


def _is_marker(patch: Array, light: Array, camera: Array) -> bool:
    """A start marker is evenly lit, square, has a robot drawn on it, and does not lean."""
    mask = patch.astype(np.uint8)
    left, top, width, height = cv2.boundingRect(mask)
    box = np.s_[top : top + height, left : left + width]
    inside = cv2.erode(mask, disc(PIXELS / 4))[box] > 0
    variation, lines = shading(light[box], inside)
    sides = np.add(cv2.minAreaRect(np.argwhere(patch).astype(np.float32))[1], 1)
    lean = np.hypot(*(_middle(patch) - camera[:2])) / camera[2]
    is_square = patch.sum() > 0.87 * sides.prod()
    is_drawn = lines > max(0.12, 0.5 * variation)
    is_cut = min(left, top) == 0 or max(left + width, top + height) == len(patch)
    is_short = not is_cut and sides.max() / PIXELS < 0.6 + 0.5 * lean
    return sum(map(int, (2 * (variation < EVEN), is_square, is_drawn, is_short))) >= 3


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
