"""Modules and styles of the page in one HTML file, which loads nothing.

The browser still links the modules: each is a ``data:`` address in an import map. Such an address
is no base for a relative one, so the paths that they import are rewritten, and nothing else is.
"""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from ..render.shapes import escape

PAGE = Path(__file__).with_name("page")
_IMPORT = re.compile(r'^((?:import|export)\s(?:[^";]*\sfrom\s)?")(\.[^"]+)', re.M)


def bundle(title: str, main: str, styles: Iterable[str], given: object) -> str:
    """Write a page that runs the module ``main``, which finds ``given`` as JSON in ``#given``."""
    sources: dict[str, str] = {}
    _gather(main, sources)
    addresses = {name: _address("text/javascript", text) for name, text in sources.items()}
    imports = _as_json({"imports": addresses})
    digest = b64encode(sha256(imports.encode()).digest()).decode()
    policy = f"script-src data: 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:"
    return f"""\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; {policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{escape(title)}</title>
<link rel="icon" href="{_address("image/svg+xml", _read("icon.svg"))}">
<style>
{"".join(map(_read, styles))}</style>
<script type="importmap">{imports}</script>
<script type="module" src="{_address("text/javascript", f'import "{main}";')}"></script>
</head>
<body>
<div id="app"></div>
<noscript>This page needs JavaScript: open it in a browser.</noscript>
<script type="application/json" id="given">{_as_json(given)}</script>
</body>
</html>
"""


def _gather(name: str, sources: dict[str, str]) -> None:
    """Add a module and all that it imports, by their paths from the page's folder."""

    def follow(match: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
        _gather(imported, sources)
        return match[1] + imported

    if name not in sources:
        sources[name] = _IMPORT.sub(follow, _read(name))


def _read(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def _address(kind: str, text: str) -> str:
    return f"data:{kind};base64,{b64encode(text.encode()).decode()}"


def _as_json(value: object) -> str:
    """Write JSON without a ``<``, so that no text can end its element or open a comment."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
