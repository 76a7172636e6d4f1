"""Entering, building, opening and sharing a board, in the browser."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from support import ROOT, SAMPLE
from web_support import GAME, SHORT, eventually

from ricochet_solver import Puzzle, draw, dumps, load, parse, solve
from ricochet_solver.formats import written_formats

TABLE = next(load(ROOT / "docs" / "table.json")).replace(rule="turn")


def test_a_real_board_takes_nine_taps_and_gets_the_rulebooks_rule(on_phone):
    on_phone.opens(GAME.replace(rule="plain"))
    on_phone.presses("Board")
    on_phone.finds_it_accessible()
    on_phone.presses(*(re.compile(f"^{tile} has") for tile in TABLE.board.tiles))
    on_phone.sees("Tap the cell where red stands")
    on_phone.taps(*TABLE.robots.values())
    on_phone.sees("Tap the target")
    on_phone.taps(TABLE.target)
    assert on_phone.puzzle() == TABLE
    on_phone.finds_it_accessible()
    on_phone.drags((4, 9), (1, 1))
    on_phone.sees_robot("green", (1, 1))
    on_phone.presses("Undo the last change")
    assert on_phone.puzzle() == TABLE
    on_phone.presses("Solve it")
    on_phone.sees("Best: 13 moves")


def test_the_board_turns_with_the_moves_made_on_it(person):
    tiles = ["1D", "2B", "3D", "4A"]
    puzzle = Puzzle(16, 16, GAME.robots, (3, 3), "red", tiles=tiles, also={"blue": (0, 1)})
    person.opens(puzzle)
    person.presses("Turn the board right")
    turned = person.puzzle()
    assert turned.board == puzzle.replace(tiles=[tiles[3], *tiles[:3]]).board
    assert (turned.robots["red"], turned.target, turned.also) == (
        (8, 2),
        (3, 12),
        {"blue": (1, 15)},
    )
    person.opens(SHORT)
    person.sees_robot("red", (13, 8))
    person.keys("ArrowDown", "ArrowLeft", "[")
    assert person.puzzle().robots["red"] == (7, 13)
    person.keys("ArrowLeft")
    person.sees("Solved in 3 moves")


def test_the_free_editor_sets_every_part_of_a_puzzle(on_phone):
    on_phone.opens(Puzzle(9, 9, {"red": (0, 0), "green": (8, 8)}, (0, 1), "red", blocks=[(1, 1)]))
    on_phone.presses("Board", "Build", "Clear all")
    on_phone.types("Columns", "6")
    on_phone.sees("The page had to find a new cell for green.")
    on_phone.types("Rows", "5")
    assert on_phone.puzzle().height == 5
    on_phone.taps((1, 1.4), (2.6, 3), (3, 0.4), (3, 0.6))  # the last takes a wall away again
    on_phone.presses("Block")
    on_phone.taps((0, 0))
    on_phone.sees("A robot or a target is there")
    on_phone.presses("Dismiss")
    on_phone.taps((2, 2))
    on_phone.presses("Diagonal")
    on_phone.field("Lets through").select_option("green")
    on_phone.taps((1, 4), (3, 1), (3, 1))
    on_phone.presses("Symbol")
    on_phone.field("Shape").select_option("hexagon")
    on_phone.taps((4, 5))
    on_phone.finds_it_accessible()
    on_phone.presses("Robots", "Add a robot", "Add a robot")
    on_phone.presses("Remove yellow", "Red")
    on_phone.taps((4, 0), (0, 5), (2, 0))
    on_phone.presses("Green hexagon")
    on_phone.field("A tap sets").select_option(label="A further target, for blue")
    on_phone.taps((0, 0))
    on_phone.presses("Rules")
    on_phone.page.get_by_label("The robot must turn").click()
    on_phone.page.get_by_label("No rebounds").click()
    on_phone.types("Most moves (empty for no limit)", "12")
    built = on_phone.puzzle()
    assert built.board.targets == {"green hexagon": (4, 5)}
    assert built == Puzzle(
        *(6, 5, {"red": (4, 0), "green": (0, 5), "blue": (2, 0)}, (4, 5), "green"),
        blocks=[(2, 2)],
        walls=[(1, 1, "right"), (2, 3, "down")],
        diagonals=[(1, 4, "/", "green"), (3, 1, "\\", "green")],
        also={"blue": (0, 0)},
        rule="turn",
        rebound=False,
        limit=12,
    )


def test_a_change_that_cannot_be_made_is_refused_in_the_pages_words(person):
    robots = {"red": (0, 0), "blue": (2, 0)}
    puzzle = Puzzle(5, 5, robots, (0, 3), "red", blocks=[(1, 1)], also={"blue": (4, 4)})
    person.opens(puzzle)
    person.presses("Board")
    person.drags((2, 0), (1, 1))
    person.sees("A robot cannot stand on a block.")
    person.presses("Build")
    for value, words in ("200", "from 1 to 128 rows and columns"), ("4", "further target of blue"):
        person.types("Rows", value)
        person.sees(words)
    person.presses("Target")
    for mode, cell, words in [
        ("A further target, for blue", (0, 3), "Two robots cannot end on the same cell."),
        ("Any cell, for blue", (3, 3), "A robot has one target"),
        ("Any cell, for red", (1, 1), "A target cannot lie on a block."),
    ]:
        person.field("A tap sets").select_option(label=mode)
        person.taps(cell)
        person.sees(words)
    person.presses("Rules")
    person.types("Most moves (empty for no limit)", "-1")
    person.sees("The limit is a whole number of moves")
    assert person.puzzle() == puzzle
    person.presses("Play")
    person.does_not_see("The limit is")


def test_a_board_is_edited_by_keyboard_alone(person):
    person.opens(Puzzle(4, 4, {"red": (3, 3)}, (0, 3), "red"))
    person.button("Board").press("Enter")
    person.button("Robots").press("Enter")
    person.keys("Shift+Tab", "Shift+Tab")
    expect(person.page.locator("#board")).to_be_focused()
    person.keys("ArrowDown", "Enter", "ArrowRight", "Shift+ArrowUp", "ArrowRight", "Enter")
    assert person.puzzle() == Puzzle(4, 4, {"red": (1, 0)}, (1, 2), "red", walls=[(1, 1, "up")])


def test_text_and_files_are_opened(on_phone):
    def paste(text):
        on_phone.field("Paste a game ID, a link or any puzzle").fill(text)
        on_phone.presses("Open the text")

    on_phone.opens(GAME)
    on_phone.presses("Open")
    paste("2 5 4 10\n.2...\n...W\nWWW..\n.X.1.")
    on_phone.sees("Line 3: ")
    on_phone.finds_it_accessible()
    paste(dumps(TABLE, "picture"))
    eventually(lambda: on_phone.puzzle() == TABLE)
    on_phone.presses("Open")
    expect(on_phone.field("Paste a game ID, a link or any puzzle")).to_have_value("")
    on_phone.page.get_by_label("Choose a file").set_input_files(ROOT / "docs" / "samples.txt")
    on_phone.presses("Puzzle 1")
    assert on_phone.puzzle() == parse(SAMPLE)
    on_phone.presses("Open", GAME.name)
    assert on_phone.puzzle() == GAME


def test_a_position_leaves_as_a_link_in_every_format_and_as_a_picture(person):
    def downloaded():
        with person.page.expect_download() as download:
            person.presses("Download")
        return Path(download.value.path()).read_text(encoding="utf-8").strip()

    person.opens(SHORT)
    person.moves(solve(SHORT).moves)
    person.presses("Share")
    expect(person.field("Game ID")).to_have_value(dumps(SHORT, "id"))
    assert parse(downloaded()) == SHORT
    person.finds_it_accessible()
    options = person.field("Format").locator("option")
    assert [it.get_attribute("value") for it in options.all()] == [*written_formats(), "svg"]
    person.field("Format").select_option("contest")
    person.sees("The contest format cannot hold thin walls")
    person.field("Format").select_option("svg")
    assert downloaded() == draw(SHORT, solve(SHORT).moves).strip()
    link = person.field("Link").input_value()
    person.presses("Copy the link", "Close")
    person.opens(url=f"{person.url}#{GAME.name}")
    eventually(lambda: person.puzzle() == GAME)
    person.keys("Control+v")
    eventually(lambda: person.puzzle() == SHORT)
    person.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    person.page.goto("about:blank")
    person.opens(url=link)
    assert person.puzzle() == SHORT


def test_names_stay_text(person):
    name = "<img src=x onerror=1>"
    robots = {name: (0, 0), "__proto__": (1, 1)}
    puzzle = Puzzle(3, 3, robots, (0, 2), name, name=name, targets={f"{name} circle": (2, 2)})
    person.opens(puzzle)
    person.sees("Get <img src=x")
    person.presses("Turn the board left", "Turn the board right", "Game night")
    assert person.puzzle() == puzzle
    person.types("New player", name)
    person.sees(name)
    expect(person.page.locator("img")).to_have_count(1)  # the logo


def test_settings_are_kept(person):
    person.opens(SHORT)
    expect(person.page.locator("#board .idle")).to_have_count(16)
    person.presses("Settings", "Dark")
    person.page.get_by_label("Show every printed target").uncheck()
    person.page.get_by_label("Solve without being asked").check()
    person.finds_it_accessible()
    person.keys("Escape")
    person.reloads()
    expect(person.page.locator("html")).to_have_css("color-scheme", "dark")
    expect(person.page.locator("#board .idle")).to_have_count(0)
    person.presses("Solve")
    person.sees("Best: 3 moves")


def test_a_browser_shrinks_an_svg_drawing_and_leaves_no_gap(person):
    svg = draw(GAME)
    width, height = (int(ElementTree.fromstring(svg).get(key)) for key in ("width", "height"))
    person.page.set_content(f'<div style="width:300px">{svg}</div>')
    box = person.page.locator("svg").bounding_box()
    assert (box["width"], box["height"]) == pytest.approx((300, 300 * height / width), abs=1)
