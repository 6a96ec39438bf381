"""An evaluation's report as plain text."""

from typing import Any

from stancetree.result import STANCES


def render_report(report: dict[str, Any]) -> str:
    overall, sided, evidence = report["all"], report["pro_con"], report["evidence"]
    lines = [
        f"All stances: {overall['pairs']:,} pairs, method {report['model']['method']}",
        *_summary(overall),
        f"  FNC score          {overall['fnc_score']:.2f}",
        "",
        f"  {'gold / predicted':<17}"
        + "".join(f"{stance:>10}" for stance in STANCES)
        + f"{'F1':>8}",
    ]
    for stance, f1 in overall["f1"].items():
        cells = "".join(f"{count:>10,}" for count in overall["confusion"][stance].values())
        lines.append(f"  {stance:<17}{cells}{f1:>8.3f}")
    if sided:
        lines += [
            "",
            f"Pro against con, the likelier of the two: {sided['pairs']:,} pairs so labelled",
            *_summary(sided),
            f"  given no side      {sided['no_side']:.1%} (came out neutral or unrelated)",
        ]
    if evidence:
        lines += [
            "",
            f"Evidence: up to {evidence['sentences']} quotations "
            f"from each of {evidence['articles']:,} articles",
            f"  {'':<17}{'articles with a key':>20}{'quotations: key':>18}{'opposing':>10}",
        ]
        lines += [
            f"  {name:<17}{scores['articles_with_key']:>20.1%}{scores['quotations_key']:>18.1%}"
            f"{scores['quotations_opposing']:>10.1%}"
            for name, scores in evidence["systems"].items()
        ]
    return "\n".join(lines)


def _summary(section: dict[str, Any]) -> list[str]:
    f1 = section["macro_f1"]
    return [
        f"  macro-F1           {f1['value']:.3f} "
        f"(95% interval {f1['low']:.3f} to {f1['high']:.3f})",
        f"  accuracy           {section['accuracy']:.3f}",
        f"  calibration error  {section['calibration_error']:.3f}",
    ]
