"""What the networks make of one claim and one article, and the evidence that follows from it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stancetree.evidence import masses as dempster
from stancetree.evidence.calibration import Signals
from stancetree.evidence.masses import Mass
from stancetree.evidence.quotations import Candidate, supporting
from stancetree.methods.default.article import Article
from stancetree.models.speakers.attribution import SOMEONE_ELSES_ABOVE
from stancetree.models.stance.heads import Head, commitments, voiced_sides
from stancetree.runtime.session import Floats

_TOP = 3
_LOGIT_LIMIT = 8.0
# In sentences. Below the first, an aside after a short text would count against it.
_SHORT, _LONG = 8, 64
_LIKENESS = 2.0  # what a similarity of 1 to the claim adds to a sentence's logit of being quotable


def prominence(below_the_best: float) -> float:
    """The thesis counts in full and an aside for less, since asides are more often misread.

    The argument is a sentence's logit of being quotable, less that of its speaker's best sentence.
    """
    return math.exp(min(0.0, below_the_best) / 2)


@dataclass(frozen=True)
class Reading:
    """`relevance` has an entry for each sentence. The rest has one for each sentence in `read`.

    `opinion` is the log-odds of that genre. A model that was trained without the speaker tagger is
    not calibrated for its discount, and is read with `discounts_attribution` off. `on_subject` is
    how many sentences those in `read` were chosen from.
    """

    article: Article
    relevance: Floats
    read: list[int]
    logits: Floats
    opinion: float = 0.0
    discounts_attribution: bool = True
    on_subject: int = 0

    @cached_property
    def attributed(self) -> list[float]:
        return [own * self.discounts_attribution for own in self.article.attributed(self.read)]

    @cached_property
    def voiced(self) -> list[Mass]:
        return voiced_sides(self.logits)

    @cached_property
    def commitments(self) -> list[float]:
        rows = zip(commitments(self.logits), self.attributed, strict=True)
        return [held * (1 - attributed) for held, attributed in rows]

    @cached_property
    def prominences(self) -> list[float]:
        quotable = self.logits[:, Head.QUOTABLE]
        # The most quotable sentence sets the scale, unless it is someone else's.
        best = (quotable + np.log(1 + 1e-6 - np.array(self.attributed))).max(initial=-math.inf)
        return [prominence(own - best + 1e-6) for own in quotable.tolist()]

    @cached_property
    def masses(self) -> list[Mass]:
        rows = zip(self.voiced, self.commitments, self.prominences, strict=True)
        return dempster.silence_faint(
            [dempster.discount(voiced, reliability=held * share) for voiced, held, share in rows]
        )

    @cached_property
    def candidates(self) -> list[Candidate]:
        scores = self.logits[:, Head.QUOTABLE] + _LIKENESS * self.relevance[self.read]
        rows = zip(self.read, self.voiced, scores.tolist(), self.attributed, strict=True)
        return [
            Candidate(
                unit, voiced, score, self.article.vectors[unit], chance <= SOMEONE_ELSES_ABOVE
            )
            for unit, voiced, score, chance in rows
        ]

    @cached_property
    def signals(self) -> Signals:
        similarities = np.sort(self.relevance[self.article.distinct])[-_TOP:]
        log_odds = dempster.log_odds(self.masses)
        topical = self.logits[:, Head.TOPICAL]
        # Only the sentences most like the claim are asked: "They are wrong." suits any claim.
        nearest = topical[np.argsort(-self.relevance[self.read])[:_TOP]]
        return Signals(
            log_odds=log_odds,
            total_weight=sum(dempster.side_totals(self.masses)),
            balance=dempster.balance(self.masses),
            best_similarity=float(similarities[-1]),
            top_similarity=float(similarities.mean()),
            topical=float(nearest.mean()) if self.read else -_LOGIT_LIMIT,
            sided=self._at_the_most_quotable(self.logits[:, Head.SIDED], -_LOGIT_LIMIT),
            most_topical=float(topical.max(initial=-_LOGIT_LIMIT)),
            opinion=math.tanh(self.opinion / 3),
            attributed=self._at_the_most_quotable(np.array(self.attributed, np.float32), 0.0),
            quotable_side=bool(supporting(self.candidates, "pro" if log_odds > 0 else "con")),
            voicing=math.log1p(sum(own.pro + own.con for own in self.voiced)),
            length=math.log(min(max(self.on_subject, _SHORT), _LONG)),
        )

    def _at_the_most_quotable(self, values: Floats, unread: float) -> float:
        """Average over a few sentences only, so that a long article cannot drown them."""
        if not self.read:
            return unread
        quotable = self.logits[:, Head.QUOTABLE]
        best = np.argsort(-quotable)[:_TOP]
        attention = np.exp(quotable[best] - quotable.max())
        return float(attention @ values[best] / attention.sum())
