"""What every request must pass before any of its body is read."""

import asyncio
import re
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stancetree.server.errors import Refusal

_HOST = re.compile(r"(?:\[(?P<v6>[\da-f:.]+)\]|(?P<name>[\w.-]+))(?::\d*)?")


@dataclass(frozen=True)
class Hosts:
    """The names that the server answers to, besides loopback's.

    Another site can point a name of its own at this computer, and so read the answers. It cannot
    do that with a bare address, so a server that is open to the network accepts `any_address`.
    """

    names: frozenset[str] = frozenset()
    any_address: bool = False

    def allow(self, header: str) -> bool:
        if not (found := _HOST.fullmatch(header.lower())):
            return False
        host = found["v6"] or found["name"]
        try:
            return ip_address(host).is_loopback or self.any_address or host in self.names
        except ValueError:
            return host == "localhost" or host in self.names


@dataclass(frozen=True)
class Limits:
    """`text_body` fits the longest article with every character escaped, and `files_body` the
    largest file in base64. `admitted` counts the request being answered and those that wait."""

    text_body: int = 25_000_000
    files_body: int = 70_000_000
    admitted: int = 8
    seconds_to_send: float = 60


class Guard:
    def __init__(self, app: ASGIApp, hosts: Hosts, limits: Limits, policy: str) -> None:
        self._app, self._hosts, self._limits = app, hosts, limits
        self._admitted = 0
        self._headers = {
            "Content-Security-Policy": f"{policy}; frame-ancestors 'none'",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        is_work = scope["method"] == "POST"
        largest = (
            self._limits.text_body if scope["path"] == "/v1/explain" else self._limits.files_body
        )
        if refusal := self._refusal(Headers(scope=scope), is_work, largest):
            return await refusal.response()(scope, receive, send_with_headers)
        self._admitted += is_work
        try:
            return await self._app(scope, self._bounded(receive, largest), send_with_headers)
        finally:
            self._admitted -= is_work

    def _refusal(self, headers: Headers, is_work: bool, largest: int) -> Refusal | None:
        if not self._hosts.allow(host := headers.get("host", "")):
            message = f"This server does not answer to the host {host!r}. See --allow-host."
            return Refusal(400, "bad_host", message)
        if not is_work:
            return None
        if int(headers.get("content-length", 0)) > largest:
            return _too_large(largest)
        # A page on another site can post any other type without the browser asking first.
        if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            return Refusal(415, "not_json", "Send the header Content-Type: application/json.")
        if self._admitted >= self._limits.admitted:
            message = f"The server is busy with {self._admitted} other requests. Try again shortly."
            return Refusal(503, "busy", message)
        return None

    def _bounded(self, receive: Receive, largest: int) -> Receive:
        """Stop a body that gave no length, or that stalls and so would keep its place for ever."""
        deadline: float | None = asyncio.get_running_loop().time() + self._limits.seconds_to_send
        received = 0

        async def receive_within_limits() -> Message:
            nonlocal deadline, received
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError as error:
                cause = f"The body took over {self._limits.seconds_to_send:g} seconds to arrive."
                raise Refusal(408, "too_slow", cause) from error
            received += len(message.get("body", b""))
            if received > largest:
                raise _too_large(largest)
            if not message.get("more_body"):
                deadline = None
            return message

        return receive_within_limits


def _too_large(largest: int) -> Refusal:
    return Refusal(413, "body_too_large", f"The request is over the limit of {largest:,} bytes.")
