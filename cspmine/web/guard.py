"""Keeping other web sites away from the editor's server."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A site that points its own name at 127.0.0.1 still sends that name. Any port will do, so that tunnels work.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # or an upgrade could meet the last release's scripts
}


def refusal(status: int, text: str) -> JSONResponse:
    return JSONResponse({"type": "error", "text": text.encode(errors="backslashreplace").decode()}, status)


class Guard:
    """Refuses a foreign Host or Origin, and tells the browser to load nothing from elsewhere."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = _objection(Headers(scope=scope))
        await (refusal(403, objection) if objection else self._app)(scope, receive, send_with_headers)


def _objection(headers: Headers) -> str | None:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return "the editor answers only at 127.0.0.1 or localhost, but the Host header names another host"
    if any(origin.lower() != f"http://{host.lower()}" for origin in headers.getlist("origin")):
        return "the editor answers only its own page, but the Origin header names another site"
    return None
