"""Which tiles a view shows, from how dark it is along each tile's known walls."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from ..model.tiles import CENTRE, SIDE, all_tiles
from .plane import HALF, ORIGINS, Array, moved, straighten

_PIXELS = 16  # a cell
_PLAY = 4  # how many pixels a tile may lie from its place

# A cell's top or left side, as (0 or 1, row, column).
Edge = tuple[int, int, int]


@dataclass(frozen=True)
class Match:
    """The tile that fits a corner best."""

    tile: str
    view: Array  # of the board, as it would be if the other tiles lay true to this one
    fit: float  # from 0 to 1
    lead: float  # over the next best tile
    missing: int  # its walls where there is bare floor
    stray: int  # walls that it does not have

    @property
    def is_certain(self) -> bool:
        """Glare may hide a wall or two. But a wall that has moved means a tile unknown to us."""
        stands_out = self.fit > 0.45 and self.lead > 0.2
        return stands_out and self.missing <= 2 and self.stray <= (0 if self.missing else 3)


def locate(grey: Array, lattice: Array, reach: int) -> Array:
    """The view of the board, somewhere on the lattice within that many cells of the given one."""
    darkness = _darkness(_flat(grey, lattice, reach), _ridges)
    play = np.ones((_PLAY + 1, _PLAY + 1), np.uint8)
    fits = [_fits(darkness, corner, 2 * reach * _PIXELS).max(axis=0) for corner in range(4)]
    total = sum(cv2.dilate(fit, play) + 0.1 * fit for fit in fits)
    y, x = np.divmod(np.argmax(total), 2 * reach * _PIXELS)
    return moved(lattice, x / _PIXELS - reach, y / _PIXELS - reach)


def match_tile(grey: Array, view: Array, corner: int) -> Match:
    """The tile in that corner, counted clockwise from the north-west."""
    flat, first = _flat(grey, view, 1), _PIXELS - _PLAY
    ridges, shades = (_darkness(flat, kind)[:, first:, first:] for kind in (_ridges, _shades))
    fits = _fits(ridges, corner, 2 * _PLAY + 1)
    best, y, x = np.unravel_index(fits.argmax(), fits.shape)
    name, walls = list(_walls(corner).items())[best]
    ridges, shades = (found[:, y::_PIXELS, x::_PIXELS] for found in (ridges, shades))
    second, fit = np.sort(fits.max(axis=(1, 2)))[-2:].tolist()
    return Match(
        name,
        moved(view, (int(x) - _PLAY) / _PIXELS, (int(y) - _PLAY) / _PIXELS),
        fit,
        lead=fit - second,
        missing=sum(max(ridges[edge], shades[edge]) < 0.3 * fit for edge in walls),
        stray=sum(ridges[edge] > 0.7 * fit for edge in _edges(corner) if edge not in walls),
    )


def _flat(grey: Array, view: Array, margin: int) -> Array:
    """In logarithms, so that a difference is the same in any light."""
    return np.asarray(np.log(straighten(grey, view, -margin, SIDE + 2 * margin, _PIXELS) + 8))


def _darkness(flat: Array, measure: Callable[[Array], Array]) -> Array:
    """From 0 to 1, for the top side and the left side of a cell at each pixel."""
    depths = np.stack([measure(flat), measure(np.ascontiguousarray(flat.T)).T]).clip(0)
    full = float(np.clip(0.7 * np.percentile(depths[:, ::3, ::3], 99.7), 0.06, 0.25))  # if pale
    return np.asarray(np.tanh(depths / full))


def _ridges(flat: Array) -> Array:
    """A wall is darker than the floor on both sides, all along, and thicker than a grid line."""
    aside = _PIXELS // 4
    along = cv2.blur(flat, (_PIXELS // 2 - 2, 1))
    wall, floor = (cv2.dilate(along, np.ones((rows, 1), np.uint8)) for rows in (2, 3))
    depth = np.minimum(np.roll(floor, aside, 0), np.roll(floor, -aside, 0)) - wall
    depth = np.minimum(np.roll(depth, -aside - 1, 1), np.roll(depth, aside + 1 - _PIXELS, 1))
    return np.asarray(depth - cv2.blur(depth.clip(0, 0.15), (3 * _PIXELS, 1)))


def _shades(flat: Array) -> Array:
    """Beside a robot or the vortex a wall is no ridge, but it is still darker than the floor."""
    along = cv2.blur(flat, (_PIXELS // 2, 3))
    floor = cv2.morphologyEx(along, cv2.MORPH_CLOSE, np.ones((2 * _PIXELS + 1, 1), np.uint8))
    depth = floor - along
    return np.asarray(np.roll(depth - np.median(depth[_PIXELS::_PIXELS]), -_PIXELS // 2, 1))


def _fits(darkness: Array, corner: int, span: int) -> Array:
    """Each tile's mean darkness of walls, for every shift of the board up to ``span`` pixels."""
    fits = np.zeros((len(_walls(corner)), span, span), np.float32)
    for fit, walls in zip(fits, _walls(corner).values(), strict=True):
        for axis, row, column in walls:
            fit += darkness[axis, row * _PIXELS :, column * _PIXELS :][:span, :span]
        fit /= len(walls)
    return fits


@cache
def _walls(corner: int) -> dict[str, list[Edge]]:
    return {
        name: [
            (int(side in ("left", "right")), row + (side == "down"), column + (side == "right"))
            for row, column, side in tile.walls
        ]
        for name, tile in all_tiles(corner).items()
    }


@cache
def _edges(corner: int) -> list[Edge]:
    """Wherever a tile in that corner could have a wall."""
    left, top = ORIGINS[corner]
    inner = [
        (axis, row, column)
        for axis in (0, 1)
        for row in range(top + 1 - axis, top + HALF)
        for column in range(left + axis, left + HALF)
        if {(row, column), (row - 1 + axis, column - axis)}.isdisjoint(CENTRE)
    ]
    return sorted({*inner, *(edge for walls in _walls(corner).values() for edge in walls)})
