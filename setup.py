"""Builds the compiled core. Everything else is in pyproject.toml.

RICOCHET_BUILD=auto     build it if there is a C compiler, else warn (the default)
RICOCHET_BUILD=require  fail without it
RICOCHET_BUILD=off      leave it out
RICOCHET_CHECKS=1       turn on Cython's bounds and initialisation checks
"""

import os
import sys
import sysconfig
from glob import glob

from setuptools import Extension, setup

MODE = os.environ.get("RICOCHET_BUILD") or "auto"
CHECKS = os.environ.get("RICOCHET_CHECKS") == "1"
if MODE not in ("auto", "require", "off"):
    sys.exit(f"RICOCHET_BUILD must be auto, require or off, not {MODE!r}")


def extensions() -> list[Extension]:
    from Cython.Build import cythonize

    flags: dict[str, list[str]] = {"_core": []}
    platform = sysconfig.get_platform()
    only_x86 = platform.endswith("x86_64") and "arm64" not in os.environ.get("ARCHFLAGS", "")
    if only_x86 and sys.maxsize > 2**32:
        flags["_core_avx2"] = ["-mavx2", "-mbmi", "-mbmi2"]
    common = (
        []
        if platform.startswith("win")
        else ["-O3", "-Wno-unused-function"] + ["-g0"] * (not CHECKS)
    )
    modules = cythonize(
        [
            Extension(
                f"ricochet_solver.engines.{name}",
                [f"ext/{name}.pyx"],
                include_dirs=["ext"],
                depends=glob("ext/base/*.h"),
                extra_compile_args=common + extra,
            )
            for name, extra in flags.items()
        ],
        include_path=["ext", "ext/base"],
        build_dir="build/checked" if CHECKS else "build/plain",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKS,
            "initializedcheck": CHECKS,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    )
    for module in modules:
        module.optional = MODE == "auto"  # cythonize() drops this if it is set before
    return modules


setup(ext_modules=[] if MODE == "off" else extensions(), options={"build_ext": {"parallel": 2}})
