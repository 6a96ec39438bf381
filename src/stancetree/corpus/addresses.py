"""The rows of a table that give a web address in place of an article."""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from stancetree.corpus.tables import Row
from stancetree.corpus.tables.cells import as_text, is_blank
from stancetree.errors import InputError
from stancetree.progress import watched

ADDRESS_COLUMNS = ("url", "link")
_ADDRESS = re.compile(r"(?i)https?://\S+")


def fetched(
    rows: Sequence[Row], wanted: Container[int], store: Path, *, retry: bool
) -> Iterator[Row]:
    """Pass on every row, with its article if its place, from 1, is among those `wanted`."""
    from stancetree.corpus.crawler import Crawler

    with closing(Crawler(store, retry=retry)) as crawler:
        for place, row in enumerate(watched(rows, len(rows), "Fetching", "rows"), start=1):
            if not (url := _address_of(row)):
                yield row
                continue
            has_column = any(name.lower() in ADDRESS_COLUMNS for name in row.others)
            row = replace(row, others=row.others if has_column else row.others | {"url": url})
            if not _ADDRESS.fullmatch(url):  # it must never be opened as a path
                message = (
                    f"{url[:100]!r} is not a web address that starts with http:// or https://."
                )
                yield replace(row, problem=InputError(message, "bad_url"))
            elif place not in wanted:
                yield replace(row, fields=row.fields | {"text": url}, problem=None)
            elif isinstance(article := crawler.article(url), InputError):
                yield replace(row, fields=row.fields | {"text": None}, problem=article)
            else:
                fields = row.fields | {"text": article.text}
                yield replace(row, fields=fields, problem=None, document=article)


def _address_of(row: Row) -> str | None:
    """A row that has its text keeps it. A text of one word stands where an address should."""
    if row.document or (row.problem and row.problem.code != "missing_field"):
        return None
    cells = [cell for name, cell in row.others.items() if name.lower() in ADDRESS_COLUMNS]
    text = next((cell for cell in (row.fields.get("text"), *cells) if not is_blank(cell)), "")
    return words[0] if len(words := as_text(text).split(maxsplit=1)) == 1 else None
