"""`stancetree compare`."""

from typing import Annotated, Literal

from typer import Argument, Exit, Option

from stancetree.cli.console import tell
from stancetree.cli.options import LoadDetector, Sentences, with_detector
from stancetree.cli.output import Output, OutputFile, Overwrite
from stancetree.compare.run import compare_pending
from stancetree.corpus.sources import read_source
from stancetree.corpus.spreadsheet import csv_file
from stancetree.progress import watched
from stancetree.render.comparison import comparison_table, failures
from stancetree.render.formats import written
from stancetree.text.limits import check_claim

_Format = Literal["text", "json", "csv", "html"]


@with_detector
def compare(
    load_detector: LoadDetector,
    claim: Annotated[str, Argument(help="A statement, a yes/no question or a topic.")],
    sources: Annotated[
        list[str],
        Argument(
            help="Files, folders, URLs, downloads from an archive, or tables with a text column."
        ),
    ],
    output_format: Annotated[
        _Format | None, Option("--format", help="How to print the comparison.", show_default="text")
    ] = None,
    output: OutputFile = None,
    overwrite: Overwrite = False,
    text_column: Annotated[
        str | None, Option(metavar="NAME", help="The column of a table that holds the articles.")
    ] = None,
    sentences: Sentences = 3,
) -> None:
    """Ask one claim of many articles: who is for, who is against, and with what arguments."""
    check_claim(claim)
    out = Output(output, sources, overwrite=overwrite)
    output_format = output_format or out.format_among(_Format, "text")
    pending = [article for source in sources for article in read_source(source, text_column)]
    articles = watched(pending, len(pending), "Reading", "articles")
    comparison = compare_pending(claim, articles, load_detector, sentences=sentences)
    for failure in failures(comparison):
        tell(f"Skipped: {failure}")
    for entry in comparison.articles:
        for warning in entry.result.warnings if entry.result else []:
            tell(f"Warning: {entry.name}: {warning.message}")
    if output_format == "csv":
        out.write(csv_file(comparison_table(comparison)))
    else:
        out.write(written(comparison, output_format))
    if comparison.counts["failed"]:
        raise Exit(1)
