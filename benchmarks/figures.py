"""Means with bootstrap intervals, and the Markdown tables that hold them."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from stancetree.evaluation.metrics import Counts, Estimate

SHARE, NUMBER = "{:.1%}", "{:z.2f}"
SHARE_GAP, NUMBER_GAP = "{:+z.1%}", "{:+z.2f}"
_RESAMPLES = 2_000


@dataclass(frozen=True)
class Mean:
    """A mean and its resamples. Either is NaN where there was nothing to average."""

    value: float
    resamples: Counts

    def __sub__(self, other: "Mean") -> "Mean":
        return Mean(self.value - other.value, self.resamples - other.resamples)

    def shown(self, pattern: str = SHARE) -> str:
        if np.isnan(self.value):
            return "none"
        return shown(
            Estimate.from_resamples(self.value, self.resamples[~np.isnan(self.resamples)]), pattern
        )


def mean(rows: Iterable[Sequence[float]], groups: Sequence[Hashable]) -> Mean:
    """Pool the rows' observations, of which a row may have none, and resample whole groups.

    The draws depend on the groups alone, so a difference of two means has a paired interval.
    """
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    size = len(numbers)
    totals = np.zeros((size, 2))
    for observations, group in zip(rows, groups, strict=True):
        totals[numbers[group]] += sum(observations), len(observations)
    draws = np.random.default_rng(0).integers(size, size=(_RESAMPLES, size))
    with np.errstate(invalid="ignore"):
        return Mean(float(np.divide(*totals.sum(0))), np.divide(*totals[draws].sum(1).T))


def shown(estimate: Estimate, pattern: str) -> str:
    return f"{pattern} ({pattern}, {pattern})".format(estimate.value, estimate.low, estimate.high)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
