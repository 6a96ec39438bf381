"""A download's articles as a corpus, and as what `explain` was given in place of one article."""

import logging
import shlex
from collections.abc import Iterator
from pathlib import Path

from stancetree.corpus.archives import download_at, download_from_bytes
from stancetree.corpus.archives.clippings import Clipping, Download
from stancetree.corpus.pending import Pending
from stancetree.errors import InputError
from stancetree.readers import articles
from stancetree.records.document import Document, count_words
from stancetree.records.result import Source
from stancetree.text.sentences import squeeze

log = logging.getLogger(__name__)

_LONGEST_FIELD = 300


def from_download(download: Download, name: str, label: str) -> Iterator[Pending]:
    """An article's id is `label`, then # and its place in the file, unless it is the only one."""
    if download.caution:
        log.warning("Warning: %r %s.", name, download.caution)
    is_single = len(download.clippings) == 1
    for number, clipping in enumerate(download.clippings, start=1):
        where = name if is_single else f"{name}, article {number}"
        known = {key: _tidy(getattr(clipping, key)) for key in ("title", "outlet", "section")}
        own_id = label if is_single else f"{label}#{number}"
        yield Pending.of(where, _article(clipping, where), id=own_id, columns=known)


def read_article(location: str | Path) -> Document:
    """Read the text, Markdown, HTML, PDF or Word article in a file, or at an http(s) URL.

    A news database's download is read if it holds one article, and refused if it holds more.

    Raises:
        InputError: There is no readable article there. The message names the cause.
        StancetreeError: The server failed, was too slow or could not be reached.
    """
    download = download_at(Path(location))
    return _only_article(download, str(location)) if download else articles.read_article(location)


def article_from_bytes(data: bytes, name: str) -> Document:
    """Read an article that is already in memory. `name` is cited, and is never opened."""
    download = download_from_bytes(data, name)
    return _only_article(download, name) if download else articles.article_from_bytes(data, name)


def _only_article(download: Download, name: str) -> Document:
    if (count := len(download.clippings)) > 1:
        file = shlex.quote(name) if Path(name).suffix else "FILE"
        raise InputError(
            f"{name} is a download from {download.database} that holds {count:,} articles. "
            f"For a verdict on each, run: stancetree batch {file} --claim CLAIM -o results.csv. "
            f"For the debate as a whole, run: stancetree compare CLAIM {file}",
            "many_articles",
        )
    article = _article(download.clippings[0], name)
    if isinstance(article, InputError):
        raise article
    return article


def _article(clipping: Clipping, where: str) -> Document | InputError:
    title = _tidy(clipping.title)
    named = f"{where} (“{title}”)" if title else where
    if clipping.is_cut:
        return InputError(f"{named} is cut short. Download the file again.", "cut_short")
    if not clipping.text:
        return InputError(f"{named} has no text. Download it with its full text.", "empty_article")
    source = Source(where, title, _tidy(clipping.author), clipping.date, count_words(clipping.text))
    return Document(clipping.text, source)


def _tidy(field: str | None) -> str | None:
    return squeeze(field or "")[:_LONGEST_FIELD] or None
