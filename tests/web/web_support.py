"""A server to test, and a person at the page."""

import json
import os
import re
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from site_support import HOLD, MODE
from support import CASES, COMMAND, ROOT

from ricochet_solver import parse
from ricochet_solver.web.api import entry
from ricochet_solver.web.links import read_link, write_link
from ricochet_solver.web.server import LOOPBACK, Server, listen

PATIENCE = 60  # seconds: only a failure waits this long
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async (rules) => {
  const options = {resultTypes: ["violations"], preload: false, ...(rules && {runOnly: rules})};
  return (await axe.run(options)).violations;
}"""
RELEASED = CASES / "released" / "1.1.0"
GAME = parse("4235+40+D8AD65BB+63")  # 10 moves, of 4 kinds
SHORT = GAME.replace(target=(11, 5), name=None)  # red down, left, up, to the red square
# Green slides straight on to the target, which takes 3 moves under the turn rule.
IN_LINE = parse("1647+41+18698AA2+6D").replace(rule="plain", name=None)
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


def released_storage(name):
    """What release 1.1.0 left in a browser's `localStorage`."""
    return json.loads((RELEASED / "browser" / f"{name}.json").read_text(encoding="utf-8"))


def lacking(reason):
    is_required = os.environ.get("CI") or os.environ.get("RICOCHET_BROWSER") == "require"
    (pytest.fail if is_required else pytest.skip)(reason)


def eventually(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def serving(*puzzles, token=None, port=0, rule=None):
    """A server on a thread, so that a test can see its searches."""
    server = Server({"puzzles": [*map(entry, puzzles)], "rule": rule}, token)
    with listen(port, lan=False) as listener:
        server.port = listener.getsockname()[1]
        server.url = f"http://{LOOPBACK}:{server.port}/"
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield server
        finally:
            server.handle_exit(0, None)
            thread.join()


@contextmanager
def command(*arguments, stdin=None):
    """`ricochet play`, whose `url` is its first line."""
    words = [*COMMAND, "play", "--no-browser", "--port", "0", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(words, stdin=stdin, **pipes) as process:
        try:
            process.url = process.stdout.readline().strip()
            assert process.url, process.stderr.read()
            yield process
        finally:
            process.kill()


class Person:
    """Uses the page by what it shows. On a phone that is with a finger."""

    def __init__(self, page, url, is_phone):
        self.page, self.url, self.is_phone = page, url, is_phone
        self.errors = []
        self.board = "#board"  # where taps and drags go
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def opens(self, puzzle=None, url=None):
        self.page.goto((url or self.url) + (f"#{write_link(puzzle)}" if puzzle else ""))
        expect(self.page.locator("#board")).to_be_visible()
        expect(self.page).not_to_have_url(re.compile("#"))  # until the link is open

    def reloads(self):
        self.page.reload()
        expect(self.page.locator("#board")).to_be_visible()

    def button(self, name):
        reach = self.page.locator("dialog[open], #app:not(:has(dialog[open]))")
        return reach.get_by_role("button", name=name, exact=isinstance(name, str)).first

    def presses(self, *names):
        for name in names:
            self.button(name).tap() if self.is_phone else self.button(name).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def types(self, label, text):
        self.field(label).fill(text)
        self.keys("Enter")

    def pixel(self, row, column):
        board = self.page.locator(self.board)
        board.scroll_into_view_if_needed()
        return board.evaluate(
            "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()",
            [40 * column + 20, 40 * row + 20],
        )

    def taps(self, *cells):
        for cell in cells:
            at = self.pixel(*cell)
            tap = self.page.touchscreen.tap if self.is_phone else self.page.mouse.click
            tap(at["x"], at["y"])

    def drags(self, start, end):
        self.drags_pixels(self.pixel(*start), self.pixel(*end))

    def drags_pixels(self, *ends):
        points = [{key: at[key] for key in "xy"} for at in ends]
        if self.is_phone:
            session = self.page.context.new_cdp_session(self.page)
            for kind, at in zip(
                ("Start", "Move", "End"), (points[:1], points[1:], []), strict=True
            ):
                session.send(
                    "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at}
                )
            return
        for point, act in zip(points, (self.page.mouse.down, self.page.mouse.up), strict=True):
            self.page.mouse.move(**point)
            act()

    def swipes(self, cell, way, cells=1.5):
        self.drags(cell, [at + cells * step for at, step in zip(cell, STEPS[way], strict=True)])

    def moves(self, moves):
        for robot, way, *_ in moves:
            self.keys(robot[0], f"Arrow{way.title()}")

    def sees(self, text):
        expect(self.page.locator("#app")).to_contain_text(text, use_inner_text=True)

    def does_not_see(self, text):
        expect(self.page.locator("#app")).not_to_contain_text(text, use_inner_text=True)

    def sees_robot(self, name, cell):
        place = re.compile(f"{name} at row {cell[0]}, column {cell[1]};")
        expect(self.page.locator(self.board)).to_have_attribute("aria-label", place)

    def gets_no_reply_to(self, name):
        def hold(route):
            if route.request.post_data_json["ask"] != name:
                route.continue_()

        self.page.evaluate(HOLD, name) if MODE else self.page.route("**/api", hold)

    @contextmanager
    def losing(self, name=None):
        """Requests of this name, or all, fail on their way to the local server."""

        def drop(route):
            asked = (route.request.post_data_json or {"ask": "given"})["ask"]
            route.abort() if name in (None, asked) else route.continue_()

        paths = re.compile("/(api|given)$")
        self.page.route(paths, drop)
        yield
        self.page.unroute(paths)
        self.errors[:] = [error for error in self.errors if "ERR_FAILED" not in error]

    def in_a_new_tab(self):
        other = Person(self.page.context.new_page(), self.url, self.is_phone)
        other.page.on("pageerror", lambda error: self.errors.append(str(error)))
        return other

    def opens_blank(self):
        """Go to the page's origin without running the page."""
        blank = {"content_type": "text/html", "body": '<link rel="icon" href="icon.svg">'}
        self.page.route("**/blank", lambda route: route.fulfill(**blank))
        self.page.goto(f"{self.url}blank")
        self.page.unroute("**/blank")

    def has_stored(self, items):
        self.opens_blank()
        self.page.evaluate(
            "(it) => { sessionStorage.clear(); Object.assign(localStorage, it) }", items
        )

    def stored(self):
        return json.loads(self.page.evaluate("localStorage.ricochet"))

    def puzzle(self):
        """What is on the board, once the changes under way are through."""
        self.page.evaluate("import('./app/position.js').then((it) => it.enqueue(async () => {}))")
        return read_link(self.stored()["link"])

    def finds_it_accessible(self):
        """Nothing serious for axe in either colour scheme, and nothing wider than the window."""
        if not AXE.exists():
            lacking("axe-core is absent: `python dev.py test` installs it, given npm")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        self.page.emulate_media(color_scheme="dark")
        found = self.page.evaluate(VIOLATIONS, ["color-contrast"])
        self.page.emulate_media(color_scheme="light")
        found += self.page.evaluate(VIOLATIONS)
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        assert not serious, [(it["nodes"][0]["html"], it["help"]) for it in serious]
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"]


def begin(person, *players, on=GAME):
    """Start a game night."""
    person.opens(on)
    person.presses("Game night")
    for name in players:
        person.types("New player", name)
    person.presses("Start the game")
    person.sees("Draw a chip")


def win_the_red_square(person, name, is_drawn=False):
    """Play a round of a game night that began on `GAME`."""
    if not is_drawn:
        person.presses("Red square")
    person.types(f"{name}'s bid", "3")
    person.presses("End the bidding")
    person.keys("r", "ArrowDown", "ArrowLeft", "ArrowUp")
    person.sees(f"{name} wins the red square in 3 moves.")


def sees_score(person, name, score):
    player = person.page.get_by_role("listitem").filter(has_text=name)
    expect(player).to_contain_text(f"{score} chip")
