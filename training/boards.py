"""Draw a bare board on a table, with artwork that is made up anew for each scene."""

import cv2
import numpy as np

from ricochet_solver import Board
from ricochet_solver.model.names import VORTEX
from ricochet_solver.model.tiles import SIDE
from ricochet_solver.photo.images import HALF, HUES, ORIGINS, Array
from ricochet_solver.photo.network import on_board

from .canvas import CELL, CENTRE, ORIGIN, SIZE, SQUARE, Dice, closed, fill, ring, stretched, stroke

SHAPES = {"triangle": (3, 1.35), "square": (4, 1.25), "hexagon": (6, 1.1), "circle": (24, 1)}


def draw_board(dice: Dice, board: Board) -> Array:
    """Return the top view, in bytes, of a board on a table."""
    table = _table(dice)
    image = table.copy()
    cell = _plain_cell(dice)
    for turns, (left, top) in enumerate(ORIGINS):
        tile = on_board(image)[top * CELL :, left * CELL :][: HALF * CELL, : HALF * CELL]
        tile[:] = np.tile(np.rot90(cell, turns) * dice.uniform(0.95, 1), (HALF, HALF, 1))
    inks = {name: _faded(dice, dice.paint(name)) for name in HUES}
    size, style = dice.uniform(0.21, 0.31), dice.getrandbits(32)
    is_boxed = dice.chance(0.05)
    for name, (row, column) in board.targets.items():
        middle = complex(column + 0.5, row + 0.5) + dice.offset(0.015)
        if name == VORTEX:
            _vortex(image, dice, middle)
            continue
        colour, shape = name.split()[:2]
        if is_boxed:  # The cell has the colour, and the symbol is dark on it.
            fill(image, middle + 0.4 * SQUARE, inks[colour])
        ink = inks[colour] * (0.3 if is_boxed else dice.uniform(0.9, 1.05))
        draw_symbol(image, Dice(style), shape, ink, middle, size * 1j ** dice.randrange(4))
    width = dice.uniform(0.06, 0.13)
    for row, column, slant, owner in board.diagonals:
        middle, half = complex(column + 0.5, row + 0.5), 0.36 * (1 - 1j if slant == "/" else 1 + 1j)
        _bar(image, dice, middle - half, middle + half, width, inks[str(owner)], 0.15)
    _walls(image, dice, board)
    if dice.chance(0.35):  # The tiles lie apart, and the table shows between them.
        for axis in (0, 1):
            gap = np.s_[SIZE // 2 - dice.randint(0, 4) : SIZE // 2 + dice.randint(0, 4)]
            image.swapaxes(0, axis)[gap] = table.swapaxes(0, axis)[gap] * dice.uniform(0.3, 1)
    return image


def draw_symbol(
    image: Array,
    dice: Dice,
    shape: str,
    ink: Array,
    middle: complex,
    radius: complex,
    origin: complex = ORIGIN,
) -> None:
    """Draw a coloured shape with a light emblem in it. The angle of ``radius`` turns it."""
    sides, scale = SHAPES[shape]
    outline = middle + radius * scale * ring(sides) * (np.exp(0.25j * np.pi) if sides == 4 else 1)
    light, dark = dice.uniform(0.75, 1), ink * dice.uniform(0.2, 1)
    fill(image, outline, ink, origin)
    if dice.chance(0.6):
        stroke(image, closed(middle + (outline - middle) * 0.88), light, 0, origin)
    stroke(image, closed(outline), dark, 0, origin)
    emblems = [
        ring(8) * np.tile([0.95, dice.uniform(0.2, 0.4)], 4),  # A star.
        ring(16) * np.tile([0.7, 0.4], 8),  # A sun.
        ring(16) * np.tile([1.1, *[dice.uniform(0.4, 0.55)] * 7], 2) * (1 + 1j) / 1.4,  # A planet.
        np.append(0.85 * ring()[:13], 0.3j) * dice.turn(),  # A moon.
        ring() * dice.uniform(0.1, 0.5),
    ]
    emblem = middle + radius * emblems[(sides + dice.randrange(5)) % 5]
    fill(image, emblem, light, origin)
    if dice.chance(0.5):
        stroke(image, closed(emblem), dark, 0, origin)
    if dice.chance(0.3):
        fill(image, middle + 0.3 * radius * ring(), ink, origin)


def _faded(dice: Dice, colour: Array) -> Array:
    return np.asarray(colour + (0.85 - colour) * dice.uniform(0, 0.6) ** 2)


def _table(dice: Dice) -> Array:
    """Draw a table, with the edges of whatever else lies on it."""
    colour = dice.paint(dice.choice(["wood", "wood", "any", "black", "silver"]))
    grain = dice.noise((SIZE, SIZE), dice.uniform(2, 8), dice.choice([1, 10, 30]))
    shade = 1 + dice.uniform(0, 0.15) * grain + 0.08 * dice.noise((SIZE, SIZE), 150)
    table: Array = cv2.convertScaleAbs(cv2.merge([shade * 255 * it for it in colour.tolist()]))
    for _ in range(dice.randrange(12)):
        box = stretched(SQUARE, dice.uniform(0.2, 4), dice.uniform(0.1, 2))
        fill(table, dice.point() + box * dice.turn(), dice.paint("any"))
    if dice.chance(0.6):  # The board casts a shadow.
        fill(table, CENTRE + dice.offset(0.12) + HALF * SQUARE, colour * dice.uniform(0.1, 0.8))
    return table


def _plain_cell(dice: Dice) -> Array:
    """Draw a light cell with plates, rivets and stripes on it, or with some of them."""
    ground, strength = dice.uniform(0.68, 0.85), dice.choice([0.6, 0.8, 1, 1, 1.2])
    cell: Array = np.full((CELL, CELL, 3), 255 * ground, np.uint8)
    origin = -0.5 - 0.5j

    def tone(low: float, high: float) -> Array:
        tint = np.array([dice.gauss(0, 0.015) for _ in range(3)])
        return np.asarray(ground + strength * (dice.uniform(low, high) + tint))

    outline = SQUARE if dice.chance(0.93) else ring(dice.choice([8, 24]))
    for half in (dice.uniform(0.29, 0.36), dice.uniform(0.21, 0.27)):
        if dice.chance(0.92):
            fill(cell, half * outline, tone(0, 0.11), origin)
            stroke(cell, closed(half * outline), tone(-0.16, -0.03), 0, origin)
    if dice.chance(0.9):
        stripe = tone(-0.2, -0.06) - (dice.uniform(0, 0.18), 0, 0)
        for shift, half in ((-0.09, 0.07), (0, 0.14), (0.09, 0.07)):
            stroke(cell, shift * (1 + 1j) + half * np.array([1 - 1j, 1j - 1]), stripe, 0.05, origin)
    if dice.chance(0.7):
        rivet = tone(-0.2, -0.03)
        for point in np.append(SQUARE, ring(4)) * dice.uniform(0.36, 0.43):
            fill(cell, point + 0.012 * SQUARE, rivet, origin)
    if dice.chance(0.1):
        mottling = dice.noise(cell.shape[:2], dice.uniform(2, 9)) * dice.uniform(3, 14)
        cell = cv2.convertScaleAbs(cell + mottling[..., None])
    line = ground * dice.uniform(0.4, 0.85) + np.array([dice.gauss(0, 0.02) for _ in range(3)])
    cell[0] = cell[:, 0] = 255 * line
    if dice.chance(0.15):
        cell[-1] = cell[:, -1] = 255 * line
    return cell


def _vortex(image: Array, dice: Dice, middle: complex) -> None:
    half = dice.uniform(0.3, 0.45)
    fill(image, middle + half * (SQUARE if dice.chance(0.8) else ring()), dice.uniform(0.1, 0.45))
    along = np.linspace(0, 1, 12)
    for name in ("blue", "green", "any", "green", "red", "yellow", "red", "yellow"):
        reach = half * (dice.uniform(0.5, 0.8) if name in ("red", "yellow") else 0.9)
        arm = reach * (1 - 0.7 * along) * np.exp(5j * along) * dice.turn()
        ink = dice.paint(name) * dice.uniform(0.6, 1)
        stroke(image, middle + arm, ink, dice.uniform(0.04, 0.1))
    fill(image, middle + dice.uniform(0.04, 0.11) * ring(), dice.uniform(0.03, 0.2))


def _bar(
    image: Array, dice: Dice, start: complex, end: complex, half: float, ink: Array, rough: float
) -> None:
    """Draw a bar of this half width, made of lumps if it is ``rough``."""
    length = abs(end - start)
    way = (end - start) / length
    box = stretched(SQUARE, (length + half) / 2, half * (1 - min(0.4, 2 * rough)))
    fill(image, (start + end) / 2 + box * way, ink * (1 - rough))
    for _ in range(round(8 * length**0.8) if rough else 0):
        lump = stretched(SQUARE, dice.uniform(0.02, 0.1), half * dice.random())
        place = start + way * complex(dice.random() * length, half * dice.uniform(-0.4, 0.4))
        colour = dice.paint("any") if dice.chance(0.04) else ink * (1 + dice.gauss(0, rough))
        fill(image, place + lump * way, colour)


def _walls(image: Array, dice: Dice, board: Board) -> None:
    """Draw the walls, the rim and the centre block."""
    ink = dice.uniform(0.15, 0.52) * (1 + np.array([dice.gauss(0, 0.04) for _ in range(3)]))
    half, rough = dice.uniform(0.07, 0.16), dice.choice([0, 0.15, 0.25, 0.3, 0.4])
    for row, column, side in board.walls:
        end = complex(column + 1, row + 1)
        _bar(image, dice, end - (1 if side == "down" else 1j), end, half, ink, rough)
    for corners in (CENTRE + SQUARE * (SIDE / 2 + dice.uniform(-0.03, 0.12)), CENTRE + SQUARE):
        thickness = half * dice.uniform(0.6, 1.2)
        for start, end in zip(corners, np.roll(corners, 1), strict=True):
            _bar(image, dice, start, end, thickness, ink, rough)
    block = dice.uniform(0.12, 0.5) * (1 + np.array([dice.gauss(0, 0.05) for _ in range(3)]))
    fill(image, CENTRE + dice.offset(0.05) + SQUARE * dice.uniform(0.9, 1.08), block)
    if dice.chance(0.5):  # A clip holds the tiles together, or the table shows through its hole.
        colour = dice.choice([block * 0.7, block * 1.3, dice.paint("wood"), np.ones(3)])
        fill(image, CENTRE + SQUARE * dice.uniform(0.7, 0.85), colour)
        for point in ring(4):
            fill(image, CENTRE + 0.72 * point + 0.22 * ring(), block)
