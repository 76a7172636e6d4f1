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
from .hourglass import Hourglass, find_hourglasses, weighed
from .images import (
    CLEAR,
    FOOT,
    HALF,
    HUES,
    PIXELS,
    RADII,
    Array,
    area,
    by_cell,
    components,
    grown,
    has_hue,
    middle_of,
    thick_parts,
)
from .outlines import Fit, corrected_camera, fit_robot, largest_robot
from .surface import Surface

_SURE = 5  # No rating goes beyond this, so that two things which look like robots are rivals.
_VIVID = 0.22  # The least strength of a robot's colour in good light.
_SMALLEST = 0.22  # The least area of a robot's colour, in cells.
_MOST_THINGS = 32  # Any more are left unexplained.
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
        self.surface = surface = Surface(light, artwork)
        self.hue, self.strength, self.brightness = surface.hue, surface.strength, surface.brightness
        self.off_board, self.symbols = beyond | _BLOCK, artwork.symbols()
        self.printed = grown(_BLOCK, 0.15) | self.symbols | artwork.walls()
        self.unseen = beyond | self.printed
        self.on_block = find_cover_on_block(light) | _MIDDLE
        barred = {*artwork.board.blocks, *(it[:2] for it in artwork.board.diagonals)}
        self.floor = {(row, column) for row, column in product(range(SIDE), repeat=2)} - barred

    def things(self) -> list[Thing]:
        """Take the four steps."""
        patches = list(self._coloured_patches())
        coloured = _union(patches)
        views = [(patch, self.off_board | (coloured & ~patch)) for patch in patches]
        standing = [view for view in views if self.surface.relief(view[0]) > 0]
        self.camera = corrected_camera(self.camera, standing[:8])
        things = [self._coloured(*view) for view in views]

        coloured &= _union([thing.mask for thing in things])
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
        """Yield the thick patches of one colour. Each ends where its colour has faded."""
        for colour in HUES:
            own = has_hue(self.hue, colour) * self.strength * ~self.off_board
            faded = 0.62 if colour == "blue" else 0.5  # The black robot beside it may be bluish.
            for core in components(thick_parts(own > _VIVID, 0.4, 0.28), 12):
                if area(core) < _SMALLEST:
                    break
                whole = thick_parts(core & (own > faded * np.percentile(own[core], 80)), 0.4, 0.28)
                for patch in _parted(whole):
                    if area(patch) > _SMALLEST and self._rate_against_print(patch) > -CLEAR:
                        is_dark = np.median(self.brightness[patch]) < BLACK
                        # Black may look bluish.
                        if not is_dark or abs(self.surface.tint(patch)) > 0.33:
                            yield patch

    def _rate_against_print(self, patch: Array) -> float:
        """Rate a patch of colour as a robot rather than a target, which is small and has lines."""
        cell = _cell_at(middle_of(patch))
        largest = 0.4 + 0.3 * max(-0.3, self.artwork.likeness.get(cell, 0.7) - 0.6)
        colour = max(HUES, key=lambda name: has_hue(self.hue[patch], name).sum())
        if not self.artwork.may_have(cell, colour) or area(patch) > largest:
            return _SURE
        return max((0.42 - self.artwork.lines[cell]) / 0.03, -self.artwork.shown[cell])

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
        found = list(find_hourglasses(brightness, covered, bare, hidden, self.camera))
        chips = [it.foot for it in found if self.surface.is_chip(it.foot)]
        return weighed([it for it in found if all(abs(it.foot - at) > 0.8 for at in chips)])

    def _coloured(self, patch: Array, unseen: Array) -> Thing:
        """Rate a patch of colour."""
        own = patch & ~self.symbols  # It may touch print of its own colour.
        own = own if area(own) > 0.35 else patch
        fit = fit_robot(
            own, unseen | (patch & ~own), self.camera, self.floor, may_be_on_marker=True
        )
        is_chip = area(own) < 0.36 and self.surface.is_chip(complex(*middle_of(own)), 3)
        ratings = {
            "its shape": max(-1, (fit.overlap - 0.4) / 0.04),
            "not a marker": self.surface.relief(own),
            "not a chip": -_SURE if is_chip else _SURE,
            "not a target": self._rate_against_print(patch),
        }
        # What reaches much further, such as a hand or a bluish black robot, stays unexplained.
        mask = fit.outline | (patch & grown(fit.outline, 0.2))
        return self._thing(min(ratings.values()), fit, own, mask)

    def _other(
        self, patch: Array, unseen: Array, cover: Cover, hourglasses: list[Hourglass]
    ) -> Thing | None:
        """Rate a patch that covers the floor, unless it is only print or a trick of the light."""
        seen = patch & ~unseen
        if area(seen) < 0.1 or (presence := float(cover.odds[patch].max())) < -CLEAR:
            return None
        near = grown(patch, 0.1) | (grown(patch, 0.4) & _BLOCK & self.on_block)
        black = max(_parted(thick_parts(near & (self.brightness < 0.45), 0.4)), key=area)
        is_large = area(black & seen) > min(0.36, 0.3 * area(seen))
        darkest = np.percentile(self.brightness[black & seen], 30) if is_large else 1
        is_black = darkest < 0.3
        if is_black:  # Its edge is sharper than the loss of the pattern, and has no shadow.
            seen = black & ~unseen
        fit = fit_robot(seen, unseen, self.camera, self.floor)
        cell = max(fit.cells, key=fit.cells.__getitem__, default=_cell_at(middle_of(seen)))
        shown = self.artwork.shown.get(cell, -_SURE)
        # No symbol is as large and as black as the black robot, even in a shadow.
        if shown >= CLEAR or not (darkest < 0.22 and area(black) > 0.42 and fit.overlap > 0.6):
            presence = min(presence, -shown)
        if presence < -CLEAR:
            return None

        shape = (fit.overlap - 0.42) / 0.035
        if by_cell(patch, PIXELS)[cell][FOOT].mean() > 0.6 and area(seen) > 0.17:
            shape = max(shape, 0)  # It is something, whatever its shape.
        elif (shape := shape - 3.5) < -CLEAR:
            return None
        if not fit.cells or (area(seen) < 0.15 and fit.overlap < 0.65):
            return None

        places = [it for it in hourglasses if area(seen & it.mask) > 0.5 * area(seen)]
        if is_black:
            is_elsewhere = any(it.odds > CLEAR for it in hourglasses)
            as_cap = self._rate_as_cap(black, darkest) - 2 * is_elsewhere
            hourglass_odds = max(self._rate_as_end(places, fit), as_cap)
        else:
            hourglass_odds = self._rate_as_glass(places, fit, seen)
        shape -= max(0, hourglass_odds) * (shape < 0)
        size = max((area(seen) - 0.2) / 0.022, -2 if fit.overlap > 0.65 else -_SURE)
        if area(seen) >= 1.5:  # It may be several things, or a hand.
            body_odds = min(presence, shape, 0)
        elif is_black:  # Black plastic shows little but its outline.
            body_odds = min(presence, shape, size, self.surface.roundness(black) + 1)
        elif abs(self.surface.tint(seen)) > 0.25:
            body_odds = min(presence, shape, size, self.surface.relief(seen) + 3)
        else:
            body_odds = self._rate_silver(seen, fit, cell, presence, shape)
        ratings = {
            "a body": body_odds,
            "not the hourglass": -hourglass_odds,
            "not a chip": -_SURE if self.surface.is_chip(complex(*middle_of(patch))) else _SURE,
        }
        body = seen | (patch & fit.outline & ~unseen)  # With few colours, only a part may be black.
        # Black that reaches much further is another thing, which is still to be explained.
        mask = fit.outline | (black & is_black & grown(fit.outline, 0.3))
        return self._thing(min(ratings.values()), fit, body, mask)

    def _unexplained(self, cover: Cover, coloured: Array, explained: Array) -> Iterator[Thing]:
        """Yield a thing for each cell that is covered by nothing known. It may hide any robot."""

        def share(mask: Array) -> Array:
            return np.asarray(by_cell(mask, PIXELS)[:, :, FOOT].mean(axis=2))

        is_open = share(grown(explained, 0.1)) < 0.35  # A thing spoils the pattern just beside it.
        is_alone = share(grown(explained, 0.6)) < 0.35
        is_hidden, covered = share(coloured | self.beyond) > 0.7, share(cover.mask)
        for cell in sorted(self.floor):
            own = by_cell(cover.odds, PIXELS)[cell]
            odds = own[RADII < 0.14].mean()
            if is_alone[cell]:  # Silver on a grey marker may stand out only here and there.
                odds = max(odds, own[RADII < 0.22].max() - 2.8)
            if _is_on_rim(cell):  # There only a part of its foot may show.
                odds = max(odds, own[RADII < 0.42].max() - 4.3)
            odds = min(odds, -self.artwork.shown.get(cell, -_SURE))
            if is_open[cell] and (is_hidden[cell] or odds + covered[cell] > 0.4):
                foot = _foot_at(cell)
                is_light = np.median(self.brightness[foot]) > 0.6
                is_marker = is_light and self.surface.gleam(foot, cell, self.unseen) < -CLEAR
                if is_hidden[cell] or not is_marker:
                    yield Thing(-0.5, {cell: 0}, foot)

    def _thing(self, odds: float, fit: Fit, patch: Array, mask: Array) -> Thing:
        best = max(fit.cells.values(), default=0)
        # A patch that is far more than one robot, as with a marker beside it, says less of where.
        unit = 0.05 if area(patch & ~fit.outline) < 0.2 else 0.065
        return Thing(
            float(np.clip(odds, -_SURE, _SURE)),
            {cell: (overlap - best) / unit for cell, overlap in fit.cells.items()},
            grown(mask, 0.07),
            self.surface.tint(patch),
            float(np.median(self.brightness[patch])),
        )

    def _rate_silver(
        self, patch: Array, fit: Fit, cell: Cell, presence: float, shape: float
    ) -> float:
        """Rate a grey patch. No one sign tells silver from a shadow or a marker, so they add up."""
        gleam = float(np.clip(self.surface.gleam(fit.outline, cell, self.unseen), -9, 12))
        signs = (
            (np.clip(presence, -0.8, 6) - 3) / 0.9,
            (min(shape, 6) - 3) / 1.16,
            (gleam - 12) / 1.5,
            self.surface.solidity(patch, grown(fit.outline, 0.07) & ~self.unseen),
        )
        odds = float(sum(signs))
        # These weights come from few robots, so what gleams and has their shape is never dismissed.
        # On the rim it leans out of the top view, and has no shape to speak of.
        has_shape = shape > 4 or (gleam > 11 and _is_on_rim(cell))
        if gleam > 4 and (shape > 11.5 or (presence > 4 and has_shape)):
            odds = max(odds, -2.5)
        # Silver has no black on it, as the rim of a chip or the hourglass's foot has.
        return min(odds, max(1, (0.09 - self._black_on(fit)) / 0.01))

    def _black_on(self, fit: Fit) -> float:
        """Measure the area within an outline that is black, and not printed so."""
        return area(grown(fit.outline, 0.07) & ~self.printed & (self.brightness < 0.3))

    def _rate_as_glass(self, places: list[Hourglass], fit: Fit, patch: Array) -> float:
        """Rate a light patch as the hourglass at one of these places. Its sand has a black rim."""
        rim = np.clip((self._black_on(fit) - 0.03) / 0.015, 0, 6) if area(patch) < 0.8 else 0
        middle = complex(*middle_of(patch))
        return max([-_SURE, *(it.odds + rim * (abs(it.foot - middle) < 0.8) for it in places)])

    def _rate_as_end(self, places: list[Hourglass], fit: Fit) -> float:
        """Rate a black patch as its foot or cap. With a robot's shape, it takes two clear ends."""
        odds = [it.odds for it in places]
        if fit.overlap > 0.63:
            odds = [min(it.odds, it.ends - 5) for it in places if abs(it.cap - it.foot) > 0.7]
        return max([-_SURE, *odds])

    def _rate_as_cap(self, black: Array, darkest: float) -> float:
        """Rate a black patch as the hourglass from above, which is wider than a robot."""
        is_black = (self.brightness < darkest + 0.15) & (~self.off_board | self.on_block)
        wholes = components(thick_parts(is_black & (black | _BLOCK), 0.55), _MOST_THINGS)
        own, middle = black & ~_BLOCK, middle_of(black)
        parts = [part for whole in wholes if (whole & own).any() for part in _parted(whole)]
        size = sum(area(part) for part in parts if area(part & own) > 0.5 * area(own))
        lean = np.hypot(*(middle - self.camera[:2])) / self.camera[2]
        size /= largest_robot(middle, self.camera)
        return min(
            (size - 1.01) / 0.035,
            float(0.33 - lean) / 0.02,  # Further out, its glass shows.
            # The black robot on a black marker may be half as large again.
            max(2, (size - 1.25) / 0.08) if area(own) > 0.35 else _SURE,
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
    return parts if min(map(area, parts)) > 0.36 else [patch]


def _patches(mask: Array, unseen: Array) -> list[Array]:
    """List the thick patches of a mask, without holes. A wall does not part a thing over it."""
    gaps = ~grown(~grown(mask, 0.3), 0.3)
    whole = (mask | (gaps & unseen)).astype(np.uint8)
    contours = cv2.findContours(whole, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    holes = [it for it in contours if 0 < cv2.contourArea(it, oriented=True) < 0.3 * PIXELS**2]
    return components(thick_parts(cv2.fillPoly(whole, holes, (1,)), 0.3), _MOST_THINGS)


def _union(masks: list[Array]) -> Array:
    return np.asarray(np.any([np.zeros_like(_BLOCK), *masks], axis=0))


def _cell_at(point: Array) -> Cell:
    return int(point[1]), int(point[0])


def _is_on_rim(cell: Cell) -> bool:
    return not {0, SIDE - 1}.isdisjoint(cell)


def _foot_at(cell: Cell) -> Array:
    mask = np.zeros_like(_BLOCK)
    by_cell(mask, PIXELS)[cell] = FOOT
    return mask
