"""The part of an article that bears on a claim, and the few sentences of it that are read."""

from dataclasses import dataclass

from stancetree.evidence.relevance import worth_reading
from stancetree.evidence.selection import select_sentences
from stancetree.methods.default.article import Article
from stancetree.models.selector import Candidates, Selector
from stancetree.models.speakers.genre import GenreModel
from stancetree.runtime.session import Floats


@dataclass(frozen=True)
class Relevant:
    """The distinct sentences of the paragraphs that matter: off-topic ones affect nothing later."""

    article: Article
    claim: str
    claim_vector: Floats
    indices: list[int]
    candidates: Candidates

    def select(self, selector: Selector, count: int) -> list[int]:
        if not self.indices:
            return []
        scores = selector.score(self.claim, self.claim_vector, self.candidates)
        speakers = [self.article.attribution.speakers[index] for index in self.indices]
        chosen = select_sentences(scores, self.candidates.passages, speakers, count=count)
        return [self.indices[row] for row in chosen]


def on_the_subject(article: Article, claim_vector: Floats) -> list[int]:
    distinct = article.distinct
    kept = worth_reading(claim_vector, article.vectors[distinct], *article.layout(distinct))
    return [index for index, keep in zip(distinct, kept, strict=True) if keep]


def find_relevant(
    article: Article, claim: str, claim_vector: Floats, genre: GenreModel
) -> Relevant:
    indices = on_the_subject(article, claim_vector)
    (passages, paragraphs), attributed = article.layout(indices), article.attributed(indices)
    opinion = genre.opinion_logit(passages, attributed)
    candidates = Candidates(passages, paragraphs, article.vectors[indices], attributed, opinion)
    return Relevant(article, claim, claim_vector, indices, candidates)
