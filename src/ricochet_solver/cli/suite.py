"""``ricochet generate --suite``."""

from __future__ import annotations

from ..formats import dumps
from ..generator.suite import suite, usual_count, write_files
from ..model.errors import PuzzleError
from .output import Progress
from .settings import EXIT_ANSWERED, Settings

_TAKEN = ("command", "suite", "to", "count", "seed", "output", "jobs")


def write_suite(settings: Settings) -> int:
    """Print the cases, or with ``-o`` the name of each file."""
    for name in vars(settings):  # those that were given
        if name not in _TAKEN:
            option = "on" if name == "inputs" else name.replace("_", "-")
            raise PuzzleError(f"--suite chooses its own cases: leave out --{option}")
    if settings.to not in (None, "contest"):
        raise PuzzleError(f"--suite is for --to contest, not {settings.to}")
    count = usual_count() if settings.count is None else settings.count
    cases = suite(count, settings.seed)
    if settings.output is None or settings.output == "-":
        lines = (dumps(case, "contest") for case in cases)
    else:
        lines = (str(file) for file in write_files(cases, count, settings.output))
    with Progress(total=count) as progress:
        progress.resume()
        for line in lines:
            progress.print(line)
            progress.done += 1
    return EXIT_ANSWERED
