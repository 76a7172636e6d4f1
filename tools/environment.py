"""Running programs, and installing them into .venv, node_modules and .tools."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
MODULES = ROOT / "node_modules"
TOOLS = Path(os.environ.get("RICOCHET_TOOLS") or ROOT / ".tools").resolve()
SOURCES = ["setup.py", "pyproject.toml", "README.md", "LICENSE", "MANIFEST.in", "ext", "src"]
LEFTOVERS = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__", "*.egg-info")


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
    command = [str(tool("python", environment)), "-m", "pip", *map(str, arguments)]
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


def copy_sources(folder: Path) -> Path:
    """What a build needs, without anything that an earlier one left."""
    folder.mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=LEFTOVERS)
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def need(program: str, source: str) -> str:
    """The path of a program that cannot be installed from here, or one line on where to get it."""
    return shutil.which(program) or sys.exit(f"this needs {program}: install {source}")


@contextmanager
def _installing(folder: Path, wanted: Sequence[str]) -> Iterator[None]:
    print(f"Installing {' '.join(wanted)} into {folder}...", file=sys.stderr)
    shutil.rmtree(folder, ignore_errors=True)
    yield
    (folder / "installed.txt").write_text(" ".join(wanted))


def _holds(folder: Path, wanted: Sequence[str]) -> bool:
    stamp = folder / "installed.txt"
    return stamp.exists() and stamp.read_text() == " ".join(wanted)


def from_conda(name: str, *packages: str, platform: str = "") -> Path:
    """A folder in .tools with these packages of conda-forge, for this platform or another."""
    folder = TOOLS / name
    if not _holds(folder, packages):
        micromamba = need("micromamba", "it from mamba-org/micromamba-releases on GitHub")
        options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
        options += ["--platform", platform] * bool(platform)
        with _installing(folder, packages):
            call(micromamba, "create", "--prefix", folder, *options, *packages)
    return folder


def from_pip(name: str, *requirements: str) -> Path:
    """A virtual environment in .tools with these Python packages."""
    folder = TOOLS / name
    if not _holds(folder, requirements):
        with _installing(folder, requirements):
            venv.create(folder, with_pip=True, symlinks=os.name != "nt")
            pip("install", *requirements, environment=folder)
    return folder


def from_npm(name: str, *packages: str) -> Path:
    """A node_modules folder in .tools with these packages."""
    folder = TOOLS / name
    if not _holds(folder, packages):
        npm, options = need("npm", "Node.js"), ["--no-save", "--no-audit", "--no-fund"]
        with _installing(folder, packages):
            call(npm, "install", "--loglevel=error", "--prefix", folder, *options, *packages)
    return folder / "node_modules"
