"""`stancetree serve`."""

import socket
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from stancetree.cli.console import tell
from stancetree.cli.evaluate_coding import Articles, ArticlesColumn, Seed, Size
from stancetree.cli.options import LoadDetector, with_detector
from stancetree.cli.shares import By, Dates, Every, Over
from stancetree.errors import InputError

if TYPE_CHECKING:
    from fastapi import FastAPI


@with_detector
def serve(
    load_detector: LoadDetector,
    results: Annotated[
        Path | None, Argument(help="A finished batch's output, to look through and to code.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65_535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, Option(help="The address to listen on. Only loopback keeps it to this computer.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Another name that the server is reached by. Repeatable."),
    ] = None,
    labels: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where coders' labels are saved.", show_default="with RESULTS"),
    ] = None,
    size: Size = 200,
    seed: Seed = 0,
    by: By = None,
    over: Over = None,
    every: Every = None,
    dates: Dates = None,
    articles: Articles = None,
    text_column: ArticlesColumn = None,
) -> None:
    """Run the web page and its JSON API, or open a batch's RESULTS.

    The options from --labels to --text-column are for the sample that coders get from RESULTS.
    """
    from stancetree.server.app import create_app
    from stancetree.server.guard import Hosts
    from stancetree.server.running import run_until_stopped

    if not results and any([labels, by, over, every, dates, articles, text_column]):
        raise InputError("The options for coding need a batch's RESULTS to open.", "bad_option")
    if labels and not labels.is_dir():
        raise InputError(f"--labels must be an existing folder, and {labels} is not.", "bad_option")

    def study_app(results: Path, hosts: Hosts) -> "FastAPI":
        from stancetree.server.study.app import create_study_app
        from stancetree.server.study.coding import Sample
        from stancetree.server.study.labels import LabelFiles
        from stancetree.study.groups import Grouping
        from stancetree.study.results import Results
        from stancetree.study.sampling import Items

        tell(f"Reading {results}…")
        loaded = Results(results, keep_texts=True)
        grouping = Grouping.of(loaded, by or (), over, every, dates)
        drawn = Items.of(loaded).draw(size, seed, grouping if by or over else None)
        files = LabelFiles(loaded, labels or results.parent)
        return create_study_app(Sample(loaded, drawn, files, articles, text_column), hosts)

    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        exposed = not ip_address(address).is_loopback
        if exposed:
            tell(
                f"Warning: {address} is not loopback. Anyone who can reach this computer can use "
                "the server: it has no password and no encryption."
            )
        names = frozenset(name.lower() for name in [host, *(allow_host or [])])
        hosts = Hosts(names, any_address=exposed)
        app = study_app(results, hosts) if results else create_app(load_detector(), hosts)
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
