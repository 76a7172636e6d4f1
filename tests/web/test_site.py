"""What only the static site does."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from site_support import MODE, SITE
from support import ENDLESS, ROOT, boards
from web_support import GAME, SHORT, Person, eventually

from ricochet_solver import solve

pytestmark = pytest.mark.skipif(MODE != "online", reason="it needs RICOCHET_SITE=online")


def workers(person):
    person.page.evaluate("0")  # Playwright hears of them only during a call
    return {*person.page.workers}


def test_one_plays_while_the_solver_loads_and_after_one_visit_it_works_offline(person, host):
    host.has_solver.clear()
    asked = []
    person.page.context.on("request", lambda request: asked.append(request.url))
    person.opens()
    moves = solve(person.puzzle()).moves
    person.moves(moves[:1])
    person.reloads()
    person.moves(moves[1:])
    person.sees(f"Solved in {len(moves)} moves.")
    person.sees("The solver is loading")
    host.has_solver.set()
    person.sees("No solution is shorter!")
    person.does_not_see("loading")
    assert all(url.startswith(host.url) for url in asked)
    large = [name for name, size in host.sent if size > 500_000]
    assert len(large) == len({*large}) >= 3  # The solver is downloaded once.
    assert sum(dict(host.sent).values()) < 15e6
    host.shutdown()
    person.page.goto("about:blank")
    person.opens(boards("hard")[1])
    person.presses("Solve", "Show the solution")
    person.sees("Best: 25 moves")


def test_a_link_waits_for_the_solver_and_outlasts_a_reload(person, host):
    host.has_solver.clear()
    person.page.goto(f"{host.url}#{GAME.name}")
    person.page.reload()
    person.sees(re.compile(r"The solver is loading: \d+% of 1\d MB"))
    host.has_solver.set()
    person.sees("Get red to")
    assert person.puzzle() == GAME


def test_two_searches_hold_up_nothing_else_and_stopping_one_ends_its_worker(person):
    person.opens(ENDLESS)
    person.gets_no_reply_to("solve")
    person.presses("How many moves?", "Solve", "Show the solution")
    person.sees("positions")
    person.presses("Share")
    expect(person.field("Text")).to_have_value(re.compile('"width": 128'))
    person.presses("Close")
    before = workers(person)
    person.presses("Stop")
    eventually(lambda: len(before - workers(person)) == 1)


def test_a_worker_that_has_grown_is_replaced(person):
    person.opens(ENDLESS)
    eventually(lambda: len(workers(person)) == 2)
    before = workers(person)
    person.presses("How many moves?")
    person.sees("ran out of time or memory")
    person.sees("The installed program has more memory")
    eventually(lambda: len(workers(person) - before) == 1)


def test_text_that_overflows_the_browsers_stack_costs_only_a_worker(person):
    person.opens(SHORT)
    person.presses("Open")
    person.field("Paste a game ID, a link or any puzzle").fill('{"meta":' + "[" * 100_000)
    person.presses("Open the text")
    person.sees("has been started again")
    person.presses("Close", "How many moves?")
    person.sees("It takes 3 moves")
    person.errors.clear()


def test_a_new_build_takes_over_when_no_other_page_needs_the_old_one(person, host, tmp_path):
    person.opens(SHORT)
    person.presses("Move down")
    other = Person(person.page.context.new_page(), person.url, is_phone=False)
    other.opens()
    rebuilt = shutil.copytree(SITE, tmp_path / "site")
    shell = rebuilt / "shell.js"
    shell.write_bytes(shell.read_bytes().replace(b'"Ricochet"', b'"Rebuilt"'))
    seal = "import pathlib, sys, tools.site; tools.site.seal(pathlib.Path(sys.argv[1]))"
    subprocess.run([sys.executable, "-c", seal, rebuilt], cwd=ROOT, check=True)
    host.sent.clear()
    host.folder = rebuilt
    person.page.evaluate("navigator.serviceWorker.ready.then((it) => void it.update())")
    person.sees("A new version is here")
    assert {name for name, _ in host.sent} == {"keeper.js", "index.html", "shell.js"}
    person.reloads()
    person.presses("How many moves?")
    person.sees("It takes 2 more moves")
    person.does_not_see("Rebuilt")
    person.sees("close any other tab of this site")
    other.page.close()
    host.shutdown()
    person.page.reload()
    person.sees("Rebuilt")
    person.does_not_see("A new version")
    person.presses("Which robots?")
    person.sees("It takes 2 more moves, by red")


def test_without_a_service_worker_it_works_online_and_names_a_failure_to_load(
    person, host, tmp_path
):
    person.page.add_init_script("delete Navigator.prototype.serviceWorker")
    host.folder = shutil.copytree(SITE, tmp_path / "site", ignore=shutil.ignore_patterns("*.wasm"))
    person.opens()
    person.presses("How many moves?")
    person.sees("The solver could not be loaded")
    host.folder = SITE
    person.errors.clear()
    person.presses("How many moves?")
    person.sees(f"It takes {solve(person.puzzle()).length} moves")
    person.does_not_see("could not be loaded")


@pytest.mark.parametrize("name", ["licences.txt", "index.html"])
def test_a_file_of_another_build_is_not_kept_and_the_site_says_so_until_it_has_all(
    person, host, tmp_path, name
):
    host.folder = shutil.copytree(SITE, tmp_path / "site")
    text = (SITE / name).read_text(encoding="utf-8")
    (host.folder / name).write_text(re.sub('(?<="build" content=")..|Mozilla', "", text), "utf-8")
    person.page.clock.install()
    person.opens()
    person.sees("the site does not work offline yet")
    host.folder = SITE
    person.page.clock.fast_forward(15_000)
    person.does_not_see("offline")
    host.shutdown()
    person.reloads()
    person.presses("Photo")
    person.sees("This site cannot read photos")
    person.does_not_see("pip")


def test_it_can_be_added_to_a_home_screen_and_has_its_licences(person):
    person.opens()
    session = person.page.context.new_cdp_session(person.page)
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], person.url)
    for icon in json.loads(manifest["data"])["icons"]:
        size = person.page.evaluate(
            "(src) => fetch(src).then((it) => it.blob()).then(createImageBitmap)"
            ".then((it) => `${it.width}x${it.height}`)",
            icon["src"],
        )
        assert size == icon["sizes"]
    person.presses("Settings")
    link = person.page.get_by_role("link", name="Licences")
    text = link.evaluate("(link) => fetch(link.href).then((it) => it.text())")
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Emscripten authors"):
        assert words in text
