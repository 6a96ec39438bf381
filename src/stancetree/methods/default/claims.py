"""The sentences that best state an author's own main claims, when no claim has been asked."""

import re

import numpy as np

from stancetree.evidence.relevance import points_back
from stancetree.methods.default.article import Article
from stancetree.models.selector import Candidates, Selector
from stancetree.models.speakers.genre import GenreModel
from stancetree.records.result import Quotation
from stancetree.runtime.session import Floats
from stancetree.text.limits import LONGEST_CLAIM

_FEWEST_WORDS = 4
_QUESTION = re.compile(r"\?\W*$")
_NEEDS_CONTEXT = 0.75  # what a sentence is worth if it opens by pointing back
_LEAST_CHANCE = 0.02
_SAME_CLAIM = 0.85  # a cosine similarity


def whole_article(article: Article, genre: GenreModel) -> tuple[Floats, Candidates]:
    """Return what stands in for a claim's vector, the article's own centre, and every sentence."""
    distinct = article.distinct
    (passages, paragraphs), attributed = article.layout(distinct), article.attributed(distinct)
    vectors = article.vectors[distinct]
    opinion = genre.opinion_logit(passages, attributed)
    centre = vectors.sum(0) / np.linalg.norm(vectors.sum(0))
    return centre, Candidates(passages, paragraphs, vectors, attributed, opinion)


def main_claims(
    article: Article, genre: GenreModel, finder: Selector, count: int
) -> list[Quotation]:
    centre, candidates = whole_article(article, genre)
    chances = finder.score("", centre, candidates)[:, 0].tolist()
    scores = {
        unit: chance * (_NEEDS_CONTEXT if points_back(passage) else 1)
        for unit, passage, chance in zip(
            article.distinct, candidates.passages, chances, strict=True
        )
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
