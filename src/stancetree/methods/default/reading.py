"""What the networks make of one claim and one article, and the evidence that follows from it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stancetree.evidence import masses as dempster
from stancetree.evidence.calibration import Signals
from stancetree.evidence.masses import Mass
from stancetree.methods.default.article import Article
from stancetree.models.stance.heads import Head, commitments, voiced_sides
from stancetree.runtime.session import Floats

_TOP = 3
_LOGIT_LIMIT = 8.0


@dataclass(frozen=True)
class Reading:
    """`relevance` has an entry for each sentence. The rest has one for each sentence in `read`."""

    article: Article
    relevance: Floats
    read: list[int]
    logits: Floats

    @cached_property
    def voiced(self) -> list[Mass]:
        return voiced_sides(self.logits)

    @cached_property
    def commitments(self) -> list[float]:
        return commitments(self.logits)

    @cached_property
    def prominences(self) -> list[float]:
        """The thesis counts in full and an aside for less, since asides are more often misread."""
        quotable = self.logits[:, Head.QUOTABLE].tolist()
        best = max(quotable, default=0.0)
        return [math.exp((own - best) / 2) for own in quotable]

    @cached_property
    def masses(self) -> list[Mass]:
        rows = zip(self.voiced, self.commitments, self.prominences, strict=True)
        return dempster.silence_faint(
            [dempster.discount(voiced, reliability=held * share) for voiced, held, share in rows]
        )

    @cached_property
    def signals(self) -> Signals:
        distinct = [original is None for original in self.article.duplicate_of]
        similarities = np.sort(self.relevance[distinct])[-_TOP:]
        return Signals(
            log_odds=dempster.log_odds(self.masses),
            total_weight=sum(dempster.side_totals(self.masses)),
            balance=dempster.balance(self.masses),
            best_similarity=float(similarities[-1]),
            top_similarity=float(similarities.mean()),
            topical=self._topical(),
            sided=self._sided(),
        )

    def _topical(self) -> float:
        if not self.read:
            return -_LOGIT_LIMIT
        # Only the sentences most like the claim are asked: "They are wrong." suits any claim.
        nearest = np.argsort(-self.relevance[self.read])[:_TOP]
        return float(self.logits[nearest, Head.TOPICAL].mean())

    def _sided(self) -> float:
        if not self.read:
            return -_LOGIT_LIMIT
        # Only the few most quotable sentences are asked, so that a long article cannot drown them.
        best = self.logits[np.argsort(-self.logits[:, Head.QUOTABLE])[:_TOP]]
        attention = np.exp(best[:, Head.QUOTABLE] - best[0, Head.QUOTABLE])
        return float(attention @ best[:, Head.SIDED] / attention.sum())
