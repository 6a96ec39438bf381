"""`stancetree compare`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from stancetree.batch.inputs import with_advice
from stancetree.cli.console import progress, tell
from stancetree.cli.options import LoadDetector, Sentences, with_detector
from stancetree.compare.run import compare_pending
from stancetree.corpus.sources import Pending, from_sources
from stancetree.corpus.spreadsheet import csv_file
from stancetree.corpus.tables import TABLE_SUFFIXES, Row, read_table
from stancetree.corpus.tables.cells import as_text
from stancetree.errors import InputError
from stancetree.records.document import Document
from stancetree.records.result import Source
from stancetree.render.comparison import comparison_table, failures
from stancetree.render.formats import written
from stancetree.text.limits import check_claim

_CITED = ("id", "title", "headline", "url", "author", "date")


@with_detector
def compare(
    load_detector: LoadDetector,
    claim: Annotated[str, Argument(help="A statement, a yes/no question or a topic.")],
    sources: Annotated[
        list[str], Argument(help="Files, folders, URLs, or tables that have a text column.")
    ],
    output_format: Annotated[
        Literal["text", "json", "csv", "html"],
        Option("--format", help="How to print the comparison."),
    ] = "text",
    text_column: Annotated[
        str | None, Option(metavar="NAME", help="The column of a table that holds the articles.")
    ] = None,
    sentences: Sentences = 3,
) -> None:
    """Ask one claim of many articles: who is for, who is against, and with what arguments."""
    check_claim(claim)
    pending = [article for source in sources for article in _articles(source, text_column)]
    articles = progress(pending, len(pending), "Reading")
    comparison = compare_pending(claim, articles, load_detector, sentences=sentences)
    for failure in failures(comparison):
        tell(f"Skipped: {failure}")
    for entry in comparison.articles:
        for warning in entry.result.warnings if entry.result else []:
            tell(f"Warning: {entry.name}: {warning.message}")
    if output_format == "csv":
        table = csv_file(comparison_table(comparison))
        sys.stdout.buffer.write(table.encode())  # as bytes, or Windows would double each CR
    else:
        print(written(comparison, output_format), end="")
    if comparison.counts["failed"]:
        raise Exit(1)


def _articles(source: str, text_column: str | None) -> Iterable[Pending]:
    is_table = source.lower().endswith(TABLE_SUFFIXES) and "://" not in source
    return _from_table(Path(source), text_column) if is_table else from_sources([source])


def _from_table(path: Path, text_column: str | None) -> Iterator[Pending]:
    chosen = {"text": text_column} if text_column else {}
    try:
        for place, row in enumerate(read_table(path, ["text"], _CITED, chosen=chosen), start=1):
            yield _from_row(row, path, place)
    except InputError as error:
        yield Pending.failed(str(path), with_advice(error, "Name a column with --text-column."))


def _from_row(row: Row, path: Path, place: int) -> Pending:
    cells = {name: as_text(row.fields.get(name)).strip() or None for name in _CITED}
    name = f"{path}, {'id ' + cells['id'] if cells['id'] else f'article {place}'}"
    if row.problem:
        return Pending.failed(name, row.problem)
    title = cells["title"] or cells["headline"]
    source = Source(cells["url"] or name, title, cells["author"], cells["date"])
    return Pending.of(name, Document(as_text(row.fields["text"]), source))
