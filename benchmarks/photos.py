"""How often photos are read right: `python -m benchmarks.photos FOLDER...`.

A folder's labels.jsonl has a line for each photo, with its `file`, `tiles` (null for a board of
other tiles), `robots` and `chip` (or null). Each photo is read as it is and under each distortion.
Then new scenes are made from the photos' pieces. What goes wrong is listed on standard error.
"""

import argparse
import io
import sys
import time
from collections import Counter
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from ricochet_solver.photo import read_photo
from ricochet_solver.photo.images import shrunk
from ricochet_solver.photo.reading import CHIP

from .photo_scenes import clear, make_scene, pieces_of, read_labels

COLUMNS = ["wrong in silence", "pictures", "no correction", "doubted", "refused", "position"]
FIRST_HELD_OUT_SEED = 1000


def warped(image, corners, matrix):
    """The whole picture through a homography, on a grey table."""
    outline = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * np.float32(image.shape[1::-1])
    left, top, *size = cv2.boundingRect(cv2.perspectiveTransform(outline[None], matrix))
    matrix = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix
    image = cv2.warpPerspective(image, matrix, size, borderValue=(110, 110, 110))
    return image, cv2.perspectiveTransform(corners[None], matrix)[0]


def turned(degrees):
    matrix = np.vstack([cv2.getRotationMatrix2D((0, 0), -degrees, 1), [0, 0, 1]])
    return lambda image, corners: warped(image, corners, matrix)


def shrunk_to(longest):
    def change(image, corners):
        small = shrunk(image, longest)
        return small, corners * len(small) / len(image)

    return change


def lit(blue, green, red, noise=0):
    def change(image, corners):
        grain = np.random.default_rng(0).standard_normal(image.shape, np.float32) * noise
        return np.uint8((image * np.float32([blue, green, red]) + grain).clip(0, 255)), corners

    return change


def jpeg(quality):
    return lambda image: cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[
        1
    ].tobytes()


def png_of_256_colours(method):
    def save(image):
        file = io.BytesIO()
        Image.fromarray(image[..., ::-1]).quantize(256, method).save(file, "PNG")
        return file.getvalue()

    return save


# Each with the way that it is saved. The plain photo is the file itself.
CHANGES = {
    "plain": (None, None),
    "turned 90": (turned(90), jpeg(92)),
    "turned 180": (turned(180), jpeg(92)),
    "turned 25": (turned(25), jpeg(92)),
    "shrunk to 800": (shrunk_to(800), jpeg(92)),
    "dimmed": (lit(0.4, 0.4, 0.4, noise=2), jpeg(92)),
    "tinted warm": (lit(0.6, 0.88, 1.1), jpeg(92)),
    "tinted cold": (lit(1.1, 0.95, 0.72), jpeg(92)),
    "recompressed": (lit(1, 1, 1), jpeg(30)),
    "500 pixels, 256 colours by median cut": (
        shrunk_to(500),
        png_of_256_colours(Image.Quantize.MEDIANCUT),
    ),
    "500 pixels, 256 colours by octree": (
        shrunk_to(500),
        png_of_256_colours(Image.Quantize.FASTOCTREE),
    ),
}


def changed(label, change, save):
    """The photo's bytes, and its label as seen from the corner that is now the top left."""
    data = label["path"].read_bytes()
    if change is None:
        return data, label
    image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    image, corners = change(image, np.array(corners_of(label["path"])))
    tiles, robots = label["tiles"], label["robots"]
    for _ in range(np.argmin(np.hypot(*corners.T))):
        tiles = tiles and [*tiles[1:], tiles[0]]
        robots = {name: [15 - column, row] for name, (row, column) in robots.items()}
    return save(image), label | {"tiles": tiles, "robots": robots}


@cache
def corners_of(path):
    return read_photo(path.read_bytes()).corners


def scenes(tables, pieces, seeds):
    """Yield a made scene and its label for each seed, on each of the tables in turn."""
    for seed in seeds:
        data, label = make_scene(tables[seed % len(tables)], pieces, seed)
        yield data, label | {"file": f"{label['file']}, seed {seed}"}


def marks(reading, label):
    """Which of the columns a reading counts in.

    It is wrong in silence if the truth is not among the readings that its doubts leave open, even
    where it has a doubt about something else. A chip that is not found stops any answer, so that
    counts as a doubt. A board of other tiles needs no correction if it is refused.
    """
    if reading.refusal:
        return {"pictures": True, "refused": True, "no correction": label["tiles"] is None}
    truth = {name: tuple(cell) for name, cell in label["robots"].items()} | {CHIP: label["chip"]}
    read = {**reading.robots, CHIP: reading.chip}
    doubts = {doubt.subject: doubt.readings for doubt in reading.doubts}
    if label["chip"] and not reading.chip:
        doubts[CHIP] = ()
    wrong = [name for name in truth | read if truth.get(name) != read.get(name)]
    has_tiles = list(reading.tiles) == label["tiles"]
    is_open = all(
        name in doubts and (not doubts[name] or truth.get(name) in doubts[name]) for name in wrong
    )
    return {
        "wrong in silence": not (has_tiles and is_open),
        "pictures": True,
        "no correction": has_tiles and not wrong and not doubts,
        "doubted": bool(doubts),
        "position": has_tiles and not wrong,
    }


def measure(name, pictures):
    """Read each of these pictures, and print one row of the table."""
    counts, slowest = Counter(), 0
    for data, label in pictures:
        start = time.process_time()
        reading = read_photo(data)
        slowest = max(slowest, time.process_time() - start)
        counts.update(found := marks(reading, label))
        if not found["no correction"]:
            said = reading.refusal or "; ".join([reading.summary(), *map(str, reading.doubts)])
            verdict = "WRONG IN SILENCE: " * found.get("wrong in silence", False)
            print(f"{label['file']}, {name}: {verdict}{said}", file=sys.stderr)
    row = [name, *(str(int(counts[column])) for column in COLUMNS), f"{slowest:.1f}"]
    print("| " + " | ".join(row) + " |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    parser.add_argument("--only", action="append", choices=[*CHANGES, "scenes"], help="just this")
    parser.add_argument("--scenes", type=int, default=300, help="how many to make (300)")
    parser.add_argument("--seed", type=int, default=0, help="that of the first scene (0)")
    parser.add_argument(
        "--held-out",
        nargs="+",
        default=[],
        metavar="FILE",
        help="photos that make a third as many scenes again, with other seeds, in a row apart",
    )
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    labels = [label for folder in arguments.folders for label in read_labels(folder)]
    wanted = arguments.only or [*CHANGES, "scenes"]
    print("| | " + " | ".join([*COLUMNS, "most CPU seconds"]) + " |")
    print("|---" * (len(COLUMNS) + 2) + "|")
    for name in filter(wanted.__contains__, CHANGES):
        measure(name, (changed(label, *CHANGES[name]) for label in labels))
    if "scenes" in wanted:
        tables = [clear(label) for label in labels if label["tiles"]]
        held = [table for table in tables if table.label["file"] in arguments.held_out]
        rest = [table for table in tables if table.label["file"] not in arguments.held_out]
        seeds = range(arguments.seed, arguments.seed + arguments.scenes)
        measure("made scenes", scenes(rest, pieces_of(rest), seeds))
        if held:
            seeds = [FIRST_HELD_OUT_SEED + seed for seed in seeds[: len(seeds) // 3]]
            measure("made scenes, held out", scenes(held, pieces_of(held, rest), seeds))


if __name__ == "__main__":
    main()
