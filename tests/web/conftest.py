import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from site_support import MODE, hosting, visit_once
from web_support import PATIENCE, Person, lacking, serving

# No other host is reached. The rest saves work that no test needs: a GPU that is only emulated,
# and the browser's own interface, which it would draw as web pages for each new context.
FLAGS = [
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"
    "SpareRendererForSitePerProcess,RenderDocument,PaintHolding",
]
DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


# Playwright's event loop would get in the way of other tests' own, but this folder's run last.
@pytest.fixture(scope="session")
def browser():
    if "RICOCHET_SANITIZED" in os.environ:
        pytest.skip("a browser cannot run with a sanitizer preloaded")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        lacking("there is no `chromium` on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def host():
    with hosting() as running:
        yield running


def visit(request, browser, device):
    """To the local server's page, or to the static site."""
    place = request.getfixturevalue("host" if MODE else "server")
    # Sliding robots are costly to paint, so only the test of that asks for them.
    with browser.new_context(**DEVICES[device], reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE * 1000)
        if MODE == "offline":
            visit_once(context, place)
            place.shutdown()
            context.set_offline(True)
        person = Person(context.new_page(), place.url, device == "phone")
        # Playwright catches file choosers only a moment after it is asked to, so ask early.
        person.page.on("filechooser", lambda chooser: None)
        yield person
        assert not person.errors, person.errors


@pytest.fixture(params=DEVICES)
def anyone(request, browser):
    """The test runs on a phone, and on a desktop."""
    yield from visit(request, browser, request.param)


@pytest.fixture
def person(request, browser):
    yield from visit(request, browser, "desktop")


@pytest.fixture
def on_phone(request, browser):
    yield from visit(request, browser, "phone")
