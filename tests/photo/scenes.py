"""Pictures of boards, drawn through a pinhole camera with light and noise, and of other things."""

import random
from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from ricochet_solver import Board

cv2.setNumThreads(1)  # The tests run side by side, and OpenCV's idle threads spin.

CELL = 48  # pixels of the printed board
PAINTS = {
    "red": (45, 40, 200),
    "green": (60, 160, 55),
    "blue": (180, 75, 30),
    "yellow": (40, 185, 235),
    "silver": (190, 190, 190),
    "black": (45, 42, 42),
}
SIDES = {"triangle": 3, "square": 4, "hexagon": 6, "circle": 40}
WHITE, DARK = (240, 240, 240), (70, 68, 66)
SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)


@dataclass
class Scene:
    tiles: tuple = ("1A", "2B", "3C", "4A")
    robots: dict = field(
        default_factory=lambda: {
            "red": (2, 3),
            "green": (12, 5),
            "blue": (5, 11),
            "yellow": (14, 14),
        }
    )
    chip: str | None = "blue triangle"
    markers: dict = field(default_factory=dict)
    hourglass: tuple | None = None  # its foot, as (row, column)
    sand: float = 0.1  # where that starts, as a part of the hourglass's height
    tilt: float = 20  # degrees from straight above
    spin: float = 5
    distance: float = 24  # in cells
    tallness: float = 1.3  # of a robot
    gap: float = 0  # between tiles
    has_block: bool = True  # or the tiles' bare corners
    plates: bool = True  # or bare cells between lines
    light: tuple = (0.85, 0.92, 1)
    glare: float = 0.15
    board: Board | None = None  # instead of the tiles'
    size: tuple = (1000, 800)
    seed: int = 0

    def see(self, points, height=0):
        """The pixels of these (column, row), so many cells above the board."""
        tilt, spin = np.radians([self.tilt, self.spin])
        flat = ((np.asarray(points, float) - 8) @ [1, 1j]) * np.exp(1j * spin)
        down = flat.imag * np.cos(tilt) - height * np.sin(tilt)
        depth = self.distance - flat.imag * np.sin(tilt) - height * np.cos(tilt)
        seen = np.stack([flat.real, down], axis=-1) / depth[..., None]
        return seen * self.size[0] * 0.9 + np.divide(self.size, 2)

    def spread(self, point):
        """Where a point of the board lies once the tiles are apart."""
        return np.add(point, np.sign(np.subtract(point, 8)) * self.gap / 2)

    @property
    def corners(self):
        return self.see(self.spread(SQUARE * 16))

    def image(self):
        rng = np.random.default_rng(self.seed)
        image = wood(self.size, rng)
        printed = _printed(self.board or Board(16, 16, tiles=self.tiles), self.plates)
        for x, y in SQUARE.astype(int) * 8:
            part = printed[y * CELL : (y + 8) * CELL, x * CELL : (x + 8) * CELL]
            self._lay(image, part, self.spread((x + 4, y + 4)) + SQUARE * 8 - 4)
        if self.has_block:
            self._lay(image, _centre(self.chip, rng), SQUARE * 2 + 7)
        for colour, cell in self.markers.items():
            self._lay(image, _marker(colour), self._middle(cell) + (SQUARE - 0.5) * 0.8)
        for colour, cell in sorted(self.robots.items(), key=lambda robot: robot[1]):
            self._stand(image, colour, self._middle(cell) + rng.uniform(-0.08, 0.08, 2))
        if self.hourglass:
            self._stand_hourglass(image, self._middle(self.hourglass))
        x, y = np.meshgrid(*(np.linspace(0, 1, side, dtype=np.float32) for side in self.size))
        spot = np.exp(-((x - rng.uniform(0.3, 0.7)) ** 2 + (y - rng.uniform(0.3, 0.7)) ** 2) / 0.02)
        lit = image * (0.7 + 0.3 * x)[..., None]
        lit += (255 - lit) * (self.glare * spot)[..., None]
        lit = cv2.GaussianBlur(lit * np.float32(self.light), (0, 0), 0.7)
        return np.uint8((lit + 3 * rng.standard_normal(lit.shape, np.float32)).clip(0, 255))

    def jpeg(self):
        return encoded(self.image())

    def _middle(self, cell):
        return self.spread(np.add(cell[::-1], 0.5))

    def _lay(self, image, part, corners):
        own = np.float32(SQUARE * len(part) - 0.5)
        matrix = cv2.getPerspectiveTransform(own, np.float32(self.see(corners)))
        cv2.warpPerspective(part, matrix, self.size, image, borderMode=cv2.BORDER_TRANSPARENT)

    def _stand_hourglass(self, image, base, height=3.5):
        def draw(canvas, low, high, radius, colour):
            for part in np.linspace(low, high, 12):
                _fill(canvas, self.see(_ring(base, radius), part * height), colour)

        draw(image, 0, 0.1, 0.44, (22, 22, 22))
        glass = cv2.blur(image, (9, 9)) // 4 * 3 + 50
        mask = np.zeros(image.shape[:2], np.uint8)
        draw(mask, 0.1, 0.9, 0.3, 255)
        image[mask > 127] = glass[mask > 127]
        draw(image, self.sand, self.sand + 0.2, 0.22, WHITE)
        draw(image, 0.9, 1, 0.44, (22, 22, 22))

    def _stand(self, image, colour, base):
        shadow = np.zeros(image.shape[:2], np.uint8)
        _fill(shadow, self.see(_ring(base + np.array([0.35, 0.2]), 0.45)), 90)
        image[:] = cv2.multiply(
            image, cv2.merge([255 - cv2.blur(shadow, (9, 9))] * 3), scale=1 / 255
        )
        for part in np.linspace(0, 1, 24):
            radius = np.interp(part, [0, 0.35, 0.75, 1], [0.34, 0.38, 0.29, 0.1])
            ring = self.see(_ring(base, radius), part * self.tallness)
            wedges = np.stack([[ring.mean(axis=0)] * 40, np.roll(ring, 1, axis=0), ring], axis=1)
            at = np.arange(40)
            shades = 0.72 - 0.25 * np.cos(at / 40 * 2 * np.pi) + 0.15 * part
            gleams = 90 * (colour in ("silver", "black")) * ((at > 17) & (at < 23))
            paints = (np.outer(shades, PAINTS[colour]) + gleams[:, None]).tolist()
            for wedge, paint in zip(np.int32(np.round(wedges * 16)), paints, strict=True):
                cv2.fillConvexPoly(image, wedge, paint, cv2.LINE_AA, 4)


@cache
def standard_image():
    """The picture of the default scene, which many tests share and none may change."""
    image = Scene().image()
    image.flags.writeable = False
    return image


def dealt(seed, **changes):
    """A random scene. Sixteen seeds in a row put every tile in every corner."""
    rng = random.Random(seed)
    tiles = tuple(f"{(seed + i) % 4 + 1}{'ABCD'[(seed // 4 + i) % 4]}" for i in range(4))
    board = Board(16, 16, tiles=tiles)
    barred = {*board.blocks, *(diagonal[:2] for diagonal in board.diagonals)}
    cells = rng.sample(sorted({divmod(at, 16) for at in range(256)} - barred), 5)
    fields = {
        "robots": dict(zip(list(PAINTS)[: rng.choice([4, 5])], cells, strict=False)),
        "chip": sorted(board.targets)[seed % 17],
        "tilt": rng.uniform(0, 40),
        "spin": rng.uniform(-20, 20),
        "distance": rng.uniform(25, 32),
        "tallness": rng.uniform(1.1, 1.6),
        "gap": rng.choice([0, 0, 0.15]),
        "plates": rng.random() < 0.7,
        "light": rng.choice([(1, 1, 1), (0.55, 0.8, 1), (1, 0.9, 0.8), (0.4, 0.45, 0.5)]),
        "glare": rng.uniform(0, 0.4),
    }
    return Scene(tiles, seed=seed, **fields | changes)


def encoded(image, kind=".jpg"):
    return cv2.imencode(kind, image)[1].tobytes()


def wood(size, rng):
    grain = cv2.resize(rng.uniform(0.7, 1, (size[1] // 5, 8)).astype(np.float32), size)
    return np.uint8(grain[..., None] * np.float32([110, 160, 205]))


def _printed(board, plates):
    cell = np.full((CELL, CELL, 3), (205, 212, 216), np.uint8)
    if plates:
        cv2.rectangle(cell, (10, 10), (37, 37), (228, 230, 230), -1)
        cv2.rectangle(cell, (10, 10), (37, 37), (175, 175, 175))
        cv2.line(cell, (18, 29), (29, 18), (165, 190, 195), 3)
    cv2.rectangle(cell, (0, 0), (CELL - 1, CELL - 1), (135, 135, 140))
    image = np.tile(cell, (16, 16, 1))
    image[7 * CELL : 9 * CELL, 7 * CELL : 9 * CELL] = DARK
    for name, at in board.targets.items():
        _symbol(image, name, np.add(at[::-1], 0.5) * CELL, 0)
    for row, column, slant, colour in board.diagonals:
        ends = [(0.15, 0.85), (0.85, 0.15)] if slant == "/" else [(0.15, 0.15), (0.85, 0.85)]
        ends = np.int32(np.add(ends, (column, row)) * CELL).tolist()
        cv2.line(image, *ends, PAINTS[colour], 9)
    for row, column, side in board.walls:
        end = np.array([column + 1, row + 1]) * CELL
        start = end - ((CELL, 0) if side == "down" else (0, CELL))
        cv2.rectangle(image, (start - 5).tolist(), (end + 4).tolist(), DARK, -1)
    return cv2.rectangle(image, (0, 0), (16 * CELL - 1, 16 * CELL - 1), DARK, 7)


def _centre(chip, rng):
    image = np.full((2 * CELL, 2 * CELL, 3), DARK, np.uint8)
    if chip:
        middle = CELL + rng.uniform(-12, 12, 2)
        _fill(image, _ring(middle, 0.44 * CELL), (25, 25, 25))
        _symbol(image, chip, middle, rng.uniform(0, 6))
    return image


def _symbol(image, name, middle, turn):
    if name == "vortex":
        for at, colour in enumerate(("blue", "green", "red", "yellow")):
            ring = _ring(_ring(middle, 2, 4)[at], CELL * (0.38 - 0.05 * at))
            _fill(image, ring, np.multiply(PAINTS[colour], 0.45 + 0.15 * at))
        _fill(image, _ring(middle, 3), (20, 20, 20))
        return
    colour, shape = name.split()[:2]
    radius = CELL * {"triangle": 0.38, "square": 0.36}.get(shape, 0.29)
    _fill(image, _ring(middle, radius, SIDES[shape], turn), WHITE)
    _fill(image, _ring(middle, radius - 2.5, SIDES[shape], turn), PAINTS[colour])
    _fill(image, _ring(middle, 3.5), WHITE)


def _marker(colour):
    image = np.full((40, 40, 3), PAINTS[colour], np.uint8)
    ink = np.multiply(PAINTS[colour], 0.45).tolist()
    cv2.ellipse(image, (20, 20), (8, 13), 0, 0, 360, ink, 2)
    return cv2.line(image, (12, 20), (28, 20), ink, 2)


def _ring(middle, radius, sides=40, turn=0):
    angles = turn + np.arange(sides) * 2 * np.pi / sides
    return middle + radius * np.column_stack([np.cos(angles), np.sin(angles)])


def _fill(image, points, colour):
    points = np.int32(np.round(np.multiply(points, 16)))
    cv2.fillConvexPoly(image, points, np.atleast_1d(colour).tolist(), cv2.LINE_AA, 4)
