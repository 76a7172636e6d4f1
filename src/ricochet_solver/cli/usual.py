"""The usual command lines, read without argparse, which takes longer to load than most puzzles."""

from __future__ import annotations

from ..engines.options import MAX_JOBS
from .settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def read_usual(arguments: Sequence[str]) -> Settings | None:
    """``solve`` with inputs, ``--jobs N`` and one style. Anything else is for the full parser."""
    if not arguments or arguments[0] != "solve":
        return None
    settings, inputs, words = Settings(), [], iter(arguments[1:])
    for word in words:
        if word in ("--moves", "--json") and not (settings.moves or settings.json):
            setattr(settings, word[2:], True)
        elif word == "--jobs":
            jobs = next(words, "")
            if not (jobs.isascii() and jobs.isdecimal() and len(jobs) < 5):
                return None
            if not 1 <= int(jobs) <= MAX_JOBS:
                return None
            settings.jobs = int(jobs)
        elif word.startswith("-"):
            return None
        else:
            inputs.append(word)
    settings.inputs = inputs
    return settings
