"""Fit the outline of a standing piece to a patch of the top view.

Seen from above, a piece leans away from the camera, often over the next cell:

    camera ..  | (foot)==)top) |  ..

A fit is the intersection over the union of the patch and the outline. Pixels that are *unseen*,
because a wall or another piece is there, count neither way.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ..model.cells import Cell
from ..model.tiles import SIDE
from .images import PIXELS, RADII, Array, by_cell, middle_of

# A body is a stack of discs, each with its height and its radius in cells.
_ROBOT = np.array([(0, 0.35), (0.45, 0.4), (1.05, 0.22)])
_ROBOT_SIZES = [(0.65, 1.0), (1, 1), (1.35, 1)]  # Its height and width, as editions differ.
_ON_MARKER = 0.8, 1.22  # A start marker of its colour makes a robot look stout.
_LEANS = np.array([0.4, 0.65, 1, 1.35])  # How far off the camera's height may put the lean.
_COARSE = PIXELS // 2  # The side of a cell where outlines are fitted.
# The square of each coarse pixel's distance from the middle of its cell.
_OFF_CENTRE = np.tile(cv2.resize(RADII, (_COARSE, _COARSE)) ** 2, (SIDE, SIDE))


class Fit(NamedTuple):
    """The best outline for a patch."""

    overlap: float
    outline: Array  # Its mask in the top view.
    cells: dict[Cell, float]  # The overlap with its foot on each cell nearby.


def corrected_camera(camera: Array, robots: Sequence[tuple[Array, Array]]) -> Array:
    """Correct the camera's height by how far the robots lean, as a crop or a zoom hides it.

    Each of the ``robots`` is a patch with the mask of what is unseen.
    """
    totals = -0.06 * np.abs(np.log(_LEANS))
    for patch, unseen in robots:
        totals += _robot_overlaps(patch, unseen, camera, [(it, 1) for it in _LEANS])[0].max(
            axis=(1, 2)
        )
    return np.asarray(camera / (1, 1, _LEANS[totals.argmax()]))


def fit_robot(
    patch: Array, unseen: Array, camera: Array, floor: set[Cell], may_be_on_marker: bool = False
) -> Fit:
    """Find where a robot would best explain a patch. It may stand on the cells of ``floor``."""
    overlaps, outlines = _robot_overlaps(
        patch, unseen, camera, _ROBOT_SIZES + [_ON_MARKER] * may_be_on_marker
    )
    # Players aim for the middle of a cell, which counts most in the choice between two cells.
    best = by_cell(overlaps.max(axis=0) * (1 - 2.3 * _OFF_CENTRE), _COARSE).max(axis=(2, 3))
    near = [(row, column) for row, column in np.argwhere(best > 0.1).tolist()]
    cells = {cell: float(best[cell]) for cell in near if cell in floor}
    overlaps *= 1 - 1.5 * _OFF_CENTRE
    best = by_cell(overlaps.max(axis=0), _COARSE).max(axis=(2, 3))
    which, y, x = map(int, np.unravel_index(overlaps.argmax(), overlaps.shape))
    mask = outlines[which].at(x, y)
    overlap = max((float(best[cell]) for cell in cells), default=0)
    return Fit(overlap, mask, cells)


def largest_robot(near: Array, camera: Array) -> float:
    """Return the area, in cells, that the tallest robot hides if it stands near a point."""
    return float(_Outline(_ROBOT * max(_ROBOT_SIZES), near, camera).mask.sum()) / _COARSE**2


class _Outline:
    """The outline of a body that stands near a point of the board, as the camera sees it."""

    def __init__(self, body: Array, near: Array, camera: Array) -> None:
        turn = np.linspace(0, 2 * np.pi, 24)
        circle = np.column_stack([np.cos(turn), np.sin(turn)])
        lean = np.clip((near - camera[:2]) / camera[2], -1.7, 1.7)
        discs = [
            lean * height + radius * circle / max(0.6, 1 - height / camera[2])
            for height, radius in body
        ]
        points = np.vstack(discs) * _COARSE
        self._foot = np.ceil(-points.min(axis=0)).astype(int).tolist()
        points += self._foot
        fine = np.zeros(4 * (np.ceil(points.max(axis=0)).astype(int)[::-1] + 1), np.float32)
        cv2.fillConvexPoly(fine, cv2.convexHull(np.round(4 * points + 1.5).astype(np.int32)), (1,))
        self.mask = cv2.resize(fine, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        reach = len(self.mask) + _COARSE, len(self.mask.T) + _COARSE
        self._window = tuple(
            slice(max(0, int(at * _COARSE) - far), int(at * _COARSE) + far)
            for at, far in zip(near[::-1], reach, strict=True)
        )

    def sums(self, image: Array) -> Array:
        """Sum a coarse image under the outline, for a foot on each pixel that is near enough."""
        sums = np.zeros_like(image)
        sums[self._window] = cv2.filter2D(
            image[self._window], -1, self.mask, anchor=self._foot, borderType=cv2.BORDER_CONSTANT
        )
        return sums

    def at(self, x: int, y: int) -> Array:
        """Return the mask, in the top view, of the outline whose foot is on that coarse pixel."""
        left, top = 2 * np.subtract((x, y), self._foot) + 0.5
        shift = np.array([[2, 0, left], [0, 2, top]])
        return cv2.warpAffine((255 * self.mask).astype(np.uint8), shift, (SIDE * PIXELS,) * 2) > 127


def _robot_overlaps(
    patch: Array, unseen: Array, camera: Array, sizes: Sequence[tuple[float, float]]
) -> tuple[Array, list[_Outline]]:
    """Slide robots of these sizes over a patch. Return their overlaps and their outlines."""
    own, seen, middle = _coarse(patch), _coarse(patch | ~unseen), middle_of(patch)
    outlines = [_Outline(_ROBOT * size, middle, camera) for size in sizes]
    both, areas = (np.array([it.sums(image) for it in outlines]) for image in (own, seen))
    return both / (areas + own.sum() - both), outlines


def _coarse(mask: Array) -> Array:
    return cv2.resize(mask.astype(np.float32), (SIDE * _COARSE,) * 2, interpolation=cv2.INTER_AREA)
