"""`stancetree evaluate sheet` and `stancetree evaluate agreement`."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stancetree.cli.console import tell
from stancetree.cli.options import Format
from stancetree.cli.shares import By, Dates, Every, LabelColumns, Over, ResultsFile
from stancetree.corpus.destination import check_destination
from stancetree.records.result import STANCES

Size = Annotated[int, Option(min=1, metavar="N", help="How many rows to draw for coders.")]
Seed = Annotated[int, Option(help="The seed for the sample and its order.")]
Articles = Annotated[
    Path | None,
    Option(metavar="TABLE", help="The table that the batch read, if its output lacks texts."),
]
ArticlesColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column of --articles that holds the texts.")
]


def evaluate_sheet(
    results: ResultsFile,
    output: Annotated[Path, Option("--output", "-o", help="The .xlsx or .csv sheet to write.")],
    size: Size = 200,
    seed: Seed = 0,
    by: By = None,
    over: Over = None,
    every: Every = None,
    dates: Dates = None,
    articles: Articles = None,
    text_column: ArticlesColumn = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the sheet, and any labels in it.")
    ] = False,
) -> None:
    """Draw a blind sample of a batch, equally from each group and verdict, for people to code."""
    from stancetree.evaluation.coding.sheet import SHEET_SUFFIXES, items_for, write_sheet
    from stancetree.study.groups import Grouping
    from stancetree.study.results import Results
    from stancetree.study.sampling import Items

    check_destination(output, SHEET_SUFFIXES, [results, articles], may_exist=overwrite)
    loaded = Results(results, keep_texts=not articles)
    grouping = Grouping.of(loaded, by or (), over, every, dates)
    drawn = Items.of(loaded).draw(size, seed, grouping if by or over else None)
    write_sheet(items_for(drawn, loaded, articles, text_column), output)
    taken = Counter(loaded.rows[own.place].stance for own in drawn)
    sizes = Counter(row.stance for row in loaded.rows)
    strata = ", ".join(f"{taken[stance]:,} of {sizes[stance]:,} {stance}" for stance in STANCES)
    tell(f"{output} has {len(drawn):,} of {len(loaded.rows):,} rows: {strata}.")
    tell(f"Give each coder a copy, to label with: {', '.join(STANCES)}.")
    tell(f"Keep {results} as it is, and then run: stancetree evaluate agreement {results} SHEET...")


def evaluate_agreement(
    results: ResultsFile,
    sheets: Annotated[
        list[Path],
        Argument(help="The sheet as each coder filled it in, or tables with id and label."),
    ],
    column: LabelColumns = None,
    by: By = None,
    over: Over = None,
    every: Every = None,
    dates: Dates = None,
    output_format: Format = "text",
) -> None:
    """Report how far coders agree with each other and with a batch's verdicts, for each claim."""
    from stancetree.evaluation.coding.agreement import score_agreement
    from stancetree.evaluation.coding.report import render_agreement
    from stancetree.study.codings import read_codings
    from stancetree.study.groups import Grouping
    from stancetree.study.results import Results

    loaded = Results(results)
    grouping = Grouping.of(loaded, by or (), over, every, dates)
    report = score_agreement(loaded, read_codings(sheets, loaded, column or ()), grouping)
    print(json.dumps(report, indent=2) if output_format == "json" else render_agreement(report))
