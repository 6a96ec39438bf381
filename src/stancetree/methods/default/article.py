"""What is known of an article before any claim is asked of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from stancetree.discourse.dependencies import Link
from stancetree.evidence.repeats import first_occurrences
from stancetree.models.parser.model import DiscourseModel
from stancetree.models.relevance import WIDTH, Embedder, EncodedText
from stancetree.models.selector.features import Directions, directions
from stancetree.models.speakers.attribution import Attribution, attribute
from stancetree.models.speakers.tagger import SpeakerTagger
from stancetree.records.document import Document
from stancetree.records.result import Quotation
from stancetree.runtime.session import Floats, Precision
from stancetree.text.sentences import Sentence, squeeze


@dataclass(frozen=True)
class Article:
    """Every list has an entry for each sentence. `links` is empty until a `Linker` fills it.

    `tokens` is what the selector needs of the relevance encoder's states.
    """

    text: str
    sentences: list[Sentence]
    vectors: Floats
    duplicate_of: list[int | None]
    attribution: Attribution
    links: list[Link]
    tokens: Sequence[Directions] = ()

    @property
    def distinct(self) -> list[int]:
        return [index for index, original in enumerate(self.duplicate_of) if original is None]

    def passage(self, index: int) -> str:
        sentence = self.sentences[index]
        return self.text[sentence.start : sentence.end]

    def quotation(self, index: int) -> Quotation:
        sentence, speaker = self.sentences[index], self.attribution.speakers[index]
        name = None if speaker is None else self.attribution.cited[speaker].name
        return Quotation(index, sentence.start, sentence.end, self.passage(index), speaker=name)

    def layout(self, indices: Sequence[int]) -> tuple[list[str], list[int]]:
        """Return sentences as the models read them, and their paragraphs."""
        passages = [squeeze(self.passage(index)) for index in indices]
        return passages, [self.sentences[index].paragraph for index in indices]

    def attributed(self, indices: Sequence[int]) -> list[float]:
        return [self.attribution.chances[index] for index in indices]


def untagged(text: str, sentences: list[Sentence], encoded: Sequence[EncodedText]) -> Article:
    """Return enough of an article to tell that it is unrelated to a claim. Nobody is cited."""
    duplicate_of = first_occurrences(text[sentence.start : sentence.end] for sentence in sentences)
    nobody = Attribution([0.0] * len(sentences), [None] * len(sentences), [])
    vectors = np.stack([own.vector for own in encoded])
    return Article(text, sentences, vectors, duplicate_of, nobody, [])


def analyse(
    document: Document,
    sentences: list[Sentence],
    encoded: Iterable[EncodedText],
    tagger: SpeakerTagger,
) -> Article:
    """Tag an article, in one pass over its sentences' encodings."""
    text = document.text
    duplicate_of = first_occurrences(text[sentence.start : sentence.end] for sentence in sentences)
    vectors = np.empty((len(sentences), WIDTH), np.float32)
    tokens = []
    tagging = tagger.start(text)
    for row, own in enumerate(encoded):
        vectors[row] = own.vector
        tokens.append(directions(own.states))
        if duplicate_of[row] is None:  # so that a second copy changes nothing in the first
            tagging.add(sentences[row], own)

    distinct = [index for index, original in enumerate(duplicate_of) if original is None]
    found = attribute(text, [sentences[i] for i in distinct], tagging.finish(), document.quoted)
    rows = {index: row for row, index in enumerate(distinct)}
    originals = [
        rows[i if original is None else original] for i, original in enumerate(duplicate_of)
    ]
    attribution = replace(
        found,
        chances=[found.chances[row] for row in originals],
        speakers=[found.speakers[row] for row in originals],
    )
    return Article(text, sentences, vectors, duplicate_of, attribution, [], tokens)


class Linker:
    """Gives an article its discourse tree. The parser was trained on the whole of MiniLM."""

    def __init__(self, precision: Precision) -> None:
        self._embedder = Embedder(precision)
        self._parser = DiscourseModel(side_by_side=precision == "int8")

    def link(self, article: Article) -> Article:
        passages = [article.passage(index) for index in range(len(article.sentences))]
        tree = self._parser.parse(article.text, article.sentences, self._embedder.encode(passages))
        return replace(article, links=tree.dependencies("sentence"))
