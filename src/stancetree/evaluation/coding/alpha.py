"""Krippendorff's alpha for nominal labels, over units that may have weights."""

from collections.abc import Sequence

import numpy as np

from stancetree.evaluation.bootstrap import Counts
from stancetree.records.result import STANCES, Stance

Labels = Sequence[Stance]  # those given to one unit: two or more


def weighted_alphas(units: Sequence[Labels], weights: Counts) -> Counts:
    """Return alpha for each row of `weights`, [..., units]. A weight of 2 counts a unit twice.

    It is NaN if only one label was used, when nothing can be told from chance.

    >>> weighted_alphas([("pro", "pro"), ("con", "con"), ("pro", "con")], np.ones((1, 3))).round(3)
    array([0.444])
    """
    counts = np.array([[labels.count(own) for own in STANCES] for labels in units], float)
    observed, expected = weights @ _unlike_pairs(counts), _unlike_pairs(weights @ counts)
    alphas: Counts = 1 - observed / np.where(expected > 0, expected, np.nan)
    return alphas


def _unlike_pairs(counts: Counts) -> Counts:
    """From each label's count, the ordered pairs that differ, over the partners of one label."""
    size = counts.sum(-1, keepdims=True)
    pairs: Counts = (counts * (size - counts) / (size - 1)).sum(-1)
    return pairs
