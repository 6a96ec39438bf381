"""The fault of a proxy that httpx2 does not report as its own error."""

from collections.abc import Iterator
from contextlib import contextmanager

from stancetree.errors import StancetreeError

PROXY_VARIABLES = "ALL_PROXY, HTTPS_PROXY or HTTP_PROXY"


@contextmanager
def proxy_errors() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if not str(error).startswith("Unknown scheme for proxy"):
            raise
        raise StancetreeError(
            f"The proxy in {PROXY_VARIABLES} is of a kind that cannot be used. Start its address "
            "with socks5://, http:// or https://, or unset the variable.",
            "bad_proxy",
        ) from error
