"""The real app, on a free loopback port, in a thread of this process."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from stancetree.server.app import create_app


@contextmanager
def serving(detector, **options):
    """Yield the server's address. The socket is already listening, so there is nothing to await."""
    server = uvicorn.Server(uvicorn.Config(create_app(detector, **options), log_level="critical"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
