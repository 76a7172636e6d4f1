"""Find everything that lies on a board's cells, and rate how like a robot each thing is.

1. Each patch of a robot's colour is a thing, unless it is a printed target.
2. So is whatever else covers the floor. It may be the fifth robot, a robot that has lost its
   colour, a start marker, a chip or the hourglass.
3. A covered cell that none of those accounts for is a thing too, of which nothing is known.

Ratings are log odds: 0 is even, and from `CLEAR` on, for or against, there is little doubt. Each
is written as (measure - where it is even) / (how much of it is worth one unit).
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

import cv2
import numpy as np

from ..model.cells import Cell
from ..model.tiles import SIDE
from .artwork import Artwork
from .floor import BLACK, Cover, find_cover, find_cover_on_block
from .images import (
    CLEAR,
    HALF,
    HUES,
    PIXELS,
    RADII,
    Array,
    blurred,
    by_cell,
    components,
    disc,
    grown,
    has_hue,
    hue_and_strength,
    middle_of,
    thick_parts,
)
from .outlines import Fit, corrected_camera, fit_hourglass, fit_robot

_SURE = 5  # No rating goes beyond this, so that two things which look like robots are rivals.
_VIVID = 0.22  # The least strength of a robot's colour in good light.
_MOST_THINGS = 32  # Any more are left unexplained.
_FOOT = RADII < 0.3  # The part of a cell that a robot on it covers.
_BLOCK = np.pad(np.ones((2 * PIXELS, 2 * PIXELS), bool), (HALF - 1) * PIXELS)
# What lies on the very middle of the block is alike from all sides, so it does not stand out.
_MIDDLE = np.pad(RADII < 0.5, (SIDE - 1) * PIXELS // 2)


@dataclass(frozen=True, eq=False)
class Thing:
    """Something on the board, with the log odds that it is a robot."""

    odds: float
    cells: dict[Cell, float]  # The log odds of each cell that it may stand on, against the best.
    mask: Array = field(repr=False)  # What it accounts for.
    tint: complex | None = None  # The angle is its hue, and the length the strength of its colour.
    brightness: float = 0  # The floor has 1.

    @property
    def cell(self) -> Cell | None:
        """The cell that it most likely stands on."""
        return max(self.cells, key=self.cells.__getitem__, default=None)


def find_things(light: Array, artwork: Artwork, camera: Array, beyond: Array) -> list[Thing]:
    """List the things in a top view. ``beyond`` is the mask of what is outside the picture."""
    return _Finder(light, artwork, camera, beyond).things()


class _Finder:
    """The maps of one top view, and the steps that find the things in it."""

    def __init__(self, light: Array, artwork: Artwork, camera: Array, beyond: Array) -> None:
        self.light, self.artwork, self.camera, self.beyond = light, artwork, camera, beyond
        self.hue, self.strength = hue_and_strength(blurred(light, 1))
        blue, green, red = cv2.split(light)
        self.brightness = blurred((blue + green + red) / 3, 0.7)
        self.value = np.maximum(np.maximum(blue, green), red)
        self.shade = np.log(self.value + 0.02)
        self.unlined = cv2.morphologyEx(self.shade, cv2.MORPH_CLOSE, disc(PIXELS / 6))
        self.off_board, self.symbols = beyond | _BLOCK, artwork.symbols()
        self.unseen = beyond | grown(_BLOCK, 0.15) | self.symbols | artwork.walls()
        self.explained = np.zeros_like(beyond)  # What the things found so far account for.
        barred = {*artwork.board.blocks, *(it[:2] for it in artwork.board.diagonals)}
        self.floor = {(row, column) for row, column in product(range(SIDE), repeat=2)} - barred

    def things(self) -> list[Thing]:
        """Take the three steps."""
        patches = list(self._coloured_patches())
        coloured = _union(patches)
        views = [(patch, self.off_board | (coloured & ~patch)) for patch in patches]
        standing = [view for view in views if self._relief(view[0]) > 0]
        self.camera = corrected_camera(self.camera, standing[:8])
        things = [self._coloured(*view) for view in views]

        self.unseen |= grown(coloured, 0.08)
        cover = find_cover(self.light, self.unseen)
        unseen = cover.unseen
        on_block = find_cover_on_block(self.light) & ~coloured
        explained = self.explained
        explained |= _union([thing.mask for thing in things])
        waiting = _patches(cover.mask & ~explained, unseen | explained)
        for _ in range(_MOST_THINGS):
            patch = waiting.pop(0) if waiting else None
            if patch is not None and (
                thing := self._other(patch, unseen | explained, cover, on_block)
            ):
                things = _with(things, thing)
                explained |= thing.mask
                if (patch & ~explained).sum() < 0.8 * patch.sum():  # It may be two that touch.
                    waiting += _patches(patch & cover.mask & ~explained, unseen)

        return things + list(self._unexplained(cover, coloured, explained))

    def _coloured_patches(self) -> Iterator[Array]:
        """Yield the thick patches of one colour. Each ends where its colour has faded by half."""
        for colour in HUES:
            own = has_hue(self.hue, colour) * self.strength * ~self.off_board
            for core in components(thick_parts(own > _VIVID, 0.4, 0.2), 12):
                if _area(core) < 0.27:
                    break
                patch = thick_parts(core & (own > 0.5 * np.percentile(own[core], 80)), 0.4, 0.2)
                if _area(patch) > 0.27 and not self._is_symbol(patch, colour):
                    is_dark = np.median(self.brightness[patch]) < BLACK
                    if not is_dark or abs(self._tint(patch)) > 0.33:  # Black may look bluish.
                        yield patch

    def _is_symbol(self, patch: Array, colour: str) -> bool:
        """Whether a patch of colour is a printed target, which is smaller than a robot."""
        cell = _cell_at(middle_of(patch))
        largest = 0.4 + 0.3 * max(-0.3, self.artwork.likeness.get(cell, 0.7) - 0.6)
        return self.artwork.may_have(cell, colour) and _area(patch) < largest

    def _coloured(self, patch: Array, unseen: Array) -> Thing:
        """Rate a patch of colour."""
        own = patch & ~self.symbols  # It may touch print of its own colour.
        own = own if _area(own) > 0.35 else patch
        fit = fit_robot(
            own, unseen | (patch & ~own), self.camera, self.floor, may_be_on_marker=True
        )
        ratings = {
            "its shape": max(-1, (fit.overlap - 0.4) / 0.04),
            "not a marker": self._relief(own),
            "not a chip": -_SURE if self._is_chip(own) else _SURE,
        }
        # What is far larger than a robot, such as a hand, leaves its other cells unexplained.
        mask = fit.outline | patch if _area(patch) < 1.5 else fit.outline
        return self._thing(min(ratings.values()), fit, own, mask)

    def _other(self, patch: Array, unseen: Array, cover: Cover, on_block: Array) -> Thing | None:
        """Rate a patch that covers the floor, unless it is only print or a trick of the light."""
        seen = patch & ~unseen
        if _area(seen) < 0.1 or (presence := float(cover.odds[patch].max())) < -CLEAR:
            return None
        darkest = np.percentile(self.brightness[seen], 20)
        black = thick_parts(grown(patch, 0.1) & (self.brightness < 0.45), 0.4)
        is_black = darkest < 0.3 and _area(black & seen) > 0.3 * _area(seen)
        if is_black:  # Its edge is sharper than the loss of the pattern, and has no shadow.
            seen = black & ~unseen
        fit = fit_robot(seen, unseen, self.camera, self.floor)
        cell = max(fit.cells, key=fit.cells.__getitem__, default=_cell_at(middle_of(seen)))
        shown = self.artwork.shown.get(cell, -_SURE)
        # No symbol is as large and as black as the black robot.
        if shown >= CLEAR or not (is_black and _area(black) > 0.42 and fit.overlap > 0.6):
            presence = min(presence, -shown)
        if presence < -CLEAR:
            return None

        open_block = grown(_BLOCK, 0.15) & ~_MIDDLE
        hourglass = fit_hourglass(seen, cover.mask | on_block, unseen & ~open_block, self.camera)
        hourglass_odds = self._rate_hourglass(
            hourglass, fit, cover.mask, on_block, black & is_black
        )
        is_coloured = abs(self._tint(seen)) > 0.25
        if is_coloured and not (hourglass.outline & _BLOCK).any():
            hourglass_odds = -_SURE
        elif self._may_be_foot(fit, black if is_black else seen):
            hourglass_odds = max(hourglass_odds, 0.5)
        if hourglass_odds > CLEAR:
            return Thing(-_SURE, {}, grown(hourglass.outline, 0.07))
        shape = (fit.overlap - 0.42) / 0.035
        if by_cell(patch, PIXELS)[cell][_FOOT].mean() > 0.6 and _area(seen) > 0.17:
            shape = max(shape, 0)  # It is something, whatever its shape.
        elif (shape := shape - 3.5) < -CLEAR:
            return None
        if not fit.cells or (_area(seen) < 0.15 and fit.overlap < 0.7):
            return None
        if is_black:  # Black plastic shows little of its shape.
            relief = self._relief(black) + 4.5
        else:
            relief = self._relief(seen) + 3 if is_coloured else self._gleam(fit.outline)
        ratings = {
            "it is there": presence,
            "its shape": shape - max(0, hourglass_odds) if shape < 0 else shape,
            "its size": max((_area(seen) - 0.2) / 0.022, -2 if fit.overlap > 0.7 else -_SURE),
            "not the hourglass": -hourglass_odds,
            "not a marker": relief if _area(seen) < 1.5 else 0,
            "not a chip": -_SURE if self._is_chip(fit.outline) else _SURE,
        }
        return self._thing(min(ratings.values()), fit, seen, fit.outline)

    def _unexplained(self, cover: Cover, coloured: Array, explained: Array) -> Iterator[Thing]:
        """Yield a thing for each cell that is covered by nothing known. It may hide any robot."""

        def share(mask: Array) -> Array:
            return np.asarray(by_cell(mask, PIXELS)[:, :, _FOOT].mean(axis=2))

        is_open, is_hidden = share(explained) < 0.3, share(coloured | self.beyond) > 0.7
        for cell in sorted(self.floor):
            odds = float(by_cell(cover.odds, PIXELS)[cell][RADII < 0.14].mean())
            odds = min(odds, -self.artwork.shown.get(cell, -_SURE))
            if is_open[cell] and (is_hidden[cell] or odds > -1):
                foot = _foot_at(cell)
                is_light = np.median(self.brightness[foot]) > 0.6
                is_marker = is_light and self._gleam(foot) < -CLEAR
                if is_hidden[cell] or not is_marker:
                    yield Thing(-0.5, {cell: 0}, foot)

    def _thing(self, odds: float, fit: Fit, patch: Array, mask: Array) -> Thing:
        best = max(fit.cells.values(), default=0)
        return Thing(
            float(np.clip(odds, -_SURE, _SURE)),
            {cell: (overlap - best) / 0.05 for cell, overlap in fit.cells.items()},
            grown(mask, 0.07),
            self._tint(patch),
            float(np.median(self.brightness[patch])),
        )

    def _tint(self, patch: Array) -> complex:
        """Return the colour of the more vivid half of a patch, as `Thing.tint`."""
        # Dark things take a tint from the room, so their colour counts for less.
        strengths = self.strength[patch] * np.sqrt(self.value[patch] / 0.6).clip(0, 1)
        tints = strengths * np.exp(1j * np.radians(self.hue[patch]))
        along = (tints * np.conj(tints.mean())).real
        return complex(tints[along >= np.median(along)].mean())

    def _rate_hourglass(
        self, hourglass: Fit, robot: Fit, cover: Array, on_block: Array, black: Array
    ) -> float:
        """Rate a patch as part of the hourglass, rather than as a robot that may be ``black``.

        The outline must fit, and there must be more to it than a robot has.
        """
        beside = ~(self.unseen | self.explained) & ~grown(black, 0.15)
        dark = grown(hourglass.outline, 0.3 * black.any()) & beside & (self.brightness < BLACK)
        glass = hourglass.outline & beside & cover
        has_glass = black.any() or np.mean(self.brightness[robot.outline] > 0.65) > 0.2
        signs = {
            "a black end": (_area(thick_parts(dark, 0.1, 0)) - 0.08) / 0.012
            if has_glass
            else -_SURE,
            "glass": min(1.5, (_area(glass) - 0.25) / 0.03) if black.any() else -_SURE,
            "a foot on the block": (_area(hourglass.outline & on_block) - 0.3) / 0.05,
            "a wide disc": (_area(black & ~self.unseen) / _area(robot.outline) - 1.35) / 0.06,
            "its length": (hourglass.area / _area(robot.outline) - 2.3) / 0.15,
        }
        odds = min((hourglass.overlap - 0.55) / 0.025, max(signs.values()))
        # It may as well be a robot that stands against the hourglass.
        if black.any():
            is_behind = robot.overlap > 0.68 and signs["a foot on the block"] > 0
            may_be_two = is_behind or _area(black & ~self.unseen & ~hourglass.outline) > 0.15
        else:
            is_light = np.mean(self.brightness[robot.outline] < BLACK) < 0.25
            may_be_two = robot.overlap > 0.6 and bool(is_light)
        return min(odds, 1.5) if may_be_two else odds

    def _may_be_foot(self, robot: Fit, patch: Array) -> bool:
        """Whether a patch may be the foot of an hourglass whose top leans off the board.

        That is black, with light glass over it.
        """
        middle = middle_of(patch)
        top = middle + 3 * (middle - self.camera[:2]) / self.camera[2]
        if np.abs(top - HALF).max() < HALF or np.abs(middle - HALF).max() < HALF - 1.2:
            return False
        hull = np.zeros(patch.shape, np.uint8)
        cv2.fillConvexPoly(hull, cv2.convexHull(cv2.findNonZero(patch.view(np.uint8))), (1,))
        inside = ~grown(~(robot.outline | (hull > 0)), 0.1)
        shades = self.brightness[inside & ~self.off_board]
        return bool(np.mean(self.brightness[patch] < BLACK) > 0.14 and np.sum(shades > 0.6) > 5)

    def _relief(self, patch: Array) -> float:
        """Rate a patch as a robot rather than a marker, which is even, drawn on and square."""
        mask = patch.view(np.uint8)
        inside = cv2.erode(mask, disc(PIXELS / 4)) > 0
        if not inside.any():
            return 0
        variation = np.ptp(np.percentile(self.unlined[inside], [10, 90]))
        lines = min(0.2, np.percentile(self.unlined[inside] - self.shade[inside], 85))
        sides = np.add(cv2.minAreaRect(cv2.findNonZero(mask))[1], 1)
        squareness = patch.sum() / sides.prod()  # A disc has 0.79.
        overhang = max(0, sides.max() / PIXELS - 1)
        signs = (variation - 0.22) / 0.05, (0.09 - lines) / 0.025, (0.855 - squareness) / 0.02
        return float(sum(signs) + overhang / 0.05)

    def _gleam(self, patch: Array) -> float:
        """Rate a grey thing as a robot rather than a marker. Its edge is too faint for `_relief`.

        A robot has highlights and shaded sides, and a marker is even and as light as the floor.
        """
        around = np.log(_around(self.brightness, patch)[1:, 1:] + 0.05)
        shades = around[RADII < 0.35]
        *levels, highlight = np.percentile(shades, [30, 40, 50, 60, 70, 80, 97])
        evenness = max(np.mean(np.abs(shades - level) < 0.05) for level in levels)
        unlined = cv2.morphologyEx(around, cv2.MORPH_CLOSE, disc(PIXELS / 5))[RADII < 0.28]
        variation = np.ptp(np.percentile(unlined, [22, 92]))
        darkness = np.clip(-levels[3], 0, 0.35)
        return float(highlight - levels[3] + variation - evenness + 0.4 * darkness - 0.055) / 0.035

    def _is_chip(self, patch: Array) -> bool:
        """Whether a patch is a chip: a black rim round a coloured symbol with fine lines."""
        half = PIXELS // 2
        # The rows of these are angles, and the columns are radii in pixels.
        brightness, strength, detail = (
            cv2.warpPolar(_around(image, patch), (half, 24), (half, half), half, cv2.INTER_LINEAR)
            for image in (self.brightness, self.strength, self.artwork.detail)
        )
        rim = np.percentile(brightness[:, 8:].min(axis=1), 70)
        return bool(
            rim < 0.45
            and np.percentile(brightness[:, :9], 75) > max(BLACK, 1.4 * rim + 0.05)
            and np.percentile(strength[:, 2:9], 80) > 0.17
            and detail[:, 1:8].std() > 0.55 * self.artwork.contrast
        )


def _with(things: list[Thing], new: Thing) -> list[Thing]:
    """Add a thing to those that were found before it."""
    if not new.cells:  # It is the hourglass, one end of which may have been taken for a robot.
        kept = []
        for thing in things:
            if abs(thing.tint or 0) > 0.3 or _area(thing.mask & new.mask) < 0.7 * _area(thing.mask):
                kept.append(thing)
            elif thing.odds >= CLEAR:
                kept.append(replace(thing, odds=0.5))
        return [*kept, new]
    # On the cell of another it is the dark side of that, or its shadow, and only adds to its mask.
    is_part = any(thing.cell == new.cell and thing.odds > -CLEAR for thing in things)
    return [*things, Thing(-_SURE, {}, new.mask) if is_part else new]


def _patches(mask: Array, unseen: Array) -> list[Array]:
    """List the thick patches of a mask, without holes. A wall does not part a thing over it."""
    gaps = ~grown(~grown(mask, 0.3), 0.3)
    whole = (mask | (gaps & unseen)).astype(np.uint8)
    contours = cv2.findContours(whole, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    holes = [it for it in contours if 0 < cv2.contourArea(it, oriented=True) < 0.3 * PIXELS**2]
    return components(thick_parts(cv2.fillPoly(whole, holes, (1,)), 0.3), _MOST_THINGS)


def _union(masks: list[Array]) -> Array:
    return np.asarray(np.any([np.zeros_like(_BLOCK), *masks], axis=0))


def _area(mask: Array) -> float:
    """Return the size of a mask, in cells."""
    return float(np.count_nonzero(mask)) / PIXELS**2


def _around(image: Array, patch: Array) -> Array:
    """Cut out the square of a cell and one pixel, whose middle pixel is that of a patch."""
    return cv2.getRectSubPix(image, (PIXELS + 1,) * 2, (middle_of(patch) * PIXELS - 0.5).tolist())


def _cell_at(point: Array) -> Cell:
    return int(point[1]), int(point[0])


def _foot_at(cell: Cell) -> Array:
    mask = np.zeros_like(_BLOCK)
    by_cell(mask, PIXELS)[cell] = _FOOT
    return mask
