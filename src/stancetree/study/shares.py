"""Each stance's share of a batch's rows, by group."""

from collections.abc import Iterator
from itertools import compress, islice
from typing import get_args

import numpy as np

from stancetree.errors import InputError
from stancetree.records.result import Notice, Stance
from stancetree.records.shares import (
    RELATED,
    Difference,
    Group,
    Instance,
    Share,
    Shares,
    Subject,
)
from stancetree.study.codings import Codings
from stancetree.study.contrasts import contrasts
from stancetree.study.correction import Correction
from stancetree.study.groups import Grouping, Groups
from stancetree.study.inference import Estimates, difference, uncorrected
from stancetree.study.results import Indices, Results, places_by

MOST_GROUPS = 20_000
_EXAMPLES, _ROWS_FOR_EXAMPLES = 3, 30
_Counted = tuple[Group, Estimates | None]
_UNCORRECTED = Notice(
    "uncorrected",
    "These shares are the model's own, uncorrected for its errors. The intervals allow for chance, "
    "and not for those errors.",
)


def count_shares(
    results: Results,
    grouping: Grouping,
    codings: Codings | None = None,
    *,
    of: Subject = "authors",
    keep_copies: bool = False,
) -> Shares:
    """Reads no file, so it can be called again and again on the same results."""
    if of not in get_args(Subject):
        raise InputError(f"--of is authors or voices, not {of!r}.", "bad_option")
    if codings and of == "voices":
        raise InputError(
            "Coders label the author's stance, which cannot correct the shares of voices. Leave "
            "out --coded or --of voices.",
            "bad_option",
        )
    groups = Groups(results, grouping)
    used = np.flatnonzero(results.is_english & groups.is_dated)
    members = [used[own] for own in places_by(groups.codes[used])]
    _check_number(len(members), results)
    correction = Correction(results, codings, grouping) if codings else None
    counter = _Counter(results, groups, correction, of, keep_copies)
    counted = [counter.count(places) for places in members]
    found = [group for group, _ in counted]
    distinct = sum(group.rows for group in found)
    left_out = {
        "failed": len(results.failed),
        "not_english": int((~results.is_english).sum()),
        "no_date": int((results.is_english & ~groups.is_dated).sum()),
        "copies": len(used) - distinct,
        "unrelated": distinct - sum(group.related for group in found),
    }
    counted = _without_blank_genre(counted, members, correction)
    return Shares(
        of=of,
        by=list(grouping.by),
        over=grouping.over,
        every=grouping.every if grouping.over else None,
        corrected=bool(correction),
        rows=len(results.rows) + len(results.failed),
        left_out=left_out,
        warnings=[_UNCORRECTED] * (not correction) + [*_doubts(results, groups, keep_copies)],
        agreement=correction.agreement() if correction else None,
        models=results.models,
        groups=[group for group, _ in counted],
        differences=_differences([(group, own) for group, own in counted if own], grouping.over),
    )


def _without_blank_genre(
    counted: list[_Counted], members: list[Indices], correction: Correction | None
) -> list[_Counted]:
    """A brief batch gives plainly unrelated rows no genre, and they are no group of their own.

    They stay if a coder found one related, or if their claim has no other rows.
    """
    is_telling = [
        group.by.get("reads_as", "") is not None
        or group.related
        or (correction and correction.labels[places, :3].any())
        for (group, _), places in zip(counted, members, strict=True)
    ]
    told = {group.claim for group, _ in compress(counted, is_telling)}
    pairs = zip(counted, is_telling, strict=True)
    return [own for own, stays in pairs if stays or own[0].claim not in told]


class _Counter:
    def __init__(
        self,
        results: Results,
        groups: Groups,
        correction: Correction | None,
        of: Subject,
        keep_copies: bool,
    ) -> None:
        self._results, self._groups, self._correction, self._of = results, groups, correction, of
        self._stories = np.arange(len(results.rows)) if keep_copies else results.stories
        self._counts = results.voices if of == "voices" else np.eye(4)[results.verdicts, :3]

    def count(self, places: Indices) -> _Counted:
        """The copies of a story in a group share one row's weight, so none need be chosen."""
        stories = np.unique_all(self._stories[places])
        weights, counts = 1 / stories.counts[stories.inverse_indices], self._counts[places]
        found = raw = uncorrected(counts, weights)
        is_voices, correction = self._of == "voices", self._correction
        nothing = "No voice in it is on the claim." if is_voices else "None of its rows is related."
        warnings = [] if raw else [Notice("none_related", nothing)]
        if correction:
            found, warnings = correction.of_group(places, weights)
        group = Group(
            claim=self._groups.claim_at(places[0]),
            by=self._groups.by_at(places[0]),
            rows=len(stories.values),
            related=round(float(weights @ counts.any(1))),
            coded=len(set(self._stories[places[correction.is_coded[places]]])) if correction else 0,
            voices=round(weights @ counts.sum(1)) if is_voices else None,
            shares=_shares(None if raw is None else raw.share.tolist(), found),
            warnings=warnings,
            examples={
                stance: self._examples(places[stories.indices], side)
                for side, stance in enumerate(RELATED)
            },
        )
        return group, found

    def _examples(self, places: Indices, side: int) -> list[Instance]:
        """Take rows from all through the group, and not the surest, which would flatter it."""
        places = places[self._counts[places, side] > 0]
        if coding := self._correction:
            places = places[~coding.is_coded[places] | (coding.labels[places, side] > 0.5)]
        spread = places[np.argsort(places * 0.618034 % 1)[:_ROWS_FOR_EXAMPLES]]
        found = [self._instance(place, side) for place in spread.tolist()]
        return list(islice(sorted(found, key=lambda own: not own.quotation), _EXAMPLES))

    def _instance(self, place: int, side: int) -> Instance:
        row, title = self._results.rows[place], self._results.title(place)
        if self._of == "authors":
            return Instance(row.id, title, row.quotation, row.speaker)
        name, words = row.heard[side] or (None, None)
        return Instance(row.id, title, words, name)


def _shares(raw: list[float] | None, found: Estimates | None) -> dict[Stance, Share]:
    figures = np.stack([found.share, found.low, found.high], 1).tolist() if found else [[]] * 3
    return {
        stance: Share(raw[side] if raw else None, *figures[side])
        for side, stance in enumerate(RELATED)
    }


def _differences(known: list[tuple[Group, Estimates]], over: str | None) -> list[Difference]:
    differences = []
    for first, second in contrasts([group for group, _ in known], over):
        (one, ones), (other, others) = known[first], known[second]
        pairs = [(one.shares[stance].raw, other.shares[stance].raw) for stance in RELATED]
        raw = [a - b for a, b in pairs if a is not None and b is not None]
        shares = _shares(raw, difference(ones, others))
        differences.append(Difference(one.claim, one.by, other.by, shares))
    return differences


def _doubts(results: Results, groups: Groups, keep_copies: bool) -> Iterator[Notice]:
    if results.is_unfinished:
        yield Notice(
            "unfinished",
            "The batch is not finished, so these shares are only of its first rows. Let it "
            "finish, or run its command again to resume.",
        )
    if keep_copies:
        yield Notice("copies_kept", "Syndicated copies were each counted.")
    elif results.without_text:
        yield Notice(
            "no_texts",
            "The output lacks the articles' texts, so a syndicated copy was known only where its "
            "quotations were the same.",
        )
    if groups.unread_date:
        message = f"Some dates, such as {groups.unread_date[:40]!r}, do not tell their period."
        yield Notice("unread_dates", message)
    if len(results.models) > 1:
        yield Notice("several_models", "The rows come from more than one model or version.")


def _check_number(groups: int, results: Results) -> None:
    if not groups:
        cause = "is marked as not English, or has no date"
        raise InputError(f"{results.name} has nothing to count: every row {cause}.", "empty_table")
    if groups > MOST_GROUPS:
        raise InputError(
            f"That makes {groups:,} groups, and the most is {MOST_GROUPS:,}. Group by fewer "
            "columns, or longer periods.",
            "bad_option",
        )
