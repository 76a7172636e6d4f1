"""The part of the site's build that runs on Pyodide: python -m tools.packing LIBRARY SITE

Compiling Python is most of a worker's start, so it is done here, by the Python that will run it.
"""

import json
import marshal
import sys
import zipfile
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from ricochet_solver import generate
from ricochet_solver.web.api import answer_in_worker
from ricochet_solver.web.positions import describe

DEALS = 30


def start() -> str:
    """Write start.json: the catalogue, and deals for a newcomer to play before Python loads."""
    deals = generate(count=DEALS, length=(4, 6), rule="turn", seed=1, jobs=1)
    catalogue = json.loads(answer_in_worker('{"ask": "catalogue"}', 1 << 20, lambda *_: None))
    positions = [describe(deal.replace(name=None, meta=None)) for deal in deals]
    return json.dumps({"catalogue": catalogue, "deals": positions}, separators=(",", ":"))


def pack(target: Path, files: Iterable[tuple[str, bytes]], compiled: set[str]) -> None:
    """Write a zip file without dates, so that an unchanged one is not downloaded again."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in files:
            if name in compiled:
                code = compile(data, name, "exec", dont_inherit=True)
                name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def main(library: Path, site: Path) -> None:
    (site / "start.json").write_text(start())
    paths = sorted(path for path in library.rglob("*") if path.is_file())
    ours = {path.relative_to(library).as_posix(): path.read_bytes() for path in paths}
    pack(site / "ricochet_solver.zip", ours.items(), {it for it in ours if it.endswith(".py")})
    # Of the standard library, only what is in use by now: compiled files are the larger.
    used = (getattr(module, "__file__", None) or "" for module in [*sys.modules.values()])
    compiled = {path.partition(".zip/")[2] for path in used}
    standard = site / "pyodide" / "python_stdlib.zip"
    with zipfile.ZipFile(standard) as archive:
        files = [(name, archive.read(name)) for name in archive.namelist()]
    pack(standard, files, compiled)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
