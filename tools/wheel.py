"""Building an sdist and a wheel, and trying them out."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

from .environment import ROOT, call, pip, tool

PAGE = ROOT / "src" / "ricochet_solver" / "web" / "page"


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
        tries: list[tuple[str, str, dict[str, str]]] = [("*.whl", "packed", {})]
        tries += [("*.tar.gz", "python", {"CC": "false"})] * linux
        for pattern, engine, variables in tries:
            (file,) = (ROOT / "dist").glob(pattern)
            options = "--force-reinstall", "--no-deps", "--no-cache-dir"
            pip("install", *options, file, environment=fresh, **variables)
            command = [tool("ricochet", fresh), "solve", "--json", ROOT / "docs" / "samples.txt"]
            output = subprocess.check_output([*map(str, command)], cwd=scratch, text=True)
            if output.count(f'"engine": "{engine}"') != 2 or '"length": 6' not in output:
                sys.exit(f"{file.name} does not solve the samples on the {engine} engine")
            print(f"{file.name} solves the samples on the {engine} engine")
