"""Starting a private Ray, or joining a cluster."""

import logging
import os
import secrets
import socket
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any
from urllib.parse import urlsplit

from stancetree.errors import InputError


@contextmanager
def ray_session(address: str | None, cpus: int | None) -> Iterator[None]:
    """Join a cluster, or start a Ray that listens on loopback and contacts nothing else."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    # Under `uv run`, Ray would upload the working folder, with the corpus, to every worker.
    os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")  # it prints advice meant for coders
    if address is None:
        os.environ["RAY_AUTH_TOKEN"] = secrets.token_hex()  # or Ray saves one in the home folder
        # Read on import, on Linux too. Without it Ray finds its own address by routing to a public
        # DNS server, and listens there.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    import ray
    import ray.data

    # We pin a Ray that still has them, so this warning asks nothing of the user.
    warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")
    quiet: dict[str, Any] = {"log_to_driver": False, "logging_level": logging.CRITICAL}
    with redirect_stdout(sys.stderr):  # where Ray would report a worker's death
        try:
            if address is None:
                _start(cpus, quiet)
            else:
                _join(address, quiet)
            ray.data.DataContext.get_current().enable_progress_bars = False
            logging.getLogger("ray.data").setLevel(logging.CRITICAL)
            yield
        finally:
            ray.shutdown()


def _start(cpus: int | None, options: dict[str, Any]) -> None:
    from unittest.mock import patch

    import ray

    # Even with the dashboard and usage reports off, Ray starts the dashboard's server, which asks
    # cloud metadata addresses where it is running. No option stops that. Nor is a TPU looked up.
    with patch("ray._private.node.Node.start_api_server"):
        ray.init("local", num_cpus=cpus, resources={"TPU": 0}, include_dashboard=False, **options)


def _join(address: str, options: dict[str, Any]) -> None:
    import ray

    try:
        ray.init(address, **options)
    except (OSError, RuntimeError, ValueError) as error:
        raise _unreachable(address, error) from error


def check_address(address: str) -> None:
    """Refuse a dead address at once. Ray would keep trying it for many minutes."""
    if address == "auto":
        return
    try:
        head = urlsplit(f"//{address}")
        if head.port is None:
            raise ValueError("give it as HOST:PORT, or as auto")
        socket.create_connection((head.hostname, head.port), timeout=10).close()
    except (OSError, ValueError) as error:
        raise _unreachable(address, error) from error


def _unreachable(address: str, cause: Exception) -> InputError:
    return InputError(f"Cannot join the Ray cluster at {address}: {cause}", "ray_unreachable")
