"""Fit the calibration on held-out topics and claims."""

import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from corpora import short_hash
from curriculum import reworded
from dataset import Dataset
from press import Row, json_lines, labelled_articles
from state_cache import StateCache

from stancetree.evidence.calibration import Calibration
from stancetree.methods.default.method import DefaultMethod
from stancetree.methods.default.reading import Reading
from stancetree.models.relevance import EncodedText
from stancetree.models.stance.encoder import StanceEncoder
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.heads import Head
from stancetree.records.document import Document
from stancetree.records.result import Stance
from stancetree.runtime.assembly import fingerprint
from stancetree.runtime.threads import spread
from stancetree.text.sentences import Sentence
from stancetree.training.stance import fitting

# The mix of stances that the probabilities assume. Users' corpora differ, and the card says so.
PRIOR: dict[Stance, float] = {"pro": 0.22, "con": 0.22, "neutral": 0.34, "unrelated": 0.22}
# How many held-out texts to take, and what each counts for. Model-written ones are too easy.
_OTHERS = {
    "rfd": (55, 1.5),
    "arc": (90, 1.0),
    "fnc": (90, 1.0),
    "short": (40, 0.5),
    "letters": (40, 0.5),
}


@dataclass(frozen=True)
class Case:
    source: str
    claim: str
    text: str = field(repr=False)
    stance: Stance
    weight: float = 1.0
    labels: Row = field(default_factory=dict, repr=False)


def press_cases(data: Path) -> list[Case]:
    return [
        Case(
            "press",
            pair["claim"],
            row["text"],
            pair["label"],
            labels=pair | {"genre": row["genre"]},
        )
        for row in labelled_articles(data, "dev")
        for pair in row["pairs"]
    ]


def other_cases(dataset: Dataset) -> Iterator[Case]:
    """Take held-out texts with their claims, some reworded, and with other debates' claims."""
    chance = random.Random(0)
    for source, (count, weight) in _OTHERS.items():
        others = sorted({sample.claim for sample in dataset.train[source]})
        held_out = dataset.dev[source]
        for sample in chance.sample(held_out, min(count, len(held_out))):
            if source in ("arc", "fnc"):
                strangers = [c for c in others if dataset.similarity(sample.claim, c) < 0.5]
                yield Case(source, chance.choice(strangers), sample.text(), "unrelated", weight)
            kinds = list(dataset.forms.of(sample.claim))
            if kinds and chance.random() < 0.3:
                sample = reworded(sample, chance.choice(kinds), dataset)
            key = [line.text for line in sample.lines if line.rank]
            yield Case(source, sample.claim, sample.text(), sample.stance, weight, {"quotes": key})


class RememberingEncoder:
    """An encoder whose answers are kept on disk, so that what follows it can be tried again."""

    def __init__(self, encoder: StanceEncoder, path: Path) -> None:
        path.touch()
        self._encoder, self._path = encoder, path
        self._known = {row["asked"]: row["logits"] for row in json_lines(path)}

    def read(self, claim: str, sentences: Sequence[str], paragraphs: Sequence[int]) -> np.ndarray:
        asked = short_hash(json.dumps([claim, sentences, paragraphs]))
        if asked not in self._known:
            self._known[asked] = self._encoder.read(claim, sentences, paragraphs).tolist()
            with self._path.open("a", encoding="utf-8") as file:
                file.write(json.dumps({"asked": asked, "logits": self._known[asked]}) + "\n")
        return np.array(self._known[asked], np.float32).reshape(-1, len(Head))


class CachedMethod(DefaultMethod):
    """The default method, with both encoders' work kept in a run's folder."""

    def __init__(self, folder: StanceFolder, run: Path, *, tree: bool = False) -> None:
        super().__init__(folder, tree=tree)
        self._states = StateCache(run)
        answers = run / f"readings-{fingerprint(folder.adapter)}.jsonl"
        self._encoder = RememberingEncoder(self._encoder, answers)

    def readings(self, cases: Sequence[Case]) -> list[Reading]:
        def read(case: Case) -> Reading:
            return self.read(case.claim, Document(case.text))

        return list(spread(read, cases, self.pairs_at_once))

    def _stream(self, document: Document) -> tuple[list[Sentence], Iterable[EncodedText]]:
        sentences, encoded = zip(*self._states.encode(document.text), strict=True)
        return list(sentences), encoded


def fit_calibration(cases: Sequence[Case], readings: Sequence[Reading]) -> Calibration:
    """Weigh the cases so that their stances are in the mix of `PRIOR`, and fit."""
    totals = Counter[str]()
    for case in cases:
        totals[case.stance] += case.weight
    scale = {stance: len(cases) * PRIOR[stance] / totals[stance] for stance in PRIOR}
    observations = [
        fitting.Observation(reading.signals, case.stance, case.weight * scale[case.stance])
        for case, reading in zip(cases, readings, strict=True)
    ]
    return fitting.fit_calibration(observations)
