"""The notices that the site and the npm package carry, from the packages that build them."""

import json
from pathlib import Path

from .environment import ROOT
from .wasm import EMSCRIPTEN, PYODIDE, PYTHON, emscripten, pyodide

_PREFACE = f"""\
This site is ricochet-solver, running on Pyodide {PYODIDE} (the folder pyodide/).

Pyodide, and Hiwire within it, are subject to the terms of the Mozilla Public License, v. 2.0,
which is at https://mozilla.org/MPL/2.0/. Their source code is at
https://github.com/pyodide/pyodide/tree/{PYODIDE} and https://github.com/pyodide/hiwire.

Pyodide is CPython {PYTHON}, with the patches in its source. Here, some modules of the standard
library are stored compiled. The notices of the code that CPython incorporates are at
https://docs.python.org/3.13/license.html. Those of the other parts follow."""
_LINKED = ["python", "bzip2", "libexpat", "libffi", "libmpdec", "libzlib"]
_IN_EMSCRIPTEN = {
    "Emscripten": "LICENSE",
    "musl": "system/lib/libc/musl/COPYRIGHT",
    "libc++, libc++abi, libunwind and compiler-rt": "system/lib/libcxx/LICENSE.TXT",
}


def licences() -> str:
    texts = {
        "ricochet-solver": ROOT / "LICENSE",
        **{package: _of_conda(package) for package in _LINKED},
        **_of_emscripten(),
        "error-stack-parser and stackframe": pyodide().parent / "error-stack-parser" / "LICENSE",
    }
    return _joined(_PREFACE, texts)


def embedded_licences() -> str:
    return _joined("ricochet.wasm includes parts of these libraries.", _of_emscripten())


def _joined(preface: str, texts: dict[str, Path]) -> str:
    notices = (f"==== {name} ====\n\n{path.read_text('utf-8')}" for name, path in texts.items())
    return "\n\n".join([preface, *notices])


def _of_emscripten() -> dict[str, Path]:
    compiler = emscripten() / "lib" / f"emscripten-{EMSCRIPTEN}"
    return {name: compiler / path for name, path in _IN_EMSCRIPTEN.items()}


def _of_conda(package: str) -> Path:
    """Only micromamba's cache has a package's licence, so a copy stays with the tools."""
    copy = emscripten() / f"{package}.licence"
    if not copy.exists():
        (record,) = emscripten().glob(f"conda-meta/{package}-[0-9]*.json")
        unpacked = Path(json.loads(record.read_bytes())["extracted_package_dir"])
        copy.write_bytes(min((unpacked / "info" / "licenses").iterdir()).read_bytes())
    return copy
