"""How far coders agree with each other and with the model, on the sheet and in the whole corpus.

A sheet has equally many of each verdict or group, and the corpus does not. For the corpus, each
item counts for as many rows as it was drawn from.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from stancetree.evaluation.bootstrap import Counts, Estimate, stratified_weights
from stancetree.evaluation.metrics import confusion
from stancetree.records.result import STANCES, Stance
from stancetree.study.alpha import Labels, weighted_alphas
from stancetree.study.codings import Codings
from stancetree.study.correction import MOST_UNSAMPLED
from stancetree.study.groups import Grouping, Groups
from stancetree.study.results import Indices, Results, places_by

AGREEMENT_SCHEMA = 1


class _Corpus:
    """The rows that one set of figures is about, with the stratum that each was drawn from."""

    def __init__(
        self, results: Results, strata: Indices, places: Indices, by_verdict: bool
    ) -> None:
        self.model = {place: results.rows[place].stance for place in places.tolist()}
        self.sizes = Counter(self.model.values())
        self._strata, self._by_verdict = strata, by_verdict
        self._rows = Counter(strata[places].tolist())

    def weights(self, coded: Sequence[int]) -> tuple[Counts, Counts | None]:
        """Weigh items for the sheet and for the corpus, [1 + resamples, items].

        The first row is as drawn, and the rest are redrawn by stratum. Each sums to the items. For
        the corpus there is None if too much of it has no item to stand for it.
        """
        strata, verdicts = self._strata[coded].tolist(), [self.model[place] for place in coded]
        named = [
            f"{verdict * self._by_verdict} {own}"
            for verdict, own in zip(verdicts, strata, strict=True)
        ]
        sheet, counts = stratified_weights(named), Counter(strata)
        stands_for = np.array([self._rows[stratum] / counts[stratum] for stratum in strata])
        has_every_verdict = not self._by_verdict or self.sizes.keys() == set(verdicts)
        is_whole = has_every_verdict and stands_for.sum() >= (1 - MOST_UNSAMPLED) * len(self.model)
        return sheet, sheet * stands_for / stands_for.mean() if is_whole else None


def score_agreement(results: Results, codings: Codings, grouping: Grouping) -> dict[str, Any]:
    """Give the figures for all rows, and in `groups` for each claim and group that has an item."""
    strata, groups = codings.strata(results, grouping), Groups(results, grouping)
    by_verdict, given = any(own.by_verdict for own in codings.designs), codings.by_place()

    def figures(places: Indices) -> dict[str, Any]:
        return _figures(_Corpus(results, strata, places, by_verdict), codings, given)

    whole, members = figures(np.arange(len(results.rows))), places_by(groups.codes)
    return {
        "schema": AGREEMENT_SCHEMA,
        **whole,
        "stratified": by_verdict,
        "groups": [
            {"claim": groups.claim_at(places[0]), "by": groups.by_at(places[0])}
            | (figures(places) if len(members) > 1 else whole)
            for places in members
            if not given.keys().isdisjoint(places.tolist())
        ],
    }


def _figures(
    corpus: _Corpus, codings: Codings, labelled: Mapping[int, list[Stance]]
) -> dict[str, Any]:
    model = corpus.model
    given = {place: labels for place, labels in labelled.items() if place in model}

    def compared(units: Mapping[int, Labels]) -> dict[str, Any] | None:
        places = sorted(units)  # so that the order of a sheet's rows cannot move an interval
        return _agreement([units[p] for p in places], *corpus.weights(places)) if places else None

    counts = confusion(
        [model[place] for place, labels in given.items() for _ in labels],
        [label for labels in given.values() for label in labels],
    )
    with_model = {
        coder: compared({p: (model[p], label) for p, label in coding.items() if p in model})
        for coder, coding in codings.by_coder.items()
    }
    return {
        "rows": len(model),
        "items": len(given),
        "between_coders": compared({place: own for place, own in given.items() if len(own) > 1}),
        "with_model": {coder: found for coder, found in with_model.items() if found},
        "confusion": {
            stance: dict(zip(STANCES, map(int, row), strict=True))
            for stance, row in zip(STANCES, counts, strict=True)
        },
        "stances": _stances(given, corpus),
    }


def _agreement(units: list[Labels], sheet: Counts, corpus: Counts | None) -> dict[str, Any]:
    matching = np.array([_share_of_matching_pairs(labels) for labels in units])

    def figures(weights: Counts) -> dict[str, Any]:
        return {
            "alpha": _estimate(weighted_alphas(units, weights)),
            "agreement": _estimate(weights @ matching / len(units)),
        }

    weighted = None if corpus is None else figures(corpus)
    return {"items": len(units), "sheet": figures(sheet), "corpus": weighted}


def _stances(units: Mapping[int, Labels], corpus: _Corpus) -> dict[str, Any]:
    """A disputed item is split between its labels. Dropping it would flatter the model."""
    sheet, weighted = corpus.weights(list(units))
    stances: dict[str, Any] = {}
    for stance in STANCES:
        votes = np.array([labels.count(stance) / len(labels) for labels in units.values()])
        given = np.array([corpus.model[place] == stance for place in units])
        drawn = sheet @ given
        stances[stance] = {
            "rows": corpus.sizes[stance],
            "items": int(given.sum()),
            "confirmed": _estimate(sheet @ (votes * given) / np.where(drawn, drawn, np.nan)),
            "share_by_model": corpus.sizes[stance] / len(corpus.model),
            "share_by_coders": _estimate(
                None if weighted is None else weighted @ votes / len(units)
            ),
        }
    return stances


def _share_of_matching_pairs(labels: Labels) -> float:
    return sum(labels.count(label) - 1 for label in labels) / (len(labels) * (len(labels) - 1))


def _estimate(values: Counts | None) -> dict[str, float] | None:
    """Take a figure and then its resamples. NaN marks one that is not defined."""
    if values is None or np.isnan(values[0]):
        return None
    return asdict(Estimate.from_resamples(values[0], values))
