"""Answer each request on a thread, within budgets, and report on it while it runs."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator

from ..engines.options import Options, default_memory
from ..engines.task import Watch
from .api import MOST_SECONDS, SEARCHES, answer
from .positions import Json

MOST_SEARCHES = 3
_REPORT_SECONDS = 0.2


class Work:
    """Searches beyond `MOST_SEARCHES` wait their turn. Other requests never wait for a search."""

    def __init__(self) -> None:
        self.watches: set[Watch] = set()
        self._turns = asyncio.Semaphore(MOST_SEARCHES)

    async def reports(self, request: Json) -> AsyncGenerator[Json, None]:
        """Any number of ``{"progress": ...}``, then ``{"reply": ...}``. Closing it stops it."""
        watch = Watch()
        task = asyncio.create_task(self._run(request, watch))
        try:
            while not (await asyncio.wait([task], timeout=_REPORT_SECONDS))[0]:
                yield {"progress": {"bound": watch.bound, "states": watch.states}}
            yield {"reply": task.result()}
        finally:
            watch.cancel()

    def stop(self) -> None:
        """Make every search give up."""
        for watch in list(self.watches):
            watch.cancel()

    async def _run(self, request: Json, watch: Watch) -> Json:
        options = Options(MOST_SECONDS, default_memory() // MOST_SEARCHES, watch=watch)
        if request.get("ask") not in SEARCHES:
            return await asyncio.to_thread(answer, request, options)
        self.watches.add(watch)
        try:
            async with self._turns:
                return await asyncio.to_thread(answer, request, options)
        finally:
            self.watches.remove(watch)
