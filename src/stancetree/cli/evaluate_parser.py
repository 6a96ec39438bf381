"""`stancetree evaluate parser`."""

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from stancetree.cli.console import progress
from stancetree.cli.options import Format
from stancetree.parser import Parser


def evaluate_parser(
    folder: Annotated[Path, Argument(help="A copy of the GUM corpus's repository.")],
    split: Annotated[Literal["dev", "test"], Option(help="Which documents to score.")] = "test",
    output_format: Format = "text",
) -> None:
    """Score the discourse parser on GUM, beside right-branching baselines."""
    from stancetree.evaluation.discourse import render_parser_report, score_parser
    from stancetree.evaluation.gum import read_gum

    gold = [document.gold for document in read_gum(folder, split)]
    report = score_parser(Parser(), progress(gold, len(gold), "Parsing"))
    print(json.dumps(report, indent=2) if output_format == "json" else render_parser_report(report))
