"""`stancetree evaluate stance`, which is also what plain `stancetree evaluate TABLE` runs."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from stancetree.batch.answers import Worker
from stancetree.batch.job import Job, Settings
from stancetree.batch.ledger import Ledger
from stancetree.batch.plan import Plan
from stancetree.cli.console import tell
from stancetree.cli.jobs import finish, storage_errors
from stancetree.cli.options import Format, Sentences, sparing, with_detector
from stancetree.corpus.destination import WAY_OUT, check_destination
from stancetree.corpus.tables import Row
from stancetree.detector import Detector
from stancetree.errors import InputError, StancetreeError
from stancetree.evaluation.examples import Example
from stancetree.progress import watched


@with_detector
def evaluate_stance(
    load_detector: partial[Detector],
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
    save: Annotated[
        Path | None,
        Option(metavar="FILE", help="Keep results in this .jsonl file, so that a run can resume."),
    ] = None,
    errors: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write the most confident errors to .txt, .csv or .jsonl."),
    ] = None,
    worst: Annotated[int, Option(min=1, metavar="N", help="How many errors to write.")] = 50,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the file of errors if it exists.")
    ] = False,
    output_format: Format = "text",
    sentences: Sentences = 3,
) -> None:
    """Score verdicts and quotations against a labelled table."""
    from stancetree.evaluation import corpora
    from stancetree.evaluation.stance.mistakes import (
        MISTAKE_SUFFIXES,
        worst_mistakes,
        write_mistakes,
    )
    from stancetree.evaluation.stance.report import render_report
    from stancetree.evaluation.stance.scores import outcomes_of, score_outcomes

    if save:
        check_destination(save, [".jsonl"], [table, bodies], may_exist=True)  # its job decides
    if errors:
        check_destination(errors, MISTAKE_SUFFIXES, [table, bodies, save], may_exist=overwrite)
    examples = corpora.sample(corpora.read_examples(table, bodies), sample, seed)
    if mismatch:
        examples = corpora.mismatched(examples, seed)
    examples.sort(key=lambda example: example.text)  # so that each article is analysed once

    if save:
        _explain_into(save, examples, load_detector, sentences)
        records = _saved_records(save)
    else:
        pairs = ((example.claim, example.text) for example in examples)
        results = sparing(load_detector, brief=True)().explain_many(pairs, sentences=sentences)
        records = (
            result.to_dict() for result in watched(results, len(examples), "Explaining", "pairs")
        )
    outcomes, model = outcomes_of(examples, records)
    report = score_outcomes(outcomes, model, sentences=sentences)
    print(json.dumps(report, indent=2) if output_format == "json" else render_report(report))
    if errors:
        mistakes = worst_mistakes(outcomes, worst)
        write_mistakes(mistakes, errors)
        wrong = sum(not outcome.is_correct for outcome in outcomes)
        tell(f"Errors written to {errors}: {len(mistakes):,} of {wrong:,}, most confident first.")


def _explain_into(
    save: Path, examples: Sequence[Example], load_detector: partial[Detector], sentences: int
) -> None:
    """Run the pairs as a brief batch, which resumes, and does nothing if it is finished."""
    rows = (
        Row(number, {"claim": example.claim, "text": example.text}, {"label": example.label})
        for number, example in enumerate(examples, start=1)
    )
    settings = Settings(sentences=sentences, brief=True, options=load_detector.keywords)
    try:
        with storage_errors(save), closing(Plan(rows, ())) as plan, closing(Ledger(save)) as ledger:
            job = Job(plan, ledger, save, settings, overwrite=False)
            if job.summary:
                tell(f"Scoring the results that are already in {save}. No model is run.")
            summary = job.summary or finish(
                job, Worker(sparing(load_detector, brief=True), sentences), len(examples)
            )
    except InputError as error:
        # Here --overwrite is only for the errors, so that it never costs hours of results.
        raise InputError(str(error).replace(WAY_OUT, "Save to another file."), error.code) from None
    if summary.failed:
        raise StancetreeError(
            f"{summary.failed:,} of the pairs in {save} failed, and a score over the rest would "
            f"mislead. The first was {summary.first_failure}",
            "failed_rows",
        )


def _saved_records(save: Path) -> Iterator[dict[str, Any]]:
    with save.open("rb") as lines:
        yield from map(json.loads, lines)
