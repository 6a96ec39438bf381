"""The starting model against the adapted one on the same rows, as plain values."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from stancetree.evaluation import metrics
from stancetree.evaluation.bootstrap import Estimate
from stancetree.evaluation.examples import Example
from stancetree.evidence.calibration import Calibration, sigmoid
from stancetree.models.stance.heads import Head
from stancetree.records.result import STANCES, Stance
from stancetree.training.stance.adaptation.readings import RowReading

_QUOTED = 3


def compare_verdicts(
    rows: Sequence[Example],
    before: tuple[Calibration, Sequence[RowReading]],
    after: tuple[Calibration, Sequence[RowReading]],
) -> dict[str, Any]:
    odds = {
        when: [calibration.probabilities(reading.signals) for reading in readings]
        for when, (calibration, readings) in (("before", before), ("after", after))
    }
    verdicts = {when: [max(STANCES, key=p.__getitem__) for p in own] for when, own in odds.items()}
    right = {
        when: [verdict == row.label for verdict, row in zip(own, rows, strict=True)]
        for when, own in verdicts.items()
    }
    sided = [index for index, row in enumerate(rows) if row.label in ("pro", "con")]
    sides = {when: [metrics.likelier_side(own[i]) for i in sided] for when, own in odds.items()}
    return {
        "macro_f1": _paired_f1(rows, verdicts),
        "pro_con_macro_f1": _paired_f1([rows[i] for i in sided], sides) if sided else None,
        "accuracy": {when: sum(own) / len(own) for when, own in right.items()},
        "calibration_error": {
            when: metrics.calibration_error([max(p.values()) for p in own], right[when])
            for when, own in odds.items()
        },
    }


def _paired_f1(rows: Sequence[Example], answers: dict[str, list[Stance]]) -> dict[str, Any]:
    gold, claims = [row.label for row in rows], [row.claim for row in rows]
    scores = {
        when: float(metrics.macro_f1(metrics.confusion(gold, own))) for when, own in answers.items()
    }
    before, after = (
        metrics.macro_f1(metrics.resampled_confusions(gold, answers[when], claims))
        for when in ("before", "after")
    )
    change = Estimate.from_resamples(scores["after"] - scores["before"], after - before)
    return {"rows": len(rows), **scores, "change": asdict(change)}


def compare_sentences(
    before: Sequence[RowReading], after: Sequence[RowReading]
) -> dict[str, float | None]:
    """Measure how far the heads that the table cannot teach have moved. None: nothing to measure.

    `quotation_kept` is the share of texts whose most quotable sentence is still in the top three.
    `commitment_shift` is the mean change, up or down, in a sentence's commitment.
    """
    kept, shifts = [], []
    for old, new in zip(before, after, strict=True):
        if old.sentences != new.sentences:  # only one of them stopped early
            continue
        pairs = zip(old.logits, new.logits, strict=True)
        shifts += [abs(sigmoid(a[Head.HELD]) - sigmoid(b[Head.HELD])) for a, b in pairs]
        if len(old.logits) > _QUOTED:
            was, now = (np.argsort(-np.array(n.logits)[:, Head.QUOTABLE]) for n in (old, new))
            kept.append(was[0] in now[:_QUOTED])
    return {
        "quotation_kept": float(np.mean(kept)) if kept else None,
        "commitment_shift": float(np.mean(shifts)) if shifts else None,
    }
