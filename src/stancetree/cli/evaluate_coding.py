"""`stancetree evaluate sheet` and `stancetree evaluate agreement`."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stancetree.cli.console import tell
from stancetree.cli.options import Format
from stancetree.corpus.destination import check_destination
from stancetree.records.result import STANCES

_Results = Annotated[Path, Argument(help="The output of a finished batch, in any of its formats.")]


def evaluate_sheet(
    results: _Results,
    output: Annotated[Path, Option("--output", "-o", help="The .xlsx or .csv sheet to write.")],
    size: Annotated[int, Option(min=1, metavar="N", help="How many rows to draw.")] = 200,
    seed: Annotated[int, Option(help="The seed for the sample and its order.")] = 0,
    articles: Annotated[
        Path | None,
        Option(metavar="TABLE", help="The table that the batch read, if its output lacks texts."),
    ] = None,
    text_column: Annotated[
        str | None, Option(metavar="NAME", help="The column of --articles that holds the texts.")
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the sheet, and any labels in it.")
    ] = False,
) -> None:
    """Draw a blind sample of a batch, equally from each verdict, for people to code."""
    from stancetree.evaluation.coding.sheet import SHEET_SUFFIXES, items_for, write_sheet
    from stancetree.evaluation.coding.verdicts import draw, read_verdicts

    check_destination(output, SHEET_SUFFIXES, [results, articles], may_exist=overwrite)
    verdicts = read_verdicts(results)
    drawn = draw(verdicts, size, seed)
    write_sheet(items_for(drawn, results, articles, text_column), output)
    taken, sizes = (Counter(verdict.stance for verdict in own) for own in (drawn, verdicts))
    strata = ", ".join(f"{taken[stance]:,} of {sizes[stance]:,} {stance}" for stance in STANCES)
    tell(f"{output} has {len(drawn):,} of {len(verdicts):,} rows: {strata}.")
    tell(f"Give each coder a copy, to label with: {', '.join(STANCES)}.")
    tell(f"Keep {results} as it is, and then run: stancetree evaluate agreement {results} SHEET...")


def evaluate_agreement(
    results: _Results,
    sheets: Annotated[list[Path], Argument(help="The sheet as each coder filled it in.")],
    column: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Take labels from this column only. May be repeated."),
    ] = None,
    output_format: Format = "text",
) -> None:
    """Report how far coders agree with each other and with a batch's verdicts."""
    from stancetree.evaluation.coding.agreement import score_agreement
    from stancetree.evaluation.coding.codings import read_codings
    from stancetree.evaluation.coding.report import render_agreement
    from stancetree.evaluation.coding.verdicts import read_verdicts

    verdicts = read_verdicts(results)
    codings = read_codings(sheets, {verdict.code for verdict in verdicts}, column or ())
    report = score_agreement(verdicts, codings)
    print(json.dumps(report, indent=2) if output_format == "json" else render_agreement(report))
