"""`stancetree shares`, and the options that say how a batch's rows are grouped."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from stancetree.cli.console import tell
from stancetree.cli.output import Output, OutputFile, Overwrite
from stancetree.corpus.dates import DateOrder
from stancetree.corpus.destination import check_destination
from stancetree.errors import InputError
from stancetree.records.shares import Period, Shares, Subject
from stancetree.render.shares.figure import FIGURE_SUFFIXES, save_figure
from stancetree.render.shares.formats import tidy_csv, written_shares
from stancetree.render.shares.wording import left_out, named_group
from stancetree.render.wording import count

ResultsFile = Annotated[
    Path, Argument(help="The output of a finished batch, in any of its formats.")
]
By = Annotated[
    list[str] | None,
    Option(metavar="COLUMN", help="Group by this column, or by reads_as. May be repeated."),
]
Over = Annotated[
    str | None, Option(metavar="DATE_COLUMN", help="Group by the period of this column's dates.")
]
Every = Annotated[Period | None, Option(help="The period for --over.", show_default="year")]
Dates = Annotated[
    DateOrder | None, Option(help="How to read 3/4/2021, if no other date in the column tells.")
]
LabelColumns = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Take coders' labels from this column only. May be repeated."),
]
_Format = Literal["text", "csv", "json", "html"]


def shares(
    results: ResultsFile,
    by: By = None,
    over: Over = None,
    every: Every = None,
    dates: Dates = None,
    coded: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE",
            help="Correct the shares with a filled-in sheet, or a table with id and label. "
            "May be repeated.",
        ),
    ] = None,
    column: LabelColumns = None,
    of: Annotated[
        Subject, Option(help="Count the articles' authors, or the voices that they cite.")
    ] = "authors",
    keep_copies: Annotated[
        bool, Option("--keep-copies", help="Count every syndicated copy of a story.")
    ] = False,
    output_format: Annotated[
        _Format | None, Option("--format", help="How to print the shares.", show_default="text")
    ] = None,
    figure: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw them, as .svg, .pdf or .png.")
    ] = None,
    differences: Annotated[
        Path | None,
        Option(metavar="FILE", help="Also write the differences between groups, as .csv."),
    ] = None,
    output: OutputFile = None,
    overwrite: Overwrite = False,
) -> None:
    """Report each stance's share of a batch, by group and over time, with 95% intervals."""
    from stancetree.study.codings import read_codings
    from stancetree.study.groups import Grouping
    from stancetree.study.results import Results
    from stancetree.study.shares import count_shares

    inputs = [results, *(coded or ())]
    out = Output(output, inputs, overwrite=overwrite)
    output_format = output_format or out.format_among(_Format, "text")
    for path, suffixes in ((figure, FIGURE_SUFFIXES), (differences, [".csv"])):
        if path:
            check_destination(path, suffixes, [*inputs, output], may_exist=overwrite)

    loaded = Results(results)
    grouping = Grouping.of(loaded, by or (), over, every, dates)
    codings = read_codings(coded, loaded, column or ()) if coded else None
    found = count_shares(loaded, grouping, codings, of=of, keep_copies=keep_copies)
    if differences:
        if not found.differences:
            raise InputError(
                "No two groups have shares to compare. Make groups with --by or --over, or leave "
                "out --differences.",
                "bad_option",
            )
        differences.write_bytes(tidy_csv(found.difference_rows()).encode())
    if figure:
        save_figure(found, figure)
    out.write(written_shares(found, output_format))
    if output or output_format != "text":
        _tell_cautions(found)


def _tell_cautions(found: Shares) -> None:
    """Whoever sends the answer to a file or a program should still see these."""
    tell(f"Left out of {count(found.rows, 'row')}: {left_out(found)}.")
    for notice in found.warnings:
        tell(f"Warning: {notice.message}")
    if lacking := [group for group in found.groups if group.lacks_coding]:
        tell(
            f"Warning: too few coded rows to correct {count(len(lacking), 'group')}, such as "
            f"{named_group(lacking[0].by)}."
        )
