"""A real Dask scheduler and workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from support import CASES, COMMAND, SAMPLE, ricochet

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    from distributed import Client

    with ExitStack() as stack:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOCAL]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, **QUIET))
            stack.callback(process.kill)
            return process

        file = tmp_path / "scheduler.json"
        scheduler = dask("scheduler", "--port", "0", "--scheduler-file", file)
        for _ in range(600):
            if file.exists() and file.read_text().endswith("}"):
                break
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        workers = [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, scheduler, workers


def solve_while_killing(victim, address, tmp_path):
    path = tmp_path / "many.jsonl"
    path.write_text((CASES / "boards" / "game5.jsonl").read_text() * 50)
    command = [*COMMAND, "solve", "--json", "--scheduler", address, path]
    with subprocess.Popen(
        command, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        lines = [run.stdout.readline() for _ in range(1000)]
        victim.kill()
        lines += run.stdout.readlines()
        errors = run.stderr.read()
    results = [json.loads(line) for line in lines]
    answers = (CASES / "boards" / "game5.answers").read_text().split() * 50
    assert [(r["case"], str(r["length"])) for r in results] == [*enumerate(answers, 1)][
        : len(lines)
    ]
    return run.returncode, len(results), errors


def test_with_a_worker_killed_every_result_arrives_once_and_in_order(cluster, tmp_path):
    address, _, workers = cluster
    assert solve_while_killing(workers[0], address, tmp_path) == (0, 10_000, "")
    recipe = "generate", "--count", 20, "--length", "9-10", "--seed", 1
    assert ricochet(*recipe, "--scheduler", address) == (0, ricochet(*recipe)[1], "")


def test_losing_the_scheduler_is_one_line_and_keeps_the_answers(cluster, tmp_path):
    address, scheduler, _ = cluster
    status, answered, errors = solve_while_killing(scheduler, address, tmp_path)
    assert (status, errors.count("\n")) == (2, 1), errors
    assert "lost the connection" in errors
    assert 1000 <= answered < 10_000


def test_an_unreachable_scheduler_is_one_line():
    with socket.socket() as ours:  # bound, so nobody else has the port, but not listening
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        status, output, errors = ricochet("solve", "--scheduler", address, stdin=SAMPLE)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert f"cannot reach the Dask scheduler at '{address}'" in errors


def test_a_missing_extra_is_one_line(tmp_path):
    (tmp_path / "distributed.py").write_text("raise ModuleNotFoundError(name='distributed')")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    given = ricochet("generate", "--scheduler", "unused", env=os.environ | {"PYTHONPATH": path})
    assert (given[0], given[2].count("\n")) == (2, 1)
    assert "[dask]" in given[2]
