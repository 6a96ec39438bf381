"""`stancetree serve`."""

import socket
from ipaddress import ip_address
from typing import Annotated

from typer import Option

from stancetree.cli.console import tell
from stancetree.cli.options import LoadDetector, with_detector
from stancetree.errors import InputError


@with_detector
def serve(
    load_detector: LoadDetector,
    port: Annotated[int, Option(min=0, max=65_535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, Option(help="The address to listen on. Only loopback keeps it to this computer.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Another name that the server is reached by. Repeatable."),
    ] = None,
) -> None:
    """Run the web page and its JSON API."""
    from stancetree.server.app import create_app
    from stancetree.server.guard import Hosts
    from stancetree.server.running import run_until_stopped

    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        exposed = not ip_address(address).is_loopback
        if exposed:
            tell(
                f"Warning: {address} is not loopback. Anyone who can reach this computer can use "
                "the server: it has no password and no encryption."
            )
        names = frozenset(name.lower() for name in [host, *(allow_host or [])])
        app = create_app(load_detector(), Hosts(names, any_address=exposed))
        address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        shown = f"[{address}]" if ":" in address else address
        tell(f"Open http://{shown}:{port} in a browser. Press Ctrl-C to stop.")
        run_until_stopped(app, listener)


def _listen(host: str, port: int) -> socket.socket:
    """Take the port before the models load, so that a clash is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port.",
            "cannot_listen",
        ) from error
