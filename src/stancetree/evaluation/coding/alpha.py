"""Krippendorff's alpha for nominal labels, by NLTK, and its form for units that have weights."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from nltk.metrics.agreement import AnnotationTask

from stancetree.evaluation.bootstrap import Counts
from stancetree.records.result import STANCES, Stance

Labels = Sequence[Stance]  # those given to one unit: two or more


def alpha(units: Sequence[Labels]) -> float:
    """Return alpha, or NaN if only one label was used, when nothing can be told from chance.

    >>> round(alpha([("pro", "pro"), ("con", "con"), ("pro", "con")]), 3)
    0.444
    """
    if len({label for labels in units for label in labels}) < 2:
        return np.nan
    triples = [
        (coder, unit, label)
        for unit, labels in enumerate(units)
        for coder, label in enumerate(labels)
    ]
    return float(AnnotationTask(triples).alpha())


def weighted_alphas(units: Sequence[Labels], weights: Counts) -> Counts:
    """Return `alpha` for each row of `weights`, [..., units]. A weight of 2 counts a unit twice."""
    disagreement = AnnotationTask().Disagreement
    within = np.array([len(labels) * disagreement(Counter(labels)) for labels in units])
    totals = weights @ np.array([[labels.count(own) for own in STANCES] for labels in units])
    observed = weights @ within / totals.sum(-1)
    expected = np.apply_along_axis(
        lambda counts: disagreement(dict(zip(STANCES, counts, strict=True))), -1, totals
    )
    alphas: Counts = 1 - observed / np.where(expected > 0, expected, np.nan)
    return alphas
