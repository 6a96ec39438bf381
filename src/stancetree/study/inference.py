"""Shares of the related rows, and their 95% intervals: the model's own, or corrected by coders.

Arrays have a column for each of pro, con, neutral and unrelated, in that order. The rows of a
group are taken to be a sample of what its source might have published, so an interval never
shrinks to nothing, even if every row was coded.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
_Sample = tuple[Numbers, Numbers, Numbers, Numbers]  # verdicts, labels, weights, times counted
_Z = 1.959964
_EACH = np.eye(4)
# Imagined coded rows, for each way in which a verdict can be wrong (after Agresti and Min, 2005).
# They only widen the interval. Without them, a sample that met no error would rule errors out.
_IMAGINED = 0.4
_ENOUGH_ARTICLES = 30  # to measure how alike the voices in one article are


@dataclass(frozen=True)
class Estimates:
    """The shares of pro, con and neutral."""

    share: Numbers
    low: Numbers
    high: Numbers


def uncorrected(counts: Numbers, weights: Numbers) -> Estimates | None:
    """Give Wilson's interval, from the `counts` of each article's author or voices, [rows, 4].

    Voices in one article are not independent, so they count for a smaller, effective number.

    >>> uncorrected(np.eye(4), np.array([5, 5, 0, 90])).high.round(3)
    array([0.763, 0.763, 0.278])
    """
    heard = counts[:, :3].sum(1)
    if not (total := weights @ heard):
        return None
    share = weights @ counts[:, :3] / total
    size = np.full(3, total**2 / (weights @ heard**2))  # as if an article's voices all agreed
    if weights @ (heard > 0) >= _ENOUGH_ARTICLES:
        variance = weights @ _departures(counts, share) ** 2 / total**2
        np.divide(share * (1 - share), variance, out=size, where=variance > 0)
    return Estimates(share, *_wilson(share, np.minimum(size, total)))


def corrected(
    totals: Numbers, verdicts: Numbers, labels: Numbers, weights: Numbers
) -> Estimates | None:
    """Correct the shares by prediction-powered inference with power tuning.

    See Angelopoulos, Duchi and Zrnic (2023), PPI++. All four classes are estimated, since coders
    and the model also differ on what is related, and a share is the ratio of two such estimates.
    Each share has its own power, and the three are then scaled to add up to 1. The answer is None
    if no row seems to be related.

    Args:
        totals: How many of the group's rows, coded or not, have each verdict: [4].
        verdicts: The model's verdict on each coded row, as a 1 among 0s: [coded, 4].
        labels: The share of its coders who gave each label: [coded, 4].
        weights: How many rows each coded row stands for, on any scale: [coded].
    """
    rows, weights = totals.sum(), weights / weights.sum()
    by_model, by_coders = totals / rows, weights @ labels
    if not by_coders[:3].any():
        return None
    power = _power(verdicts, labels, weights, _of_related(by_coders))
    classes = np.maximum(by_coders + np.outer(power, by_model - weights @ verdicts), 0)[:, :3]
    related = classes.sum(1)
    if not (related.all() and classes.trace()):
        return None
    share = _of_related(classes.diagonal() / related)

    # The variance is taken at a share that is never 0 or 1, where it would say nothing.
    size = by_coders[:3].sum() / (weights @ weights)
    near = (share * size + 0.5) / (size + 1.5)
    coded = len(weights)
    as_drawn = _variance((verdicts, labels, weights, np.ones(coded)), near, power, rows)
    padded = _variance(
        _with_imagined_errors(by_model, verdicts, labels, weights), near, power, rows
    )
    # A mean and a power were fitted to the coded rows, which so fit them a little too well.
    variance = np.maximum(padded, as_drawn * coded / max(coded - 2, 1)) / related**2
    return Estimates(share, *_wilson(share, near * (1 - near) / variance))


def difference(one: Estimates, other: Estimates) -> Estimates:
    """Subtract two independent groups' shares, with the interval of Newcombe (1998)."""
    gap = one.share - other.share
    return Estimates(
        gap,
        gap - np.hypot(one.share - one.low, other.high - other.share),
        gap + np.hypot(one.high - one.share, other.share - other.low),
    )


def _of_related(classes: Numbers) -> Numbers:
    share: Numbers = classes[:3] / classes[:3].sum()
    return share


def _departures(classes: Numbers, share: Numbers) -> Numbers:
    """How far each row pulls each ratio, to first order: [rows, 3]. An unrelated row does not."""
    pulls: Numbers = classes[:, :3] - np.outer(classes[:, :3].sum(1), share)
    return pulls


def _power(verdicts: Numbers, labels: Numbers, weights: Numbers, share: Numbers) -> Numbers:
    """Find the model's weight, from 0 if it is useless to 1, that makes each variance least."""
    guesses, truths = (_departures(own, share) for own in (verdicts, labels))
    guesses -= weights @ guesses
    slope = weights @ (guesses * truths) / np.maximum(weights @ guesses**2, 1e-9)
    power: Numbers = slope.clip(0, 1)
    return power


def _variance(sample: _Sample, share: Numbers, power: Numbers, rows: float) -> Numbers:
    """Add the doubt about the model's errors to that about the part which the model explains."""
    verdicts, labels, weights, times = sample
    mass = weights * times / (weights @ times)
    truths = _departures(labels, share)
    errors = truths - power * _departures(verdicts, share)
    truths, errors = ((own - mass @ own) ** 2 for own in (truths, errors))
    variance: Numbers = (mass**2 / times) @ errors + (mass @ (truths - errors)).clip(0) / rows
    return variance


def _with_imagined_errors(
    by_model: Numbers, verdicts: Numbers, labels: Numbers, weights: Numbers
) -> _Sample:
    """Add rows, each of which stands for as much as a coded row with its verdict would."""
    said, meant = np.nonzero((1 - _EACH) * by_model[:, None])
    each = by_model / (verdicts.sum(0) + 3 * _IMAGINED)
    return (
        np.vstack([verdicts, _EACH[said]]),
        np.vstack([labels, _EACH[meant]]),
        np.concatenate([weights, each[said]]),
        np.concatenate([np.ones(len(weights)), np.full(len(said), _IMAGINED)]),
    )


def _wilson(share: Numbers, size: Numbers) -> tuple[Numbers, Numbers]:
    pull = _Z**2 / size
    centre, reach = share + pull / 2, np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
    return np.clip(low, 0, share), np.clip(high, share, 1)
