"""All the dataset, divided by claim into what is trained on and what is held out."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import corpora
import numpy as np
from written import ClaimForms, written

from stancetree.models.relevance import Embedder
from stancetree.training.stance.samples import Sample, Side

# Cosine similarities between claims.
_SAME_DEBATE = 0.72
_NEAR_MISS = (0.25, 0.5)
_ONE_HELD_OUT_IN = {
    "rfd": 5,
    "side_questions": 5,  # as for rfd, so that an op-ed is held out under all its claims
    "arc": 14,
    "fnc": 7,
    "fnc_verdicts": 7,
    "emergent": 7,
    "procon": 14,
    "opeds": 10,
    "short": 6,
    "letters": 8,
    "news": 6,
    "balanced": 7,
    "implied": 8,
}
_WRITTEN = ("opeds", "short", "letters", "news", "balanced", "implied")


@dataclass(frozen=True)
class Dataset:
    folder: Path
    train: dict[str, list[Sample]]
    dev: dict[str, list[Sample]]
    arguments: dict[str, list[tuple[str, Side]]]
    forms: ClaimForms
    vectors: dict[str, np.ndarray]

    def similarity(self, claim: str, other: str) -> float:
        return float(self.vectors[claim] @ self.vectors[other])

    def near_misses(self, claim: str, among: list[str]) -> list[str]:
        """Return the claims that resemble this one, yet not enough to be the same debate."""
        low, high = _NEAR_MISS
        return [other for other in among if low < self.similarity(claim, other) < high]


def gather(data: Path) -> Dataset:
    forms = ClaimForms()
    labelled_procon, other_procon = corpora.procon(data)
    sources = {
        "rfd": corpora.rfd(data),
        "side_questions": corpora.rfd_side_questions(data),
        "arc": corpora.arc(data),
        "debatewise": corpora.debatewise(data),
        "procon": labelled_procon,
        "procon_verdicts": other_procon,
        **corpora.news(data),
        **{kind: written(f"{kind}-*.txt", forms) for kind in _WRITTEN},
    }
    arguments = corpora.arguments(data)
    # The test split's claims are read for one purpose: to keep their debates out of training.
    test_claims = {row["claim"] for row in corpora.json_lines(data / "rfd" / "test.jsonl")}
    claims = sorted(
        {i.sample.claim for s in sources.values() for i in s} | {*arguments, *test_claims}
    )
    vectors = dict(zip(claims, Embedder().embed(claims), strict=True))

    def is_held_out(name: str, item: corpora.Item) -> bool:
        return (
            name in _ONE_HELD_OUT_IN
            and zlib.crc32(item.group.encode()) % _ONE_HELD_OUT_IN[name] == 0
        )

    def resembling(others: set[str]) -> set[str]:
        matrix = np.array([vectors[other] for other in others])
        return {claim for claim in claims if (matrix @ vectors[claim]).max() >= _SAME_DEBATE}

    in_test = resembling(test_claims)
    dev = {
        name: [
            i.sample
            for i in sources[name]
            if is_held_out(name, i) and (name == "rfd" or i.sample.claim not in in_test)
        ]
        for name in _ONE_HELD_OUT_IN
    }
    public = ("rfd", "arc", "fnc", "procon")
    barred = in_test | resembling({sample.claim for name in public for sample in dev[name]})
    # rfd's own split already keeps claims apart, and its op-eds are too scarce to drop.
    train = {
        name: [
            item.sample
            for item in items
            if not is_held_out(name, item) and (name == "rfd" or item.sample.claim not in barred)
        ]
        for name, items in sources.items()
    }
    kept = {claim: found for claim, found in arguments.items() if claim not in barred}
    return Dataset(data, train, dev, kept, forms, vectors)
