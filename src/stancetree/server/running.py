"""Serving until Ctrl-C."""

import asyncio
import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

_SECONDS_TO_FINISH = 2


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every caller, and its own time limit logs a traceback for each.
        asyncio.get_running_loop().call_later(_SECONDS_TO_FINISH, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def run_until_stopped(app: ASGIApp, listener: socket.socket) -> None:
    config = uvicorn.Config(app, log_level="warning", ws="none", server_header=False)
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])
