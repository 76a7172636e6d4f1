"""The local HTTP server: the page's files, `api.answer`, and who may talk to it."""

import asyncio
import errno
import json
import socket
from collections.abc import AsyncIterator
from ipaddress import IPv4Address
from secrets import compare_digest, token_hex
from types import FrameType

import ifaddr
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from ..engines.options import Options, default_memory
from ..engines.task import Watch
from ..model.errors import PuzzleError
from ..photo import MAX_PHOTO_BYTES
from .api import MOST_SECONDS, SEARCHES, answer
from .bundle import PAGE
from .positions import Json

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 7426  # RICO on a telephone. A browser keeps a game under its port, so this stays.
MOST_SEARCHES = 3
MOST_BYTES = MAX_PHOTO_BYTES * 3 // 2  # A file comes in base64.
_PORTS_TRIED = 20
_COOKIE_SECONDS = 30 * 24 * 3600  # A phone may end its browser's session at any time.
_SECONDS_BETWEEN_REPORTS = 0.2
_SECONDS_TO_SEND, _LEAST_BYTES_A_SECOND, _LONGEST_PAUSE = 2.5, 10_000, 15
# On Windows `mimetypes` asks the registry, which may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_TOKEN = "This page needs its secret link: open the one that `ricochet play --lan` printed."


def listen(port: int | None, lan: bool) -> socket.socket:
    """Open a listening socket on that port, or else on the first free one from the default."""
    for number in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server(("" if lan else LOOPBACK, number))
        except OSError as error:
            is_taken = error.errno == errno.EADDRINUSE
            cause = "is in use" if is_taken else f"cannot be opened ({error.strerror})"
        else:
            # Connections inherit this. Without it, a reply in two pieces waits 40 ms between them.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise PuzzleError(f"port {number} {cause}: choose another with --port, or any with --port 0")


def lan_addresses() -> list[str]:
    """List this machine's IPv4 addresses, with those of a home network first."""
    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = [IPv4Address(ip) for ip in ips if isinstance(ip, str)]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


class Server(uvicorn.Server):
    """Serves the page, which opens on what is ``given`` (`Given` in page/types.d.ts)."""

    def __init__(self, given: Json, token: str | None) -> None:
        self.searches: dict[Watch, object] = {}  # Each has the ticket that its request gave.
        self._waiting: set[Watch] = set()
        self._search_slots = asyncio.Semaphore(MOST_SEARCHES)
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
            _Guard(Starlette(routes=routes), token),
            log_level="error",
            lifespan="off",
            http=_ReadTimeoutProtocol,
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Make every search give up, as the server waits for its replies before it ends."""
        super().handle_exit(sig, frame)
        for watch in list(self.searches):
            watch.cancel()

    async def _file(self, request: Request) -> Response:
        found = self._files.get(request.path_params["name"] or "index.html")
        if found is None:
            raise HTTPException(404)
        return Response(found[0], media_type=found[1])

    async def _api(self, request: Request) -> Response:
        asked = await _read_json(request)
        return StreamingResponse(self._reports(asked, request), media_type="application/x-ndjson")

    async def _reports(self, asked: Json, request: Request) -> AsyncIterator[str]:
        """Yield lines of JSON: any number of ``{"progress": ...}``, and then ``{"reply": ...}``.

        A server that is ending sends no reply, as a search that it cancelled has not run out.
        """
        watch = Watch()
        task = asyncio.create_task(self._answer(asked, watch))
        try:
            while not (await asyncio.wait([task], timeout=_SECONDS_BETWEEN_REPORTS))[0]:
                if await request.is_disconnected():
                    return
                progress = {"bound": watch.bound, "states": watch.states}
                progress["isWaiting"] = watch in self._waiting
                yield json.dumps({"progress": progress}) + "\n"
            if not self.should_exit:
                yield json.dumps({"reply": task.result()}) + "\n"
        finally:
            watch.cancel()  # A client that goes away takes its search with it.

    async def _answer(self, asked: Json, watch: Watch) -> Json:
        """Answer on a thread. Searches beyond `MOST_SEARCHES` wait, and other requests never do."""
        if asked.get("ask") == "stop":  # The search then replies with the best that it has found.
            named = [
                it
                for it, ticket in self.searches.items()
                if ticket and ticket == asked.get("ticket")
            ]
            for search in named:
                search.cancel()
            return {"isStopped": bool(named)}
        options = Options(MOST_SECONDS, default_memory() // MOST_SEARCHES, watch=watch)
        if asked.get("ask") not in SEARCHES:
            return await asyncio.to_thread(answer, asked, options)
        self.searches[watch] = asked.get("ticket")
        self._waiting.add(watch)
        try:
            async with self._search_slots:
                self._waiting.remove(watch)
                return await asyncio.to_thread(answer, asked, options)
        finally:
            del self.searches[watch]


async def _read_json(request: Request) -> Json:
    if request.headers.get("content-type") != "application/json":  # No form can send this type.
        raise HTTPException(415)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BYTES:
                raise HTTPException(413, f"That is more than {MAX_PHOTO_BYTES >> 20} MB.")
        asked = json.loads(body)
    except (ClientDisconnect, ValueError, RecursionError):
        asked = None
    if not isinstance(asked, dict):
        raise HTTPException(400, "A request is one JSON object.")
    return asked


class _ReadTimeoutProtocol(H11Protocol):
    """Closes a connection whose request, head or body, comes too slowly. Uvicorn would wait.

    A request has `_SECONDS_TO_SEND` from its first byte, and each byte earns it a little more, up
    to `_LONGEST_PAUSE` ahead. So a photo gets through a poor network, and a trickle does not.
    """

    _timer: asyncio.TimerHandle | None = None
    _has_begun = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._await_request()

    def data_received(self, data: bytes) -> None:
        left = self._timer.when() - self.loop.time() if self._timer else _SECONDS_TO_SEND
        left = max(left, 0 if self._has_begun else _SECONDS_TO_SEND)
        self._has_begun = True
        self._set_timer(min(left + len(data) / _LEAST_BYTES_A_SECOND, _LONGEST_PAUSE))
        super().data_received(data)

    def _await_request(self) -> None:
        self._has_begun = False
        self._set_timer(_SECONDS_TO_SEND)

    def _set_timer(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(seconds, self._close_unless_answering)

    def _close_unless_answering(self) -> None:
        if not self.cycle or self.cycle.more_body or self.cycle.response_complete:
            self.transport.close()


class _Guard:
    """Refuses other sites, and with a ``token`` whoever has not come by the link that holds it."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self.app = app
        self.token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, (address, port) = Request(scope), scope["server"]
        cookie = f"ricochet-{port}"  # A browser shares cookies between a host's ports.
        brings_token = self._is_token(request.query_params.get("token"))

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if brings_token:
                    traits = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                    headers["Set-Cookie"] = f"{cookie}={self.token}; {traits}"
            await send(message)

        # Another site's name can be made to point here, so only our own address is a valid host.
        host, app = request.headers.get("host", "").lower(), self.app
        if (host.rpartition(":")[0] or host) not in (address, "localhost"):
            app = PlainTextResponse("This server answers only under its own address.", 403)
        elif request.headers.get("origin", f"http://{host}") != f"http://{host}":
            app = PlainTextResponse("This server answers only its own page.", 403)
        elif self.token and not (brings_token or self._is_token(request.cookies.get(cookie))):
            app = PlainTextResponse(_NO_TOKEN, 403)
        await app(scope, receive, send_guarded)

    def _is_token(self, given: str | None) -> bool:
        return bool(self.token and given and given.isascii() and compare_digest(given, self.token))
