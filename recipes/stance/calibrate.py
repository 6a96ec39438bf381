"""Fit the calibration on held-out claims."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from curriculum import reworded
from dataset import Dataset

from stancetree.evidence.calibration import Calibration, Signals
from stancetree.records.result import Stance
from stancetree.training.stance import fitting

# The mix of stances that the probabilities assume. Users' corpora differ, and the card says so.
PRIOR: dict[Stance, float] = {"pro": 0.25, "con": 0.25, "neutral": 0.17, "unrelated": 0.33}
_STRANGERS = 3  # claims of the same corpus, on other subjects, to put to each article
# Model-written articles are easier than real ones, so they count for less.
_SOURCE_WEIGHTS = {
    "rfd": 2.0,
    "side_questions": 1.0,
    "arc": 1.0,
    "procon": 1.0,
    "fnc": 1.0,
    "fnc_verdicts": 1.0,
    "opeds": 0.5,
    "short": 0.5,
    "letters": 0.5,
    "news": 0.5,
    "balanced": 0.5,
    "implied": 0.5,
}


@dataclass(frozen=True)
class Case:
    source: str
    claim: str
    text: str
    stance: Stance


def calibration_set(dataset: Dataset) -> list[Case]:
    """Take held-out articles with their claims, some reworded, and with other debates' claims."""
    chance = random.Random(0)
    cases = []
    for source in _SOURCE_WEIGHTS:
        others = sorted({sample.claim for sample in dataset.train[source]})
        for sample in dataset.dev[source]:
            versions = [sample]
            kinds = list(dataset.forms.of(sample.claim))
            if kinds and source in ("rfd", "short", "news"):
                versions.append(reworded(sample, chance.choice(kinds), dataset))
            cases += [Case(source, v.claim, v.text(), v.stance) for v in versions if v.stance]
            if source in ("rfd", "arc", "fnc"):
                strangers = [c for c in others if dataset.similarity(sample.claim, c) < 0.5]
                claims = chance.sample(strangers, _STRANGERS)
                cases += [Case(source, claim, sample.text(), "unrelated") for claim in claims]
    return cases


def fit_calibration(cases: Sequence[Case], signals: Sequence[Signals]) -> Calibration:
    """Weigh the cases so that their stances are in the mix of `PRIOR`, and fit."""
    totals = Counter[str]()
    for case in cases:
        totals[case.stance] += _SOURCE_WEIGHTS[case.source]
    scale = {stance: len(cases) * PRIOR[stance] / totals[stance] for stance in PRIOR}
    observations = [
        fitting.Observation(own, case.stance, _SOURCE_WEIGHTS[case.source] * scale[case.stance])
        for case, own in zip(cases, signals, strict=True)
    ]
    return fitting.fit_calibration(observations)
