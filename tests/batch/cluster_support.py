"""A real Dask scheduler and workers on loopback, and ways to break them."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

from distributed import Client

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
PIPED = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# The command, with one of its waits cut short on a signal: not before, as a busy machine is slow.
IMPATIENT = """
import signal, sys
from ricochet_solver.cli import main
from ricochet_solver.batch import dask
wait = sys.argv.pop(1)
signal.signal(signal.SIGUSR1, lambda *_: setattr(dask, wait, 0.5))
sys.exit(main())
"""


class Cluster(ExitStack):
    """A context that ends every process that it started."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def start(self, workers):
        file = self._folder / "scheduler.json"
        where = "--scheduler-file", file
        self.scheduler = self._dask("scheduler", "--port", "0", *where)
        one_thread = "--nthreads", "1", "--no-nanny"
        self.workers = [self._dask("worker", *where, *one_thread) for _ in range(workers)]
        for _ in range(2400):
            if file.exists() and file.read_text().endswith("}"):
                break
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]
        self.client = self.enter_context(Client(self.address, set_as_default=False))
        self.client.wait_for_workers(workers, timeout=120)
        return self

    def command(self, *arguments, wait="NONE"):
        """A running `ricochet`. It can get only a pipe's worth ahead of what is read from it."""
        words = [sys.executable, "-c", IMPATIENT, wait, *arguments, "--scheduler", self.address]
        return self._process(words, PIPED)

    def _dask(self, *arguments):
        return self._process([sys.executable, "-m", "dask", *arguments, *LOCAL], QUIET)

    def _process(self, words, options):
        process = self.enter_context(subprocess.Popen(words, cwd=self._folder, **options))
        self.callback(process.kill)
        return process


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


@contextmanager
def release(run, version):
    """Where ``run`` runs things, the package has that version, or is missing."""

    def pretend():
        import ricochet_solver

        sys.real = ricochet_solver, ricochet_solver.__version__
        ricochet_solver.__version__ = version
        sys.modules["ricochet_solver"] = version and ricochet_solver

    def restore():
        sys.modules["ricochet_solver"], sys.real[0].__version__ = sys.real

    run(pretend)
    try:
        yield
    finally:
        run(restore)


def exit_in_gather(cluster):
    """The scheduler will die as the next result is fetched."""

    def arm(dask_scheduler):
        dask_scheduler.handlers["gather"] = lambda **_: os._exit(1)

    try:
        cluster.client.run_on_scheduler(arm)
    except OSError:  # a fetch came before its reply
        cluster.scheduler.wait()
