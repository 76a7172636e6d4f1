"""Answer requests in a browser's worker (site/worker.js), where there is one thread."""

from __future__ import annotations

import json
import signal
from collections.abc import Callable

from ..engines.options import Options
from ..engines.task import Watch
from .api import MOST_SECONDS, answer


def reply_to(request: str, max_memory: int, report: Callable[[int, int], object]) -> str:
    """Both are JSON. A search looks for signals, so the worker raises one to hear its progress."""
    watch = Watch()
    signal.signal(signal.SIGINT, lambda *_: report(watch.bound, watch.states))
    return json.dumps(answer(json.loads(request), Options(MOST_SECONDS, max_memory, watch=watch)))
