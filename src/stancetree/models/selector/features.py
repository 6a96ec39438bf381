"""What the selector is told about each sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stancetree.models.relevance import EncodedText
from stancetree.models.softmax import softmax
from stancetree.runtime.session import Floats

Directions = NDArray[np.int8]

MATCH_VIEWS = 5
_UNIT = 254  # a direction's length. No one component of MiniLM's reaches half of it.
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
    tokens: Sequence[Directions]
    attributed: Sequence[float]
    opinion: float


@dataclass(frozen=True)
class Features:
    """`rows` has one for each sentence, and `claim` the states of the claim's tokens.

    `matches`, [MATCH_VIEWS, sentences, claim's tokens], says how nearly a sentence has each token.
    """

    rows: Floats
    matches: Floats
    claim: Floats


def directions(states: Floats) -> Directions:
    """Shrink tokens' states to a byte a channel, so that a long article's can all be kept."""
    scaled = _UNIT * states / np.linalg.norm(states, axis=1, keepdims=True)
    shrunk: Directions = np.rint(scaled).clip(-127, 127).astype(np.int8)
    return shrunk


def selector_features(claim: str, encoded: EncodedText, candidates: Candidates) -> Features:
    """A sentence's vector blurs its words, so they are also matched with the claim's one by one.

    That is the late interaction of Khattab and Zaharia (2020).
    """
    wanted = directions(encoded.states).T.astype(np.float32) / _UNIT**2
    nearest = np.stack([(own @ wanted).max(0, initial=0) for own in candidates.tokens])
    views = [
        4 * nearest,
        8 * np.maximum(nearest - 0.5, 0),
        # A word that every sentence has tells little, so these compare the sentences.
        8 * (nearest - nearest.mean(0)),
        4 * (nearest - nearest.max(0)),
        6 * softmax(8 * nearest, axis=0),
    ]
    return Features(_rows(claim, encoded.vector, candidates), np.stack(views), encoded.states)


def _rows(claim: str, claim_vector: Floats, candidates: Candidates) -> Floats:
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
