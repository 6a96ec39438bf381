"""Scores for predicted stances and for quotations."""

from collections.abc import Hashable, Sequence

import numpy as np

from stancetree.evaluation.bootstrap import Counts, Estimate, resampled_sums
from stancetree.evaluation.examples import Example, is_among
from stancetree.records.result import STANCES, Stance
from stancetree.text.paragraphs import Span

_BINS = 10


def confusion(gold: Sequence[Stance], predicted: Sequence[Stance]) -> Counts:
    """Count pairs, [gold, predicted], in the order of `STANCES`."""
    counts: Counts = _one_hot(gold, predicted).sum(0)
    return counts


def class_f1(counts: Counts) -> Counts:
    """Return each class's F1 from confusion matrices, [..., 4, 4]."""
    hits = np.diagonal(counts, axis1=-2, axis2=-1)
    scores: Counts = 2 * hits / np.maximum(counts.sum(-1) + counts.sum(-2), 1)
    return scores


def macro_f1(counts: Counts) -> Counts:
    """Average F1 over the classes that occur among the gold labels."""
    present = counts.sum(-1) > 0
    scores: Counts = (class_f1(counts) * present).sum(-1) / present.sum(-1)
    return scores


def fnc_score(counts: Counts) -> float:
    """Return the Fake News Challenge's score, as a percentage of the best possible."""
    related, unrelated = counts[:3], counts[3]
    earned = 0.25 * (related[:, :3].sum() + unrelated[3]) + 0.75 * np.trace(related)
    return float(100 * earned / (related.sum() + 0.25 * unrelated.sum()))


def resampled_confusions(
    gold: Sequence[Stance], predicted: Sequence[Stance], groups: Sequence[Hashable]
) -> Counts:
    return resampled_sums(_one_hot(gold, predicted), groups)


def share_estimate(
    parts: Sequence[float], wholes: Sequence[float], groups: Sequence[Hashable]
) -> Estimate:
    """Estimate the sum of `parts` over the sum of `wholes`, or 0 if there is no whole."""
    if not sum(wholes):
        return Estimate(0.0, 0.0, 0.0)
    sums = resampled_sums(np.array([parts, wholes], float).T, groups)
    part, whole = sums[sums[:, 1] > 0].T
    return Estimate.from_resamples(sum(parts) / sum(wholes), part / whole)


def macro_f1_estimate(
    gold: Sequence[Stance], predicted: Sequence[Stance], groups: Sequence[Hashable]
) -> Estimate:
    resampled = macro_f1(resampled_confusions(gold, predicted, groups))
    return Estimate.from_resamples(float(macro_f1(confusion(gold, predicted))), resampled)


def likelier_side(probabilities: dict[str, float]) -> Stance:
    """Choose between pro and con. A tie is no answer, and counts as wrong for both."""
    pro, con = probabilities["pro"], probabilities["con"]
    return "pro" if pro > con else "con" if con > pro else "neutral"


def calibration_error(confidences: Sequence[float], correct: Sequence[bool]) -> float:
    """Return the expected gap between confidence and accuracy, over ten bins of equal width.

    >>> round(calibration_error([0.95, 0.95], [True, False]), 2)
    0.45
    """
    return float(np.abs(_gaps(confidences, correct).sum(0)).sum() / len(correct))


def calibration_error_estimate(
    confidences: Sequence[float], correct: Sequence[bool], groups: Sequence[Hashable]
) -> Estimate:
    rows = np.column_stack([_gaps(confidences, correct), np.ones(len(correct))])
    sums = resampled_sums(rows, groups)
    resampled = np.abs(sums[:, :-1]).sum(1) / sums[:, -1]
    return Estimate.from_resamples(calibration_error(confidences, correct), resampled)


def evidence_estimates(
    examples: Sequence[Example], quoted: Sequence[Sequence[Span]]
) -> dict[str, Estimate]:
    """Score each article's quotations against its key and opposing sentences."""
    pairs = list(zip(examples, quoted, strict=True))
    keys = [sum(is_among(span, example.key) for span in spans) for example, spans in pairs]
    opposing = [sum(is_among(span, example.opposing) for span in spans) for example, spans in pairs]
    counts, claims = list(map(len, quoted)), [example.claim for example in examples]
    return {
        "articles_with_key": share_estimate(list(map(bool, keys)), [1] * len(keys), claims),
        "quotations_key": share_estimate(keys, counts, claims),
        "quotations_opposing": share_estimate(opposing, counts, claims),
    }


def _gaps(confidences: Sequence[float], correct: Sequence[bool]) -> Counts:
    """Return each row's confidence less its correctness, in the column of its bin."""
    stated = np.array(confidences)
    bins = np.minimum((stated * _BINS).astype(int), _BINS - 1)
    gaps: Counts = np.eye(_BINS)[bins] * (stated - np.array(correct))[:, None]
    return gaps


def _one_hot(gold: Sequence[Stance], predicted: Sequence[Stance]) -> Counts:
    cells = np.zeros((len(gold), len(STANCES), len(STANCES)))
    for row, (truth, guess) in enumerate(zip(gold, predicted, strict=True)):
        cells[row, STANCES.index(truth), STANCES.index(guess)] = 1
    return cells
