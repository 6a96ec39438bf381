"""The real app, on a free loopback port, in a thread of this process."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from stancetree.server.app import create_app


def serving(detector, **options):
    return serving_app(create_app(detector, **options))


@contextmanager
def serving_app(app):
    """Yield the server's address. The socket is already listening, so there is nothing to await."""
    server = uvicorn.Server(uvicorn.Config(app, log_level="critical"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
