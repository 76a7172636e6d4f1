"""What the command line asked for, with every default, and the exit statuses."""

from __future__ import annotations

from ..engines.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

ANSWERED, NOT_VERIFIED, BAD_INPUT, GAVE_UP, INTERRUPTED = 0, 1, 2, 3, 130


class Settings:
    """``ricochet < FILE`` runs on these defaults; the argument parser overrides them."""

    command = "solve"
    inputs: Sequence[str] = ()
    format: str | None = None
    case: int | None = None
    limit: int | str | None = None  # "none" removes the puzzle's own
    rule: str | None = None
    target: str | None = None

    timeout: float | None = None
    max_memory: int | None = None
    engine = "auto"
    jobs: int | None = None
    scheduler: str | None = None

    moves = False
    json = False
    show = False
    plan: str | None = None
    all = False

    solution = ""
    after: str | None = None
    to: str | None = None
    output: str | None = None
    level = 1

    count = 1
    length: str | None = None
    seed: str | None = None
    board: str | None = None
    size: str | None = None
    robots = 4
    min_robots: int | None = None
    total_time: float | None = None

    def options(self, watch: memoryview | None = None) -> Options:
        """The options of a search."""
        return Options(self.timeout, self.max_memory, self.engine, self.jobs, watch)
