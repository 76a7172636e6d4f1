"""The package on WebAssembly: its tools, its build and its tests."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path
from typing import Any

from .core import FLAGS, core_in_c
from .environment import ROOT, call, from_conda, from_npm, from_pip, need, tool

# A Pyodide is built by one Emscripten from one Python, and an extension has to match both.
PYODIDE, EMSCRIPTEN, PYTHON = "0.29.5", "4.0.9", "3.13.2"
BUILD = ROOT / "build" / "wasm"
TESTS = ["tests/engines", "tests/test_hints.py", "tests/test_kinds.py"]


def emscripten() -> Path:
    return from_conda("emscripten", f"emscripten={EMSCRIPTEN}", f"python={PYTHON}")


def pyodide() -> Path:
    """Pyodide has the second package inside it, but not that package's licence."""
    return from_npm("pyodide", f"pyodide@{PYODIDE}", "error-stack-parser@2.1.4") / "pyodide"


def build() -> Path:
    """A folder that holds the package, with its core compiled for Pyodide."""
    if sys.platform == "win32":
        sys.exit("this needs Linux or macOS: on Windows, use WSL")
    need("node", "Node.js")
    compiler, source = tool("emcc", emscripten()), core_in_c()
    shutil.rmtree(BUILD, ignore_errors=True)
    package, headers = BUILD / "library" / "ricochet_solver", BUILD / "include"
    leftovers = shutil.ignore_patterns("*.so", "*.pyd", "*.pyi", "*.npz", "__pycache__", "page")
    shutil.copytree(ROOT / "src" / package.name, package, ignore=leftovers)
    shutil.copytree(next(emscripten().glob("include/python3*")), headers)
    _configure(headers / "pyconfig.h")
    compiled = BUILD / "core.o"
    call(
        compiler, "-O2", "-fPIC", "-msimd128", *FLAGS, f"-I{headers}", "-c", source, "-o", compiled
    )
    # Optimising at this step would need a later Binaryen than conda-forge pairs with it.
    linking = "-O0", "-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_PyInit__core", "-sWASM_BIGINT"
    call(compiler, *linking, compiled, "-o", package / "engines" / "_core.so")
    return package.parent


def _configure(header: Path) -> None:
    """Give this machine's pyconfig.h the values that Pyodide was built with."""
    settings: dict[str, Any] = {}
    with zipfile.ZipFile(pyodide() / "python_stdlib.zip") as library:
        exec(library.read("_sysconfigdata__emscripten_wasm32-emscripten.py"), settings)
    values = settings["build_time_vars"]
    names = re.findall(r"(?m)^(?:#define|/\* #undef) (\w+)", header.read_text())
    header.write_text("".join(f"#define {it} {values[it]}\n" for it in names if values.get(it)))


def run(path: list[Path], module: str, *arguments: object) -> None:
    """`python -m`, on Pyodide under Node.js. It sees the checkout and the folders of ``path``."""
    runner = Path(__file__).with_name("pyodide.mjs")
    call(need("node", "Node.js"), runner, pyodide(), *path, ROOT, "--", module, *arguments)


def check_wasm(*arguments: str) -> None:
    library = build()
    # Later releases of Hypothesis have compiled parts.
    (testing,) = from_pip("pure-pytest", "pytest>=8", "hypothesis==6.140.0").glob("lib/*/site-*")
    options = "-q", "--capture=sys", "-pon_wasm", "-pno:faulthandler", "-pno:cacheprovider"
    os.environ.setdefault("RICOCHET_EXAMPLES", "20")  # Python itself is slow there
    shared = ROOT.parent.glob("shared")  # other people's cases, if they are at hand
    run([library, testing, ROOT / "tests", *shared], "pytest", *options, *(arguments or TESTS))
