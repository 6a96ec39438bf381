import asyncio
import gzip
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import repeat

import pytest
from article_files import TEXT, TITLE, article_docx, article_html, article_pdf

from stancetree import StancetreeError
from stancetree.readers import fetch
from stancetree.readers.articles import read_article

PAGE = article_html().encode()


def reply(body=b"", status=200, **headers):
    """Yield an answer's bytes. The body is bytes, or any number of pieces."""
    fields = "".join(f"{key.replace('_', '-')}: {value}\r\n" for key, value in headers.items())
    yield f"HTTP/1.0 {status} Status\r\n{fields}\r\n".encode()
    yield from [body] if isinstance(body, bytes) else body


def drip(opening):
    yield opening
    while True:
        time.sleep(0.02)
        yield b"a"


@pytest.fixture
def serve(monkeypatch):
    """Start a server on loopback. `serve(*answers)` queues its answers and gives its address."""
    waiting = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(ConnectionError):
                self.wfile.writelines(waiting.pop(0))

    def queue(*answers):
        waiting.extend(answers)
        return f"http://127.0.0.1:{server.server_port}/story"

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield queue
        server.shutdown()


def failure(url):
    with pytest.raises(StancetreeError) as failed:
        read_article(url)
    return failed.value


@pytest.mark.parametrize(
    "answer",
    [
        lambda: reply(PAGE, Content_Type="text/html"),
        lambda: reply(gzip.compress(PAGE), Content_Encoding="gzip"),
        lambda: reply(article_pdf(), Content_Type="text/html"),
        lambda: reply(article_docx(), Content_Type="application/octet-stream"),
        lambda: reply(f"# {TEXT}".encode(), Content_Type="text/markdown"),
    ],
)
def test_each_format_is_fetched_through_a_redirect(serve, answer):
    url = serve(reply(status=302, Location="/moved"), answer())
    document = read_article(url)
    assert (document.text, document.source.location, document.source.title) == (TEXT, url, TITLE)


@pytest.mark.parametrize("form", ["{}", "<html><meta charset='utf-8'><p>{}</p></html>"])
def test_the_servers_charset_is_obeyed(serve, form):
    text = "Fares in Łódź are too high."
    media_type = "text/html" if "<" in form else "text/plain"
    body = form.format(text).encode("iso8859-2")
    assert (
        read_article(serve(reply(body, Content_Type=f"{media_type}; charset=ISO-8859-2"))).text
        == text
    )


def test_a_password_is_never_cited(serve):
    url = serve(reply(PAGE), reply(status=401))
    secret = url.replace("http://", "HTTP://ann:secret@")
    assert read_article(secret).source.location.lower() == url
    assert "secret" not in str(failure(secret))


def test_it_works_inside_a_running_event_loop(serve):
    async def notebook_cell():
        return read_article(serve(reply(PAGE)))

    assert asyncio.run(notebook_cell()).text == TEXT


@pytest.mark.parametrize(
    ("answer", "cause", "status"),
    [
        (lambda: reply(PAGE, 404), "HTTP 404 Not Found", 2),
        (lambda: reply(PAGE, 503), "HTTP 503 Service Unavailable", 1),
        (
            lambda: reply(status=429, Retry_After=90),
            "Too Many Requests. Try again in 90 seconds",
            1,
        ),
        (lambda: reply(b"Page not found.", Content_Type="text/plain"), "error page", 2),
        (lambda: reply(b'{"a": "b"}', Content_Type="application/json"), "application/json", 2),
        (lambda: reply(PAGE, Content_Length=len(PAGE) + 9), "Cannot fetch", 1),
        (lambda: reply(b"Not gzip.", Content_Encoding="gzip"), "Cannot fetch", 1),
        (lambda: reply(Content_Length=10**9), "50 MB", 2),
        (lambda: reply(repeat(b"a" * 10**6)), "50 MB", 2),
        (
            lambda: reply(repeat(gzip.compress(bytes(10**7), 1)), Content_Encoding="gzip"),
            "50 MB",
            2,
        ),
    ],
)
def test_failures_name_their_cause(serve, answer, cause, status):
    error = failure(serve(answer()))
    assert cause in str(error)
    assert error.exit_status == status


def test_redirects_to_other_schemes_are_not_followed(serve, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    for target in ((tmp_path / "a.txt").as_uri(), serve().replace("http", "ftp"), "data:,Fares."):
        assert failure(serve(reply(status=302, Location=target))).code == "bad_redirect"


def test_redirects_end_and_their_bodies_are_not_read(serve):
    loop = [reply(drip(b""), 302, Location="/story") for _ in range(fetch.MOST_REDIRECTS + 1)]
    assert "redirects more than 10 times" in str(failure(serve(*loop)))


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nX-Slow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_server_that_drips_times_out(serve, monkeypatch, opening):
    monkeypatch.setattr(fetch, "MOST_SECONDS", 0.5)
    assert failure(serve(drip(opening))).code == "timeout"


def test_a_port_that_is_not_listening(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        assert failure(f"http://127.0.0.1:{ours.getsockname()[1]}/").code == "fetch_failed"


@pytest.mark.parametrize("url", ["http://", "http://127.0.0.1:port/", "http://127.0.0.1:99999/"])
def test_a_malformed_url_is_bad_input(url):
    assert failure(url).code == "bad_url"
