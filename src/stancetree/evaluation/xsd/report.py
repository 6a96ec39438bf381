"""Every experiment on every corpus, as plain values and as a Markdown table."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Any

import numpy as np

from stancetree.evaluation.bootstrap import Estimate
from stancetree.evaluation.xsd.corpora import Corpus
from stancetree.evaluation.xsd.measures import EXPERIMENTS, Figure, Measurer
from stancetree.evaluation.xsd.trials import Trial
from stancetree.render.tables import markdown_table
from stancetree.render.terminal import one_line

REPORT_SCHEMA = 1
_FORMATS = {"f1": "{:.2f}", "difference": "{:+z.2f}", "share": "{:.0%}", "ratio": "{:.1f}"}


def build_report(
    corpora: Sequence[Corpus], trials: Sequence[Sequence[Trial]], model: Mapping[str, Any]
) -> dict[str, Any]:
    """An experiment has a figure for each corpus, or null, and the mean of those that it has."""
    measurers = [Measurer(own) for own in trials]
    experiments = []
    for experiment in EXPERIMENTS:
        figures = [experiment.measure(measurer) for measurer in measurers]
        experiments.append(
            {
                "name": experiment.name,
                "kind": experiment.kind,
                "figures": list(map(_described, figures)),
                "mean": _described(_mean([figure for figure in figures if figure])),
                "paper": experiment.paper or None,
            }
        )
    return {
        "schema": REPORT_SCHEMA,
        "model": dict(model),
        "corpora": [
            {
                "name": corpus.name,
                "pro_con_pairs": len(corpus.sided),
                "other_pairs": len(corpus.others),
                "prune_threshold": corpus.prune_threshold,
            }
            for corpus in corpora
        ],
        "experiments": experiments,
    }


def render_markdown(report: Mapping[str, Any]) -> str:
    corpora, scorer = report["corpora"], report["model"]["scorer"]
    header = ["", *(corpus["name"] for corpus in corpora), "Mean", "Paper"]
    sizes = (f"{corpus['pro_con_pairs']} + {corpus['other_pairs']}" for corpus in corpora)
    rows = [["Pairs, pro or con + other", *sizes, "", ""]]
    for experiment in report["experiments"]:
        figures = [*experiment["figures"], experiment["mean"]]
        cells = (_cell(figure, _FORMATS[experiment["kind"]]) for figure in figures)
        rows.append([experiment["name"], *cells, experiment["paper"] or ""])
    title = f"Scorer: {scorer['name']} (revision {scorer['revision'] or 'not stated'})."
    return "\n".join([one_line(title), "", *markdown_table(header, rows)])


def _mean(figures: list[Figure]) -> Figure | None:
    if not figures:
        return None
    resamples = [figure.resamples for figure in figures if figure.resamples is not None]
    value = fmean(figure.value for figure in figures)
    return Figure(value, np.mean(resamples, axis=0) if resamples else None)


def _described(figure: Figure | None) -> dict[str, float] | None:
    if figure is None:
        return None
    if figure.resamples is None:
        return {"value": figure.value}
    return asdict(Estimate.from_resamples(figure.value, figure.resamples))


def _cell(figure: Mapping[str, float] | None, pattern: str) -> str:
    if figure is None:
        return ""
    value, *interval = map(pattern.format, figure.values())
    return f"{value} ({', '.join(interval)})" if interval else value
