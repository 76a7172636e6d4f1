"""HTTP round `api.answer`, and the page's own files."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import aclosing
from pathlib import Path
from secrets import token_hex
from types import FrameType

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from ..photo import MAX_PHOTO_BYTES
from .guard import Guard
from .positions import Json
from .work import Work

PAGE = Path(__file__).with_name("page")
MOST_BYTES = MAX_PHOTO_BYTES * 3 // 2  # a file comes in base64
_SECONDS_TO_SEND = 60
# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_TYPES[".svg"] = "image/svg+xml"


class Server(uvicorn.Server):
    """Serves the page, which opens on what is ``given`` (`Given` in page/types.d.ts)."""

    def __init__(self, given: Json, token: str | None) -> None:
        self.work = Work()
        # By `run` the page tells a new command, whose puzzle it opens, from a reload.
        self._given = {"run": token_hex(8), "puzzles": [], **given}
        self._files = {
            path.relative_to(PAGE).as_posix(): (path.read_bytes(), _TYPES[path.suffix])
            for path in PAGE.rglob("*")
            if path.suffix in _TYPES
        }
        routes = [
            Route("/api", self._api, methods=["POST"]),
            Route("/given", lambda request: JSONResponse(self._given)),
            Route("/{name:path}", self._file),
        ]
        config = uvicorn.Config(
            Guard(Starlette(routes=routes), token),
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """The server waits for its replies before it ends, so the searches have to end first."""
        self.work.stop()
        super().handle_exit(sig, frame)

    async def _file(self, request: Request) -> Response:
        found = self._files.get(request.path_params["name"] or "index.html")
        if found is None:
            raise HTTPException(404)
        return Response(found[0], media_type=found[1])

    async def _api(self, request: Request) -> Response:
        """A line of JSON for each report. A client that goes away takes its search with it."""
        asked = await _read(request)

        async def lines() -> AsyncIterator[str]:
            async with aclosing(self.work.reports(asked)) as reports:
                async for report in reports:
                    if await request.is_disconnected():
                        break
                    yield json.dumps(report) + "\n"

        return StreamingResponse(lines(), media_type="application/x-ndjson")


async def _read(request: Request) -> Json:
    if request.headers.get("content-type") != "application/json":  # no form can send this
        raise HTTPException(415)
    body = bytearray()
    try:
        async with asyncio.timeout(_SECONDS_TO_SEND):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MOST_BYTES:
                    raise HTTPException(413, f"That is more than {MAX_PHOTO_BYTES >> 20} MB.")
        asked = json.loads(body)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408) from None
    except (ValueError, RecursionError):
        asked = None
    if not isinstance(asked, dict):
        raise HTTPException(400, "A request is one JSON object.")
    return asked
