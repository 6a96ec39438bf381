"""The part of an article that bears on a claim, and the few sentences of it that are read."""

from dataclasses import dataclass

from stancetree.evidence.relevance import worth_reading
from stancetree.evidence.selection import select_sentences
from stancetree.methods.default.article import Article
from stancetree.models.relevance import EncodedText
from stancetree.models.selector.features import Candidates, Features, selector_features
from stancetree.models.selector.model import Selector
from stancetree.models.speakers.genre import GenreModel
from stancetree.runtime.session import Floats


@dataclass(frozen=True)
class Relevant:
    """The distinct sentences of the paragraphs that matter: off-topic ones affect nothing later."""

    article: Article
    claim: str
    encoded_claim: EncodedText
    indices: list[int]
    candidates: Candidates

    def features(self) -> Features:
        return selector_features(self.claim, self.encoded_claim, self.candidates)

    def select(self, selector: Selector, count: int) -> list[int]:
        if not self.indices:
            return []
        scores = selector.score(self.features())
        speakers = [self.article.attribution.speakers[index] for index in self.indices]
        chosen = select_sentences(scores, self.candidates.passages, speakers, count=count)
        return [self.indices[row] for row in chosen]


def on_the_subject(article: Article, claim_vector: Floats) -> list[int]:
    distinct = article.distinct
    kept = worth_reading(claim_vector, article.vectors[distinct], *article.layout(distinct))
    return [index for index, keep in zip(distinct, kept, strict=True) if keep]


def find_relevant(
    article: Article, claim: str, encoded: EncodedText, genre: GenreModel
) -> Relevant:
    indices = on_the_subject(article, encoded.vector)
    return Relevant(article, claim, encoded, indices, candidates_of(article, indices, genre))


def candidates_of(article: Article, indices: list[int], genre: GenreModel) -> Candidates:
    (passages, paragraphs), attributed = article.layout(indices), article.attributed(indices)
    tokens = [article.tokens[index] for index in indices]
    opinion = genre.opinion_logit(passages, attributed)
    return Candidates(passages, paragraphs, article.vectors[indices], tokens, attributed, opinion)
