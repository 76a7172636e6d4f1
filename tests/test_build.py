"""setup.py and simd.h, round a core of a few lines. `.ci/oldest` builds the real one."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="CC does not choose MSVC")

CORE = '''
cdef extern from "platform/simd.h":
    """
    static CYTHON_INLINE int like_cythons(int n) {
        return n < 2 ? n : like_cythons(n - 1) + like_cythons(n - 2);
    }
    %s
    """
    int like_cythons(int n)

cdef inline int ours(int n) noexcept nogil:
    return n + 1

def call(n):
    return ours(like_cythons(n))
'''


def build(folder, more_c="", **variables):
    """The status, the errors, and the modules that were built."""
    shutil.copy(ROOT / "setup.py", folder)
    shutil.copytree(ROOT / "ext" / "platform", folder / "ext" / "platform")
    for name in "_core", "_core_avx2":
        (folder / "ext" / f"{name}.pyx").write_text(CORE % more_c)
    ours = {key: value for key, value in os.environ.items() if not key.startswith("RICOCHET_")}
    command = [sys.executable, "setup.py", "build_ext", "--build-lib", "built"]
    done = subprocess.run(command, cwd=folder, env=ours | variables, capture_output=True, text=True)
    return done.returncode, done.stderr, {path.name.split(".")[0] for path in folder.rglob("*.so")}


def test_our_inline_functions_are_forced_and_cythons_recursive_ones_are_not(tmp_path):
    status, errors, modules = build(tmp_path)
    assert (status, "_core" in modules) == (0, True), errors
    lines = next(tmp_path.rglob("_core.c")).read_text().splitlines()
    forced = [line for line in lines if line.startswith("INLINE ")]
    assert ["_ours(" in line for line in forced] == [True, True]  # declared, and defined


def test_a_compile_error_fails_the_install_and_says_how_to_do_without(tmp_path):
    status, errors, modules = build(tmp_path, "#error a fault of ours")
    assert (status, modules) == (1, set())
    assert "a fault of ours" in errors
    assert "RICOCHET_BUILD=off" in errors.splitlines()[-1]


def test_the_core_can_be_left_out(tmp_path):
    assert build(tmp_path, "#error a fault of ours", RICOCHET_BUILD="off")[::2] == (0, set())


@pytest.mark.parametrize("compiler", ["false", "no-such-compiler"])
def test_without_a_compiler_the_install_goes_on_and_says_so(tmp_path, compiler):
    status, errors, modules = build(tmp_path, CC=compiler)
    assert (status, modules) == (0, set())
    assert "only the Python engine" in errors


def test_the_core_can_be_required(tmp_path):
    assert build(tmp_path, CC="false", RICOCHET_BUILD="require")[::2] == (1, set())
