"""A method's results on labelled pairs, summed up as a report of plain values."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from stancetree.evaluation import metrics
from stancetree.evaluation.examples import Example
from stancetree.models.embedder import Embedder
from stancetree.result import STANCES, Result, Stance
from stancetree.text.paragraphs import Span
from stancetree.text.sentences import split_sentences

REPORT_SCHEMA = 1
_SIDES = ("pro", "con")


@dataclass(frozen=True, slots=True)
class _Outcome:
    """The little that scoring needs of a result, so that a large corpus fits in memory."""

    example: Example
    stance: Stance
    probabilities: dict[str, float]
    quoted: list[Span]


def score_results(
    examples: Sequence[Example], results: Iterable[Result], *, sentences: int
) -> dict[str, Any]:
    outcomes, model = [], {}
    for example, result in zip(examples, results, strict=True):
        quoted = [(quotation.start, quotation.end) for quotation in result.evidence]
        outcomes.append(_Outcome(example, result.stance, result.probabilities, quoted))
        model = result.model
    sided = [outcome for outcome in outcomes if outcome.example.label in _SIDES]
    keyed = [outcome for outcome in sided if outcome.example.key]
    return {
        "schema": REPORT_SCHEMA,
        "model": model,
        "all": _four_stances(outcomes),
        "pro_con": _pro_against_con(sided) if sided else None,
        "evidence": _evidence(keyed, sentences) if keyed else None,
    }


def _four_stances(outcomes: list[_Outcome]) -> dict[str, Any]:
    gold = [outcome.example.label for outcome in outcomes]
    predicted = [outcome.stance for outcome in outcomes]
    counts = metrics.confusion(gold, predicted)
    f1 = metrics.class_f1(counts).tolist()
    return {
        **_summary(outcomes, predicted, [o.probabilities[o.stance] for o in outcomes]),
        "f1": {stance: f1[row] for row, stance in enumerate(STANCES) if stance in gold},
        "fnc_score": metrics.fnc_score(counts),
        "confusion": {
            truth: dict(zip(STANCES, map(int, row), strict=True))
            for truth, row in zip(STANCES, counts, strict=True)
        },
    }


def _pro_against_con(outcomes: list[_Outcome]) -> dict[str, Any]:
    odds = [[outcome.probabilities[side] for side in _SIDES] for outcome in outcomes]
    confidences = [max(pair) / sum(pair) if sum(pair) else 0.5 for pair in odds]
    predicted = [metrics.likelier_side(outcome.probabilities) for outcome in outcomes]
    return {
        **_summary(outcomes, predicted, confidences),
        "no_side": sum(outcome.stance not in _SIDES for outcome in outcomes) / len(outcomes),
    }


def _summary(
    outcomes: list[_Outcome], predicted: list[Stance], confidences: list[float]
) -> dict[str, Any]:
    gold = [outcome.example.label for outcome in outcomes]
    correct = [truth == guess for truth, guess in zip(gold, predicted, strict=True)]
    claims = [outcome.example.claim for outcome in outcomes]
    return {
        "pairs": len(outcomes),
        "macro_f1": asdict(metrics.macro_f1_estimate(gold, predicted, claims)),
        "accuracy": sum(correct) / len(correct),
        "calibration_error": metrics.calibration_error(confidences, correct),
    }


def _evidence(outcomes: list[_Outcome], sentences: int) -> dict[str, Any]:
    embedder = Embedder()
    examples = [outcome.example for outcome in outcomes]
    opening, similar = [], []
    for example in examples:
        spans = [(found.start, found.end) for found in split_sentences(example.text)]
        vectors = embedder.embed([example.claim, *(example.text[slice(*span)] for span in spans)])
        opening.append(spans[:sentences])
        similar.append([spans[i] for i in np.argsort(-vectors[1:] @ vectors[0])[:sentences]])
    quoted = {
        "stancetree": [outcome.quoted for outcome in outcomes],
        "first sentences": opening,
        "most similar": similar,
    }
    return {
        "articles": len(examples),
        "sentences": sentences,
        "systems": {
            name: metrics.evidence_scores(examples, spans) for name, spans in quoted.items()
        },
    }
