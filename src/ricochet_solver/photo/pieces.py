"""Find everything that lies on a board's cells, and rate how like a robot each thing is.

1. Each patch of a robot's colour is a thing, unless it is a printed target.
2. So is the hourglass, where it shows clearly.
3. So is whatever else covers the floor. It may be the fifth robot, a robot that has lost its
   colour, a start marker, a chip or a part of the hourglass.
4. A covered cell that none of those accounts for is a thing too, of which nothing is known.

Ratings are log odds: 0 is even, and from `CLEAR` on, for or against, there is little doubt. Each
is written as (measure - where it is even) / (how much of it is worth one unit).
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

import cv2
import numpy as np

from ..model.cells import Cell
from ..model.tiles import SIDE
from .artwork import Artwork
from .floor import BLACK, Cover, find_cover, find_cover_on_block
from .hourglass import Hourglass, find_hourglasses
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
    values_at,
)
from .outlines import Fit, corrected_camera, fit_robot, largest_robot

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
        self.on_block = find_cover_on_block(light) | _MIDDLE
        barred = {*artwork.board.blocks, *(it[:2] for it in artwork.board.diagonals)}
        self.floor = {(row, column) for row, column in product(range(SIDE), repeat=2)} - barred

    def things(self) -> list[Thing]:
        """Take the four steps."""
        patches = list(self._coloured_patches())
        coloured = _union(patches)
        views = [(patch, self.off_board | (coloured & ~patch)) for patch in patches]
        standing = [view for view in views if self._relief(view[0]) > 0]
        self.camera = corrected_camera(self.camera, standing[:8])
        things = [self._coloured(*view) for view in views]

        self.unseen |= grown(coloured, 0.08)
        cover = find_cover(self.light, self.unseen)
        unseen = cover.unseen
        hourglasses = self._hourglasses(cover, coloured)
        things += [Thing(-_SURE, {}, it.mask) for it in hourglasses if it.odds > CLEAR]
        explained = _union([thing.mask for thing in things])
        waiting = _patches(cover.mask & ~explained, unseen | explained)
        for _ in range(_MOST_THINGS):
            patch = waiting.pop(0) if waiting else None
            if patch is not None and (
                thing := self._other(patch, unseen | explained, cover, hourglasses)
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
                whole = thick_parts(core & (own > 0.5 * np.percentile(own[core], 80)), 0.4, 0.2)
                for patch in _parted(whole):
                    if _area(patch) > 0.27 and self._rate_against_print(patch) > -CLEAR:
                        is_dark = np.median(self.brightness[patch]) < BLACK
                        if not is_dark or abs(self._tint(patch)) > 0.33:  # Black may look bluish.
                            yield patch

    def _rate_against_print(self, patch: Array) -> float:
        """Rate a patch of colour as a robot rather than a target, which is small and has lines."""
        cell = _cell_at(middle_of(patch))
        largest = 0.4 + 0.3 * max(-0.3, self.artwork.likeness.get(cell, 0.7) - 0.6)
        colour = max(HUES, key=lambda name: has_hue(self.hue[patch], name).sum())
        if not self.artwork.may_have(cell, colour) or _area(patch) > largest:
            return _SURE
        return (0.42 - self.artwork.lines[cell]) / 0.03

    def _hourglasses(self, cover: Cover, coloured: Array) -> list[Hourglass]:
        """List where the hourglass may be. On the centre block its top may lean over the cells."""
        bare_block = _BLOCK & ~self.on_block
        hidden = self.beyond | coloured | bare_block
        strokes = cover.unseen & ~self.unseen  # The streaks in the glass look like writing.
        covered = (cover.mask | self.on_block | strokes) & ~coloured
        covered &= _BLOCK | ~grown(_BLOCK, 0.25)  # Beside a robot, that strip looks covered.
        # Glass may be much like the block, so that counts less than the floor.
        bare = ~(cover.mask | cover.unseen) + 0.6 * bare_block
        brightness = np.where(coloured, np.float32(BLACK), self.brightness)
        found = find_hourglasses(brightness, covered, bare, hidden, self.camera)
        places = [it for it in found if not self._is_chip(it.foot)]
        clear = [it for it in places if it.odds > CLEAR]  # A game has only one.
        return clear + [
            it._replace(odds=it.odds - CLEAR * bool(clear)) for it in places if it.odds <= CLEAR
        ]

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
            "not a chip": -_SURE if self._is_chip(complex(*middle_of(own)), 3) else _SURE,
            "not a target": self._rate_against_print(patch),
        }
        # What is far larger than a robot, such as a hand, leaves its other cells unexplained.
        mask = fit.outline | patch if _area(patch) < 1.5 else fit.outline
        return self._thing(min(ratings.values()), fit, own, mask)

    def _other(
        self, patch: Array, unseen: Array, cover: Cover, hourglasses: list[Hourglass]
    ) -> Thing | None:
        """Rate a patch that covers the floor, unless it is only print or a trick of the light."""
        seen = patch & ~unseen
        if _area(seen) < 0.1 or (presence := float(cover.odds[patch].max())) < -CLEAR:
            return None
        near = grown(patch, 0.1) | (grown(patch, 0.4) & _BLOCK & self.on_block)
        black = max(_parted(thick_parts(near & (self.brightness < 0.45), 0.4)), key=_area)
        is_large = _area(black & seen) > min(0.36, 0.3 * _area(seen))
        darkest = np.percentile(self.brightness[black & seen], 30) if is_large else 1
        is_black = darkest < 0.3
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

        places = [it.odds for it in hourglasses if _area(seen & it.mask) > 0.5 * _area(seen)]
        hourglass_odds = max([-_SURE, *places])
        if is_black:
            hourglass_odds = max(hourglass_odds, self._rate_black(black, darkest))
        is_coloured = abs(self._tint(seen)) > 0.25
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
            relief = self._relief(seen) + 3 if is_coloured else self._gleam(fit.outline, cell)
        ratings = {
            "it is there": presence,
            "its shape": shape - max(0, hourglass_odds) if shape < 0 else shape,
            "its size": max((_area(seen) - 0.2) / 0.022, -2 if fit.overlap > 0.7 else -_SURE),
            "not the hourglass": -hourglass_odds,
            "not a marker": relief if _area(seen) < 1.5 else 0,
            "not a chip": -_SURE if self._is_chip(complex(*middle_of(patch))) else _SURE,
        }
        body = seen | (patch & fit.outline & ~unseen)  # With few colours, only a part may be black.
        # Black that reaches much further is another thing, which is still to be explained.
        mask = fit.outline | (black & is_black & grown(fit.outline, 0.3))
        return self._thing(min(ratings.values()), fit, body, mask)

    def _unexplained(self, cover: Cover, coloured: Array, explained: Array) -> Iterator[Thing]:
        """Yield a thing for each cell that is covered by nothing known. It may hide any robot."""

        def share(mask: Array) -> Array:
            return np.asarray(by_cell(mask, PIXELS)[:, :, _FOOT].mean(axis=2))

        is_open = share(grown(explained, 0.1)) < 0.35  # A thing spoils the pattern just beside it.
        is_hidden, covered = share(coloured | self.beyond) > 0.7, share(cover.mask)
        for cell in sorted(self.floor):
            odds = float(by_cell(cover.odds, PIXELS)[cell][RADII < 0.14].mean())
            odds = min(odds, -self.artwork.shown.get(cell, -_SURE))
            if is_open[cell] and (is_hidden[cell] or odds + covered[cell] > 0.4):
                foot = _foot_at(cell)
                is_light = np.median(self.brightness[foot]) > 0.6
                is_marker = is_light and self._gleam(foot, cell) < -CLEAR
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

    def _rate_black(self, black: Array, darkest: float) -> float:
        """Rate a black patch as the hourglass from above, which is wider than a robot."""
        is_black = (self.brightness < darkest + 0.15) & (~self.off_board | self.on_block)
        wholes = components(thick_parts(is_black & (black | _BLOCK), 0.55), _MOST_THINGS)
        own, middle = black & ~_BLOCK, middle_of(black)
        parts = [part for whole in wholes if (whole & own).any() for part in _parted(whole)]
        size = sum(_area(part) for part in parts if _area(part & own) > 0.5 * _area(own))
        lean = np.hypot(*(middle - self.camera[:2])) / self.camera[2]
        return min(
            (size / largest_robot(middle, self.camera) - 0.97) / 0.04,
            float(0.33 - lean) / 0.02,  # Further out, its glass shows.
            2 if _area(own) > 0.35 else _SURE,  # It may be the black robot on a black marker.
        )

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

    def _gleam(self, patch: Array, cell: Cell) -> float:
        """Rate a grey thing as a robot rather than a marker. Its edge is too faint for `_relief`.

        A robot is round, with highlights and shaded sides. A marker is square, even, and as light
        as the floor.
        """
        own, unseen = (by_cell(it, PIXELS)[cell] for it in (self.brightness, self.unseen))
        down, across = np.gradient(blurred(np.log(own + 0.05), 0.8))
        edges = (across + 1j * down)[(RADII < 0.44) & ~unseen]
        # Four times the angle of an edge is the same all round a square. Twice the angle is the
        # same only where all edges run one way, as on a robot's shaded side.
        weights = np.abs(edges) / (np.abs(edges).sum() + 1e-6)
        one_way, four_ways = (abs(weights @ np.exp(1j * n * np.angle(edges))) for n in (2, 4))
        squareness = max(0, four_ways - one_way**2)
        around = np.log(_around(self.brightness, patch) + 0.05)
        seen = (RADII < 0.36) & (_around(self.unseen.astype(np.float32), patch) < 0.5)
        seen = seen if _area(seen & _FOOT) > 0.06 else _FOOT
        *levels, highlight = np.percentile(around[seen], [30, 40, 50, 60, 70, 80, 97])
        evenness = max(np.mean(np.abs(around[seen] - level) < 0.05) for level in levels)
        unlined = cv2.morphologyEx(around, cv2.MORPH_CLOSE, disc(PIXELS / 5))
        variation = np.ptp(np.percentile(unlined[seen & (RADII < 0.28)], [10, 97]))
        signs = (
            highlight - levels[3] + variation - 0.5 * evenness + 0.4 * np.clip(-levels[3], 0, 0.35)
        )
        odds = (signs - 0.75 * squareness - 0.12) / 0.04
        return float(min(odds, max(0.5, (0.5 - squareness) / 0.04)))  # A robot may be on one.

    def _is_chip(self, near: complex, reach: int = 6) -> bool:
        """Whether a chip lies near a point: a black rim round a coloured symbol with fine lines.

        Its middle is sought within ``reach`` pixels.
        """
        # The axes of these arrays are the middle, the angle and the radius.
        steps = np.arange(-reach, reach + 1) / PIXELS
        middles = (near + steps + 1j * steps[:, None]).reshape(-1, 1, 1)
        spokes = np.exp(2j * np.pi * np.arange(16) / 16)[:, None]
        rims = values_at(self.value, middles + spokes * np.linspace(0.28, 0.42, 4), 1).min(axis=2)
        symbols = middles + spokes * np.linspace(0.06, 0.19, 3)
        rim = np.percentile(rims, 85, axis=1)
        contrasts = np.percentile(values_at(self.value, symbols, 0), 60, axis=(1, 2)) / (rim + 0.05)
        best = contrasts.argmax()
        return bool(
            rim[best] < 0.44
            and contrasts[best] > 1.6
            and np.percentile(values_at(self.strength, symbols[best], 0), 80) > 0.2
            and values_at(self.artwork.detail, symbols[best], 0).std() > 0.6 * self.artwork.contrast
        )


def _with(things: list[Thing], new: Thing) -> list[Thing]:
    """Add a thing to those that were found before it."""
    # On the cell of another it is the dark side of that, or its shadow, and only adds to its mask.
    is_part = any(thing.cell == new.cell and thing.odds > -CLEAR for thing in things)
    return [*things, Thing(-_SURE, {}, new.mask) if is_part else new]


def _parted(patch: Array) -> list[Array]:
    """Part a patch at its necks, as where a robot touches a marker or a target of its colour."""
    depth = cv2.distanceTransform(patch.view(np.uint8), cv2.DIST_L2, 5)
    cores = components(depth > 0.75 * min(depth.max(), 0.42 * PIXELS), 3)
    if len(cores) < 2:
        return [patch]
    distances = [cv2.distanceTransform((~it).view(np.uint8), cv2.DIST_L2, 3) for it in cores]
    nearest = np.argmin(distances, axis=0)
    parts = [patch & (nearest == number) for number in range(len(cores))]
    return parts if min(map(_area, parts)) > 0.36 else [patch]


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
    """Cut out the square of a cell's size round the middle of a patch."""
    return cv2.getRectSubPix(image, (PIXELS, PIXELS), (middle_of(patch) * PIXELS - 0.5).tolist())


def _cell_at(point: Array) -> Cell:
    return int(point[1]), int(point[0])


def _foot_at(cell: Cell) -> Array:
    mask = np.zeros_like(_BLOCK)
    by_cell(mask, PIXELS)[cell] = _FOOT
    return mask
