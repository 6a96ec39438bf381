"""A coded sample applied to one group at a time, and how well it agrees with the model."""

import math

import numpy as np

from stancetree.records.result import Notice
from stancetree.records.shares import TOO_FEW_CODED, Agreement
from stancetree.study.alpha import Labels, label_counts, weighted_alphas
from stancetree.study.codings import Codings
from stancetree.study.groups import Grouping
from stancetree.study.inference import Estimates, Numbers, corrected
from stancetree.study.results import Indices, Results

FEWEST_CODED, AMPLE_CODED = 10, 30  # of a group's rows that a coder or the model calls related
MOST_UNSAMPLED = 0.05  # the share of a group that may lie in strata with no coded row


class Correction:
    def __init__(self, results: Results, codings: Codings, grouping: Grouping) -> None:
        self._results, self._codings, self._given = results, codings, codings.by_place()
        coded = list(self._given)
        counts = label_counts(list(self._given.values()))
        # A disputed row is split between its labels. Dropping it would flatter the model.
        self.labels = np.zeros((len(results.rows), 4))
        self.labels[coded] = counts / counts.sum(1, keepdims=True)
        self.is_coded = self.labels.sum(1) > 0
        strata = codings.strata(results, grouping)
        self._chance = (np.bincount(strata, self.is_coded) / np.bincount(strata))[strata]

    def of_group(self, places: Indices, weights: Numbers) -> tuple[Estimates | None, list[Notice]]:
        """`weights` say how much each of the group's rows counts, which is less for a copy."""
        is_coded, chance = self.is_coded[places], self._chance[places]
        verdicts, labels = np.eye(4)[self._results.verdicts[places]], self.labels[places[is_coded]]
        telling = np.count_nonzero((verdicts[is_coded] + labels)[:, :3].any(1))
        number = f"Only {telling}" if telling else "No"
        few = f"{number} related {'row was' if telling <= 1 else 'rows were'} coded"
        if telling < FEWEST_CODED and not is_coded.all():
            message = f"{few}: too few to correct its shares, which takes {FEWEST_CODED}."
            return None, [Notice(TOO_FEW_CODED, message)]
        if (unsampled := weights @ (chance == 0) / weights.sum()) > MOST_UNSAMPLED:
            message = (
                f"Too few rows were coded to correct its shares: {unsampled:.0%} of its rows have "
                "a verdict, or lie in a stratum, of which none was coded."
            )
            return None, [Notice(TOO_FEW_CODED, message)]
        stands_for = weights[is_coded] / chance[is_coded]
        found = corrected(weights @ verdicts, verdicts[is_coded], labels, stands_for)
        if found is None:
            return None, [Notice("none_related", "The coders found none of its rows related.")]
        if telling < AMPLE_CODED and not is_coded.all():
            return found, [Notice("few_coded", f"{few}, so its intervals are wide.")]
        return found, []

    def agreement(self) -> Agreement:
        rows, given = self._results.rows, self._given
        pairs = [(rows[place].stance, label) for place, own in given.items() for label in own]
        twice = [labels for labels in given.values() if len(labels) > 1]
        return Agreement(
            rows=len(given),
            coders=list(self._codings.by_coder),
            stratified=any(design.by_verdict for design in self._codings.designs),
            same_as_model=sum(verdict == label for verdict, label in pairs) / len(pairs),
            alpha_with_model=_alpha([*pairs]),
            coded_twice=len(twice),
            alpha_between_coders=_alpha([*twice]),
        )


def _alpha(units: list[Labels]) -> float | None:
    alpha = float(weighted_alphas(units, np.ones(len(units)))) if units else math.nan
    return None if math.isnan(alpha) else alpha
