"""The default method: sentences selected, read in context, discounted, and combined."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from stancetree.errors import InputError
from stancetree.evidence.relevance import early_exit_sample, resembles_by_chance
from stancetree.methods.default.article import Article, Linker, analyse, untagged
from stancetree.methods.default.claims import main_claims
from stancetree.methods.default.excerpt import candidates_of, find_relevant, on_the_subject
from stancetree.methods.default.reading import Reading
from stancetree.methods.default.verdict import judge
from stancetree.models import relevance
from stancetree.models.parser.model import parser_identity
from stancetree.models.relevance import Embedder, EncodedText
from stancetree.models.selector.model import CLAIM_FINDER, Selector
from stancetree.models.speakers.genre import GenreModel
from stancetree.models.speakers.tagger import SpeakerTagger
from stancetree.models.stance.encoder import Device, StanceEncoder, load_network
from stancetree.models.stance.folder import StanceFolder
from stancetree.models.stance.heads import Head
from stancetree.records.document import Document
from stancetree.records.result import Quotation, Result
from stancetree.runtime.session import Floats, Precision
from stancetree.runtime.threads import remembered, thread_count
from stancetree.text.sentences import Sentence, split_sentences, squeeze

Read = Literal["selected", "all"]

_ARTICLES_REMEMBERED = 8
_LONGEST_HELD = 30_000  # characters. A longer text's token states are used as they come.
_OFF_TOPIC_BELOW = -2.0  # a logit: about one chance in eight of being on topic


class DefaultMethod:
    """`precision` is int8 on the CPU unless it is given, and fp32 on a GPU.

    `read` is `selected` unless it is given, or the model was trained on whole articles.

    Without `tree`, the units are not linked. `brief` implies that, and also leaves out the voices
    and the genre of an article that is plainly unrelated. Neither changes a verdict.
    """

    def __init__(
        self,
        model: str | Path | StanceFolder | None = None,
        *,
        read: Read | None = None,
        precision: Precision | None = None,
        device: Device = "cpu",
        tree: bool = True,
        brief: bool = False,
    ) -> None:
        if read not in (None, *get_args(Read)):
            raise InputError(f"read must be selected or all, got {read!r}.", "bad_option")
        if precision is None:
            precision = "int8" if device == "cpu" else "fp32"
        folder = model if isinstance(model, StanceFolder) else StanceFolder.open(model)
        self._folder, self._brief = folder, brief
        self._read = read or ("selected" if folder.trained_on == "excerpts" else "all")
        network = load_network(folder, precision, device)
        quantised = precision == "int8"
        self.pairs_at_once = thread_count() if quantised else 1
        # A folder that was trained on whole articles is calibrated for the whole of MiniLM.
        distilled = relevance.FOLDER if folder.trained_on == "excerpts" else None
        self._embedder = Embedder(precision, distilled)
        self._encoder = StanceEncoder(folder, network)
        self._linker = Linker(precision) if tree and not brief else None
        self._tagger = SpeakerTagger(side_by_side=quantised)
        self._genre, self._selector = GenreModel(), Selector()
        self._encoded = remembered(self._encode, _ARTICLES_REMEMBERED)
        self._article = remembered(self._analyse, _ARTICLES_REMEMBERED)
        self._identity = {
            "method": "default",
            "calibrated": True,
            **folder.identity(),
            "read": self._read,
            "relevance": self._embedder.identity(),
            "parser": parser_identity(),
            "speakers": self._tagger.identity(),
            "selector": self._selector.identity(),
            **network.identity(),
        }

    def explain(self, claim: str, document: Document, *, sentences: int) -> Result:
        reading = self.read(claim, document)
        result = judge(
            claim, reading, self._folder.calibration, sentences=sentences, model=self._identity
        )
        if self._brief and not reading.read:
            return replace(result, voices=None)
        opinion = candidates_of(reading.article, reading.article.distinct, self._genre).opinion
        return replace(result, reads_as="opinion" if opinion > 0 else "news")

    def find_claims(self, document: Document, count: int) -> list[Quotation]:
        return main_claims(self._article(document), self._genre, Selector(CLAIM_FINDER), count)

    def read(self, claim: str, document: Document) -> Reading:
        """Run the encoder over the sentences that matter, which may be none."""
        if self._brief and len(document.text) <= _LONGEST_HELD:
            article = untagged(document.text, *self._encoded(document))
        else:
            article = self._article(document)
        claim = squeeze(claim)
        [encoded] = self._embedder.encode([claim])
        similarity = article.vectors @ encoded.vector
        if self._is_unrelated(claim, article, similarity, on_the_subject(article, encoded.vector)):
            return Reading(article, similarity, [], np.empty((0, len(Head)), np.float32))

        article = self._article(document)
        relevant = find_relevant(article, claim, encoded, self._genre)
        indices = relevant.indices
        if self._read == "selected":
            indices = relevant.select(self._selector, self._folder.sentences)
        logits = self._encoder.read(claim, *article.layout(indices))
        return Reading(
            article,
            similarity,
            indices,
            logits,
            relevant.candidates.opinion,
            discounts_attribution=self._folder.trained_on == "excerpts",
            on_subject=len(relevant.indices),
        )

    def _is_unrelated(
        self, claim: str, article: Article, similarity: Floats, relevant: list[int]
    ) -> bool:
        if resembles_by_chance(similarity, relevant):
            return True
        if sample := early_exit_sample(similarity, relevant):
            topical = self._encoder.read(claim, *article.layout(sample))[:, Head.TOPICAL]
            return bool(topical.max() < _OFF_TOPIC_BELOW)
        return not relevant

    def _encode(self, document: Document) -> tuple[list[Sentence], list[EncodedText]]:
        sentences, encoded = self._stream(document)
        return sentences, list(encoded)

    def _stream(self, document: Document) -> tuple[list[Sentence], Iterable[EncodedText]]:
        sentences = split_sentences(text := document.text)
        return sentences, self._embedder.encode([text[own.start : own.end] for own in sentences])

    def _analyse(self, document: Document) -> Article:
        encode = self._encoded if len(document.text) <= _LONGEST_HELD else self._stream
        article = analyse(document, *encode(document), self._tagger)
        return self._linker.link(article) if self._linker else article
