"""Find the board in a picture, and name its four tiles.

1. Every edition's cells resemble each other, so the autocorrelation of a patch gives the two steps
   from a cell to its neighbours. That is a *seed*.
2. A seed grows ring by ring into a lattice with perspective. The board's outline plays no part.
3. Every tile's known walls are slid over the lattice, and the darkest fit places the board.
4. Each tile is fitted alone, as there may be gaps between tiles.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product

import cv2
import numpy as np

from ..model.tiles import CENTRE, SIDE, all_tiles
from .images import (
    CORNERS,
    HALF,
    ORIGINS,
    Array,
    blurred,
    by_cell,
    clockwise,
    moved,
    project,
    resized,
    straighten,
    values_at,
    view_of,
)

Edge = tuple[int, int, int]  # A cell's top (0) or left (1) side, and its row and column.

_SIZES = (800, 1400, 450)  # The later ones are for a distant board, and for a blurred one.
_TRIES = 5  # The number of seeds that are grown at each size.
_PIXELS = 16  # The side of a straightened cell.
# This many pixels may lie between a cell, or a tile, and where it is expected.
_CELL_TOLERANCE, _TILE_TOLERANCE = 5, 4
_PATCH = 160
_SHORTEST, _LONGEST = 11, 60  # The steps that a patch can show, in pixels.


@dataclass(frozen=True)
class Match:
    """The tile that fits a corner best."""

    tile: str
    view: Array  # The board's view, if the other tiles lay true to this one.
    fit: float  # The darkness of its walls, from 0 to 1.
    margin: float  # By how much it fits better than the next best tile.
    missing: tuple[Edge, ...]  # Its walls where the picture has bare floor.
    stray: int  # The number of walls in the picture that it does not have.

    @property
    def has_its_walls(self) -> bool:
        """Whether the walls agree. Glare may hide a wall or two, and a piece may pass for one."""
        return self.fit > 0.3 and len(self.missing) <= 2 and self.stray <= 3

    def has_moved_a_wall(self, hidden: Array) -> bool:
        """Whether a wall is elsewhere, given the mask of what pieces hide in the top view."""
        middles = [complex(x, y) + (0.5j if axis else 0.5) for axis, y, x in self.missing]
        return self.stray > 0 and not values_at(hidden, np.array(middles, complex), 0).all()

    @property
    def is_certain(self) -> bool:
        """Whether the walls alone show that it is that tile."""
        agrees = self.has_its_walls and not (self.missing and self.stray)
        return agrees and self.fit > 0.45 and self.margin > 0.2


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

    def straighten(self, image: Array, pixels: int, margin: int = 0) -> Array:
        """Warp the board and ``margin`` cells round it to a top view, with its tiles together."""
        parts = [
            straighten(image, moved(it.view, x or -margin, y or -margin), 0, HALF + margin, pixels)
            for it, (x, y) in zip(self.matches, ORIGINS, strict=True)
        ]
        return np.vstack([np.hstack(parts[:2]), np.hstack(parts[:1:-1])])

    @property
    def margin(self) -> float:
        """How far its tiles stand out from the others, from 0 to 1."""
        return sum(match.margin for match in self.matches) / 4

    @property
    def is_board(self) -> bool:
        """Whether the tiles fit better than they would by chance."""
        return self.margin > 0.17

    @property
    def doubted(self) -> list[int]:
        """The corners whose tile is not certain."""
        return [corner for corner, match in enumerate(self.matches) if not match.is_certain]


def find_grid(image: Array, corners: Array | None = None) -> Grid | None:
    """Return the first grid whose tiles are certain, or else the best. Corners may be rough."""
    tried = []
    for grid in _candidates(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), corners):
        if not grid.doubted:
            return grid
        tried.append(grid)
    return max(tried, key=lambda grid: grid.margin, default=None)


def _candidates(whole: Array, corners: Array | None) -> Iterator[Grid]:
    for size in _SIZES:
        small = resized(whole, size)
        scale = max(whole.shape) / max(small.shape)
        enlarge = moved(np.eye(3), (scale - 1) / 2, (scale - 1) / 2, scale)
        grey = small.astype(np.float32)
        texture = _texture_of(grey)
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
                    break  # Other seeds would find the same board.


def _match(grey: Array, texture: Array, view: Array, corner: int) -> Match:
    x, y = ORIGINS[corner]
    own = moved(_settle(texture, moved(view, x, y), HALF), -x, -y)
    match = _match_tile(grey, own, corner)
    # Walls are printed too roughly to say just where the cells are.
    slip = _off_centre(texture, moved(match.view, x, y), HALF)
    return replace(match, view=moved(match.view, *slip))


def is_plausible(corners: Array, shape: tuple[int, ...]) -> bool:
    """Whether a board could have these corners, in this order, in a picture of that shape."""
    if not np.all(np.abs(corners) < 2 * max(shape)):
        return False
    ring = corners.astype(np.float32)
    return cv2.isContourConvex(ring) and cv2.contourArea(ring) > (4 * SIDE) ** 2


def _searched(grey: Array, texture: Array) -> Iterator[Array]:
    waiting = _seeds(texture)
    for _ in range(_TRIES):
        if waiting and (lattice := _grow(texture, waiting.pop(0))) is not None:
            waiting = [seed for seed in waiting if not _is_on(lattice, seed)]
            view = _locate(grey, moved(lattice, -HALF, -HALF), HALF)
            yield _settle(texture, view, SIDE)


def _near(grey: Array, texture: Array, view: Array) -> Iterator[Array]:
    if (lattice := _grow(texture, moved(view, HALF, HALF))) is not None:
        yield _settle(texture, _locate(grey, moved(lattice, -HALF, -HALF), 2), SIDE)
    yield view


def _texture_of(grey: Array) -> Array:
    """Keep the fine detail, evened out so that faint print counts as much as walls and glare."""
    detail = blurred(grey, 0.8) - blurred(grey, 3)
    return np.asarray(np.tanh(detail / (blurred(np.abs(detail), 6) * 1.5 + 0.3)))


def _seeds(texture: Array) -> list[Array]:
    """List views that hold for a few cells round their origin, the likeliest first."""
    found = []
    for scale, image in ((1, blurred(texture, 1)), (2, cv2.pyrDown(texture))):
        height, width = image.shape
        if min(height, width) < _PATCH:
            continue
        tops, lefts = (
            np.linspace(0, side - _PATCH, round(side / _PATCH) + 2).astype(int)[1:-1]
            for side in (height, width)
        )
        for top, left in product(tops, lefts):
            for likeness, steps in _steps(image[top : top + _PATCH, left : left + _PATCH]):
                view = np.eye(3)
                view[:2] = scale * np.column_stack([*steps, (left + _PATCH / 2, top + _PATCH / 2)])
                found.append((likeness, view))
    # A false lattice, such as a cloth's, shows in many patches: let other sizes have their turn.
    ranked, sizes = [], Counter[int]()
    for likeness, view in sorted(found, key=lambda seed: -seed[0]):
        size = round(np.log2(np.linalg.det(view)))
        sizes[size] += 1
        ranked.append((likeness / sizes[size], view))
    return [view for _, view in sorted(ranked, key=lambda seed: -seed[0])]


def _grow(texture: Array, view: Array) -> Array | None:
    """Extend a seed's view to the whole board. Its origin is anywhere within a cell."""
    for reach in (2, 3, 5, 8, 12):
        cells, places = _find_cells(texture, view, -reach, 2 * reach)
        if len(cells) < 4 * reach:
            return None
        if reach == 2:  # These are too few cells to show perspective.
            affine = cv2.estimateAffine2D(cells, places, ransacReprojThreshold=0.12)[0]
            change = None if affine is None else np.vstack([affine, [0, 0, 1]])
        else:
            change = cv2.findHomography(cells, places, cv2.RANSAC, 0.12, maxIters=200)[0]
        if change is None:
            return None
        view = view @ change
    return view


def _settle(texture: Array, view: Array, cells: int) -> Array:
    """Refine a view so that it best fits the square of so many cells from its origin."""
    for _ in range(2):
        expected, places = _find_cells(texture, view, 0, cells)
        if len(expected) < cells * cells / 3:
            break
        change = cv2.findHomography(expected, places, cv2.RANSAC, 0.2, maxIters=200)[0]
        view = view if change is None else view @ change
    return view


def _off_centre(texture: Array, view: Array, cells: int) -> Array:
    """Measure how far the cells lie from the view's, as a cell is the same upside down."""
    average = by_cell(straighten(texture, view, 0, cells, _PIXELS), _PIXELS).mean(axis=(0, 1))
    around = np.pad(average, _CELL_TOLERANCE + 1, "wrap")
    match = cv2.matchTemplate(around, average[::-1, ::-1].copy(), cv2.TM_CCOEFF_NORMED)
    _, height, _, place = cv2.minMaxLoc(match)
    return (np.array(place) - _CELL_TOLERANCE - 1) / (2 * _PIXELS) if height > 0.6 else np.zeros(2)


def _is_on(view: Array, seed: Array) -> bool:
    """Whether the seed would only grow into this lattice again."""
    origin, *ends = project(np.linalg.inv(view) @ seed, np.array([[0, 0], [1, 0], [0, 1]]))
    steps = np.sort(np.abs(ends - origin))
    return bool(np.abs(origin).max() < 4 and np.abs(steps - [0, 1]).max() < 0.1)


def _steps(patch: Array) -> list[tuple[float, Array]]:
    """Find the best two pairs of steps, across and down, by which the patch repeats."""
    padded = np.zeros((256, 256), np.float32)
    padded[:_PATCH, :_PATCH] = patch - patch.mean()
    spectrum = cv2.dft(padded)
    power = cv2.mulSpectrums(spectrum, spectrum, 0, conjB=True)
    likeness = np.fft.fftshift(cv2.idft(power, flags=cv2.DFT_REAL_OUTPUT))
    likeness = likeness / (likeness[128, 128] + 1e-6)
    # Stripes, such as the grain of wood, make ridges. Only a lattice makes peaks.
    peaks = likeness - blurred(likeness, 3)
    near = cv2.dilate(peaks, np.ones((3, 3), np.uint8))
    ys, xs = np.nonzero(peaks == cv2.dilate(peaks, np.ones((7, 7), np.uint8)))
    steps = np.column_stack([xs, ys])[np.argsort(-peaks[ys, xs])] - 128
    lengths = np.hypot(*steps.T)
    steps = steps[(steps @ [1, 256] > 0) & (lengths >= _SHORTEST) & (lengths <= _LONGEST)]
    pairs = []
    for (a, b), (c, d) in combinations(steps[:12].tolist(), 2):
        one, other, area = abs(complex(a, b)), abs(complex(c, d)), a * d - b * c
        if abs(area) > 0.8 * one * other and 0.45 < one / other < 2.2:
            around = ((a, b), (c, d), (a + c, b + d), (a - c, b - d))
            heights = [float(near[128 + y, 128 + x]) for x, y in around]
            pair = [(a, b), (c, d)] if area > 0 else [(c, d), (a, b)]
            pairs.append((min(heights) + sum(heights) / 4, np.array(pair)))
    return sorted(pairs, key=lambda pair: -pair[0])[:2]


def _find_cells(texture: Array, view: Array, start: int, count: int) -> tuple[Array, Array]:
    """Return the expected and the true middles of the cells that resemble the average cell."""
    flat = straighten(texture, view, start - 1, count + 2, _PIXELS)
    skipped = max(1, count // 2 - 4) if start else 1  # A lattice is truest near its seed.
    average = by_cell(flat, _PIXELS)[skipped:-skipped, skipped:-skipped].mean(axis=(0, 1))
    match = cv2.matchTemplate(flat, average, cv2.TM_CCOEFF_NORMED)
    first, size = _PIXELS - _CELL_TOLERANCE, 2 * _CELL_TOLERANCE + 1
    inside = slice(first, first + count * _PIXELS)
    windows = by_cell(match[inside, inside], _PIXELS)[:, :, :size, :size].reshape(-1, size, size)
    y, x = np.divmod(windows.reshape(len(windows), -1).argmax(axis=1), size)
    heights = windows.max(axis=(1, 2))
    is_peak = (np.minimum(x, y) > 0) & (np.maximum(x, y) < size - 1)
    (at,) = np.nonzero(is_peak & (heights > max(0.3, 0.6 * np.percentile(heights, 90))))
    y, x, heights = y[at], x[at], heights[at]

    def summit(before: Array, after: Array) -> Array:
        return np.asarray((after - before) / (2 * (2 * heights - before - after) + 1e-6))

    slips = np.column_stack(
        [
            x + summit(windows[at, y, x - 1], windows[at, y, x + 1]),
            y + summit(windows[at, y - 1, x], windows[at, y + 1, x]),
        ]
    )
    cells = np.column_stack([at % count, at // count]) + start + 0.5
    return cells, cells + (slips - _CELL_TOLERANCE) / _PIXELS


def _locate(grey: Array, lattice: Array, reach: int) -> Array:
    """Find the board's view on a lattice, within ``reach`` cells of the lattice's origin."""
    darkness = _darkness(_flat(grey, lattice, reach), _ridges)
    play = np.ones((_TILE_TOLERANCE + 1, _TILE_TOLERANCE + 1), np.uint8)
    fits = [_fits(darkness, corner, 2 * reach * _PIXELS).max(axis=0) for corner in range(4)]
    total = sum(cv2.dilate(fit, play) + 0.1 * fit for fit in fits)
    y, x = np.divmod(np.argmax(total), 2 * reach * _PIXELS)
    return moved(lattice, x / _PIXELS - reach, y / _PIXELS - reach)


def _match_tile(grey: Array, view: Array, corner: int) -> Match:
    """Find the best tile for a corner, counted clockwise from the north-west."""
    flat, first = _flat(grey, view, 1), _PIXELS - _TILE_TOLERANCE
    ridges, shades = (_darkness(flat, kind)[:, first:, first:] for kind in (_ridges, _shades))
    fits = _fits(ridges, corner, 2 * _TILE_TOLERANCE + 1)
    best, y, x = np.unravel_index(fits.argmax(), fits.shape)
    name, walls = list(_walls(corner).items())[best]
    ridges, shades = (found[:, y::_PIXELS, x::_PIXELS] for found in (ridges, shades))
    second, fit = np.sort(fits.max(axis=(1, 2)))[-2:].tolist()
    return Match(
        name,
        moved(view, (int(x) - _TILE_TOLERANCE) / _PIXELS, (int(y) - _TILE_TOLERANCE) / _PIXELS),
        fit,
        margin=fit - second,
        missing=tuple(edge for edge in walls if max(ridges[edge], shades[edge]) < 0.3 * fit),
        stray=sum(ridges[edge] > 0.7 * fit for edge in _edges(corner) if edge not in walls),
    )


def _flat(grey: Array, view: Array, border: int) -> Array:
    """Straighten the board, in logarithms so that a difference is the same in any light."""
    return np.asarray(np.log(straighten(grey, view, -border, SIDE + 2 * border, _PIXELS) + 8))


def _darkness(flat: Array, measure: Callable[[Array], Array]) -> Array:
    """Rate from 0 to 1 the top side and the left side of a cell that starts at each pixel."""
    depths = np.stack([measure(flat), measure(np.ascontiguousarray(flat.T)).T]).clip(0)
    # Walls may be faint, so the darkest lines of this picture set the scale.
    full = float(np.clip(0.7 * np.percentile(depths[:, ::3, ::3], 99.7), 0.06, 0.25))
    return np.asarray(np.tanh(depths / full))


def _ridges(flat: Array) -> Array:
    """Measure walls as lines that are darker than both sides, and thicker than a grid line."""
    aside = _PIXELS // 4
    along = cv2.blur(flat, (_PIXELS // 2 - 2, 1))
    wall, floor = (cv2.dilate(along, np.ones((rows, 1), np.uint8)) for rows in (2, 3))
    depth = np.minimum(np.roll(floor, aside, 0), np.roll(floor, -aside, 0)) - wall
    depth = np.minimum(np.roll(depth, -aside - 1, 1), np.roll(depth, aside + 1 - _PIXELS, 1))
    return np.asarray(depth - cv2.blur(depth.clip(0, 0.15), (3 * _PIXELS, 1)))


def _shades(flat: Array) -> Array:
    """Measure walls as darker than the floor, which holds even beside a robot or the vortex."""
    along = cv2.blur(flat, (_PIXELS // 2, 3))
    floor = cv2.morphologyEx(along, cv2.MORPH_CLOSE, np.ones((2 * _PIXELS + 1, 1), np.uint8))
    depth = floor - along
    return np.asarray(np.roll(depth - np.median(depth[_PIXELS::_PIXELS]), -_PIXELS // 2, 1))


def _fits(darkness: Array, corner: int, span: int) -> Array:
    """Return the mean darkness of each tile's walls, for every shift up to ``span`` pixels."""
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
    """List the edges where a tile in that corner could have a wall."""
    left, top = ORIGINS[corner]
    inner = [
        (axis, row, column)
        for axis in (0, 1)
        for row in range(top + 1 - axis, top + HALF)
        for column in range(left + axis, left + HALF)
        if {(row, column), (row - 1 + axis, column - axis)}.isdisjoint(CENTRE)
    ]
    return sorted({*inner, *(edge for walls in _walls(corner).values() for edge in walls)})
