"""The package installed as a user would on the newest Python, and its tests run there."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from .environment import call, copy_sources, from_conda, pip, tool
from .testing import FOR_ANY_TEST

THREADED = [
    "tests/engines",
    "tests/cli",
    "tests/web/test_server.py",
    *(f"tests/batch/test_{name}.py" for name in ["threads", "batch", "pool"]),
    "tests/arrays/test_arrays.py",
    "tests/surveys",
    "tests/generator/test_generator.py",
]


def check_newest(*arguments: str) -> None:
    """All the tests."""
    _check(from_conda("newest", "python=3.14", "python-gil", "pip"), "[test]", arguments)


def check_free_threaded(*arguments: str) -> None:
    """The tests that use threads. Several extras have no build for it, or turn the GIL on."""
    home = from_conda("free-threaded", "python-freethreading=3.14", "pip")
    must_stay_off = "-W", "error:The global interpreter lock:RuntimeWarning"
    _check(home, "", [*must_stay_off, *(arguments or THREADED)])


def _check(home: Path, extras: str, arguments: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source = copy_sources(Path(scratch) / "source")
        wanted = f"{source}{extras}", "pytest-xdist", *FOR_ANY_TEST
        pip("install", *wanted, environment=home, RICOCHET_BUILD="require")
    call(tool("python", home), "-m", "pytest", "-q", "-n", "2", *arguments)
