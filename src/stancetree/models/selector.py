"""The selector: a small network that guesses, for every sentence, what the encoder would find."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from stancetree.models.catalog import SHIPPED
from stancetree.runtime.assembly import fingerprint
from stancetree.runtime.session import Floats

WEIGHTS = SHIPPED / "selector" / "selector.safetensors"
# The same network, trained to find an author's main claims when it is given none.
CLAIM_FINDER = WEIGHTS.with_name("claims.safetensors")

_WORD = re.compile(r"[^\W_]{3,}|\d+")
_STEM = 5  # letters
_ANCHORS = 3
_CUES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(should|must|ought|needs? to|has to|have to|time (to|for)|let['’]s)\b",
        r"\b(not|no|never|nor|cannot)\b|n['’]t\b",
        r"\b(I|we|our|my)\b",
        r"^\W*(but|yet|however|instead|still|so)\b",
        r"\?\W*$",
        r"[.!?]\W*$",
        r'["“”]',
    )
]


@dataclass(frozen=True)
class Candidates:
    """The sentences to choose among, in order. `opinion` is the log-odds of that genre."""

    passages: Sequence[str]
    paragraphs: Sequence[int]
    vectors: Floats
    attributed: Sequence[float]
    opinion: float


class Selector:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._path = weights
        self._weights = {name: own.astype(np.float32) for name, own in load_file(weights).items()}

    def identity(self) -> dict[str, str]:
        return {"name": "stancetree-selector", "revision": fingerprint(self._path)}

    def score(self, claim: str, claim_vector: Floats, candidates: Candidates) -> Floats:
        """Return [sentences, 3]: the chances of being a key sentence, held, and reported."""
        weights = self._weights
        hidden = selector_features(claim, claim_vector, candidates) @ weights["hidden.weight"].T
        hidden = np.maximum(hidden + weights["hidden.bias"], 0)
        logits = hidden @ weights["output.weight"].T + weights["output.bias"]
        chances: Floats = (1 + np.tanh(logits / 2)) / 2
        return chances


def selector_features(claim: str, claim_vector: Floats, candidates: Candidates) -> Floats:
    """Return a row for each sentence: its vector, that times the claim's, and a few measures."""
    vectors, count = candidates.vectors, len(candidates.passages)
    similarity = vectors @ claim_vector
    order = np.argsort(-similarity)
    overlap, rare_overlap = _overlaps(claim, candidates.passages)
    attributed, place = np.array(candidates.attributed), np.arange(count)
    paragraphs = np.array(candidates.paragraphs)
    opinion = np.full(count, np.tanh(candidates.opinion / 3))
    measures = [
        *(4 * own for own in (similarity, similarity - similarity.max(), *_beside(similarity))),
        2 / (2 + np.argsort(order)),
        *(3 * own for own in (overlap, rare_overlap, overlap - overlap.max(), *_beside(overlap))),
        *(3 * vectors @ _unit(own.sum(0)) for own in (vectors, vectors[order[:_ANCHORS]])),
        *(attributed, *_beside(attributed), opinion, opinion * attributed),
        *(2 / (2 + place), 2 / (1 + count - place), place / count),
        *(paragraphs != own for own in _beside(paragraphs)),
        np.full(count, np.log(min(count, 100)) - 3),
        np.log([len(passage) / 120 for passage in candidates.passages]),
        *([bool(cue.search(passage)) for passage in candidates.passages] for cue in _CUES),
    ]
    rows = [4 * vectors, 20 * vectors * claim_vector, np.array(measures).T]
    return np.concatenate(rows, 1, dtype=np.float32)


def _overlaps(claim: str, passages: Sequence[str]) -> tuple[Floats, Floats]:
    """Return the share of the claim's stems in each sentence: plain, and weighted by rarity."""

    def stems(text: str) -> set[str]:
        return {word[:_STEM] for word in _WORD.findall(text.lower())}

    wanted = sorted(stems(claim)) or [""]
    found = np.array([[stem in own for stem in wanted] for own in map(stems, passages)], np.float32)
    rarity = (1 + found.sum(0)) ** -0.5
    return found.mean(1), found @ rarity / rarity.sum()


def _beside(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each entry's predecessor and its successor, with zeros at the ends."""
    padded = np.pad(values, 1)
    return padded[:-2], padded[2:]


def _unit(vector: Floats) -> Floats:
    unit: Floats = vector / np.linalg.norm(vector)
    return unit
