"""From the combined evidence to probabilities of the four stances."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

INTERCEPT = "intercept"
_WITHOUT_A_SIDE = 0.4999  # the most that P(takes a side) can then be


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
    most_topical: float = 0.0  # its highest logit that a sentence is about the claim
    opinion: float = 0.0  # from -1 for news to 1 for opinion
    attributed: float = 0.0  # how far the most quotable sentences are someone else's
    quotable_side: bool = True  # whether the author's own words lean as the sum does
    voicing: float = 0.0  # the log of one more than how many sentences voice a side
    length: float = 0.0  # the log of how many sentences had the chance to resemble the claim

    @property
    def strength(self) -> float:
        return math.log1p(abs(self.log_odds))

    def named(self, names: Iterable[str]) -> list[float]:
        return [1.0 if name == INTERCEPT else getattr(self, name) for name in names]

    def damped_log_odds(self, damping: float) -> float:
        """One author's sentences are not independent, so many count for less than their sum."""
        return self.log_odds / math.pow(1 + self.total_weight, damping)


_SIGNALS = {"strength", *Signals.__dataclass_fields__}


@dataclass(frozen=True, slots=True)
class Calibration:
    """P(related) × P(takes a side) × P(pro rather than con), each a logistic regression.

    `related` and `sided` hold an intercept and then weights, by their signals' names. The last
    factor has a positive slope and no intercept, so it always favours the side that belief favours.
    """

    related: dict[str, float]
    sided: dict[str, float]
    slope: float
    damping: float

    def __post_init__(self) -> None:
        if not self.slope > 0:
            raise ValueError("a calibration needs a positive slope")
        for first, *names in (self.related, self.sided):
            if first != INTERCEPT or not set(names) <= _SIGNALS:
                raise ValueError("a regression needs an intercept, and then known signals")

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        related, sided = (
            {signal: float(weight) for signal, weight in dict(stored[name]).items()}
            for name in ("related", "sided")
        )
        return cls(related, sided, float(stored["slope"]), float(stored["damping"]))

    def probabilities(self, signals: Signals) -> dict[str, float]:
        related, sided = (_regression(own, signals) for own in (self.related, self.sided))
        pro = sigmoid(self.slope * signals.damped_log_odds(self.damping))
        # With no side favoured, or none of the author's words to show for it, neither may win.
        if pro == 0.5 or not signals.quotable_side:
            sided = min(sided, _WITHOUT_A_SIDE)
        return {
            "pro": related * sided * pro,
            "con": related * sided * (1 - pro),
            "neutral": related * (1 - sided),
            "unrelated": 1 - related,
        }


def sigmoid(logit: float) -> float:
    return 0.5 * (1 + math.tanh(logit / 2))


def _regression(weights: Mapping[str, float], signals: Signals) -> float:
    return sigmoid(
        sum(w * v for w, v in zip(weights.values(), signals.named(weights), strict=True))
    )
