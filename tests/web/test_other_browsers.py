"""Playing, solving, a game night and the site offline, in Firefox and WebKit.

`python dev.py check browsers` runs these. Playwright drives only its own builds of those browsers,
so they use Selenium, with real clicks and keys.
"""

import os
import shutil

import pytest
from site_support import hosting
from web_support import GAME, SHORT, eventually

from ricochet_solver import solve
from ricochet_solver.web.links import write_link
from ricochet_solver.web.pack import pack_html

if not os.environ.get("RICOCHET_OTHER_BROWSERS"):
    pytest.skip("`python dev.py check browsers` runs it", allow_module_level=True)

from selenium import webdriver
from selenium.common.exceptions import WebDriverException

PIXEL = """const matrix = document.getElementById("board").getScreenCTM();
return new DOMPoint(...arguments).matrixTransform(matrix).toJSON()"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.set_preference("dom.storageManager.prompt.testing", True)  # It would ask the player.
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Visitor:
    """Uses the page by what it shows, as `Person` does in Chromium."""

    def __init__(self, driver):
        self.driver = driver

    def opens(self, url, puzzle=None):
        self.driver.get("about:blank")
        self.driver.get(url + (f"#{write_link(puzzle)}" if puzzle else ""))
        self.sees("Get ")

    def sees(self, text):
        eventually(lambda: text in self.driver.execute_script("return document.body.innerText"))

    def presses(self, *names):
        def click(name):
            path = f'//button[(@aria-label="{name}" or .="{name}") and not(@aria-disabled)]'
            try:
                self.driver.find_element("xpath", path).click()
            except WebDriverException:  # It is not there yet, or is guarded against a double tap.
                return False
            return True

        for name in names:
            eventually(lambda name=name: click(name))

    def types(self, label, text):
        field = self.driver.find_element("css selector", f'[aria-label="{label}"]')
        field.send_keys(str(text), webdriver.Keys.ENTER)

    def keys(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def drags(self, start, end):
        actions = webdriver.ActionChains(self.driver, duration=50)
        mouse = actions.w3c_actions.pointer_action
        for (row, column), act in (start, mouse.pointer_down), (end, mouse.pointer_up):
            at = self.driver.execute_script(PIXEL, 40 * column + 20, 40 * row + 20)
            mouse.move_to_location(round(at["x"]), round(at["y"]))
            act()
        actions.perform()

    def plays_short(self):
        """Solve `SHORT` by a swipe, a button and a key."""
        self.drags((13, 8), (15, 8))
        assert self.driver.execute_script("return String(getSelection())") == ""
        self.presses("Move left")
        self.keys(webdriver.Keys.ARROW_UP)


@pytest.fixture(params=[firefox, webkit])
def visitor(request):
    with request.param() as driver:
        driver.set_window_size(1100, 800)
        yield Visitor(driver)


def test_playing_and_solving(visitor, server, tmp_path):
    visitor.opens(server.url, SHORT)
    visitor.keys("H")
    visitor.sees("It takes 3 moves.")
    visitor.plays_short()
    visitor.sees("Solved in 3 moves. No solution is shorter!")
    visitor.opens(server.url, GAME)
    visitor.presses("Solve")
    visitor.keys(" ")
    visitor.sees("Best: 10 moves")
    visitor.sees("4 distinct solutions")
    visitor.presses("To the end", "Open")
    visitor.sees("3 moves")
    pack = tmp_path / "pack.html"
    pack.write_text(pack_html([solve(SHORT)], "Pack"), encoding="utf-8")
    visitor.driver.get(pack.as_uri())
    visitor.presses("Start with level 1")
    visitor.plays_short()
    visitor.sees("that is par!")


def test_a_game_night(visitor, server):
    visitor.opens(server.url, GAME)
    visitor.presses("Game night")
    for name in "Ada", "Ben":
        visitor.types("New player", name)
    visitor.presses("Start the game", "Red square")
    visitor.sees("Round 1")
    visitor.types("Ben's bid", 2)
    visitor.types("Ada's bid", 3)
    visitor.driver.refresh()
    visitor.presses("End the bidding", "Ben gives up")
    visitor.plays_short()
    visitor.sees("Ada wins the red square in 3 moves.")
    visitor.presses("Take back")
    visitor.sees("2 of 3")
    visitor.presses("Move up", "Draw a chip")
    visitor.sees("Round 2")


def test_the_site_offline(visitor):
    with hosting() as host:
        url = host.url
        visitor.opens(url)
        visitor.presses("How many moves?")  # The solver starts only once every file is kept.
        visitor.sees("It takes")
    visitor.opens(url, SHORT)
    visitor.plays_short()
    visitor.sees("Solved in 3 moves. No solution is shorter!")
    visitor.opens(url, GAME)
    visitor.presses("Solve", "Show the solution")
    visitor.sees("Best: 10 moves")
