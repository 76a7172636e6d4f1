"""``ricochet stress``, on programs that are right, wrong and badly behaved."""

import os
import select
import signal
import subprocess
import sys

import pytest
from hypothesis import assume, given
from support import COMMAND, ROOT, SAMPLE, puzzles, ricochet

from ricochet_solver import dumps, parse, solve
from ricochet_solver.cli import stress as command
from ricochet_solver.formats.contest import check
from ricochet_solver.generator import suite
from ricochet_solver.stress import CRASH, FLOOD, TIME_OUT, UNREADABLE, WRONG, Judge, Run, smaller

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and process groups")
PYTHON = [sys.executable, "-I", "-S"]
SOLVER = [*PYTHON, ROOT / "tests" / "generator" / "wrong_solvers.py"]
SMALL = ["1 2 1 10 1X", "1 3 1 10 1X.", "2 3 2 9 1X. 2.W", SAMPLE]
SLEEP = "import time; time.sleep(60)"
# A child tells that it is alive by holding a named pipe open.
PARENT = f"""import subprocess, sys
subprocess.Popen([sys.executable, "-c", "{SLEEP}"], stdout=open("pipe", "w"))
with open("pipe", "w") as pipe: pipe.write("started")
"""


def python(code):
    return [*PYTHON, "-c", code]


def stress(program, *options, **more):
    return ricochet("stress", "--seed", 1, *options, "--", *program, **more)


@pytest.fixture
def _small_cases(monkeypatch):
    cases = [parse(case).replace(name="small") for case in SMALL]
    monkeypatch.setattr(command, "stress_cases", lambda count, seed: cases[:count])


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("print('NO SOLUTION')", None),
        (r"import os; os.write(1, b'\r\n NO  SOLUTION \r\n\r\n')", None),
        ("import sys; sys.stdin.read(); print('NO SOLUTION', end='')", None),
        ("import sys; print('-' * 3_000_000, file=sys.stderr); print('NO SOLUTION')", None),
        ("print(1)", WRONG),
        ("print(-1)", WRONG),
        ("print('No solution')", UNREADABLE),
        ("print('depth 1'); print('NO SOLUTION')", UNREADABLE),
        ("print('NO SOLUTION'); print('NO SOLUTION')", UNREADABLE),
        (r"import os; os.write(1, b'\xff')", UNREADABLE),
        ("pass", UNREADABLE),
        ("print('NO SOLUTION'); raise SystemExit(3)", CRASH),
        ("while True: print('NO SOLUTION' * 99)", FLOOD),
    ],
)
def test_the_answer_is_taken_as_a_judge_takes_it(code, fault):
    run = Judge(python(code), 60, 1).first([parse("1 3 1 10 1X.")], lambda run: True)
    assert run.fault == fault


@pytest.mark.parametrize("code", [SLEEP, f"import os; os.close(1); os.close(2); {SLEEP}"])
def test_a_program_that_hangs_is_ended(code):
    assert Judge(python(code), 0.1, 2).first_failure(map(parse, SMALL)).fault == TIME_OUT


def test_a_time_out_that_does_not_happen_again_is_no_failure(monkeypatch):
    cases = [parse(SAMPLE).replace(name=str(number)) for number in range(20)]
    faults = {"2": [TIME_OUT], "4": [TIME_OUT], "15": [WRONG] * 9}
    judge, passed = Judge([], 1, 2), []

    def run(case, expected, stop):
        return Run(case, expected, (faults.get(case.name) or [None]).pop(), 0, b"", b"")

    monkeypatch.setattr(judge, "_run", run)
    judge.count = lambda: passed.append(1)
    assert (judge.first_failure(cases).case.name, len(passed)) == ("15", 15)


@given(puzzles(sides=(1, 10), rules=["plain"], vortex=False))
def test_every_step_gives_smaller_contest_input(puzzle):
    def size(case):
        return len(case.robots), case.width * case.height, len(case.blocks), case.limit

    assume(puzzle.target not in puzzle.robots.values())
    case = parse(dumps(puzzle.replace(walls=(), limit=puzzle.limit or 10), "contest"))
    for step in smaller(case):
        assert size(check(parse(dumps(step, "contest")))) < size(case)


def test_the_steps_are_a_helper_a_row_a_column_a_block_and_the_limit():
    steps = {" ".join(dumps(step, "contest").split()) for step in smaller(parse("3 3 2 2 1X2 W3."))}
    assert steps == {
        *("2 3 2 2 1X. W2.", "2 3 2 2 1X2 W..", "2 3 2 2 1XW W2.", "2 3 2 2 1X2 WW."),
        *("2 3 1 2 1X2", "2 2 2 2 1X W2", "3 3 2 2 1X2 .3.", "3 3 2 1 1X2 W3."),
    }


@pytest.mark.usefixtures("_small_cases")
def test_a_right_program_passes():
    assert stress(SOLVER) == (0, "", "ricochet: passed 4 cases (--seed 1)\n")


@pytest.mark.usefixtures("_small_cases")
@pytest.mark.parametrize("jobs", [1, 3])
def test_a_wrong_answer_is_shrunk_and_explained(jobs):
    status, case, errors = stress([*SOLVER, "never sends a robot straight back"], "--jobs", jobs)
    assert (status, case) == (1, "2 3 2 3\n1X.\n2.W\n")
    assert errors.splitlines()[:3] == [
        "ricochet: wrong answer on case 3 (small, --seed 1); shrinking it",
        "expected: 3",
        "got:      'NO SOLUTION'",
    ]
    assert errors.splitlines()[3].startswith("shortest: 3: ")


@pytest.mark.usefixtures("_small_cases")
def test_a_crash_is_not_shrunk_to_another_failure():
    code = """import sys
n, w, h, limit, *rows = sys.stdin.read().split()
if w == "2": print(1 if limit == "10" else "?")
else: sys.exit("too wide" if int(limit) > 4 else 7)"""
    status, case, errors = stress(python(code))
    assert (status, case) == (1, "1 3 1 5\n1X.\n")
    assert errors.splitlines()[1:] == [
        "expected: NO SOLUTION",
        "got:      no output, and then exit status 1",
        "shortest: none, whatever the limit",
        "stderr:   too wide",
    ]


@pytest.mark.usefixtures("_small_cases")
@pytest.mark.parametrize(("seconds", "limit"), [(30, 1), (0, 10)])
def test_a_time_out_is_shrunk_for_a_while(monkeypatch, seconds, limit):
    monkeypatch.setattr(command, "_SHRINKING_SECONDS", seconds)
    status, case, errors = stress(python(SLEEP), "--timeout", 0.05)
    assert (status, case, "cut short" in errors) == (1, f"1 2 1 {limit}\n1X\n", not seconds)
    assert "still running after 0.05 s" in errors


@pytest.mark.usefixtures("_small_cases")
def test_a_failure_that_does_not_repeat_is_called_so(tmp_path):
    code = "import os; print(1 if os.path.exists('ran') else 2); open('ran', 'w')"
    status, case, errors = stress(python(code), "--jobs", 1, cwd=tmp_path)
    assert (status, case, "does not always fail" in errors) == (1, "1 2 1 10\n1X\n", True)


@posix
@pytest.mark.usefixtures("_small_cases")
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("./missing", "No such file or directory"),
        ("a.out", "write ./a.out"),
        ("./a.out", "after its interpreter"),
        ("python3 a.py", "there is no shell"),
    ],
)
def test_a_program_that_cannot_run_is_bad_input(tmp_path, name, words):
    (tmp_path / "a.out").write_text("print(1)")
    status, case, errors = stress([name], cwd=tmp_path)
    assert (status, case, words in errors, errors.count("\n")) == (2, "", True, 1)


@pytest.fixture
def pipe(tmp_path, monkeypatch):
    """A named pipe, which comes to its end only when no process holds it open."""
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as file:
        yield file


def read_soon(pipe):
    assert select.select([pipe], [], [], 30)[0]
    return pipe.read(7)


@posix
def test_a_child_is_ended_when_its_parent_has_answered(pipe):
    assert Judge(python(PARENT + "print(1)"), 60, 1).first_failure([parse(SMALL[0])]) is None
    assert [read_soon(pipe), read_soon(pipe)] == [b"started", b""]


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_no_child_is_left_after_an_interruption(pipe, name):
    line = [*COMMAND, "stress", "--count", "1", "--timeout", "60", "--", *python(PARENT + SLEEP)]
    with subprocess.Popen(line) as process:
        assert read_soon(pipe) == b"started"
        process.send_signal(getattr(signal, name))
    assert (process.returncode, read_soon(pipe)) == (130, b"")


def test_the_cases_after_the_suite_are_new_and_within_the_bounds(monkeypatch):
    monkeypatch.setattr(suite, "_purposes", lambda rng: [])
    cases = [check(case) for case in suite.stress_cases(60, 1)]
    assert len({case.canonical() for case in cases}) == 60
    assert cases == list(suite.stress_cases(60, 1)) != list(suite.stress_cases(60, 2))
    assert {solve(case).length for case in cases} >= {None, 1, 10}
