"""A report of agreement as plain text."""

from typing import Any

from stancetree.records.result import STANCES
from stancetree.render.shares.wording import named_group
from stancetree.render.tables import aligned, with_interval
from stancetree.render.terminal import one_line, wrapped
from stancetree.render.wording import count

_FEW_ITEMS = 20
_SAMPLE = {
    True: "On the sheet, where rare verdicts are over-represented",
    False: "On the coded rows",
}
_CORPUS = {
    True: "In the whole corpus, weighted by how common each verdict is",
    False: "In the whole corpus, if the coded rows are a random sample",
}


def render_agreement(report: dict[str, Any]) -> str:
    """Claims are not pooled, since a model may suit one and fail on another."""
    groups, is_stratified = report["groups"], report["stratified"]
    if len(groups) == 1 and groups[0]["rows"] == report["rows"]:
        return _section(report, is_stratified)
    return "\n\n\n".join(
        "\n".join(
            [
                wrapped(group["claim"], "Claim: "),
                *([wrapped(named_group(group["by"]), "Group: ")] if group["by"] else []),
                _section(group, is_stratified),
            ]
        )
        for group in groups
    )


def _section(report: dict[str, Any], is_stratified: bool) -> str:
    coders, stances = report["with_model"], report["stances"]
    pairs = {f"model and {one_line(name)}": found for name, found in coders.items()}
    if report["between_coders"]:
        pairs = {"between coders": report["between_coders"], **pairs}
    confusion = [
        [stance, *map(str, row.values()), with_interval(stances[stance]["confirmed"], ".0%")]
        for stance, row in report["confusion"].items()
        if stances[stance]["items"]
    ]
    shares = [
        [stance, f"{own['share_by_model']:.1%}", with_interval(own["share_by_coders"], ".1%")]
        for stance, own in stances.items()
    ]
    heading = f"{report['items']:,} of {report['rows']:,} rows, by {count(len(coders), 'coder')}"
    sections = [
        [wrapped(f"Coded: {heading} ({', '.join(coders)}).")],
        [_SAMPLE[is_stratified], *_figures(pairs, "sheet")],
        [_CORPUS[is_stratified], *_figures(pairs, "corpus")],
        [
            "The coders' labels for each of the model's verdicts",
            *aligned([["model / coders", *STANCES, "confirmed"], *confusion]),
        ],
        [
            "Each stance's share of the corpus",
            *aligned([["", "by the model", "as the coders would put it"], *shares]),
        ],
        [wrapped(note) for note in ("In brackets: 95% intervals.", *_cautions(report))],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections)


def _figures(pairs: dict[str, Any], scope: str) -> list[str]:
    rows = [["", "items", "Krippendorff's alpha", "same label"]]
    for name, found in pairs.items():
        own = found[scope] or {"alpha": None, "agreement": None}
        cells = [with_interval(own["alpha"]), with_interval(own["agreement"], ".1%")]
        rows.append([name, f"{found['items']:,}", *cells])
    return aligned(rows)


def _cautions(report: dict[str, Any]) -> list[str]:
    notes = []
    if not report["between_coders"]:
        notes.append("No item has two coders, so agreement between coders is unknown.")
    compared = list(filter(None, [report["between_coders"], *report["with_model"].values()]))
    if not all(found["sheet"]["alpha"] for found in compared):
        notes.append("Alpha is not defined where only one label was used.")
    if not all(found["corpus"] for found in compared):
        notes.append("A figure for the corpus needs coded items for each of the model's verdicts.")
    for stance, own in report["stances"].items():
        if not 0 < own["items"] < own["rows"]:
            continue
        if own["items"] < _FEW_ITEMS:
            notes.append(
                f"Only {own['items']} of the {stance} verdicts were coded, so the intervals may be "
                "too narrow."
            )
        elif own["confirmed"]["value"] == 1:
            notes.append(
                f"Every {stance} verdict was confirmed, so the intervals allow for no error among "
                f"them. Up to {3 / own['items']:.0%} could still be wrong."
            )
    return notes
