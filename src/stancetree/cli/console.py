"""Standard input, and the messages and progress that go to standard error."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from stancetree.errors import InputError
from stancetree.render.terminal import one_line
from stancetree.text.reading import read_article, read_stream

_Item = TypeVar("_Item")


def tell(message: str) -> None:
    print(one_line(message), file=sys.stderr)


def progress(items: Iterable[_Item], total: int, description: str) -> Iterable[_Item]:
    """Show a bar with the time left, if anyone is watching."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(
        items, description, total, console=console, transient=True, disable=not console.is_terminal
    )


def article_from(source: str | None) -> str:
    """Read the file that `source` names, or standard input if it is `-` or left out."""
    if source is None and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("There is no article. Name a text file, or pipe one in.", "no_article")
    if source is None or source == "-":
        return read_stream(sys.stdin.buffer, "Standard input")
    if source.startswith(("http://", "https://")):
        raise InputError(
            "This version cannot fetch a URL. Save the article as a text file.", "unreadable_file"
        )
    return read_article(Path(source))
