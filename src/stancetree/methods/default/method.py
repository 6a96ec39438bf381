"""The default method: sentences selected, read in context, discounted, and combined."""

from pathlib import Path
from typing import Literal, get_args

from stancetree.errors import InputError
from stancetree.evidence.relevance import early_exit_sample
from stancetree.methods.default.article import Article, analyse
from stancetree.methods.default.claims import main_claims, whole_article
from stancetree.methods.default.excerpt import find_relevant
from stancetree.methods.default.reading import Reading
from stancetree.methods.default.verdict import judge
from stancetree.models.catalog import MINILM
from stancetree.models.parser.model import DiscourseModel
from stancetree.models.relevance import Embedder
from stancetree.models.selector import CLAIM_FINDER, Selector
from stancetree.models.speakers.genre import GenreModel
from stancetree.models.speakers.tagger import SpeakerTagger
from stancetree.models.stance.encoder import Device, StanceEncoder, load_network
from stancetree.models.stance.folder import StanceFolder
from stancetree.records.document import Document
from stancetree.records.result import Quotation, Result
from stancetree.runtime.session import Precision
from stancetree.runtime.threads import remembered, thread_count
from stancetree.text.sentences import split_sentences, squeeze

Read = Literal["selected", "all"]

_ARTICLES_REMEMBERED = 8
_OFF_TOPIC_BELOW = -2.0  # a logit: about one chance in eight of being on topic


class DefaultMethod:
    """`precision` is int8 on the CPU unless it is given, and fp32 on a GPU.

    `read` is `selected` unless it is given, or the model was trained on whole articles.
    """

    def __init__(
        self,
        model: str | Path | StanceFolder | None = None,
        *,
        read: Read | None = None,
        precision: Precision | None = None,
        device: Device = "cpu",
    ) -> None:
        if read not in (None, *get_args(Read)):
            raise InputError(f"read must be selected or all, got {read!r}.", "bad_option")
        if precision is None:
            precision = "int8" if device == "cpu" else "fp32"
        folder = model if isinstance(model, StanceFolder) else StanceFolder.open(model)
        self._folder = folder
        self._read = read or ("selected" if folder.trained_on == "excerpts" else "all")
        network = load_network(folder, precision, device)
        quantised = precision == "int8"
        self.pairs_at_once = thread_count() if quantised else 1
        self._embedder = Embedder(precision)
        self._encoder = StanceEncoder(folder, network)
        self._parser = DiscourseModel(side_by_side=quantised)
        self._tagger = SpeakerTagger(side_by_side=quantised)
        self._genre, self._selector = GenreModel(), Selector()
        self._article = remembered(self._analyse, _ARTICLES_REMEMBERED)
        self._identity = {
            "method": "default",
            "calibrated": True,
            **folder.identity(),
            "read": self._read,
            "relevance": MINILM.identity(),
            "parser": self._parser.identity(),
            "speakers": self._tagger.identity(),
            "selector": self._selector.identity(),
            **network.identity(),
        }

    def explain(self, claim: str, document: Document, *, sentences: int) -> Result:
        reading = self.read(claim, document)
        opinion = whole_article(reading.article, self._genre)[1].opinion
        return judge(
            claim,
            reading,
            self._folder.calibration,
            sentences=sentences,
            reads_as="opinion" if opinion > 0 else "news",
            model=self._identity,
        )

    def find_claims(self, document: Document, count: int) -> list[Quotation]:
        return main_claims(self._article(document), self._genre, Selector(CLAIM_FINDER), count)

    def read(self, claim: str, document: Document) -> Reading:
        """Run the encoder over the sentences that matter."""
        article, claim = self._article(document), squeeze(claim)
        [claim_vector] = self._embedder.embed([claim])
        relevant = find_relevant(article, claim, claim_vector, self._genre)
        similarity = article.vectors @ claim_vector

        def reading(indices: list[int]) -> Reading:
            logits = self._encoder.read(claim, *article.layout(indices))
            discounts = self._folder.trained_on == "excerpts"
            opinion = relevant.candidates.opinion
            return Reading(article, similarity, indices, logits, opinion, discounts)

        if sample := early_exit_sample(similarity, relevant.indices):
            first = reading(sample)
            if first.signals.most_topical < _OFF_TOPIC_BELOW:
                return first
        if self._read == "all":
            return reading(relevant.indices)
        return reading(relevant.select(self._selector, self._folder.sentences))

    def _analyse(self, document: Document) -> Article:
        sentences = split_sentences(document.text)
        encoded = self._embedder.encode([document.text[own.start : own.end] for own in sentences])
        return analyse(document, sentences, encoded, self._tagger, self._parser)
