"""How often photos are read right: `python -m benchmarks.photos FOLDER`.

The folder's labels.jsonl has a line for each photo, with its `file`, `tiles`, `robots`, `chip` (or
null) and the grid's `corners`, clockwise from that of cell [0, 0], as fractions of its sides.
"""

import argparse
import json
import sys
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from ricochet_solver.photo import read_photo
from ricochet_solver.photo.images import shrunk

COLUMNS = ["photos", "tiles", "wrong tiles", "position", "wrong in silence", "doubted"]
COLUMNS += ["chips", "chip", "wrong chip"]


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


# Each with the quality of the JPEG that it is saved as. The plain photo is the file itself.
CHANGES = {
    "plain": (None, None),
    "turned 90": (turned(90), 92),
    "turned 180": (turned(180), 92),
    "turned 25": (turned(25), 92),
    "shrunk to 800": (shrunk_to(800), 92),
    "dimmed": (lit(0.4, 0.4, 0.4, noise=2), 92),
    "tinted warm": (lit(0.6, 0.88, 1.1), 92),
    "tinted cold": (lit(1.1, 0.95, 0.72), 92),
    "recompressed": (lit(1, 1, 1), 30),
}


def changed(folder, label, change, quality):
    """The photo's bytes, and its label as seen from the corner that is now the top left."""
    data = (folder / label["file"]).read_bytes()
    if change is None:
        return data, label
    image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    image, corners = change(image, np.array(label["corners"]) * image.shape[1::-1])
    tiles, robots = label["tiles"], label["robots"]
    for _ in range(np.argmin(np.hypot(*corners.T))):
        tiles = [*tiles[1:], tiles[0]]
        robots = {name: [15 - column, row] for name, (row, column) in robots.items()}
    data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
    return data, label | {"tiles": tiles, "robots": robots}


def marks(reading, label):
    """Which of the columns a reading counts in."""
    robots = {name: list(robot.cell) for name, robot in reading.robots.items()}
    chip = reading.chip and reading.chip.name
    has_tiles = list(reading.tiles) == label["tiles"]
    is_doubted = bool(reading.doubts(settled=["target"]))
    return {
        "photos": True,
        "tiles": has_tiles,
        "wrong tiles": not has_tiles and not reading.refusal,
        "position": has_tiles and robots == label["robots"],
        "wrong in silence": bool(robots) and robots != label["robots"] and not is_doubted,
        "doubted": is_doubted,
        "chips": label["chip"] is not None,
        "chip": chip is not None and chip == label["chip"],
        "wrong chip": chip not in (None, label["chip"]),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", choices=CHANGES, help="just this change")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    lines = (arguments.folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    labels = [json.loads(line) for line in lines if line.strip()]
    print("| | " + " | ".join([*COLUMNS, "most CPU seconds"]) + " |")
    print("|---" * (len(COLUMNS) + 2) + "|")
    for name in arguments.only or CHANGES:
        counts, slowest = Counter(), 0
        for original in labels:
            data, label = changed(arguments.folder, original, *CHANGES[name])
            start = time.process_time()
            reading = read_photo(data)
            slowest = max(slowest, time.process_time() - start)
            counts.update(found := marks(reading, label))
            if not found["position"] or found["chip"] != found["chips"] or found["wrong chip"]:
                said = reading.refusal or "; ".join([reading.summary(), *reading.doubts()])
                print(f"{label['file']}, {name}: {said}", file=sys.stderr)
        row = [name, *(str(int(counts[column])) for column in COLUMNS), f"{slowest:.1f}"]
        print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main()
