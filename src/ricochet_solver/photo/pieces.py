"""Find the robots and the chip on a straightened board, whose floor has been made white.

Seen from above, a robot leans away from the camera, often over the next cell:

    camera ..  | (base)==)top) |  ..

So each patch of colour is compared with the outline that a robot would have on the cells nearby.
The silver robot has no colour, but hides the floor's pattern, as no shadow does. The chip is a
bright symbol on a dark disc.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from ..model.board import Board
from ..model.cells import Cell
from ..model.names import VORTEX
from .images import HALF, HUES, ORIGINS, Array, blurred, by_cell, disc, has_hue, hue_and_strength
from .reading import Chip, Robot

PIXELS, CHIP_PIXELS = 32, 80  # The side of a cell, in the images for the robots and for the chip.
CHIP_CELLS = 2.2  # The side of the square that is searched for the chip.
_BODY = ((0, 0.35), (0.45, 0.4), (1.05, 0.22))  # A robot's heights and radii, in cells.
_AROUND = 4 * PIXELS  # How far an outline may reach from its patch's middle.
_EVEN = 0.33  # The most that the shade of a flat thing varies.
_VIVID = 0.22  # The least strength of a robot's colour in good light.
_FLAT = 3  # So many signs of flatness make a start marker.
_MIDDLE = np.pad(disc(21), ((5, 6), (5, 6))) > 0  # The part of a cell that is clear of its walls.
# How much the outline of each shape bulges 3, 4 and 6 times a turn.
_BULGES = {
    "circle": (0, 0, 0),
    "triangle": (0.38, 0, 0.18),
    "square": (0, 0.19, 0),
    "hexagon": (0, 0, 0.055),
}


class _Patch(NamedTuple):
    colour: str
    mask: Array
    flatness: int
    faintest: float


def find_robots(light: Array, board: Board, camera: Array) -> tuple[dict[str, Robot], Array]:
    """Return the coloured robots, and the mask of the pixels that are accounted for."""
    hue, strength = hue_and_strength(blurred(light, 1))
    hidden = np.zeros(hue.shape, bool)
    centre = slice((HALF - 1) * PIXELS, (HALF + 1) * PIXELS)
    strength[centre, centre], hidden[centre, centre] = 0, True
    areas = by_cell(strength > _VIVID, PIXELS).sum(axis=(2, 3))
    symbol = float(np.median([areas[cell] for cell in board.targets.values()]))
    patches: list[_Patch] = []
    for colour in HUES:
        own = has_hue(hue, colour) * strength
        for faintest in (_VIVID, _VIVID / 2):  # Glare makes a robot pale.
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
    """Drop start markers. Among clear robots, a pale or flat patch may be a robot too."""
    vivid = [patch for patch in patches if patch.faintest == _VIVID]
    if sum(patch.flatness < _FLAT - 1 for patch in vivid) >= 2:
        return patches
    if any(patch.flatness >= _FLAT for patch in vivid):
        return [patch for patch in vivid if not patch.flatness]
    return vivid


def _place(
    patches: list[_Patch], hidden: Array, camera: Array, board: Board, taken: list[Cell]
) -> Robot | None:
    """Choose the cell for a robot of one colour. Confidence is high if no other comes near."""
    fits = [
        (fit * (1, 0.9, 0.65, 0.4, 0.3)[patch.flatness], cell, fit, patch)
        for patch in patches
        for cell, fit in _fits(patch.mask, hidden & ~patch.mask, camera).items()
        if fit > 0.2 and board.is_open(cell) and cell not in taken
    ]
    if not fits:
        return None
    best, cell, fit, patch = max(fits, key=lambda found: found[0])
    margin = best - max((rival for rival, at, *_ in fits if at != cell), default=0)
    most = 1 if patch.flatness < _FLAT - 1 and patch.faintest == _VIVID else 0.4
    return Robot(cell, float(np.clip(min(margin / 0.3, 2.5 * fit - 0.9), 0, most)))


def _shading(light: Array, inside: Array) -> tuple[float, float]:
    """Measure how much the shade of these pixels varies, and how deep the lines on them are."""
    shade = np.log(light.max(axis=2) + 0.02)
    unlined = cv2.morphologyEx(shade, cv2.MORPH_CLOSE, disc(PIXELS / 6))
    low, high = np.percentile(unlined[inside], [10, 90])
    return float(high - low), float(np.percentile((unlined - shade)[inside], 85))


def _masks(strength: Array, faintest: float) -> Iterator[Array]:
    """Yield the thick patches of one colour. Each ends where its colour has faded by half."""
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
    """Return a patch's centroid as (column, row), in cells."""
    return np.asarray((np.argwhere(patch).mean(axis=0)[::-1] + 0.5) / PIXELS)


def _is_printed(patch: Array, board: Board, symbol: float) -> bool:
    """Whether a patch is a printed symbol, of about ``symbol`` pixels. A robot is larger."""
    column, row = map(int, _middle(patch))
    printed = [*board.targets.values(), *(diagonal[:2] for diagonal in board.diagonals)]
    return (row, column) in printed and bool(patch.sum() < max(0.4 * PIXELS**2, 1.5 * symbol))


def _flatness(patch: Array, light: Array, camera: Array) -> int:
    """Count the signs of a start marker: it is evenly lit, square, drawn on, and does not lean."""
    mask = patch.astype(np.uint8)
    left, top, width, height = cv2.boundingRect(mask)
    box = np.s_[top : top + height, left : left + width]
    inside = cv2.erode(mask, disc(PIXELS / 4))[box] > 0
    variation, lines = _shading(light[box], inside)
    sides = np.add(cv2.minAreaRect(np.argwhere(patch).astype(np.float32))[1], 1)
    lean = np.hypot(*(_middle(patch) - camera[:2])) / camera[2]
    squareness = patch.sum() / sides.prod()  # A disc has 0.79.
    is_drawn = lines > max(0.12, 0.5 * variation)
    is_cut = min(left, top) == 0 or max(left + width, top + height) == len(patch)
    is_short = not is_cut and sides.max() / PIXELS < 0.6 + 0.5 * lean
    signs = sum(map(int, (variation < _EVEN, squareness > 0.845, is_drawn, is_short)))
    return max(0, signs - int(squareness < 0.81 or sides.max() > 1.05 * PIXELS))


def _fits(patch: Array, hidden: Array, camera: Array) -> dict[Cell, float]:
    """Rate each cell nearby by how the patch overlaps the visible outline of a robot there."""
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
    overlap *= 1 - 1.5 * ((xs % 1 - 0.5) ** 2 + (ys % 1 - 0.5) ** 2)  # Players aim for the middle.
    columns, rows = (range(int(at) - 2, int(at) + 3) for at in middle)
    ys, xs = np.floor(ys[:, 0]), np.floor(xs[0])
    fits = {
        (row, column): float(overlap[ys == row][:, xs == column].max())
        for row, column in product(rows, columns)
    }
    return {cell: fit for cell, fit in fits.items() if fit > 0.05}


def _outline(lean: Array) -> tuple[Array, tuple[int, int]]:
    """Draw a robot that leans so far for each cell of height, and give the pixel of its base."""
    turn = np.linspace(0, 2 * np.pi, 24)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    points = np.vstack([lean * height + radius * circle for height, radius in _BODY])
    points = np.round(points * PIXELS).astype(np.int32)
    x, y = -points.min(axis=0)
    points += (x, y)
    outline = np.zeros(points.max(axis=0)[::-1] + 1, np.float32)
    cv2.fillConvexPoly(outline, cv2.convexHull(points), (1,))
    return outline, (int(x), int(y))


def find_silver(light: Array, board: Board, camera: Array, hidden: Array) -> Robot | None:
    """Find the silver or black robot, if there is one, anywhere but on the ``hidden`` pixels."""
    smooth = blurred(light, 1)
    shade = np.log(smooth.mean(axis=2) + 0.05)
    floor = _bare_floor(shade)
    seen = by_cell(cv2.dilate(hidden.astype(np.uint8), disc(PIXELS / 5)) == 0, PIXELS) & _MIDDLE

    def mean(image: Array) -> Array:
        return np.asarray((by_cell(image, PIXELS) * seen).sum((2, 3)) / (seen.sum((2, 3)) + 1))

    own, bare = (image - blurred(image, 1.5) for image in (shade, floor))
    own, bare = (np.tanh(image / (np.median(np.abs(bare)) + 0.002)) for image in (own, bare))
    pattern = mean(own * bare) / np.sqrt(mean(own * own) * mean(bare * bare) + 1e-9)
    has_pattern = np.median(pattern) > 0.5
    pattern = pattern.clip(0) / np.median(pattern) if has_pattern else np.zeros_like(pattern)
    change = mean(np.abs(shade - floor))
    tint = mean(np.ptp(smooth, axis=2) / (smooth.mean(axis=2) + 0.2))
    is_strange = (change > 0.1) & (seen.sum((2, 3)) > 0.6 * _MIDDLE.sum())
    for row, column, *_ in board.diagonals:
        is_strange[row, column] = False
    targets = board.targets.values()
    strange = [(row, column) for row, column in np.argwhere(is_strange).tolist()]
    # The edges of hard shadows blur the pattern too, but in many cells.
    others = sorted(pattern[cell] for cell in strange if cell not in targets)[3:]
    most = min(0.45, 0.3 * others[0] if others and others[0] < 0.7 else 1)
    found = [
        cell
        for cell in strange
        if pattern[cell] <= most
        and tint[cell] < 0.2
        and not (cell in targets and _shows_its_target(by_cell(smooth, PIXELS), board, cell))
        and not _is_flat(by_cell(light, PIXELS)[cell])
    ]
    if not found:
        return None
    best = max(found, key=lambda cell: (cell not in targets, change[cell] * (1 - pattern[cell])))
    # Of the cells that one robot hides, it stands on the nearest to the camera.
    own_cells = [cell for cell in found if np.abs(np.subtract(cell, best)).max() <= 1]
    base = min(own_cells, key=lambda cell: np.hypot(*(np.add(cell[::-1], 0.5) - camera[:2])))
    is_clear = has_pattern and not others and len(found) == 1 and base not in targets
    return Robot(base, float(min(0.8 - pattern[best], 1 if is_clear else 0.4)))


def _shows_its_target(cells: Array, board: Board, cell: Cell) -> bool:
    """Whether a target shows there: it has its colour, or resembles another of its shape."""
    names = {at: name.split()[:2] for name, at in board.targets.items()}
    hue, strength = (part[_MIDDLE] for part in hue_and_strength(cells[cell]))
    if names[cell][0] == VORTEX:
        return bool(np.percentile(strength, 80) > 0.15)
    if np.percentile(strength * has_hue(hue, names[cell][0]), 85) > 0.15:
        return True

    def detail(at: Cell, margin: int) -> Array:
        ink = np.log(cells[at].min(axis=2) + 0.05)
        return np.asarray((ink - blurred(ink, 3))[margin:-margin, margin:-margin])

    own = detail(cell, 4)
    others = [at for at, name in names.items() if name[-1] == names[cell][-1] and at != cell]
    return any(
        cv2.matchTemplate(own, np.rot90(symbol, turns).copy(), cv2.TM_CCOEFF_NORMED).max() > 0.6
        for symbol in (detail(at, 7) for at in others)
        for turns in range(4)
    )


def _is_flat(light: Array) -> bool:
    """Whether a grey cell holds the silver start marker, which is evenly lit and drawn on."""
    variation, lines = _shading(light, np.pad(disc(17), ((7, 8), (7, 8))) > 0)
    return variation < 0.08 or lines > max(0.1, 0.4 * variation)


def _bare_floor(shade: Array) -> Array:
    """Replace each cell with the median cell of its tile, as each tile lies another way."""
    floor = shade.copy()
    for left, top in ORIGINS:
        cells = by_cell(floor, PIXELS)[top : top + HALF, left : left + HALF]
        cells[:] = np.median(cells, axis=(0, 1))
    return floor


def find_chip(light: Array) -> Chip | None:
    """Find the chip in the straightened centre of a board, if there is one."""
    bright = blurred(light.max(axis=2), 1)
    clearest = sorted(_symbols(bright), key=lambda symbol: -symbol[0])[:6]
    if not clearest or clearest[0][0] < 0.08:
        return None
    clarity, inside, shape, likeness = max(
        ((clarity, inside, *_shape(inside)) for clarity, inside in clearest),
        key=lambda symbol: symbol[0] * (0.5 + symbol[3]),
    )
    hue, strength = (part[inside] for part in hue_and_strength(blurred(light, 1.5)))
    amounts = {colour: float(np.mean(strength**3 * has_hue(hue, colour))) for colour in HUES}
    second, colour = sorted(amounts, key=amounts.__getitem__)[-2:]
    vividness = float(np.percentile(strength, 90))
    if vividness < 0.08:
        return None
    purity = 1 - 2 * amounts[second] / amounts[colour]
    # The vortex is an orange swirl that fades away: no outline, no shape, and no white.
    palest = np.percentile(strength[bright[inside] >= np.median(bright[inside])], 5)
    is_warm = "yellow" in (colour, second) and vividness > 0.25
    signs = (clarity < 0.45, likeness < 0.35, purity < 0.9, palest > 0.45 * vividness)
    if is_warm and clarity < 0.7 and (count := sum(map(int, signs))) >= 2:
        return Chip(VORTEX, 0.8 if count > 2 else 0.4)
    if clarity < 0.3:
        return None
    return Chip(f"{colour} {shape}", max(0, min(1, likeness, purity, clarity, vividness / 0.3)))


def _shape(inside: Array) -> tuple[str, float]:
    """Name the shape whose outline is most like this mask's, and rate the likeness."""
    points = np.argwhere(inside) @ [1, 1j]
    points -= points.mean()
    waves = np.exp(1j * np.outer(np.angle(points), (3, 4, 6)))
    bulges = np.abs(np.abs(points) @ waves) / np.abs(points).sum()
    (near, shape), (far, _), *_ = sorted(
        (float(np.linalg.norm((bulges - own) * (1, 1, 2))), name) for name, own in _BULGES.items()
    )
    return shape, 1.25 * (1 - near / far)


def _symbols(bright: Array) -> Iterator[tuple[float, Array]]:
    """Yield the contrast and the mask of each bright thing of a symbol's size."""
    for level in np.geomspace(0.15, 1.1, 14):
        mask = cv2.morphologyEx((bright > level).astype(np.uint8), cv2.MORPH_OPEN, disc(3))
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(contour)
            area = cv2.contourArea(hull)
            if not 0.09 < area / CHIP_PIXELS**2 < 0.6:
                continue
            middle, radius = cv2.minEnclosingCircle(hull)
            is_central = np.abs(np.array(middle) - len(bright) / 2).max() < 0.75 * CHIP_PIXELS
            if is_central and area > radius**2:
                inside = cv2.fillConvexPoly(np.zeros(bright.shape, np.uint8), hull, (1,))
                rim = inside > cv2.erode(inside, disc(7))
                around = cv2.dilate(inside, disc(11)) > cv2.dilate(inside, disc(3))
                step = bright[rim].mean() - bright[around].mean()
                darkness = np.percentile(bright[around], 75) + 0.1
                yield float(step / darkness * cv2.contourArea(contour) / area), inside > 0
