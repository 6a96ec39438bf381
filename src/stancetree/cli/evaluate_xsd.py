"""`stancetree evaluate xsd`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stancetree.cli.console import tell
from stancetree.cli.options import Format, ModelFolder, ScorerLabels, ScorerName
from stancetree.progress import watched


def evaluate_xsd(
    data: Annotated[
        Path,
        Argument(help="A folder that holds rfd, arc, fnc1 or iac1; or one labelled table."),
    ],
    sample: Annotated[
        int,
        Option(
            min=1, metavar="N", help="Pro or con pairs from each corpus, plus N/3 of the others."
        ),
    ] = 50,
    seed: Annotated[int, Option(help="The seed for --sample.")] = 0,
    cache: Annotated[
        Path | None,
        Option(metavar="FILE", help="Where to keep scores. By default, beside the models."),
    ] = None,
    output_format: Format = "text",
    model: ModelFolder = None,
    scorer: ScorerName = None,
    scorer_labels: ScorerLabels = None,
) -> None:
    """Repeat the stance-tree paper's experiments, and print them as a Markdown table."""
    from stancetree.evaluation.xsd.cache import open_cache
    from stancetree.evaluation.xsd.corpora import read_corpora
    from stancetree.evaluation.xsd.report import build_report, render_markdown
    from stancetree.evaluation.xsd.trials import run_trial
    from stancetree.methods.xsd.forest import ForestReader
    from stancetree.models.scorers.loading import load_scorer
    from stancetree.runtime.hub import assets_folder

    corpora = read_corpora(data, sample, seed)
    loaded = load_scorer(scorer, labels=scorer_labels, model=model)
    if loaded.identity["revision"] is None:
        tell("Warning: the scorer has no `revision` attribute, so its scores are not kept.")
    reader = ForestReader()
    trials = []
    with open_cache(loaded, cache or assets_folder() / "xsd-scores.sqlite") as scores:
        for corpus in corpora:
            examples = [*corpus.sided, *corpus.others]
            trials.append(
                [
                    run_trial(example, corpus.prune_threshold, reader, scores)
                    for example in watched(examples, len(examples), "Scoring", "pairs")
                ]
            )
    report = build_report(corpora, trials, {"scorer": loaded.identity, **reader.identity})
    print(json.dumps(report, indent=2) if output_format == "json" else render_markdown(report))
