"""The public entry point: a claim and many articles in, the state of the debate out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from stancetree.compare.copies import find_copies
from stancetree.corpus.pending import Pending
from stancetree.corpus.sources import read_source
from stancetree.detector import Detector
from stancetree.errors import InputError, StancetreeError
from stancetree.records.comparison import Comparison, Entry, distinct_results
from stancetree.records.document import Document
from stancetree.records.result import Notice
from stancetree.runtime.threads import spread
from stancetree.text.limits import check_article, check_claim

if TYPE_CHECKING:
    from stancetree.compare.arguments import Embed


def compare_articles(
    claim: str,
    sources: Iterable[str | Path | Document] = (),
    *,
    texts: Mapping[str, str] | Iterable[str] = (),
    detector: Detector | None = None,
    sentences: int = 3,
) -> Comparison:
    """Ask one claim of many articles. One that cannot be read is recorded, and the rest go on.

    Args:
        sources: Files, folders, http(s) URLs, or what `read_article` returns.
        texts: Articles that are already strings, as a list or under their names.
        detector: The default method is loaded if there is none.
        sentences: How many quotations a side to take from each article.

    Raises:
        InputError: The claim is unusable, a whole data frame is given, or no article could be read.
    """
    check_claim(claim)
    if any(getattr(given, "ndim", 1) > 1 for given in (sources, texts)):
        raise InputError(
            'Pass one column of a data frame, as in texts=frame["text"], not all of it.',
            "bad_article",
        )
    pending = list(_given(sources, texts))
    return compare_pending(claim, pending, lambda: detector or Detector(), sentences=sentences)


def _given(
    sources: Iterable[str | Path | Document], texts: Mapping[str, str] | Iterable[str]
) -> Iterator[Pending]:
    listed = [sources] if isinstance(sources, str | Path | Document) else sources
    for number, source in enumerate(listed, start=1):
        if isinstance(source, Document):
            yield Pending.of(source.source.location or f"Article {number}", source)
        else:
            yield from read_source(source, tables=False)
    if not isinstance(texts, Mapping):
        numbered = enumerate([texts] if isinstance(texts, str) else texts, start=1)
        texts = {f"Text {number}": text for number, text in numbered}
    yield from (Pending.of(str(name), text) for name, text in texts.items())


def compare_pending(
    claim: str,
    pending: Iterable[Pending],
    load_detector: Callable[[], Detector],
    *,
    sentences: int,
) -> Comparison:
    """Compare articles, loading no model until one of them has been read."""
    load_once = cache(load_detector)
    explained = partial(_explained, claim, load_once, sentences)
    entries, waiting = [], map(read_entry, pending)
    for entry in map(explained, waiting):
        entries.append(entry)
        if entry.result:  # the models are loaded, so the rest can share the cores
            entries += spread(explained, waiting, load_once().pairs_at_once)
    return line_up(claim, entries, load_once)


def entry_for(claim: str, pending: Pending, detector: Detector, *, sentences: int) -> Entry:
    """Answer for one article, for a caller that gathers the entries itself."""
    return _explained(claim, lambda: detector, sentences, read_entry(pending))


def line_up(claim: str, entries: list[Entry], load_detector: Callable[[], Detector]) -> Comparison:
    """Find the copies among answered articles, and the arguments and voices that they share."""
    from stancetree.compare.arguments import find_arguments
    from stancetree.compare.speakers import find_speakers

    _check_some_were_read(entries)
    copies = find_copies(
        distinct_results(entries),
        lambda body: load_detector().explain(claim, body, sentences=1).stance,
    )
    entries = [replace(own, duplicate_of=copies.get(index)) for index, own in enumerate(entries)]
    counted = distinct_results(entries)
    arguments = find_arguments(claim, counted, load_embedder())
    return Comparison(claim, entries, arguments, find_speakers(counted))


def _explained(
    claim: str,
    load_detector: Callable[[], Detector],
    sentences: int,
    read: tuple[Entry, str | Document],
) -> Entry:
    entry, article = read
    if entry.error:
        return entry
    result = load_detector().explain(claim, article, sentences=sentences)
    name = (result.source and result.source.title) or entry.name
    return replace(entry, name=name, result=result)


def read_entry(pending: Pending) -> tuple[Entry, str | Document]:
    """Return an article with its entry, which holds the error if it cannot be read."""
    entry = Entry(pending.name, input=pending.columns)
    try:
        article = pending.read()
        check_article(article)
    except StancetreeError as error:
        return replace(entry, error=Notice(error.code, str(error))), ""
    return entry, article


def _check_some_were_read(entries: Sequence[Entry]) -> None:
    errors = [entry.error for entry in entries if entry.error]
    if not entries:
        raise InputError("There are no articles to compare.", "no_article")
    if len(errors) == len(entries):
        raise InputError(f"No article could be read. {errors[0].message}", errors[0].code)


@cache
def load_embedder() -> "Embed":
    from stancetree.models.relevance import Embedder

    return Embedder().embed
