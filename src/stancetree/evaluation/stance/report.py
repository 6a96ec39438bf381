"""An evaluation's report as plain text."""

from typing import Any

from stancetree.records.result import STANCES
from stancetree.render.tables import aligned, with_interval


def render_report(report: dict[str, Any]) -> str:
    sections = [
        _all_stances(report["all"], report["model"]["method"]),
        _by_confidence(report["by_confidence"]),
        _pro_against_con(report["pro_con"]) if report["pro_con"] else [],
        _evidence(report["evidence"]) if report["evidence"] else [],
        ["In brackets: 95% intervals."],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _all_stances(section: dict[str, Any], method: str) -> list[str]:
    rows = [
        [stance, *(f"{n:,}" for n in section["confusion"][stance].values()), with_interval(f1)]
        for stance, f1 in section["f1"].items()
    ]
    return [
        f"All stances: {section['pairs']:,} pairs, method {method}",
        *_summary(section),
        f"  FNC score          {with_interval(section['fnc_score'], '.2f')}",
        "",
        *aligned([["gold / predicted", *STANCES, "F1"], *rows]),
    ]


def _by_confidence(steps: list[dict[str, Any]]) -> list[str]:
    rows = [
        [
            f"{step['min_confidence']:.2f}",
            f"{step['pairs']:,}",
            f"{step['share_kept']:.1%}",
            with_interval(step["accuracy"]),
        ]
        for step in steps
    ]
    header = ["min. confidence", "pairs kept", "share kept", "accuracy"]
    return ["Setting aside results of low confidence", *aligned([header, *rows])]


def _pro_against_con(section: dict[str, Any]) -> list[str]:
    return [
        f"Pro against con, the likelier of the two: {section['pairs']:,} pairs so labelled",
        *_summary(section),
        f"  given no side      {section['no_side']:.1%} (came out neutral or unrelated)",
    ]


def _evidence(section: dict[str, Any]) -> list[str]:
    header = ["", "articles with a key", "quotations: key", "opposing"]
    rows = [
        [name, *(with_interval(estimate, ".1%") for estimate in scores.values())]
        for name, scores in section["systems"].items()
    ]
    return [
        f"Evidence: up to {section['sentences']} quotations "
        f"from each of {section['articles']:,} articles",
        *aligned([header, *rows]),
    ]


def _summary(section: dict[str, Any]) -> list[str]:
    return [
        f"  macro-F1           {with_interval(section['macro_f1'])}",
        f"  accuracy           {with_interval(section['accuracy'])}",
        f"  calibration error  {with_interval(section['calibration_error'])}",
    ]
