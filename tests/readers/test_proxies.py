from socketserver import BaseRequestHandler, TCPServer
from threading import Thread

import pytest

from stancetree import StancetreeError
from stancetree.readers.fetch import fetch

PAGE = b"HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nTea"
SOCKS5 = [b"\x05\x00", b"\x05\x00\x00\x01\x7f\x00\x00\x01\x00\x50", PAGE]


class Scripted(BaseRequestHandler):
    def handle(self):
        for reply in self.server.replies:
            self.request.recv(4096)
            self.request.sendall(reply)


@pytest.fixture
def through(monkeypatch):
    """Fetch from a mock that plays both the proxy and the site."""
    for name in ("http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.setenv(name, "")
    with TCPServer(("127.0.0.1", 0), Scripted) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"127.0.0.1:{server.server_address[1]}"

        def fetch_through(scheme, replies):
            server.replies = replies
            monkeypatch.setenv("all_proxy", f"{scheme}://{address}")
            return fetch(f"http://{address}/").data

        yield fetch_through
        server.shutdown()


def test_a_socks_proxy_is_used(through):
    assert through("socks5", SOCKS5) == b"Tea"


@pytest.mark.parametrize(
    ("scheme", "cause"), [("socks", "with socks5://"), ("socks5", "through the proxy in ALL_PROXY")]
)
def test_an_unusable_proxy_is_named(through, scheme, cause):
    with pytest.raises(StancetreeError, match=cause):
        through(scheme, [PAGE])
