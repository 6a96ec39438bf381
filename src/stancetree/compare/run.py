"""The public entry point: a claim and many articles in, the state of the debate out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from stancetree.compare.copies import find_copies
from stancetree.corpus.sources import Pending, from_sources, from_texts
from stancetree.detector import Detector
from stancetree.errors import InputError, StancetreeError
from stancetree.records.comparison import Comparison, Entry, distinct_results
from stancetree.records.document import Document
from stancetree.records.result import Notice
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
    pending = [
        *from_sources([sources] if isinstance(sources, str | Path | Document) else sources),
        *from_texts([texts] if isinstance(texts, str) else texts),
    ]
    return compare_pending(claim, pending, lambda: detector or Detector(), sentences=sentences)


def compare_pending(
    claim: str,
    pending: Iterable[Pending],
    load_detector: Callable[[], Detector],
    *,
    sentences: int,
) -> Comparison:
    """Compare articles, loading no model until one of them has been read."""
    from stancetree.compare.arguments import find_arguments

    load_once = cache(load_detector)
    entries = [_entry(claim, article, load_once, sentences) for article in pending]
    _check_some_were_read(entries)
    copies = find_copies(distinct_results(entries))
    entries = [replace(own, duplicate_of=copies.get(index)) for index, own in enumerate(entries)]
    arguments = find_arguments(claim, distinct_results(entries), load_embedder())
    return Comparison(claim, entries, arguments)


def _entry(
    claim: str, pending: Pending, load_detector: Callable[[], Detector], sentences: int
) -> Entry:
    try:
        article = pending.read()
        check_article(article)
    except StancetreeError as error:
        return Entry(pending.name, error=Notice(error.code, str(error)))
    result = load_detector().explain(claim, article, sentences=sentences)
    return Entry((result.source and result.source.title) or pending.name, result)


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
