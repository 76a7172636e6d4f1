"""Light a drawn scene, and give it the faults of a photo."""

from itertools import product

import cv2
import numpy as np
from PIL import Image

from ricochet_solver.photo.images import Array, blurred
from ricochet_solver.photo.network import CELLS, FINE

from .canvas import CELL, POINTS, SIZE, Dice, fill, ring, stretched, stroke

_WEIGHTS = np.array([0.114, 0.587, 0.299])  # Of blue, green and red in a shade.


def soft(mask: Array, sigma: float) -> Array:
    """Blur a mask of bytes by so many pixels, quickly, and scale it to at most 1."""
    side = round(SIZE / max(1, sigma / 1.2))
    small = cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    return cv2.resize(blurred(small, min(sigma, 1.2)), (SIZE, SIZE))


def darken(dice: Dice, image: Array, shadow: Array) -> None:
    """Lay a shadow on a scene. The light that is left in it has a colour of its own."""
    warmth = dice.gauss(0, 0.06)
    image *= cv2.merge([1 - shadow * min(1, it) for it in (1 + warmth, 1, 1 - warmth)])


def light(dice: Dice, image: Array) -> None:
    """Light a scene unevenly, with the shadows of arms and phones, and with glare."""
    for _ in range(dice.choice([0, 0, 0, 1, 1, 2])):
        mask = np.zeros((SIZE, SIZE), np.uint8)
        for _ in range(dice.randint(1, 3)):
            ends = np.array([dice.point() for _ in range(dice.randint(2, 3))])
            stroke(mask, ends, 1, dice.uniform(0.5, 2.1) ** 2)
        darken(dice, image, soft(mask, dice.choice([1, 1.5, 3, 6, 14])) * dice.uniform(0.15, 0.58))
    image *= np.exp(dice.noise((SIZE, SIZE), 400) * dice.uniform(0, 0.12))[..., None]
    if dice.chance(0.25):
        mask = np.zeros((SIZE, SIZE), np.uint8)
        for _ in range(dice.randint(1, 3)):
            spot = stretched(ring(), dice.uniform(0.3, 3), dice.uniform(0.3, 2))
            fill(mask, dice.point() + spot * dice.turn(), dice.uniform(0.2, 1))
        glare = soft(mask, dice.uniform(8, 50)) * dice.uniform(0.2, 0.8)
        image += (1.05 - image) * glare[..., None]


def photograph(dice: Dice, scene: Array) -> Array:
    """Return the bytes of a scene as a camera takes it, with its own number of pixels."""
    image = _warped(dice, scene)
    side = min(SIZE, dice.randint(15 * CELLS, 60 * CELLS))
    size = [side, side if dice.chance(0.85) else round(side * dice.uniform(0.65, 1))]
    dice.shuffle(size)
    image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    if dice.chance(0.2):
        across, down = (dice.uniform(0.3, 1.3) * side / SIZE for _ in "xy")
        image = cv2.GaussianBlur(image, (0, 0), across, None, down)
    if dice.chance(0.5):  # Phones sharpen their pictures.
        image = image + (image - blurred(image, dice.uniform(0.8, 2.5))) * dice.uniform(0, 0.9)
    return _developed(dice, image)


def _warped(dice: Dice, scene: Array) -> Array:
    """Move each cell a little, as a lens or a bent tile does, and each tile as a whole."""
    flow = dice.noise((CELLS, CELLS, 2), 5) * dice.uniform(0, 0.035)
    for tile in product(np.s_[: CELLS // 2, CELLS // 2 :], repeat=2):
        flow[tile] += dice.gauss(0, 0.02), dice.gauss(0, 0.02)
    places = (POINTS - POINTS[0, 0]).view(np.float32).reshape(SIZE, SIZE, 2)
    places = CELL * (cv2.resize(flow, (SIZE, SIZE)) + places)
    return cv2.remap(scene, places, None, cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE)


def _developed(dice: Dice, image: Array) -> Array:
    """Give an image a camera's colours, noise and tones, and save it as a JPEG."""
    saturation, warmth = dice.uniform(0.7, 1.3), dice.gauss(0.04, 0.11)
    exposure = dice.uniform(0.75, 1.06) if dice.chance(0.88) else dice.uniform(0.35, 0.75)
    gains = exposure * np.exp([-warmth, dice.gauss(0, 0.03), warmth / 2])
    mixing = saturation * np.eye(3) + (1 - saturation) * _WEIGHTS
    image = cv2.transform(image, gains[:, None] * mixing)
    image = image + dice.noise(image.shape, dice.uniform(1, 2)) * dice.uniform(0, 0.27) ** 3
    tones = (np.arange(256) / 255) ** np.exp(dice.gauss(0.03, 0.13))
    haze = dice.uniform(0, 0.45) ** 2 if dice.chance(0.25) else -dice.uniform(0, 0.03)
    curve = (255 * (haze + (1 - haze) * tones)).clip(0, 255).astype(np.uint8)
    photo = cv2.LUT(cv2.convertScaleAbs(cv2.max(image, np.zeros_like(image)), alpha=255), curve)
    quality = dice.randint(28, 70) if dice.chance(0.15) else dice.randint(80, 97)
    data = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))


def with_palette(dice: Dice, photo: Array, covered: Array) -> Array:
    """Leave a photo 256 colours. They are chosen as if it had few pieces, as a real one has."""
    is_piece = cv2.resize(covered.astype(np.uint8), photo.shape[1::-1]).ravel() > 0
    pixels = photo.reshape(-1, 1, 3)[..., ::-1]
    sample = np.concatenate([pixels[~is_piece][::3], pixels[is_piece][:: dice.randint(15, 45)]])
    method = Image.Quantize.MEDIANCUT if dice.chance(0.7) else Image.Quantize.FASTOCTREE
    palette = Image.fromarray(sample).quantize(256, method)
    few = Image.fromarray(photo[..., ::-1]).quantize(palette=palette, dither=Image.Dither.NONE)
    return np.ascontiguousarray(np.asarray(few.convert("RGB"))[..., ::-1])


def top_view(photo: Array) -> Array:
    """Scale a photo of a scene as the reader does."""
    if len(photo) < SIZE:
        photo = cv2.resize(photo, (2 * CELLS * FINE,) * 2)
    return cv2.resize(photo, (CELLS * FINE,) * 2, interpolation=cv2.INTER_AREA)
