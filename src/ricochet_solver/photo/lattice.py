"""The lattice of cells, from the one thing that every edition has: its cells look alike.

A patch's likeness to itself gives the two steps from a cell to its neighbours. The lattice then
grows from the patch, ring by ring, so the board's outline and the table play no part.
"""

from __future__ import annotations

from collections import Counter
from itertools import combinations, product

import cv2
import numpy as np

from .plane import Array, blurred, by_cell, project, straighten

_PIXELS = 16  # a cell
_SLIP = 5  # how many pixels a cell may lie from where it is expected
_PATCH = 160
_SHORTEST, _LONGEST = 11, 60  # steps that a patch can show, in pixels


def texture_of(grey: Array) -> Array:
    """The fine detail, evened out so that faint print counts as much as walls and glare do."""
    detail = blurred(grey, 0.8) - blurred(grey, 3)
    return np.asarray(np.tanh(detail / (blurred(np.abs(detail), 6) * 1.5 + 0.3)))


def seeds(texture: Array) -> list[Array]:
    """Views that hold for a few cells round their origin, the likeliest first."""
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


def grow(texture: Array, view: Array) -> Array | None:
    """The seed's view, made true for the whole board. Its origin is anywhere within a cell."""
    for reach in (2, 3, 5, 8, 12):
        cells, places = _find_cells(texture, view, -reach, 2 * reach)
        if len(cells) < 4 * reach:
            return None
        if reach == 2:  # too few cells to show perspective
            affine = cv2.estimateAffine2D(cells, places, ransacReprojThreshold=0.12)[0]
            change = None if affine is None else np.vstack([affine, [0, 0, 1]])
        else:
            change = cv2.findHomography(cells, places, cv2.RANSAC, 0.12, maxIters=200)[0]
        if change is None:
            return None
        view = view @ change
    return view


def settle(texture: Array, view: Array, cells: int) -> Array:
    """The view that best fits the square of so many cells from its origin."""
    for _ in range(2):
        expected, places = _find_cells(texture, view, 0, cells)
        if len(expected) < cells * cells / 3:
            break
        change = cv2.findHomography(expected, places, cv2.RANSAC, 0.2, maxIters=200)[0]
        view = view if change is None else view @ change
    return view


def off_centre(texture: Array, view: Array, cells: int) -> Array:
    """How far the cells lie from where the view has them: a cell is the same upside down."""
    usual = by_cell(straighten(texture, view, 0, cells, _PIXELS), _PIXELS).mean(axis=(0, 1))
    around = np.pad(usual, _SLIP + 1, "wrap")
    match = cv2.matchTemplate(around, usual[::-1, ::-1].copy(), cv2.TM_CCOEFF_NORMED)
    _, height, _, place = cv2.minMaxLoc(match)
    return (np.array(place) - _SLIP - 1) / (2 * _PIXELS) if height > 0.6 else np.zeros(2)


def is_on(view: Array, seed: Array) -> bool:
    """Whether the seed would only grow into this lattice again."""
    origin, *ends = project(np.linalg.inv(view) @ seed, np.array([[0, 0], [1, 0], [0, 1]]))
    steps = np.sort(np.abs(ends - origin))
    return bool(np.abs(origin).max() < 4 and np.abs(steps - [0, 1]).max() < 0.1)


def _steps(patch: Array) -> list[tuple[float, Array]]:
    """The best two pairs of steps, across and down, by which the patch repeats."""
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
    """The middles of the cells that look like the usual one, and where they truly are."""
    flat = straighten(texture, view, start - 1, count + 2, _PIXELS)
    skipped = max(1, count // 2 - 4) if start else 1  # a growing lattice is truest near its seed
    usual = by_cell(flat, _PIXELS)[skipped:-skipped, skipped:-skipped].mean(axis=(0, 1))
    match = cv2.matchTemplate(flat, usual, cv2.TM_CCOEFF_NORMED)
    first, size = _PIXELS - _SLIP, 2 * _SLIP + 1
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
    return cells, cells + (slips - _SLIP) / _PIXELS
