"""A corpus ranked against a claim: all of it by words, and the best few hundred by meaning."""

from collections.abc import Mapping
from heapq import nlargest
from typing import NamedTuple

from stancetree.progress import watched
from stancetree.study.find.index import Article, Index
from stancetree.study.find.terms import Meaning, Terms, weight_in
from stancetree.text.sentences import split_sentences, squeeze

_SCOUTED = 30  # articles that are read first, for the words in which they speak of the claim
_TEACHING_SENTENCES = 20
_COMMON_SHARE = 0.25
_SPARE_CANDIDATES = 100
_SENTENCES_READ = 2
_LONGEST_TITLE = 300
_WORDS_SHARE = 0.5


class Found(NamedTuple):
    article: Article
    score: float
    best_sentence: str


class Ranking(NamedTuple):
    """The best articles, and the words and phrases that were searched for, each best first."""

    found: list[Found]
    terms: list[str]


class _Reading(NamedTuple):
    """How like the claim an article's title and likeliest sentences are, and the best sentence."""

    likeness: dict[str, float]
    best_sentence: str


def rank(claim: str, index: Index, meaning: Meaning, *, top: int) -> Ranking:
    """Keep the `top` articles. A score is from 0 to 1, and compares within one run."""
    terms, holders = Terms(claim, meaning), index.commonest_words()
    terms.add_neighbours(list(holders))

    def read(place: int, weights: Mapping[str, float]) -> _Reading:
        article = index.article(place)
        sentences = _likeliest_sentences(article.text, weights)
        texts = [*sentences, *filter(None, [article.title[:_LONGEST_TITLE]])]
        vectors = meaning.embed([squeeze(text) for text in texts])
        likeness = dict(zip(texts, (vectors @ terms.claim).tolist(), strict=True))
        return _Reading(likeness, max(sentences, key=likeness.__getitem__))

    weights = terms.weights()
    heard: dict[str, float] = {}
    for place in index.best(weights, _SCOUTED):
        heard |= read(place, weights).likeness
    terms.add_from(
        nlargest(_TEACHING_SENTENCES, heard, key=heard.__getitem__),
        lambda word: 0 < holders.get(word, 0) < _COMMON_SHARE * index.size,
    )

    weights = terms.weights()
    candidates = index.best(weights, top + _SPARE_CANDIDATES)
    highest, scored = max(candidates.values()) or 1, []
    for place in watched(candidates, len(candidates), "Reading the likeliest", "articles"):
        likeness, best_sentence = read(place, weights)
        by_meaning = max(0, *likeness.values())
        score = (1 - _WORDS_SHARE) * by_meaning + _WORDS_SHARE * candidates[place] / highest
        scored.append((score, place, best_sentence))
    found = [
        Found(index.article(place), round(score, 4), best_sentence)
        for score, place, best_sentence in nlargest(top, scored, key=lambda own: own[0])
    ]
    return Ranking(found, list(weights))


def _likeliest_sentences(text: str, weights: Mapping[str, float]) -> list[str]:
    sentences = dict.fromkeys(text[own.start : own.end] for own in split_sentences(text))
    return nlargest(_SENTENCES_READ, sentences, key=lambda own: weight_in(own, weights))
