"""Shares as plain text."""

from collections.abc import Iterator, Sequence

from stancetree.records.shares import Difference, Group, Shares
from stancetree.render.shares import wording
from stancetree.render.shares.methods import methods_paragraph, references
from stancetree.render.tables import aligned
from stancetree.render.terminal import one_line, wrapped
from stancetree.render.wording import count

_MOST_DIFFERENCES = 30
_MOST_NAMED = 8


def render_shares(shares: Shares) -> str:
    differences = wording.by_claim(shares.differences)
    sections = [
        [wrapped(f"{wording.subject(shares)}, with 95% intervals."), wording.standing(shares)]
    ]
    for claim, groups in wording.by_claim(shares.groups).items():
        sections += [[wrapped(claim, "Claim: ")], _table(shares, groups), [*_cautions(groups)]]
        sections.append(_differences(differences.get(claim, [])))
    notes = [f"Left out of {count(shares.rows, 'row')}: {wording.left_out(shares)}."]
    notes += [notice.message for notice in shares.warnings]
    notes += ["To correct them, give a coded sample with --coded."] * (
        shares.of == "authors" and not shares.corrected
    )
    sections.append([*map(wrapped, notes)])
    sections.append(["Methods", wrapped(methods_paragraph(shares), "  ")])
    sections.append([wrapped(entry, "  - ") for entry in references(shares)])
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _table(shares: Shares, groups: Sequence[Group]) -> list[str]:
    counts = [
        "rows",
        "related",
        *["voices"] * (shares.of == "voices"),
        *["coded"] * shares.corrected,
    ]
    rows = [[one_line(", ".join(shares.columns)), *counts, *wording.HEADINGS]]
    for group in groups:
        numbers = [f"{getattr(group, name):,}" for name in counts]
        own = group.shares.values()
        rows.append([wording.named_group(group.by), *numbers, *map(wording.share_cell, own)])
        if shares.corrected and group.related:
            rows.append(["  uncorrected", *[""] * len(counts), *(f"{one.raw:.0%}" for one in own)])
    return aligned(rows)


def _cautions(groups: Sequence[Group]) -> Iterator[str]:
    cautions = [(group, notice) for group in groups for notice in group.warnings]
    cautions.sort(key=lambda own: own[1].code == "few_coded")
    for group, notice in cautions[:_MOST_NAMED]:
        yield wrapped(f"{wording.named_group(group.by)}: {notice.message}", "  ")
    if more := cautions[_MOST_NAMED:]:
        yield f"  And {count(len(more), 'more such group')}, which --format csv names."


def _differences(pairs: Sequence[Difference]) -> list[str]:
    rows = [
        [wording.named_pair(pair), *map(wording.difference_cell, pair.shares.values())]
        for pair in pairs[:_MOST_DIFFERENCES]
    ]
    if not rows:
        return []
    lines = aligned([["difference, in points", *wording.HEADINGS], *rows])
    if more := pairs[_MOST_DIFFERENCES:]:
        lines.append(f"  And {len(more):,} more, which --differences writes to a file.")
    return lines
