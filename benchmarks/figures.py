"""Means with bootstrap intervals, and the Markdown tables that hold them."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from stancetree.evaluation.bootstrap import Counts, Estimate, resampled_sums
from stancetree.render.tables import markdown_table

SHARE, NUMBER = "{:.1%}", "{:z.2f}"
SHARE_GAP, NUMBER_GAP = "{:+z.1%}", "{:+z.2f}"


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
        return shown(Estimate.from_resamples(self.value, self.resamples), pattern)


def mean(rows: Iterable[Sequence[float]], groups: Sequence[Hashable]) -> Mean:
    """Pool the rows' observations, of which a row may have none, and resample whole groups.

    The draws depend on the groups alone, so a difference of two means has a paired interval.
    """
    totals = np.array([(sum(row), len(row)) for row in rows], float)
    resampled = resampled_sums(totals, groups, fewest=1)
    with np.errstate(invalid="ignore"):
        return Mean(float(np.divide(*totals.sum(0))), np.divide(*resampled.T))


def shown(estimate: Estimate, pattern: str) -> str:
    return f"{pattern} ({pattern}, {pattern})".format(estimate.value, estimate.low, estimate.high)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for line in markdown_table(header, rows):
        print(line, flush=True)
    print(flush=True)
