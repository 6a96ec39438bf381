"""An adaptation's report as plain text."""

from collections.abc import Iterator
from typing import Any

from stancetree.records.result import STANCES
from stancetree.render.tables import aligned
from stancetree.render.wording import count
from stancetree.training.stance.adaptation.settings import LONGEST_HELD_OUT, LONGEST_TRAINED

_FEWEST_TO_JUDGE = 30  # on fewer rows, a bootstrap's interval is far too narrow
_MEASURES = {
    "macro_f1": "macro-F1",
    "pro_con_macro_f1": "pro/con macro-F1",
    "accuracy": "accuracy",
    "calibration_error": "calibration error",
}
_LEFT_OUT = {
    "repeats": "repeating another row",
    "tied": "whose repeats disagree on the label, with no majority",
    "unsampled": "beyond --sample",
    "in_test_table": "whose article is in the test table",
    "straddling": "labelled unrelated, whose claim and article fell in different parts",
}
_FACTORS = {
    "related": "related against unrelated",
    "sided": "a side against neutral",
    "side": "pro against con",
}


def describe_split(report: dict[str, Any]) -> Iterator[str]:
    for name, part in report["parts"].items():
        labels = ", ".join(f"{rows:,} {label}" for label, rows in part["labels"].items())
        yield (
            f"{name.capitalize()}: {count(part['rows'], 'row')} on "
            f"{count(part['claims'], 'claim')} ({labels})."
        )
    for reason, rows in report["left_out"].items():
        yield f"Left out: {count(rows, 'row')} {_LEFT_OUT[reason]}."


def render_summary(report: dict[str, Any]) -> str:
    rows = [["", "before", "after", "change", "95% interval"]]
    for key, name in _MEASURES.items():
        if scores := report[key]:
            before, after, change = scores["before"], scores["after"], scores.get("change")
            interval = f"{change['low']:+.3f} to {change['high']:+.3f}" if change else ""
            rows.append([name, f"{before:.3f}", f"{after:.3f}", f"{after - before:+.3f}", interval])
    tested = count(report["parts"]["test"]["rows"], "row")
    heading = f"On {tested} whose {report['unseen']} were kept from training and calibration:"
    lines = [heading, "", *aligned(rows)]
    return "\n".join([*lines, "", *_conclusion(report), "", *_caveats(report)]).rstrip()


def _conclusion(report: dict[str, Any]) -> Iterator[str]:
    overall, sided = report["macro_f1"], report["pro_con_macro_f1"]
    if overall["change"]["value"] < 0:
        doubt = "" if _is_clear(overall) else ", though chance could explain that"
        yield f"The adapted model is WORSE than the starting model{doubt}. Keep the starting model."
    elif _is_clear(overall):
        yield "The adapted model is better than the starting model."
    else:
        yield "There is no clear gain over the starting model."
    if sided and sided["change"]["value"] < 0 <= overall["change"]["value"]:
        doubt = "" if _is_clear(sided) else ", though chance could explain that"
        yield f"It is worse at telling pro from con{doubt}."
    if overall["rows"] < _FEWEST_TO_JUDGE:
        yield "So few test rows cannot show a difference, whatever the interval says. Label more."


def _is_clear(scores: dict[str, Any]) -> bool:
    change = scores["change"]
    return bool(scores["rows"] >= _FEWEST_TO_JUDGE and (change["low"] > 0 or change["high"] < 0))


def _caveats(report: dict[str, Any]) -> Iterator[str]:
    if report["unseen"] == "articles":
        yield "Test rows share claims with the others, so these figures say nothing of new claims."
    if absent := [s for s in STANCES if s not in report["parts"]["training"]["labels"]]:
        yield (
            f"No training row is {' or '.join(absent)}, so check that the adapted model still "
            f"gives {'those answers' if absent[1:] else 'that answer'} where it should."
        )
    if kept := [name for key, name in _FACTORS.items() if key not in report["recalibrated"]]:
        yield f"Not recalibrated, for want of both labels: {'; '.join(kept)}."
    if rows := report["unread"]:
        yield f"Not trained on: {count(rows, 'row')} with no sentence that resembles the claim."
    for part, limit in (("training", LONGEST_TRAINED), ("held_out", LONGEST_HELD_OUT)):
        if rows := report["shortened"][part]:
            yield (
                f"Shortened: {count(rows, part.replace('_', '-') + ' text')}, to the "
                f"{limit:,} tokens most like the claim."
            )
    if (share := report["quotation_kept"]) is not None:
        yield f"The most quotable sentence stayed in the top three for {share:.0%} of test texts."
    if (shift := report["commitment_shift"]) is not None:
        yield f"A sentence's commitment moved by {shift:.2f} on average."
