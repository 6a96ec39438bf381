"""How far coders agree with each other and with the model, on the sheet and in the whole corpus.

The sheet has equally many of each verdict, and the corpus does not. For the corpus, each item
counts for as many rows as it was drawn from.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from stancetree.evaluation.bootstrap import Counts, Estimate, stratified_weights
from stancetree.evaluation.coding.alpha import Labels, weighted_alphas
from stancetree.evaluation.coding.codings import Coding
from stancetree.evaluation.coding.verdicts import Verdict
from stancetree.evaluation.metrics import confusion
from stancetree.records.result import STANCES, Stance

AGREEMENT_SCHEMA = 1


class _Sample:
    """Weights for coded items, [1 + resamples, items]: first as drawn, then redrawn by stratum.

    `corpus` is None if no item stands for some verdict. Each row of either sums to the items.
    """

    def __init__(self, strata: Sequence[Stance], sizes: Mapping[Stance, int]) -> None:
        self.sheet, counts = stratified_weights(strata), Counter(strata)
        stands_for = np.array([sizes[stratum] / counts[stratum] for stratum in strata])
        is_whole = counts.keys() == sizes.keys()
        self.corpus = self.sheet * stands_for / stands_for.mean() if is_whole else None


def score_agreement(verdicts: Sequence[Verdict], codings: Mapping[str, Coding]) -> dict[str, Any]:
    sizes = Counter(verdict.stance for verdict in verdicts)
    model = {verdict.code: verdict.stance for verdict in verdicts}
    given = {
        code: [coding[code] for coding in codings.values() if code in coding]
        for code in sorted({code for coding in codings.values() for code in coding})
    }

    def compared(units: Mapping[str, Labels]) -> dict[str, Any] | None:
        codes = sorted(units)  # so that the order of a sheet's rows cannot move an interval
        if not codes:
            return None
        return _agreement([units[c] for c in codes], _Sample([model[c] for c in codes], sizes))

    strata = [model[code] for code in given]
    counts = confusion(
        [model[code] for code, labels in given.items() for _ in labels],
        [label for labels in given.values() for label in labels],
    )
    return {
        "schema": AGREEMENT_SCHEMA,
        "rows": len(verdicts),
        "items": len(given),
        "between_coders": compared({code: own for code, own in given.items() if len(own) > 1}),
        "with_model": {
            coder: compared({code: (model[code], label) for code, label in coding.items()})
            for coder, coding in codings.items()
        },
        "confusion": {
            stance: dict(zip(STANCES, map(int, row), strict=True))
            for stance, row in zip(STANCES, counts, strict=True)
        },
        "stances": _stances(list(given.values()), strata, sizes),
    }


def _agreement(units: list[Labels], sample: _Sample) -> dict[str, Any]:
    matching = np.array([_share_of_matching_pairs(labels) for labels in units])

    def figures(weights: Counts) -> dict[str, Any]:
        return {
            "alpha": _estimate(weighted_alphas(units, weights)),
            "agreement": _estimate(weights @ matching / len(units)),
        }

    corpus = None if sample.corpus is None else figures(sample.corpus)
    return {"items": len(units), "sheet": figures(sample.sheet), "corpus": corpus}


def _stances(
    units: Sequence[Labels], strata: list[Stance], sizes: Counter[Stance]
) -> dict[str, Any]:
    """A disputed item is split between its labels. Dropping it would flatter the model."""
    sample = _Sample(strata, sizes)
    stances: dict[str, Any] = {}
    for stance in STANCES:
        votes = np.array([labels.count(stance) / len(labels) for labels in units])
        given = np.array(strata) == stance
        confirmed = sample.sheet @ (votes * given) / given.sum() if given.any() else None
        share = None if sample.corpus is None else sample.corpus @ votes / len(units)
        stances[stance] = {
            "rows": sizes[stance],
            "items": int(given.sum()),
            "confirmed": _estimate(confirmed),
            "share_by_model": sizes[stance] / sizes.total(),
            "share_by_coders": _estimate(share),
        }
    return stances


def _share_of_matching_pairs(labels: Labels) -> float:
    return sum(labels.count(label) - 1 for label in labels) / (len(labels) * (len(labels) - 1))


def _estimate(values: Counts | None) -> dict[str, float] | None:
    """Take a figure and then its resamples. NaN marks one that is not defined."""
    if values is None or np.isnan(values[0]):
        return None
    return asdict(Estimate.from_resamples(values[0], values))
