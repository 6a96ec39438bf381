"""The one way to get many articles. A new kind of corpus joins `is_corpus` and `read_corpus`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from os.path import isdir  # unlike Path.is_dir, it does not raise on a very long URL
from pathlib import Path

from stancetree.corpus.folders import from_folder
from stancetree.corpus.pending import Pending
from stancetree.corpus.tables import TABLE_SUFFIXES, Row, read_table
from stancetree.corpus.tables.cells import as_text
from stancetree.errors import InputError
from stancetree.readers.articles import read_article
from stancetree.records.document import Document
from stancetree.records.result import Source

_CITED = ("id", "title", "headline", "url", "author", "date")


def is_corpus(source: str, *, tables: bool = True) -> bool:
    """Tell a source of many articles from one article's file or URL."""
    is_table = source.lower().endswith(TABLE_SUFFIXES) and "://" not in source
    return isdir(source) or (tables and is_table)  # noqa: PTH112


def read_corpus(
    path: Path,
    required: Sequence[str] = ("text",),
    optional: Sequence[str] = ("id",),
    chosen: Mapping[str, str | None] | None = None,
) -> Iterator[Pending]:
    """Lazily yield a corpus's articles. The other arguments are `read_table`'s.

    Raises:
        InputError: The corpus as a whole cannot be read. One bad article fails when it is read.
    """
    if not isdir(path):  # noqa: PTH112
        yield from _from_table(path, required, optional, chosen or {})
    elif "claim" in required:
        raise InputError(f"{path} has articles but no claims. Give a --claim.", "missing_column")
    else:
        yield from from_folder(path)


def read_source(
    source: str | Path, text_column: str | None = None, *, tables: bool = True
) -> Iterator[Pending]:
    """Yield a corpus's articles, or the one at a file or URL. A bad corpus is one bad article."""
    if not is_corpus(str(source), tables=tables):
        yield Pending.file(str(source), partial(read_article, source))
        return
    try:
        yield from read_corpus(Path(source), optional=_CITED, chosen={"text": text_column})
    except InputError as error:
        yield Pending.of(str(Path(source)), error)


def _from_table(
    path: Path, required: Sequence[str], optional: Sequence[str], chosen: Mapping[str, str | None]
) -> Iterator[Pending]:
    named = {field: column for field, column in chosen.items() if column}
    try:
        for place, row in enumerate(read_table(path, required, optional, chosen=named), start=1):
            yield _from_row(row, path, place)
    except InputError as error:
        # The table's reader does not know the flags that choose a column.
        more = " or --claim-column, or ask one --claim of every row" * ("claim" in required)
        advice = {"ambiguous_column": " Or choose it with --text-column."} | dict.fromkeys(
            ("missing_column", "missing_field"), f" Name a column with --text-column{more}."
        )
        raise InputError(f"{error}{advice.get(error.code, '')}", error.code) from error


def _from_row(row: Row, path: Path, place: int) -> Pending:
    cells = {name: as_text(row.fields.get(name)).strip() or None for name in _CITED}
    name = f"{path}, {'id ' + cells['id'] if cells['id'] else f'article {place}'}"
    title = cells["title"] or cells["headline"]
    source = Source(cells["url"] or name, title, cells["author"], cells["date"])
    article = row.problem or Document(as_text(row.fields["text"]), source)
    kept = {key: cell for key, cell in row.fields.items() if key not in ("text", "author", "date")}
    return Pending.of(name, article, columns=kept | row.others, row=row)
