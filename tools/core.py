"""The core as C, for a compiler that setuptools does not drive."""

import tomllib
from pathlib import Path

from .environment import ROOT, call, from_pip, tool

SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
# Any compiler needs these, and for a Python extension the folder of its Python's headers.
FLAGS = ["-DNDEBUG", "-fwrapv", f"-I{ROOT / 'ext'}"]


def core_in_c(module: str = "_core") -> Path:
    """A module of ext/, translated by setup.py itself, unless that is done for these sources."""
    python = tool("python", from_pip("cython", *SETTINGS["build-system"]["requires"]))
    call(python, "-c", f"import setup; setup.translate({{{module!r}: []}}, 'build/foreign')")
    return ROOT / "build" / "foreign" / "ext" / f"{module}.c"
