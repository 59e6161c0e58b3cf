"""Serving the app on a socket, and stopping without cutting anyone off."""

import asyncio
import contextlib
import resource
import socket
from collections.abc import AsyncIterator, Iterator

import uvicorn
from fastapi.responses import JSONResponse

from deskhand.core.errors import DeskhandError
from deskhand.runtime.client import Client
from deskhand.web.app import create_app
from deskhand.web.service import Service
from deskhand.web.tokens import Tokens

STOP_SECONDS = 8  # within the 10 that Docker allows


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """They are left to the caller, who has more to close than the server."""
        yield


def allow_many_connections() -> None:
    """Each stream is an open file, and a shell's usual limit is 256 or 1,024 of them."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (65_536, 10_240, hard):  # the second is the most that some macOS versions take
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise DeskhandError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from None
    # asyncio leaves this unset for a socket made so, and each answer would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextlib.asynccontextmanager
async def refusing(listener: socket.socket) -> AsyncIterator[None]:
    """Meanwhile every call gets a 503. The socket stays open, for `serving`."""
    problem = {"error": "Deskhand is being upgraded. Try again soon."}
    answer = JSONResponse(problem, 503, {"Retry-After": "5", "Connection": "close"})
    server = _Server(
        uvicorn.Config(answer, lifespan="off", ws="none", log_config=None, server_header=False)
    )
    running = asyncio.create_task(server.serve([listener.dup()]))
    try:
        yield
    finally:
        server.should_exit = True
        await running


@contextlib.asynccontextmanager
async def serving(client: Client, listener: socket.socket) -> AsyncIterator[Service]:
    """On leaving, it takes no new call, ends its streams, and finishes the calls that it has."""
    service = Service(client, await Tokens.of(client))
    server = _Server(
        uvicorn.Config(
            create_app(service),
            lifespan="off",
            ws="none",
            log_config=None,
            server_header=False,
            forwarded_allow_ips=client.settings.http_proxies,
            timeout_graceful_shutdown=STOP_SECONDS,
        )
    )
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield service
    finally:
        server.should_exit = True
        service.close()
        await running
