"""RICOCHET_SITE=online or offline runs the page's tests on dist/site, not on the local server."""

import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import ROOT

MODE = os.environ.get("RICOCHET_SITE", "")
assert MODE in ("", "online", "offline"), "RICOCHET_SITE must be online or offline"
SITE = ROOT / "dist" / "site"
FOLDER = "/some/sub%20folder/"
# The worker goes on, but the page does not hear its reply.
HOLD = """(name) => {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (request) {
    const { onmessage } = this;
    if (JSON.parse(request).ask === name) this.onmessage = (it) => it.data.reply || onmessage(it);
    postMessage.call(this, request);
  };
}"""


def local_only(subject):
    return pytest.mark.skipif(bool(MODE), reason=f"it is about {subject}")


class Handler(SimpleHTTPRequestHandler):
    """A poor host: it knows only the oldest types, and lets the browser cache nothing."""

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        is_inside = path.startswith(FOLDER)
        return super().translate_path(path.removeprefix(FOLDER) if is_inside else "absent")

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def copyfile(self, source, output):
        if "/pyodide/" in self.path:
            self.server.has_solver.wait()
        data = source.read()
        self.server.sent.append((self.path.removeprefix(FOLDER), len(data)))
        output.write(data)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """``sent`` has each file with its size. Pyodide's files wait until ``has_solver``."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{FOLDER}"
        self.folder, self.sent, self.has_solver = SITE, [], threading.Event()
        self.has_solver.set()

    def shutdown(self):
        self.has_solver.set()
        super().shutdown()
        self.server_close()


@contextmanager
def hosting():
    assert SITE.is_dir(), "`python dev.py site` has to come first"
    host = Host()
    threading.Thread(target=partial(host.serve_forever, 0.02), daemon=True).start()
    try:
        yield host
    finally:
        host.shutdown()


def visit_once(context, host):
    """It leaves the site's files in the browser, but no game."""
    with context.new_page() as page:
        page.goto(host.url)
        page.wait_for_selector("#board")
        page.evaluate("navigator.serviceWorker.ready.then(() => localStorage.clear())")
