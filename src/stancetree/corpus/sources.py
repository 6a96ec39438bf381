"""The one way to get many articles: from tables, folders and news databases' downloads."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from os.path import isdir  # unlike Path.is_dir, it does not raise on a very long URL
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from stancetree.corpus.addresses import ADDRESS_COLUMNS
from stancetree.corpus.archives import download_at, download_from_bytes
from stancetree.corpus.destination import is_same_file
from stancetree.corpus.downloads import from_download
from stancetree.corpus.folders import from_folder
from stancetree.corpus.pending import Pending
from stancetree.corpus.tables import TABLE_SUFFIXES, Row, read_table
from stancetree.corpus.tables.cells import as_text
from stancetree.errors import InputError
from stancetree.readers.articles import ARTICLE_SUFFIXES, article_from_bytes, read_article
from stancetree.readers.bundles import FORMS_READ
from stancetree.records.document import Document
from stancetree.records.result import Source

_CITED = ("id", "title", "headline", "url", "author", "date")


def read_corpora(
    paths: Sequence[Path],
    required: Sequence[str] = ("text",),
    chosen: Mapping[str, str | None] | None = None,
    *,
    addresses: bool = False,
) -> Iterator[Pending]:
    """Yield the articles of several corpora in turn, with ids that tell their files apart."""
    for place, path in enumerate(paths):
        if any(is_same_file(path, earlier) for earlier in paths[:place]):
            raise InputError(f"{path} is given twice. Give each corpus once.", "bad_option")
    names = [path.resolve().name for path in paths]
    for path, name in zip(paths, names, strict=True):
        label = None if len(paths) == 1 else name if names.count(name) == 1 else path.as_posix()
        yield from read_corpus(path, required, chosen=chosen, label=label, addresses=addresses)


def read_corpus(
    path: Path,
    required: Sequence[str] = ("text",),
    optional: Sequence[str] = ("id",),
    chosen: Mapping[str, str | None] | None = None,
    *,
    label: str | None = None,
    addresses: bool = False,
) -> Iterator[Pending]:
    """Lazily yield a corpus's articles. `required`, `optional` and `chosen` are `read_table`'s.

    Args:
        label: Starts the ids of a folder's or a download's articles.
        addresses: A table may have a column of web addresses in place of its texts.

    Raises:
        InputError: The corpus as a whole cannot be read. One bad article fails when it is read.
    """
    chosen = chosen or {}
    rows = _from_table(path, required, optional, chosen, addresses=addresses)
    if isdir(path):  # noqa: PTH112
        articles = from_folder(path, f"{label}/" if label else "")
    # A table's cells may hold anything, a download's text too, so its name does count.
    elif _is_table(path.name) or chosen.get("text"):
        try:
            articles = chain([next(rows)], rows)
        except InputError:
            if not (download := download_at(path)):
                raise
            articles = from_download(download, str(path), label or path.name)
    else:
        download = download_at(path)
        articles = from_download(download, str(path), label or path.name) if download else rows
    for article in articles:
        if "claim" in required and not article.row:
            raise InputError(
                f"{path} has articles but no claims. Give a --claim.", "missing_column"
            )
        yield article


def read_source(
    source: str | Path, text_column: str | None = None, *, tables: bool = True
) -> Iterator[Pending]:
    """Yield a corpus's articles, or the one at a file or URL. A bad corpus is one bad article."""
    path = Path(source)
    is_table = tables and _is_table(str(source).lower().removesuffix(".gz"))
    try:
        if isdir(source) or is_table:  # noqa: PTH112
            yield from read_corpus(path, optional=_CITED, chosen={"text": text_column})
        elif download := download_at(path):
            yield from from_download(download, str(source), path.name)
        else:
            yield Pending.file(str(source), partial(read_article, source))
    except InputError as error:
        yield Pending.of(str(path), error)


def source_from_bytes(data: bytes, name: str, text_column: str | None = None) -> list[Pending]:
    """Do as `read_source` does for an uploaded file. `name` is cited, and is never opened."""
    try:
        if _is_table(name):
            return _table_from_bytes(data, name, text_column)
        if download := download_from_bytes(data, name):
            return list(from_download(download, name, name))
    except InputError as error:
        return [Pending.of(name, error)]
    return [Pending(name, partial(article_from_bytes, data, name))]


def _table_from_bytes(data: bytes, name: str, text_column: str | None) -> list[Pending]:
    with TemporaryDirectory() as folder:
        path = Path(folder, f"table{PurePath(name).suffix}")
        path.write_bytes(data)
        try:
            return list(_from_table(path, ["text"], _CITED, {"text": text_column}, name=name))
        except InputError as error:
            if download := download_from_bytes(data, name):
                return list(from_download(download, name, name))
            raise InputError(str(error).replace(str(path), name), error.code) from error


def _is_table(name: str) -> bool:
    return name.lower().endswith(TABLE_SUFFIXES) and "://" not in name


def _from_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str],
    chosen: Mapping[str, str | None],
    *,
    name: str | None = None,
    addresses: bool = False,
) -> Iterator[Pending]:
    named = {field: column for field, column in chosen.items() if column}
    if addresses and "text" not in named and not _has_rows(path, required, named):
        named |= {"text": column} if (column := _address_column(path)) else {}
    try:
        for place, row in enumerate(read_table(path, required, optional, chosen=named), start=1):
            yield _from_row(row, name or str(path), place)
    except InputError as error:
        if error.code == "bad_table" and path.suffix.lower() in (".pdf", ".docx"):
            raise InputError(
                f"{path} is not a table, nor a download that can be split. {FORMS_READ} "
                "If the file is one article, give the folder that it is in.",
                error.code,
            ) from error
        raise InputError(f"{error}{_advice(error, path, required)}", error.code) from error


def _advice(error: InputError, path: Path, required: Sequence[str]) -> str:
    """The table's reader does not know the flags that choose a column."""
    if error.code == "ambiguous_column":
        return " Or choose it with --text-column."
    if error.code not in ("missing_column", "missing_field"):
        return ""
    more = " or --claim-column, or ask one --claim of every row" * ("claim" in required)
    advice = f" Name a column with --text-column{more}."
    if _address_column(path):
        return f"{advice} To read the articles at its web addresses, run batch with --fetch."
    is_article = path.suffix.lower() in ARTICLE_SUFFIXES
    return advice + " If the file is one article, give the folder that it is in." * is_article


def _address_column(path: Path) -> str | None:
    return next((name for name in ADDRESS_COLUMNS if _has_rows(path, [name], {})), None)


def _has_rows(path: Path, required: Sequence[str], chosen: Mapping[str, str]) -> bool:
    if not path.is_file():  # a pipe can be read only once
        return False
    try:
        return any(not row.problem for row in read_table(path, required, chosen=chosen))
    except InputError:
        return False


def _from_row(row: Row, table: str, place: int) -> Pending:
    cells = {name: as_text(row.fields.get(name)).strip() or None for name in _CITED}
    name = f"{table}, {'id ' + cells['id'] if cells['id'] else f'article {place}'}"
    title = cells["title"] or cells["headline"]
    source = Source(cells["url"] or name, title, cells["author"], cells["date"])
    article = row.problem or Document(as_text(row.fields["text"]), source)
    kept = {key: cell for key, cell in row.fields.items() if key not in ("text", "author", "date")}
    return Pending.of(name, article, columns=kept | row.others, row=row)
