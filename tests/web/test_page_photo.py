"""Reading a photo on the page, with boards that are rendered."""

import base64
import struct
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from photo.scenes import Scene, encoded, standard_image
from playwright.sync_api import expect
from site_support import MODE, local_only
from support import ricochet
from web_support import GAME, command

from ricochet_solver import Board
from ricochet_solver.photo import read_photo
from ricochet_solver.photo.reading import CHIP, Doubt

ROBOTS = Scene().robots
BOARD = Board(16, 16, tiles=Scene.tiles)
SEND = """([kind, text]) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], "untyped"));
    const event = kind === "drop" ? new DragEvent(kind, {dataTransfer: data})
        : new ClipboardEvent(kind, {clipboardData: data});
    dispatchEvent(event);
}"""
reads_photos = local_only("reading photos, which the site cannot do")


@cache
def picture(chip=Scene.chip):
    return Scene(chip=chip).jpeg()


reading_of = cache(read_photo)


@pytest.fixture(autouse=True)
def _each_picture_is_read_once(monkeypatch):
    monkeypatch.setattr("ricochet_solver.web.api.read_photo", reading_of)


def photographs(person, data, button="Photo"):
    with person.page.expect_file_chooser() as chooser:
        person.presses(button)
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files({"name": "board.jpg", "mimeType": "image/jpeg", "buffer": data})
    person.board = "#seen"


def confirmed(person):
    expect(person.page.locator("dialog")).to_be_hidden()
    puzzle = person.puzzle()
    assert puzzle.board == BOARD
    return puzzle


def tabs_to(person, name):
    for _ in range(60):
        if person.button(name).evaluate("it => it === document.activeElement"):
            return
        person.keys("Tab")
    raise AssertionError(f"the keyboard does not reach {name}")


@reads_photos
def test_corrections_outlast_a_stray_tap_and_closing_can_be_undone(on_phone):
    on_phone.opens(GAME)
    photographs(on_phone, picture())
    on_phone.drags(ROBOTS["red"], (1, 1))
    on_phone.page.touchscreen.tap(2, 2)
    on_phone.presses("Close", "Go back")
    on_phone.sees_robot("red", (1, 1))


@reads_photos
def test_a_photo_is_corrected_by_hand_and_changes_nothing_until_it_is_confirmed(on_phone):
    before = GAME.replace(rule="plain")
    on_phone.opens(before)
    photographs(on_phone, picture())
    on_phone.sees("Get blue to the triangle. Is it as on your table?")
    on_phone.finds_it_accessible()
    on_phone.drags(ROBOTS["red"], (7, 7))  # a block
    on_phone.drags(ROBOTS["red"], (3, 3))
    on_phone.sees_robot("red", (3, 3))
    on_phone.presses("Add silver")
    on_phone.taps((0, 15), BOARD.targets["green circle"])
    on_phone.presses("Green", "Remove green")
    on_phone.sees("The target needs green")
    expect(on_phone.button("Solve it")).to_be_disabled()
    on_phone.taps(BOARD.targets["red square"])
    assert on_phone.puzzle() == before
    on_phone.presses("Play it")
    puzzle = confirmed(on_phone)
    assert puzzle.robots == {"red": (3, 3), "blue": (5, 11), "yellow": (14, 14), "silver": (0, 15)}
    assert (puzzle.target, puzzle.lead, puzzle.rule) == (BOARD.targets["red square"], "red", "turn")


@reads_photos
def test_a_refused_photo_is_read_again_within_corners_that_are_dragged(on_phone, monkeypatch):
    def needing_corners(data, corners):
        asked.append(corners)
        return read_photo(data, corners) if corners else refused

    asked, refused = [], read_photo(encoded(np.zeros(Scene.size[::-1], np.uint8)))
    monkeypatch.setattr("ricochet_solver.web.api.read_photo", needing_corners)
    on_phone.opens(GAME)
    photographs(on_phone, picture())
    on_phone.sees("Found no Ricochet Robots board")
    on_phone.finds_it_accessible()
    box = on_phone.page.get_by_alt_text("The photo").bounding_box()
    scale = box["width"] / Scene.size[0]
    for ends in zip(refused.corners, Scene().corners, strict=True):
        on_phone.drags_pixels(
            *({"x": box["x"] + x * scale, "y": box["y"] + y * scale} for x, y in ends)
        )
    on_phone.presses("Read again", "Solve it")
    assert np.abs(asked[-1] - Scene().corners).max() < 6
    assert confirmed(on_phone).robots == ROBOTS
    on_phone.sees("Best: ")


@reads_photos
def test_one_tap_settles_each_doubt(on_phone, monkeypatch):
    swapped = ROBOTS["red"], ROBOTS["green"]
    doubts = (
        Doubt("red", swapped),
        Doubt("green", swapped[::-1]),
        Doubt("yellow", ()),
        Doubt("silver", (None, (10, 3), (0, 9))),
        Doubt(CHIP, ("blue triangle", "blue square")),
    )
    robots = {name: ROBOTS[name] for name in ("red", "green", "blue")}
    reading = replace(reading_of(picture(), None), robots=robots, doubts=doubts)
    monkeypatch.setattr("ricochet_solver.web.api.read_photo", lambda data, corners: reading)
    on_phone.opens(GAME)
    photographs(on_phone, picture())
    marks = on_phone.page.locator("#seen .doubt")
    expect(marks).to_have_count(6)
    on_phone.finds_it_accessible()
    on_phone.taps(ROBOTS["green"])  # The question is where red is.
    expect(marks).to_have_count(4)
    on_phone.sees("Not found: yellow. Tap its cell.")
    for cell, left in ((14, 14), 4), ((0, 9), 2), (BOARD.targets["blue square"], 0):
        on_phone.taps(cell)
        expect(marks).to_have_count(left)
    on_phone.sees("Get blue to the square. Is it as on your table?")
    on_phone.presses("Play it")
    robots = ROBOTS | {"red": swapped[1], "green": swapped[0], "silver": (0, 9)}
    assert confirmed(on_phone).robots == robots


@reads_photos
def test_doubts_are_marked_and_settled_by_keyboard_alone(person, monkeypatch):
    def doubting(data, corners):
        asked.append(corners)
        return replace(reading, robots=robots, chip="red square", doubts=doubts)

    asked, reading = [], reading_of(picture(), None)
    robots = {"red": (7, 6), "green": (7, 9), "blue": (0, 0)}
    doubts = Doubt("red", ((7, 6), (6, 6))), Doubt("yellow", ()), Doubt(CHIP, ("red square", None))
    monkeypatch.setattr("ricochet_solver.web.api.read_photo", doubting)
    person.opens(GAME)
    tabs_to(person, "Photo")
    with person.page.expect_file_chooser() as chooser:
        person.keys("Enter")
    chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture()})
    person.sees("Is red on a cell marked “?”?")
    tabs_to(person, "Corners")
    person.keys("Enter")
    person.page.locator(".handle").first.wait_for()
    person.keys("Tab", "Tab", "ArrowRight", "Shift+ArrowDown")
    tabs_to(person, "Read again")
    person.keys("Enter")
    expect(person.page.locator("#seen .doubt")).to_have_count(3)
    assert np.allclose(np.subtract(asked[-1], reading.corners), [(10, 50), (0, 0), (0, 0), (0, 0)])
    steps = ("Red", "ArrowRight"), ("No yellow robot",), ("Blue", "ArrowUp", "Delete"), ("Vortex",)
    for name, *keys in steps:
        tabs_to(person, name)
        person.keys("Enter", *keys)
    expect(person.page.locator("#seen .doubt")).to_have_count(0)
    tabs_to(person, "Play it")
    person.keys("Enter")
    puzzle = confirmed(person)
    assert (dict(puzzle.robots), puzzle.lead) == ({"red": (7, 10), "green": (7, 9)}, None)


@reads_photos
def test_a_phones_large_and_sideways_photo_gets_through_after_a_damaged_one(person, tmp_path):
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    data = encoded(cv2.resize(np.rot90(standard_image()), (3200, 4000)))
    data = data[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + data[2:]
    (tmp_path / "large.jpg").write_bytes(data.ljust(20 << 20, b"\0"))  # some append a video
    person.opens(GAME)
    photographs(person, data[:5000])
    person.sees("The JPEG picture is damaged or cut short")
    photographs(person, picture(None), "Another photo")
    person.sees("No chip was read")
    person.presses("Close", "Open")
    person.page.get_by_label("Choose a file").set_input_files(tmp_path / "large.jpg")
    person.sees("Get blue to the triangle")
    person.sees_robot("green", ROBOTS["green"])
    person.presses("Corners")
    expect(person.page.get_by_alt_text("The photo")).to_have_js_property("naturalWidth", 4000)


@reads_photos
def test_the_camera_button_and_its_dialog_fit_a_phone_on_its_side(person):
    person.page.set_viewport_size({"width": 640, "height": 360})
    person.opens(GAME)
    photographs(person, picture())
    expect(person.page.locator("#seen")).to_be_in_viewport(ratio=1)
    person.finds_it_accessible()


@reads_photos
def test_a_picture_can_be_dropped_or_pasted_even_without_its_type(person):
    person.opens(GAME)
    person.page.evaluate(SEND, ["drop", base64.b64encode(picture(None)).decode()])
    person.sees("No chip was read: pick the target")
    expect(person.button("Play it")).to_be_disabled()
    person.page.evaluate(SEND, ["paste", base64.b64encode(picture()).decode()])
    person.sees("Get blue to the triangle")


def test_without_the_extra_the_button_says_how_to_get_it(on_phone, monkeypatch):
    monkeypatch.setattr("ricochet_solver.web.api.find_spec", lambda name: None)
    on_phone.opens(GAME)
    on_phone.presses("Photo")
    on_phone.sees("This site cannot read photos" if MODE else "needs an extra")
    on_phone.sees('pip install ".[photo]"')
    on_phone.finds_it_accessible()


@reads_photos
def test_the_command_shows_a_photo_without_a_chip_for_confirming(person, tmp_path):
    path = tmp_path / "board.jpg"
    path.write_bytes(picture(None))
    with command(path, "--robot", "red@0,1", "--no-rebound") as process:
        person.opens(url=process.url)
        person.sees("No chip was read")
        person.presses("Red circle", "Play it")
        puzzle = confirmed(person)
    assert (puzzle.robots, puzzle.rebound, puzzle.rule) == (ROBOTS | {"red": (0, 1)}, False, "turn")
    path.write_bytes(picture()[:5000])
    status, output, errors = ricochet("play", "--no-browser", path)
    assert (status, output, "board.jpg: the JPEG picture is damaged" in errors) == (2, "", True)


@reads_photos
def test_the_page_says_what_it_chose_for_the_commands_bare_grid_or_piped_photo(person, tmp_path):
    (tmp_path / "bare.txt").write_text("X...\n..W.\n....\n")
    (tmp_path / "board.jpg").write_bytes(picture(None))
    with command(tmp_path / "bare.txt") as process:
        person.opens(url=process.url)
        person.sees("the page gave the target to 'red'")
    with (tmp_path / "board.jpg").open("rb") as file, command("-", stdin=file) as process:
        person.opens(url=process.url)
        person.sees("Read from a photo; the page chose the target itself")
        assert confirmed(person).robots == ROBOTS
