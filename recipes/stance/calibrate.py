"""Fit the calibration on held-out claims."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from curriculum import reworded
from material import Material
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from stancetree.evidence.calibration import Calibration, Signals
from stancetree.result import Stance

# The mix of stances that the probabilities assume. Users' corpora differ, and the card says so.
PRIOR: dict[Stance, float] = {"pro": 0.33, "con": 0.33, "neutral": 0.12, "unrelated": 0.22}
# Model-written articles are easier than real ones, so they count for less.
_SOURCE_WEIGHTS = {
    "rfd": 2.0,
    "side_questions": 1.0,
    "arc": 1.0,
    "procon": 1.0,
    "fnc": 1.0,
    "opeds": 0.5,
    "short": 0.5,
    "letters": 0.5,
    "news": 0.5,
}
_DAMPINGS = (0.0, 0.25, 0.5, 0.75)


@dataclass(frozen=True)
class Case:
    source: str
    claim: str
    text: str
    stance: Stance


def calibration_set(material: Material) -> list[Case]:
    """Take held-out articles with their claims, some reworded, and with other debates' claims."""
    chance = random.Random(0)
    others = sorted(
        {lesson.claim for name in ("rfd", "arc", "fnc") for lesson in material.train[name]}
    )
    cases = []
    for source in _SOURCE_WEIGHTS:
        for lesson in material.dev[source]:
            versions = [lesson]
            kinds = list(material.forms.of(lesson.claim))
            if kinds and source in ("rfd", "short", "news"):
                versions.append(reworded(lesson, chance.choice(kinds), material))
            cases += [Case(source, v.claim, v.text(), v.stance) for v in versions if v.stance]
            strangers = [c for c in others if material.similarity(lesson.claim, c) < 0.5]
            if source in ("rfd", "arc", "fnc"):
                cases.append(Case(source, chance.choice(strangers), lesson.text(), "unrelated"))
    return cases


def fit_calibration(cases: Sequence[Case], signals: Sequence[Signals]) -> Calibration:
    stances = np.array([case.stance for case in cases])
    totals = Counter[str]()
    for case in cases:
        totals[case.stance] += _SOURCE_WEIGHTS[case.source]
    weights = len(cases) * np.array(
        [_SOURCE_WEIGHTS[c.source] * PRIOR[c.stance] / totals[c.stance] for c in cases]
    )
    related = stances != "unrelated"
    sided = related & (stances != "neutral")

    def regression(
        features: list[tuple[float, ...]], target: np.ndarray, rows: np.ndarray
    ) -> tuple[float, ...]:
        values = np.array(features)[rows]
        spread = values.std(0)  # so that the penalty treats similarities and logits alike
        model = LogisticRegression().fit(values / spread, target[rows], weights[rows])
        return tuple(round(float(c), 4) for c in (*model.intercept_, *(model.coef_[0] / spread)))

    def side_fit(damping: float) -> tuple[float, float, float]:
        odds = np.array([[s.damped_log_odds(damping)] for s in signals])[sided]
        is_pro = stances[sided] == "pro"
        model = LogisticRegression(fit_intercept=False).fit(odds, is_pro, weights[sided])
        loss = log_loss(is_pro, model.predict_proba(odds), sample_weight=weights[sided])
        return loss, round(float(model.coef_[0, 0]), 4), damping

    _, slope, damping = min(map(side_fit, _DAMPINGS))
    return Calibration(
        related=regression([s.for_related() for s in signals], related, np.ones_like(related)),
        sided=regression([s.for_sided() for s in signals], sided, related),
        slope=slope,
        damping=damping,
    )
