"""The static site: the page, with site/ laid over it, Pyodide and the package."""

import base64
import hashlib
import json
import os
import shutil
import sys
from pathlib import Path

from . import wasm
from .environment import ROOT, call, from_conda, from_pip, need, set_up, tool
from .licences import licences
from .wheel import PAGE

SITE = ROOT / "dist" / "site"
# Browsers that have the site installed ask this address for updates, so it never changes.
_SERVICE_WORKER = "keeper.js"
_HEAD = """\
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'">
    <meta name="build" content="{build}">
    <meta name="size" content="{size}">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="icon-full.png">
    <title>"""
_DRAW = """\
import resvg_py, sys
png = resvg_py.svg_to_bytes(svg_string=sys.argv[1], width=int(sys.argv[2]))
open(sys.argv[3], "wb").write(png)"""


def site(*arguments: str) -> None:
    if arguments:
        sys.exit("python dev.py site takes no arguments")
    library, folder = wasm.build(), wasm.BUILD / "site"
    unused = shutil.ignore_patterns("*.ts", "pack", "pack.css", "booklet.css", "service-worker.js")
    for source in (PAGE, ROOT / "site"):
        shutil.copytree(source, folder, ignore=unused, dirs_exist_ok=True)
    _add_pyodide(folder / "pyodide")
    wasm.run([library], "tools.packing", library, folder)
    _add_icons(folder)
    (folder / "licences.txt").write_text(licences(), encoding="utf-8-sig")  # hosts name no charset
    seal(folder)
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(folder, SITE, copy_function=shutil.copyfile)  # Pyodide's files have mode 666
    size = sum(path.stat().st_size for path in SITE.rglob("*.*"))
    print(f"{SITE} has {size / 1e6:.1f} MB. To try it: python -m http.server -d {SITE}")


def check_browsers(*arguments: str) -> None:
    """Build the site, and run the tests for Firefox and WebKit on a virtual display."""
    need("firefox-esr", "Debian's firefox-esr")
    need("WebKitWebDriver", "Debian's webkit2gtk-driver")
    display = need("xvfb-run", "Debian's xvfb and xauth")
    driver = from_conda("geckodriver", "geckodriver") / "bin"
    (selenium,) = from_pip("selenium", "selenium").glob("lib/*/site-packages")
    set_up("test,lint")
    site()
    os.environ["PATH"] += f"{os.pathsep}{driver}"
    tests = tool("python"), "-m", "pytest", "-q", "tests/web/test_other_browsers.py", *arguments
    call(display, "--auto-servernum", *tests, RICOCHET_OTHER_BROWSERS="1", PYTHONPATH=str(selenium))


def _add_pyodide(folder: Path) -> None:
    source = wasm.pyodide()
    folder.mkdir()
    for name in ("pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip"):
        shutil.copyfile(source / name, folder / name)
    shutil.copyfile(source / "pyodide.mjs", folder / "pyodide.js")  # an ending that all hosts know
    lock = json.loads((source / "pyodide-lock.json").read_bytes())
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))


def _add_icons(folder: Path) -> None:
    icon = (folder / "icon.svg").read_text(encoding="utf-8")
    colour = json.loads((folder / "manifest.json").read_bytes())["background_color"]
    # A phone cuts its own shape out of this one.
    full = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
        f'<rect width="32" height="32" fill="{colour}"/>'
        f'<g transform="translate(4 4) scale(.75)">{icon}</g></svg>'
    )
    python = tool("python", from_pip("resvg", "resvg_py"))
    for name, svg, side in [("192", icon, 192), ("512", icon, 512), ("full", full, 512)]:
        call(python, "-c", _DRAW, svg, side, folder / f"icon-{name}.png")


def seal(folder: Path) -> None:
    """Make these files one build: the page gets its name, and the service worker its list."""
    made_here = (_SERVICE_WORKER, "index.html")
    paths = sorted(path for path in folder.rglob("[!.]*.*") if path.name not in made_here)
    digests = {path.relative_to(folder).as_posix(): _digest(path.read_bytes()) for path in paths}
    page = (PAGE / "index.html").read_text(encoding="utf-8")
    build = _digest(json.dumps([page, _HEAD, digests]).encode())
    head = _HEAD.format(build=build, size=sum(path.stat().st_size for path in paths))
    (folder / "index.html").write_text(page.replace("<title>", head), encoding="utf-8")
    digests["index.html"] = build
    source = (ROOT / "site" / "service-worker.js").read_text(encoding="utf-8")
    listed = (
        f'const BUILD = "{build}";\nconst DIGESTS = {json.dumps(digests, indent=2)};\n\n{source}'
    )
    (folder / _SERVICE_WORKER).write_text(listed, encoding="utf-8")


def _digest(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()
