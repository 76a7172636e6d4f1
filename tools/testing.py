"""The tests, on the checkout's build or an instrumented one, and the linters."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .environment import (
    MODULES,
    ROOT,
    VENV,
    call,
    copy_sources,
    from_conda,
    pip,
    set_up,
    set_up_node,
    tool,
)

FOR_ANY_TEST = ["pytest", "hypothesis", "playwright", "pillow"]  # Collecting the tests needs these.
SANITIZERS = {"address": "address,undefined", "thread": "thread", "bounds": ""}


def test(*arguments: str, **variables: str) -> None:
    set_up("test,lint")
    set_up_node()  # without it, the tests that need axe-core say so
    call(tool("python"), "-m", "pytest", "-q", "-n", "2", *arguments, **variables)


def choose_tests(files: dict[str, str]) -> list[str]:
    """pytest's arguments for these files, each with words that choose its tests."""
    chosen = " or ".join(f"({Path(file).name} and ({words}))" for file, words in files.items())
    return ["-k", chosen, *(f"tests/{file}" for file in files)]


def lint() -> None:
    set_up("test,lint")
    call(tool("ruff"), "check")
    call(tool("ruff"), "format", "--check")
    call(tool("cython-lint"), *sorted((ROOT / "ext").rglob("*.p[xy][dix]")))
    call(tool("mypy"), "--strict")
    as_windows = "--platform=win32", "--cache-dir=.mypy_cache/win32"
    call(tool("mypy"), "--strict", *as_windows, "src/ricochet_solver/cli/windows.py")
    if shutil.which("micromamba"):
        actionlint = from_conda("actionlint", "actionlint") / "bin" / "actionlint"
        call(actionlint, *ROOT.glob(".github/workflows/*.yml"))
    else:
        print("actionlint was left out: it needs micromamba", file=sys.stderr)
    if not set_up_node():
        sys.exit("checking the page needs Node.js and npm")
    programs, ending = MODULES / ".bin", ".cmd" if os.name == "nt" else ""
    call(programs / f"tsc{ending}")
    call(programs / f"biome{ending}", "check", "--error-on-warnings")


def check_instrumented(kind: str, *arguments: str) -> None:
    """The sanitizers need GCC on Linux. Every kind has Cython's bounds checks on."""
    set_up("test,lint")
    building, running = {"RICOCHET_BUILD": "require", "RICOCHET_CHECKS": "1"}, {}
    if SANITIZERS[kind]:
        flags = f"-fsanitize={SANITIZERS[kind]} -fno-sanitize-recover=all"
        building |= {"CC": "gcc", "CFLAGS": flags, "LDFLAGS": flags}
        libraries = [
            subprocess.check_output(["gcc", f"-print-file-name={name}"], text=True).strip()
            for name in (f"lib{kind[0]}san.so", "libstdc++.so")
        ]
        running = {
            "LD_PRELOAD": " ".join(libraries),
            "ASAN_OPTIONS": "detect_leaks=0",  # Python itself leaves memory to the system at exit
            "TSAN_OPTIONS": "halt_on_error=1 die_after_fork=0",
            "RICOCHET_SANITIZED": "1",
        }
    with tempfile.TemporaryDirectory() as scratch:
        source, library = copy_sources(Path(scratch) / "source"), Path(scratch) / "library"
        pip("install", "--no-deps", "--target", library, source, environment=VENV, **building)
        test(*arguments, PYTHONPATH=str(library), **running)
