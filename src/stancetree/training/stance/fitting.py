"""A calibration fitted to labelled pairs that the encoder was not trained on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from stancetree.evidence.calibration import INTERCEPT, Calibration, Signals
from stancetree.records.result import Stance

Vector = NDArray[np.float64]
_DAMPINGS = (0.0, 0.25, 0.5, 0.75)
_LEAST_SLOPE = 0.01
_LEAST_SPREAD = 0.05
# The precision of the Gaussian prior on each standardised coefficient. Around an earlier
# calibration it is worth about twenty pairs.
_TOWARD_ZERO, _TOWARD_START = 1.0, 4.0
# A maximum, unlike a mean, is not lowered by an off-topic paragraph after a short text.
_RELATED_SIGNALS = (INTERCEPT, "best_similarity", "most_topical", "voicing", "length")
# Not `balance`: it gains nothing on dev, where its weight would push an even contest to a side.
_SIDED_SIGNALS = (INTERCEPT, "sided", "strength", "opinion", "attributed")
# Each factor tells the first stances from the second.
_FACTORS: dict[str, tuple[set[Stance], set[Stance]]] = {
    "related": ({"pro", "con", "neutral"}, {"unrelated"}),
    "sided": ({"pro", "con"}, {"neutral"}),
    "side": ({"pro"}, {"con"}),
}


@dataclass(frozen=True, slots=True)
class Observation:
    """What the networks made of a pair, and its label. A weight of 1 counts as one pair."""

    signals: Signals
    stance: Stance
    weight: float = 1.0


def fittable_factors(stances: set[Stance]) -> list[str]:
    """Name the factors for which these labels give both answers.

    >>> fittable_factors({"pro", "con"})
    ['side']
    """
    return [name for name, (yes, no) in _FACTORS.items() if stances & yes and stances & no]


def fit_calibration(
    observations: Sequence[Observation], *, start: Calibration | None = None
) -> Calibration:
    """Fit each factor by penalised maximum likelihood.

    With `start`, coefficients are drawn toward its own, the more so the fewer the observations.
    Its damping is kept, and so is any factor that the labels cannot fit.
    """
    fittable = fittable_factors({seen.stance for seen in observations})
    if start is None and len(fittable) < len(_FACTORS):
        raise ValueError("a calibration from nothing needs observations of all four stances")

    def fit(factor: str, features: Sequence[Sequence[float]], prior: Sequence[float]) -> _Fit:
        if factor not in fittable:
            return _Fit(0.0, tuple(prior))
        yes, no = _FACTORS[factor]
        rows = [seen.stance in yes | no for seen in observations]
        return _regression(
            np.array(features)[rows],
            np.array([seen.stance in yes for seen in observations], float)[rows],
            np.array([seen.weight for seen in observations])[rows],
            np.array(prior) if prior else None,
            intercept=factor != "side",
        )

    signals = [seen.signals for seen in observations]

    def fit_named(factor: str, usual: Sequence[str]) -> dict[str, float]:
        prior: dict[str, float] = getattr(start, factor, {})
        names = list(prior or usual)
        found = fit(factor, [own.named(names[1:]) for own in signals], list(prior.values()))
        return dict(zip(names, found.coefficients, strict=True))

    related, sided = fit_named("related", _RELATED_SIGNALS), fit_named("sided", _SIDED_SIGNALS)
    slope = (start.slope,) if start else ()
    side, damping = min(
        (fit("side", [[s.damped_log_odds(damping)] for s in signals], slope), damping)
        for damping in ((start.damping,) if start else _DAMPINGS)
    )
    return Calibration(related, sided, side.coefficients[0], damping)


@dataclass(frozen=True, order=True)
class _Fit:
    loss: float
    coefficients: tuple[float, ...]


def _regression(
    features: Vector, target: Vector, weights: Vector, prior: Vector | None, *, intercept: bool
) -> _Fit:
    """Logistic regression with a prior mean, which scikit-learn's lacks.

    Without an intercept, the one coefficient is a slope, and is kept positive.
    """
    # Standardised, so that the penalty treats similarities and logits alike.
    centre = features.mean(0) if intercept else np.zeros(1)
    spread = np.maximum(np.sqrt(np.square(features - centre).mean(0)), _LEAST_SPREAD)
    standardise = np.diag(spread)  # maps coefficients to standardised ones
    if intercept:
        standardise = np.block([[1, centre], [np.zeros((len(spread), 1)), standardise]])
        features = np.column_stack([np.ones(len(features)), features])
    restore = np.linalg.inv(standardise)
    design = features @ restore
    mean = np.zeros(len(restore)) if prior is None else standardise @ prior
    precision = np.full(len(mean), _TOWARD_ZERO if prior is None else _TOWARD_START)
    if intercept and prior is None:
        precision[0] = 0

    def loss_and_gradient(standardised: Vector) -> tuple[float, Vector]:
        logits, gap = design @ standardised, standardised - mean
        loss = weights @ (np.logaddexp(0, logits) - target * logits) + precision @ gap**2 / 2
        return loss, design.T @ (weights * (expit(logits) - target)) + precision * gap

    bounds = None if intercept else [(_LEAST_SLOPE * spread[0], None)]
    best = minimize(loss_and_gradient, mean, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-12)
    return _Fit(float(best.fun), tuple(round(float(c), 4) for c in restore @ best.x))
