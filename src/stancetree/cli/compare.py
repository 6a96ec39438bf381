"""`stancetree compare`."""

import sys
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from stancetree.cli.console import tell
from stancetree.cli.options import LoadDetector, Sentences, with_detector
from stancetree.compare.run import compare_pending
from stancetree.corpus.sources import read_source
from stancetree.corpus.spreadsheet import csv_file
from stancetree.progress import watched
from stancetree.render.comparison import comparison_table, failures
from stancetree.render.formats import written
from stancetree.text.limits import check_claim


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
    pending = [article for source in sources for article in read_source(source, text_column)]
    articles = watched(pending, len(pending), "Reading", "articles")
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
