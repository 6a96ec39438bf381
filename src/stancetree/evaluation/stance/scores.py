"""A method's results on labelled pairs, summed up as a report of plain values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np

from stancetree.evaluation import metrics
from stancetree.evaluation.bootstrap import Estimate
from stancetree.evaluation.examples import Example
from stancetree.models.relevance import Embedder
from stancetree.records.result import STANCES, Stance
from stancetree.text.paragraphs import Span
from stancetree.text.sentences import split_sentences

REPORT_SCHEMA = 1
_SIDES = ("pro", "con")
_THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


@dataclass(frozen=True, slots=True)
class Outcome:
    """The little that scoring needs of a result, so that a large corpus fits in memory."""

    example: Example
    stance: Stance
    probabilities: dict[str, float]
    quoted: list[Span]
    counter_quoted: list[Span]
    needs_review: bool = False

    @property
    def confidence(self) -> float:
        return self.probabilities[self.stance]

    @property
    def is_correct(self) -> bool:
        return self.stance == self.example.label

    @classmethod
    def of(cls, example: Example, record: Mapping[str, Any]) -> Self:
        quoted, counter_quoted = (
            [(quotation["start"], quotation["end"]) for quotation in record[side]]
            for side in ("evidence", "counter_evidence")
        )
        verdict = record["stance"], record["probabilities"]
        return cls(example, *verdict, quoted, counter_quoted, bool(record.get("needs_review")))


def outcomes_of(
    examples: Sequence[Example], records: Iterable[Mapping[str, Any]]
) -> tuple[list[Outcome], dict[str, Any]]:
    """Pair examples with results in their JSON form. Return the model's description too."""
    outcomes, model = [], {}
    for example, record in zip(examples, records, strict=True):
        outcomes.append(Outcome.of(example, record))
        model = record["model"]
    return outcomes, model


def score_outcomes(
    outcomes: list[Outcome], model: dict[str, Any], *, sentences: int
) -> dict[str, Any]:
    sided = [outcome for outcome in outcomes if outcome.example.label in _SIDES]
    keyed = [outcome for outcome in sided if outcome.example.key]
    return {
        "schema": REPORT_SCHEMA,
        "model": model,
        "all": _four_stances(outcomes),
        "by_confidence": [_kept_from(threshold, outcomes) for threshold in _THRESHOLDS],
        "pro_con": _pro_against_con(sided) if sided else None,
        "evidence": _evidence(keyed, sentences) if keyed else None,
    }


def _four_stances(outcomes: list[Outcome]) -> dict[str, Any]:
    gold = [outcome.example.label for outcome in outcomes]
    predicted = [outcome.stance for outcome in outcomes]
    counts = metrics.confusion(gold, predicted)
    resampled = metrics.resampled_confusions(gold, predicted, _claims(outcomes))
    f1 = zip(STANCES, metrics.class_f1(counts), metrics.class_f1(resampled).T, strict=True)
    fnc_scores = np.array([metrics.fnc_score(drawn) for drawn in resampled])
    return {
        **_summary(outcomes, predicted, [outcome.confidence for outcome in outcomes]),
        "f1": {
            stance: asdict(Estimate.from_resamples(value, drawn))
            for stance, value, drawn in f1
            if stance in gold
        },
        "fnc_score": asdict(Estimate.from_resamples(metrics.fnc_score(counts), fnc_scores)),
        "confusion": {
            truth: dict(zip(STANCES, map(int, row), strict=True))
            for truth, row in zip(STANCES, counts, strict=True)
        },
    }


def _kept_from(threshold: float, outcomes: list[Outcome]) -> dict[str, Any]:
    """Score the results that `--min-confidence` at this threshold would leave unmarked."""
    kept = [outcome.confidence >= threshold and not outcome.needs_review for outcome in outcomes]
    right = [keep and outcome.is_correct for keep, outcome in zip(kept, outcomes, strict=True)]
    accuracy = metrics.share_estimate(right, kept, _claims(outcomes))
    return {
        "min_confidence": threshold,
        "pairs": sum(kept),
        "share_kept": sum(kept) / len(kept),
        "accuracy": asdict(accuracy) if any(kept) else None,
    }


def _claims(outcomes: list[Outcome]) -> list[str]:
    return [outcome.example.claim for outcome in outcomes]


def _pro_against_con(outcomes: list[Outcome]) -> dict[str, Any]:
    odds = [[outcome.probabilities[side] for side in _SIDES] for outcome in outcomes]
    confidences = [max(pair) / sum(pair) if sum(pair) else 0.5 for pair in odds]
    predicted = [metrics.likelier_side(outcome.probabilities) for outcome in outcomes]
    return {
        **_summary(outcomes, predicted, confidences),
        "no_side": sum(outcome.stance not in _SIDES for outcome in outcomes) / len(outcomes),
    }


def _summary(
    outcomes: list[Outcome], predicted: list[Stance], confidences: list[float]
) -> dict[str, Any]:
    gold = [outcome.example.label for outcome in outcomes]
    correct = [truth == guess for truth, guess in zip(gold, predicted, strict=True)]
    claims = _claims(outcomes)
    return {
        "pairs": len(outcomes),
        "macro_f1": asdict(metrics.macro_f1_estimate(gold, predicted, claims)),
        "accuracy": asdict(metrics.share_estimate(correct, [1] * len(correct), claims)),
        "calibration_error": asdict(
            metrics.calibration_error_estimate(confidences, correct, claims)
        ),
    }


def _evidence(outcomes: list[Outcome], sentences: int) -> dict[str, Any]:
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
            name: {
                measure: asdict(estimate)
                for measure, estimate in metrics.evidence_estimates(examples, spans).items()
            }
            for name, spans in quoted.items()
        },
    }
