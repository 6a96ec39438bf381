"""The training objective: each sentence's own labels, and the verdict by Dempster's rule."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from stancetree.evidence.masses import STRONGEST
from stancetree.models.stance.heads import Head
from stancetree.records.result import Stance
from stancetree.training.stance.samples import Line

_COLUMN = {"pro": Head.PRO, "none": Head.NONE, "con": Head.CON}
_SENTENCE_WEIGHT = 0.25
# Taught by verdicts alone, the encoder gives every sentence the article's side. Conceded sentences
# are the cure. "No side" is the commonest label and the least reliable.
_CONCEDED_WEIGHT, _NO_SIDE_WEIGHT = 1.3, 0.6
_RANK_WEIGHT = {0: 0.0, 1: 2.0, 2: 1.3, 3: 1.0}


def sample_loss(logits: Tensor, lines: Sequence[Line], stance: Stance | None) -> dict[str, Tensor]:
    """Return the named terms of one article's loss, given its logits, [lines, Head]."""
    terms = {
        "voiced": _SENTENCE_WEIGHT * _voiced(logits, lines),
        "held": _SENTENCE_WEIGHT * _known(logits[:, Head.HELD], [line.held for line in lines]),
        "topical": 0.05 * _known(logits[:, Head.TOPICAL], [line.topical for line in lines]),
        "quotable": _quotable(logits[:, Head.QUOTABLE], lines),
    }
    if stance is not None:
        terms["related"] = _known(logits[:, Head.TOPICAL].amax(0, True), [stance != "unrelated"])
    if stance in ("pro", "con", "neutral"):
        attention = logits[:, Head.QUOTABLE].detach().softmax(0)
        sided = (attention @ logits[:, Head.SIDED])[None]
        terms["sided"] = 1.5 * _known(sided, [stance != "neutral"])
    if stance in ("pro", "con"):
        terms["verdict"] = 1.5 * _known(_verdict(logits, lines)[None], [stance == "pro"])
    if all(line.teacher for line in lines):
        terms["imitation"] = _imitation(logits, torch.tensor([line.teacher for line in lines]))
    return terms


def _imitation(logits: Tensor, teacher: Tensor) -> Tensor:
    """Distillation (Hinton et al., 2015): cross-entropy against the teacher's probabilities."""
    voiced = F.cross_entropy(
        logits[:, : Head.HELD], teacher[:, : Head.HELD].softmax(1), reduction="sum"
    )
    others = F.binary_cross_entropy_with_logits(
        logits[:, Head.HELD :], teacher[:, Head.HELD :].sigmoid(), reduction="sum"
    )
    ranking = F.cross_entropy(logits[:, Head.QUOTABLE], teacher[:, Head.QUOTABLE].softmax(0))
    return 2 * _SENTENCE_WEIGHT * voiced + 0.1 * others + 0.7 * ranking


def sentence_masses(logits: Tensor, attributed: Sequence[float]) -> Tensor:
    """Return `Reading.masses` in a form that has gradients. A test holds the two together."""
    own = 1 - torch.tensor(attributed)
    commitments = STRONGEST * logits[:, Head.HELD].sigmoid() * own
    # The most quotable sentence sets the scale, unless it is someone else's.
    standing = logits[:, Head.QUOTABLE] + (own + 1e-6).log()
    prominences = ((logits[:, Head.QUOTABLE] - standing.max()).clamp(max=0) / 2).exp()
    return logits[:, : Head.CON + 1].softmax(1) * (commitments * prominences)[:, None]


def _verdict(logits: Tensor, lines: Sequence[Line]) -> Tensor:
    """Dempster's rule in its additive form, damped as calibration will damp it."""
    masses = sentence_masses(logits, [line.attributed for line in lines])
    weights = torch.log1p(-masses[:, Head.CON]) - torch.log1p(-masses[:, Head.PRO])
    return 1.5 * weights.sum() / (1 + weights.detach().abs().sum()).sqrt()


def _voiced(logits: Tensor, lines: Sequence[Line]) -> Tensor:
    targets = torch.tensor([_COLUMN[line.side] if line.side else -100 for line in lines])
    weights = [
        _NO_SIDE_WEIGHT if line.side == "none" else _CONCEDED_WEIGHT if line.held is False else 1.0
        for line in lines
    ]
    losses = F.cross_entropy(logits[:, : Head.CON + 1], targets, reduction="none")
    return losses @ torch.tensor(weights)


def _quotable(logits: Tensor, lines: Sequence[Line]) -> Tensor:
    """Rank key sentences first within an article, and keep the scale the same across articles."""
    loss = 0.1 * _known(logits, [None if line.rank is None else line.rank > 0 for line in lines])
    shares = torch.tensor([_RANK_WEIGHT[line.rank or 0] for line in lines])
    if shares.any():
        loss = loss + 0.7 * F.cross_entropy(logits, shares / shares.sum())
    return loss


def _known(logits: Tensor, labels: Sequence[bool | None]) -> Tensor:
    """Sum binary cross-entropy over the labels that are known."""
    return F.binary_cross_entropy_with_logits(
        logits,
        torch.tensor([float(bool(label)) for label in labels]),
        weight=torch.tensor([float(label is not None) for label in labels]),
        reduction="sum",
    )
