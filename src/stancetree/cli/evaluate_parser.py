"""`stancetree evaluate parser`."""

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from stancetree.cli.options import Format
from stancetree.parser import Parser
from stancetree.progress import watched


def evaluate_parser(
    folder: Annotated[Path, Argument(help="A copy of the GUM corpus's repository.")],
    split: Annotated[Literal["dev", "test"], Option(help="Which documents to score.")] = "test",
    output_format: Format = "text",
) -> None:
    """Score the discourse parser on GUM, beside right-branching baselines."""
    from stancetree.evaluation.parser.gum import read_gum
    from stancetree.evaluation.parser.report import render_parser_report, score_parser

    gold = [document.gold for document in read_gum(folder, split)]
    report = score_parser(Parser(), watched(gold, len(gold), "Parsing", "documents"))
    print(json.dumps(report, indent=2) if output_format == "json" else render_parser_report(report))
