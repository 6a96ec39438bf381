"""From the combined evidence to probabilities of the four stances."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True, slots=True)
class Signals:
    """What calibration knows of a pair. Nothing is a mean over the article, to be diluted."""

    log_odds: float
    total_weight: float
    balance: float
    best_similarity: float
    top_similarity: float  # the mean of the best three sentences
    topical: float  # the encoder's mean logit that those three are about the claim
    sided: float  # its logit, at the most quotable sentences, that the author takes a side

    def for_related(self) -> tuple[float, ...]:
        return (self.best_similarity, self.top_similarity, self.topical)

    def for_sided(self) -> tuple[float, ...]:
        return (self.sided, math.log1p(abs(self.log_odds)), self.balance)

    def damped_log_odds(self, damping: float) -> float:
        """One author's sentences are not independent, so many count for less than their sum."""
        return self.log_odds / math.pow(1 + self.total_weight, damping)


@dataclass(frozen=True, slots=True)
class Calibration:
    """P(related) × P(takes a side) × P(pro rather than con), each a logistic regression.

    `related` and `sided` hold an intercept and then a weight for each signal. The last factor has
    a positive slope and no intercept, so it always favours the side that the belief favours.
    """

    related: tuple[float, ...]
    sided: tuple[float, ...]
    slope: float
    damping: float

    def __post_init__(self) -> None:
        if not (self.slope > 0 and len(self.related) == len(self.sided) == 4):
            raise ValueError("a calibration needs a positive slope, and four numbers a regression")

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        related, sided = (tuple(map(float, stored[name])) for name in ("related", "sided"))
        return cls(related, sided, float(stored["slope"]), float(stored["damping"]))

    def probabilities(self, signals: Signals) -> dict[str, float]:
        related = _regression(self.related, signals.for_related())
        sided = _regression(self.sided, signals.for_sided())
        pro = sigmoid(self.slope * signals.damped_log_odds(self.damping))
        if pro == 0.5:  # with no side favoured, neither may be the verdict
            sided = min(sided, 0.5)
        return {
            "pro": related * sided * pro,
            "con": related * sided * (1 - pro),
            "neutral": related * (1 - sided),
            "unrelated": 1 - related,
        }


def sigmoid(logit: float) -> float:
    return 0.5 * (1 + math.tanh(logit / 2))


def _regression(coefficients: Sequence[float], values: Sequence[float]) -> float:
    return sigmoid(sum(c * v for c, v in zip(coefficients, (1, *values), strict=True)))
