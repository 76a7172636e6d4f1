"""Real pieces on real boards, where one thing looks much like another."""

from functools import cache

import cv2
import numpy as np
import pytest
from scenes import encoded
from support import outside

from benchmarks.photo_scenes import COLOURED, clear, middle, put, read_labels
from ricochet_solver import Board
from ricochet_solver.photo import read_photo
from ricochet_solver.photo.chip import find_chip
from ricochet_solver.photo.images import straighten

SMALL = 9  # This photo has 400 pixels, and no robots of its own.
ROBOTS = {"red": (3, 7), "green": (12, 8), "blue": (8, 3), "yellow": (7, 12)}


@cache
def table(number):
    labels = read_labels(outside("photos" if number < 20 else "photos-2"))
    return clear(next(it for it in labels if int(it["file"][:2]) == number))


def piece(kind, number):
    return table(number).pieces[kind][0]


def read(number, *pieces, missing=None):
    """Read a photo's bare board with these (piece, cell), and the coloured robots but one."""
    image = table(number).image.copy()
    robots = [(piece(name, 5), ROBOTS[name]) for name in COLOURED if name != missing]
    for cut_out, cell in (*pieces, *robots):
        put(image, table(number), cut_out, middle(cell))
    return read_photo(encoded(image))


def readings(reading, name):
    """Each cell that a robot may be on, or None. One that may be anywhere has no readings."""
    doubts = {doubt.subject: doubt.readings for doubt in reading.doubts}
    return doubts.get(name, (reading.robots.get(name),))


def targets(number):
    return Board(16, 16, tiles=table(number).label["tiles"]).targets


@pytest.mark.parametrize("name", COLOURED)
@pytest.mark.parametrize("cell", [(5, 10), (0, 0), (14, 8)])
def test_a_start_marker_in_a_small_picture_does_not_stand_in_for_its_robot(name, cell):
    reading = read(SMALL, (piece(f"{name} marker", 13), cell), missing=name)
    assert readings(reading, name) == ()


@pytest.mark.parametrize("shape", ["circle", "triangle", "square", "hexagon"])
@pytest.mark.parametrize(("paint", "number"), [("black", 22), ("silver", 23)])
def test_the_fifth_robot_is_not_taken_for_the_blue_target_under_it(paint, number, shape):
    cell = targets(SMALL)[f"blue {shape}"]
    assert cell in readings(read(SMALL, (piece("silver", number), cell)), "silver")


@pytest.mark.parametrize("shape", ["circle", "triangle", "square", "hexagon"])
def test_a_small_robot_is_not_taken_for_the_target_of_its_colour(shape):
    cell = targets(SMALL)[f"green {shape}"]
    reading = read(SMALL, (piece("green", 18), cell), missing="green")
    assert readings(reading, "green") == (cell,)


@pytest.mark.parametrize("cell", [(7, 3), (9, 3), (8, 2), (8, 4)])
def test_a_bluish_black_robot_is_no_part_of_the_blue_one_beside_it(cell):
    reading = read(5, (piece("silver", 22), cell))
    assert (cell in readings(reading, "silver"), reading.robots["blue"]) == (True, ROBOTS["blue"])


def test_robots_on_their_start_markers_are_read_without_a_doubt():
    reading = read(5, *((piece(f"{name} marker", 13), cell) for name, cell in ROBOTS.items()))
    assert (reading.robots, reading.doubts) == (ROBOTS, ())


@pytest.mark.parametrize("cell", [(15, 12), (12, 15), (0, 3), (4, 0)])
def test_the_foot_of_an_hourglass_on_the_rim_is_not_surely_silver(cell):
    assert None in readings(read(SMALL, (piece("hourglass", 23), cell)), "silver")


@pytest.mark.parametrize("cell", [(9, 10), (5, 10), (0, 3)])
def test_silver_on_its_grey_marker_is_not_lost_in_a_small_picture(cell):
    pieces = (piece("silver marker", 13), cell), (piece("silver", 23), cell)
    assert cell in readings(read(SMALL, *pieces), "silver")


# Photo 23 shows the hourglass from the side, and photo 22 from above.
@pytest.mark.parametrize(
    ("number", "cell"),
    [*((23, (row, column)) for row in (0, 15) for column in (0, 15)), (22, (9, 9)), (22, (10, 7))],
)
def test_an_hourglass_in_a_corner_or_under_the_camera_is_not_surely_the_black_robot(number, cell):
    assert None in readings(read(5, (piece("hourglass", number), cell)), "silver")


def test_a_glint_beside_the_hourglass_is_no_chip():
    image = table(23).image.astype(np.float32)
    corner = cv2.perspectiveTransform(np.float32([[[8.2, 7.9]]]), table(23).views[0])[0, 0]
    shadow = cv2.circle(np.ones_like(image), np.int32(corner).tolist(), 45, (0.55,) * 3, -1)
    assert read_photo(encoded(np.uint8(image * cv2.blur(shadow, (25, 25))))).chip is None


@pytest.mark.parametrize("sheen", [(0.5, 0.43, 0.37), (0.7, 0.6, 0.5), (0.9, 0.75, 0.6)])
def test_the_blocks_bluish_sheen_does_not_stand_in_for_the_vortex_beside_it(sheen):
    centre = straighten(table(14).image, table(14).views[0], 6.9, 2.2, 80) / table(14).floors[6, 6]
    corner = np.array([[118, 20], [156, 20], [137, 52]])
    cv2.fillConvexPoly(centre, corner, sheen)
    cv2.circle(centre, (137, 30), 6, np.multiply(sheen, 1.6).tolist(), -1)
    assert "vortex" in find_chip(centre)
