"""Listening on the loopback address, and stopping cleanly."""

import errno
import os
import socket

import uvicorn
from starlette.applications import Starlette

from cspmine.base.errors import InputError

HOST = "127.0.0.1"
USUAL_PORT = 8642  # fixed, because a browser keeps the stored board by port

_PORTS_TRIED = 20


def listen(port: int | None = None) -> socket.socket:
    """A listening socket on `port`, where 0 is any free one, or else on the first free port from the usual one."""
    for candidate in [*range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED), 0] if port is None else [port]:
        # With the protocol named, asyncio turns off Nagle's algorithm, which would hold back each event for 40 ms.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            if os.name == "posix":  # on Windows this option would share a port that is in use
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((HOST, candidate))
            listener.listen()
        except OSError as error:
            listener.close()
            cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        else:
            return listener
    raise InputError(f"cannot listen on port {candidate}: {cause}. Give another --port, or leave it out")


def address(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


class Server(uvicorn.Server):
    """Serves an app of `create_app`. Stopping cancels the work in hand instead of waiting for it."""

    def __init__(self, app: Starlette) -> None:
        super().__init__(
            uvicorn.Config(
                app, log_level="critical", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
            )
        )
        self._workers = app.state.workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._workers.cancel_all()
        await super().shutdown(sockets)
