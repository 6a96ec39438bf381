"""Standard input, and the messages that go to standard error."""

import sys
from dataclasses import replace
from pathlib import Path

from stancetree import examples
from stancetree.corpus.downloads import article_from_bytes, read_article
from stancetree.errors import InputError
from stancetree.readers.files import decode, open_file, read_bytes
from stancetree.records.document import Document
from stancetree.render.terminal import one_line
from stancetree.text.limits import check_article

_STANDARD_INPUT = "Standard input"


def tell(message: str) -> None:
    print(one_line(message), file=sys.stderr)


def chosen_article(source: str | None, text: str | None, *, example: bool) -> str | Document:
    """Return the one article that a command was given, in whichever way."""
    if (source is not None) + (text is not None) + example > 1:
        raise InputError("Give one article only: a file, --text or --example.", "bad_option")
    given = examples.free_buses() if example else article_from(source) if text is None else text
    check_article(given)
    return given


def article_from(source: str | None) -> Document:
    """Read the file or URL that `source` names, or standard input if it is `-` or left out."""
    if source is None or source == "-":
        piped = article_from_bytes(*_bytes_from(source))
        return replace(piped, source=replace(piped.source, location=None))
    return read_article(source)


def text_from(source: str | None) -> str:
    """Read a plain-text file, or standard input, exactly as it is."""
    return decode(*_bytes_from(source))


def _bytes_from(source: str | None) -> tuple[bytes, str]:
    if source is not None and source != "-":
        with open_file(Path(source)) as file:
            return read_bytes(file, source), source
    if sys.stdin is None or (source is None and sys.stdin.isatty()):
        raise InputError("There is no article. Name a file or URL, or pipe one in.", "no_article")
    return read_bytes(sys.stdin.buffer, _STANDARD_INPUT), _STANDARD_INPUT
