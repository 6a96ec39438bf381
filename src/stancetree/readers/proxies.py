"""The faults of a proxy that httpx2 does not report as its own errors."""

from collections.abc import Iterator
from contextlib import contextmanager

from socksio import SOCKSError

from stancetree.errors import StancetreeError

_VARIABLES = "ALL_PROXY, HTTPS_PROXY or HTTP_PROXY"


@contextmanager
def proxy_errors() -> Iterator[None]:
    try:
        yield
    except SOCKSError as error:
        message = f"The proxy in {_VARIABLES} does not answer in SOCKS5. Check its address."
        raise StancetreeError(message, "bad_proxy") from error
    except ValueError as error:
        if not str(error).startswith("Unknown scheme for proxy"):
            raise
        raise StancetreeError(
            f"The proxy in {_VARIABLES} is of a kind that cannot be used. Start its address with "
            "socks5://, http:// or https://, or unset the variable.",
            "bad_proxy",
        ) from error
