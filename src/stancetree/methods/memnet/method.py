"""The memory network of Mohtarami et al. (2018): a small, fast model for news headlines."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import get_args

from stancetree.errors import InputError
from stancetree.methods.memnet.evidence import Grain, rank_evidence
from stancetree.models.memnet.folder import MemnetFolder
from stancetree.models.memnet.model import Encoded, Memnet, Response
from stancetree.models.memnet.text import Paragraph, has_words_after, read_paragraphs, split_words
from stancetree.records.document import Document
from stancetree.records.result import STANCES, Notice, Result, Unit
from stancetree.runtime.session import runtime_identity
from stancetree.text.sentences import Sentence, split_sentences

_ARTICLES_REMEMBERED, _CLAIMS_REMEMBERED = 8, 1_024


@dataclass(frozen=True)
class ReadArticle:
    """All that does not depend on the claim."""

    sentences: list[Sentence]
    paragraphs: list[Paragraph]
    encoded: Encoded


class MemnetMethod:
    """`grain` is the size of a quotation: a `sentence`, a 5-word `ngram`, or a `run` of n-grams."""

    def __init__(self, model: str | Path | None = None, *, grain: Grain = "sentence") -> None:
        if grain not in get_args(Grain):
            choices = ", ".join(get_args(Grain))
            raise InputError(f"There is no grain {grain!r}. Choose from: {choices}.", "bad_option")
        folder = MemnetFolder.open(model)
        self._grain, self._variant = grain, folder.variant
        self._network = Memnet(folder)
        self._article = lru_cache(_ARTICLES_REMEMBERED)(self._read_article)
        self._claim = lru_cache(_CLAIMS_REMEMBERED)(self._read_claim)
        self._identity = {
            "method": "memnet",
            "calibrated": False,
            **folder.identity(),
            "grain": grain,
            **runtime_identity(),
        }

    def explain(self, claim: str, document: Document, *, sentences: int) -> Result:
        text = document.text
        article, response = self.read(claim, text)
        probabilities = dict(zip(STANCES, response.probabilities.tolist(), strict=True))
        stance = max(STANCES, key=probabilities.__getitem__)
        quotations = rank_evidence(
            text,
            article.sentences,
            article.paragraphs,
            similarities=response.cnn,
            ngram_scores=response.ngrams,
            grain=self._grain,
        )
        return Result(
            claim=claim,
            text=text,
            stance=stance,
            probabilities=probabilities,
            belief=None,
            log_odds=None,
            balance=None,
            evidence=[] if stance == "unrelated" else list(islice(quotations, sentences)),
            counter_evidence=[],
            units=_units(article, response),
            model=dict(self._identity),
            warnings=self._warnings(text, article),
        )

    def read(self, claim: str, text: str) -> tuple[ReadArticle, Response]:
        article = self._article(text)
        return article, self._network.respond(self._claim(claim), article.encoded)

    def _read_claim(self, claim: str) -> Encoded:
        words = split_words(claim)
        return self._network.encode([words], words)

    def _read_article(self, text: str) -> ReadArticle:
        sentences = split_sentences(text)
        paragraphs = read_paragraphs(text, sentences)
        encoded = self._network.encode([p.words for p in paragraphs], split_words(text))
        return ReadArticle(sentences, paragraphs, encoded)

    def _warnings(self, text: str, article: ReadArticle) -> list[Notice]:
        if not article.paragraphs or not has_words_after(text, article.paragraphs[-1]):
            return []
        read = article.paragraphs[-1].sentences[-1] + 1
        rest = "counts only as a bag of words" if self._variant == "tf" else "is ignored"
        message = (
            f"The memory network read the first {read:,} of {len(article.sentences):,} sentences, "
            f"and the rest {rest}. The default method looks through the whole article."
        )
        return [Notice("partly_read", message)]


def _units(article: ReadArticle, response: Response) -> list[Unit]:
    relevance = {
        unit: overlap
        for paragraph, overlap in zip(article.paragraphs, response.tfidf.tolist(), strict=False)
        for unit in paragraph.sentences
    }
    return [
        Unit(found.start, found.end, relevance=relevance.get(unit), pruned=unit not in relevance)
        for unit, found in enumerate(article.sentences)
    ]
