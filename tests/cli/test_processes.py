"""The command as a process: pipes, signals, terminals and limits."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import partial

import pytest
from support import CASES, COMMAND, ENDLESS, SAMPLE, boards, measures_memory, ricochet

from ricochet_solver import dumps, parse

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@contextmanager
def started(*arguments, **options):
    with subprocess.Popen([*COMMAND, *arguments], text=True, **PIPES | options) as process:
        try:
            yield process
        finally:
            process.kill()


def limit_memory(mebibytes=150):
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20, mebibytes << 20))


def on_terminal(*arguments, stdin=None, until=None, **environment):
    """What a terminal is sent, to the end or until these words."""
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    options = {"stdin": stdin or theirs, "stdout": theirs, "stderr": theirs, "env": environment}
    shown = b""
    with started(*arguments, **options):
        os.close(theirs)
        with suppress(OSError):
            while not (until and until.encode() in shown) and (data := os.read(ours, 4096)):
                shown += data
    os.close(ours)
    return shown.decode()


@posix
def test_a_file_is_answered_before_a_named_pipe_is_waited_for(tmp_path):
    (tmp_path / "file").write_text(f"{SAMPLE}\n{SAMPLE}")
    os.mkfifo(tmp_path / "pipe")
    with started("solve", "file", "pipe", cwd=tmp_path) as process:
        assert [process.stdout.readline(), process.stdout.readline()] == ["6\n", "6\n"]
        (tmp_path / "pipe").write_text(SAMPLE)
        assert process.communicate(timeout=20) == ("6\n", "")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_case_is_answered_before_the_next_is_written(jobs):
    with started("solve", "--jobs", jobs) as process:
        for puzzle, answer in zip(
            boards("game5"), (CASES / "boards/game5.answers").open(), strict=True
        ):
            print(dumps(puzzle), file=process.stdin, flush=True)
            assert process.stdout.readline() == answer


@pytest.mark.parametrize("arguments", [["--jobs", "1"], ["--jobs", "2"], ["--engine", "python"]])
@posix
def test_ctrl_c_exits_130_with_the_earlier_answers(arguments, tmp_path):
    easy = [parse(SAMPLE)] * 3 if "python" in arguments else boards("game5")
    path = tmp_path / "puzzles.jsonl"
    path.write_text("\n".join(map(dumps, [*easy, ENDLESS, ENDLESS])))
    with started("solve", path, *arguments) as process:
        assert all(process.stdout.readline().strip().isdigit() for _ in easy)
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=20) == ("", "")
        assert process.returncode == 130


@posix
def test_ctrl_c_stops_the_generator():
    with started("generate", "--count", "100000", "--length", "12-40") as process:
        assert process.stdout.readline().startswith("{")
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=20)[1] == ""
        assert process.returncode == 130


@pytest.mark.parametrize(
    "arguments", [["solve", "--json", CASES / "contest/mixed.txt"], ["generate", "--count", "9999"]]
)
def test_a_closed_pipe_ends_the_program_quietly(arguments):
    with started(*arguments) as process:
        assert process.stdout.readline().startswith("{")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@measures_memory
@pytest.mark.parametrize(
    "options",
    ["--jobs 1", "--jobs 16", "--jobs 16 --max-memory 50G", "--engine python --max-memory 50G"],
)
def test_an_address_space_limit_gives_up_and_does_not_crash(options):
    repeats = 1 if "python" in options else 2
    text = "\n".join(map(dumps, [ENDLESS, parse(SAMPLE)] * repeats))
    given = ricochet(
        "solve",
        *options.split(),
        stdin=text,
        preexec_fn=partial(limit_memory, 150 if repeats > 1 else 70),
    )
    assert given == (3, "GAVE UP\n6\n" * repeats, "")


@posix
def test_a_terminal_with_no_arguments_gets_help():
    assert "usage: ricochet" in on_terminal(NO_COLOR="1")


@posix
def test_a_long_search_shows_its_bound_and_states_on_a_terminal_only(tmp_path):
    path = tmp_path / "endless.json"
    path.write_text(dumps(ENDLESS))
    assert "states so far" in on_terminal("solve", path, "--timeout", "60", until="states so far")
    assert "\rGAVE UP\r\n" in on_terminal("solve", path, "--timeout", "1")
    assert ricochet("solve", path, "--timeout", "0.7")[2] == ""


@posix
def test_many_puzzles_show_a_bar(tmp_path):
    path = tmp_path / "endless.jsonl"
    path.write_text(f"{dumps(ENDLESS)}\n" * 600)
    assert "%|" in on_terminal("solve", path, "--timeout", "0.1", "--jobs", "1", until="%|")


@posix
def test_surveys_from_a_pipe_show_how_long_they_have_left():
    with started("tiles", "--boards", "AB") as boards:
        words = "survey", "--target", "all", "--robot", "yellow@none", "--json"
        assert " left]" in on_terminal(*words, stdin=boards.stdout, until=" left]")


@posix
def test_colour_is_for_terminals_that_want_it():
    assert "\x1b[" in on_terminal("draw", "4235+40+D8AD65BB+63")
    assert "\x1b[" not in on_terminal("draw", "4235+40+D8AD65BB+63", NO_COLOR="1")


@pytest.mark.parametrize(
    ("force", "no", "coloured"), [("1", "", True), ("0", "", False), ("1", "1", False)]
)
def test_colour_can_be_forced_into_a_pipe(force, no, coloured):
    output = ricochet("tiles", env=os.environ | {"FORCE_COLOR": force, "NO_COLOR": no})[1]
    assert ("\x1b[" in output) == coloured


@posix
def test_quick_work_shows_only_its_answer_on_a_terminal():
    straight = "solve", "4235+40+D8AD65BB+63", "--target", "red@15,8", "--rule", "plain"
    assert on_terminal(*straight).strip() == "1"


@measures_memory
def test_the_generator_makes_do_with_the_threads_that_it_can_start():
    recipe = "generate", "--count", 20, "--length", 6, "--seed", 1
    assert ricochet(*recipe, "--jobs", 64, preexec_fn=limit_memory) == ricochet(*recipe)


@measures_memory
@pytest.mark.parametrize("mebibytes", [300, 1000])
def test_threads_do_not_use_up_an_address_space_limit(mebibytes):
    path = CASES / "boards" / "hard.jsonl"
    given = ricochet("solve", path, "--jobs", 16, preexec_fn=lambda: limit_memory(mebibytes))
    assert given == (0, path.with_suffix(".answers").read_text(), "")


@posix
def test_an_error_keeps_its_status_and_off_standard_output_when_it_cannot_be_shown():
    assert ricochet("solve", "absent", preexec_fn=lambda: os.close(2))[:2] == (2, "")
