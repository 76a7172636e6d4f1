"""Draw what lies or stands on a board: robots, start markers, chips, the hourglass and clutter.

A standing piece is a stack of discs. In the top view each disc is moved away from the camera, the
further the higher it is, so a pixel shows the highest disc that reaches it.
"""

from typing import NamedTuple

import cv2
import numpy as np

from ricochet_solver.photo.images import HUES, Array, blurred

from .boards import SHAPES, draw_symbol
from .canvas import CELL, POINTS, SQUARE, Dice, closed, fill, ring, stretched, stroke, window

# The radii of a robot from its foot to its top, as parts of the widest. Most are like an egg.
_PROFILES = (
    (0.82, 0.93, 1, 0.98, 0.9, 0.78, 0.66, 0.52, 0.36),
    (0.95, 1, 1, 0.95, 0.85, 0.76, 0.68, 0.55, 0.3),
    (0.6, 0.8, 0.97, 1, 0.95, 0.82, 0.7, 0.55, 0.3),
    (0.8, 0.95, 1, 0.97, 0.85, 0.72, 0.58, 0.42, 0.22),
    (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.45, 0.45, 0.3),
    (1, 0.95, 0.9, 0.9, 0.95, 0.85, 0.55, 0.6, 0.45),
    (1, 0.9, 0.65, 0.5, 0.4, 0.5, 0.65, 0.65, 0.35),
)
_DISCS = 28


class Sprite(NamedTuple):
    """A piece as it shows in a part of the top view."""

    part: tuple[slice, slice]
    colours: Array
    alpha: Array


class Studio:
    """A camera and its lamps, which shade the pieces of one scene."""

    def __init__(self, dice: Dice, camera: Array) -> None:
        self.dice, self.camera = dice, camera

    def lean(self, point: complex) -> complex:
        """Return how far the top of a piece of height 1 seems to be from its foot."""
        return (point - complex(*self.camera[:2])) / float(self.camera[2])

    def robot(
        self, foot: complex, paint: str, colour: Array, height: float, raised: float
    ) -> Sprite:
        """Draw a robot of plastic, or of metal if it is silver. A marker has ``raised`` it."""
        dice = self.dice
        profile = dice.choices(_PROFILES, (7, 5, 6, 8, 1, 1, 1))[0]
        radii = np.array([it * dice.gauss(1, 0.035) for it in profile] + [0.03])
        parts = np.linspace(0, 1, _DISCS)
        radii = np.interp(parts, [*np.linspace(0, 0.93, 9), 1], radii)
        radii *= dice.triangular(0.31, 0.49, 0.37 if raised else 0.43)
        part, alpha, normals, disc = self._stack(foot, raised + parts * height, radii)
        rings = np.array([dice.gauss(0, 1) for _ in range(_DISCS // 2)], np.float32)
        normals[..., 2] += blurred(rings[disc // 2], 0.8) * dice.uniform(0, 0.6) ** 2
        normals /= np.linalg.norm(normals, axis=2, keepdims=True) + 1e-6
        metal = dice.uniform(0.4, 1) if paint == "silver" else dice.uniform(0, 0.45) ** 2
        colours = self._shaded(normals, foot, colour, metal, dice.uniform(0.1, 1.3) + metal)
        mottling = dice.noise(alpha.shape, dice.uniform(5, 12)) * dice.uniform(0, 0.5) ** 2
        colours *= np.exp(mottling / (0.6 + 2 * colour.max()))[..., None]
        if dice.chance(0.6):  # It has ribs.
            way = dice.turn()
            is_ribbed = normals[..., :2] @ (way.real, way.imag) > dice.uniform(-0.8, 0.3)
            is_ribbed &= abs(disc - 17) < 7
            colours[is_ribbed & (disc % dice.randint(3, 7) == 0)] *= dice.uniform(0.55, 1.3)
        if paint in HUES and dice.chance(0.03):  # It is of clear plastic.
            alpha *= dice.uniform(0.7, 0.95)
        if dice.chance(0.15):  # Its top is out of focus.
            sigma = dice.uniform(0.7, 1.7)
            colours, alpha = blurred(colours, sigma), blurred(alpha, sigma)
        return Sprite(part, colours, alpha)

    def hourglass(self, foot: complex, height: float) -> list[Sprite]:
        """Draw the foot, the sand, the glass and the cap of an hourglass."""
        dice = self.dice
        radius, end = dice.uniform(0.38, 0.48), dice.triangular(0.07, 0.28, 0.12)
        paint = dice.paint("black") * 0.6 if dice.chance(0.98) else dice.paint("any")
        sand = np.full(3, dice.uniform(0.6, 1), np.float32)
        sand = sand if dice.chance(0.85) else dice.paint("any")
        level = dice.uniform(0.05, 0.25) if dice.chance(0.8) else 0.52
        sprites = []
        for low, high, width, colour in (
            (0, min(end, 0.15), 1, paint),
            (level, level + dice.uniform(0.08, 0.25), dice.uniform(0.4, 0.65), sand),
            (min(end, 0.15), 1 - end, dice.uniform(0.6, 0.95), None),
            (1 - end, 1, dice.uniform(0.84, 1.05), paint),
        ):
            count = 3 + int(8 * (high - low) * height * abs(self.lean(foot)))
            heights = np.append(np.linspace(low, high, count), high + 0.002) * height
            taper = np.append(np.linspace(1, dice.triangular(0.72, 1, 1), count), 0.7)
            part, alpha, normals, disc = self._stack(foot, heights, taper * radius * width)
            normals[disc == count] = 0, 0, 1
            if colour is None:  # Glass has streaks along it, and the floor shows through.
                way = 1j * np.exp(1j * np.angle(self.lean(foot)))
                across = ((POINTS[part] - foot) / way).real
                streaks = np.cos(across * dice.uniform(6, 28) + dice.uniform(0, 6))
                grey = dice.uniform(0.35, 0.9) + dice.uniform(0, 0.25) * streaks
                if dice.chance(0.5):  # From above, it mirrors the black ends.
                    grey *= min(1, 0.1 + 3 * abs(self.lean(foot)))
                colours: Array = cv2.merge([grey.astype(np.float32)] * 3)
                alpha *= dice.uniform(0.15, 1)
            else:
                colours = self._shaded(normals, foot, colour, 0, 0.4)
            sprites.append(Sprite(part, colours, alpha))
        if dice.chance(0.4):  # A lamp glints in the cap.
            glint = foot + self._moved(foot, heights)[-1] + dice.offset(0.15)
            colours[np.abs(POINTS[part] - glint) < dice.uniform(0.03, 0.07)] = dice.uniform(0.3, 1)
        return sprites

    def marker(self, middle: complex, colour: Array, height: float) -> Sprite:
        """Draw a start marker, which is a square of card with a drawing of a robot on it."""
        dice = self.dice
        turn = dice.turn() if dice.chance(0.25) else 1j ** (dice.randrange(4) + dice.gauss(0, 0.07))
        corner = dice.uniform(0.02, 0.09)
        half = dice.triangular(0.32, 0.45, 0.4) - corner
        outline = turn * (np.repeat(half * SQUARE, 4) + corner * -ring(16) * np.exp(0.2j))
        part, layer, origin = self._slab(middle, outline, colour, height)
        ink = colour * dice.uniform(0.1, 0.6) if colour.max() > 0.3 else colour + dice.random() / 3
        if dice.chance(0.98):
            body = stretched(ring(10), dice.uniform(0.1, 0.18), dice.uniform(0.2, 0.3))
            if dice.chance(0.3):
                fill(layer, turn * body, (ink + colour) / 2, origin)
            stroke(layer, turn * closed(body), ink, dice.choice([0, 0, 0.05]), origin)
            for _ in range(dice.randint(1, 4)):
                line = np.array([-0.11, 0.11]) + 1j * dice.uniform(-0.2, 0.2)
                stroke(layer, turn * line, ink, 0, origin)
        return _sprite(part, layer)

    def chip(self, middle: complex) -> Sprite:
        """Draw a round chip, with its symbol up."""
        dice = self.dice
        radius = dice.uniform(0.34, 0.46)
        paint = dice.paint("black" if dice.chance(0.95) else "any")
        part, layer, origin = self._slab(middle, radius * ring(), paint, dice.uniform(0.05, 0.25))
        ink, size = dice.paint(dice.choice([*HUES])) + 0.1, radius * dice.uniform(0.52, 0.72)
        draw_symbol(layer, dice, dice.choice([*SHAPES]), ink, 0, size * dice.turn(), origin)
        return _sprite(part, layer)

    def clutter(self, middle: complex) -> Sprite:
        """Draw a hand, a card, or something else that is no part of the game."""
        dice = self.dice
        part, points = window(np.array([middle]), 3)
        layer = np.zeros((*points.shape, 4), np.uint8)
        origin, turn = complex(points[0, 0]), dice.turn()
        is_hand = dice.chance(0.5)
        colour = dice.paint("skin" if is_hand else dice.choice(["any", "any", "silver", "black"]))
        outline = ring() if is_hand or dice.chance(0.3) else SQUARE
        outline = stretched(outline, dice.uniform(0.8, 1.9), dice.uniform(0.55, 1.2))
        fill(layer, middle + turn * outline, colour, origin)
        for _ in range(dice.randrange(5) * is_hand):
            finger = dice.offset(0.3) + np.array([0, dice.uniform(1.5, 2.2) + dice.offset(0.3)])
            stroke(layer, middle + turn * finger, colour * dice.uniform(0.8, 1.1), 0.7, origin)
        _, colours, alpha = _sprite(part, layer)
        shade = dice.noise(alpha.shape, dice.uniform(5, 40)) * dice.uniform(0, 0.35) ** 2
        return Sprite(part, colours * (1 + shade[..., None]), alpha)

    def _slab(
        self, middle: complex, outline: Array, colour: Array, height: float
    ) -> tuple[tuple[slice, slice], Array, complex]:
        """Draw a flat piece and its side. Return the layer's top left, from the piece's middle."""
        part, points = window(np.array([middle]), 0.95)
        layer, rise = np.zeros((*points.shape, 4), np.uint8), height * self.lean(middle)
        origin = complex(points[0, 0]) - (0.5 + 0.5j) / CELL - middle - rise
        bottom = outline - rise + self.dice.offset(0.02)
        fill(layer, bottom, colour * self.dice.uniform(0.2, 0.9), origin)
        fill(layer, outline, colour, origin)
        if self.dice.chance(0.4):  # Its edge catches the light.
            edge = np.roll(outline, self.dice.randrange(len(outline)))[: len(outline) // 2]
            stroke(layer, edge, colour + self.dice.uniform(-0.2, 0.3), 0, origin)
        return part, layer, origin

    def _moved(self, foot: complex, heights: Array) -> Array:
        """Return how far from its foot a piece seems to be at these heights."""
        return np.asarray(self.lean(foot) * heights / (1 - heights / self.camera[2]))

    def _stack(
        self, foot: complex, heights: Array, radii: Array
    ) -> tuple[tuple[slice, slice], Array, Array, Array]:
        """Return a stack's part of the top view, and each pixel's alpha, normal and disc."""
        middles = (foot + self._moved(foot, heights)).astype(np.complex64)
        seen = (radii / (1 - heights / self.camera[2])).astype(np.float32)
        part, points = window(middles, seen.max() + 0.15)
        grain = self.dice.uniform(6, 20)  # No piece is quite round.
        warp = self.dice.noise((*points.shape, 2), grain)
        warp *= self.dice.uniform(0, 0.0025) * grain
        points = points + warp.view(np.complex64)[..., 0]
        depths = seen[:, None, None] - np.abs(points - middles[:, None, None])
        deepest = depths.max(axis=0)
        numbers = np.arange(len(seen), dtype=np.uint8)[:, None, None]
        disc = ((depths >= deepest.clip(max=0)) * numbers).max(axis=0).astype(int)
        outward = points - middles[disc]
        outward /= np.abs(outward) + 0.02
        slopes = -np.gradient(radii, heights).astype(np.float32)
        normals = blurred(cv2.merge([outward.real, outward.imag, slopes[disc]]), 0.6)
        normals /= np.linalg.norm(normals, axis=2, keepdims=True) + 1e-6
        return part, (deepest * CELL + 0.5).clip(0, 1), normals, disc

    def _shaded(
        self, normals: Array, foot: complex, colour: Array, metal: float, gloss: float
    ) -> Array:
        """Light a surface with a lamp or two, and mirror a room in it as far as it is metal."""
        dice, lean = self.dice, self.lean(foot)
        eye = _unit(-lean, 1)
        mirrored = 2 * (normals @ eye)[..., None] * normals - eye
        lit, glints = np.zeros((2, *normals.shape[:2]), np.float32)
        lamps = [_unit(dice.offset(1), 1) for _ in range(dice.randint(1, 2))]
        for lamp in lamps:
            lit += (normals @ lamp).clip(0) / len(lamps)
            sharpness = dice.choice([2, 4, 8, 16, 40])
            strength = dice.random() ** 2 * 0.22 * sharpness**0.25
            strength += dice.uniform(0.1, 0.55) * metal**2
            glints += strength * gloss * np.exp(sharpness * (mirrored @ lamp - 1))
        ambient = dice.uniform(0.2, 0.85)
        shade = ambient + (1 - ambient) * 1.35 * lit
        if metal > 0.05:  # The sides mirror the light floor, and the rest a room with its windows.
            downward = (-3 * mirrored[..., 2]).clip(0, 1)
            room = dice.uniform(0.35, 0.8) + dice.uniform(-0.15, 0.35) * downward
            for _ in range(3):
                wave = _unit(dice.offset(1), dice.gauss(0, 1)) * dice.uniform(1, 5)
                room += dice.uniform(0.04, 0.24) * np.sin(mirrored @ wave + dice.uniform(0, 6))
            shade += metal * (room - shade)
        glints += dice.uniform(0, 0.4) ** 2 * gloss * (1 - normals @ eye).clip(0, 1) ** 3
        daylight = dice.uniform(-0.1, 0.3) * (1 - metal) * np.array([1, 0, -1]) + 1
        paints = zip(colour.tolist(), daylight.tolist(), strict=True)
        return np.asarray(cv2.merge([shade * own + glints * tint for own, tint in paints]))


def _unit(flat: complex, up: float) -> Array:
    vector = np.array([flat.real, flat.imag, up], np.float32)
    return np.asarray(vector / np.linalg.norm(vector))


def _sprite(part: tuple[slice, slice], layer: Array) -> Sprite:
    """Make a sprite of a layer of bytes, whose colours are multiplied by its alpha."""
    floats = layer.astype(np.float32)
    return Sprite(part, floats[..., :3] / floats[..., 3:].clip(1), floats[..., 3] / 255)
