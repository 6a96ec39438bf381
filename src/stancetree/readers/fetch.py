"""One download from an address that the user gave, bounded in time and size."""

import asyncio
import re
import time
from contextlib import aclosing
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version

import httpx2
from anyio.from_thread import start_blocking_portal

from stancetree.errors import InputError, StancetreeError
from stancetree.progress import duration
from stancetree.readers.files import check_size
from stancetree.readers.proxies import PROXY_VARIABLES, proxy_errors

AGENT = "stancetree"
MOST_SECONDS = 30
MOST_REDIRECTS = 10
_CREDENTIALS = re.compile(r"(?<=://)[^/?#]*@")
_WANTED = "text/html,application/xhtml+xml,application/pdf,text/*;q=0.9,*/*;q=0.8"
_SAVE_IT = "Open it in a browser, and save the page or paste its text."


@dataclass(frozen=True, slots=True)
class Download:
    """`name` is the address without any password. `path` is where the redirects ended."""

    name: str
    path: str
    content_type: str
    data: bytes


class Busy(StancetreeError):
    """The server asks to be left alone: for `seconds`, if it says."""

    def __init__(self, answer: str, seconds: float | None) -> None:
        when = "later" if seconds is None else f"in {duration(seconds)}"
        super().__init__(f"{answer} Try again {when}.", "http_error")
        self.seconds = seconds


def fetch(url: str) -> Download:
    name = _CREDENTIALS.sub("", url, count=1)
    try:
        # Only an asynchronous request can be cut off while a server drips its headers. It has a
        # thread of its own, because a notebook's thread is already running an event loop.
        with proxy_errors(), start_blocking_portal() as portal:
            return portal.call(asyncio.wait_for, _follow(url, name), MOST_SECONDS)
    except TimeoutError as error:
        raise StancetreeError(
            f"{name} timed out: it did not arrive within {MOST_SECONDS} seconds.", "timeout"
        ) from error
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, UnicodeError) as error:
        raise InputError(f"{name} is not a valid URL: {error}", "bad_url") from error
    except httpx2.HTTPError as error:
        reason = str(error).rstrip(".") or "the connection was lost"
        route = f" through the proxy in {PROXY_VARIABLES}" * isinstance(error, httpx2.ProxyError)
        raise StancetreeError(f"Cannot fetch {name}{route}: {reason}.", "fetch_failed") from error


async def _follow(url: str, name: str) -> Download:
    """Follow redirects here, since httpx2 would read the body of each, however long."""
    headers = {"User-Agent": f"{AGENT}/{version('stancetree')}", "Accept": _WANTED}
    async with httpx2.AsyncClient(headers=headers, timeout=None) as client:
        request = client.build_request("GET", url)
        for _ in range(MOST_REDIRECTS + 1):
            if not request.url.host or not 0 <= (request.url.port or 0) < 2**16:
                raise httpx2.InvalidURL("it needs a host, and a port below 65536.")
            async with aclosing(await client.send(request, stream=True)) as response:
                if not response.has_redirect_location:
                    return await _download(response, name)
            request = _redirected(response, name)
    raise InputError(f"{name} redirects more than {MOST_REDIRECTS} times.", "bad_redirect")


def _redirected(response: httpx2.Response, name: str) -> httpx2.Request:
    request = response.next_request
    if request is None or request.url.scheme not in ("http", "https"):
        raise InputError(f"{name} redirects to an address that is not http(s).", "bad_redirect")
    return request


async def _download(response: httpx2.Response, name: str) -> Download:
    if not response.is_success:
        status = f"{response.status_code} {httpx2.codes.get_reason_phrase(response.status_code)}"
        wait = _seconds_until(response.headers.get("Retry-After", ""))
        if response.status_code == 429 or (response.status_code == 503 and wait is not None):
            raise Busy(f"{name} answered HTTP {status}.", wait)
        advice = "Check the address." if response.status_code in (404, 410) else _SAVE_IT
        failure = StancetreeError if response.is_server_error else InputError
        raise failure(f"{name} answered HTTP {status.strip()}. {advice}", "http_error")
    check_size(int(response.headers.get("Content-Length", 0)), name)
    data = bytearray()
    async for chunk in response.aiter_bytes():  # decompressed a megabyte at a time
        data += chunk
        check_size(len(data), name)
    return Download(name, response.url.path, response.headers.get("Content-Type", ""), bytes(data))


def _seconds_until(retry_after: str) -> float | None:
    """
    >>> [_seconds_until(value) for value in ("120", "Wed, 21 Oct 2015 07:28:00 GMT", "soon")]
    [120.0, 0.0, None]
    """
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", retry_after):
        return float(retry_after)
    moment = parsedate_tz(retry_after)
    return max(0.0, mktime_tz(moment) - time.time()) if moment and moment[0] < 10_000 else None
