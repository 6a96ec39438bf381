"""The sentences that best state an author's own main claims, when no claim has been asked."""

import re

import numpy as np

from stancetree.evidence.relevance import points_back
from stancetree.methods.default.article import Article
from stancetree.methods.default.excerpt import candidates_of
from stancetree.models.relevance import WIDTH, EncodedText
from stancetree.models.selector.features import Candidates, Features, selector_features
from stancetree.models.selector.model import Selector
from stancetree.models.speakers.genre import GenreModel
from stancetree.records.result import Quotation
from stancetree.text.limits import LONGEST_CLAIM

_FEWEST_WORDS = 4
_QUESTION = re.compile(r"\?\W*$")
_NEEDS_CONTEXT = 0.75  # what a sentence is worth if it opens by pointing back
_LEAST_CHANCE = 0.02
_SAME_CLAIM = 0.85  # a cosine similarity


def without_a_claim(candidates: Candidates) -> Features:
    """Describe the sentences with their own centre in place of a claim."""
    total = candidates.vectors.sum(0)
    centre = EncodedText(total / np.linalg.norm(total), np.empty((0, WIDTH), np.float32), [])
    return selector_features("", centre, candidates)


def main_claims(
    article: Article, genre: GenreModel, finder: Selector, count: int
) -> list[Quotation]:
    distinct = article.distinct
    candidates = candidates_of(article, distinct, genre)
    chances = finder.score(without_a_claim(candidates))[:, 0].tolist()
    scores = {
        unit: chance * (_NEEDS_CONTEXT if points_back(passage) else 1)
        for unit, passage, chance in zip(distinct, candidates.passages, chances, strict=True)
        if article.attribution.speakers[unit] is None and _is_a_statement(passage)
    }
    chosen: list[int] = []
    for unit in sorted(scores, key=lambda unit: -scores[unit]):
        if len(chosen) == count or scores[unit] < _LEAST_CHANCE:
            break
        if not (article.vectors[chosen] @ article.vectors[unit] >= _SAME_CLAIM).any():
            chosen.append(unit)
    return list(map(article.quotation, chosen))


def _is_a_statement(passage: str) -> bool:
    fits = len(passage.split()) >= _FEWEST_WORDS and len(passage) <= LONGEST_CLAIM
    return fits and not _QUESTION.search(passage)
