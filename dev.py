"""Work on a checkout. Each command sets up what it needs in .venv and node_modules.

python dev.py run [ARGUMENTS]     the `ricochet` command
python dev.py test [ARGUMENTS]    pytest
python dev.py lint                ruff, cython-lint, mypy, and for the page tsc and Biome
python dev.py bench [ARGUMENTS]   the benchmark
python dev.py crosscheck [--minutes M]    surveys against the search
python dev.py check address|thread|bounds [ARGUMENTS]    pytest on an instrumented build
python dev.py wheel               build an sdist and a wheel from it, and try them out
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
MODULES = ROOT / "node_modules"
PAGE = ROOT / "src" / "ricochet_solver" / "web" / "page"
SOURCES = ["setup.py", "pyproject.toml", "README.md", "LICENSE", "MANIFEST.in", "ext", "src"]
SANITIZERS = {"address": "address,undefined", "thread": "thread", "bounds": ""}


def tool(name: str, environment: Path = VENV) -> Path:
    return environment / ("Scripts" if os.name == "nt" else "bin") / name


def call(*command: object, cwd: object = ROOT, **variables: str) -> None:
    """Run a command, and stop with its status if it fails."""
    path = f"{Path(str(command[0])).parent}{os.pathsep}{os.environ['PATH']}"  # tools call tools
    status = subprocess.call(
        [*map(str, command)], cwd=str(cwd), env=os.environ | variables | {"PATH": path}
    )
    if status:
        sys.exit(status)


def pip(*arguments: object, environment: Path = VENV, **variables: str) -> None:
    """pip, showing its output only if it fails."""
    command = [tool("python", environment), "-m", "pip", *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def set_up(extras: str = "", build: str = "require") -> None:
    """Install the checkout with these extras, unless that is done for these sources."""
    sources = [ROOT / "setup.py", ROOT / "pyproject.toml", *sorted((ROOT / "ext").rglob("*.*"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    stamp = VENV / "installed.txt"
    installed = stamp.read_text().split() if stamp.exists() else []
    wanted = {digest, *filter(None, extras.split(","))}
    if wanted <= set(installed):
        return
    print("Setting up .venv, which takes a minute...", file=sys.stderr)
    if not installed:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip("install", "-e", f"{ROOT}[{extras}]" if extras else ROOT, RICOCHET_BUILD=build)
    stamp.write_text(" ".join(wanted | {word for word in installed if word.isalpha()}))


def set_up_node() -> bool:
    """Install the tools that check the page, and say whether they are there."""
    stamp, wanted = MODULES / "installed.txt", (ROOT / "package.json").read_text()
    if stamp.exists() and stamp.read_text() == wanted:
        return True
    npm, options = shutil.which("npm"), ["--no-package-lock", "--no-audit", "--no-fund"]
    if not npm or subprocess.call([npm, "install", "--loglevel=error", *options], cwd=ROOT):
        return False
    stamp.write_text(wanted)
    return True


def run(*arguments: str) -> None:
    set_up(build="auto")
    call(tool("ricochet"), *arguments, cwd=Path.cwd())


def test(*arguments: str, **variables: str) -> None:
    set_up("test,lint")
    set_up_node()  # without it, the tests that need axe-core say so
    call(tool("python"), "-m", "pytest", "-q", "-n", "2", *arguments, **variables)


def lint() -> None:
    set_up("test,lint")
    call(tool("ruff"), "check")
    call(tool("ruff"), "format", "--check")
    call(tool("cython-lint"), *sorted((ROOT / "ext").rglob("*.p[xy][dix]")))
    call(tool("mypy"), "--strict", "src")
    if not set_up_node():
        sys.exit("checking the page needs Node.js and npm")
    programs, ending = MODULES / ".bin", ".cmd" if os.name == "nt" else ""
    call(programs / f"tsc{ending}")
    call(programs / f"biome{ending}", "check", "--error-on-warnings")


def bench(*arguments: str) -> None:
    set_up("bench")
    call(tool("python"), "-m", "benchmarks", *arguments)


def crosscheck(*arguments: str) -> None:
    set_up()
    call(tool("python"), "-m", "benchmarks.crosscheck", *arguments)


def check(kind: str = "", *arguments: str) -> None:
    """The sanitizers need GCC on Linux. Every kind has Cython's bounds checks on."""
    if kind not in SANITIZERS:
        sys.exit(__doc__)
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
        pip("install", "--no-deps", "--target", library, source, **building)
        test(*arguments, PYTHONPATH=str(library), **running)


def copy_sources(folder: Path) -> Path:
    """What a build needs, without anything that an earlier one left."""
    folder.mkdir()
    leftovers = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__", "*.egg-info")
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=leftovers)
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def check_page_is_in(built: Path) -> None:
    files = {path.relative_to(ROOT / "src").as_posix() for path in PAGE.rglob("[!.]*.*")}
    with zipfile.ZipFile(built) as archive:
        if missing := files - set(archive.namelist()):
            sys.exit(f"{built.name} lacks {', '.join(sorted(missing))}")
    print(f"{built.name} holds the page's {len(files)} files")


def wheel() -> None:
    """Leaves the sdist and the wheel in dist/. On Linux the wheel is repaired by auditwheel."""
    shutil.rmtree(ROOT / "dist", ignore_errors=True)
    with tempfile.TemporaryDirectory() as name:
        scratch, linux = Path(name), sys.platform == "linux"
        fresh, python = scratch / "venv", tool("python", scratch / "venv")
        venv.create(fresh, with_pip=True, symlinks=os.name != "nt")
        pip("install", "build", *["auditwheel", "patchelf"] * linux, environment=fresh)
        call(python, "-m", "build", "--quiet", "--outdir", "dist", RICOCHET_BUILD="require")
        if linux:
            (built,) = (ROOT / "dist").glob("*.whl")
            call(python, "-m", "auditwheel", "repair", "--wheel-dir", "dist", built)
            built.unlink()
        check_page_is_in(*(ROOT / "dist").glob("*.whl"))
        tries = [("*.whl", "packed", {})] + [("*.tar.gz", "python", {"CC": "false"})] * linux
        for pattern, engine, variables in tries:
            (file,) = (ROOT / "dist").glob(pattern)
            options = "--force-reinstall", "--no-deps", "--no-cache-dir"
            pip("install", *options, file, environment=fresh, **variables)
            command = [tool("ricochet", fresh), "solve", "--json", ROOT / "docs" / "samples.txt"]
            output = subprocess.check_output(command, cwd=scratch, text=True)
            if output.count(f'"engine": "{engine}"') != 2 or '"length": 6' not in output:
                sys.exit(f"{file.name} does not solve the samples on the {engine} engine")
            print(f"{file.name} solves the samples on the {engine} engine")


if __name__ == "__main__":
    commands = {
        command.__name__: command for command in (run, test, lint, bench, crosscheck, check, wheel)
    }
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("ricochet-solver needs Python 3.11 or later")
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    try:
        commands[sys.argv[1]](*sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)
