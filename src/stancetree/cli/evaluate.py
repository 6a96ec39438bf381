"""`stancetree evaluate stance`, which is also what plain `stancetree evaluate TABLE` runs."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stancetree.cli.console import progress
from stancetree.cli.options import Format, LoadDetector, Sentences, with_detector


@with_detector
def evaluate_stance(
    load_detector: LoadDetector,
    table: Annotated[Path, Argument(help="A table with claim, text and label.")],
    bodies: Annotated[
        Path | None, Option(help="The articles of an FNC-style table, by Body ID.")
    ] = None,
    sample: Annotated[
        int | None, Option(min=1, metavar="N", help="Score a random sample of pairs.")
    ] = None,
    seed: Annotated[int, Option(help="The seed for --sample and --mismatch.")] = 0,
    mismatch: Annotated[
        bool,
        Option(
            "--mismatch",
            help="Give each article another claim from the table, and expect unrelated.",
        ),
    ] = False,
    output_format: Format = "text",
    sentences: Sentences = 3,
) -> None:
    """Score verdicts and quotations against a labelled table."""
    from stancetree.evaluation import corpora
    from stancetree.evaluation.report import render_report
    from stancetree.evaluation.stance import score_results

    examples = corpora.sample(corpora.read_examples(table, bodies), sample, seed)
    if mismatch:
        examples = corpora.mismatched(examples, seed)
    examples.sort(key=lambda example: example.text)  # so that each article is analysed once
    pairs = ((example.claim, example.text) for example in examples)
    results = load_detector().explain_many(pairs, sentences=sentences)
    report = score_results(
        examples, progress(results, len(examples), "Scoring"), sentences=sentences
    )
    print(json.dumps(report, indent=2) if output_format == "json" else render_report(report))
