"""What is read from pictures of boards, and what is refused."""

import re
from dataclasses import replace

import cv2
import numpy as np
import pytest
from scenes import Scene, dealt, encoded, standard_image, wood
from support import outside

from benchmarks.photo_scenes import clear, pieces_of, read_labels
from benchmarks.photos import CHANGES, changed, marks, scenes
from ricochet_solver import Board, PuzzleError
from ricochet_solver.model.tiles import all_tiles
from ricochet_solver.photo import grid, read_photo
from ricochet_solver.photo.images import floor_colours


def cells(reading):
    """The robots, which must be beyond doubt."""
    assert reading.doubts == ()
    return reading.robots


@pytest.mark.parametrize("seed", range(17))
def test_a_drawn_board_is_read_whole(seed):
    scene = dealt(seed)
    reading = read_photo(scene.jpeg())
    # The drawn silver robot is matt, so it may be in doubt as a marker. Its cell is then offered.
    cells_of = {name: [cell] for name, cell in reading.robots.items()}
    cells_of |= {it.subject: it.cells for it in reading.doubts if it.subject in scene.robots}
    assert (reading.tiles, cells_of) == (scene.tiles, {k: [at] for k, at in scene.robots.items()})
    assert reading.chip == scene.chip
    assert np.abs(reading.corners - scene.corners).max() < 6


def test_the_drawn_boards_have_every_tile_in_every_corner_and_every_chip():
    scenes = [dealt(seed) for seed in range(17)]
    laid = {place for scene in scenes for place in enumerate(scene.tiles)}
    assert (len(laid), len({scene.chip for scene in scenes})) == (4 * len(all_tiles()), 17)


@pytest.mark.parametrize("number", range(1, 25))
def test_a_real_photo_is_read_as_it_is_labelled(number):
    folder = outside("photos" if number < 20 else "photos-2")
    label = next(it for it in read_labels(folder) if int(it["file"][:2]) == number)
    reading = read_photo(label["path"].read_bytes())
    assert list(reading.tiles) == label["tiles"]
    assert reading.robots == {name: tuple(cell) for name, cell in label["robots"].items()}
    assert reading.chip == label["chip"]
    # In photo 22, yellow stands almost on the line between two cells, so it may be in doubt.
    assert {doubt.subject for doubt in reading.doubts} <= ({"yellow"} if number == 22 else set())


def test_a_web_games_screenshot_with_the_walls_of_our_tiles_is_refused():
    reading = read_photo((outside("photos-2") / "screenshot.png").read_bytes())
    assert "the walls are those of tiles 3D 2D 4D 1D, but the diagonal on" in reading.refusal


def test_scenes_made_from_real_photos_are_never_wrong_in_silence():
    labels = read_labels(outside("photos")) + read_labels(outside("photos-2"))
    tables = [clear(label) for label in labels if label["file"][:2] in ("13", "18", "22", "23")]
    found = [
        marks(read_photo(data), it) for data, it in scenes(tables[1:], pieces_of(tables), range(9))
    ]
    assert not any(it.get("wrong in silence") for it in found)
    assert sum(it["no correction"] for it in found) >= 7


def test_robots_keep_their_names_in_a_small_picture_with_256_colours():
    label = read_labels(outside("photos"))[10]
    data, _ = changed(label, *CHANGES["500 pixels, 256 colours by median cut"])
    assert marks(read_photo(data), label)["no correction"]


SCENES = {
    "tall at an angle": Scene(tilt=40, tallness=1.7),
    "touching": Scene(
        robots={"red": (3, 4), "green": (4, 4), "blue": (5, 4), "yellow": (4, 5)}, tilt=30
    ),
    "in the corners": Scene(
        robots={"red": (0, 0), "green": (0, 15), "blue": (15, 0), "yellow": (15, 15)}
    ),
    "on their own targets": Scene(
        robots={"red": (1, 4), "green": (2, 1), "blue": (6, 3), "yellow": (3, 6)}
    ),
    "away from their markers": Scene(
        markers={
            "red": (9, 3),
            "green": (3, 9),
            "blue": (13, 8),
            "yellow": (10, 12),
            "silver": (5, 5),
        }
    ),
    "on their markers": Scene(markers=Scene().robots),
    "in line with a marker of their colour": Scene(markers={"red": (1, 3), "blue": (5, 12)}),
    "far off": Scene(distance=60, size=(2000, 1600)),
}


@pytest.mark.parametrize("name", SCENES)
def test_robots_are_placed_by_their_bases(name):
    assert cells(read_photo(SCENES[name].jpeg())) == SCENES[name].robots


def test_at_a_steep_angle_the_only_doubt_is_what_the_robots_hide():
    scene = Scene(tilt=48, tallness=1.7)
    reading = read_photo(scene.jpeg())
    behind = {(row - 1, column) for row, column in scene.robots.values()}
    assert reading.robots == scene.robots
    assert all(it.subject == "silver" and set(it.cells) <= behind for it in reading.doubts)


@pytest.mark.parametrize(("paint", "cell"), [("silver", (2, 1)), ("black", (10, 3))])
def test_the_fifth_robot_is_silver_whatever_its_paint_and_on_a_target_too(paint, cell):
    scene = Scene(robots=Scene().robots | {paint: cell})
    assert cells(read_photo(scene.jpeg())) == Scene().robots | {"silver": cell}


@pytest.mark.parametrize("sand", [0.1, 0.55])
@pytest.mark.parametrize(("foot", "tilt"), [((7.5, 7.5), 18), ((7.1, 7.1), 40), ((4, 9), 28)])
def test_an_hourglass_is_no_robot_wherever_its_sand_is(foot, tilt, sand):
    scene = Scene(hourglass=foot, sand=sand, tilt=tilt, chip=None)
    assert cells(read_photo(scene.jpeg())) == scene.robots


@pytest.mark.parametrize(
    "others",
    [
        {"chip": None, "hourglass": (7.5, 7.9)},
        {"chip": "red circle"},
        {"hourglass": (6, 7.85), "tilt": 4},
    ],
)
def test_the_black_robot_is_not_lost_beside_a_chip_or_the_hourglass(others):
    scene = Scene(robots=Scene().robots | {"black": (6, 7)}, **others)
    reading = read_photo(scene.jpeg())
    offered = [cell for doubt in reading.doubts for cell in doubt.cells]
    assert (6, 7) in [reading.robots.get("silver"), *offered]


def test_the_floor_keeps_its_hue_at_the_edge_of_a_shadow():
    flat = np.full((16, 16, 3), 200, np.float32)
    flat.reshape(-1, 3)[: 8 * 16 + 8] = 100
    flat[9, 8] = 40, 220, 220  # A yellow marker.
    blue, _, red = floor_colours(flat, 1)[8, 8]
    assert blue == pytest.approx(red)


def test_start_markers_are_not_robots_and_a_bare_block_has_no_chip():
    reading = read_photo(Scene(robots={}, markers=Scene().robots, chip=None).jpeg())
    assert (reading.tiles, reading.robots, reading.chip) == (Scene.tiles, {}, None)


def test_a_washed_out_picture_is_read():
    reading = read_photo(encoded(np.uint8(160 + standard_image() * 0.35)))
    assert (cells(reading), reading.chip) == (Scene().robots, Scene.chip)


def test_a_hard_shadow_is_not_a_robot():
    image = standard_image()
    shadow = cv2.line(np.ones(image.shape, np.float32), (200, 100), (750, 700), (0.5,) * 3, 30)
    reading = read_photo(encoded(np.uint8(image * cv2.blur(shadow, (5, 5)))))
    assert reading.robots == Scene().robots


def test_a_robot_between_two_cells_may_be_on_either():
    (doubt,) = read_photo(Scene(robots=Scene().robots | {"red": (10, 2.5)}).jpeg()).doubts
    assert (doubt.subject, sorted(doubt.readings)) == ("red", [(10, 2), (10, 3)])


def test_the_corner_nearest_the_top_left_is_the_first_cell():
    reading = read_photo(encoded(np.rot90(standard_image())))
    assert reading.tiles == (*Scene.tiles[1:], Scene.tiles[0])
    assert reading.robots["red"] == (12, 2)


def test_the_straightened_picture_shows_just_the_cells():
    reading = read_photo(encoded(standard_image()))
    image = cv2.imdecode(np.frombuffer(reading.straightened, np.uint8), cv2.IMREAD_COLOR)
    blue, _, red = cv2.resize(image, (16, 16), interpolation=cv2.INTER_AREA).astype(int).T
    assert np.unravel_index((blue - red).T.argmax(), (16, 16)) == Scene().robots["blue"]


def other_things():
    rng = np.random.default_rng(0)
    squares = np.kron(np.indices((18, 22)).sum(axis=0) % 2, np.full((30, 30), 200))
    return {
        "a dot": np.zeros((1, 1), np.uint8),
        "a strip": rng.integers(0, 255, (3, 3000), np.uint8),
        "a blank": np.full((480, 640), 255, np.uint8),
        "a table": wood((640, 480), rng),
        "a chequered cloth": np.uint8(squares),
        "a crossword": np.uint8(
            np.kron(rng.random((16, 16)) > 0.2, np.pad(np.full((28, 28), 250), 1))
        ),
    }


@pytest.mark.parametrize("name", other_things())
def test_another_thing_is_not_a_board_but_has_corners_to_drag(name):
    image = other_things()[name]
    reading = read_photo(encoded(image, ".png"))
    assert reading.refusal.startswith("found no Ricochet Robots board")
    assert (reading.size, len(reading.corners), reading.tiles) == (image.shape[1::-1], 4, ())


def test_a_tile_under_clutter_is_not_guessed():
    image = standard_image().copy()
    clutter = np.random.default_rng(0).integers(0, 255, (40, 50, 3), np.uint8)
    image[400:, 500:] = cv2.resize(clutter, (500, 400))
    assert "at the bottom right:" in read_photo(encoded(image)).refusal


def test_a_board_in_a_mirror_is_refused():
    assert read_photo(encoded(standard_image()[:, ::-1])).refusal


def test_a_tile_with_one_wall_elsewhere_is_not_taken_for_ours():
    ours = Board(16, 16, tiles=Scene.tiles)
    walls = [(0, 5, "right") if wall == (0, 1, "right") else wall for wall in ours.walls]
    scene = Scene(board=ours.replace(walls=walls))
    reading = read_photo(scene.jpeg())
    assert "none of the game's tiles matches well at the top left:" in reading.refusal
    assert (reading.tiles, reading.robots) == ((), {})
    assert np.abs(reading.corners - scene.corners).max() < 6


def other_prints():
    plain, slanted = (Board(16, 16, tiles=(first, *Scene.tiles[1:])) for first in ("1A", "1D"))
    (row, column, slant, colour), *others = slanted.diagonals
    flipped, recoloured = "/\\".replace(slant, ""), "red" if colour == "blue" else "blue"
    targets = dict(plain.targets)
    targets["red circle"], targets["blue circle"] = targets["blue circle"], targets["red circle"]
    return {
        "the diagonal on .* is not there": slanted.replace(diagonals=others),
        "no such diagonal|is not there": slanted.replace(
            diagonals=[(row, column, flipped, colour), *others]
        ),
        "the diagonal on .* has another colour": slanted.replace(
            diagonals=[(row, column, slant, recoloured), *others]
        ),
        "no such diagonal as that on 11,9": plain.replace(diagonals=[(11, 9, "/", "red")]),
        "circle on .* has another colour": plain.replace(targets=targets),
        "on .* is not there": plain.replace(targets={}),
    }


@pytest.mark.parametrize("fault", other_prints())
def test_our_walls_with_other_print_are_refused(fault):
    assert re.search(fault, read_photo(Scene(board=other_prints()[fault]).jpeg()).refusal)


def test_a_hand_over_the_board_may_hide_the_fifth_robot():
    image = standard_image().copy()
    middle = np.int32(Scene().see([6, 10.5])).tolist()
    cv2.ellipse(image, middle, (62, 30), 0, 0, 360, (95, 125, 185), -1)
    reading = read_photo(encoded(image))
    (doubt,) = reading.doubts
    assert (doubt.subject, {None, (10, 5), (10, 6)} <= set(doubt.readings)) == ("silver", True)


def test_the_table_between_four_tiles_is_no_chip():
    assert read_photo(Scene(robots={}, has_block=False, gap=0.5).jpeg()).chip is None


def test_rough_corners_in_any_order_find_a_board_that_the_search_missed(monkeypatch):
    monkeypatch.setattr(grid, "_seeds", lambda texture: [])
    scene = Scene(tilt=35)
    data = scene.jpeg()
    assert read_photo(data).refusal
    dragged = scene.corners + np.array([[9, -7], [-8, 10], [12, 6], [-10, -9]])
    reading = read_photo(data, dragged[[2, 0, 3, 1]].tolist())
    assert (reading.tiles, cells(reading)) == (scene.tiles, scene.robots)


def test_corners_choose_between_two_boards():
    scenes = [Scene(), replace(Scene(), tiles=("4B", "3A", "2D", "1C"))]
    both = encoded(np.hstack([scene.image() for scene in scenes]))
    for left, scene in zip((0, 1000), scenes, strict=True):
        assert read_photo(both, (scene.corners + np.array([left, 0])).tolist()).tiles == scene.tiles


@pytest.mark.parametrize(
    "corners",
    [
        [],
        "abcd",
        [[0, 0], [300, 0], [300, 300], [0]],
        [[0, 0], [300, 0], [300, 300], [0, float("nan")]],
        [[0, 0], [300, 0], [300, 300], [0, 10**400]],
        [[5, 5]] * 4,
        [[0, 0], [300, 0], [100, 100], [0, 300]],
    ],
)
def test_corners_that_make_no_board_are_an_error(corners):
    with pytest.raises(PuzzleError, match="corners must be"):
        read_photo(encoded(np.zeros((400, 400), np.uint8)), corners)
