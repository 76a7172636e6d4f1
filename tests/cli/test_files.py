"""What -o names is written whole or not at all, and never over an input."""

import os
import shutil
import sys
from pathlib import Path
from unittest import mock

import pytest
from support import ROOT, SAMPLE, ricochet, ricochet_process

from ricochet_solver import PuzzleError
from ricochet_solver.cli.files import write_file, write_folder

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and limits")
TABLE = ROOT / "docs" / "table.json"


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_text()
        for path in folder.rglob("*")
    }


@posix
@pytest.mark.parametrize("output", ["t.json", "./t.json", "symbolic.svg", "hard.html", "moves"])
def test_an_input_is_never_replaced(tmp_path, output):
    shutil.copy(TABLE, tmp_path / "t.json")
    (tmp_path / "symbolic.svg").symlink_to("t.json")
    (tmp_path / "hard.html").hardlink_to(tmp_path / "t.json")
    (tmp_path / "moves").write_text("")
    before = contents(tmp_path)
    after = ["--after", "moves"] * (output == "moves")
    status, _, errors = ricochet("draw", "t.json", "-o", output, *after, cwd=tmp_path)
    assert (status, contents(tmp_path)) == (2, before)
    assert errors.startswith(f"ricochet: {output}: this file is an input")


@posix
def test_a_file_on_standard_input_is_an_input_too(tmp_path):
    path = Path(shutil.copy(TABLE, tmp_path))
    given = ricochet_process("draw", "-o", path, preexec_fn=lambda: os.dup2(os.open(path, 0), 0))
    assert (given[0], path.read_text()) == (2, TABLE.read_text())


@posix
def test_a_write_that_fails_keeps_the_old_file_and_names_it(tmp_path):
    import resource

    name = "old.svg"

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))

    (tmp_path / name).write_text("old")
    # Under the limit, Python would leave its own compiled files cut short.
    limited = {"preexec_fn": limit_files, "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}}
    given = ricochet("draw", "-o", name, stdin=SAMPLE, cwd=tmp_path, **limited)
    assert given == (2, "", f"ricochet: {name}: cannot be written: File too large\n")
    assert contents(tmp_path) == {name: "old"}


@posix
def test_a_link_a_mode_and_a_device_stay_what_they_are(tmp_path):
    real, link = tmp_path / "real.svg", tmp_path / "link.svg"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_file(str(link), "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )
    assert ricochet_process("draw", "-o", "/dev/stdout", stdin=SAMPLE)[1].startswith("<svg")


@pytest.mark.parametrize("folder", [".", "new", "new/deeper"])
def test_a_folder_gets_all_its_files_or_none(tmp_path, folder):
    def failing():
        yield "a", "1"
        raise KeyboardInterrupt

    (tmp_path / "mine").write_text("kept")
    with pytest.raises(KeyboardInterrupt):
        write_folder(str(tmp_path / folder), failing())
    assert contents(tmp_path) == {"mine": "kept"}
    write_folder(str(tmp_path / folder), [("a", "1"), ("b", "2")])
    assert contents(tmp_path / folder).items() >= {("a", "1"), ("b", "2")}
    with pytest.raises(PuzzleError, match="it has b already"):
        write_folder(str(tmp_path / folder), [("b", "3"), ("c", "4")])
    assert contents(tmp_path / folder).keys() - {"mine"} == {"a", "b"}


def test_files_that_were_moved_in_are_taken_out_if_another_cannot_be(tmp_path):
    rename, calls = Path.rename, []

    def second_fails(path, target):
        calls.append(path)
        if len(calls) == 2:
            raise OSError(28, "No space left on device")
        return rename(path, target)

    with mock.patch.object(Path, "rename", second_fails), pytest.raises(PuzzleError, match="space"):
        write_folder(str(tmp_path), [("a", "1"), ("b", "2"), ("c", "3")])
    assert contents(tmp_path) == {}


@posix
def test_a_log_on_standard_output_is_added_to(tmp_path):
    log = tmp_path / "log"
    log.write_text("before\n")

    def append():
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 1)

    assert ricochet("draw", "-o", "/dev/stdout", stdin=SAMPLE, preexec_fn=append)[0] == 0
    assert log.read_text().startswith("before\n<svg")
