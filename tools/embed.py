"""The solver without Python: a C library, and an npm package with a WebAssembly module."""

import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from . import wasm
from .core import FLAGS, core_in_c
from .environment import ROOT, call, need, set_up, set_up_node, tool
from .licences import embedded_licences

EMBED = ROOT / "dist" / "embed"
BUILD = ROOT / "build" / "embed"
# The parts of Cython's output that come from ext/. The rest makes a Python module of them.
_OUR_SECTIONS = ["type_declarations", "module_declarations", "string_decls", "module_code"]
_PRELUDE = """\
#define EMBEDDED
#define _POSIX_C_SOURCE 200809L
#define CYTHON_UNUSED
#define PY_LONG_LONG long long
#define __PYX_EXTERN_C
#include <stddef.h>
typedef ptrdiff_t Py_ssize_t;
"""
# Only what ext/ marks is inlined, since a browser is quicker to optimise small functions.
_COMPILING = ["-O2", "-fno-inline-functions", "-msimd128", *FLAGS]
# A game's threads may have small stacks. Native builds may have sanitizers, so this one checks.
_COMPILING += ["-Wframe-larger-than=65536", "-Werror=frame-larger-than"]
_LINKING = [
    "-O0",  # Optimising at this step would need a later Binaryen than conda-forge pairs with it.
    "--no-entry",
    "-sSTANDALONE_WASM",
    "-sEXPORTED_FUNCTIONS=_ricochet_solve,_malloc,_free",
    "-sALLOW_MEMORY_GROWTH",  # Up to 2 GiB, after which malloc returns NULL.
    "-sSTACK_SIZE=1MB",
    "-Wl,--stack-first",  # An overflow is then an exception, and not a wrong answer.
    "-Wl,--strip-all",
]


def embed(*parts: str) -> None:
    """Build these parts, or both, into dist/embed/."""
    builders = {"c": _build_library, "js": _build_package}
    if not set(parts) <= builders.keys():
        sys.exit("python dev.py embed takes c, js or no arguments")
    if sys.platform == "win32":
        sys.exit("this needs Linux or macOS: on Windows, use WSL")
    source = plain_c()
    shutil.copytree(ROOT / "embed" / "examples", EMBED / "examples", dirs_exist_ok=True)
    for part in parts or builders:
        built = builders[part](source)
        print(f"{built} has {built.stat().st_size / 1000:.0f} KB")


def plain_c() -> Path:
    """The embedded core as C without Python.h, so that any use of Python fails to compile."""
    text = core_in_c("_embedded").read_text(encoding="utf-8")
    _, *pieces = re.split(r"/\* #### Code section: (\w+) ### \*/", text)
    sections = dict(zip(pieces[::2], pieces[1::2], strict=True))
    includes = text[text.index("/* Early includes */") : text.index("#ifdef _OPENMP")]
    # Only an import would give such a variable its value.
    if found := re.search(r"(?m)^static [^(=\n]*__pyx_v_\w+[\[\]\w]*;", text):
        sys.exit(f"a global of the engines has to be `cdef const`: {found[0]}")
    BUILD.mkdir(parents=True, exist_ok=True)
    source = BUILD / "ricochet.c"
    source.write_text("".join([_PRELUDE, includes, *map(sections.__getitem__, _OUR_SECTIONS)]))
    return source


def _build_library(source: Path) -> Path:
    """CC, CFLAGS and AR can choose another platform."""
    (compiler, *options), flags, archiver = (
        shlex.split(os.environ.get(name) or usual)
        for name, usual in {"CC": "cc", "CFLAGS": "", "AR": "ar"}.items()
    )
    compiled, archive = BUILD / "ricochet.o", EMBED / "libricochet.a"
    options += ["-O3", "-fPIC", *FLAGS, *flags]
    call(need(compiler, "a C compiler"), *options, "-c", source, "-o", compiled)
    archive.unlink(missing_ok=True)
    call(need(archiver[0], "binutils"), *archiver[1:], "rcs", archive, compiled)
    shutil.copy(ROOT / "ext" / "api" / "ricochet.h", EMBED)
    shutil.copy(ROOT / "LICENSE", EMBED)
    return archive


def _build_package(source: Path) -> Path:
    compiler, folder = tool("emcc", wasm.emscripten()), EMBED / "js"
    compiled, module = BUILD / "wasm.o", folder / "ricochet.wasm"
    call(compiler, *_COMPILING, "-c", source, "-o", compiled)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "embed" / "js", folder)
    call(compiler, *_LINKING, compiled, "-o", module)
    module.chmod(0o644)
    package = json.loads((folder / "package.json").read_bytes())
    entry = (ROOT / "src" / "ricochet_solver" / "__init__.py").read_text(encoding="utf-8")
    (package["version"],) = re.findall(r'(?m)^__version__ = "(.*)"', entry)
    (folder / "package.json").write_text(json.dumps(package, indent=2) + "\n")
    (folder / "NOTICES.txt").write_text(embedded_licences(), encoding="utf-8")
    shutil.copy(ROOT / "LICENSE", folder)
    return module


def check_embed(*arguments: str) -> None:
    """Build both parts, and run their tests. RICOCHET_EMBED=short leaves out the long ones."""
    set_up("test,lint")
    set_up_node()
    embed()
    tests = tool("python"), "-m", "pytest", "-q", "tests/embed", *arguments
    call(*tests, RICOCHET_EMBED=os.environ.get("RICOCHET_EMBED") or "long")
