"""Krippendorff's alpha for nominal labels, over units that may have weights."""

from collections.abc import Sequence

import numpy as np

from stancetree.records.result import STANCES, Stance
from stancetree.study.inference import Numbers

Labels = Sequence[Stance]  # those given to one unit: two or more


def label_counts(units: Sequence[Labels]) -> Numbers:
    return np.array([[labels.count(own) for own in STANCES] for labels in units], float)


def weighted_alphas(units: Sequence[Labels], weights: Numbers) -> Numbers:
    """Return alpha for each row of `weights`, [..., units]. A weight of 2 counts a unit twice.

    It is NaN if only one label was used, when nothing can be told from chance.

    >>> weighted_alphas([("pro", "pro"), ("con", "con"), ("pro", "con")], np.ones((1, 3))).round(3)
    array([0.444])
    """
    counts = label_counts(units)
    observed, expected = weights @ _unlike_pairs(counts), _unlike_pairs(weights @ counts)
    alphas: Numbers = 1 - observed / np.where(expected > 0, expected, np.nan)
    return alphas


def _unlike_pairs(counts: Numbers) -> Numbers:
    """From each label's count, the ordered pairs that differ, over the partners of one label."""
    size = counts.sum(-1, keepdims=True)
    pairs: Numbers = (counts * (size - counts) / (size - 1)).sum(-1)
    return pairs
