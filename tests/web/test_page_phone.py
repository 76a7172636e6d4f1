"""The page on a small phone, upright and on its side."""

import itertools

import pytest
from playwright.sync_api import expect
from support import boards
from web_support import GAME, SHORT, begin, eventually

from ricochet_solver import Puzzle, solve

SIZES = {"upright": {"width": 360, "height": 640}, "on_its_side": {"width": 640, "height": 360}}
IS_IN_SIGHT = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]]
    .every((point) => element.contains(document.elementFromPoint(...point)));
}"""
BOXES = "(all) => all.map((it) => it.getBoundingClientRect().toJSON())"
MANY = Puzzle(128, 128, {str(n): (4 * n - 2, 3 * n) for n in range(1, 33)}, (127, 0), "1")


def has_in_sight(person, *things):
    """Each is a button's name, or an element. Nothing has been scrolled to reach it."""
    for thing in (person.page.locator("#board"), *things):
        element = person.button(thing) if isinstance(thing, str) else thing
        eventually(lambda element=element: element.evaluate(IS_IN_SIGHT))


@pytest.mark.parametrize("size", SIZES)
def test_the_board_the_hint_and_the_next_steps_button_are_all_in_sight(on_phone, size):
    on_phone.page.set_viewport_size(SIZES[size])
    on_phone.opens(GAME.replace(robots={**GAME.robots, "silver": (0, 0)}))
    has_in_sight(
        on_phone, "Silver", "Move right", "How many moves?", on_phone.page.locator(".intro")
    )
    on_phone.sees("Swipe a robot: it slides until it hits something.")
    for offer in "Which robots?", "The next move?", "All the moves?":
        on_phone.keys("H")
        has_in_sight(on_phone, offer, on_phone.page.locator(".hint"), "Move right")
    on_phone.opens(SHORT)
    on_phone.sees("Get red to the square")
    on_phone.moves(solve(SHORT).moves)
    has_in_sight(on_phone, "Next target")
    on_phone.presses("See the best")
    has_in_sight(on_phone, "Next move")
    on_phone.presses("Board")
    has_in_sight(on_phone, "Solve it")
    on_phone.presses("Game night")
    for name in "ABCDEF":
        on_phone.types("New player", name)
    has_in_sight(on_phone, "Start the game")
    on_phone.presses("Start the game")
    has_in_sight(on_phone, "Draw a chip")
    on_phone.presses("Red square")
    on_phone.types("F's bid", "3")
    has_in_sight(on_phone, "End the bidding", on_phone.page.get_by_role("timer"))
    on_phone.presses("End the bidding")
    has_in_sight(on_phone, "Move right", "F gives up")
    on_phone.moves(solve(SHORT).moves)
    has_in_sight(on_phone, "Draw a chip")


def test_a_double_tap_does_one_thing(on_phone):
    def taps_twice(x, y):
        for _ in range(2):
            on_phone.page.touchscreen.tap(x, y)
        on_phone.page.clock.run_for(500)

    def middle_of(name):
        box = on_phone.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    on_phone.page.clock.install(time=0)
    begin(on_phone, "Ada", "Ben")
    on_phone.presses("Red square")
    on_phone.sees("Round 1")
    on_phone.page.clock.pause_at(3600)
    taps_twice(*middle_of("Start the minute"))
    on_phone.sees("End the round")
    on_phone.page.clock.resume()
    on_phone.presses("Board", "Robots")
    on_phone.page.clock.pause_at(7200)
    at = on_phone.pixel(2, 2)
    taps_twice(at["x"], at["y"])
    assert on_phone.puzzle().robots == {**GAME.robots, "red": (2, 2)}


def test_a_large_board_is_zoomed_and_pushed_about_and_its_32_robots_are_told_apart(on_phone):
    def cells_in_view():
        box = on_phone.page.locator("#board").get_attribute("viewBox")
        return [round(float(number) / 40) for number in box.split()]

    on_phone.opens(MANY)
    robots = on_phone.page.locator("#robots .robot")
    assert robots.all_text_contents() == [*MANY.robots]
    assert len({*robots.evaluate_all("(all) => all.map((it) => it.style.cssText)")}) == 32
    assert robots.first.bounding_box()["width"] > 11
    on_phone.swipes(MANY.robots["20"], "left", cells=12)
    on_phone.sees_robot("robot 20", (78, 0))
    on_phone.presses("Zoom in")
    assert cells_in_view() == [0, 70, 16, 16]
    on_phone.drags((74, 10), (72, 4))
    assert cells_in_view() == [6, 72, 16, 16]
    on_phone.presses("Robot 32", "Move up")
    on_phone.sees_robot("robot 32", (0, 96))
    assert cells_in_view() == [88, 0, 16, 16]
    session = on_phone.page.context.new_cdp_session(on_phone.page)
    for kind, gap in ("Start", 100), ("Move", 50), ("End", None):
        points = [{"x": 180 + side * gap, "y": 250} for side in (-1, 1)] if gap else []
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    eventually(lambda: cells_in_view()[2] in (32, 33))
    on_phone.sees("2 moves")
    on_phone.presses("Board", "Robots", "Add a robot")
    on_phone.sees("A board takes at most 32 robots.")
    on_phone.presses("Remove robot 1")
    on_phone.sees("Robot 1 has a target")


def test_the_numbers_of_moves_never_overlap(on_phone):
    crowded = boards("hard")[1]
    for puzzle, count in (SHORT, 15), (crowded, 25):
        on_phone.opens(puzzle)
        assert on_phone.puzzle() == puzzle
        if puzzle is SHORT:
            on_phone.keys(*["ArrowDown", "ArrowUp"] * 6, "ArrowDown", "ArrowLeft", "ArrowUp")
        else:
            on_phone.keys("Space")
        expect(on_phone.page.locator(".path rect")).to_have_count(count)
        for a, b in itertools.combinations(
            on_phone.page.locator(".path rect").evaluate_all(BOXES), 2
        ):
            assert (
                max(
                    a["left"] - b["right"],
                    b["left"] - a["right"],
                    a["top"] - b["bottom"],
                    b["top"] - a["bottom"],
                )
                >= 0
            )
