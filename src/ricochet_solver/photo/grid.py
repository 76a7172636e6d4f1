"""Where the board is: many candidates, each refined on its cells, and the tiles choose."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..model.tiles import SIDE
from .lattice import grow, is_on, off_centre, seeds, settle, texture_of
from .plane import (
    CORNERS,
    HALF,
    ORIGINS,
    Array,
    clockwise,
    moved,
    project,
    resized,
    straighten,
    view_of,
)
from .walls import Match, locate, match_tile

_SIZES = (800, 1400, 450)  # the later ones are for a distant board, and for a blurred one
_TRIES = 5  # at each size


@dataclass(frozen=True)
class Grid:
    """The four tiles, clockwise from the north-west. Each has its own view, as they lie apart."""

    matches: list[Match]

    @property
    def corners(self) -> Array:
        """The board's corners in the picture."""
        return np.array([project(self.matches[i].view, CORNERS[i]) for i in range(4)])

    @property
    def view(self) -> Array:
        """One view for the whole board."""
        return view_of(self.corners)

    def straighten(self, image: Array, pixels: int) -> Array:
        """The board from above, with its tiles pushed together."""
        parts = [
            straighten(image, moved(match.view, *origin), 0, HALF, pixels)
            for match, origin in zip(self.matches, ORIGINS, strict=True)
        ]
        return np.vstack([np.hstack(parts[:2]), np.hstack(parts[:1:-1])])

    @property
    def lead(self) -> float:
        """How far its tiles stand out from the others, from 0 to 1."""
        return sum(match.lead for match in self.matches) / 4

    @property
    def is_board(self) -> bool:
        """Whether it is more than a chance likeness."""
        return self.lead > 0.17

    @property
    def doubted(self) -> list[int]:
        """The corners whose tile is not certain."""
        return [corner for corner, match in enumerate(self.matches) if not match.is_certain]


def find_grid(image: Array, corners: Array | None = None) -> Grid | None:
    """The first grid whose tiles are certain, or else the best. The corners may be rough."""
    tried = []
    for grid in _candidates(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), corners):
        if not grid.doubted:
            return grid
        tried.append(grid)
    return max(tried, key=lambda grid: grid.lead, default=None)


def _candidates(whole: Array, corners: Array | None) -> Iterator[Grid]:
    for size in _SIZES:
        small = resized(whole, size)
        scale = max(whole.shape) / max(small.shape)
        enlarge = moved(np.eye(3), (scale - 1) / 2, (scale - 1) / 2, scale)
        grey = small.astype(np.float32)
        texture = texture_of(grey)
        if corners is None:
            views = _searched(grey, texture)
        else:
            views = _near(grey, texture, np.linalg.inv(enlarge) @ view_of(corners))
        for view in views:
            ring = project(view, CORNERS)
            if is_plausible(ring, grey.shape):
                view = view_of(clockwise(ring))
                matches = [_match(grey, texture, view, corner) for corner in range(4)]
                grid = Grid([replace(match, view=enlarge @ match.view) for match in matches])
                yield grid
                if grid.is_board and len(grid.doubted) < 2 and corners is None:
                    break  # other seeds would find the same


def _match(grey: Array, texture: Array, view: Array, corner: int) -> Match:
    x, y = ORIGINS[corner]
    own = moved(settle(texture, moved(view, x, y), HALF), -x, -y)
    match = match_tile(grey, own, corner)
    # Walls are printed too roughly to say just where the cells are.
    slip = off_centre(texture, moved(match.view, x, y), HALF)
    return replace(match, view=moved(match.view, *slip))


def is_plausible(corners: Array, shape: tuple[int, ...]) -> bool:
    """Whether a board could have these corners, in this order, in a picture of that shape."""
    if not np.all(np.abs(corners) < 2 * max(shape)):
        return False
    ring = corners.astype(np.float32)
    return cv2.isContourConvex(ring) and cv2.contourArea(ring) > (4 * SIDE) ** 2


def _searched(grey: Array, texture: Array) -> Iterator[Array]:
    waiting = seeds(texture)
    for _ in range(_TRIES):
        if waiting and (lattice := grow(texture, waiting.pop(0))) is not None:
            waiting = [seed for seed in waiting if not is_on(lattice, seed)]
            view = locate(grey, moved(lattice, -HALF, -HALF), HALF)
            yield settle(texture, view, SIDE)


def _near(grey: Array, texture: Array, view: Array) -> Iterator[Array]:
    if (lattice := grow(texture, moved(view, HALF, HALF))) is not None:
        yield settle(texture, locate(grey, moved(lattice, -HALF, -HALF), 2), SIDE)
    yield view
