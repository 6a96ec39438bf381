"""The percentile bootstrap behind every interval. Draws are seeded, so a figure can be repeated."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.float64]
_RESAMPLES = 2_000


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% bootstrap interval."""

    value: float
    low: float
    high: float

    @classmethod
    def from_resamples(cls, value: float, resampled: Counts) -> "Estimate":
        """Resamples in which the figure is not defined are NaN, and are left out."""
        low, high = np.percentile(resampled[~np.isnan(resampled)], [2.5, 97.5])
        return cls(float(value), float(low), float(high))


def resampled_sums(values: Counts, groups: Sequence[Hashable], *, fewest: int = 10) -> Counts:
    """Sum `values`, [rows, ...], in each of many resamples, giving [resamples, ...].

    Whole groups are drawn with replacement, since articles on one claim are not independent. With
    under `fewest` groups, single rows are. The draws depend on the groups alone, so two systems'
    are paired.
    """
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    membership = [numbers[own] for own in groups] if len(numbers) >= fewest else range(len(values))
    size = max(membership) + 1
    by_group = np.zeros((size, values[0].size))
    np.add.at(by_group, list(membership), values.reshape(len(values), -1))
    chance = np.random.default_rng(0)
    draws = (
        np.bincount(chance.integers(size, size=size), minlength=size) for _ in range(_RESAMPLES)
    )
    sums = np.array([times @ by_group for times in draws], np.float64)
    return sums.reshape(-1, *values.shape[1:])


def stratified_weights(strata: Sequence[str]) -> Counts:
    """Count each item, [1 + resamples, items]: once, and then as redrawn within its stratum."""
    chance, weights = np.random.default_rng(0), np.ones((1 + _RESAMPLES, len(strata)))
    for stratum, count in sorted(Counter(strata).items()):
        redrawn = chance.multinomial(count, np.full(count, 1 / count), _RESAMPLES)
        weights[1:, np.array(strata) == stratum] = redrawn
    return weights
