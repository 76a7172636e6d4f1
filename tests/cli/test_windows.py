"""The command's ways on Windows: with stand-ins for its calls anywhere, and on a real console."""

import ctypes
import errno
import html
import io
import json
import os
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import pytest
from support import ENDLESS, SAMPLE

from ricochet_solver import Puzzle, dumps, load, parse
from ricochet_solver.cli import main
from ricochet_solver.cli.draw import wants_colour
from ricochet_solver.cli.output import Progress
from ricochet_solver.engines.options import default_memory, usable_memory


@pytest.fixture
def windows(monkeypatch):
    """Its kernel, where every call succeeds unless a test says otherwise."""
    assert main(["tiles"]) == 0  # the standard library is imported as for this system
    assert default_memory()  # which is kept, so that searches need not ask the stand-in
    kernel = mock.Mock()
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    monkeypatch.setitem(sys.modules, "_winapi", kernel)
    for name in "NO_COLOR", "FORCE_COLOR", "TERM":
        monkeypatch.delenv(name, raising=False)
    return kernel


@pytest.fixture
def pipe():
    reading, writing = os.pipe()
    with open(reading, encoding="utf-8") as reader, open(writing, "w", encoding="utf-8") as writer:
        yield reader, writer


def standing_in(file, **calls):
    return mock.Mock(**{"fileno": file.fileno, "isatty": lambda: False, **calls})


def test_an_invalid_argument_is_a_closed_pipe_only_on_a_pipe(windows, pipe, tmp_path, capsys):
    failing = mock.Mock(side_effect=OSError(errno.EINVAL, "Invalid argument"))
    with open(tmp_path / "file", "w") as file:
        for output, status, words in (pipe[1], 141, ""), (file, 2, "ricochet: Invalid argument\n"):
            with mock.patch("sys.stdout", standing_in(output, write=failing)):
                assert (main(["tiles"]), capsys.readouterr().err) == (status, words)


@pytest.mark.parametrize(("is_console", "is_new"), [(1, 1), (1, 0), (0, 1)])
def test_colour_needs_the_console_to_accept_it(windows, pipe, is_console, is_new):
    def get_mode(console, mode):
        mode[0] = 3
        return is_console

    windows.GetConsoleMode, windows.SetConsoleMode.return_value = get_mode, is_new
    with mock.patch("sys.stdout", standing_in(pipe[1], isatty=lambda: True)):
        assert wants_colour() == bool(is_console and is_new)
    assert [call.args[1] for call in windows.SetConsoleMode.call_args_list] == [7] * is_console


def test_nul_gets_no_progress():
    with open(os.devnull, "w") as nul, mock.patch("sys.stderr", standing_in(nul, isatty=lambda: 1)):
        assert not Progress().on_terminal


def test_wildcards_are_expanded_in_order(windows, tmp_path, capsys):
    folder = tmp_path / "cases [old]"
    folder.mkdir()
    (folder / "b.txt").write_text(SAMPLE)
    (folder / "a.txt").write_text("1 2 1 9 1X")
    (folder / "c.answers").write_text("nonsense")
    capsys.readouterr()
    assert main(["solve", f"{folder}/*.txt", f"{folder}/?.none"]) == 2
    output, errors = capsys.readouterr()
    assert (output, "?.none: " in errors) == ("1\n6\n", True)


def test_a_folder_is_called_one(tmp_path, capsys):
    with mock.patch("io.FileIO", side_effect=PermissionError(errno.EACCES, "Permission denied")):
        assert main(["solve", str(tmp_path)]) == 2
    assert capsys.readouterr().err.endswith(": Is a directory\n")


def test_a_pipe_that_claims_to_seek_is_read_no_further_than_needed(windows, pipe):
    text = io.StringIO(f"{dumps(parse(SAMPLE))}\nnot yet sent\n")
    file = standing_in(pipe[0], read=text.read, readline=text.readline, seekable=lambda: True)
    assert next(load(file, format="json")) == parse(SAMPLE)
    assert text.read() == "not yet sent\n"


@pytest.mark.parametrize(("peeked", "waits"), [([(5, 0)], 0), ([(0, 0)], 1), (OSError, 1)])
def test_answers_are_caught_up_with_unless_more_input_is_there(windows, pipe, peeked, waits):
    from ricochet_solver.cli.inputs import open_input

    print("input", end="", file=pipe[1], flush=True)
    windows.PeekNamedPipe.side_effect, catch_up = peeked, mock.Mock()
    with mock.patch("sys.stdin", pipe[0]), open_input("-", catch_up) as file:
        assert (file.read1(), catch_up.call_count) == (b"input", waits)


@pytest.mark.parametrize(("physical", "addresses"), [(8 << 30, 1 << 47), (8 << 30, 2 << 30)])
def test_the_memory_is_what_the_process_can_address(windows, physical, addresses):
    def fill(status):
        assert status[0] == ctypes.sizeof(status)
        status[1], status[5] = physical, addresses

    windows.GlobalMemoryStatusEx = fill
    assert usable_memory() == min(physical, addresses)


# Runs the command on a console of its own, where a thread plays the user.
ON_CONSOLE = """
import ctypes, json, msvcrt, os, struct, sys, threading
from ricochet_solver.cli import main
kernel, report = ctypes.windll.kernel32, open(os.dup(1), "w")
typed, presses_ctrl_c, arguments = json.loads(sys.argv[1])
sys.stdin = open(os.open("CONIN$", os.O_RDWR))
console = sys.stdout = open(os.open("CONOUT$", os.O_RDWR), "w")
handle = lambda file: ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
kernel.SetConsoleMode(handle(console), 3)
for letter in typed:
    key = struct.pack("<IiHHHHI", 1, 1, 1, 13 * (letter == "\\r"), 0, ord(letter), 0)
    kernel.WriteConsoleInputW(handle(sys.stdin), key, 1, ctypes.byref(ctypes.c_uint32()))
if presses_ctrl_c:
    kernel.SetConsoleCtrlHandler(None, False)
    threading.Timer(1, kernel.GenerateConsoleCtrlEvent, [0, 0]).start()
status, mode = main(arguments), ctypes.c_uint32()
kernel.GetConsoleMode(handle(console), ctypes.byref(mode))
print(status, mode.value, file=report, flush=True)
"""
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")


def on_console(*arguments, typed="", ctrl_c=False):
    """The status, and the console's mode afterwards."""
    script = json.dumps([typed, ctrl_c, [*map(str, arguments)]])
    done = subprocess.run(
        [sys.executable, "-c", ON_CONSOLE, script],
        input=b"",
        capture_output=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
        env=os.environ | {"NO_COLOR": "", "FORCE_COLOR": "", "TERM": ""},
        timeout=120,
    )
    assert done.stderr == b""
    return [*map(int, done.stdout.split())]


@on_windows
def test_a_console_is_left_obeying_escape_codes():
    assert on_console("tiles") == [0, 7]


@on_windows
def test_a_console_is_read_as_unicode(tmp_path):
    text = dumps(Puzzle(2, 1, {"N": (0, 0)}, (0, 1), "N")).replace('"N"', '"Жук"')
    picture = tmp_path / "drawn.svg"
    assert on_console("draw", "--case", 1, "-o", picture, typed=f"{text}\r\x1a\r")[0] == 0
    assert "Жук" in html.unescape(picture.read_text(encoding="utf-8"))


@on_windows
@pytest.mark.parametrize("options", [["--jobs", 1], ["--jobs", 2], ["--engine", "python"]])
def test_ctrl_c_stops_a_search(tmp_path, options):
    (tmp_path / "endless.jsonl").write_text(f"{dumps(ENDLESS)}\n" * 3)
    assert on_console("solve", tmp_path / "endless.jsonl", *options, ctrl_c=True)[0] == 130
