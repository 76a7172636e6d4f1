import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from site_support import MODE, hosting, visit_once
from web_support import PATIENCE, Person, lacking, serving

# Between them the two also cover both colour schemes.
DEVICES = {
    "phone": {
        "viewport": {"width": 360, "height": 700},
        "has_touch": True,
        "is_mobile": True,
        "color_scheme": "dark",
    },
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
}


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


# Not for the session: Playwright's event loop would get in the way of other tests' own.
@pytest.fixture(scope="module")
def browser():
    if "RICOCHET_SANITIZED" in os.environ:
        pytest.skip("a browser cannot run with a sanitizer preloaded")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        lacking("there is no `chromium` on the PATH")
    offline = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=offline)


@pytest.fixture
def host():
    with hosting() as running:
        yield running


def visit(request, browser, device):
    """To the local server's page, or to the static site."""
    place = request.getfixturevalue("host" if MODE else "server")
    with browser.new_context(**DEVICES[device]) as context:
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
