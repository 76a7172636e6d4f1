"""Deal a scene, and label it.

A scene has far more pieces than a game, and most of them where they are hard to tell: on targets
and markers, on the rim, and beside each other.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ricochet_solver import Board
from ricochet_solver.model.cells import Cell
from ricochet_solver.model.names import COLOURS
from ricochet_solver.model.tiles import SIDE
from ricochet_solver.photo.images import HALF, HUES, Array, by_cell
from ricochet_solver.photo.network import (
    CELLS,
    CLASSES,
    COARSE,
    FINE,
    MARGIN,
    facts_of,
    picture_of,
)

from .boards import draw_board
from .camera import darken, light, photograph, soft, top_view, with_palette
from .canvas import CELL, CENTRE, POINTS, SIZE, Dice, fill, ring, stretched, stroke
from .pieces import Sprite, Studio

KINDS = (*CLASSES, "hourglass", "marker", "chip")  # What a pixel may show.
_PAINTS = {**dict.fromkeys(HUES, 2.0), "silver": 5.0, "black": 4.0}  # With how often each is used.


class Example(NamedTuple):
    """The network's two inputs, and what it should make of them. All are bytes."""

    picture: Array
    facts: Array
    classes: Array  # The share, out of 100, that each class has in each cell, or none if unclear.
    kinds: Array  # The number in `KINDS` of what each coarse pixel shows.


class _Piece(NamedTuple):
    kind: str
    foot: complex
    height: float
    sprites: list[Sprite]


def example(seed: int) -> Example:
    """Make the example that has this seed."""
    dice = Dice(seed)
    board = _dealt_board(dice)
    spread = dice.choice([1.5, 1.5, 2, 4, 9])
    place = CENTRE + dice.offset(spread)
    height = max(dice.uniform(12, 19) + dice.expovariate(0.2), abs(place - CENTRE))
    camera = np.array([place.real, place.imag, height])
    pieces = _Dealer(dice, board, Studio(dice, camera)).pieces()
    # A board whose print is not that of its tiles is refused later, so none of it is a piece.
    printed = board if dice.chance(0.97) else _dealt_board(dice).replace(walls=board.walls)
    image, shown = _drawn(dice, draw_board(dice, printed), pieces)
    light(dice, image)
    photo, has_palette = photograph(dice, image), dice.chance(0.12)
    if has_palette:
        photo = with_palette(dice, photo, shown > 0)
    beyond = _beyond(dice)
    shown[beyond] = 0
    beyond = cv2.resize(beyond.astype(np.uint8), (CELLS * FINE,) * 2) > 0
    # A crop or a zoom hides where the camera was.
    guess = camera * (1, 1, np.exp(dice.gauss(-0.07, 0.25)))
    guess[:2] += dice.gauss(0, 0.9), dice.gauss(0, 0.9)
    kinds = np.array([0, *(KINDS.index(it.kind) for it in pieces)], np.int8)[shown]
    step = CELL // COARSE
    return Example(
        picture_of(top_view(photo), beyond),
        facts_of(board, guess, beyond, has_palette and dice.chance(0.9)),
        _classes(pieces, shown, kinds),
        kinds[step // 2 :: step, step // 2 :: step, None].copy(),
    )


def _dealt_board(dice: Dice) -> Board:
    tiles = [number + dice.choice("ABCD") for number in dice.sample("1234", 4)]
    return Board(SIDE, SIDE, tiles=tiles)


class _Dealer:
    """Puts the pieces of one scene on free cells."""

    def __init__(self, dice: Dice, board: Board, studio: Studio) -> None:
        self.dice, self.studio = dice, studio
        self.taken = {*board.blocks, *(it[:2] for it in board.diagonals)}
        anywhere = [(row, column) for row in range(SIDE) for column in range(SIDE)]
        self.beside: list[Cell] = [(HALF + y, HALF + x) for y in (-2, 1) for x in (-1, 0)]
        rim = [cell for cell in anywhere if {0, SIDE - 1} & set(cell)]
        # Right under the camera a piece shows only its top, which says least.
        self.under = sorted(anywhere, key=lambda it: abs(studio.lean(_middle(it))))[:45]
        self.places = [anywhere, rim, self.under, list(board.targets.values()), self.beside]

    def pieces(self) -> list[_Piece]:
        """Deal them, in the order in which they are drawn."""
        dice, studio, pieces = self.dice, self.studio, []
        feet = [self._free(self.under[:24]), self._free(), self._free(), self._free()]
        for foot in feet + [CENTRE + dice.offset(0.35)] * dice.chance(0.5):
            foot, height = foot + dice.offset(0.12), dice.uniform(2.3, 4.4)
            pieces.append(_Piece("hourglass", foot, height, studio.hourglass(foot, height)))
        count, thickness = dice.randint(22, 40), dice.uniform(0.08, 0.32)
        for _ in range(count):
            pieces += self._robot(thickness)
        for _ in range(count // 2):
            middle = self._free() + dice.offset(0.08)
            marker = studio.marker(middle, dice.paint(self._paint()), thickness)
            pieces.append(_Piece("marker", middle, 0, [marker]))
        for middle in [CENTRE + dice.offset(0.3)] * dice.chance(0.5) + [self._free() for _ in "ab"]:
            pieces.append(_Piece("chip", middle, 0, [studio.chip(middle + dice.offset(0.1))]))
        # What is flat lies lowest, and what is near the camera hides what is far.
        pieces.sort(key=lambda it: (it.height > 0, it.height and -abs(studio.lean(it.foot))))
        for _ in range(dice.choice([0, 0, 1])):
            middle = self._free()
            pieces.append(_Piece("unknown", middle, 0, [studio.clutter(middle)]))
        return pieces

    def _robot(self, thickness: float) -> Iterator[_Piece]:
        """Yield a robot, after the marker of this thickness that it may stand on."""
        dice, middle, paint = self.dice, self._free(), self._paint()
        raised = thickness * dice.chance(0.55 if paint in HUES else 0.3)
        colour = dice.paint(paint)
        foot = middle + dice.offset(0.08 if dice.chance(0.8) else 0.2)
        if raised:
            other = dice.paint(paint if dice.chance(0.7) else self._paint())
            alike = colour * dice.uniform(0.7, 1.1) if dice.chance(0.6) else other
            place = foot + dice.offset(dice.uniform(0.01, 0.1))
            yield _Piece("marker", middle, 0, [self.studio.marker(place, alike, raised)])
        height = dice.uniform(0.9, 1.75)
        robot = self.studio.robot(foot, paint, colour, height, raised)
        yield _Piece(paint if paint in HUES else COLOURS[-1], foot, height, [robot])

    def _paint(self) -> str:
        return self.dice.choices([*_PAINTS], [*_PAINTS.values()])[0]

    def _free(self, among: list[Cell] | None = None) -> complex:
        """Take a free cell, which may be just off the board, and return its middle."""
        while True:
            cells = among or self.dice.choices(self.places, (4.5, 1.5, 1.2, 2.2, 1))[0]
            row, column = self.dice.choice(cells)
            if (row, column) not in self.taken:
                self.taken.add((row, column))
                near = [(row + y, column + x) for y, x in ((0, 1), (1, 0), (0, -1), (-1, 0))]
                self.beside += [it for it in near if min(it) >= -1 and max(it) <= SIDE]
                return _middle((row, column))


def _middle(cell: Cell) -> complex:
    return complex(cell[1] + 0.5, cell[0] + 0.5)


def _drawn(dice: Dice, board: Array, pieces: list[_Piece]) -> tuple[Array, Array]:
    """Draw pieces on a board. Return the image, and the number from 1 of each pixel's piece."""
    _scribble(dice, board)
    image, shown = board.astype(np.float32) / 255, np.zeros((SIZE, SIZE), np.uint8)
    has_shadows = False
    for number, piece in enumerate(pieces, 1):
        if piece.height and not has_shadows:
            has_shadows = True
            _cast_shadows(dice, image, pieces)
        for part, colours, alpha in piece.sprites:
            image[part] += (colours - image[part]) * alpha[..., None]
            shown[part][alpha > 0.5 * alpha.max(initial=0.1)] = number
    if dice.chance(0.1):
        marks = np.zeros((SIZE, SIZE), np.uint8)
        for _ in range(dice.randint(2, 8)):  # Someone has drawn a solution over the photo.
            start = dice.choice(pieces).foot + dice.offset(0.1)
            end = start + dice.uniform(1, 8) * 1j ** dice.randrange(4)
            stroke(marks, np.array([start, end]), 1, dice.uniform(0.04, 0.13))
        image[marks > 127] = dice.paint(dice.choice([*HUES, "black"]))
    return image, shown


def _scribble(dice: Dice, board: Array) -> None:
    """Add writing, crumbs and small labels, none of which could hide a robot."""
    for _ in range(dice.choice([0, 0, 3, 12])):
        line = dice.point() + np.cumsum([dice.offset(0.25) for _ in range(dice.randint(2, 6))])
        stroke(board, line, dice.paint(dice.choice([*HUES, "black", "any"])), dice.uniform(0, 0.1))
    for _ in range(dice.choice([0, 0, 3, 8])):
        spot = dice.point() + dice.uniform(0.04, 0.18) * ring(dice.choice([4, 12])) * dice.turn()
        fill(board, spot, dice.paint("any"))


def _cast_shadows(dice: Dice, image: Array, pieces: list[_Piece]) -> None:
    """Lay the pieces' shadows, and blots of shade beside them that must not pass for pieces."""
    standing = [(it.foot, it.height) for it in pieces if it.height]
    if dice.chance(0.6):
        mask = np.zeros((SIZE, SIZE), np.uint8)
        for foot, _ in standing * dice.randint(1, 2):
            blot = stretched(ring(12), dice.uniform(0.12, 0.7), dice.uniform(0.1, 0.35))
            fill(mask, foot + dice.offset(1) + blot * dice.turn(), dice.uniform(0.3, 1))
        darken(dice, image, soft(mask, dice.uniform(2, 5)) * dice.uniform(0.35, 0.8))
    for lamp in range(dice.randint(0, 3)):
        mask, sun = np.zeros((SIZE, SIZE), np.uint8), dice.offset(0.45 if lamp else 0.25)
        for foot, height in standing:
            tip = foot + height * (sun + dice.offset(0.1))
            outline = np.append(foot + 0.4 * ring(12), tip + dice.uniform(0.15, 0.4) * ring(12))
            hull = cv2.convexHull(outline.astype(np.complex64).view(np.float32).reshape(-1, 2))
            fill(mask, hull.view(np.complex64).ravel(), dice.uniform(0.4, 1))
        shadow = soft(mask, dice.choice([1, 2, 4, 6, 8]))
        darken(dice, image, shadow * dice.uniform(0.12, 0.65 - 0.17 * lamp))


def _beyond(dice: Dice) -> Array:
    """Return the mask of what the photo's edges cut off."""
    beyond = np.zeros((SIZE, SIZE), bool)
    is_tight = dice.chance(0.3)
    for side in range(4):
        if dice.chance(0.9 if is_tight else 0.25):
            way = np.complex64(1j ** (side + dice.gauss(0, 0.015)))
            reach = HALF + dice.uniform(-0.05, 0.6 if is_tight else MARGIN)
            beyond |= ((POINTS - CENTRE) * way).real > reach
    return beyond


def _classes(pieces: list[_Piece], shown: Array, kinds: Array) -> Array:
    """Label each cell. A robot near a cell's edge belongs in part to the next cell."""
    classes = np.zeros((CELLS, CELLS, len(CLASSES)))
    is_unclear = np.zeros((CELLS, CELLS), bool)
    middles = np.arange(CELLS) + 0.5 - MARGIN
    pixels = np.bincount(shown.ravel(), minlength=len(pieces) + 1)[1:]
    for piece, count in zip(pieces, pixels, strict=True):
        if piece.kind in COLOURS:
            down, across = (
                ((0.5 - np.abs(middles - at)) / 0.4 + 0.5).clip(0, 1)
                for at in (piece.foot.imag, piece.foot.real)
            )
            classes[..., CLASSES.index(piece.kind)] += np.outer(down, across)
            is_unclear |= (np.outer(down, across) > 0) & (count < 0.2 * CELL**2)
    inner = np.s_[CELL // 4 : -CELL // 4]
    hidden = by_cell(kinds == KINDS.index("unknown"), CELL)[:, :, inner, inner].mean(axis=(2, 3))
    is_hidden = hidden > 0.85
    classes[is_hidden] = np.eye(len(CLASSES))[-1]
    classes[..., 0] = (1 - classes.sum(axis=2)).clip(0)
    classes[(is_unclear | (hidden > 0.5)) & ~is_hidden] = 0
    return np.asarray(np.round(100 * classes.clip(0, 1)), np.int8)
