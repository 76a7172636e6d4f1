"""The command and the library on a Dask cluster, and whatever goes wrong with it."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import nullcontext
from itertools import cycle, islice

import pytest
from cluster_support import PIPED, Cluster, exit_in_gather, frozen, release
from support import CASES, ENDLESS, SAMPLE, boards, ricochet

from ricochet_solver import PuzzleError, dumps, generate, parse, solve_many
from ricochet_solver.batch import dask

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the faults are made with signals")

LENGTHS = [int(word) for word in (CASES / "boards" / "game4.answers").read_text().split()]
DEALS = {"count": 100_000, "seed": 1, "robots": 2}


@pytest.fixture
def own(tmp_path):
    with Cluster(tmp_path) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster.start(workers=1)


def start_command(cluster, name, tmp_path, wait="NONE"):
    """A run with thousands of answers to go, and its first line."""
    if name == "solve":
        path = tmp_path / "many.jsonl"
        path.write_text((CASES / "boards" / "game4.jsonl").read_text() * 8)
        run = cluster.command("solve", "--json", "--jobs", "2", path, wait=wait)
    else:
        run = cluster.command("generate", *(f"--{k}={v}" for k, v in DEALS.items()), wait=wait)
    return run, [run.stdout.readline()]


def finish_command(name, run, lines):
    """Its status and errors, once its lines are seen to be the right ones, in order."""
    lines += run.stdout.readlines()
    if name == "solve":
        results = [(result["case"], result["length"]) for result in map(json.loads, lines)]
        assert results == [*islice(enumerate(cycle(LENGTHS), 1), len(lines))]
    else:
        assert lines == [dumps(deal) + "\n" for deal in islice(generate(**DEALS), len(lines))]
    errors = run.stderr.read()
    return run.wait(), errors


def check_fault(cluster, fault, words, command, tmp_path, monkeypatch, wait="NONE"):
    """In mid-run, it ends a command and both of the library's functions with these words."""
    run, lines = start_command(cluster, command, tmp_path, wait)
    executor = cluster.client.get_executor()
    solving = solve_many(cycle(boards("game4")), executor=executor, jobs=1)
    dealing = generate(**DEALS, executor=executor, jobs=1)
    results, deals = [next(solving)], [next(dealing)]
    with fault() or nullcontext():
        run.send_signal(signal.SIGUSR1)
        monkeypatch.setattr(dask, wait, 0.5, raising=False)
        for kept, rest in (results, solving), (deals, dealing):
            with pytest.raises(PuzzleError, match=words):
                kept.extend(rest)
        status, errors = finish_command(command, run, lines)
    assert (status, errors.count("\n"), words in errors) == (2, 1, True), errors
    assert [result.length for result in results] == [*islice(cycle(LENGTHS), len(results))]
    assert deals == [*islice(generate(**DEALS), len(deals))]


def test_one_worker_may_die_but_not_the_last(own, tmp_path, monkeypatch):
    first, last = own.start(workers=2).workers
    run, lines = start_command(own, "solve", tmp_path)
    first.kill()
    assert (*finish_command("solve", run, lines), len(lines)) == (0, "", 4000)
    fault = last.kill, "has no workers", "generate"
    check_fault(own, *fault, tmp_path, monkeypatch, "DESERTED_SECONDS")


def test_a_killed_scheduler_is_one_line(own, tmp_path, monkeypatch):
    fault = own.start(workers=1).scheduler.kill, "lost the connection", "generate"
    check_fault(own, *fault, tmp_path, monkeypatch)


def test_a_scheduler_that_dies_as_a_result_is_fetched_is_one_line(own, tmp_path, monkeypatch):
    fault = lambda: exit_in_gather(own), "lost the connection", "solve"
    check_fault(own.start(workers=1), *fault, tmp_path, monkeypatch)


def test_a_frozen_scheduler_is_one_line(shared, tmp_path, monkeypatch):
    fault = lambda: frozen(shared.scheduler), "has not answered", "solve"
    check_fault(shared, *fault, tmp_path, monkeypatch, "SILENT_SECONDS")


def test_a_frozen_worker_counts_as_none(shared, monkeypatch):
    monkeypatch.setattr(dask, "DESERTED_SECONDS", 0.5)
    with frozen(shared.workers[0]), pytest.raises(PuzzleError, match="has no workers"):
        next(solve_many([parse(SAMPLE)], executor=shared.client.get_executor()))


@pytest.mark.parametrize("machine", ["scheduler", "worker"])
@pytest.mark.parametrize(
    ("version", "words"), [(None, "lacks"), ("0.9", "has ricochet-solver 0.9")]
)
def test_every_machine_needs_this_release(shared, machine, version, words):
    client, words = shared.client, f"the (Dask )?{machine} at [^ ]* {words}.*: install"
    with release(client.run if machine == "worker" else client.run_on_scheduler, version):
        with pytest.raises(PuzzleError, match=words):
            next(solve_many([parse(SAMPLE)], executor=client.get_executor()))
        with pytest.raises(PuzzleError, match=words):
            next(generate(executor=client.get_executor()))


def test_the_command_names_the_machine_without_the_package(shared):
    with release(shared.client.run_on_scheduler, None):
        status, output, errors = ricochet("solve", "--scheduler", shared.address, stdin=SAMPLE)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert f"'{shared.address}' lacks ricochet-solver" in errors


def test_surveys_come_back_from_a_cluster_as_they_are_made_here(shared):
    def surveys(*more):
        words = "survey", "4235+20+D8AD+63", "--target", "all", "--json", "--hardest", 2
        status, output, errors = ricochet(*words, *more)
        assert (status, errors) == (0, "")
        return [json.loads(line) | {"seconds": 0} for line in output.splitlines()]

    def tasks_done():
        done = shared.client.run(lambda dask_worker: dask_worker.state.executed_count)
        return sum(done.values())

    before, here = tasks_done(), surveys()
    assert (surveys("--scheduler", shared.address), len(here)) == (here, 17)
    assert tasks_done() >= before + 17


def test_a_worker_deep_in_a_search_still_counts_as_alive(shared, monkeypatch):
    signs_of_life, check = set(), dask.Health.check
    monkeypatch.setattr(
        dask.Health, "check", lambda self: check(self) or signs_of_life.add(self._last_heartbeat)
    )
    for timeout in 1.5, 5, 15, 45:
        signs_of_life.clear()
        (result,) = solve_many([ENDLESS], executor=shared.client.get_executor(), timeout=timeout)
        if len(signs_of_life) > 2:  # the start, the first look, and a later heartbeat
            break
    assert (result.status, len(signs_of_life) > 2) == ("gave_up", True)


def test_time_spent_elsewhere_is_not_held_against_the_cluster(shared, monkeypatch):
    watched = dask.Health(shared.client)
    with frozen(shared.scheduler):
        watched.check()
        monkeypatch.setattr(dask, "monotonic", lambda: time.monotonic() + 3600)
        watched.check()
    while not watched.threads:
        time.sleep(0.01)
        watched.check()
    assert watched.threads == 1


def test_leaving_early_leaves_nothing_on_the_cluster(shared):
    results = solve_many(cycle(boards("game4")), executor=shared.client.get_executor(), jobs=8)
    assert [result.length for result in islice(results, 50)] == LENGTHS[:50]
    results.close()
    for _ in range(1200):
        if not (
            tasks := shared.client.run_on_scheduler(lambda dask_scheduler: [*dask_scheduler.tasks])
        ):
            break
        time.sleep(0.05)
    assert tasks == []


def test_a_closed_client_is_one_line(shared):
    client = type(shared.client)(shared.address, set_as_default=False)
    executor = client.get_executor()
    client.close()
    with pytest.raises(PuzzleError, match="lost the connection"):
        next(solve_many([parse(SAMPLE)], executor=executor))


@pytest.mark.parametrize("wait", ["CONNECT_SECONDS", "SILENT_SECONDS"])
def test_an_absent_or_mute_scheduler_is_one_line(wait):
    script = f"from ricochet_solver import cli; import {dask.__name__} as d; d.{wait} = 1"
    with socket.socket() as ours:  # bound, so nobody else has the port
        ours.bind(("127.0.0.1", 0))
        if wait == "SILENT_SECONDS":
            ours.listen()
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        command = [sys.executable, "-c", f"{script}; exit(cli.main())", "--scheduler", address]
        done = subprocess.run(command, input=SAMPLE, **PIPED)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert f"cannot reach the Dask scheduler at '{address}'" in done.stderr


def test_a_missing_extra_is_one_line(tmp_path):
    (tmp_path / "distributed.py").write_text("raise ModuleNotFoundError(name='distributed')")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    given = ricochet("generate", "--scheduler", "unused", env=os.environ | {"PYTHONPATH": path})
    assert (given[0], given[2].count("\n")) == (2, 1)
    assert "[dask]" in given[2]
