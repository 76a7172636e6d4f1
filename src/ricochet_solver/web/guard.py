"""Who may talk to the server, and what the browser may do with its replies."""

from __future__ import annotations

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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


class Guard:
    """Refuses other sites, and with a ``token`` whoever has not come by the link that holds it."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self.app = app
        self.token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, (address, port) = Request(scope), scope["server"]
        cookie = f"ricochet-{port}"  # a browser shares cookies between a host's ports
        brings_token = self._is_token(request.query_params.get("token"))

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if brings_token:
                    headers["Set-Cookie"] = f"{cookie}={self.token}; Path=/; HttpOnly; SameSite=Lax"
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
