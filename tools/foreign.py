"""The core built for another system, and the tests run on that system's Python, emulated."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from .core import FLAGS, SETTINGS, core_in_c
from .environment import LEFTOVERS, ROOT, TOOLS, call, from_conda, from_pip, need, tool
from .testing import FOR_ANY_TEST, choose_tests

PYTHON = "python=3.12"
# An emulated Python is slow, so these are the tests that lean on the core: each file's, by words.
ON_ARM = {
    "engines/test_answers.py": "every_file",
    "surveys/test_surveys.py": "counts[2] or counts[5] or long_maze or sample_is",
    "batch/test_threads.py": "share_a_survey or each_run",
}
ON_WINDOWS = {
    "engines/test_answers.py": "every_file",
    "engines/test_budgets.py": "test",
    "cli/test_files.py": "test",
    "cli/test_other_commands.py": "test",
    "cli/test_processes.py": "test",
    "cli/test_solve_command.py": "test",
    "cli/test_windows.py": "test",
    "test_stress.py": "test",
    "test_verdicts.py": "test",
    "photo/test_photo_files.py": "test",
    "web/test_server.py": "test",
    "arrays/test_arrays.py": "test",
    "batch/test_batch.py": "not processes",  # Under Wine, any ProcessPoolExecutor may hang.
    "batch/test_pool.py": "test",
    "surveys/test_surveys.py": "test",
    "batch/test_threads.py": "test",
}
# The others that it is only compiled for: Zig's name, and conda-forge's for the Python headers.
COMPILED_ONLY = {
    "aarch64-macos": "osx-arm64",
    "x86_64-macos": "osx-64",
    "x86_64-linux-musl": "linux-64",
    "aarch64-windows": "win-64",
}
WITHOUT_WHAT_WINE_LACKS = "import sys, _winapi\nsys.modules['_wmi'] = None\ndel _winapi.CopyFile2\n"
AS_MSVC = ["-fms-extensions", "-DAS_MSVC", "-DPLAIN_C"]


def check_arm(*arguments: str) -> None:
    """Linux on 64-bit Arm, under QEMU."""
    debian = "Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross"
    qemu, gcc = need("qemu-aarch64", debian), need("aarch64-linux-gnu-gcc", debian)
    home = _python("linux-aarch64")
    folder = _stage("arm")
    call(gcc, "-shared", "-fPIC", *_compiling(home), "-o", _core(folder, ".so"))
    # Python takes this script for itself, so the processes that tests start are emulated too.
    python = folder / "python"
    emulator = f'{shlex.quote(qemu)} -L /usr/aarch64-linux-gnu -0 "$0"'
    python.write_text(f'#!/bin/sh\nexec {emulator} {shlex.quote(f"{home}/bin/python")} "$@"\n')
    python.chmod(0o755)
    call(
        gcc,
        "-O3",
        "-static",
        *FLAGS,
        ROOT / "tests" / "engines" / "spellings.c",
        "-o",
        folder / "spellings",
    )
    call(qemu, folder / "spellings")
    path = f"{folder}:{_packages('aarch64-manylinux_2_28')}"
    call(python, *_pytest(ON_ARM, arguments), PYTHONHOME=str(home), PYTHONPATH=path)


def check_windows(*arguments: str) -> None:
    """Windows on x64, under Wine. Clang stands in for MSVC, and compiles MSVC's spellings."""
    wine = need("wine", "Debian's wine and wine64")
    home = _python("win-64")
    folder = _stage("windows")
    library = home / "libs" / "python312.lib"
    _zig("x86_64-windows", "-shared", *_compiling(home), library, "-o", _core(folder, ".pyd"))
    (folder / "sitecustomize.py").write_text(WITHOUT_WHAT_WINE_LACKS)
    packages = _packages("x86_64-pc-windows-msvc", "photo")
    variables = {
        "PYTHONPATH": f"Z:{folder};Z:{packages}",
        "WINEPREFIX": str(TOOLS / "wine"),
        "WINEDEBUG": "-all",
        # NumPy needs Microsoft's C library. The rest would fetch add-ons, add to the desktop's
        # menus, or wait for ever after a crash.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    }
    command = [wine, str(home / "python.exe"), *_pytest(ON_WINDOWS, arguments)]
    pipe = subprocess.PIPE  # Wine's Python cannot start on a file
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=os.environ | variables,
        stdin=pipe,
        stdout=pipe,
        stderr=subprocess.STDOUT,
    ) as tests:
        while tests.stdout and (data := os.read(tests.stdout.fileno(), 4096)):
            os.write(sys.stdout.fileno(), data)
    sys.exit(tests.returncode)


def check_others() -> None:
    """Compile for the systems that nothing here can run."""
    for target, platform in COMPILED_ONLY.items():
        output = ROOT / "build" / "foreign" / f"{target}.o"
        _zig(target, "-c", *_compiling(_python(platform)), "-o", output)
        print(f"the core compiles for {target}")


def _python(platform: str) -> Path:
    return from_conda(platform, PYTHON, platform=platform)


def _compiling(home: Path) -> list[object]:
    headers = next(home.glob("include/**/Python.h")).parent
    return [
        "-O3",
        "-g0",
        "-Werror=implicit-function-declaration",
        *FLAGS,
        f"-I{headers}",
        core_in_c(),
    ]


def _zig(target: str, *arguments: object) -> None:
    """Zig is Clang with every system's C headers."""
    python, cache = tool("python", from_pip("zig", "ziglang~=0.17.1")), str(TOOLS / "zig" / "cache")
    options = ["-target", target, *AS_MSVC * target.endswith("windows"), *arguments]
    call(
        python,
        "-m",
        "ziglang",
        "cc",
        *options,
        ZIG_GLOBAL_CACHE_DIR=cache,
        ZIG_LOCAL_CACHE_DIR=cache,
    )


def _stage(name: str) -> Path:
    """A folder with the package, as yet without a core."""
    folder, package = ROOT / "build" / name, "ricochet_solver"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "src" / package, folder / package, ignore=LEFTOVERS)
    return folder


def _core(folder: Path, suffix: str) -> Path:
    return folder / "ricochet_solver" / "engines" / f"_core{suffix}"


def _packages(platform: str, *extras: str) -> Path:
    """What the package and the tests import. Unlike pip, uv can choose for another platform."""
    uv, folder = tool("uv", from_pip("uv", "uv")), TOOLS / f"packages-{platform}"
    wanted = [*SETTINGS["project"]["dependencies"], *FOR_ANY_TEST]
    wanted += [
        line for name in extras for line in SETTINGS["project"]["optional-dependencies"][name]
    ]
    options = "--python-platform", platform, "--python-version", "3.12", "--python", sys.executable
    call(
        uv,
        "pip",
        "install",
        "--quiet",
        "--only-binary",
        ":all:",
        "--target",
        folder,
        *options,
        *wanted,
    )
    return folder


def _pytest(tests: dict[str, str], arguments: tuple[str, ...]) -> list[str]:
    return ["-m", "pytest", "-q", *(arguments or choose_tests(tests))]
