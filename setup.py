"""Builds the compiled core. Everything else is in pyproject.toml.

RICOCHET_BUILD=auto     build it, or warn if there is no working C compiler (the default)
RICOCHET_BUILD=require  fail without it
RICOCHET_BUILD=off      leave it out
RICOCHET_CHECKS=1       turn on Cython's bounds and initialisation checks
"""

import os
import re
import sys
import sysconfig
import tempfile
from glob import glob
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

MODE = os.environ.get("RICOCHET_BUILD") or "auto"
CHECKS = os.environ.get("RICOCHET_CHECKS") == "1"
if MODE not in ("auto", "require", "off"):
    sys.exit(f"RICOCHET_BUILD must be auto, require or off, not {MODE!r}")
FAILED = (
    "the compiled core failed to build, for the reason above. To install without it,"
    " with only the much slower Python engine, set RICOCHET_BUILD=off"
)


class BuildCore(build_ext):
    """Only the lack of a compiler is excused: any other failure is a fault that should be seen."""

    def build_extensions(self) -> None:
        try:
            super().build_extensions()
        except (BaseError, CCompilerError) as error:
            if MODE == "require" or self.has_compiler():
                sys.exit(f"{error}\nerror: {FAILED}")
            self.warn("there is no working C compiler, so only the Python engine is installed")
            for module in self.extensions:
                module.optional = True

    def has_compiler(self) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "probe.c")
            source.write_text("#include <stdlib.h>\nint probe(void) { return EXIT_SUCCESS; }\n")
            try:
                objects = self.compiler.compile([str(source)], output_dir=folder)
                self.compiler.link_shared_object(objects, str(Path(folder, "probe.so")))
            except (BaseError, CCompilerError):
                return False
        return True


def force_inlining(source: Path) -> None:
    """Give our `cdef inline` functions the mark of simd.h, which says why."""
    plain = source.read_bytes()
    marked = re.sub(rb"(?m)^static CYTHON_INLINE (?=[^(\n]*__pyx_f_)", b"INLINE ", plain)
    if not re.search(rb"(?m)^INLINE ", marked):  # it would run, but slowly
        sys.exit(f"this Cython spells inline functions in an unknown way\nerror: {FAILED}")
    if marked != plain:
        source.write_bytes(marked)


def translate(flags: dict[str, list[str]], folder: str) -> list[Extension]:
    """Turn these modules into C. tools/core.py calls this too, for other compilers."""
    from Cython.Build import cythonize

    modules = cythonize(
        [
            Extension(
                f"ricochet_solver.engines.{name}",
                [f"ext/{name}.pyx"],
                include_dirs=["ext"],
                depends=glob("ext/*/*.h"),
                extra_compile_args=extra,
            )
            for name, extra in flags.items()
        ],
        include_path=["ext"],
        build_dir=folder,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKS,
            "initializedcheck": CHECKS,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,  # Threads share data only through locks.
        },
    )
    for module in modules:
        force_inlining(Path(module.sources[0]))
    return modules


def extensions() -> list[Extension]:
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
    folder = "build/checked" if CHECKS else "build/plain"
    return translate({name: common + extra for name, extra in flags.items()}, folder)


if __name__ == "__main__":
    setup(
        ext_modules=[] if MODE == "off" else extensions(),
        cmdclass={"build_ext": BuildCore},
        options={"build_ext": {"parallel": 2}},
    )
